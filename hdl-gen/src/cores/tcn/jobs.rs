//! Compiles a program into the jobs that the sequencer runs.
//!
//! A *pass* runs the jobs in order, for one block of ticks. A *job* repeats one *run* of instructions for each of its
//! *tiles*, and within a tile for each tick of the block. An *instruction* issues some *rows*, one a cycle. In a filter's
//! job, a tile is the outputs that the lanes hold, an instruction is a tap, and a row is an input channel.

use std::ops::Range;

use icelet_model::float::Pool;
use icelet_model::tcn::{Filter, Op, Program, Tap};
use itertools::Itertools;

use super::arithmetic::{Arithmetic, Method};
use super::pool;
use super::ring::Ring;
use super::timeline::{Timeline, Timing, Window};

/// The cycles for which an instruction that can end a pass must stand, so that its test is ready.
const GUARD_ROWS: usize = 2;

/// What each row of an instruction does.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Pause,
    /// Hands an input beat to the finisher.
    Receive,
    /// Reads a value for the lanes, which multiply it by one digit of their weights for one tap.
    Multiply {
        tap: usize,
        digit: usize,
    },
    /// Reads a value for the output stream, and waits until it is taken.
    Send,
    /// Reads a value for the pool.
    Gather,
    /// Has the pool work out a channel's result.
    Conclude,
    /// Hands that result to the finisher.
    Collect,
}

#[derive(Clone, Copy)]
pub struct Instruction {
    pub action: Action,
    pub rows: usize,
    /// The first row's distance from the ring's pointer, if it reads.
    pub offset: Option<usize>,
    /// The ticks at which it has any effect. That of a run's last instruction says whether the results are stored.
    pub window: Option<Window>,
}

/// Whether a pass goes on after a job.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    /// Only at the ticks of this stage.
    Stage(usize),
    End,
}

#[derive(Clone, Default)]
pub struct Job {
    pub run: Vec<Instruction>,
    /// The layer that it computes, if any.
    pub layer: Option<usize>,
    /// The channels of that layer in each tile. A job that computes no layer has one empty tile.
    pub tiles: Vec<Range<usize>>,
    /// Each tile reads the channel of its own number.
    pub by_channel: bool,
    pub stage: usize,
    pub guard: Option<Guard>,
}

impl Instruction {
    pub fn pause(rows: usize) -> Self {
        Self { action: Action::Pause, rows, offset: None, window: None }
    }

    pub fn multiplies(&self) -> bool {
        matches!(self.action, Action::Multiply { .. })
    }
}

impl Job {
    /// A job that computes no layer.
    pub fn plain(run: Vec<Instruction>, stage: usize) -> Self {
        Self { run, tiles: vec![Range::default()], stage, ..Self::default() }
    }

    pub fn multiplies(&self) -> bool {
        self.run.iter().any(Instruction::multiplies)
    }

    /// The rows in a run.
    pub fn rows(&self) -> usize {
        self.run.iter().map(|instruction| instruction.rows).sum()
    }

    /// The rows of weights in a tile.
    pub fn weight_rows(&self) -> usize {
        self.run.iter().filter(|instruction| instruction.multiplies()).map(|instruction| instruction.rows).sum()
    }
}

/// What the jobs are compiled from.
pub struct Compiler<'a> {
    pub program: &'a Program,
    pub timeline: &'a Timeline,
    pub arithmetic: &'a Arithmetic,
    pub ring: &'a Ring,
    pub lanes: usize,
    /// A pass may end before the stages that have nothing to do.
    pub ends_early: bool,
    /// A run of multiplications starts with a pause, in which the last sum is cleared.
    pub clears_apart: bool,
}

