//! The sequencer: it steps through the instructions and issues one row a cycle.

use itertools::Itertools;

use super::arithmetic::{READ_STAGE, VALUE_STAGE};
use super::jobs::Job;
use super::plan::Plan;
use super::ticks::{Events, Ticks};
use crate::blocks::memory::Access;
use crate::blocks::pipeline::{delayed, delayed_flag, leave};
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
    pub exact: Signal<'a>,
    pub ends_sums: Signal<'a>,
    pub last_lane: Signal<'a>,
    pub half: Signal<'a>,
    pub gather: Signal<'a>,
    pub conclude: Signal<'a>,
    pub last: Signal<'a>,
    pub channel: Signal<'a>,
}

/// What the sequencer tells the rest of the core.
pub struct Outputs<'a> {
    pub row: Row<'a>,
    pub read: Access<'a>,
    pub in_ready: Signal<'a>,
    pub out_valid: Signal<'a>,
    pub out_last: Signal<'a>,
    pub inject: Signal<'a>,
    pub collect: Signal<'a>,
    pub inject_last: Signal<'a>,
    pub pointer: Signal<'a>,
    pub pass_ends: Signal<'a>,
    pub new_sequence: Signal<'a>,
    pub tile_used: Signal<'a>,
}

pub fn build<'a>(parent: Module<'a>, plan: &Plan, inputs: Inputs<'a>) -> Outputs<'a> {
    let m = parent.child("sequencer", format!("{DOC}\n\n{}", listing(plan)));
    let (table, streamed) = (&plan.instructions, plan.is_streamed());
    let (in_valid, in_last) = (m.input("in_valid", inputs.in_valid), m.input("in_last", inputs.in_last));
    let fetch = Access { enable: m.wire("fetch", Shape::BIT), address: m.wire("next_pc", Shape::index(table.depth())) };
    let record = table.read("instructions", "The taps of every layer, and the pauses between them.", fetch);
    let (field, flag) = (|name| record.get(name), |name| record.flag(name));
    let (receive, send, collect) = (flag("receive"), flag("send"), flag("collect"));

    let [run_ends, pass_ends, input_ends] =
        ["run_ends", "pass_ends", "input_ends"].map(|name| m.wire(name, Shape::BIT));
    m.comment("Follow the place in the sequence.");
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
    let [multiplies, gathers, concludes] = ["multiply", "gather", "conclude"].map(|name| issued(name, flag(name)));
    let ends_sums = issued("ends_sums", last_row & flag("ends_sums"));
    let last_lane = last_tile.mux(field("last_tiles_last_lane"), field("last_lane"));
    let [exact, last_lane, half, channel] = [
        ("exact", flag("exact")),
        ("last_lane", last_lane),
        ("half", half),
        ("channel", flag("by_channel").mux(tile, row)),
    ]
    .map(|(name, signal)| delayed(name, signal, 0, 1));
    let (column, sent) = (delayed("column", ticks.pointer.wrapping_add(field("offset")), 0, 1), issued("send", send));
    let read = Access {
        enable: delayed_flag("read", live & (multiplies | gathers | sent), 1, READ_STAGE - 1),
        address: delayed("address", column.wrapping_add(channel), 1, READ_STAGE - 1),
    };

    m.comment("A beat goes out straight from the memory's read register.");
    let arrives = delayed_flag("send", sent, 1, VALUE_STAGE - 2);
    let (out_valid, landed) = (m.reg("out_valid", Shape::BIT).reset(false), m.reg("landed", Shape::BIT).reset(false));
    let leaves = (landed & (m.input("out_ready", inputs.out_ready) | !out_valid)).named("leaves");
    landed.next(arrives | landed & !leaves);
    out_valid.next(arrives & read.enable | out_valid & !leaves);
    sending.next(issue & send | sending & !leaves);
    let out_last = m.sample("out_last", !sending, last_row & ticks.closing);

    let (never, pools) = (parent.constant(0, Shape::BIT), plan.analysis.pool().is_some());
    let port = |name: &str, doc: &str, signal| leave(m, name, signal).doc(doc);
    let port_if = |needed: bool, name: &str, doc: &str, signal: &dyn Fn() -> Signal<'a>| {
        if needed { port(name, doc, signal()) } else { never }
    };
    Outputs {
        row: Row {
            live: port("live1", "The row's step exists.", live),
            multiply: port("multiply1", "The row is for the lanes.", multiplies),
            exact: port("exact1", "It is for their exact multipliers.", exact),
            ends_sums: port("ends_sums1", "It completes the lanes' sums.", ends_sums),
            last_lane: port("last_lane1", "The last lane that has work.", last_lane),
            half: port("half1", "The half of the buffers that holds its tile.", half),
            gather: port("gather1", "The row is for the pool.", gathers),
            conclude: port("conclude1", "The pool works out a channel's result.", concludes),
            last: port_if(pools, "last1", "The row is its instruction's last.", &|| delayed("last", last_row, 0, 1)),
            channel: port_if(pools, "channel1", "The channel that it reads.", &|| channel),
        },
        read: Access { enable: m.output("read", read.enable), address: m.output("address", read.address) },
        in_ready: m.output("in_ready", free & wants_beat),
        out_valid: m.output("out_valid", out_valid),
        out_last: m.output("out_last", out_last),
        inject: port(
            "inject",
            "The finisher takes an input beat or a result of the pool.",
            issue & (receive | collect),
        ),
        collect: port("collect", "It is the pool's.", collect),
        inject_last: port_if(streamed, "inject_last", "That value is the last of its run.", &|| last_row),
        pointer: m.output("pointer", ticks.block_pointer).doc("The ring's pointer at the first tick of the pass."),
        pass_ends: port("pass_ends", "A pass ends, with the pipeline empty.", pass_ends),
        new_sequence: port_if(pools, "new_sequence", "A sequence ended in the last cycle.", &|| {
            m.delay("new_sequence", ticks.sequence_ends | m.reset())
        }),
        tile_used: port("tile_used", "A tile's last row is issued.", tile_used),
    }
}

/// A line for each job: where it starts, what its instructions do for how many rows, and its layer.
fn listing(plan: &Plan) -> String {
    let line = |start: &mut usize, job: &Job| {
        let run = job.run.iter().map(|it| format!("{}[{}]", <&str>::from(it.action), it.rows)).dedup_with_count();
        let run = run.map(|(count, text)| if count > 1 { format!("{count} x {text}") } else { text }).join(", ");
        let layer = job.layer.map(|layer| plan.analysis.program.layers[layer].name.escape_debug());
        let tiles = if job.tiles.len() > 1 { format!(", in {} tiles", job.tiles.len()) } else { String::new() };
        let line = format!("{start:5} {run:44} {}{tiles}", layer.into_iter().format(""));
        *start += job.run.len();
        Some(line.trim_end().to_owned())
    };
    plan.jobs.iter().scan(0, line).join("\n")
}
