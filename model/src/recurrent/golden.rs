//! What a [`Program`] computes, in the plainest arithmetic. The hardware must equal it bit for bit.

use anyhow::Result;
use itertools::Itertools;
use ndarray::Zip;

use super::{Function, Operation, Program, Source, Term, lanes};
use crate::fixed;
use crate::golden::{BeatFormat, Golden, LayerSummary};

/// Every vector at one moment.
struct Vectors {
    input: Vec<i64>,
    states: Vec<Vec<i64>>,
    results: Vec<Vec<i64>>,
}

impl std::ops::Index<Source> for Vectors {
    type Output = [i64];

    fn index(&self, source: Source) -> &[i64] {
        match source {
            Source::Input => &self.input,
            Source::State(state) => &self.states[state],
            Source::Result(operation) => &self.results[operation],
        }
    }
}

impl Program {
    /// Runs one input. `observe` sees the step, the operation's index and its result, in the order of computing.
    pub fn trace(&self, beats: &[i64], mut observe: impl FnMut(usize, usize, &[i64])) {
        let steps = beats.len() / self.input.channels();
        let initial = self.states.iter().map(|state| state.initial.iter().map(|&value| value.into()).collect());
        let mut vectors = Vectors { input: Vec::new(), states: initial.collect(), results: Vec::new() };
        for (step, input) in beats.chunks_exact(self.input.channels()).enumerate() {
            vectors.input = input.iter().map(|&beat| fixed::saturate(beat, self.input.bits)).collect();
            vectors.results.clear();
            let operations = if step + 1 == steps { &self.operations } else { self.step_and_head().0 };
            for (index, operation) in operations.iter().enumerate() {
                let result = (0..operation.rows()).map(|row| self.result(operation, row, &vectors)).collect_vec();
                observe(step, index, &result);
                vectors.results.push(result);
            }
            vectors.states = self.states.iter().map(|state| vectors.results[state.next].clone()).collect();
        }
    }

    fn result(&self, operation: &Operation, row: usize, vectors: &Vectors) -> i64 {
        let value = |term: &Term| match *term {
            Term::Matrix { source, ref weights } => {
                Zip::from(weights.row(row)).and(&vectors[source]).fold(0, |sum, &weight, x| sum + i64::from(weight) * x)
            }
            Term::Diagonal { source, ref weights } => i64::from(weights[row]) * vectors[source][row],
            Term::Product { source, gate, less_one } => {
                (vectors[gate][row] - if less_one { self.one() } else { 0 }) * vectors[source][row]
            }
        };
        let sum = operation.bias[row] + operation.terms.iter().map(value).sum::<i64>();
        self.apply(operation.function, fixed::saturate(fixed::round(sum, operation.shift), operation.bits))
    }

    /// `function` of a value that is already rounded and saturated.
    pub(super) fn apply(&self, function: Function, value: i64) -> i64 {
        match function {
            Function::Linear => value,
            Function::Relu => value.max(0),
            Function::Tanh if value < 0 => -i64::from(self.tanh[(-1 - value) as usize]),
            Function::Tanh => self.tanh[value as usize].into(),
            Function::Sigmoid => (self.one() + self.apply(Function::Tanh, value)) >> 1,
        }
    }
}

impl Golden for Program {
    fn input(&self) -> &BeatFormat {
        &self.input
    }

    fn output(&self) -> &BeatFormat {
        &self.output
    }

    fn output_beats(&self, steps: usize) -> usize {
        self.output.channels() * if self.head.is_some() { steps.min(1) } else { steps }
    }

    fn infer(&self, beats: &[i64]) -> Vec<i64> {
        let mut answers = Vec::new();
        self.trace(beats, |_, operation, result| {
            if operation == self.answer {
                if self.head.is_some() {
                    answers.clear();
                }
                answers.extend(result);
            }
        });
        answers
    }

    fn infer_many(&self, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
        lanes::infer_many(self, inputs)
    }

    /// As is usual, it counts matrices and gates, and not the constant factors of diagonal terms.
    fn macs(&self, steps: usize) -> u64 {
        let of_term = |term: &Term| match term {
            Term::Matrix { weights, .. } => weights.ncols(),
            Term::Diagonal { .. } => 0,
            Term::Product { .. } => 1,
        };
        let of_operation =
            |operation: &Operation| operation.rows() * operation.terms.iter().map(of_term).sum::<usize>();
        let of_all = |operations: &[Operation]| operations.iter().map(of_operation).sum::<usize>() as u64;
        let (step, head) = self.step_and_head();
        of_all(step).saturating_mul(steps as u64).saturating_add(of_all(head))
    }

    fn layers(&self) -> Vec<LayerSummary> {
        let summary = |(index, layer): (usize, &super::Layer)| {
            let own = || self.operations.iter().enumerate().filter(|(_, operation)| operation.layer == index);
            let stored = |operation: &Operation| {
                let per_row: usize = operation.terms.iter().map(|term| term.weights(0).len()).sum();
                operation.rows() * (per_row + usize::from(per_row > 0))
            };
            let widths = own().map(|(operation, _)| self.bits(Source::Result(operation))).sorted().dedup().join("/");
            LayerSummary {
                name: layer.name.clone(),
                kind: layer.kind.clone(),
                weights: own().map(|(_, operation)| stored(operation)).sum(),
                formats: format!("{}-bit weights, {widths}-bit values", self.options.weight_bits),
            }
        };
        self.layers.iter().enumerate().map(summary).collect()
    }

    fn check(&self) -> Result<()> {
        super::check::program(self)
    }
}
