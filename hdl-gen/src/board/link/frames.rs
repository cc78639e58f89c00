//! The protocol, a bit at a time. It must fit beside a core in the UL640, so no value is stored twice.

use super::{Bits, Ends, Reply, power_on};
use crate::board::Protocol;
use crate::board::protocol::{IDENTITY_BYTES, command, status};
use crate::build::{Module, Shape, Signal};
use crate::ir::Property;

/// Holds a frame's length in bits.
pub fn position_shape(protocol: Protocol) -> Shape {
    Shape::of(8 * protocol.frame_bytes())
}

/// Returns the core's reset.
pub fn build<'a>(
    top: Module<'a>,
    protocol: Protocol,
    power_on_cycles: u64,
    bits: Bits<'a>,
    reply: Reply<'a>,
    ends: Ends<'a>,
) -> Signal<'a> {
    let m = top.child(
        "frames",
        format!(
            "Turns frames of {} bytes into beats and back, and resets the core. A frame takes effect as it ends, and \
             only if it had exactly that length. The design's identity is {:08x}.",
            protocol.frame_bytes(),
            protocol.identity
        ),
    );
    let (idle, strobe, bit) = (m.input("idle", bits.idle), m.input("strobe", bits.strobe), m.input("bit", bits.bit));
    let answer = m.stream_in("answer", ends.from_core);
    let order = BitOrder { msb_first: bits.msb_first };
    let flag = |name: &str, doc: &str| m.reg(name, Shape::BIT).doc(doc);
    let powered = flag("powered", "The power-on delay is over.");
    let running = flag("running", "The core is out of reset.");
    let room = flag("room", "This frame may bring a beat.");
    let offered = flag("offered", "This frame takes a beat away.");
    let refused = flag("refused", "The frame before brought a beat that found no room.");
    let pending = flag("pending", "The shift register holds a beat for the core.");
    let turn = flag("turn", "Changes with every whole frame.");

    m.comment("Count the frame's bits, and keep the command.");
    let position = m.reg("position", position_shape(protocol));
    m.when(idle, || position.next(0)).or_when(strobe, || position.next(position.wrapping_add(1)));
    let in_command = position.bits(3..).eq(0).named("in_command");
    let command = m.reg("command", Shape::unsigned(8));
    m.when(strobe & in_command, || command.next(shifted(command, bit)));
    let [write, last, reset] = [("write", command::WRITE), ("last", command::LAST), ("reset", command::RESET)]
        .map(|(name, mask)| command.bit(order.age(mask.ilog2())).named(&format!("command_{name}")));

    m.comment("Shift the value in. Until the power-on delay is over, the same register counts it out.");
    let width = ends.to_core.data.width();
    let shifter = m.reg("shifter", Shape::unsigned(width.next_multiple_of(8).max(power_on::WIDTH)));
    let (elapsed, cycles) = power_on::elapsed(shifter, power_on_cycles);
    let counting = ends.clock_is_stable.map_or(!powered, |stable| !powered & m.input("clock_is_stable", stable));
    m.when(counting | strobe & room, || shifter.next(shifted(shifter, powered.mux(bit, power_on::feedback(shifter)))));
    powered.next(powered | elapsed.named("delay_is_over").doc(format!("First true after {cycles} cycles.")));
    let value =
        if order.msb_first { shifter.bits(..width) } else { m.concat((0..width).map(|at| shifter.bit(order.age(at)))) };
    let beat = m.stream("beat", value, m.sample("last", room, last), pending);

    m.comment("Carry out a whole frame.");
    let whole = (idle & position.eq(8 * protocol.frame_bytes())).named("whole");
    m.when(whole, || {
        running.next(powered & !reset);
        refused.next(write & !room);
        turn.next(!turn);
    });
    pending.next(running & pending.mux(!beat.ready, whole & write & room));
    let taken = m.delay("taken", whole & offered);
    answer.ready.drive(taken);

    m.comment("Between frames, settle what the next one will report. If it comes too soon, it finds nothing.");
    m.when(idle, || {
        room.next(running & !whole & !pending & !refused);
        offered.next(running & !whole & !taken & answer.valid);
    });

    m.comment("Choose the next bit of the reply, over three cycles.");
    let reply_bit = m.reg("reply_bit", Shape::BIT);
    let parity = m.reg("parity", Shape::BIT);
    m.when(strobe, || parity.next(parity ^ bit ^ reply_bit));
    // The check is the status's top bit: where that goes first, the parity has not moved on yet.
    let check = if order.msb_first { parity } else { m.sample("check", idle, parity) };
    let flags = [
        (status::LAST, offered & answer.last),
        (status::VALID, offered),
        (status::ROOM, room),
        (status::RUNNING, running),
        (status::TURN, turn),
        (status::CHECK, check),
    ];
    let status = m.concat((0..8).map(|at| match flags.iter().find(|(mask, _)| *mask == 1 << at) {
        Some(&(_, flag)) => flag,
        None => m.constant(status::SIGNATURE >> at & 1, Shape::BIT),
    }));
    let status_bit = multiplex("status", &order.by_position(status.named("status"), 0), position);
    let answer_value = answer.data.wrap(answer.data.shape().with_width(8 * protocol.value_bytes as u32));
    let answer_bit = m.delay("answer_bit", multiplex("answer", &order.by_position(answer_value, 1), position));
    let [low, high] =
        [("low", protocol.identity as u16), ("high", (protocol.identity >> 16) as u16)].map(|(name, half)| {
            let bits = order.by_position(m.constant(half, Shape::unsigned(8 * IDENTITY_BYTES as u32)), 1);
            position.bits(..bits.len().ilog2()).select(bits).named(&format!("identity_{name}"))
        });
    let identity_bit = m.delay("identity_bit", last.mux(high, low));
    reply_bit.next(in_command.mux(status_bit, reset.mux(identity_bit, offered & answer_bit)));

    let invariants =
        [!(running | pending) | powered, !room | running & !pending, !offered | running & answer.valid & !taken];
    invariants.into_iter().for_each(|holds| m.property(Property::Assert, holds));

    m.stream_out("beat", beat).connect(ends.to_core);
    reply.bit.drive(m.output("reply_bit", reply_bit));
    reply.position.drive(m.output("position", position));
    m.output("core_reset", !running)
}

