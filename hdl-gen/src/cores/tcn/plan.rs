//! Everything that is decided about a core before it is built: its lanes, its memories and their contents.

use std::sync::Arc;

use anyhow::Result;
use icelet_base::fail;
use icelet_model::fixed;
use icelet_model::float::Pool;
use icelet_model::tcn::{Finish, Op, Program};
use itertools::Itertools;
use num_bigint::BigUint;

use super::arithmetic::{Arithmetic, Method, Pipeline};
use super::jobs::{Action, Compiler, Guard, Instruction, Job};
use super::memories::{block_rams, sprams};
use super::pool;
use super::ring::Ring;
use super::spacing::Spacer;
use super::table::{Column, Table};
use super::timeline::Timeline;
use crate::device::{Device, Resources};

/// The most words of activations that a core is built with: sixteen times what a UP5K holds.
const MAX_ACTIVATIONS: usize = 1 << 20;

/// Where the weights are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weights {
    /// In block RAM, which the bitstream fills.
    BlockRam,
    /// In SPRAM, which the core fills after a reset.
    Spram,
    /// Outside the chip. They stream through it once for each block of ticks.
    Streamed,
}

/// What can be chosen.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub lanes: usize,
    pub weights: Weights,
    /// The ticks in a pass. Only streamed weights need more than one.
    pub block: usize,
    /// The activations are in SPRAM, where each write takes a cycle from the reads.
    pub single_port: bool,
}

/// What follows from the program and the device alone.
pub struct Analysis {
    pub program: Program,
    pub timeline: Timeline,
    pub arithmetic: Arithmetic,
}

/// A core on paper.
pub struct Plan {
    pub analysis: Arc<Analysis>,
    pub choices: Choices,
    pub pipeline: Pipeline,
    pub ring: Ring,
    pub jobs: Vec<Job>,
    /// The sequencer's program.
    pub instructions: Table,
    /// How each sum is finished and where it goes, in the order in which the sums come.
    pub channels: Table,
    /// What is left out of every shift in `channels`.
    pub least_shift: u32,
}

impl Analysis {
    pub fn new(program: &Program, device: Device) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            timeline: Timeline::new(program)?,
            arithmetic: Arithmetic::new(program, device),
        })
    }

    /// The kind and channels of the pooling, if it needs hardware.
    pub fn pool(&self) -> Option<(Pool, usize)> {
        self.program.layers.iter().find_map(|layer| match layer.op {
            Op::Pool { kind, .. } if kind != Pool::Last => Some((kind, layer.width())),
            _ => None,
        })
    }
}

impl Plan {
    pub fn new(analysis: &Arc<Analysis>, choices: Choices) -> Result<Self> {
        let (Analysis { program, timeline, arithmetic }, Choices { lanes, block, .. }) = (&**analysis, choices);
        let (ring, pipeline) = (Ring::new(program, timeline, block), arithmetic.pipeline(lanes));
        if ring.depth > MAX_ACTIVATIONS {
            fail!(
                "its layers must remember more than {MAX_ACTIVATIONS} values, which no iCE40 holds; use smaller dilations"
            );
        }
        let ends_early = choices.weights != Weights::Streamed;
        let jobs = Compiler { program, timeline, arithmetic, ring: &ring, lanes, ends_early }.jobs();
        let jobs = Spacer::new(&ring, pipeline, block, choices.single_port).space(jobs);

        let shifts = program.layers.iter().filter_map(|layer| layer.finish()).flat_map(|finish| &finish.shift);
        let least_shift = shifts.min().copied().unwrap_or(0).into();
        let (instructions, channels) =
            (instructions(analysis, &jobs, choices), channels(analysis, &jobs, &ring, least_shift));
        Ok(Self { analysis: analysis.clone(), choices, pipeline, ring, jobs, instructions, channels, least_shift })
    }

    pub fn is_streamed(&self) -> bool {
        self.choices.weights == Weights::Streamed
    }

    /// The bits in a row of weights, which holds one for each lane.
    pub fn row_bits(&self) -> u32 {
        self.choices.lanes as u32 * self.analysis.arithmetic.weight_bits()
    }

    /// The words of the memories of weights and of channels. When they stream, each is two halves that take turns.
    pub fn depths(&self) -> (usize, usize) {
        let sizes = self.tiles().map(|(job, tile)| (job.weight_rows(), job.tiles[tile].len()));
        if self.is_streamed() {
            let (rows, channels) = sizes.fold((2, 2), |most, size| (size.0.max(most.0), size.1.max(most.1)));
            (2 * rows.next_power_of_two(), 2 * channels.next_power_of_two())
        } else {
            (sizes.map(|(rows, _)| rows).sum::<usize>().max(2), self.channels.words.len().max(2))
        }
    }

    /// The block RAMs and SPRAMs that it takes.
    pub fn memories(&self) -> Resources {
        let ((rows, channels), value) = (self.depths(), self.analysis.arithmetic.value);
        let pool =
            self.analysis.pool().map_or(0, |(kind, width)| block_rams(pool::total_bits(kind, value), width, true));
        let mut used = Resources {
            ebr: block_rams(self.instructions.width, self.instructions.words.len(), false)
                + block_rams(self.channels.width, channels, self.is_streamed())
                + pool,
            ..Resources::default()
        };
        match self.choices.weights {
            Weights::Spram => used.spram += sprams(self.row_bits(), rows),
            _ => used.ebr += block_rams(self.row_bits(), rows, self.is_streamed()),
        }
        if self.choices.single_port {
            used.spram += sprams(value.width, self.ring.depth);
        } else {
            used.ebr += block_rams(value.width, self.ring.depth, true);
        }
        used
    }

