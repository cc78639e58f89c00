//! The memories of weights and of activations.

use super::lanes::Fetch;
use super::plan::{Plan, Weights};
use crate::blocks::memory::{Access, Write, ram, rom, single_port};
use crate::blocks::pipeline::enter;
use crate::build::{Module, Shape, Signal};

/// The row of weights that the lanes asked for a cycle ago. `fill` brings those that the bitstream does not.
pub fn weights<'a>(
    parent: Module<'a>,
    plan: &Plan,
    fetch: Fetch<'a>,
    pass_ends: Signal<'a>,
    fill: Option<Write<'a>>,
) -> Signal<'a> {
    let (arithmetic, depth) = (&plan.analysis.arithmetic, plan.depths().0);
    let logarithms = arithmetic.code.map(|code| {
        format!(
            "\nFor Mitchell's multiplier, +-2^k (1 + f) is a sign, k + 1, and {} bits of f; 0 is all zeros.",
            code.fraction
        )
    });
    let doc = format!(
        "The weights, in the order of use. A row holds {} bits for each lane, the first lane's lowest.{}\n\
         Latency: 1 cycle.",
        arithmetic.weight_bits(),
        logarithms.unwrap_or_default()
    );
    let m = parent.child("weights", doc);
    let step = enter(m, "step", fetch.step);
    let (rewind, rows) = fetch.last.map_or((pass_ends, depth), |run_ends| (run_ends, depth / 2));
    let row = m.reg("row", Shape::index(rows)).reset(0).count(step, enter(m, "rewind", rewind));
    let read = Access { enable: step & enter(m, "live", fetch.live), address: row };

    let weights = match fill.map(|fill| fill.through("fill", |name, it| m.input(name, it))) {
        None => {
            let rows: Vec<_> = plan.tiles().flat_map(|(job, tile)| plan.weight_rows(job, tile)).collect();
            rom("rows", "Every tile.", plan.row_bits(), &rows, read)
        }
        Some(fill) if plan.choices.weights == Weights::Spram => taking_turns("rows", depth, fill, read),
        Some(fill) => {
            let read = Access { address: m.concat([row, m.input("half", fetch.half)]), ..read };
            ram("rows", "The tile in use, and the next.", depth, fill, read)
        }
    };
    m.output("weights", weights)
}

/// The activation that was read a cycle ago.
pub fn activations<'a>(parent: Module<'a>, plan: &Plan, write: Write<'a>, read: Access<'a>) -> Signal<'a> {
    let doc = format!(
        "Every layer's recent steps, as {} values in one ring. A step is a column of {} words, and a pointer moves \
         on a column at each tick, so a step of a given layer and age is always at the same distance from it.\n\
         Latency: 1 cycle.",
        write.data.shape(),
        plan.ring.pitch
    );
    let m = parent.child("activations", doc);
    let write = write.through("value", |name, it| m.input(name, it));
    let read = Access { enable: m.input("read", read.enable), address: m.input("address", read.address) };
    let value = match plan.choices.single_port {
        true => taking_turns("ring", plan.ring.depth, write, read),
        false => ram("ring", "The ring buffers.", plan.ring.depth, write, read),
    };
    m.output("value", value.as_signed())
}

/// Reads a [`single_port`] memory. The read and the write must not come in the same cycle.
fn taking_turns<'a>(name: &str, depth: usize, write: Write<'a>, read: Access<'a>) -> Signal<'a> {
    let address = write.enable.mux(write.address, read.address).named(&format!("{name}_address"));
    single_port(name, depth, Access { enable: write.enable | read.enable, address }, write.enable, write.data)
}
