//! The finisher: it takes one sum a cycle, and turns it into an activation in the memory.

use icelet_model::tcn::Finish;

use super::arithmetic::READ_STAGE;
use super::lanes::Sums;
use super::plan::Plan;
use super::tables::Channels;
use crate::blocks::booth;
use crate::blocks::memory::{Access, Write, ram, rom};
use crate::blocks::pipeline::{delayed, delayed_flag, enter};
use crate::build::{Module, Shape, Signal};

const CHANNELS_DOC: &str = "For each sum: its bias, its shift, its activation and its place in the ring.";

pub struct Inputs<'a> {
    pub sums: Sums<'a>,
    /// Takes `injected` as a sum.
    pub inject: Signal<'a>,
    pub injected: Signal<'a>,
    /// It is the last of its run.
    pub inject_last: Signal<'a>,
    /// A cycle later: its step exists.
    pub inject_live: Signal<'a>,
    pub pointer: Signal<'a>,
    pub pass_ends: Signal<'a>,
    /// Fills the table of channels, if that streams.
    pub fill: Option<Write<'a>>,
}

pub struct Outputs<'a> {
    /// The activation memory's write port.
    pub write: Write<'a>,
    /// A row issued now would read in the cycle of a write.
    pub clash: Signal<'a>,
    /// The last sum of a tile is taken, if tiles stream.
    pub tile_done: Option<Signal<'a>>,
}

/// The sum that is taken in a cycle.
struct Taken<'a> {
    now: Signal<'a>,
    ends_run: Signal<'a>,
    /// A cycle later.
    sum: Signal<'a>,
    /// A cycle later.
    live: Signal<'a>,
}

pub fn build<'a>(parent: Module<'a>, plan: &Plan, inputs: Inputs<'a>) -> Outputs<'a> {
    let (latency, table) = (plan.pipeline.finish, &plan.channels.table);
    let doc = format!(
        "Takes one sum a cycle, from the lanes or from outside. It shifts, adds a bias, applies the activation,\n\
         saturates to a {} value and writes that to the ring.\n\
         Latency: {latency} cycles. A number in a name is the cycles since the sum was taken.",
        plan.analysis.arithmetic.value
    );
    let m = parent.child("finisher", doc);
    let taken = take(m, &inputs);
    let (mut pointer, pass_ends) = (m.input("pointer", inputs.pointer), m.input("pass_ends", inputs.pass_ends));

    let (depth, mut tile_done) = (plan.depths().1, None);
    let word = if let Some(fill) = inputs.fill {
        m.comment("Go through a tile's channels once for each tick of the block.");
        let run_done = (taken.now & taken.ends_run).named("run_done");
        let done = (run_done & m.counter("tick", plan.choices.block, run_done).is_last).named("tile_done");
        let channel = m.reg("channel", Shape::index(depth / 2)).reset(0);
        m.when(taken.now, || channel.next(taken.ends_run.mux(0, channel.wrapping_add(1))));
        let (block_pointer, ticks) = (pointer, [run_done, done].map(|flag| delayed_flag("done", flag, 0, 1)));
        pointer = m.reg("tick_pointer", block_pointer.shape());
        m.when(m.delay("new_pass", pass_ends | m.reset()) | ticks[1], || pointer.next(block_pointer))
            .or_when(ticks[0], || pointer.next(pointer.wrapping_add(plan.ring.pitch)));
        tile_done = Some(m.output("tile_done", done));
        let read = Access { enable: taken.now, address: m.concat([channel, m.counter("half", 2, done).value]) };
        ram("channels", CHANNELS_DOC, depth, fill.through("fill", |name, it| m.input(name, it)), read)
    } else {
        let channel = m.reg("channel", Shape::index(depth)).reset(0).count(taken.now, pass_ends);
        rom("channels", CHANNELS_DOC, table.width, &table.words, Access { enable: taken.now, address: channel })
    };
    let record = table.record(word);

    let (&Channels { least_shift, fraction, .. }, between) = (&plan.channels, u32::from(!plan.pipeline.compact));
    m.comment(format!(
        "Shift, but keep {fraction} fraction bits. The bias has as many, and includes the half that rounds."
    ));
    let shifted = (taken.sum << fraction >> least_shift).shift_right(record.get("shift")).named("shifted");
    let [shifted, bias] =
        [("shifted", shifted), ("bias", record.get("bias"))].map(|(name, it)| delayed(name, it, 1, between));
    let rounded = delayed("rounded", (shifted + bias).named("biased") >> fraction, 1 + between, 1);
    let [rectify, leak] = [("rectify", record.flag("rectify")), ("leak", record.get("leak"))];
    let [rectify, leak] = [rectify, leak].map(|(name, field)| delayed(name, field, 1, between + 1));

    m.comment("Write the result, if its step exists.");
    let valid = delayed_flag("valid", taken.now, 0, 1);
    let write = Write {
        enable: delayed_flag("write", valid & taken.live, 1, latency - 1),
        address: delayed("address", pointer.wrapping_add(record.get("offset")), 1, latency - 1),
        data: activate(m, plan, rounded, rectify, leak),
    };
    let clash = match plan.choices.single_port {
        true => m.output("clash", delayed_flag("valid", valid, 1, latency - READ_STAGE - 1)),
        false => parent.constant(0, Shape::BIT),
    };
    Outputs { write: write.through("value", |name, it| m.output(name, it)), clash, tile_done }
}

