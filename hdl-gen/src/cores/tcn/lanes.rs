//! The lanes. Each sums one output channel; all take the same value in a cycle, each with a weight of its own.

use super::arithmetic::{DSP_BITS, VALUE_STAGE};
use super::plan::Plan;
use super::sequencer::Row;
use crate::blocks::mitchell::{self, Logarithm, Product};
use crate::blocks::pipeline::{delayed, delayed_flag, enter, leave};
use crate::blocks::{booth, dsp};
use crate::build::{Module, Shape, Signal};

/// What the lanes ask of the weight memory, a cycle before they multiply.
pub struct Fetch<'a> {
    pub step: Signal<'a>,
    pub live: Signal<'a>,
    /// Only streamed weights need it.
    pub last: Option<Signal<'a>>,
    pub half: Signal<'a>,
}

/// The lanes' sums, in the one cycle in which they are complete.
pub struct Sums<'a> {
    pub values: Vec<Signal<'a>>,
    pub done: Signal<'a>,
    pub live: Signal<'a>,
    pub last_lane: Signal<'a>,
}

pub struct Outputs<'a> {
    pub fetch: Fetch<'a>,
    pub sums: Sums<'a>,
    /// For each lane, whether it takes operands.
    pub multiplies: Vec<Signal<'a>>,
}

/// What all the lanes share, at the stages at which they need it.
#[derive(Clone, Copy)]
struct Shared<'a> {
    value: Signal<'a>,
    logarithm: Option<Logarithm<'a>>,
    /// The product counts.
    add: Signal<'a>,
    /// It comes from the exact multiplier.
    exact: Signal<'a>,
    /// It starts a new sum.
    restart: Signal<'a>,
}

pub fn build<'a>(parent: Module<'a>, plan: &Plan, row: Row<'a>, value: Signal<'a>, weights: Signal<'a>) -> Outputs<'a> {
    let (arithmetic, pipeline, lanes) = (&plan.analysis.arithmetic, plan.pipeline, plan.choices.lanes);
    let (fetch, operands, product) = (pipeline.operands - 1, pipeline.operands, pipeline.product);
    let doc = format!(
        "Each lane sums one output channel. A number in a name is the cycles since the row's issue.\n\
         The {} value comes at {VALUE_STAGE}, the weights at {operands}, and the {} sums are complete at {}.",
        arithmetic.value,
        arithmetic.sum,
        pipeline.sums()
    );
    let m = parent.child("lanes", doc);
    let (value, weights) = (m.input(&format!("value{VALUE_STAGE}"), value), m.input("weights", weights));
    let early = |name: &str, signal| enter(m, &format!("{name}1"), signal);

    let step = delayed_flag("multiply", early("multiply", row.multiply), 1, fetch - 1);
    let last = delayed_flag("ends_sums", early("ends_sums", row.ends_sums), 1, fetch - 1);
    let live = delayed("live", early("live", row.live), 1, fetch - 1);
    let half = delayed("half", early("half", row.half), 1, fetch - 1);
    let last_lane = delayed("last_lane", early("last_lane", row.last_lane), 1, operands - 1);
    let takes = delayed_flag("add", step & live, fetch, 1);
    let done = delayed_flag("ends_sums", last, fetch, pipeline.sums() - fetch);
    let shared = Shared {
        value: arithmetic.exact.map_or(value, |_| delayed("value", value, VALUE_STAGE, operands - VALUE_STAGE)),
        logarithm: arithmetic.code.map(|_| mitchell::logarithm(m, "logarithm", value)),
        add: delayed_flag("add", takes, operands, product - operands),
        exact: delayed("exact", early("exact", row.exact), 1, product - 1),
        restart: done,
    };

    let bits = arithmetic.weight_bits();
    let sum = |index: usize| lane(m, plan, index, shared, weights.bits(index as u32 * bits..(index as u32 + 1) * bits));
    Outputs {
        fetch: Fetch {
            step: leave(m, "fetch_step", step).doc("A row of weights goes by."),
            live: leave(m, "fetch_live", live).doc("That row is needed."),
            last: plan.is_streamed().then(|| leave(m, "fetch_last", last).doc("The run ends.")),
            half: leave(m, "fetch_half", half),
        },
        sums: Sums {
            values: (0..lanes).map(|index| m.output(&format!("sum{index}"), sum(index))).collect(),
            done: leave(m, "done", done).doc("The sums are complete, for this one cycle."),
            live: leave(m, "live", delayed("live", live, fetch, pipeline.sums() - fetch)).doc("The sums' step exists."),
            last_lane: leave(m, "last_lane", delayed("last_lane", last_lane, operands, pipeline.sums() - operands))
                .doc("The last lane that has a sum."),
        },
        multiplies: (0..lanes).map(|index| takes & last_lane.ge(index)).collect(),
    }
}

