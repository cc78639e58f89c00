//! Bitstreams, and the faults that their check must catch.

use std::fs;

use icelet_base::Tool;

use crate::user::{SMALL, User, assert_says, exits, repository};

const BUILD: &str = "build model.icelet -o design";
const IMAGE: &str = "design/build/icelet.bin";

/// Writes `faulty-yosys`, which runs the commands `fault` on the netlist before it is written.
fn write_faulty_yosys(user: &User, fault: &str) {
    let yosys = Tool::YOSYS.find().unwrap();
    let plant = format!("for word; do shift; set -- \"$@\" \"$(printf %s \"$word\" | sed 's/; /; {fault}; /')\"; done");
    user.write_script("faulty-yosys", &format!("{plant}\nexec '{}' \"$@\"\n", yosys.display()));
}

#[test]
fn a_build_is_checked_and_make_gives_the_same_bytes() {
    let user = User::with_model(SMALL);
    let built = user.json(BUILD);
    let number = |key: &str| built[key].as_f64().unwrap();
    assert_eq!(built["bitstream"], IMAGE);
    assert_eq!([number("dsp"), number("spram")], [1.0, 0.0]);
    assert!((number("clock_mhz")..=50.0).contains(&number("fmax_mhz")), "a DSP is rated for 50 MHz: {built}");
    assert!(built["checked"]["inputs"].as_u64().unwrap() > 1 && number("steps_per_second") > 0.0);

    let estimate = &user.json("generate model.icelet -o design --check")["estimate"];
    assert_eq!(estimate["ebr"], built["ebr"]);
    let error = estimate["logic_cells"].as_f64().unwrap() / number("logic_cells") - 1.0;
    assert!(error.abs() <= icelet_hdl::resources::LOGIC_CELL_ERROR, "{estimate} against {built}");

    user.shell(
        0,
        &format!("make -q -C design && cp {IMAGE} built.bin && make -C design clean all && cmp {IMAGE} built.bin"),
    );

    user.write_noise("data.npy", &[2, 4, 3]);
    let verify = "verify model.icelet data.npy --level bitstream --rtl design";
    user.icelet(0, verify);
    assert_says(&user.icelet(1, &format!("{verify} --clock pll:24")), "makes a clock of 48 MHz, not 24 MHz");
    let mut image = fs::read(user.path(IMAGE)).unwrap();
    image[50_000] ^= 1;
    user.write(IMAGE, image);
    assert_says(&user.icelet(1, verify), "the bitstream is damaged");
}

#[test]
fn lost_rom_contents_fail_the_build_and_leave_no_bitstream() {
    let user = User::with_model(SMALL);
    user.icelet(0, "generate model.icelet -o design");
    user.write(IMAGE, "an earlier bitstream");
    write_faulty_yosys(&user, "setparam -set INIT_0 0 t:SB_RAM40_4K");
    let said = user.shell(1, &format!("YOSYS=./faulty-yosys \"$ICELET\" {BUILD}"));
    assert_says(&said, "block RAM has the wrong contents");
    assert!(!user.has(IMAGE) && user.has("design/build/yosys.log"));

    user.write_noise("data.npy", &[2, 4, 3]);
    let verify = "\"$ICELET\" verify model.icelet data.npy --level netlist";
    user.shell(0, verify);
    assert_says(&user.shell(1, &format!("YOSYS=./faulty-yosys {verify}")), "netlist in verilator");
}

#[test]
fn a_dsp_in_the_wrong_mode_fails_the_build() {
    let user = User::with_model(SMALL);
    write_faulty_yosys(&user, "setparam -set A_SIGNED 0 t:SB_MAC16");
    let said = user.shell(1, &format!("YOSYS=./faulty-yosys \"$ICELET\" {BUILD} --clock board"));
    assert_says(&said, "the bitstream gives");
    assert!(!user.has(IMAGE));
}

