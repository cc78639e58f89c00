//! Formal proofs of the stream handshakes, by yosys-smtbmc and z3.

use std::process::Command;

use icelet_base::files::{self, Scratch};
use icelet_base::{Tool, tools};

use super::{Bits, Ends, Reply, frames};
use crate::blocks::stream;
use crate::board::{Clock, FlashWeights, Protocol, Source, flash};
use crate::build::{Design, Module, Shape, Signal, Stream};
use crate::ir::Property::{Assert, Assume, Cover};
use crate::verilog;

/// What the solver looks for.
#[derive(Clone, Copy)]
enum Check {
    /// No assertion fails within this many cycles of power-up.
    Bounded(u32),
    /// No assertion ever fails: not at power-up, and not after three cycles in which all held.
    Induction,
    /// Every cover is reached within this many cycles.
    Covers(u32),
}

/// A block with its properties, as Verilog.
struct Proof(String);

impl Proof {
    fn of(build: impl FnOnce(Module)) -> Self {
        let design = Design::new("proof", "top", "");
        build(design.top());
        Self(verilog::print(&design.finish().unwrap()).into_iter().map(|file| file.text).collect())
    }

    fn with_fault(&self, right: &str, wrong: &str) -> Self {
        assert_eq!(self.0.matches(right).count(), 1, "the fault needs one `{right}`");
        Self(self.0.replace(right, wrong))
    }

    fn passes(&self, check: Check) -> bool {
        let folder = Scratch::new().unwrap();
        let in_folder = |tool: Tool| -> Command {
            let mut command = tool.command().unwrap();
            command.current_dir(folder.path());
            command
        };
        files::write(&folder.path().join("proof.v"), &self.0).unwrap();
        let script = "read_verilog -formal proof.v; prep -flatten -top proof_top; memory_map; opt -fast; dffunmap; \
                      write_smt2 proof.smt2";
        tools::run(in_folder(Tool::YOSYS).args(["-q", "-p", script])).unwrap();
        let solve = |mode: &[&str], cycles: u32| {
            let mut command = in_folder(Tool::SMTBMC);
            command.args(["-s", "z3", "--unroll", "--noprogress"]).args(mode).args([
                "-t",
                &cycles.to_string(),
                "proof.smt2",
            ]);
            let said = tools::last_words(&tools::output(&mut command).unwrap());
            assert!(said.contains("Status: PASSED") || said.contains("Status: FAILED"), "{said}");
            said.contains("Status: PASSED")
        };
        match check {
            Check::Bounded(cycles) => solve(&["--presat"], cycles),
            Check::Induction => solve(&["--presat"], 4) && solve(&["-i"], 3),
            Check::Covers(cycles) => solve(&["-c"], cycles),
        }
    }
}

