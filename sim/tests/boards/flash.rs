//! The flash reader against the flash model, and the model against misuse.

use icelet_hdl::board::protocol::command;
use icelet_hdl::board::{BoardOptions, STREAMED_WORD_CYCLES};
use icelet_model::golden::Golden;
use icelet_sim::board::{Bench, FlashPins, Host, W25q128, Wire};
use itertools::iproduct;

use crate::links::failure;
use crate::mixer::{Mixer, links};

#[test]
fn loads_and_streams_any_number_of_words() {
    for (options, words, streamed) in iproduct!(links(), [1, 2, 3, 64, 257], [false, true]) {
        Mixer::new(16, 32).with_weights(words, streamed).on_board(&options).check(&[2, 3]);
    }
}

#[test]
fn queues_input_for_a_streamed_core() {
    let rig = Mixer::new(16, 16).with_weights(150, true).on_board(&Default::default());
    assert_eq!(rig.design.plan.queue_beats, Some(512));
    rig.check(&[700, 2]);
}

#[test]
fn keeps_the_flash_timing_at_every_clock() {
    for (clock, streamed) in iproduct!(["pll:100", "hfosc:48", "board", "hfosc:6", "lfosc"], [false, true]) {
        let options = BoardOptions { clock: clock.parse().unwrap(), ..Default::default() };
        Mixer::new(16, 32).with_weights(9, streamed).on_board(&options).check(&[2]);
    }
}

#[test]
fn streams_a_word_every_eight_cycles() {
    let cycles = |words| Mixer::new(8, 8).with_weights(words, true).on_board(&Default::default()).check(&[1]).cycles;
    assert!((cycles(20_000) - cycles(10_000)).abs_diff(10_000 * STREAMED_WORD_CYCLES) < 400);
}

#[test]
fn powers_the_flash_down_after_loading() {
    let rig = Mixer::new(8, 8).with_weights(100, false).on_board(&Default::default());
    let mut simulator = rig.simulator();
    let mut host = Host::new(rig.target(), Bench::new(&mut simulator, &rig.design.plan, None).unwrap(), 0);
    host.run(&rig.model.inputs([1]), &()).unwrap();
    let flash = host.wire.flash().unwrap();
    assert!(flash.is_asleep());
    assert_eq!(flash.bytes_read(), 200);
}

#[test]
fn starts_afresh_after_a_reset_at_any_point() {
    for streamed in [false, true] {
        let rig = Mixer::new(8, 32)
            .with_weights(3, streamed)
            .on_board(&BoardOptions { clock: "board".parse().unwrap(), ..Default::default() });
        let (inputs, plan, fresh) = (rig.model.inputs([2]), &rig.design.plan, rig.simulator());
        for cycles in (0..400).step_by(7) {
            let mut simulator = fresh.clone();
            let mut bench = Bench::new(&mut simulator, plan, None).unwrap();
            bench.exchange(&[0; 5], 5).unwrap();
            bench.rest(f64::from(cycles) / plan.clock.hz).unwrap();
            bench.exchange(&[command::RESET, 0, 0, 0, 0], 5).unwrap();
            assert_eq!(Host::new(rig.target(), bench, 0).run(&inputs, &()).unwrap(), rig.model.infer_many(&inputs));
        }
    }
}

#[test]
fn a_wrong_byte_in_the_image_shows() {
    let rig = Mixer::new(8, 32).with_weights(20, false).on_board(&Default::default());
    let (inputs, mut image) = (rig.model.inputs([1]), rig.design.plan.weights.as_ref().unwrap().after(b"bitstream"));
    let outputs =
        |image: &[u8]| rig.target().simulate(&mut rig.simulator(), Some(image), &inputs, &()).unwrap().outputs;
    assert_eq!(outputs(&image), rig.model.infer_many(&inputs));
    *image.last_mut().unwrap() ^= 1;
    assert_ne!(outputs(&image), rig.model.infer_many(&inputs));
}

#[test]
fn a_reader_built_for_a_slower_clock_is_caught() {
    let model = Mixer::new(8, 8).with_weights(4, false);
    let [slow, fast] = ["hfosc:6", "hfosc:48"]
        .map(|clock| model.on_board(&BoardOptions { clock: clock.parse().unwrap(), ..Default::default() }));
    assert!(failure(fast.target().simulate(&mut slow.simulator(), None, &model.inputs([1]), &())).contains("tRES1"));
}

/// Sends each instruction at 10 MHz after a pause in microseconds, and returns the first violation.
fn violation(script: &[(f64, &[u8])]) -> Option<String> {
    let (mut flash, mut now) = (W25q128::new(Vec::new()), 0.0);
    script.iter().find_map(|&(pause, bytes)| {
        now += pause * 1e-6;
        let bits = bytes.iter().flat_map(|byte| (0..8).rev().map(move |at| Some(byte >> at & 1 == 1)));
        let edges = bits.flat_map(|io0| [false, true].map(|sck| FlashPins { selected: true, sck, io0 }));
        edges.chain([FlashPins::default()]).find_map(|pins| {
            now += 50e-9;
            flash.step(now, pins).err().map(|error| error.to_string())
        })
    })
}

#[test]
fn the_model_reports_misuse() {
    let (wake, quad_on) = ((0.0, &[0xab][..]), [(3.0, &[0x50][..]), (1.0, &[0x31, 0x02][..])]);
    assert_eq!(violation(&[wake, quad_on[0], quad_on[1], (1.0, &[0x6b, 0, 0, 0])]), None);
    type Commands<'a> = &'a [(f64, &'a [u8])];
    let cases: [(Commands, &str); 8] = [
        (&[(0.0, &[0x0b])], "asleep"),
        (&[wake, (2.0, &[0x0b])], "tRES1"),
        (&[wake, (3.0, &[0xb9]), (2.0, &[0xab])], "tDP"),
        (&[wake, (3.0, &[0x6b])], "quad mode off"),
        (&[wake, (3.0, &[0x31, 0x02])], "50h"),
        (&[wake, quad_on[0], (1.0, &[0x31, 0x0a])], "lock bits"),
        (&[wake, quad_on[0], quad_on[1], (1.0, &[0x6b, 0, 0, 0, 0, 0])], "both ends drive"),
        (&[wake, (3.0, &[0xc7])], "C7h"),
    ];
    for (script, words) in cases {
        assert!(violation(script).is_some_and(|said| said.contains(words)), "{words}: {:?}", violation(script));
    }
}
