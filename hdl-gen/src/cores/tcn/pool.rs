//! The pool: each channel's mean or maximum over a sequence.

use icelet_model::float::Pool;
use icelet_model::tcn::Program;

use super::arithmetic::{READ_STAGE, VALUE_STAGE};
use super::sequencer::Row;
use crate::blocks::pipeline::{delayed, delayed_flag, enter};
use crate::build::{Module, Shape, Signal};

/// The rows that must pass after a step is gathered, before the pool is used again.
pub const GATHER_GAP: usize = 3;

/// The bits that the pool keeps for each channel.
pub fn total_bits(kind: Pool, value: Shape) -> u32 {
    value.width + if kind == Pool::Mean { Shape::of(Program::MEAN_STEPS).width } else { 0 }
}

/// The cycles from the issue of a row that concludes a channel to its result.
pub fn conclusion_cycles(kind: Pool, value: Shape) -> usize {
    (VALUE_STAGE + if kind == Pool::Mean { value.width + 2 } else { 0 }) as usize
}

/// The result for the channel last concluded, with one fraction bit. `value` is what the activation memory read.
pub fn build<'a>(
    parent: Module<'a>,
    (kind, channels): (Pool, usize),
    row: Row<'a>,
    value: Signal<'a>,
    new_sequence: Signal<'a>,
) -> Signal<'a> {
    let doc = format!(
        "The {} of each of {channels} channels over a sequence, with one fraction bit.\n\
         A number in a name is the cycles since the row's issue. A result comes at {}.",
        if kind == Pool::Mean { "mean" } else { "maximum" },
        conclusion_cycles(kind, value.shape())
    );
    let m = parent.child("pool", doc);
    let (value, live) = (m.input("value", value), enter(m, "live1", row.live));
    let flag = |name: &str, flag| delayed_flag(name, m.input(&format!("{name}1"), flag) & live, 1, READ_STAGE - 1);
    let (gather, conclude) = (flag("gather", row.gather), flag("conclude", row.conclude));

    let totals =
        m.ram("totals", Shape::unsigned(total_bits(kind, value.shape())), channels).doc("Each channel so far.");
    let channel = delayed("channel", m.input("channel1", row.channel).wrap(totals.address_shape()), 1, READ_STAGE - 1);
    let steps = m.reg("steps", if kind == Pool::Mean { Shape::of(Program::MEAN_STEPS) } else { Shape::BIT });
    let (begun, full) = (m.delay("begun", steps.any()), m.delay("full", steps.all()));
    let total = totals.read(gather & begun | conclude, channel);

    let gather = delayed_flag("gather", gather, READ_STAGE, 1);
    let counts = gather & delayed("last", m.input("last1", row.last), 1, VALUE_STAGE - 1) & !full;
    steps.count(counts, m.input("new_sequence", new_sequence));

    // With its sign inverted, a value is unsigned and still in order.
    let value = invert_sign(value).named("raised");
    let (next, changes) = match kind {
        Pool::Mean => (begun.mux(total, 0).wrapping_add(value), !full),
        _ => (value, !begun | value.gt(total)),
    };
    let channel = delayed("channel", channel, READ_STAGE, 2);
    totals.write(delayed_flag("write", gather & changes, VALUE_STAGE, 1), channel, m.delay("total4", next));

    let result = match kind {
        Pool::Mean => halves(m, total, steps, delayed_flag("conclude", conclude, READ_STAGE, 1)),
        _ => total << 1,
    };
    m.output("result", invert_sign(result).as_signed())
}

/// `2 total / steps`, rounded down, by long division at a bit a cycle from the one after `start`.
fn halves<'a>(m: Module<'a>, total: Signal<'a>, steps: Signal<'a>, start: Signal<'a>) -> Signal<'a> {
    let bits = total.width() - steps.width() + 1;
    let (remainder, left) = (m.reg("remainder", steps.shape()), m.reg("bits_left", Shape::of(bits)).reset(0));
    let digits = m.reg("digits", Shape::unsigned(bits)).doc("The dividend leaves at the top as the quotient enters.");
    let brought = m.concat([digits.msb(), remainder]).named("brought");
    let difference = (brought - steps).named("difference");
    m.when(start, || {
        remainder.next(total >> (bits - 1));
        digits.next(total.bits(..bits - 1) << 1);
        left.next(bits);
    })
    .or_when(left.any(), || {
        remainder.next(difference.msb().mux(brought.wrap(steps.shape()), difference.wrap(steps.shape())));
        digits.next(m.concat([!difference.msb(), digits.bits(..bits - 1)]));
        left.next(left.wrapping_sub(1));
    });
    digits
}

fn invert_sign(value: Signal<'_>) -> Signal<'_> {
    value.module().concat([value.bits(..value.width() - 1), !value.msb()])
}
