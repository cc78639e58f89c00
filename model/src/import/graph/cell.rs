//! Writes one step of a recurrence as a [`Cell`]: slices vanish, and each sum of products becomes one linear step.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::{Array1, Array2, Axis};

use super::{Graph, Op, Pick, Signal, usual};
use crate::float::{Cell, State, Step, Term};

/// The most operations that a cell may come to, which also bounds the depth of the search.
const MAX_OPERATIONS: usize = 400;

impl Graph {
    /// The cell that carries states, each given as its signal, its next value and its initial value; and its input.
    /// State `k` is step `k + 1`.
    pub(super) fn cell(&self, carried: &[(Signal, Signal, Array1<f32>)]) -> Result<(Signal, Cell)> {
        let steps = [Step::Input].into_iter().chain((0..carried.len()).map(Step::State)).collect();
        let states = carried.iter().map(|(state, ..)| *state).collect();
        let mut writer = Writer { graph: self, states, input: None, steps, written: BTreeMap::new(), operations: 0 };
        let mut states = Vec::new();
        for (_, next, initial) in carried {
            let next = writer.value(*next, &(0..initial.len()).collect_vec())?;
            states.push(State { initial: initial.clone(), next });
        }
        let input = writer.input.context("the recurrence does not read the model's input")?;
        Ok((input, usual::canonical(Cell { output: states[0].next, steps: writer.steps, states })))
    }
}

/// How some channels of a signal enter a sum.
#[derive(Clone)]
enum Weight {
    /// Each is scaled, and goes to its own place.
    Scale(Array1<f32>),
    /// `[sum's channels, signal's channels]`.
    Matrix(Array2<f32>),
}

impl Weight {
    fn matrix(self) -> Array2<f32> {
        match self {
            Self::Scale(scales) => Array2::from_diag(&scales),
            Self::Matrix(matrix) => matrix,
        }
    }

    fn is_all(&self, value: f32) -> bool {
        matches!(self, Self::Scale(scales) if scales.iter().all(|&scale| scale == value))
    }

    /// The weight on a whole signal of `width` channels, from that on `channels` of it.
    fn widened(self, channels: &[usize], width: usize) -> Self {
        if channels.iter().copied().eq(0..width) {
            return self;
        }
        let narrow = self.matrix();
        let mut wide = Array2::zeros((narrow.nrows(), width));
        narrow
            .columns()
            .into_iter()
            .zip(channels)
            .for_each(|(column, &to)| wide.column_mut(to).scaled_add(1.0, &column));
        Self::Matrix(wide)
    }
}

/// Weighted steps of the cell, and a bias.
struct Sum {
    terms: BTreeMap<usize, Weight>,
    bias: Array1<f32>,
}

impl Sum {
    fn include(&mut self, step: usize, weight: Weight) {
        let total = match (self.terms.remove(&step), weight) {
            (None, weight) => weight,
            (Some(Weight::Scale(a)), Weight::Scale(b)) => Weight::Scale(a + b),
            (Some(a), b) => Weight::Matrix(a.matrix() + b.matrix()),
        };
        self.terms.insert(step, total);
    }
}

struct Writer<'a> {
    graph: &'a Graph,
    states: Vec<Signal>,
    input: Option<Signal>,
    steps: Vec<Step>,
    written: BTreeMap<(Signal, Vec<usize>), usize>,
    operations: usize,
}

