//! The order of the core's work, cycle by cycle.
//!
//! Nothing in the pipeline checks whether a value has been written before it is read. The plan knows when each is, and
//! waits where it must.

use std::collections::HashMap;

use icelet_model::recurrent::{Program, Source, Term};
use itertools::Itertools;

use super::pipeline::Pipeline;

/// A loop over the rows of one vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Takes a step's input beats.
    Input,
    /// Computes this operation.
    Operation(usize),
    /// Sends the answer.
    Output,
    /// Writes the initial value of this state.
    Initial(usize),
    /// Does nothing. It keeps a part of the plan from being empty.
    Nothing,
}

/// Some work, and the idle cycles before it.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub work: Work,
    pub rows: usize,
    /// The cycles that each row takes, if no stream stalls.
    pub row_cycles: usize,
    pub wait: usize,
}

/// The core runs `start`, then `step` until the input's `tlast`, then `head`, and begins again.
#[derive(Clone)]
pub struct Plan {
    pub start: Vec<Task>,
    pub step: Vec<Task>,
    pub head: Vec<Task>,
    pipeline: Pipeline,
}

/// The terms of an operation in the order that a row takes them: the oldest operands first, and products last.
pub fn ordered_terms(program: &Program, operation: usize) -> Vec<&Term> {
    program.operations[operation].terms.iter().sorted_by_key(|term| (term.gate().is_some(), term.source())).collect()
}

/// The cycles that `term` takes in each row.
pub fn columns(term: &Term) -> usize {
    term.weights(0).len().max(1)
}

impl Plan {
    pub fn new(program: &Program, pipeline: Pipeline) -> Self {
        let task = |work| {
            let (rows, row_cycles) = match work {
                Work::Input => (program.input.channels(), 1),
                Work::Operation(index) => {
                    let operation = &program.operations[index];
                    (operation.rows(), operation.terms.iter().map(columns).sum())
                }
                Work::Output => (program.output.channels(), 2),
                Work::Initial(state) => (program.width(Source::State(state)), 1),
                Work::Nothing => (1, 1),
            };
            Task { work, rows, row_cycles, wait: 0 }
        };
        let in_step = program.step_and_head().0.len();
        let mut start = (0..program.states.len()).map(Work::Initial).map(task).collect_vec();
        let mut step = [Work::Input].into_iter().chain((0..in_step).map(Work::Operation)).map(task).collect_vec();
        let mut head = (in_step..program.operations.len()).map(Work::Operation).map(task).collect_vec();
        if program.head.is_some() { &mut head } else { &mut step }.push(task(Work::Output));
        start.extend(start.is_empty().then(|| task(Work::Nothing)));
        step.extend((step.len() == 1).then(|| task(Work::Nothing)));

        // A step follows the start or another step, and must wait long enough for either.
        let mut timeline = Timeline { program, pipeline, now: 0, ready: HashMap::new() };
        timeline.run(&mut start);
        for _ in 0..2 {
            timeline.swap_banks();
            timeline.run(&mut step);
        }
        timeline.run(&mut head);
        Self { start, step, head, pipeline }
    }

    /// The tasks in the order of the core's ROMs.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> + Clone {
        self.step.iter().chain(&self.head).chain(&self.start)
    }

    /// The cycles from one input's first beat to the next one's, once inputs of `steps` steps flow without stalls.
    pub fn cycles(&self, steps: usize) -> u64 {
        let mut port = WritePort { entry: self.pipeline.input_entry(), now: 0, rows: 0 };
        port.run(&self.start);
        let first_beats: [u64; 3] = std::array::from_fn(|_| {
            port.wait_for_gap();
            let first_beat = port.now;
            for done in 1..=steps {
                let before = port;
                port.run(&self.step);
                if port.rows == before.rows {
                    port.now += (port.now - before.now) * (steps - done) as u64;
                    break;
                }
            }
            port.run(&self.head);
            port.run(&self.start);
            first_beat
        });
        first_beats[2] - first_beats[1]
    }
}

