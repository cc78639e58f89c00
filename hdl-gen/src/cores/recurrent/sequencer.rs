//! The sequencer: it steps through the instructions, and says in each cycle what to read.

use super::instructions::Instructions;
use super::layout::Layout;
use crate::blocks::memory::Access;
use crate::build::{Module, Shape, Signal};

/// What the sequencer needs to know of the rest of the core.
pub struct Status<'a> {
    /// The weights are not loaded yet, if they need loading.
    pub loading: Option<Signal<'a>>,
    /// A row is where an input beat would enter the pipeline.
    pub entry_is_busy: Signal<'a>,
    pub input_valid: Signal<'a>,
    pub input_last: Signal<'a>,
    pub output_ready: Signal<'a>,
}

/// What starts down the pipeline in this cycle.
pub struct Issue<'a> {
    pub value: Access<'a>,
    /// The gate's read, and whether 1.0 is taken from it.
    pub gate: Option<(Access<'a>, Signal<'a>)>,
    pub weighted: Signal<'a>,
    pub multiplies: Signal<'a>,
    pub ends_sum: Signal<'a>,
    pub restart: Signal<'a>,
    pub input_ready: Signal<'a>,
    pub input_address: Signal<'a>,
    pub output_valid: Signal<'a>,
    pub output_last: Signal<'a>,
}

/// With `every_step`, only the last step's answer ends with `tlast`.
pub fn sequencer<'a>(
    parent: Module<'a>,
    instructions: &Instructions,
    layout: &Layout,
    every_step: bool,
    status: Status<'a>,
) -> Issue<'a> {
    let doc = format!(
        "Steps through the program. An instruction takes a cycle for each column, and a run of them repeats for each \
         row of a vector.\nThe core runs `start`, then `step` until the input's tlast, then `head`, and begins again. \
         A prime marks a vector of the previous step.\n\n{}",
        instructions.listing
    );
    let m = parent.child("sequencer", doc);
    let loading = status.loading.map_or(m.constant(0, Shape::BIT), |loading| m.input("loading", loading));
    let entry_is_busy = m.input("entry_is_busy", status.entry_is_busy).doc("An input beat must wait.");
    let (input_valid, input_last) =
        (m.input("input_valid", status.input_valid), m.input("input_last", status.input_last));
    let output_ready = m.input("output_ready", status.output_ready);

    let (fetch, address) =
        (m.wire("fetch", Shape::BIT), m.wire("fetch_address", Shape::index(instructions.rom.depth())));
    let word = instructions.rom.read("instructions", "The program above.", Access { enable: fetch, address });
    let field = |name| word.get(name);

    let offering = m.reg("offering", Shape::BIT).reset(0).doc("An output beat waits in the RAM's read register.");
    let running = (!offering & !loading).named("running");
    let input_ready = (running & field("is_input") & !entry_is_busy).named("input_ready");
    let advance = (running & (!field("is_input") | input_valid & !entry_is_busy)).named("advance");

    m.comment("Count the columns of an instruction, and the rows of a vector. Each end is found a step early.");
    let (column, last_column) =
        count(m, "column", instructions.columns, running, field("one_column"), field("column_before_last"));
    let done = (advance & last_column).named("done").doc("The instruction ends.");
    let (row, last_row) =
        count(m, "row", instructions.rows, done & field("ends_row"), field("one_row"), field("row_before_last"));

    m.comment("A step swaps the banks and runs again, unless its input ended the sequence.");
    let is_final = m.reg("is_final", Shape::BIT).reset(0).doc("This step's input had tlast.");
    let at_end = (field("ends_step") & last_row).named("at_end");
    let step_ends = (running & last_column & at_end).named("step_ends");
    m.when(input_ready & input_valid, || is_final.next(input_last)).or_when(step_ends, || is_final.next(0));
    let restart = (step_ends & !is_final).named("restart");
    let bank = m.reg("bank", Shape::BIT).reset(0).doc("The bank that this step writes.");
    m.when(restart, || bank.next(!bank));

    let following = (at_end & !is_final).mux(0, last_row.mux(field("onward"), field("again")));
    fetch.drive(m.reset() | done);
    address.drive(m.reset().mux(instructions.start, following));

    m.comment("An output beat takes a cycle to read and at least one to send.");
    let sends = (running & field("is_output")).named("sends");
    offering.next(sends | offering & !output_ready);
    let output_last = m.sample("output_last", sends, if every_step { last_row & is_final } else { last_row });

    let (weighted, gated) = (running & field("is_weighted"), running & field("is_gated"));
    let multiplies = (running & (field("is_weighted") | field("is_gated"))).named("multiplies");
    let read = |name: &str, depth: usize, enable, index: Signal<'a>| Access {
        enable: m.output(&format!("{name}_read"), enable),
        address: {
            let (base, is_state) = (word.get(&format!("{name}_base")), word.get(&format!("{name}_is_state")));
            m.output(&format!("{name}_address"), m.concat([bank ^ is_state, base | index]).wrap(Shape::index(depth)))
        },
    };
    Issue {
        value: read("value", layout.values.depth, multiplies | sends, field("by_column").mux(column, row)),
        gate: layout.gates.map(|gates| {
            (
                read("gate", gates.depth, gated, row),
                m.output("less_one", field("less_one")).doc("1.0 is taken from the gate."),
            )
        }),
        weighted: m.output("weighted", weighted).doc("The next weight multiplies the value."),
        multiplies: m.output("multiplies", multiplies).doc("A weight or a gate multiplies the value."),
        ends_sum: m.output("ends_sum", running & last_column & field("ends_sum")).doc("This is a row's last product."),
        restart: m.output("restart", restart).doc("The next cycle begins a step."),
        input_ready: m.output("input_ready", input_ready),
        input_address: m
            .output("input_address", m.concat([bank, row]).wrap(layout.address()))
            .doc("Where an input beat goes."),
        output_valid: m.output("output_valid", offering).doc("The value last read is an output beat."),
        output_last: m.output("output_last", output_last),
    }
}

/// An index below `most` that moves on with `step`, and whether it is the last. It is compared a step early, so that
/// the comparison is not in the path that fetches the next instruction.
fn count<'a>(
    m: Module<'a>,
    name: &str,
    most: usize,
    step: Signal<'a>,
    only_one: Signal<'a>,
    before_last: Signal<'a>,
) -> (Signal<'a>, Signal<'a>) {
    let index = m.reg(name, Shape::index(most)).reset(0);
    let reached = m.reg(&format!("{name}_reached_last"), Shape::BIT).reset(0);
    let is_last = (only_one | reached).named(&format!("last_{name}"));
    m.when(step, || {
        index.next(is_last.mux(0, index.wrapping_add(1)));
        reached.next(!is_last & index.eq(before_last));
    });
    (index, is_last)
}