fn lane<'a>(parent: Module<'a>, plan: &Plan, index: usize, shared: Shared<'a>, weight: Signal<'a>) -> Signal<'a> {
    let (arithmetic, pipeline) = (&plan.analysis.arithmetic, plan.pipeline);
    let latency = pipeline.product - pipeline.operands;
    let doc = format!("Multiplies and accumulates. `add` and `restart` come {latency} cycles after the operands.");
    let m = parent.child_as("lane", &format!("lane{index}"), doc);
    let (weight, add, restart) =
        (m.input("weight", weight), enter(m, "add", shared.add), enter(m, "restart", shared.restart));

    let approximate = arithmetic.code.zip(shared.logarithm).map(|(code, logarithm)| {
        let logarithm = logarithm.through("value", |name, it| m.input(name, it));
        let Product { value, carry, nonzero } = mitchell::product(m, "mitchell", logarithm, code.decode(weight));
        let late = |name, it| delayed(name, it, mitchell::PRODUCT_LATENCY, latency - mitchell::PRODUCT_LATENCY);
        Product { value: late("product", value), carry: late("carry", carry), nonzero: late("nonzero", nonzero) }
    });
    let exact = arithmetic.exact.filter(|_| index < arithmetic.exact_lanes(plan.choices.lanes)).map(|shape| {
        let value = exact_product(m, index < arithmetic.dsp_lanes, weight.wrap(shape), m.input("value", shared.value));
        let taken = arithmetic.exact_latency(index);
        let value = delayed("exact_product", value, taken, latency - taken);
        Product { value, carry: m.constant(0, Shape::BIT), nonzero: m.constant(1, Shape::BIT) }
    });
    let product = approximate.into_iter().chain(exact).reduce(|approximate, exact| {
        let pick = enter(m, "exact", shared.exact);
        let value = pick.mux(exact.value, approximate.value).named("product");
        Product { value, carry: !pick & approximate.carry, nonzero: pick | approximate.nonzero }
    });
    let Product { value, carry, nonzero } = product.expect("a lane has a multiplier");

    let sum = m.reg("sum", arithmetic.sum).reset(0);
    let widened = |it: Signal<'a>| m.concat([carry, it.wrap(sum.shape())]).as_signed();
    let total = widened(if pipeline.compact { sum } else { restart.mux(0, sum) }).wrapping_add(widened(value));
    let total = total.named("total").doc("As a low bit of both sides, a carry needs no adder of its own.") >> 1;
    let adds = (add & nonzero).named("adds");
    m.when(if pipeline.compact { restart } else { restart & !adds }, || sum.next(0)).or_when(adds, || sum.next(total));
    m.output("sum", sum)
}

fn exact_product<'a>(m: Module<'a>, has_dsp: bool, weight: Signal<'a>, value: Signal<'a>) -> Signal<'a> {
    match has_dsp {
        false if weight.width() <= value.width() => booth::multiply(m, "booth", weight, value),
        false => booth::multiply(m, "booth", value, weight),
        true if weight.width() <= DSP_BITS => dsp::multiply(m, "dsp", weight, value),
        true => {
            let split = DSP_BITS - 1;
            let (low, high) = (
                dsp::multiply(m, "low", weight.bits(..split), value),
                dsp::multiply(m, "high", weight >> split, value),
            );
            m.delay("wide_product", (high << split) + low)
        }
    }
}
