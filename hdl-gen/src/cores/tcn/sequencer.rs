//! The sequencer: it steps through the instructions and issues one row a cycle.

use super::arithmetic::{READ_STAGE, VALUE_STAGE};
use super::carry::{delayed, delayed_flag, leave};
use super::memories::{Access, rom};
use super::plan::Plan;
use super::ticks::{Events, Ticks};
use crate::build::{Module, Shape, Signal};

const DOC: &str = "Steps through the instructions, and issues one row a cycle.\n\
    A tick is an input step, or one of the few after `tlast` that flush the layers that look ahead.\n\
    A pass runs every job for a block of ticks.\n\
    A job repeats a run of instructions for each tile of output channels, and within a tile for each tick.\n\
    An instruction is one tap, and a row one input channel.\n\
    A number in a name is the cycles since the row's issue.";

/// What the sequencer waits for.
pub struct Inputs<'a> {
    pub in_valid: Signal<'a>,
    pub in_last: Signal<'a>,
    pub out_ready: Signal<'a>,
    /// No row may be issued in this cycle.
    pub hold: Signal<'a>,
    /// The weights of the next tile have arrived.
    pub tile_ready: Signal<'a>,
}

/// A row, one cycle after its issue.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The step that it reads exists. On the last row of a run: the step that the run computes exists.
    pub live: Signal<'a>,
    pub multiply: Signal<'a>,
    /// It is for the exact multipliers.
    pub exact: Signal<'a>,
    /// The lanes' sums are complete with it.
    pub ends_sums: Signal<'a>,
    /// The last of the lanes that have work.
    pub last_lane: Signal<'a>,
    /// The half of the buffers that holds its tile, when the weights stream.
    pub half: Signal<'a>,
    pub gather: Signal<'a>,
    pub conclude: Signal<'a>,
    /// It is the last of its instruction.
    pub last: Signal<'a>,
    pub channel: Signal<'a>,
}

/// What the sequencer tells the rest of the core.
pub struct Outputs<'a> {
    pub row: Row<'a>,
    /// The activation memory's read port.
    pub read: Access<'a>,
    pub in_ready: Signal<'a>,
    pub out_valid: Signal<'a>,
    pub out_last: Signal<'a>,
    /// The finisher takes the input beat, or the pool's result, in this cycle.
    pub inject: Signal<'a>,
    /// What it takes is the pool's result.
    pub collect: Signal<'a>,
    /// What it takes is the last of its run.
    pub inject_last: Signal<'a>,
    /// The ring's pointer at the first tick of the pass.
    pub pointer: Signal<'a>,
    /// A pass ends, with the pipeline empty.
    pub pass_ends: Signal<'a>,
    /// A sequence ended in the last cycle.
    pub new_sequence: Signal<'a>,
    /// A tile's last row is issued.
    pub tile_used: Signal<'a>,
}

