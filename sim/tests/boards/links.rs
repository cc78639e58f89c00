//! The links: any width and pace, identity, hangs, and recovery from every small fault.

use anyhow::Result;
use icelet_base::CheckFailed;
use icelet_hdl::board::protocol::{command, status};
use icelet_hdl::board::{Board, BoardDesign, BoardOptions, LinkKind};
use icelet_model::golden::Golden;
use icelet_sim::board::{Bench, Host, Wire};
use icelet_sim::{Observed, Sim, Simulator, Sources, Verilator};
use itertools::iproduct;

use crate::mixer::{Mixer, Rig, links};

pub fn failure<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().downcast::<CheckFailed>().unwrap().0
}

#[test]
fn carries_any_width_and_length() {
    for (options, input_bits, output_bits) in iproduct!(links(), [8, 16, 24, 32], [8, 16, 24, 32]) {
        Mixer::new(input_bits, output_bits).on_board(&options).check(&[1, 7, 1, 2]);
    }
}

#[test]
fn keeps_order_at_any_pace_of_the_core() {
    for (options, think, copies) in iproduct!(links(), [1, 190, 197, 203, 250, 1500], [1, 3]) {
        Mixer { think, copies, ..Mixer::new(16, 16) }.on_board(&options).check(&[9, 1, 4]);
    }
}

#[test]
fn keeps_the_pace_that_it_promises() {
    for (options, think, copies) in iproduct!(links(), [1, 300, 5000], [1, 4]) {
        let rig = Mixer { think, copies, ..Mixer::new(16, 16) }.on_board(&options);
        let plan = &rig.design.plan;
        let measured = 40.0 * plan.clock.hz / rig.check(&[40]).cycles as f64;
        let ratio = measured / plan.steps_per_second;
        assert!((1.0..if think == 5000 { 1.3 } else { 4.1 }).contains(&ratio), "{ratio} at {think}, {copies}");
    }
}

#[test]
fn verilator_agrees_cycle_for_cycle() {
    let [_, uart] = links();
    let rig = Mixer::new(16, 24).with_weights(5, true).on_board(&uart);
    let mut verilator = Verilator::new(&Sources::of(&rig.design.top)).unwrap();
    assert_eq!(rig.check_on(&mut verilator, &[3, 2]), rig.check(&[3, 2]));
}

#[test]
fn a_uart_follows_a_straying_oscillator() {
    let board = Board { industrial: true, ..Board::load("upduino").unwrap() };
    let options = BoardOptions { board: Some(board), link: LinkKind::Uart, baud: Some(640_000), ..Default::default() };
    let rig = Mixer::new(16, 16).on_board(&options);
    let inputs = rig.model.inputs([6]);
    for percent in (80..=120).step_by(2) {
        let mut simulator = rig.simulator();
        let mut bench = Bench::new(&mut simulator, &rig.design.plan, None).unwrap();
        bench.clock_hz *= f64::from(percent) / 100.0;
        let answers = Host::new(rig.target(), bench, 0).run(&inputs, &());
        assert_eq!(answers.unwrap(), rig.model.infer_many(&inputs), "at {percent}%");
    }
}

#[test]
fn names_another_model_whatever_its_frame_length() {
    for (options, bits) in iproduct!(links(), [16, 32]) {
        let (rig, other) = (Mixer::new(24, 8).on_board(&options), Mixer::new(bits, 8));
        let design = BoardDesign::new(&other.core(), &other, [0x17; 32], &options).unwrap();
        let said = failure(rig.target().simulate(&mut Sim::new(&design.top), None, &rig.model.inputs([1]), &()));
        assert!(said.contains("another model") && said.contains(&format!("{:08x}", design.plan.protocol.identity)));
    }
}

#[test]
fn a_hang_or_a_wrong_length_fails_the_check() {
    let rig = Mixer::new(8, 8).on_board(&BoardOptions::default());
    for (faulty, words) in [
        (Mixer { think: 1 << 20, ..rig.model.clone() }, "hangs"),
        (Mixer { copies: 2, ..rig.model.clone() }, "does not end at beat 2"),
    ] {
        let mut simulator = faulty.on_board(&BoardOptions::default()).simulator();
        assert!(failure(rig.target().simulate(&mut simulator, None, &rig.model.inputs([2]), &())).contains(words));
    }
}

#[test]
fn holds_reset_through_the_power_on_delay() {
    let clocks = [("pll", 70e-6), ("board", 20e-6), ("hfosc:48", 100e-6), ("hfosc:6", 100e-6), ("lfosc", 100e-6)];
    for (clock, seconds) in clocks {
        let rig = Mixer::new(8, 8).on_board(&BoardOptions { clock: clock.parse().unwrap(), ..Default::default() });
        let (mut simulator, mut held) = (rig.simulator(), 0);
        let reset = simulator.pin("u_core.rst").unwrap();
        let mut observed = Observed::new(&mut simulator, |sim, cycle| {
            held += u64::from(cycle == held && sim.get(reset) == 1);
            Ok(())
        });
        let mut bench = Bench::new(&mut observed, &rig.design.plan, None).unwrap();
        while bench.exchange(&[0; 3], 3).unwrap()[0] & status::RUNNING == 0 {}
        let least = rig.design.plan.clock.cycles_for(seconds);
        assert!((least..2 * least + 500).contains(&held), "{clock}: {held} cycles, not {least}");
    }
}