/// `register` after `bit` has come in at its low end.
fn shifted<'a>(register: Signal<'a>, bit: Signal<'a>) -> Signal<'a> {
    register.module().concat([bit, register.bits(..register.width() - 1)])
}

/// The one of `bits` at `position`, a cycle later. The registers after each group of four sit in cells that the
/// multiplexers take anyway, and lead synthesis to the smallest ones.
fn multiplex<'a>(name: &str, bits: &[Signal<'a>], position: Signal<'a>) -> Signal<'a> {
    let m = position.module();
    let [first, second] = [0, 1].map(|at| position.bit(at));
    let group = |(at, four): (usize, &[Signal<'a>])| {
        second.mux(first.mux(four[3], four[2]), first.mux(four[1], four[0])).named(&format!("{name}_group{at}"))
    };
    let groups = m.delay(&format!("{name}_groups"), m.concat(bits.chunks(4).enumerate().map(group)));
    position.bits(2..bits.len().ilog2()).select((0..groups.width()).map(|at| groups.bit(at)))
}

/// The order of the bits in a byte. Bytes always go the most significant first.
#[derive(Clone, Copy)]
struct BitOrder {
    msb_first: bool,
}

impl BitOrder {
    /// How many bits of a word pass after the one at `index`.
    fn age(self, index: u32) -> u32 {
        if self.msb_first { index } else { index ^ 7 }
    }

    /// The bits of a word that starts at the frame's byte `start`, indexed by the low bits of the position at which
    /// each passes. Positions outside the word repeat its first byte.
    fn by_position(self, word: Signal<'_>, start: u32) -> Vec<Signal<'_>> {
        let (width, span) = (word.width(), word.width().next_power_of_two());
        let sent_before = (0..span).map(|position| (position + span - 8 * start) % span);
        sent_before.map(|sent| word.bit(self.age(width - 1 - if sent < width { sent } else { sent % 8 }))).collect()
    }
}