/// The UPduino runs on the internal oscillator, and its select is on the pad that `icebox_vlog` takes for that.
#[test]
fn weights_reach_spram_from_the_one_flash_image() {
    let user = User::with_model("rnn --layers 1 --width 112 --steps 2");
    let built = user.json(&format!("{BUILD} --board upduino"));
    assert!(built["spram"].as_u64().unwrap() > 0 && built["checked"].is_object(), "{built}");
    let [image, weights] = [IMAGE, "design/board/weights.bin"].map(|name| fs::read(user.path(name)).unwrap());
    assert!(image.ends_with(&weights));
    user.shell(0, &format!("mv {IMAGE} built.bin && make -C design YOSYS=true NEXTPNR=true && cmp {IMAGE} built.bin"));
    assert_says(&user.shell(0, "make -C design simulate SIM=verilator"), "PASS");

    user.write_noise("data.npy", &[2, 4, 3]);
    user.write(IMAGE, &image[..image.len() - 1]);
    let said = user.icelet(1, "verify model.icelet data.npy --level bitstream --rtl design");
    assert_says(&said, "does not hold the model's weights");
}

#[test]
fn the_ul640_gets_no_bitstream() {
    let user = User::with_model(SMALL);
    let built = user.json(&format!("{BUILD} --device ul640"));
    assert!(built["bitstream"].is_null() && built["logic_cells"].as_u64().unwrap() <= 640, "{built}");
    assert_says(&user.shell(0, "make -C design"), &format!("{} of 640 logic cells", built["logic_cells"]));
    assert_says(&user.shell(2, "make -C design bitstream"), "iCEcube2");
    assert_eq!(user.shell(0, "find design -name '*.bin' -o -name '*.asc'"), "");
}

#[test]
fn a_design_that_is_too_large_says_what_is_over_and_what_would_fit() {
    let user = User::with_model("rnn --layers 1 --width 56 --steps 2");
    let said = user.icelet(1, &format!("{BUILD} --device ul640"));
    ["block RAMs", "--device up5k", "--weight-bits"].iter().for_each(|words| assert_says(&said, words));
    assert!(!user.has("design"));
}

/// Stands in for a nextpnr whose router would go on for ever.
#[test]
fn a_stuck_router_is_stopped() {
    let user = User::with_model(SMALL);
    let rows =
        "for batch in $(seq 40); do echo \"Info: ${batch}000 | 8 9 | 8 9 | 777| 1 1|\"; done > build/nextpnr.log";
    let real = Tool::NEXTPNR.find().unwrap();
    let route = format!("case \"$*\" in *--seed*) {rows}; sleep 100; exit;; esac\nexec '{}' \"$@\"", real.display());
    user.write_script("stuck-nextpnr", &route);
    let said = user.shell(1, &format!("NEXTPNR=./stuck-nextpnr \"$ICELET\" {BUILD}"));
    assert_says(&said, "777 connections unrouted");
    assert!(!said.contains("--lanes") && !user.has(IMAGE), "{said}");
}

#[test]
fn a_clock_that_is_too_fast_fails_and_names_one_that_is_not() {
    let user = User::with_model(SMALL);
    let said = user.icelet(1, &format!("{BUILD} --clock pll:96"));
    ["misses timing", "It should close timing with --clock"].iter().for_each(|words| assert_says(&said, words));
    assert!(!user.has(IMAGE));
}

#[test]
fn a_wired_core_that_may_not_route_is_named_before_any_tool_runs() {
    let user = User::new();
    std::fs::copy(repository().join("examples/tsetlin/mnist.icelet"), user.path("large.icelet")).unwrap();
    user.json("new tsetlin --inputs 12 --clauses 4 -o small.icelet");
    for (status, line, warns) in [
        (0, "info large.icelet --core wired", true),
        (0, "generate large.icelet --core wired -o design", true),
        (2, "build large.icelet --core wired -o design", true),
        (0, "info large.icelet", false),
        (0, "info small.icelet --core wired", false),
    ] {
        let said = String::from_utf8(exits(status, user.command(line).env("PATH", "")).stderr).unwrap();
        assert_eq!(said.contains("may not route") && said.contains("--core rle"), warns, "`{line}` says: {said}");
    }
}
