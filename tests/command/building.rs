//! Bitstreams, and the faults that their check must catch.

use std::fs;

use crate::desk::{Desk, SMALL, assert_says};

const BUILD: &str = "build model.icelet -o design";
const IMAGE: &str = "design/build/icelet.bin";

#[test]
fn a_build_is_checked_and_make_gives_the_same_bytes() {
    let desk = Desk::new(SMALL);
    let built = desk.json(BUILD);
    let number = |key: &str| built[key].as_f64().unwrap();
    assert_eq!(built["bitstream"], IMAGE);
    assert_eq!([number("dsp"), number("spram")], [1.0, 0.0]);
    assert!((number("clock_mhz")..=50.0).contains(&number("fmax_mhz")), "a DSP is rated for 50 MHz: {built}");
    assert!(built["checked"]["inputs"].as_u64().unwrap() > 1 && number("steps_per_second") > 0.0);

    let estimate = &desk.json("generate model.icelet -o design --check")["estimate"];
    assert_eq!(estimate["ebr"], built["ebr"]);
    let error = estimate["logic_cells"].as_f64().unwrap() / number("logic_cells") - 1.0;
    assert!(error.abs() <= icelet_hdl::resources::LOGIC_CELL_ERROR, "{estimate} against {built}");

    desk.shell(
        0,
        &format!("make -q -C design && cp {IMAGE} built.bin && make -C design clean all && cmp {IMAGE} built.bin"),
    );

    desk.data();
    let verify = "verify model.icelet data.npy --level bitstream --rtl design";
    desk.icelet(0, verify);
    assert_says(&desk.icelet(1, &format!("{verify} --clock pll:24")), "makes a clock of 48 MHz, not 24 MHz");
    let mut image = fs::read(desk.path(IMAGE)).unwrap();
    image[50_000] ^= 1;
    desk.write(IMAGE, image);
    assert_says(&desk.icelet(1, verify), "the bitstream is damaged");
}

#[test]
fn lost_rom_contents_fail_the_build_and_leave_no_bitstream() {
    let desk = Desk::new(SMALL);
    desk.icelet(0, "generate model.icelet -o design");
    desk.write(IMAGE, "an earlier bitstream");
    desk.faulty_yosys("setparam -set INIT_0 0 t:SB_RAM40_4K");
    let said = desk.shell(1, &format!("YOSYS=./faulty-yosys \"$ICELET\" {BUILD}"));
    assert_says(&said, "block RAM has the wrong contents");
    assert!(!desk.has(IMAGE) && desk.has("design/build/yosys.log"));

    desk.data();
    let verify = "\"$ICELET\" verify model.icelet data.npy --level netlist";
    desk.shell(0, verify);
    assert_says(&desk.shell(1, &format!("YOSYS=./faulty-yosys {verify}")), "netlist in verilator");
}

#[test]
fn a_dsp_in_the_wrong_mode_fails_the_build() {
    let desk = Desk::new(SMALL);
    desk.faulty_yosys("setparam -set A_SIGNED 0 t:SB_MAC16");
    let said = desk.shell(1, &format!("YOSYS=./faulty-yosys \"$ICELET\" {BUILD} --clock board"));
    assert_says(&said, "the bitstream gives");
    assert!(!desk.has(IMAGE));
}

/// The UPduino runs on the internal oscillator, and its select is on the pad that `icebox_vlog` takes for that.
#[test]
fn weights_reach_spram_from_the_one_flash_image() {
    let desk = Desk::new("rnn --layers 1 --width 112 --steps 2");
    let built = desk.json(&format!("{BUILD} --board upduino"));
    assert!(built["spram"].as_u64().unwrap() > 0 && built["checked"].is_object(), "{built}");
    let [image, weights] = [IMAGE, "design/board/weights.bin"].map(|name| fs::read(desk.path(name)).unwrap());
    assert!(image.ends_with(&weights));
    desk.shell(0, &format!("mv {IMAGE} built.bin && make -C design YOSYS=true NEXTPNR=true && cmp {IMAGE} built.bin"));
    assert_says(&desk.shell(0, "make -C design simulate SIM=verilator"), "PASS");

    desk.data();
    desk.write(IMAGE, &image[..image.len() - 1]);
    let said = desk.icelet(1, "verify model.icelet data.npy --level bitstream --rtl design");
    assert_says(&said, "does not hold the model's weights");
}

#[test]
fn the_ul640_gets_no_bitstream() {
    let desk = Desk::new(SMALL);
    let built = desk.json(&format!("{BUILD} --device ul640"));
    assert!(built["bitstream"].is_null() && built["logic_cells"].as_u64().unwrap() <= 640, "{built}");
    assert_says(&desk.shell(0, "make -C design"), &format!("{} of 640 logic cells", built["logic_cells"]));
    assert_says(&desk.shell(2, "make -C design bitstream"), "iCEcube2");
    assert_eq!(desk.shell(0, "find design -name '*.bin' -o -name '*.asc'"), "");
}

#[test]
fn a_design_that_is_too_large_says_what_is_over_and_what_would_fit() {
    let desk = Desk::new("rnn --layers 1 --width 56 --steps 2");
    let said = desk.icelet(1, &format!("{BUILD} --device ul640"));
    ["block RAMs", "--device up5k", "--weight-bits"].iter().for_each(|words| assert_says(&said, words));
    assert!(!desk.has("design"));
}

#[test]
fn a_clock_that_is_too_fast_fails_and_names_one_that_is_not() {
    let desk = Desk::new(SMALL);
    let said = desk.icelet(1, &format!("{BUILD} --clock pll:96"));
    ["misses timing", "It should close timing with --clock"].iter().for_each(|words| assert_says(&said, words));
    assert!(!desk.has(IMAGE));
}
