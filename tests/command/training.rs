use icelet_model::{Formats, Model};

use crate::user::User;

#[test]
fn each_kind_trains_into_a_model_that_runs() {
    let user = User::with_example();
    for kind in ["gru --layers 1 --width 8", "tcn --filters 8 --stacks 1", "tsetlin --clauses 20 --booleanise even:3"] {
        user.json(&format!("train {kind} test.npz --epochs 25 --validation 0 -o t.icelet"));
        let accuracy = user.json("run t.icelet test.npz")["accuracy"].as_f64().unwrap();
        assert!(accuracy > 0.4, "{kind}: {accuracy}, where always naming the commonest class gives 0.21");
    }
}

#[test]
fn shards_of_a_search_gather_to_one_machines_front() {
    let user = User::with_example();
    let search = "search test.npz --kinds rnn,tsetlin --trials 8 --epochs 2";
    for part in ["-o whole", "--shard 1/2 -o one", "--shard 2/2 -o two"] {
        user.json(&format!("{search} {part}"));
    }
    user.json("search --gather one two -o gathered");
    assert_eq!(user.read("gathered/front.csv"), user.read("whole/front.csv"));
    assert!(user.json("info gathered/best.icelet")["fits"] == true);
}

#[test]
fn tuning_keeps_the_formats_that_are_not_given() {
    let user = User::with_example();
    user.json("import model.onnx --calib calib.npy --scheme affine --act-bits 9 -o affine.icelet");
    user.json("tune affine.icelet calib.npy --weight-bits 6 --epochs 1 -o tuned.icelet");
    let formats = |file| Model::load(&user.path(file)).unwrap().formats();
    assert_eq!(formats("tuned.icelet"), Formats { weight_bits: Some(6), ..formats("affine.icelet") });
}

#[test]
fn a_search_passes_over_slow_shapes_and_can_be_judged_again() {
    let user = User::with_example();
    let search = "search test.npz --kinds gru,tsetlin --core rle --trials 4 --epochs 1 --rate 5000 -o found";
    user.fails(1, &format!("{search} --min-accuracy 0.999"), &["no design meets the limits"]);
    user.json(&format!("{search} --min-accuracy 0.01"));
    user.fails(1, "search --gather found --min-accuracy 0.01 --max-energy 0.001 -o none", &["no design meets"]);
    user.json("search --gather found --min-accuracy 0.01 -o gathered");
    assert_eq!(user.read("gathered/front.csv"), user.read("found/front.csv"));
}

#[test]
fn a_run_that_learns_nothing_saves_nothing() {
    let user = User::with_example();
    user.fails(1, "train gru test.npz --epochs 2 --learning-rate 1e-30 -o t.icelet", &["untrained"]);
    assert!(!user.has("t.icelet"));
}