impl Compiler<'_> {
    /// The jobs of a pass, not yet spaced for the pipeline.
    pub fn jobs(&self) -> Vec<Job> {
        let (timing, last) = (self.timeline.output(), self.program.layers.len() - 1);
        let send = Job::plain(vec![self.reading(Action::Send, timing, Tap { source: last, offset: 0 })], timing.stage);
        let guard = |guard| Job { guard: Some(guard), ..Job::plain(vec![Instruction::pause(GUARD_ROWS)], 0) };

        let (mut jobs, mut stage) = (Vec::new(), 0);
        for job in self.timeline.order.iter().flat_map(|&layer| self.layer(layer)).chain([send]) {
            if self.ends_early && job.stage != stage {
                jobs.push(guard(Guard::Stage(job.stage)));
            }
            stage = job.stage;
            jobs.push(job);
        }
        jobs.push(guard(Guard::End));
        jobs
    }

    fn layer(&self, layer: usize) -> Vec<Job> {
        let (timing, width) = (self.timeline.layers[layer], self.program.layers[layer].width());
        let own = |action, rows| Instruction { action, rows, offset: None, window: Some(timing.window()) };
        let job = Job { layer: Some(layer), stage: timing.stage, ..Job::default() };
        match &self.program.layers[layer].op {
            Op::Input { .. } => {
                vec![Job { run: vec![own(Action::Receive, width)], tiles: tiles(0..width, width), ..job }]
            }
            Op::Filter(filter) => self.filter(layer, filter, job),
            Op::Pool { kind: Pool::Last, .. } => Vec::new(),
            &Op::Pool { source, kind } => {
                let gather = self.reading(Action::Gather, timing, Tap { source, offset: 0 });
                let wait = Instruction::pause(pool::conclusion_cycles(kind, self.arithmetic.value) - 1);
                let run = vec![own(Action::Conclude, 1), wait, own(Action::Collect, 1)];
                vec![
                    Job::plain(vec![gather, Instruction::pause(pool::GATHER_GAP)], self.timeline.exit.stage),
                    Job { run, tiles: tiles(0..width, 1), by_channel: true, ..job },
                ]
            }
        }
    }

    fn filter(&self, layer: usize, filter: &Filter, job: Job) -> Vec<Job> {
        let (timing, (_, inputs, outputs)) = (self.timeline.layers[layer], filter.weights.dim());
        let (digits, lanes) = match self.arithmetic.methods[layer] {
            Some(Method::Digits(digits)) => (digits, self.lanes),
            Some(Method::Exact) => (1, self.arithmetic.exact_lanes(self.lanes)),
            _ => (1, self.lanes),
        };
        let mut run = itertools::iproduct!(0..filter.taps.len(), 0..digits)
            .map(|(tap, digit)| Instruction {
                rows: inputs,
                ..self.reading(Action::Multiply { tap, digit }, timing, filter.taps[tap])
            })
            .collect_vec();
        // Usually some tap exists exactly when the layer's own step does. Put last, it decides what is stored.
        let window = Some(timing.window());
        let decider = run.iter().rposition(|instruction| instruction.window == window).map(|place| run.remove(place));
        run.push(decider.unwrap_or(Instruction { window, ..Instruction::pause(1) }));

        if self.clears_apart {
            run.insert(0, Instruction::pause(1));
        }

        // The finisher takes one sum a cycle, so a run cannot be shorter than its tile is wide.
        let filters = outputs / filter.groups;
        let rows: usize = run.iter().map(|instruction| instruction.rows).sum();
        let size = filters.min(lanes).min(rows);

        if inputs == 1 && filters == size {
            return vec![Job { run, tiles: tiles(0..outputs, size), by_channel: true, ..job }];
        }
        let of_group = |group: usize| {
            let moved = |&instruction: &Instruction| Instruction {
                offset: instruction.offset.map(|offset| offset + group * inputs),
                ..instruction
            };
            let tiles = tiles(group * filters..(group + 1) * filters, size);
            Job { run: run.iter().map(moved).collect(), tiles, ..job.clone() }
        };
        (0..filter.groups).map(of_group).collect()
    }

    /// An instruction that reads every channel of what a tap sees.
    fn reading(&self, action: Action, reader: Timing, tap: Tap) -> Instruction {
        let read = self.timeline.read(self.program, reader, tap);
        let (rows, offset) = (self.program.layers[read.layer].width(), self.ring.offset(read.layer, read.age));
        Instruction { action, rows, offset: Some(offset), window: Some(read.window) }
    }
}

fn tiles(channels: Range<usize>, size: usize) -> Vec<Range<usize>> {
    channels.clone().step_by(size).map(|first| first..(first + size).min(channels.end)).collect()
}
