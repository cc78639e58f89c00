use crate::user::User;

fn user() -> User {
    let user = User::new();
    user.json("new tsetlin --inputs 12 --outputs 3 --clauses 16 --booleanise even:2 -o m.icelet");
    user.write_noise("x.npy", &[10, 12]);
    user
}

#[test]
fn a_batteryless_design_runs_and_verifies() {
    let user = user();
    user.json("run m.icelet x.npy -o golden.csv");
    user.json("run m.icelet x.npy --engine sim --batteryless -o sim.csv");
    assert_eq!(user.read("sim.csv"), user.read("golden.csv"));
    user.json("generate m.icelet --batteryless -o design");
    let checks = user.json("verify m.icelet x.npy --rtl design")["checks"].to_string();
    assert!(checks.contains("power cuts"), "{checks}");
}

#[test]
fn what_cannot_be_batteryless_is_refused_by_name() {
    let user = user();
    user.fails(2, "generate m.icelet --batteryless --core wired -o design", &["--batteryless", "rle"]);
    user.fails(2, "generate m.icelet --batteryless --device ul640 -o design", &["--batteryless", "[fram]"]);
    user.fails(2, "energy m.icelet x.npy --duty 50", &["--batteryless"]);
    user.fails(2, "energy m.icelet x.npy --batteryless --duty 101", &["at most 100"]);
    user.json("new tsetlin --inputs 8 --outputs 128 --clauses 2 -o wide.icelet");
    user.fails(1, "generate wide.icelet --batteryless -o design", &["--batteryless", "127"]);
    user.json("new rnn --layers 1 --width 2 --inputs 2 --outputs 2 --steps 2 -o rnn.icelet");
    user.fails(2, "generate rnn.icelet --batteryless -o design", &["--batteryless", "Tsetlin"]);
}

#[test]
fn a_square_wave_costs_its_outages_and_boots() {
    let user = user();
    let line = |supply: &str| format!("energy m.icelet x.npy --batteryless --duty {supply}");
    let [steady, half] = ["100", "50 --period 0.28"].map(|supply| user.json(&line(supply))["duty"].clone());
    let figure = |of: &serde_json::Value, name: &str| of[name].as_f64().unwrap();
    let near = |a: f64, b: f64| (a / b - 1.0).abs() < 0.01;

    // Of each 280 ms, 140 are dark and 70 go to a boot of 46 nAh at 1.2 V.
    assert!(near(figure(&half, "latency_s"), 4.0 * figure(&steady, "latency_s")), "{half}");
    let boot_nj = 46.0 * 3600.0 * 1.2 * figure(&half, "latency_s") / 0.28;
    assert!(near(figure(&half, "energy_nj"), figure(&steady, "energy_nj") + boot_nj), "{half}");
    assert!(figure(&half, "resume_s") > 50e-6, "the PLL alone takes that long: {half}");

    user.fails(1, &line("50 --period 0.1"), &["too short to boot", "--period"]);
    user.fails(1, &line("50 --period 0.1402"), &["get further"]);
}
