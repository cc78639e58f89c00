//! Board files, clocks, pads and constraints.

use std::process::Command;

use icelet_base::tools;
use icelet_hdl::board::{Board, BoardDesign, BoardOptions, ClockChoice, LinkKind, Plan, Source};
use icelet_hdl::cores::Core;
use icelet_hdl::device::Device;
use icelet_sim::Sources;
use itertools::iproduct;

use crate::links::failure;
use crate::mixer::{FINGERPRINT, Mixer};

const OWN: &str = "title = \"Mine\"\ndevice = \"up5k\"\npackage = \"uwg30\"\n\n\
                   [clock]\npin = \"a4\"\nmhz = 27\n\n[uart]\nrx = \"A1\"\ntx = \"A2\"\n";

fn on(board: &str, clock: &str) -> BoardOptions {
    BoardOptions { board: Some(Board::load(board).unwrap()), clock: clock.parse().unwrap(), ..Default::default() }
}

fn plan_for(model: &Mixer, options: &BoardOptions) -> anyhow::Result<Plan> {
    let device = options.board.as_ref().map_or(Device::Up5k, |board| board.device);
    Plan::new(&Core { device, ..model.core() }, model, FINGERPRINT, options)
}

fn plan(options: &BoardOptions) -> anyhow::Result<Plan> {
    plan_for(&Mixer::new(16, 16), options)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: anyhow::Result<T>, words: &str) {
    let said = format!("{:#}", result.unwrap_err());
    assert!(said.contains(words), "{said}");
}

#[test]
fn every_board_has_a_default_clock_whose_worst_case_the_core_meets() {
    let clocks = Board::names().map(|name| plan(&on(name, "fastest")).unwrap().clock);
    let (pll, oscillator) = ((48e6, 48e6), (24e6, 26.4e6));
    let found: Vec<_> = clocks.map(|clock| (clock.hz, clock.fastest_hz())).collect();
    assert_eq!(found, [pll, oscillator, pll, oscillator, oscillator]);
    assert_eq!(Board::default_for(Device::Ul640).name, "ul640-swg16");
}

#[test]
fn pll_settings_are_icepll_s() {
    for (input, output) in iproduct!([12.0, 27.0, 100.0], [17.0, 31.0, 48.0, 75.5]) {
        let mut options = on("icebreaker", &format!("pll:{output}"));
        options.board.as_mut().unwrap().clock.as_mut().unwrap().mhz = input;
        let Source::Pll(pll) = plan(&options).unwrap().clock.source else { panic!("not the PLL") };
        let said = tools::run(Command::new("icepll").args(["-i", &input.to_string(), "-o", &output.to_string()]));
        let said = String::from_utf8(said.unwrap().stdout).unwrap();
        let read =
            |key: &str| said.split(key).nth(1).unwrap().split_whitespace().next().unwrap().parse::<u32>().unwrap();
        let theirs = ["DIVR:", "DIVF:", "DIVQ:", "FILTER_RANGE:"].map(read);
        assert_eq!([pll.divr, pll.divf, pll.divq, pll.filter_range], theirs, "{input} to {output} MHz");
    }
}

#[test]
fn the_lowest_clock_keeps_up_at_its_slowest() {
    let model = Mixer { think: 1198, ..Mixer::new(16, 16) };
    let lowest = |rate| plan_for(&model, &BoardOptions { rate: Some(rate), ..on("icebreaker", "lowest") });
    // A step is 1,200 cycles of the core and four frames of 200.
    for (rate, hz) in [(4.5, 10e3), (4.6, 6e6), (2700.0, 6e6), (2701.0, 12e6), (6001.0, 16.125e6), (24e3, 48e6)] {
        assert_eq!(lowest(rate).unwrap().clock.hz, hz, "for {rate} steps a second");
    }
    assert!(failure(lowest(24_001.0)).contains("24000.0 steps a second"));
}

