//! The FRAM's SPI port: bursts of words, read or written.

use super::BIT_CYCLES;
use crate::build::{Module, Shape, Signal};

const WRITE: u8 = 0x02;
const READ: u8 = 0x03;
const WRITE_ENABLE: u8 = 0x06;

/// An instruction and its address.
const COMMAND_BITS: u32 = 24;
/// The bit times for which select stays high.
const GAP_BITS: u32 = 2;

/// A word to read or write. It holds until it is accepted.
pub struct Request<'a> {
    pub valid: Signal<'a>,
    pub writes: Signal<'a>,
    /// Where a burst starts. Its later words follow on.
    pub address: Signal<'a>,
    /// The index of the word's top bit.
    pub top_bit: Signal<'a>,
    /// The word to write, moved up against the top.
    pub data: Signal<'a>,
    /// The word ends its burst.
    pub last: Signal<'a>,
}

/// The port, as the module around it sees it.
pub struct Port<'a> {
    /// The request is taken in this cycle.
    pub accepts: Signal<'a>,
    /// The last word that was accepted has passed.
    pub resting: Signal<'a>,
    /// That word, if it was read, in the low bits. It holds until the next request.
    pub word: Signal<'a>,
    /// Select, active low; clock; and data to the FRAM.
    pub pins: [Signal<'a>; 3],
}

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
enum Step {
    Closed,
    Enable,
    Gap,
    Command,
    Open,
    Word,
    Release,
}

pub fn port<'a>(parent: Module<'a>, request: Request<'a>, miso: Signal<'a>) -> Port<'a> {
    use Step::*;
    let m = parent.child(
        "fram_port",
        format!(
            "Reads and writes bursts of words in an SPI FRAM: mode 0, {BIT_CYCLES} cycles a bit.\n\
             Each burst of writes has its own write enable. Between the words of a burst, sck stops."
        ),
    );
    let (valid, writes) = (m.input("valid", request.valid), m.input("writes", request.writes));
    let (address, top_bit) = (m.input("address", request.address), m.input("top_bit", request.top_bit));
    let (data, last, miso) = (m.input("data", request.data), m.input("last", request.last), m.input("miso", miso));

    let step = m.fsm::<Step>("step");
    let among = |steps: &[Step]| m.concat(steps.iter().map(|&one| step.is(one))).any();
    let (resting, clocking) =
        (among(&[Closed, Open]).named("resting"), among(&[Enable, Command, Word]).named("clocking"));
    let tick = m.counter("tick", BIT_CYCLES, !resting).value;
    let sck = m.delay("sck", clocking & (tick.bit(0) ^ tick.bit(1))).reset(0);
    let selected = m.delay("selected", clocking | step.is(Open)).reset(0);

    m.comment("A bit passes each way as sck falls.");
    let width = data.width().max(COMMAND_BITS);
    let shifter = m.reg("shifter", Shape::unsigned(width));
    let left = m.reg("left", Shape::index(width as usize)).doc("The bits of this step after this one.");
    let bit_ends = m.delay("bit_ends", tick.eq(BIT_CYCLES - 2)).reset(0);
    let step_ends = m.delay("step_ends", tick.eq(BIT_CYCLES - 2) & left.eq(0)).reset(0);
    let closing = m.sample("closing", step.is(Open), last);
    m.when(bit_ends, || left.next(left.wrapping_sub(1)));
    m.when(bit_ends & sck, || shifter.next(m.concat([miso, shifter.bits(..width - 1)])));

    let load = |bits: Signal<'a>| shifter.next(bits << (width - bits.width()));
    let begin = |next: Step, bits: u32| {
        step.goto(next);
        left.next(bits - 1);
    };
    let byte = |value: u8| m.constant(value, Shape::unsigned(8));
    step.cases(|now| {
        m.when(if matches!(now, Closed | Open) { valid } else { step_ends }, || match now {
            Closed => {
                load(byte(WRITE_ENABLE));
                m.when(writes, || begin(Enable, 8)).otherwise(|| begin(Gap, GAP_BITS));
            }
            Enable => begin(Gap, GAP_BITS),
            Gap => {
                load(m.concat([address.extend(Shape::unsigned(16)), writes.mux(byte(WRITE), byte(READ))]));
                begin(Command, COMMAND_BITS);
            }
            Command => step.goto(Open),
            Open => {
                load(data);
                left.next(top_bit);
                step.goto(Word);
            }
            Word => m.when(closing, || begin(Release, GAP_BITS)).otherwise(|| step.goto(Open)),
            Release => step.goto(Closed),
        });
    });
    Port {
        accepts: m.output("accepts", valid & step.is(Open)),
        resting: m.output("resting", resting),
        word: m.output("word", shifter.bits(..data.width())),
        pins: [m.output("cs_n", !selected), m.output("sck", sck), m.output("mosi", shifter.msb())],
    }
}
