//! The generated folder, used without icelet.

use crate::user::{SMALL, User, assert_says};

fn generated(options: &str) -> User {
    let user = User::with_model(SMALL);
    user.icelet(0, &format!("generate model.icelet -o design {options}"));
    user
}

/// Moves the vectors' first expected beat by one.
fn spoil_vectors(user: &User) {
    user.edit("design/test/expected.hex", |text| {
        let (first, rest) = text.split_once('\n').unwrap();
        let data = u64::from_str_radix(&first[2..], 16).unwrap();
        format!("{}{:0digits$x}\n{rest}", &first[..2], data ^ 1, digits = first.len() - 2)
    });
}

#[test]
fn the_verilog_bench_passes_and_catches_a_wrong_beat_and_a_hang() {
    let user = generated("--name cow");
    assert_says(&user.shell(0, "make -C design lint simulate VCD=wave.vcd"), "PASS");
    assert!(user.has("design/wave.vcd"));
    spoil_vectors(&user);
    assert_says(&user.shell(2, "make -C design simulate"), "output beat 0: m_axis_tdata is");
    user.edit("design/test/inputs.hex", |text| text.replace("1_", "0_"));
    assert_says(&user.shell(2, "make -C design simulate"), "hang before output beat 0");
}

#[test]
fn the_cocotb_test_passes_and_catches_a_wrong_beat() {
    let user = generated("");
    assert_says(&user.shell(0, "make -C design cocotb"), "PASS=2 FAIL=0");
    spoil_vectors(&user);
    assert_says(&user.shell(2, "make -C design cocotb"), "the answer to input 0 differs");
    assert_says(&user.read("design/build/cocotb/results.xml"), "<failure");
}

#[test]
fn fusesoc_lints_and_simulates() {
    let user = generated("");
    let run = |target: &str| format!("fusesoc --cores-root design run --target {target} icelet");
    user.shell(0, &run("lint"));
    assert_says(&user.shell(0, &run("sim")), "PASS");
}

#[test]
fn a_boards_own_words_stay_text() {
    let user = User::with_model(SMALL);
    let board = "title = 'Mine: $(shell touch ran) | #1'\ndevice = 'up5k'\npackage = 'sg48'\n\
        program = 'PORT=usb; echo \"$PORT\" {image}'\n[spi]\ncs = 4\nmosi = 2\nmiso = 47\nsck = 45\n";
    user.write("my board.toml", board);
    user.icelet(0, "generate model.icelet -o 'my design' --board 'my board.toml'");
    user.write("my design/build/icelet.bin", "");
    assert_eq!(user.shell(0, "make -s -C 'my design' -o build/icelet.bin flash"), "usb build/icelet.bin\n");
    assert!(!user.has("my design/ran"));
    assert_says(&user.read("my design/datasheet.md"), r"| board | Mine: \$(shell touch ran) \| #1 ");
    assert_says(&user.shell(0, "fusesoc --cores-root 'my design' core show icelet"), "::icelet:0");
}