pub fn build<'a>(parent: Module<'a>, plan: &Plan, inputs: Inputs<'a>) -> Outputs<'a> {
    let m = parent.child("sequencer", DOC);
    let (table, streamed) = (&plan.instructions, plan.is_streamed());
    let (in_valid, in_last) = (m.input("in_valid", inputs.in_valid), m.input("in_last", inputs.in_last));
    let fetch =
        Access { enable: m.wire("fetch", Shape::BIT), address: m.wire("next_pc", Shape::index(table.words.len())) };
    let word =
        rom("instructions", "The taps of every layer, and the pauses between them.", table.width, &table.words, fetch);
    let (field, flag) = (|name| table.field(word, name), |name| table.flag(word, name));
    let (receive, multiply, send, collect) = (flag("receive"), flag("multiply"), flag("send"), flag("collect"));

    let [run_ends, pass_ends, input_ends] =
        ["run_ends", "pass_ends", "input_ends"].map(|name| m.wire(name, Shape::BIT));
    let ticks = Ticks::new(m, plan, Events { run_ends, pass_ends, input_ends });

    let sending =
        m.reg("sending", Shape::BIT).reset(false).doc("A beat is on its way out, so the memory must not be read.");
    let mut free = !sending;
    if inputs.hold.constant_value().is_none() {
        free = free & !m.input("hold", inputs.hold);
    }
    if streamed {
        free = free & (m.input("tile_ready", inputs.tile_ready) | !flag("needs_tile"));
    }
    let (free, wants_beat) = (free.named("free"), (receive & !ticks.input_over).named("wants_beat"));
    let issue = (free & (in_valid | !wants_beat)).named("issue");
    input_ends.drive(free & wants_beat & in_valid & in_last);

    m.comment("The loops, from the inside out: rows, instructions, ticks, tiles, jobs.");
    let count = |name: &str, last: Signal<'a>, step: Signal<'a>| {
        let value = m.reg(name, last.shape()).reset(0);
        let is_last = value.eq(last).named(&format!("{name}_is_last"));
        m.when(step, || value.next(is_last.mux(0, value.wrapping_add(1))));
        (value, is_last)
    };
    let (row, last_row) = count("row", field("last_row"), issue);
    let ends_run = flag("ends_run");
    run_ends.drive(issue & last_row & ends_run);
    let tile_ends = (run_ends & ticks.ends_block).named("tile_ends");
    let (tile, last_tile) = count("tile", field("last_tile"), tile_ends);
    let ends_job = (ends_run & ticks.ends_block & last_tile).named("ends_job");

    // Stage 0 has every tick, so no guard leads to it, and the guard that ends every pass names it instead.
    let stage = field("stage");
    let leads_on = stage.select([m.constant(0, Shape::BIT)].into_iter().chain(ticks.active[1..].iter().copied()));
    let leads_on = if streamed { m.constant(0, Shape::BIT) } else { delayed("leads_on", leads_on, 0, 1) };
    let ends_pass = (flag("guarded") & ticks.ends_block & !leads_on).named("ends_pass");
    pass_ends.drive(free & last_row & ends_pass);

    let pc = m.sample("pc", fetch.enable, fetch.address);
    let job_start = m.reg("job_start", pc.shape()).reset(0);
    m.when(run_ends & ends_job, || job_start.next(fetch.address));
    fetch.enable.drive(m.reset() | issue & last_row);
    fetch.address.drive((m.reset() | ends_pass).mux(0, (ends_run & !ends_job).mux(job_start, pc.wrapping_add(1))));

    m.comment("Describe the row, and find the word that it reads.");
    let issued = |name: &str, flag: Signal<'a>| delayed_flag(name, issue & flag, 0, 1);
    let within = ticks.within(field("from"), field("until"));
    let live =
        delayed("live", if streamed { within & stage.select(ticks.active.iter().copied()) } else { within }, 0, 1);
    let tile_used = tile_ends & flag("needs_tile");
    let half = if streamed { m.counter("half", 2, tile_used).value } else { m.constant(0, Shape::BIT) };
    let row = Row {
        live,
        multiply: issued("multiply", multiply),
        exact: delayed("exact", flag("exact"), 0, 1),
        ends_sums: issued("ends_sums", last_row & flag("ends_sums")),
        last_lane: delayed("last_lane", last_tile.mux(field("last_tiles_last_lane"), field("last_lane")), 0, 1),
        half: delayed("half", half, 0, 1),
        gather: issued("gather", flag("gather")),
        conclude: issued("conclude", flag("conclude")),
        last: delayed("last", last_row, 0, 1),
        channel: delayed("channel", flag("by_channel").mux(tile, row), 0, 1),
    };
    let (column, sent) = (delayed("column", ticks.pointer.wrapping_add(field("offset")), 0, 1), issued("send", send));
    let read = Access {
        enable: delayed_flag("read", live & (row.multiply | row.gather | sent), 1, READ_STAGE - 1),
        address: delayed("address", column.wrapping_add(row.channel), 1, READ_STAGE - 1),
    };

    m.comment("A beat goes out straight from the memory's read register.");
    let arrives = delayed_flag("send", sent, 1, VALUE_STAGE - 2);
    let (out_valid, landed) = (m.reg("out_valid", Shape::BIT).reset(false), m.reg("landed", Shape::BIT).reset(false));
    let leaves = (landed & (m.input("out_ready", inputs.out_ready) | !out_valid)).named("leaves");
    landed.next(arrives | landed & !leaves);
    out_valid.next(arrives & read.enable | out_valid & !leaves);
    sending.next(issue & send | sending & !leaves);
    let out_last = m.sample("out_last", !sending, last_row & ticks.closing);

    Outputs {
        row: row.through(|name, it| leave(m, &format!("{name}1"), it)),
        read: Access { enable: m.output("read", read.enable), address: m.output("address", read.address) },
        in_ready: m.output("in_ready", free & wants_beat),
        out_valid: m.output("out_valid", out_valid),
        out_last: m.output("out_last", out_last),
        inject: m.output("inject", issue & (receive | collect)),
        collect: leave(m, "collect", collect),
        inject_last: m.output("inject_last", last_row),
        pointer: m.output("pointer", ticks.block_pointer),
        pass_ends: m.output("pass_ends", pass_ends),
        new_sequence: m.output("new_sequence", m.delay("new_sequence", ticks.sequence_ends | m.reset())),
        tile_used: leave(m, "tile_used", tile_used),
    }
}

impl<'a> Row<'a> {
    fn through(self, port: impl Fn(&str, Signal<'a>) -> Signal<'a>) -> Self {
        Self {
            live: port("live", self.live),
            multiply: port("multiply", self.multiply),
            exact: port("exact", self.exact),
            ends_sums: port("ends_sums", self.ends_sums),
            last_lane: port("last_lane", self.last_lane),
            half: port("half", self.half),
            gather: port("gather", self.gather),
            conclude: port("conclude", self.conclude),
            last: port("last", self.last),
            channel: port("channel", self.channel),
        }
    }
}
