//! An exact multiplier in logic cells, for chips without a DSP.
//!
//! Radix-4 Booth recoding halves the rows. A row's bit is one logic cell: its LUT picks and inverts, and its
//! flip-flop's reset makes the digit zero. The +1 that completes a negation enters an adder as its carry.

use crate::build::{Module, Shape, Signal};

/// The most sums that are added in one cycle.
const CHAIN: usize = 3;

/// The sum of some neighbouring rows.
#[derive(Clone, Copy)]
struct Partial<'a> {
    value: Signal<'a>,
    /// The first of the rows. `value` counts in units of 4 to this power.
    row: u32,
    rows: u32,
    /// A 1 that is still to be added.
    carry: Signal<'a>,
}

/// The cycles from the operands of [`multiply`] to their product, when `a` has `bits` bits with its sign.
pub fn latency(bits: u32) -> u32 {
    let (mut sums, mut cycles) = (bits.div_ceil(4) as usize, 2);
    while sums > 1 {
        (sums, cycles) = (if sums <= CHAIN { 1 } else { sums.div_ceil(2) }, cycles + 1);
    }
    cycles
}

/// `a × b`, [`latency`] cycles later. `a` is recoded, so it should be the narrower.
#[track_caller]
pub fn multiply<'a>(parent: Module<'a>, name: &str, a: Signal<'a>, b: Signal<'a>) -> Signal<'a> {
    let [a, b] = [a, b].map(|operand| operand.extend(operand.shape().union(Shape::signed(1))));
    let (cycles, shape) = (latency(a.width()), Shape::signed(a.width() + b.width()));
    let doc = format!("Radix-4 Booth multiplier: {} by {}.\nLatency: {cycles} cycles.", a.shape(), b.shape());
    let m = parent.child_as("booth", name, doc);
    let (a, b) = (m.input("a", a), m.input("b", b));

    let digits = a.extend(Shape::signed(a.width().next_multiple_of(2))) << 1;
    let rows: Vec<_> =
        (0..a.width().div_ceil(2)).map(|row| multiple(m, row, digits.bits(2 * row..2 * row + 3), b)).collect();

    // The lowest row has no adder to take its carry. With an odd count it has a cycle to spare for one of its own.
    m.comment("Add the rows in pairs.");
    let lowest = Partial { value: rows[0].value + rows[0].carry, carry: m.constant(0, Shape::BIT), ..rows[0] };
    let rows = [&[lowest], &rows[1..]].concat();
    let mut sums: Vec<_> = rows.rchunks(2).rev().map(|pair| add(m, pair, b.width())).collect();
    while sums.len() > 1 {
        m.comment("Add the sums.");
        let group = if sums.len() <= CHAIN { CHAIN } else { 2 };
        sums = sums.rchunks(group).rev().map(|group| add(m, group, b.width())).collect();
    }
    m.output("product", sums[0].value.wrap(shape))
}

/// `b` times the digit from -2 to 2 that three bits stand for. A negative multiple is one short, and sets `carry`.
fn multiple<'a>(m: Module<'a>, row: u32, bits: Signal<'a>, b: Signal<'a>) -> Partial<'a> {
    let (negative, double) = (bits.bit(2), (!(bits.bit(1) ^ bits.bit(0))).named(&format!("double{row}")));
    let zero = (bits.all() | !bits.any()).named(&format!("zero{row}"));
    let magnitude = double.mux(b << 1, b);
    let value = m.delay(&format!("row{row}"), zero.mux(0, negative.mux(!magnitude, magnitude)));
    Partial { value, row, rows: 1, carry: m.delay(&format!("carry{row}"), negative & !zero) }
}

/// The registered sum of `partials`, which rise in weight and are multiples of an operand of `bits` bits.
fn add<'a>(m: Module<'a>, partials: &[Partial<'a>], bits: u32) -> Partial<'a> {
    let sum = partials.iter().copied().reduce(|low, high| {
        let (below, rows) = (2 * low.rows, low.rows + high.rows);
        // As a low bit of both sides, the carry enters the one adder instead of making a second.
        let shape = Shape::signed(bits + 2 * high.rows + 1);
        let above = |value: Signal<'a>| m.concat([high.carry, value]).as_signed().wrap(shape);
        let upper = above(low.value >> below).wrapping_add(above(high.value));
        let upper = upper.named(&format!("upper{}_{}", low.row, low.row + rows - 1)) >> 1;
        Partial { value: m.concat([low.value.bits(..below), upper]).as_signed(), rows, ..low }
    });
    let sum = sum.expect("a group has a member");
    let name = format!("{}_{}", sum.row, sum.row + sum.rows - 1);
    let carry = if sum.row == 0 { sum.carry } else { m.delay(&format!("carry{name}"), sum.carry) };
    Partial { value: m.delay(&format!("rows{name}"), sum.value), carry, ..sum }
}