#[test]
fn notices_a_board_that_has_restarted() {
    for options in links() {
        let rig = Mixer::new(8, 8).on_board(&options);
        let mut simulator = rig.simulator();
        let mut bench = Bench::new(&mut simulator, &rig.design.plan, None).unwrap();
        bench.rest(1e-3).unwrap();
        let status = bench.exchange(&[command::WRITE, 0, 1], 3).unwrap()[0];
        assert_eq!(status & (status::RUNNING | status::ROOM), 0);
    }
}

/// What goes wrong in one frame.
#[derive(Clone, Copy, Debug)]
enum Fault {
    FlipSent(usize),
    FlipReceived(usize),
    /// SPI loses a clock edge, or the UART a byte.
    Lose(usize),
    /// SPI gains a clock edge, or the UART a byte.
    Gain(usize),
}

/// A bench whose exchange number `at` suffers a fault.
struct Faulty<'a> {
    bench: Bench<'a>,
    spi: bool,
    at: isize,
    fault: Fault,
}

impl Wire for Faulty<'_> {
    fn exchange(&mut self, bytes: &[u8], frame_bytes: usize) -> Result<Vec<u8>> {
        self.at -= 1;
        if self.at != -1 {
            return self.bench.exchange(bytes, frame_bytes);
        }
        let flipped = |mut bytes: Vec<u8>, bit: usize| {
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        };
        let (bit, lose) = match self.fault {
            Fault::FlipSent(bit) => return self.bench.exchange(&flipped(bytes.into(), bit), frame_bytes),
            Fault::FlipReceived(bit) => return Ok(flipped(self.bench.exchange(bytes, frame_bytes)?, bit)),
            Fault::Lose(bit) => (bit, true),
            Fault::Gain(bit) => (bit, false),
        };
        fn slip<T: Copy>(mut items: Vec<T>, at: usize, lose: bool) -> Vec<T> {
            if lose {
                _ = items.remove(at)
            } else {
                items.insert(at, items[at])
            }
            items
        }
        if !self.spi {
            return self.bench.exchange(&slip(bytes.into(), bit / 8, lose), frame_bytes);
        }
        let (first, rest) = bytes.split_at(frame_bytes);
        let bits = first.iter().flat_map(|byte| (0..8).rev().map(move |at| byte >> at & 1 == 1)).collect();
        let back = self.bench.spi_frame(slip(bits, bit, lose))?;
        let back = slip(back, bit.min(8 * frame_bytes - 2), !lose);
        let first = back.chunks(8).map(|bits| bits.iter().fold(0, |high, &low| high << 1 | u8::from(low)));
        Ok(first.chain(self.bench.exchange(rest, frame_bytes)?).collect())
    }

    fn rest(&mut self, seconds: f64) -> Result<()> {
        self.bench.rest(seconds)
    }

    fn now(&self) -> f64 {
        self.bench.now()
    }
}

/// Runs two inputs with one fault after the start. Returns whether the host started again.
fn survives(rig: &Rig, mut simulator: Sim, at: isize, fault: Fault) -> bool {
    let (inputs, plan) = (rig.model.inputs([2, 2]), &rig.design.plan);
    let bench = Bench::new(&mut simulator, plan, None).unwrap();
    let mut host = Host::new(rig.target(), Faulty { bench, spi: plan.link.to_string() == "SPI", at, fault }, 1);
    let answers =
        host.run(&inputs, &()).unwrap_or_else(|error| panic!("{fault:?} at {at} over {}: {error}", plan.link));
    assert_eq!(answers, rig.model.infer_many(&inputs), "{fault:?} at {at} over {}", plan.link);
    host.recoveries > 0
}

#[test]
fn recovers_from_one_fault_in_any_frame() {
    for options in links() {
        let rig = Mixer { think: 300, ..Mixer::new(16, 16) }.on_board(&options);
        let simulator = rig.simulator();
        let faults = (0..24)
            .flat_map(|bit| [Fault::FlipSent, Fault::FlipReceived, Fault::Lose, Fault::Gain].map(|fault| fault(bit)));
        let cases = iproduct!(0..20, faults).step_by(7);
        let recovered = cases.filter(|&(at, fault)| survives(&rig, simulator.clone(), at, fault)).count();
        assert!(recovered > 120, "only {recovered} faults were noticed");
    }
}
