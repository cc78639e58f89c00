use icelet_model::data;
use ndarray::Array3;

use crate::user::{User, exits};

#[test]
fn a_bad_file_is_named_and_the_earlier_output_is_kept() {
    let user = User::with_example();
    let (onnx, model) =
        (std::fs::read(user.path("model.onnx")).unwrap(), std::fs::read(user.path("m.icelet")).unwrap());
    user.write("cut.onnx", &onnx[..900]);
    user.write("empty.onnx", "");
    user.write("cut.icelet", &model[..model.len() - 40]);
    user.write_noise("wide.npy", &[2, 35, 6]);
    user.write_noise("flat.npy", &[2, 35]);
    data::write_npy(&user.path("nan.npy"), &Array3::from_elem((2, 35, 3), f32::NAN)).unwrap();
    user.write("kept", "earlier work");
    for (line, words) in [
        ("import cut.onnx --calib calib.npy", &["cut.onnx"][..]),
        ("import empty.onnx --calib calib.npy", &["empty.onnx", "empty"]),
        ("import absent.onnx --calib calib.npy", &["absent.onnx"]),
        ("import model.onnx", &["--calib"]),
        ("import model.onnx --calib wide.npy", &["wide.npy", "3 channels"]),
        ("import model.onnx --calib calib.npy --weight-bits 17", &["4 to 16"]),
        ("import model.onnx --calib calib.npy --multiplier mitchell", &["TCN"]),
        ("run cut.icelet test.npz", &["cut.icelet", "damaged"]),
        ("run model.onnx test.npz", &["model.onnx", "icelet import"]),
        ("run m.icelet wide.npy", &["wide.npy", "[2, 35, 6]"]),
        ("run m.icelet flat.npy", &["flat.npy", "[inputs, steps, 3]"]),
        ("run m.icelet nan.npy", &["nan.npy", "NaN"]),
        ("run m.icelet test.npz --engine sim --core wired", &["Tsetlin"]),
        ("new rnn --clauses 4", &["--clauses", "rnn"]),
        ("new gru --width 4096 --layers 64", &["limit"]),
    ] {
        user.fails(2, &format!("{line} -o kept"), words);
        assert_eq!(user.read("kept"), "earlier work", "{line}");
    }
}

#[test]
fn expect_catches_a_model_that_was_read_differently() {
    let user = User::with_example();
    user.json("run m.icelet calib.npy --engine float -o theirs.npy");
    let import = "import model.onnx --calib calib.npy --expect theirs.npy -o checked.icelet";
    user.fails(1, &format!("{import} --mean 0.01"), &["theirs.npy", "input"]);
    assert!(!user.path("checked.icelet").exists());
    assert!(user.json(import)["expect_difference"].as_f64().unwrap() < 1e-5);
}

#[test]
fn an_output_never_replaces_the_commands_own_input() {
    let user = User::with_example();
    std::fs::copy(user.path("m.icelet"), user.path("m.v2")).unwrap();
    for (line, file) in [
        ("import model.onnx --calib m.v2 -o ./m.v2", "m.v2"),
        ("run m.icelet calib.npy -o calib.npy", "calib.npy"),
        ("verify m.v2 test.npz --junit m.v2", "m.v2"),
    ] {
        user.fails(2, line, &[file, "both an input and an output"]);
    }
}

#[test]
fn data_that_the_number_formats_spoil_draws_a_warning() {
    let user = User::with_example();
    let mut x = data::read(&user.path("calib.npy"), &Default::default()).unwrap().x;
    data::write_npy(&user.path("milli.npy"), &(&x * 1000.0)).unwrap();
    x[[3, 4, 0]] = 32767.0;
    data::write_npy(&user.path("spike.npy"), &x).unwrap();
    (0..40).for_each(|input| x[[input, 4, 0]] = 32767.0);
    data::write_npy(&user.path("glitch.npy"), &x).unwrap();
    user.fails(0, "run m.icelet milli.npy", &["warning", "clipped", "units"]);
    user.fails(0, "import model.onnx --calib glitch.npy -o glitch.icelet", &["warning", "outliers"]);
    for clean in ["run m.icelet test.npz", "import model.onnx --calib calib.npy -o clean.icelet"] {
        assert!(!user.fails(0, clean, &[]).contains("warning"), "{clean}");
    }
    // A lone spike spoils nothing.
    user.json("import model.onnx --calib spike.npy -o spike.icelet");
    assert!(user.json("run spike.icelet test.npz")["accuracy"].as_f64().unwrap() > 0.82);
}

#[test]
fn a_tcn_that_looks_too_far_ahead_is_refused() {
    let user = User::new();
    user.json("new tcn --filters 2 --dilations 4096,4096,4096 --stacks 2 --steps 4 -o far.icelet");
    user.fails(2, "generate far.icelet -o out", &["looks ahead", "32768"]);
}

#[test]
fn a_model_too_large_for_the_device_says_what_is_over() {
    let user = User::new();
    user.json("new gru --layers 2 --width 52 -o big.icelet");
    user.fails(1, "build big.icelet --device ul640 -o out", &["block RAMs", "UL640"]);
    assert_eq!(user.json("info big.icelet --device ul640")["fits"], false);
    assert_eq!(user.json("info big.icelet")["fits"], true);
}

#[test]
fn each_option_that_is_advised_for_a_rate_reaches_it() {
    let user = User::new();
    user.json("new gru --layers 1 --width 8 -o gru.icelet");
    user.json("new tsetlin --inputs 64 --clauses 200 -o machine.icelet");
    for (model, slow, advised) in [
        ("gru.icelet --rate 2000", "--clock lfosc", "--clock"),
        ("gru.icelet --rate 1000 --link uart", "--baud 9600", "--baud"),
        ("machine.icelet --rate 12000", "--lanes 1", "--lanes"),
    ] {
        let said = user.fails(1, &format!("generate {model} {slow} -o out"), &["keeps up with", advised]);
        assert_eq!(said.contains("--lanes"), advised == "--lanes", "{said}");
        let value = said.split_once(advised).unwrap().1.split([' ', ',', '\n']).nth(1).unwrap();
        user.json(&format!("generate {model} {advised} {value} -o out"));
    }
    let said = user.fails(1, "generate gru.icelet -o other --rate 1000000", &["No change of one option"]);
    assert!(!said.contains("--lanes"), "{said}");
}

#[test]
fn with_no_tools_the_demo_goes_as_far_as_it_can_and_names_the_next() {
    let user = User::new();
    let done = exits(2, user.command("demo -o demo").env("PATH", ""));
    assert!(String::from_utf8_lossy(&done.stderr).contains("apt-get install verilator"));
    assert!(String::from_utf8_lossy(&done.stdout).contains("inputs through sim"));
    assert!(user.path("demo/rtl/icelet_core.v").exists());
}
