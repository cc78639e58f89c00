//! Hand-made graphs: other spellings of a recurrence, and what must be refused.

use std::fs;

use icelet_model::float::{Network, Op};
use icelet_model::import::{self, conformance};
use icelet_model::{Formats, Model, Outputs};
use ndarray::Array3;

use crate::graphs::{Graph, attribute, floats, ints};
use crate::{assert_refused, fixture};

const STEPS: i64 = 6;

fn imported(graph: Graph) -> Network {
    import::from_bytes(&graph.model(), &fixture("")).unwrap()
}

/// A time-major input, and the weights of an RNN on it.
fn time_major() -> Graph {
    Graph::default().input("x", &[STEPS, 1, 2]).weights("W", &[2, 3]).weights("R", &[3, 3]).weights("h0", &[1, 3])
}

fn step(x: &str, before: &str, recurrent: &str, h: &str) -> String {
    format!("{h}a = MatMul {x} W; {h}b = MatMul {before} {recurrent}; {h}c = Add {h}b {h}a; {h} = Tanh {h}c")
}

/// The RNN written out. `at` gives the input step and the recurrent matrix of each step.
fn unrolled(at: impl Fn(i64) -> (i64, &'static str)) -> Graph {
    let graph = (0..STEPS).fold(time_major().weights("Other", &[3, 3]), |graph, t| {
        let graph = graph.integers(&format!("t{t}"), &[], &[at(t).0]).nodes(&format!("x{t} = Gather x t{t}"));
        graph.nodes(&step(&format!("x{t}"), &format!("h{t}"), at(t).1, &format!("h{}", t + 1)))
    });
    graph.nodes(&format!("y = Identity h{STEPS}"))
}

fn looped(turns: i64) -> Graph {
    let body = Graph::default().input("t", &[]).input("go", &[]).input("h", &[]).nodes("xt = Gather x t");
    let body = body.nodes(&step("xt", "h", "R", "next")).outputs("go next");
    time_major().integers("turns", &[], &[turns]).node_with("y = Loop turns - h0", [attribute("body").bytes(6, body.0)])
}

#[test]
fn a_loop_a_scan_and_written_steps_are_one_network() {
    let body = Graph::default().input("h", &[]).input("xt", &[]).nodes(&step("xt", "h", "R", "next")).outputs("next");
    let scan = [attribute("body").bytes(6, body.0), attribute("num_scan_inputs").int(3, 1)];
    let ops = |graph| imported(graph).layers.into_iter().map(|layer| layer.op).collect::<Vec<_>>();
    let by_loop = ops(looped(STEPS));
    assert_eq!(ops(time_major().node_with("y = Scan h0 x", scan)), by_loop);

    let [_, Op::Recurrent(exact), Op::Pool(_)] = &by_loop[..] else { panic!("{by_loop:?}") };
    let Op::Recurrent(solved) = &ops(unrolled(|t| (t, "R")))[1] else { panic!("no cell") };
    assert_eq!(solved.steps, exact.steps);
    let initial = &exact.states[0].initial;
    assert!(initial[0] != 0.0 && (initial - &solved.states[0].initial).iter().all(|error| error.abs() < 1e-3));
}

#[test]
fn a_long_loop_that_carries_its_input_is_within_the_limits() {
    let body = Graph::default().input("t", &[]).input("go", &[]).input("h", &[]).input("all", &[]);
    let body = body.nodes("xt = Gather all t").nodes(&step("xt", "h", "R", "next")).outputs("go next all");
    let graph = Graph::default().input("x", &[8000, 1, 16]).weights("W", &[16, 32]).weights("R", &[32, 32]);
    let graph = graph.stored(floats("h0", &[1, 32], &[0.0; 32])).integers("turns", &[], &[8000]);
    let network = imported(graph.node_with("y rest = Loop turns - h0 x", [attribute("body").bytes(6, body.0)]));
    assert_eq!((network.steps, network.parameters()), (8000, 49 * 32));
}

#[test]
fn steps_that_are_no_recurrence_are_refused() {
    for odd in 1..STEPS - 1 {
        assert_refused(&unrolled(|t| (t, if t == odd { "Other" } else { "R" })).model(), &["h6", "not compute what"]);
    }
    assert_refused(&unrolled(|t| (STEPS - 1 - t, "R")).model(), &["h6"]);
    assert_refused(&unrolled(|t| (t.max(1), "R")).model(), &["h6"]);
    assert_refused(&looped(STEPS - 1).model(), &["only the last step"]);

    let first = time_major().integers("t0", &[], &[0]).nodes("x0 = Gather x t0; sum = MatMul x0 W; h1 = Relu sum");
    let odd_start = (1..STEPS).fold(first, |graph, t| {
        let graph = graph.integers(&format!("t{t}"), &[], &[t]).nodes(&format!("x{t} = Gather x t{t}"));
        graph.nodes(&step(&format!("x{t}"), &format!("h{t}"), "R", &format!("h{}", t + 1)))
    });
    assert_refused(&odd_start.nodes("y = Identity h6").model(), &["first step"]);
}

#[test]
fn what_is_not_honoured_is_refused_by_name() {
    let lstm = || Graph::default().input("x", &[STEPS, 1, 2]).weights("W", &[1, 4, 2]).weights("R", &[1, 4, 1]);
    let conv = || Graph::default().input("x", &[1, 2, STEPS]).weights("W", &[2, 2, 3]);
    let cases = [
        (lstm().node_with("y = LSTM x W R", [attribute("direction").bytes(4, "reverse")]), "direction"),
        (lstm().node_with("y = LSTM x W R", [attribute("clip")]), "`clip`"),
        (lstm().node_with("y = LSTM x W R", [attribute("input_forget").int(3, 1)]), "input_forget"),
        (lstm().node_with("y = LSTM x W R", [attribute("activations").bytes(9, "Softsign")]), "Softsign"),
        (lstm().weights("P", &[1, 3]).nodes("y = LSTM x W R - - - - P"), "peephole"),
        (lstm().integers("n", &[1], &[2]).nodes("y = LSTM x W R - n"), "sequence_lens"),
        (conv().node_with("y = Conv x W", [ints("dilation", &[2])]), "`dilation`"),
        (conv().nodes("c = Conv x W; y = Erf c"), "(Erf)"),
        (conv().nodes("c = Conv x W; y = Exp c"), "(Exp)"),
        (conv().nodes("c = Conv x W; y = Mul c c"), "(Mul)"),
        (
            conv()
                .node_with("c = Conv x W", [])
                .node_with("y = Softmax c", [attribute("axis").int(3, 1)])
                .outputs("y c"),
            "second output",
        ),
        (conv().weights("position", &[2, 4]).nodes("c = Conv x W; y = Add c position"), "every time step"),
        (conv().nodes("c = Conv x W").node_with("y = ReduceMean c", [ints("axes", &[1])]), "pooling over time"),
        (conv().input("h", &[1, 2]).nodes("y = Conv x W"), "second input, `h`"),
        (conv().stored(floats("b", &[2], &[0.0, f32::NAN])).nodes("y = Conv x W b"), "`b` holds NaN"),
        (conv().stored(floats("b", &[2], &[0.0, f32::INFINITY])).nodes("y = Conv x W b"), "infinite"),
        (conv().stored(floats("b", &[2], &[0.0])).nodes("y = Conv x W b"), "do not fill"),
    ];
    for (graph, cause) in cases {
        assert_refused(&graph.model(), &[cause]);
    }
}

#[test]
fn a_softmax_over_time_is_refused_with_a_remedy() {
    let conv = Graph::default().input("x", &[1, 2, STEPS]).weights("W", &[2, 2, 3]).nodes("c = Conv x W");
    let gru = Graph::default().input("x", &[STEPS, 1, 2]).weights("W", &[1, 6, 2]).weights("R", &[1, 6, 2]);
    for graph in [
        conv.clone().nodes("shares = Softmax c; y = Identity shares"),
        conv.nodes("shares = LogSoftmax c; y = Mul shares c"),
        gru.nodes("h = GRU x W R").node_with("shares = Softmax h", [attribute("axis")]).nodes("y = Identity shares"),
    ] {
        assert_refused(&graph.model(), &["`shares`", "over time", "on the host"]);
    }
}

#[test]
fn a_tcn_clips_as_the_graph_does() {
    for (low, high) in [(0.0, 6.0), (-1.0, 1.0), (0.0, 1e4)] {
        let conv = Graph::default().input("x", &[1, 2, STEPS]).weights("W", &[4, 2, 3]);
        let bounds = conv.clone().stored(floats("low", &[], &[low])).stored(floats("high", &[], &[high]));
        let (plain, clipped) = (conv.nodes("y = Conv x W"), bounds.nodes("c = Conv x W; y = Clip c low high"));
        let x =
            Array3::from_shape_fn((32, 2, STEPS as usize), |(a, b, c)| 9.0 * ((a * a + 7 * b + c * a) as f32).sin());
        let (x, plain, clipped) = (x.into_dyn(), imported(plain), imported(clipped));
        let unclipped = plain.infer(x.view()).unwrap();
        assert!(unclipped.iter().any(|&value| value > 7.0) && clipped.parameters() == plain.parameters());

        let calibration = clipped.sequences(x.view()).unwrap();
        let formats = Formats { weight_bits: Some(12), ..Formats::default() };
        let model = Model::quantise(clipped, calibration.view(), &formats).unwrap();
        let golden = model.decode(&model.infer(&model.encode(x.view()).unwrap())).unwrap();
        for (outputs, tolerance) in [(model.infer_float(x.view()).unwrap(), 1e-4), (golden, 0.1)] {
            let Outputs::Reals(reals) = outputs else { panic!("a network gives reals") };
            assert!(reals.iter().zip(&unclipped).all(|(got, value)| (got - value.clamp(low, high)).abs() < tolerance));
        }
    }
}

#[test]
fn padding_that_depends_on_a_dynamic_length_is_refused() {
    let conv = |steps, stride| {
        let attributes = [ints("strides", &[stride]), attribute("auto_pad").bytes(4, "SAME_UPPER")];
        Graph::default().input("x", &[1, 2, steps]).weights("W", &[2, 2, 3]).node_with("y = Conv x W", attributes)
    };
    assert_eq!(imported(conv(STEPS, 2)).lengths(STEPS as usize).unwrap(), [6, 3]);
    (2..12).for_each(|stride| assert_refused(&conv(0, stride).model(), &["depends on the sequence's length"]));
}

#[test]
fn a_slice_that_would_cut_only_a_longer_sequence_is_refused() {
    let sliced = |start: i64, end: i64| {
        let graph = Graph::default().input("x", &[1, 2, 0]).weights("W", &[2, 2, 3]).integers("axis", &[1], &[2]);
        graph
            .integers("start", &[1], &[start])
            .integers("end", &[1], &[end])
            .nodes("cut = Slice x start end axis")
            .nodes("y = Conv cut W")
    };
    assert_eq!(imported(sliced(0, i64::MAX)).lengths(200).unwrap(), [200, 198]);
    assert_refused(&sliced(0, 100).model(), &[]);
    assert_refused(&sliced(-100, i64::MAX).model(), &[]);
}

#[test]
fn a_cut_file_is_refused_at_every_length() {
    let whole = fs::read(fixture("torch-time-major.onnx")).unwrap();
    assert_refused(&[], &["empty"]);
    (1..whole.len()).for_each(|length| assert_refused(&whole[..length], &["cut short"]));
}

#[test]
fn a_backend_test_passes_only_with_the_right_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("test_data_set_0")).unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("model.onnx", &Graph::default().input("x", &[1, 1, 3]).input("W", &[1, 1, 2]).nodes("y = Conv x W").model());
    write("test_data_set_0/input_0.pb", floats("", &[1, 1, 3], &[1.0, 2.0, 3.0]).as_ref());
    write("test_data_set_0/input_1.pb", floats("", &[1, 1, 2], &[1.0, 10.0]).as_ref());
    for (last, right) in [(32.0, true), (32.1, false)] {
        write("test_data_set_0/output_0.pb", floats("", &[1, 1, 2], &[21.0, last]).as_ref());
        assert_eq!(matches!(conformance::backend_test(folder.path()), Ok(conformance::Outcome::Passed(_))), right);
    }
}
