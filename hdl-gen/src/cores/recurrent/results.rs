//! The end of the pipeline: from a row's sum, or an input beat, to a word written to RAM.

use icelet_model::fixed;
use icelet_model::recurrent::{Program, Source};

use super::layout::Layout;
use super::mac::Sums;
use super::pipeline::Pipeline;
use super::rows::Rows;
use super::sequencer::Issue;
use crate::blocks::memory::Access;
use crate::blocks::pipeline::history;
use crate::build::{Module, Shape, Signal, Stream};

/// A write to the RAMs.
pub struct Write<'a> {
    pub to_values: Signal<'a>,
    pub to_gates: Option<Signal<'a>>,
    pub address: Signal<'a>,
    pub data: Signal<'a>,
    pub computed: Signal<'a>,
    pub entry_is_busy: Signal<'a>,
}

/// A value in the third stage: shifted, and not yet saturated.
struct Shifted<'a> {
    /// Its low bits.
    low: Signal<'a>,
    negative: Signal<'a>,
    /// It does not fit its width.
    overflow: Signal<'a>,
}

pub fn results<'a>(
    parent: Module<'a>,
    (program, layout, rows): (&Program, &Layout, &Rows),
    pipeline: Pipeline,
    issue: &Issue<'a>,
    sums: Sums<'a>,
    input: Stream<'a>,
) -> Write<'a> {
    let doc = "Finishes each row in five stages: add its bias; shift; saturate, and read the tanh table; pick; write.\n\
               An input beat enters the third stage when no row does, to be saturated and written.\n\
               A number that ends a name is the stage.";
    let m = parent.child("results", doc);
    let (sum, ending) = (m.input("sum", sums.sum), m.input("ending", sums.ending));
    let (beat, taking) = (m.input("beat", input.data), m.input("taking", input.fire()).doc("The input beat is taken."));
    let (beat_address, stage) = (m.input("beat_address", issue.input_address), pipeline.product() as usize);
    let restart = history("restart", m.input("restart", issue.restart), pipeline.input_entry());
    let busy = history("row_in_stage", ending, 2)[2];
    let computed = history("computed", ending & m.input("adding", sums.adding), 5)[5];

    m.comment("Fetch the row's constants while its last products are added.");
    let early = sums.ending_next.is_some();
    let fetch = sums.ending_next.map_or(ending, |next| m.input("ending_next", next));
    let pointer = m.reg("pointer", Shape::index(rows.rom.depth()));
    let jump = (m.reset() | restart[stage - usize::from(early)]).named("jump").doc("A sequence or a step begins.");
    let word = |bit: Signal<'a>| bit.repeat(pointer.width());
    let following = (pointer.wrapping_add(1) & word(!jump) | word(m.reset()) & rows.start).named("pointer_d");
    following.doc("Masks, because a reset that sets some flip-flops and clears others would break their carry chain.");
    m.when(jump | fetch, || pointer.next(following));
    let record = rows.rom.read(
        "rows",
        "A record for each row, in the order of computing.",
        Access { enable: fetch, address: pointer },
    );
    let mut record = if early { record.delayed(0) } else { record };

    m.comment("Add the bias.");
    let biased = m.delay("biased", (sum >> rows.dropped).wrap(rows.biased).wrapping_add(record.take("bias")));
    let record = record.delayed(1);
    let second = |name: &str| record.get(name);
    let bank = m.reg("bank", Shape::BIT).reset(0).doc("The sequencer's bank, as it was when this row began.");
    m.when(restart[stage + 2], || bank.next(!bank));

    m.comment("Shift, or else take an input beat.");
    let index_bits = Shape::index(program.tanh.len()).width;
    let low = Shape::unsigned(layout.word().width.max(index_bits));
    let shifted = second("shift").select(rows.shifts.iter().map(|&shift| (biased >> shift).wrap(low)));
    let ends = rows.signs.iter().skip(1).copied().chain([biased.width() - 1]);
    let overflows = rows
        .signs
        .iter()
        .zip(ends)
        .map(|(&sign, end)| second(&format!("narrow{sign}")) & differs(biased.bits(sign..end), biased.msb()));
    let overflow = overflows.reduce(|any, next| any | next);
    let overflow = overflow.map_or(m.constant(0, Shape::BIT), |any| any.named("sum_overflows"));
    let third = |name: &str, of_row: Signal<'a>, of_beat: Signal<'a>| {
        let either = busy.mux(of_row, of_beat);
        if either.constant_value().is_some() { either } else { m.delay(name, either) }
    };
    let value = Shifted {
        low: third("shifted", shifted, beat.wrap(low)),
        negative: third("negative", biased.msb(), beat.msb()),
        overflow: third("overflow", overflow, differs(beat.bits(program.input.bits - 1..), beat.msb())),
    };
    let no = m.constant(0, Shape::BIT);
    let [width, is_relu, is_table, is_sigmoid] =
        ["width", "is_relu", "is_table", "is_sigmoid"].map(|name| third(&format!("{name}_3"), second(name), no));
    let address = third("address_3", m.concat([bank, second("address")]).wrap(layout.address()), beat_address);
    let write = |name: &str, takes_input: bool| {
        history(&format!("{name}_3_to_5"), busy.mux(second(name), if takes_input { taking } else { no }), 3)[3]
    };
    let input_place = layout.place(Source::Input);
    let to_values = write("is_value", input_place.in_values);
    let to_gates = layout.gates.map(|_| write("is_gate", input_place.in_gates));

    m.comment("Saturate, and apply the function.");
    let mut result = clamped(m, &value, width, &rows.widths, is_relu, layout.word());
    if !program.tanh.is_empty() {
        let squashed = squashed(m, program, &value, is_table, is_sigmoid);
        result = m.delay("is_table_4", is_table).mux(squashed, result).wrap(layout.word());
    }
    Write {
        to_values: m.output("to_values", to_values).doc("Write the RAM of values."),
        to_gates: to_gates.map(|enable| m.output("to_gates", enable).doc("Write the RAM of gates.")),
        address: m.output("address", m.delay("address_5", m.delay("address_4", address))),
        data: m.output("data", m.delay("result", result)),
        computed: m.output("computed", computed).doc("For checking only: a computed result is written."),
        entry_is_busy: m.output("entry_is_busy", busy).doc("A row is where an input beat would enter."),
    }
}