/// Copies the lanes' sums into a queue, so that they can start the next while these leave one by one.
fn take<'a>(m: Module<'a>, inputs: &Inputs<'a>) -> Taken<'a> {
    m.comment("Take the first lane's sum at once, and queue the others.");
    let Sums { values, done, live, last_lane } = &inputs.sums;
    let (done, last_lane) = (enter(m, "done", *done), enter(m, "last_lane", *last_lane));
    let (inject, injected) =
        (m.input("inject", inputs.inject), m.input("injected", inputs.injected).doc("What it then takes as a sum."));
    let mut sums =
        values.iter().enumerate().map(|(lane, &sum)| m.input(&format!("lane_{lane}_sum"), sum)).collect::<Vec<_>>();
    let (mut draining, mut ends_run, mut next) = (done, m.constant(1, Shape::BIT), injected);

    if sums.len() > 1 {
        let (left, queued) = (m.reg("left", last_lane.shape()), m.reg("queued", Shape::BIT).reset(false));
        let behind = done.mux(last_lane, left).named("behind").doc("The sums that wait behind the one taken.");
        (draining, ends_run) = ((done | queued).named("draining"), !behind.any());
        queued.next(draining & !ends_run);
        left.next(behind.wrapping_sub(1));
        let waiting = sums.drain(1..).enumerate().rev().fold(None, |later, (lane, sum)| {
            Some(m.sample(&format!("queue{}", lane + 1), draining, later.map_or(sum, |later| done.mux(sum, later))))
        });
        next = queued.mux(waiting.expect("a second lane"), injected);
    }
    let live = m.sample("sums_live", done, enter(m, "live", *live));
    Taken {
        now: (draining | inject).named("take"),
        ends_run: draining.mux(ends_run, enter(m, "inject_last", inputs.inject_last)),
        sum: m.delay("sum1", done.mux(sums[0], next)),
        live: m.delay("drained1", draining).mux(live, enter(m, "inject_live", inputs.inject_live)),
    }
}

/// Applies the activation and saturates. `leak` counts the slopes from 1, and is 0 for none.
fn activate<'a>(m: Module<'a>, plan: &Plan, rounded: Signal<'a>, rectify: Signal<'a>, leak: Signal<'a>) -> Signal<'a> {
    let arithmetic = &plan.analysis.arithmetic;
    let plain =
        (rectify & rounded.msb()).mux(0, rounded.saturate(arithmetic.value)).wrap(arithmetic.value).named("activated");
    let Some(shape) = arithmetic.leak_shape() else { return plain };

    let slopes = arithmetic.leaks.iter().take(1).chain(&arithmetic.leaks).map(|&slope| m.constant(slope, shape));
    let leaked = m.delay("leaked", booth::multiply(m, "leak", leak.select(slopes), rounded).round(Finish::SLOPE_BITS));
    let cycles = booth::latency(shape.width) + 1;
    let late = |name, signal| delayed(name, signal, plan.pipeline.finish - cycles, cycles);
    late("leaks", leak.any() & rounded.msb()).mux(leaked.saturate(arithmetic.value), late("value", plain))
}
