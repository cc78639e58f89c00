//! Small files that ask for too much, or for files outside their folder.

use std::fs;

use icelet_model::import::{self, limits};

use crate::assert_refused;
use crate::graphs::{Graph, Message, attribute, tensor};

fn input() -> Graph {
    Graph::default().input("x", &[1, 4, 2])
}

#[test]
fn large_tensors_are_refused_before_they_exist() {
    let huge = input().integers("shape", &[3], &[1 << 20, 1 << 20, 1 << 20]);
    assert_refused(&huge.clone().nodes("y = ConstantOfShape shape").model(), &["limit"]);
    assert_refused(&huge.nodes("y = Tile x shape").model(), &["limit"]);
    assert_refused(&input().stored(tensor("W", &[1 << 40, 1 << 40], 1)).nodes("y = MatMul x W").model(), &["limit"]);
    assert_refused(&Graph::default().input("x", &[1 << 40, 1 << 40, 2]).nodes("y = Relu x").model(), &["limit"]);
}

#[test]
fn an_endless_loop_is_refused() {
    let body = Graph::default().input("t", &[]).input("go", &[]).input("h", &[]).outputs("go h");
    assert_refused(&input().node_with("y = Loop - - x", [attribute("body").bytes(6, body.0)]).model(), &["limit"]);
}

#[test]
fn bodies_nest_up_to_the_limit() {
    let nested = |depth| {
        let branch = |inner: Graph, _| {
            let (yes, no) = (inner.outputs("y").0, Graph::default().outputs("x").0);
            let bodies = [attribute("then_branch").bytes(6, yes), attribute("else_branch").bytes(6, no)];
            Graph::default().integers("yes", &[], &[1]).node_with("y = If yes", bodies)
        };
        (0..depth).fold(Graph::default().nodes("y = Relu x"), branch).input("x", &[1, 4, 2]).model()
    };
    import::from_bytes(&nested(limits::NESTING), ".".as_ref()).unwrap();
    assert_refused(&nested(limits::NESTING + 1), &["nest deeper"]);
    assert_refused(&nested(2000), &["nest deeper"]);
}

#[test]
fn a_flood_of_empty_nodes_is_refused() {
    assert_refused(&Graph(Message([0x0a, 0].repeat(limits::FIELDS + 1))).model(), &["limit"]);
}

#[test]
fn external_weights_stay_within_the_models_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, outside) = (outer.path().join("model"), outer.path().join("outside.bin"));
    fs::create_dir(&folder).unwrap();
    fs::write(&outside, [0; 8]).unwrap();
    fs::write(folder.join("inside.bin"), [0; 8]).unwrap();
    std::os::unix::fs::symlink(&outside, folder.join("link.bin")).unwrap();
    let with = |location: &str, length: &str| {
        let entry = |key: &str, value: &str| Message::default().bytes(1, key).bytes(2, value);
        let weights = tensor("W", &[2, 1], 1).bytes(13, entry("location", location)).bytes(13, entry("length", length));
        let model = input().stored(weights.int(14, 1)).nodes("y = MatMul x W").model();
        import::from_bytes(&model, &folder).map_err(|error| format!("{error:#}"))
    };
    with("inside.bin", "8").unwrap();
    assert!(with("inside.bin", "9").unwrap_err().contains("cut short"));
    assert!(with("absent.bin", "8").unwrap_err().contains("cannot find `absent.bin`"));
    for location in ["../outside.bin", "link.bin", outside.to_str().unwrap()] {
        assert!(with(location, "8").unwrap_err().contains("outside the model's folder"), "{location}");
    }
}
