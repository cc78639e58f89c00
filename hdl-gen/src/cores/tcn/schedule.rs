//! The cycles that a plan takes, and the values that it writes, worked out without running it.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use icelet_model::Golden;

use super::arithmetic::{READ_STAGE, VALUE_STAGE};
use super::jobs::{Action, Guard, Job};
use super::loader;
use super::plan::{Analysis, Plan};
use crate::board::STREAMED_WORD_CYCLES;
use crate::cores::{Expected, Schedule};

const WORD_CYCLES: i64 = STREAMED_WORD_CYCLES as i64;

impl Schedule for Plan {
    fn cycles(&self, steps: usize) -> u64 {
        // The first sequence also waits for the first streamed weights, so the second is the one to time.
        let (mut known, mut stream, mut now) = (HashMap::new(), Stream::default(), 0);
        let [_, second, third] = [(); 3].map(|()| {
            let mut first_beat = None;
            for ticks in self.passes(steps) {
                let jobs = self.jobs_run(ticks.start, steps);
                let pass = *known.entry((jobs, stream)).or_insert_with(|| Pass::run(self, jobs, stream));
                first_beat.get_or_insert(now + pass.first_row);
                (now, stream) = (now + pass.cycles, pass.stream);
            }
            first_beat.unwrap_or(now)
        });
        (third - second) as u64
    }

    fn expected(&self, beats: &[i64]) -> Vec<Vec<Expected>> {
        let Analysis { program, timeline, .. } = &*self.analysis;
        let (values, steps) = (program.values(beats), beats.len() / program.input.channels());
        let names: Vec<Arc<str>> = program.layers.iter().map(|layer| layer.name.as_str().into()).collect();
        let mut written = Vec::new();
        for ticks in self.passes(steps) {
            for (job, tile) in self.tiles() {
                let Some(layer) = job.layer else { continue };
                for step in ticks.clone().filter_map(|tick| timeline.step(timeline.layers[layer], tick, steps)) {
                    let expected = |unit| Expected {
                        layer: names[layer].clone(),
                        operation: None,
                        step,
                        unit,
                        value: values[layer][[step, unit]].into(),
                    };
                    written.extend(job.tiles[tile].clone().map(expected));
                }
            }
        }
        vec![written]
    }
}

impl Plan {
    /// The cycles for each step in the middle of a long sequence.
    pub fn cycles_per_step(&self) -> f64 {
        let steps = self.round();
        (self.cycles(2 * steps) - self.cycles(steps)) as f64 / steps as f64
    }

    /// The share of those cycles in which a lane does one of the model's own multiplications.
    pub fn busy(&self) -> f64 {
        let (program, steps) = (&self.analysis.program, self.round());
        let macs = (program.macs(2 * steps) - program.macs(steps)) as f64 / steps as f64;
        macs / self.cycles_per_step() / self.choices.lanes as f64
    }

    /// A number of steps that fills every layer, and after which the passes repeat.
    fn round(&self) -> usize {
        let exit = self.analysis.timeline.exit;
        (exit.delay as usize + 1).next_multiple_of(exit.extent.period as usize * self.choices.block)
    }

    /// The ticks of each pass over a sequence.
    fn passes(&self, steps: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let block = self.choices.block;
        (0..steps + self.analysis.timeline.flush()).step_by(block).map(move |first| first..first + block)
    }

    /// How many jobs the pass at a tick runs.
    fn jobs_run(&self, tick: usize, steps: usize) -> usize {
        let is_idle = |stage| !self.analysis.timeline.is_active(stage, tick, steps);
        let stops = |job: &Job| matches!(job.guard, Some(Guard::Stage(stage)) if is_idle(stage));
        self.jobs.iter().position(stops).map_or(self.jobs.len(), |guard| guard + 1)
    }
}

/// The state of the weight stream, in cycles from the start of a pass.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Stream {
    next_word: i64,
    /// When each half of the buffers is free, the one to be filled next first.
    free: [i64; 2],
}

#[derive(Clone, Copy)]
struct Pass {
    first_row: i64,
    cycles: i64,
    /// As the next pass finds it.
    stream: Stream,
}

impl Pass {
    fn run(plan: &Plan, jobs: usize, mut stream: Stream) -> Self {
        let (mut clock, mut first_row) = (Clock::default(), None);
        for job in &plan.jobs[..jobs] {
            for tile in &job.tiles {
                let streams = plan.is_streamed() && job.layer.is_some();
                if streams {
                    let words = loader::tile_words(plan, job, tile.len()) as i64;
                    let last_word = stream.next_word.max(stream.free[0]) + (words - 1) * WORD_CYCLES;
                    stream.next_word = last_word + WORD_CYCLES;
                    clock.now = clock.now.max(last_word + loader::LATENCY);
                }
                first_row.get_or_insert(clock.now);
                (0..plan.choices.block).for_each(|_| clock.run(plan, job, tile.len() as i64));
                if streams {
                    stream.free = [stream.free[1], clock.taken];
                }
            }
        }
        if plan.is_streamed() {
            stream = Stream { next_word: stream.next_word - clock.now, free: stream.free.map(|free| free - clock.now) };
        }
        Self { first_row: first_row.unwrap_or(0), cycles: clock.now, stream }
    }
}

/// The sequencer's time within a pass.
#[derive(Default)]
struct Clock {
    /// The first cycle after the last row.
    now: i64,
    /// The first cycle after the finisher took its last sum.
    taken: i64,
    /// The cycles to come in which a write keeps rows from being issued.
    held: VecDeque<Range<i64>>,
}

impl Clock {
    fn run(&mut self, plan: &Plan, job: &Job, sums: i64) {
        for instruction in &job.run {
            match instruction.action {
                Action::Receive | Action::Collect => (0..instruction.rows).for_each(|_| {
                    self.issue(1);
                    self.finish(plan, self.now - 1, 1);
                }),
                Action::Send => (0..instruction.rows).for_each(|_| {
                    self.issue(1);
                    self.now += i64::from(VALUE_STAGE);
                }),
                _ => self.issue(instruction.rows as i64),
            }
        }
        if job.multiplies() {
            self.finish(plan, self.now - 1 + i64::from(plan.pipeline.sums()), sums);
        }
    }

    fn issue(&mut self, mut rows: i64) {
        while let Some(held) = self.held.pop_front_if(|held| held.start < self.now + rows) {
            rows -= (held.start - self.now).max(0);
            self.now = self.now.max(held.end);
        }
        self.now += rows;
    }

    fn finish(&mut self, plan: &Plan, first: i64, sums: i64) {
        self.taken = first + sums;
        if plan.choices.single_port {
            let lead = i64::from(plan.pipeline.finish - READ_STAGE);
            self.held.push_back(first + lead..self.taken + lead);
        }
    }
}