/// The earliest cycle in which each value can be read. Stalls only make reads later.
struct Timeline<'a> {
    program: &'a Program,
    pipeline: Pipeline,
    now: usize,
    ready: HashMap<Source, Vec<usize>>,
}

impl Timeline<'_> {
    /// Lengthens the waits of `tasks` until nothing is read too soon.
    fn run(&mut self, tasks: &mut [Task]) {
        for task in tasks {
            task.wait = task.wait.max(self.earliest(task).saturating_sub(self.now));
            self.now += task.wait;
            let written = match task.work {
                Work::Input => Some((Source::Input, self.pipeline.input_latency())),
                Work::Operation(operation) => Some((Source::Result(operation), self.pipeline.latency())),
                Work::Initial(state) => {
                    Some((Source::Result(self.program.states[state].next), self.pipeline.latency()))
                }
                Work::Output | Work::Nothing => None,
            };
            if let Some((vector, latency)) = written {
                let last_cycles = (1..=task.rows).map(|rows| self.now + rows * task.row_cycles - 1);
                self.ready.insert(vector, last_cycles.map(|cycle| cycle + latency as usize).collect());
            }
            self.now += task.rows * task.row_cycles;
        }
    }

    fn swap_banks(&mut self) {
        for (index, state) in self.program.states.iter().enumerate() {
            self.ready.insert(Source::State(index), self.ready[&Source::Result(state.next)].clone());
        }
    }

    /// The first cycle in which `task` can begin.
    fn earliest(&self, task: &Task) -> usize {
        // Each vector that it reads: how long after its beginning it reads the first value, and then each next.
        let mut reads = Vec::new();
        match task.work {
            Work::Operation(operation) => {
                let mut first = 0;
                for term in ordered_terms(self.program, operation) {
                    let pace = if matches!(term, Term::Matrix { .. }) { 1 } else { task.row_cycles };
                    reads.extend([term.source()].into_iter().chain(term.gate()).map(|source| (source, first, pace)));
                    first += columns(term);
                }
            }
            Work::Output => {
                // It also waits for the last operation, so that an answer means that the work for it is over.
                let operations = [self.program.answer, self.program.operations.len() - 1];
                let pace = |operation| if operation == self.program.answer { task.row_cycles } else { 0 };
                reads.extend(operations.map(|operation| (Source::Result(operation), 0, pace(operation))));
            }
            Work::Input | Work::Initial(_) | Work::Nothing => {}
        }
        let beginnings = reads.into_iter().flat_map(|(source, first, pace)| {
            self.ready[&source].iter().enumerate().map(move |(index, ready)| ready.saturating_sub(first + index * pace))
        });
        beginnings.max().unwrap_or(0)
    }
}

/// Counts cycles exactly. An input beat joins the pipeline near its end, so it must wait for a gap between rows.
#[derive(Clone, Copy)]
struct WritePort {
    entry: u32,
    now: u64,
    /// Bit `n` is set if a row ended `n` cycles ago, up to the stage `entry`.
    rows: u32,
}

impl WritePort {
    fn run(&mut self, tasks: &[Task]) {
        for task in tasks {
            self.pass(task.wait);
            for _ in 0..task.rows {
                if task.work == Work::Input {
                    self.wait_for_gap();
                }
                self.pass(task.row_cycles - 1);
                self.rows |= u32::from(matches!(task.work, Work::Operation(_) | Work::Initial(_)));
                self.pass(1);
            }
        }
    }

    fn wait_for_gap(&mut self) {
        while self.rows >> self.entry != 0 {
            self.pass(1);
        }
    }

    fn pass(&mut self, cycles: usize) {
        self.now += cycles as u64;
        self.rows = (self.rows << cycles.min(self.entry as usize + 1)) & ((2 << self.entry) - 1);
    }
}