#[test]
fn refuses_what_a_board_cannot_do() {
    let uart = |options| BoardOptions { link: LinkKind::Uart, ..options };
    let (loaded, streamed) = (Mixer::new(8, 8).with_weights(9, false), Mixer::new(8, 8).with_weights(9, true));
    assert_refused(plan(&on("icebreaker", "lowest")), "--rate");
    assert_refused(plan(&on("icebreaker", "hfosc:30")), "the nearest on the iCEBreaker is 24 MHz");
    assert_refused(plan(&on("ul640-swg16", "pll")), "no clock pin");
    assert_refused(plan(&uart(on("ul640-swg16", "fastest"))), "--link spi");
    assert_refused(plan(&uart(on("icebreaker", "lfosc"))), "--baud 300");
    assert_refused(plan(&BoardOptions { baud: Some(9600), ..Default::default() }), "--link uart");
    assert_refused(plan_for(&loaded, &uart(on("upduino", "fastest"))), "would share pin");
    assert_refused(plan_for(&streamed, &on("upduino", "pll")), "would share pin 20");
    assert_refused(plan_for(&loaded, &on("ul640-swg16", "fastest")), "no [flash] pins");
    assert_refused(Plan::new(&loaded.core(), &loaded, FINGERPRINT, &on("ul640-swg16", "fastest")), "--device");
    assert!(
        failure(plan_for(&Mixer::new(8, 8).with_weights(1 << 21, true), &on("icebreaker", "fastest")))
            .contains("flash")
    );
    ["", "quick", "pll:", "pll:-3", "lfosc:2", "nan"]
        .into_iter()
        .for_each(|text| assert_refused(text.parse::<ClockChoice>(), "no clock"));
}

#[test]
fn constraints_name_pins_jumpers_and_the_worst_clock() {
    let upduino = plan(&BoardOptions { link: LinkKind::Uart, ..on("upduino", "hfosc:48") }).unwrap().pcf();
    for line in ["set_io -pullup yes uart_rx 15\n", "set_io flash_cs_n 16\n", "set_frequency clk 52.8\n"] {
        assert!(upduino.contains(line), "{upduino}");
    }
    assert!(plan(&on("upduino", "pll")).unwrap().pcf().contains("R16"));
    let bare = plan(&on("ul640-swg16", "fastest")).unwrap();
    assert!(bare.pcf().contains("set_io spi_sck C1 -pullup yes\n") && !bare.pcf().contains("set_frequency"));
    assert!(bare.sdc().contains("-period 37.878 "));
}

#[test]
fn reads_a_user_s_file_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let load = |text: &[u8]| std::fs::write(&path, text).map_err(Into::into).and_then(|()| Board::load(&path));
    let board = load(OWN.as_bytes()).unwrap();
    assert_eq!(load(format!("\u{feff}{}", OWN.replace('\n', "\r\n")).as_bytes()).unwrap(), board);
    let options = BoardOptions { board: Some(board), link: LinkKind::Uart, ..Default::default() };
    assert!(plan(&options).unwrap().pcf().contains("set_io clock_in A4"));

    for (right, wrong, words) in [
        ("rx =", "rxd =", "line 10"),
        ("\"A1\"", "A1", "line 10"),
        ("\"A1\"", "\"A5\"", "`uart.rx` is A5, which is not a push-pull I/O"),
        ("\"A1\"", "1.5", "a pin is a number"),
        ("27", "27000000", "megahertz"),
        ("27", "nan", "megahertz"),
        ("uwg30", "swg16", "does not come in"),
        ("Mine", "Mine\\nset_io", "one line"),
        ("title", "program = \"iceprog\"\ntitle", "{image}"),
    ] {
        assert_refused(load(OWN.replace(right, wrong).as_bytes()), words);
    }
    assert_refused(load(b""), "mine.toml");
    assert_refused(load(b"\xff\xfet\0"), "UTF-8");
    assert_refused(Board::load("icebraker"), "icebreaker, upduino");
}

#[test]
fn tops_are_clean_under_lint() {
    let uart = |options| BoardOptions { link: LinkKind::Uart, ..options };
    for (model, options) in [
        (Mixer::new(8, 24).with_weights(9, false), on("icebreaker", "pll")),
        (Mixer::new(32, 8).with_weights(9, true), uart(on("icesugar", "hfosc"))),
        (Mixer::new(16, 16), uart(on("upduino", "board"))),
    ] {
        let design = BoardDesign::new(&model.core(), &model, FINGERPRINT, &options).unwrap();
        icelet_sim::lint(&Sources::of(&design.top)).unwrap();
    }
}