/// Whether any of `bits` is not `sign`.
fn differs<'a>(bits: Signal<'a>, sign: Signal<'a>) -> Signal<'a> {
    sign.mux(!bits.all(), bits.any())
}

/// A cycle later, `value` saturated at the one of `widths` that `width` picks, or zero where a ReLU says so.
fn clamped<'a>(
    m: Module<'a>,
    value: &Shifted<'a>,
    width: Signal<'a>,
    widths: &[u32],
    is_relu: Signal<'a>,
    word: Shape,
) -> Signal<'a> {
    let most = width.select(widths.iter().map(|&bits| m.constant(fixed::range(bits).1, word)));
    let saturated = value.overflow.mux(value.negative.mux(!most, most), value.low.wrap(word));
    m.delay("clamped", (is_relu & value.negative).mux(0, saturated))
}

/// A cycle later, the tangent or the sigmoid of `value`.
fn squashed<'a>(
    m: Module<'a>,
    program: &Program,
    value: &Shifted<'a>,
    is_table: Signal<'a>,
    is_sigmoid: Signal<'a>,
) -> Signal<'a> {
    let (bits, unit) = (program.options.act_bits, 1.0 / program.one() as f64);
    let table = m.memory("tanh", Shape::unsigned(bits - 1), program.tanh.iter().copied());
    let low = value.low.wrap(table.address_shape());
    let index = value.overflow.mux(program.tanh.len() - 1, value.negative.mux(!low, low)).named("tanh_index");
    let magnitude = table.doc("The positive half of tanh. A negative index is inverted first.").read(is_table, index);

    let negative = m.delay("negative_4", value.negative).as_signed();
    let tangent =
        (magnitude.extend(Shape::signed(bits)).wrapping_add(negative) ^ negative).named("tangent").scaled(unit);
    tangent.doc("-x is ~(x - 1), and in that form each bit takes one logic cell.");
    if is_sigmoid.constant_value().is_some() {
        return tangent;
    }
    let sigmoid =
        m.concat([tangent.bits(1..bits - 1), !tangent.msb()]).named("sigmoid").doc("(1 + tanh) / 2").scaled(unit);
    m.delay("is_sigmoid_4", is_sigmoid).mux(sigmoid, tangent)
}
