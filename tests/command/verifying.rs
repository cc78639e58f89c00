use crate::user::User;

fn with_design() -> User {
    let user = User::new();
    user.json("new gru --layers 2 --width 3 --steps 6 -o m.icelet");
    user.write_noise("x.npy", &[3, 6, 3]);
    user.json("generate m.icelet -o design");
    user
}

#[test]
fn every_engine_gives_the_golden_outputs() {
    let user = with_design();
    let outputs = |options: &str| {
        let ran = user.json(&format!("run m.icelet x.npy {options} -o out.npy"));
        (std::fs::read(user.path("out.npy")).unwrap(), ran["cycles_per_input"].as_f64())
    };
    let ((golden, _), (_, cycles)) = (outputs("--engine golden"), outputs("--batch 1"));
    for options in ["--engine sim", "--engine sim --board upduino --link uart", "--wave run.fst --wave-cycles 5..50"] {
        assert!(outputs(options).0 == golden, "{options}");
    }
    for options in ["--batch 1", "--engine verilator", "--engine icarus"] {
        assert!(outputs(options) == (golden.clone(), cycles), "{options}");
    }
    assert!(user.path("run.fst").exists() && user.path("run.gtkw").exists());
}

#[test]
fn a_fault_in_the_generated_files_is_located() {
    let user = with_design();
    assert_eq!(user.json("verify m.icelet x.npy --rtl design")["passed"], true);

    // Some of the weights lose their contents.
    let files = std::fs::read_dir(user.path("design/rtl")).unwrap().map(|entry| entry.unwrap().path());
    let rom = files.into_iter().find(|path| path.ends_with("icelet_weights.v")).unwrap();
    let text = std::fs::read_to_string(&rom).unwrap();
    let row = text.lines().filter(|line| line.matches("] = ").count() > 1).nth(1).unwrap();
    std::fs::write(&rom, text.replace(row, "")).unwrap();

    user.fails(
        1,
        "verify m.icelet x.npy --rtl design --junit out.xml",
        &["input 0", "cycle", "gru1", "expected", "mismatch.vcd"],
    );
    assert!(user.read("out.xml").contains("failures=\"1\"") && user.read("design/mismatch.vcd").contains("$scope"));
}
