//! Everything that is decided about a core before it is built: its lanes, its memories and their contents.

use std::sync::Arc;

use anyhow::Result;
use icelet_base::fail;
use icelet_model::float::Pool;
use icelet_model::tcn::{Op, Program};
use itertools::Itertools;
use num_bigint::BigUint;

use super::arithmetic::{Arithmetic, Pipeline};
use super::jobs::{Action, Compiler, Job};
use super::pool;
use super::ring::Ring;
use super::spacing::Spacer;
use super::tables::{Channels, instructions};
use super::timeline::Timeline;
use crate::blocks::memory::{block_rams, sprams};
use crate::blocks::table::Table;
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
    pub device: Device,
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
    pub channels: Channels,
}

impl Analysis {
    pub fn new(program: &Program, device: Device) -> Result<Self> {
        Ok(Self {
            program: program.clone(),
            device,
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
        let (Analysis { program, device, timeline, arithmetic }, Choices { lanes, block, .. }) = (&**analysis, choices);
        let compact = *device == Device::Ul640 && lanes == 1 && !choices.single_port;
        let (ring, pipeline) = (Ring::new(program, timeline, block), arithmetic.pipeline(lanes, compact));
        if ring.depth > MAX_ACTIVATIONS {
            fail!(
                "its layers must remember more than {MAX_ACTIVATIONS} values, which no iCE40 holds; use smaller dilations"
            );
        }
        let ends_early = choices.weights != Weights::Streamed;
        let jobs =
            Compiler { program, timeline, arithmetic, ring: &ring, lanes, ends_early, clears_apart: compact }.jobs();
        let jobs = Spacer::new(&ring, pipeline, block, choices.single_port).space(jobs);

        let (instructions, channels) = (instructions(analysis, &jobs, choices), Channels::new(analysis, &jobs, &ring));
        Ok(Self { analysis: analysis.clone(), choices, pipeline, ring, jobs, instructions, channels })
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
            (sizes.map(|(rows, _)| rows).sum::<usize>().max(2), self.channels.table.words.len().max(2))
        }
    }

    /// The block RAMs and SPRAMs that it takes.
    pub fn memories(&self) -> Resources {
        let ((rows, channels), value) = (self.depths(), self.analysis.arithmetic.value);
        let pool =
            self.analysis.pool().map_or(0, |(kind, width)| block_rams(pool::total_bits(kind, value), width, true));
        let mut used = Resources {
            ebr: self.instructions.block_rams()
                + block_rams(self.channels.table.width, channels, self.is_streamed())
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
