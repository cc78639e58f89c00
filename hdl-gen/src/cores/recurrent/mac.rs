//! The one multiplier, and its accumulator.

use icelet_model::fixed;
use icelet_model::recurrent::Program;

use super::pipeline::Pipeline;
use super::sequencer::Issue;
use crate::blocks::pipeline::history;
use crate::blocks::{booth, dsp};
use crate::build::{Module, Shape, Signal};

/// What the memories give in stage 1.
pub struct Operands<'a> {
    pub value: Signal<'a>,
    pub weight: Signal<'a>,
    pub gate: Option<Signal<'a>>,
}

/// What the accumulator hands on.
pub struct Sums<'a> {
    pub ending_next: Option<Signal<'a>>,
    pub ending: Signal<'a>,
    pub adding: Signal<'a>,
    pub sum: Signal<'a>,
}

/// What holds every sum of products in `program`, whatever the inputs.
pub fn accumulator(program: &Program) -> Shape {
    let bounds = program.operations.iter().flat_map(|operation| program.bounds(operation));
    Shape::signed(bounds.map(fixed::signed_bits).fold(2, u32::max))
}

/// With `rows_are_early`, a row's constants are fetched a cycle sooner, and need notice of its end.
pub fn mac<'a>(
    parent: Module<'a>,
    program: &Program,
    pipeline: Pipeline,
    rows_are_early: bool,
    issue: &Issue<'a>,
    operands: Operands<'a>,
) -> Sums<'a> {
    let (shape, stage) = (accumulator(program), pipeline.product());
    let doc = format!(
        "Multiplies a value by a weight or a gate, and sums a row's products in {} bits, which no input can overflow.\n\
         The operands come a cycle after their flags. Latency: {} cycles from the flags to the sum.",
        shape.width,
        stage + 1
    );
    let m = parent.child("mac", doc);
    let (mut value, mut factor) = (m.input("value", operands.value), m.input("weight", operands.weight));
    if let Some(((read, less_one), gate)) = issue.gate.zip(operands.gate) {
        let (gated, less_one) = (m.delay("gated", m.input("gated", read.enable)), m.input("less_one", less_one));
        // A gate lies from 0 to just below 1.0, so setting its sign takes 1.0 from it.
        let gate = m.input("gate", gate);
        let sign = m.delay("less_one", less_one).as_signed() << (program.options.act_bits - 1);
        factor = gated.mux((gate | sign).wrap(gate.shape()), factor).named("factor");
    }
    if pipeline.gathers {
        (value, factor) = (m.delay("value", value), m.delay("factor", factor));
    }
    let multiply = if pipeline.dsp { dsp::multiply } else { booth::multiply };
    let product = multiply(m, "multiplier", factor, value).wrap(shape).named("product");

    m.comment("Bit n of a flag is n + 1 cycles old. A sum starts afresh after a row's end.");
    let adding = history("multiplies", m.input("multiplies", issue.multiplies), stage)[stage as usize];
    let ends = history("ends_sum", m.input("ends_sum", issue.ends_sum), stage + 1);
    let (ending, first) = (ends[stage as usize], ends[stage as usize + 1]);
    let sum = m.reg("sum", shape);
    sum.next(adding.mux(first.mux(product, sum.wrapping_add(product)), 0));
    Sums {
        ending_next: rows_are_early
            .then(|| m.output("ending_next", ends[stage as usize - 1]).doc("The product to be added next ends a row.")),
        ending: m.output("ending", ending).doc("The product now being added ends a row."),
        adding: m.output("adding", adding).doc("A product is being added. An initial value is a row without one."),
        sum: m.output("sum", sum).doc("In the cycle after `ending`, the row's sum."),
    }
}