impl Writer<'_> {
    /// The step that is `channels` of `signal`.
    fn value(&mut self, signal: Signal, channels: &[usize]) -> Result<usize> {
        let key = (signal, channels.to_vec());
        if let Some(&step) = self.written.get(&key) {
            return Ok(step);
        }
        let mut sum = Sum { terms: BTreeMap::new(), bias: Array1::zeros(channels.len()) };
        self.gather(&mut sum, signal, channels, Weight::Scale(Array1::ones(channels.len())))?;
        let step = self.write(sum);
        self.written.insert(key, step);
        Ok(step)
    }

    /// Adds weighted `channels` of `signal` to a sum.
    fn gather(&mut self, sum: &mut Sum, signal: Signal, channels: &[usize], weight: Weight) -> Result<()> {
        self.operations += 1;
        ensure!(self.operations <= MAX_OPERATIONS, "the cell is past the limit of {MAX_OPERATIONS} operations");
        let node = &self.graph.nodes[signal];
        // What feeds a gate's matrix is the cell's input, however it was computed.
        let outside = !node.stateful && matches!(weight, Weight::Matrix(_));
        let places_only = |picks: &[Pick]| picks.iter().all(|pick| pick.channel.is_none_or(|at| *pick == Pick::of(at)));
        match &node.op {
            Op::Pick(picks) if !outside || places_only(picks) => {
                let picks = channels.iter().map(|&channel| picks[channel]).collect_vec();
                let offsets: Array1<f32> = picks.iter().map(|pick| pick.offset).collect();
                let kept = picks.iter().positions(|pick| pick.channel.is_some()).collect_vec();
                let scales: Array1<f32> = kept.iter().map(|&index| picks[index].scale).collect();
                let weight = match weight {
                    Weight::Scale(outer) if kept.len() == picks.len() => {
                        sum.bias += &(&outer * &offsets);
                        Weight::Scale(outer * scales)
                    }
                    weight => {
                        let outer = weight.matrix();
                        sum.bias += &outer.dot(&offsets);
                        Weight::Matrix(outer.select(Axis(1), &kept) * scales)
                    }
                };
                if !kept.is_empty() {
                    self.gather(
                        sum,
                        node.sources[0],
                        &picks.iter().filter_map(|pick| pick.channel).collect_vec(),
                        weight,
                    )?;
                }
            }
            Op::Product(matrix) if !outside => {
                let rows = matrix.0.select(Axis(0), channels);
                let all = (0..rows.ncols()).collect_vec();
                let weight = match weight {
                    Weight::Scale(scales) => rows * scales.insert_axis(Axis(1)),
                    Weight::Matrix(outer) => outer.dot(&rows),
                };
                self.gather(sum, node.sources[0], &all, Weight::Matrix(weight))?;
            }
            Op::Add if !outside => {
                self.gather(sum, node.sources[0], channels, weight.clone())?;
                self.gather(sum, node.sources[1], channels, weight)?;
            }
            Op::Mul if !outside => {
                let step = Step::Mul(self.value(node.sources[0], channels)?, self.value(node.sources[1], channels)?);
                sum.include(self.push(step), weight);
            }
            Op::Apply(activation) if !outside => {
                let step = Step::Apply(self.value(node.sources[0], channels)?, *activation);
                sum.include(self.push(step), weight);
            }
            _ if !node.stateful => {
                let alone = *self.input.get_or_insert(signal) == signal;
                ensure!(alone, "the cell reads `{}` beside another sequence; join them before the cell", node.name);
                sum.include(0, weight.widened(channels, node.width));
            }
            _ => match self.states.iter().position(|&state| state == signal) {
                Some(state) => sum.include(state + 1, weight.widened(channels, node.width)),
                None => bail!("`{}` (Softmax) is not supported in a recurrent cell", node.name),
            },
        }
        Ok(())
    }

    fn write(&mut self, Sum { terms, bias }: Sum) -> usize {
        if let Ok((&step, weight)) = terms.iter().exactly_one()
            && weight.is_all(-1.0)
            && bias.iter().all(|&bias| bias == 1.0)
        {
            return self.push(Step::Complement(step));
        }
        let (plain, weighted): (Vec<_>, Vec<_>) = terms.into_iter().partition(|(_, weight)| weight.is_all(1.0));
        let mut parts = plain.into_iter().map(|(step, _)| step).collect_vec();
        if parts.is_empty() || !weighted.is_empty() || bias.iter().any(|&bias| bias != 0.0) {
            let term = |(source, weight): (usize, Weight)| Term {
                source,
                weights: weight.matrix().as_standard_layout().into_owned(),
            };
            parts.insert(0, self.push(Step::Linear { terms: weighted.into_iter().map(term).collect(), bias }));
        }
        parts.into_iter().reduce(|sum, part| self.push(Step::Add(sum, part))).expect("a sum has a part")
    }

    fn push(&mut self, step: Step) -> usize {
        self.steps.iter().position(|known| *known == step).unwrap_or_else(|| {
            self.steps.push(step);
            self.steps.len() - 1
        })
    }
}