    /// The tiles that compute anything, in order, each as its job and its number there.
    pub fn tiles(&self) -> impl Iterator<Item = (&Job, usize)> {
        self.jobs
            .iter()
            .filter(|job| job.layer.is_some())
            .flat_map(|job| (0..job.tiles.len()).map(move |tile| (job, tile)))
    }

    /// A tile's rows of weights, with the first lane's lowest.
    pub fn weight_rows(&self, job: &Job, tile: usize) -> Vec<BigUint> {
        let Analysis { program, arithmetic, .. } = &*self.analysis;
        let filter = job.layer.and_then(|layer| program.layers[layer].filter().zip(arithmetic.methods[layer]));
        let mut rows = Vec::new();
        for ((filter, method), instruction) in filter.into_iter().cartesian_product(&job.run) {
            let Action::Multiply { tap, digit } = instruction.action else { continue };
            rows.extend((0..instruction.rows).map(|input| {
                let word = |output| arithmetic.encode(method, filter.weights[[tap, input, output]].into(), digit);
                let words = job.tiles[tile].clone().rev().map(word);
                words.fold(BigUint::ZERO, |row, word| (row << arithmetic.weight_bits()) + word)
            }));
        }
        rows
    }
}

fn instructions(analysis: &Analysis, jobs: &[Job], choices: Choices) -> Table {
    let each = jobs
        .iter()
        .flat_map(|job| job.run.iter().enumerate().map(move |(place, it)| (job, it, place + 1 == job.run.len())));
    let column = |field: &dyn Fn(&Job, &Instruction, bool) -> Option<usize>| -> Column {
        each.clone().map(|(job, instruction, last)| field(job, instruction, last).map(|value| value as i64)).collect()
    };
    let does = |action: Action| column(&|_, it, _| Some(usize::from(it.action == action)));
    let method = |job: &Job| analysis.arithmetic.methods[job.layer?];
    let streamed = choices.weights == Weights::Streamed;
    let sums = |job: &Job, tile: usize| job.multiplies().then(|| job.tiles[tile].len() - 1);
    Table::new(vec![
        ("receive", does(Action::Receive)),
        ("multiply", column(&|_, it, _| Some(it.multiplies().into()))),
        ("send", does(Action::Send)),
        ("gather", does(Action::Gather)),
        ("conclude", does(Action::Conclude)),
        ("collect", does(Action::Collect)),
        ("ends_run", column(&|_, _, last| Some(last.into()))),
        ("ends_sums", column(&|job, _, last| Some((last && job.multiplies()).into()))),
        ("exact", column(&|job, _, _| method(job).map(|method| (method == Method::Exact).into()))),
        ("needs_tile", column(&|job, _, _| streamed.then_some(job.layer.is_some().into()))),
        ("by_channel", column(&|job, it, _| (it.action != Action::Pause).then_some(job.by_channel.into()))),
        ("guarded", column(&|job, _, _| Some(job.guard.is_some().into()))),
        ("last_row", column(&|_, it, _| Some(it.rows - 1))),
        ("last_tile", column(&|job, _, _| Some(job.tiles.len() - 1))),
        ("last_lane", column(&|job, _, _| sums(job, 0).filter(|_| job.tiles.len() > 1))),
        ("last_tiles_last_lane", column(&|job, _, _| sums(job, job.tiles.len() - 1))),
        ("offset", column(&|_, it, _| it.offset)),
        ("from", column(&|_, it, _| it.window.map(|window| window.from as usize))),
        ("until", column(&|_, it, _| it.window.map(|window| window.until as usize))),
        // A guard names the stage that it leads to, and the end is no stage. Without guards, each job names its own.
        (
            "stage",
            column(&|job, it, _| match job.guard {
                Some(Guard::Stage(stage)) => Some(stage),
                Some(Guard::End) => (!streamed).then_some(0),
                None => (streamed && it.window.is_some()).then_some(job.stage),
            }),
        ),
    ])
}

fn channels(analysis: &Analysis, jobs: &[Job], ring: &Ring, least_shift: u32) -> Table {
    let mut columns = ["bias", "shift", "rectify", "leak", "offset"].map(|name| (name, Column::new()));
    for (job, index) in jobs.iter().filter_map(|job| Some((job, job.layer?))) {
        let layer = &analysis.program.layers[index];
        for channel in job.tiles.iter().cloned().flatten() {
            // The pool's results have one fraction bit, and are shifted left to meet the shifter's range.
            let (bias, shift, slope) = layer.finish().map_or((0, least_shift + 1, Finish::LINEAR), |finish| {
                (finish.bias[channel], finish.shift[channel].into(), finish.slope)
            });
            let leak = analysis.arithmetic.leaks.iter().position(|&leak| leak == slope).map_or(0, |place| place + 1);
            let offset = ring.offset(index, 0) + channel;
            let fields = [
                bias + fixed::half(shift),
                (shift - least_shift).into(),
                (slope == 0).into(),
                leak as i64,
                offset as i64,
            ];
            columns.iter_mut().zip(fields).for_each(|((_, column), field)| column.push(Some(field)));
        }
    }
    Table::new(columns.into())
}
