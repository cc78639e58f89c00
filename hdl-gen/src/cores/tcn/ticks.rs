//! The sequencer's place in a sequence: which tick a row belongs to, and what exists at it.

use super::plan::Plan;
use super::timeline::Window;
use crate::build::{Module, Shape, Signal};

/// What moves time on.
#[derive(Clone, Copy)]
pub struct Events<'a> {
    /// A run ends.
    pub run_ends: Signal<'a>,
    /// The pass ends with it.
    pub pass_ends: Signal<'a>,
    /// A beat with `tlast` is taken.
    pub input_ends: Signal<'a>,
}

/// The tick of the run under way.
pub struct Ticks<'a> {
    /// The ring's pointer.
    pub pointer: Signal<'a>,
    /// The ring's pointer at the first tick of the block.
    pub block_pointer: Signal<'a>,
    /// It is the last tick of the block.
    pub ends_block: Signal<'a>,
    /// The sequence's last beat has been taken.
    pub input_over: Signal<'a>,
    /// For each stage, whether this is one of its ticks. The last is the tick of the sequence's last result.
    pub active: Vec<Signal<'a>>,
    /// No result comes after this tick's.
    pub closing: Signal<'a>,
    /// The sequence ends with the pass that ends now.
    pub sequence_ends: Signal<'a>,
    age: Signal<'a>,
    past: Signal<'a>,
}

impl<'a> Ticks<'a> {
    pub fn new(m: Module<'a>, plan: &Plan, events: Events<'a>) -> Self {
        let (timeline, block) = (&plan.analysis.timeline, plan.choices.block);
        let place = (block > 1).then(|| m.counter("tick", block, events.run_ends));
        let ends_block = place.map_or(m.constant(1, Shape::BIT), |place| place.is_last);
        let flushed = m.reg("flushed", Shape::BIT).doc("The sequence has no tick after this one.");
        let sequence_ends = (events.pass_ends & flushed).named("sequence_ends");
        let counters = Counters { m, events, ends_block, blocked: block > 1, sequence_ends };

        let input_over = m.reg("input_over", Shape::BIT).reset(false).doc("The sequence's last beat has been taken.");
        m.when(sequence_ends, || input_over.next(false)).or_when(events.input_ends, || input_over.next(true));
        let most_past = timeline.flush() + block - 1;
        let ended = m.wire("ended", Shape::BIT).doc("This is the tick of the last input step, or a later one.");
        let (past, _) = counters.add("past", "Ticks since that of the last input step.", most_past, |past| {
            if block > 1 {
                (ended | events.input_ends).mux(past.wrapping_add(1), past)
            } else {
                past.wrapping_add(ended)
            }
        });
        ended.drive(place.map_or(input_over, |place| {
            input_over & (past.any() | place.value.eq(m.sample("last_input_tick", events.input_ends, place.value)))
        }));
        let reaches = |least: i64| if least == most_past as i64 { past.eq(least) } else { past.ge(least) };
        let Window { from, until } = timeline.exit.window();
        let closing = (ended & reaches(until + 1 - timeline.exit.extent.period))
            .named("closing")
            .doc("No result comes after this tick's.");
        flushed.next(ended & reaches(until));

        let windows = plan.jobs.iter().flat_map(|job| &job.run).filter_map(|instruction| instruction.window);
        let oldest = windows.map(|window| window.from).fold(timeline.exit.delay, i64::max) as usize;
        let (age, _) =
            counters.add("age", "Ticks since the sequence began, as far as any layer looks back.", oldest, |age| {
                age.wrapping_add(!age.all())
            });
        let (pointer, block_pointer) = counters.add("pointer", "The ring's pointer.", plan.ring.depth - 1, |pointer| {
            pointer.wrapping_add(plan.ring.pitch)
        });

        let mut ticks = Self {
            pointer,
            block_pointer,
            ends_block,
            input_over,
            active: vec![m.constant(1, Shape::BIT)],
            closing,
            sequence_ends,
            age,
            past,
        };
        for rate in &timeline.rates[1..] {
            let (name, last) = (format!("phase{}", rate.period), rate.period as usize - 1);
            let (phase, _) = counters
                .add(&name, "The tick, modulo a stride.", last, |phase| phase.eq(last).mux(0, phase.wrapping_add(1)));
            ticks.active.push(phase.eq(rate.phase));
        }
        let exists = ticks.active[timeline.exit.stage] & age.ge(from);
        ticks.active.push((closing & if block > 1 { exists & past.le(until) } else { exists }).named("last_result"));
        ticks
    }

    /// Whether this tick is within a [`Window`].
    pub fn within(&self, from: Signal<'a>, until: Signal<'a>) -> Signal<'a> {
        self.age.ge(from) & self.past.le(until)
    }
}

/// Makes registers that follow the tick.
struct Counters<'a> {
    m: Module<'a>,
    events: Events<'a>,
    ends_block: Signal<'a>,
    /// A pass has several ticks, which each tile goes through again.
    blocked: bool,
    sequence_ends: Signal<'a>,
}

impl<'a> Counters<'a> {
    /// A value up to `most` that starts each sequence at 0, at this tick and at the block's first.
    fn add(
        &self,
        name: &str,
        doc: &str,
        most: usize,
        next: impl Fn(Signal<'a>) -> Signal<'a>,
    ) -> (Signal<'a>, Signal<'a>) {
        let (m, shape) = (self.m, Shape::of(most));
        if most == 0 {
            return (m.constant(0, shape), m.constant(0, shape));
        }
        let value = m.reg(name, shape).doc(doc).reset(0);
        let next = next(value).named(&format!("next_{name}"));
        let first = if self.blocked { m.reg(&format!("block_{name}"), shape).reset(0) } else { value };
        let set = |to: Signal<'a>| [value, first].iter().take(1 + usize::from(self.blocked)).for_each(|it| it.next(to));
        let arms =
            m.when(self.sequence_ends, || set(m.constant(0, shape))).or_when(self.events.pass_ends, || set(next));
        if self.blocked {
            arms.or_when(self.events.run_ends, || value.next(self.ends_block.mux(first, next)));
        }
        (value, first)
    }
}
