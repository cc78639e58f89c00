//! Puts pauses between jobs, so that the pipeline needs no interlocks.
//!
//! Time is counted here in rows issued. A stall only moves two rows further apart, so what is safe here stays safe.

use std::collections::HashMap;

use itertools::Itertools;

use super::arithmetic::{Pipeline, READ_STAGE};
use super::jobs::{Action, Instruction, Job};
use super::ring::Ring;

/// Follows the results of the jobs so far on their way to the memory.
pub struct Spacer<'a> {
    ring: &'a Ring,
    pipeline: Pipeline,
    block: usize,
    /// The memory cannot read while it writes, and a write spoils the word last read.
    single_port: bool,
    now: usize,
    /// For the words that are being written, the first row that can read them.
    readable: HashMap<usize, usize>,
    /// The first row at which every word so far can be read.
    settled: usize,
    /// The first row that can end a run of multiplications, since the lanes hand on one sum a cycle.
    drained: usize,
}

impl<'a> Spacer<'a> {
    pub fn new(ring: &'a Ring, pipeline: Pipeline, block: usize, single_port: bool) -> Self {
        Self { ring, pipeline, block, single_port, now: 0, readable: HashMap::new(), settled: 0, drained: 0 }
    }

    /// The jobs, with the shortest pauses that make them safe.
    pub fn space(mut self, jobs: Vec<Job>) -> Vec<Job> {
        let mut spaced = Vec::new();
        for mut job in jobs {
            let wait = self.wait(&job).div_ceil(self.block);
            if job.guard.is_some() {
                job.run[0].rows = job.run[0].rows.max(wait);
            } else if wait > 0 {
                spaced.push(Job::plain(vec![Instruction::pause(wait)], job.stage));
                self.now += wait * self.block;
            }
            self.run(&job);
            spaced.push(job);
        }
        spaced
    }

    /// The rows that must pass before a job starts.
    fn wait(&self, job: &Job) -> usize {
        let needs_quiet = |instruction: &Instruction| match instruction.action {
            Action::Receive | Action::Collect => true,
            Action::Send => self.single_port,
            _ => false,
        };
        let unsettled = self.settled.saturating_sub(self.now);
        if job.guard.is_some() || job.run.iter().any(needs_quiet) {
            return unsettled;
        }
        let reads =
            itertools::iproduct!(0..job.tiles.len(), 0..self.block, &job.run).flat_map(|(tile, tick, instruction)| {
                let channel = move |row| if job.by_channel { tile } else { row };
                (0..instruction.rows).map(move |row| Some(instruction.offset? + tick * self.ring.pitch + channel(row)))
            });
        let waits =
            reads.take(unsettled).zip(self.now..).filter_map(|(word, row)| self.readable.get(&word?)?.checked_sub(row));
        let draining = if job.multiplies() { self.drained.saturating_sub(self.now + job.rows() - 1) } else { 0 };
        waits.fold(draining, usize::max)
    }

    fn run(&mut self, job: &Job) {
        let rows = job.rows();
        let end = self.now + job.tiles.len() * self.block * rows;
        let latency = (self.pipeline.finish + 1 - READ_STAGE) as usize;
        let runs = job.tiles.iter().cartesian_product(0..self.block);
        for ((tile, tick), last_row) in runs.zip((self.now + rows - 1..).step_by(rows)) {
            let Some(layer) = job.layer else { break };
            let taken =
                if job.multiplies() { last_row + self.pipeline.sums() as usize } else { last_row + 1 - tile.len() };
            (self.settled, self.drained) = (taken + tile.len() - 1 + latency, last_row + tile.len());
            if self.settled > end {
                let column = self.ring.offset(layer, 0) + tick * self.ring.pitch;
                self.readable.extend(tile.clone().map(|channel| column + channel).zip(taken + latency..));
            }
        }
        self.now = end;
    }
}
