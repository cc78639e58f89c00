use icelet_model::float::{Activation, Op};
use icelet_model::{Formats, Model, Outputs, data, tcn};
use ndarray::Array3;

use crate::user::User;

#[test]
fn the_host_applies_a_tcns_final_sigmoid() {
    let mut network = tcn::Architecture { filters: 4, stacks: 1, steps: 8, ..Default::default() }.network(1);
    network.then("sigmoid", Op::Activation(Activation::Sigmoid));
    let x = Array3::from_shape_fn((16, 8, network.inputs()), |(a, b, c)| ((a * 31 + b * 7 + c) as f32).sin());
    let wanted = network.forward(x.view()).unwrap();
    let model = Model::quantise(network, x.view(), &Formats::default()).unwrap();
    let golden = model.decode(&model.infer(&model.encode(x.view().into_dyn()).unwrap())).unwrap();
    for (outputs, tolerance) in [(model.infer_float(x.view().into_dyn()).unwrap(), 1e-6), (golden, 0.02)] {
        let Outputs::Reals(reals) = outputs else { panic!("a network gives reals") };
        assert_eq!(reals.shape(), wanted.shape());
        assert!(reals.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() < tolerance));
    }
}

#[test]
fn a_file_holds_what_its_name_says() {
    let user = User::with_example();
    user.json("new rnn --layers 1 --width 2 --steps 4 -o m.v2");
    user.write_noise("x.npy", &[2, 4, 3]);
    for (name, start) in [("y.npy", &b"\x93NUMPY"[..]), ("y.NPZ", b"PK"), ("y.csv", b"input,")] {
        user.json(&format!("run m.v2 x.npy -o {name}"));
        assert!(std::fs::read(user.path(name)).unwrap().starts_with(start), "{name}");
    }
    assert_eq!(data::read_labels(&user.path("y.NPZ")).unwrap(), data::read_labels(&user.path("y.npy")).unwrap());

    for (line, remedy) in [
        ("run m.v2 x.npy -o y.json", ".npy"),
        ("run m.v2 x.npy --plot y.png", ".svg"),
        ("verify m.v2 x.npy --junit y.html", ".xml"),
        ("verify m.v2 x.npy --wave y.txt", ".vcd"),
        ("new rnn -o y.onnx", ".icelet"),
        ("import model.onnx --calib calib.npy -o y.h5", ".icelet"),
        ("train tsetlin x.npy -o y.npz", ".icelet"),
        ("tune m.v2 x.npy -o y.pt", ".icelet"),
    ] {
        user.fails(2, line, &["is not written as", remedy]);
    }
}

#[test]
fn results_stay_out_of_a_folder_of_recordings() {
    let user = User::with_model("rnn --inputs 1 --steps 2");
    user.write("herd/a.csv", "x\n1\n2\n");
    user.json("run model.icelet herd --channels x --window 2 -o out.csv");
    for output in ["herd/a.csv", "herd/out.csv", "herd/../herd/OUT.CSV"] {
        user.fails(2, &format!("run model.icelet herd --channels x --window 2 -o {output}"), &["among the recordings"]);
    }
    assert_eq!(user.read("herd/a.csv"), "x\n1\n2\n");
}

#[test]
fn logits_name_a_class_and_have_no_error_against_shares() {
    let user = User::with_example();
    assert!(user.json("run m.icelet test.npz -o out.csv")["mean_absolute_error"].is_null());
    assert!(user.read("out.csv").starts_with("input,class,"));
}