fn beat(stream: Stream<'_>) -> Signal<'_> {
    stream.data.module().concat([stream.data, stream.last])
}

/// AXI4-Stream's rule: outside a reset, a beat that was not taken is still on offer, unchanged.
fn holds_its_beat<'a>(stream: Stream<'a>, reset: Signal<'a>) -> Signal<'a> {
    let m = reset.module();
    let beat = beat(stream);
    let stalled = m.delay("stalled", stream.valid & !stream.ready & !reset);
    !stalled | stream.valid & beat.eq(m.delay("beat_before", beat))
}

/// Sends numbered beats through a `stage` that holds up to `capacity`, with any stalls and resets. They must come out
/// in order, each once.
fn stage(capacity: usize, stage: impl for<'a> FnOnce(Module<'a>, Stream<'a>) -> Stream<'a>) -> Proof {
    Proof::of(|m| {
        let input = m.axis_in("in", Shape::unsigned(2));
        let output = stage(m, input);
        m.axis_out("out", output);
        let [sent, received] = [input, output].map(|stream| m.counter("count", 8, stream.fire()).value);
        let inside = sent.wrapping_sub(received);
        m.property(Assume, holds_its_beat(input, m.reset()) & (!input.valid | beat(input).eq(sent)));
        m.property(Assert, holds_its_beat(output, m.reset()));
        m.property(Assert, !output.valid | beat(output).eq(received) & inside.ne(0));
        m.property(Assert, inside.le(capacity));
        if capacity == 1 {
            m.property(Assert, inside.eq(output.valid));
        }
        m.property(Cover, inside.eq(capacity) & input.valid & !input.ready);
        m.property(Cover, output.fire() & output.last);
    })
}

#[test]
fn the_register_passes_each_beat_once() {
    let proof = stage(1, |m, input| stream::register(m, "stage", input));
    assert!(proof.passes(Check::Induction) && proof.passes(Check::Covers(14)));
    assert!(!proof.with_fault("in_ready = !full_q", "in_ready = 1'b1").passes(Check::Bounded(6)));
}

#[test]
fn the_queue_passes_each_beat_once() {
    let proof = stage(3, |m, input| stream::queue(m, "stage", input, 2));
    assert!(proof.passes(Check::Bounded(18)) && proof.passes(Check::Covers(18)));
    assert!(!proof.with_fault("has_room_q <= !writes & ", "has_room_q <= ").passes(Check::Bounded(18)));
}

/// The framing logic between a well-behaved core and a host that may do anything in any cycle, which is more than
/// any noise on the SPI or UART pins can make those modules do.
fn link(msb_first: bool, guide: impl for<'a> FnOnce(Signal<'a>, Signal<'a>)) -> Proof {
    Proof::of(|m| {
        let [idle, strobe, bit] = ["idle", "strobe", "host_bit"].map(|name| m.pin_in(name, Shape::BIT));
        guide(idle, strobe);
        let protocol = Protocol::new([0; 32], 16);
        let reply = Reply::wires(m, protocol);
        let (to_core, from_core) = (m.stream_wires("input", Shape::unsigned(16)), m.axis_in("out", Shape::signed(16)));
        let ends = Ends { to_core, from_core, clock_is_stable: None };
        let reset = frames::build(m, protocol, 1, Bits { idle, strobe, bit, msb_first }, reply, ends);
        m.axis_out("in", to_core);
        m.property(Assume, holds_its_beat(from_core, reset));
        m.property(Assert, holds_its_beat(to_core, reset));
        m.property(Assert, !from_core.ready | from_core.valid | reset);
        m.property(Cover, to_core.valid & !to_core.ready & from_core.fire());
    })
}

#[test]
fn both_links_keep_the_handshakes_whatever_the_host_does() {
    for msb_first in [true, false] {
        let proof = link(msb_first, |_, _| ());
        assert!(proof.passes(Check::Induction));
        assert!(!proof.with_fault("strobe_i & room_q", "strobe_i").passes(Check::Induction));
    }
}

#[test]
fn the_link_can_pass_a_beat_each_way_and_a_dropped_one_is_caught() {
    // Two frames, as fast as they can go. Saying so spares the solver a long search.
    let proof = link(true, |idle, strobe| {
        let m = idle.module();
        let cycle = m.reg("cycle", Shape::unsigned(6));
        cycle.next(cycle.wrapping_add(1));
        m.property(Assume, idle.eq(cycle.eq(24) | cycle.eq(25) | cycle.ge(50)) & strobe.ne(idle));
    });
    assert!(proof.passes(Check::Covers(56)));
    assert!(!proof.with_fault("pending_q ? !beat_ready_i", "pending_q ? 1'b0").passes(Check::Bounded(56)));
}

#[test]
fn the_flash_reader_holds_a_word_until_it_is_taken() {
    let proof = Proof::of(|m| {
        let weights = FlashWeights { offset: 0, bytes: vec![0; 6], streamed: true };
        let words = flash::reader(m, &weights, Clock { source: Source::Lfosc, hz: 1e4, tolerance: 0.1 });
        m.axis_out("out", words);
        m.property(Assert, holds_its_beat(words, m.reset()));
    });
    assert!(proof.passes(Check::Induction));
    assert!(!proof.with_fault("(!full_q | buffer_in_ready)", "1'b1").passes(Check::Induction));
}
