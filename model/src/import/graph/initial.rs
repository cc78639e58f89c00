//! Finds the state from which a recurrence's usual step computes what the model's opening steps do.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use ndarray::{Array1, Array2, Axis};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::roll::Template;
use super::{Graph, Op, Signal};

/// The random inputs on which the two must agree, and their sizes, which vary so that every unit shows.
const SAMPLES: usize = 32;
const SIZES: [f32; 4] = [0.25, 1.0, 1.0, 4.0];
/// How far they may differ: rounding, and no more.
const TOLERANCE: f32 = 2e-5;
/// The most states that one recurrence may have.
const MAX_STATES: usize = 256;
/// The most values of state that are searched for when the first guess is wrong.
const MAX_UNKNOWNS: usize = 256;

/// Signals with their values, as `[samples, channels]`.
type Values = HashMap<Signal, Array2<f32>>;

/// A recurrence's first steps, as the model computes them.
pub(super) struct Opening {
    pub steps: usize,
    /// The output at each of them, if that is wanted.
    pub outputs: Vec<Signal>,
    /// The states that they leave.
    pub states: Vec<Signal>,
    /// What they read: a signal, the sequence that it is a step of, and the step.
    pub reads: Vec<(Signal, Signal, usize)>,
}

impl Graph {
    /// The initial states. The search starts from a loop's own, or else from zero.
    pub(super) fn initial_states(
        &self,
        usual: &Template,
        opening: &Opening,
        sequences: &[Signal],
    ) -> Result<Vec<Array1<f32>>> {
        ensure!(usual.states.len() <= MAX_STATES, "the recurrence is past the limit of {MAX_STATES} states");
        let random = |sequence: Signal, step: usize| {
            let mut random = ChaCha8Rng::seed_from_u64((sequence * opening.steps + step) as u64);
            let value = |(sample, _): (usize, usize)| SIZES[sample % SIZES.len()] * random.random_range(-1.0..1.0);
            Array2::from_shape_fn((SAMPLES, self.width(sequence)), value)
        };
        let flat =
            |values: &Values, signals: &[Signal]| signals.iter().flat_map(|at| &values[at]).copied().collect_vec();
        let results = [&opening.outputs[..], &opening.states].concat();
        let reads = opening.reads.iter().map(|&(signal, sequence, step)| (signal, random(sequence, step)));
        let wanted = Array1::from(flat(&self.evaluate(&results, reads.collect()), &results));

        let split = |all: &Array1<f32>| -> Vec<Array1<f32>> {
            let mut rest = all.iter().copied();
            usual.states.iter().map(|&state| rest.by_ref().take(self.width(state)).collect()).collect()
        };
        let output = usual.output.into_iter().filter(|_| !opening.outputs.is_empty()).collect_vec();
        let outcome = |all: &Array1<f32>| {
            let repeated = |state: Array1<f32>| Array2::from_shape_fn((SAMPLES, state.len()), |(_, at)| state[at]);
            let (mut states, mut got) = (split(all).into_iter().map(repeated).collect_vec(), Vec::new());
            for step in 0..opening.steps {
                let reads = sequences.iter().map(|&sequence| (sequence, random(sequence, step)));
                let given = reads.chain(usual.states.iter().copied().zip(states)).collect();
                let values = self.evaluate(&[&output[..], &usual.next].concat(), given);
                got.extend(flat(&values, &output));
                states = usual.next.iter().map(|next| values[next].clone()).collect();
            }
            got.into_iter().chain(states.into_iter().flatten()).collect()
        };
        let guess =
            |&state: &Signal| self.initial.get(&state).cloned().unwrap_or_else(|| Array1::zeros(self.width(state)));
        match solve(outcome, &wanted, opening.states.iter().flat_map(guess).collect()) {
            Some(all) => Ok(split(&all)),
            None => bail!("the first steps do not compute what the later ones do, from any initial state"),
        }
    }

    /// Adds the values of `roots` to those of the signals that they read.
    fn evaluate(&self, roots: &[Signal], mut values: Values) -> Values {
        for signal in self.cone(roots, |signal| !values.contains_key(&signal)) {
            if values.contains_key(&signal) {
                continue;
            }
            let node = &self.nodes[signal];
            let source = |index: usize| &values[&node.sources[index]];
            let (a, b) = (source(0), source(node.sources.len() - 1));
            let value = match &node.op {
                Op::Pick(picks) => Array2::from_shape_fn((SAMPLES, picks.len()), |(sample, index)| {
                    let pick = picks[index];
                    pick.offset + pick.channel.map_or(0.0, |channel| pick.scale * a[[sample, channel]])
                }),
                Op::Product(matrix) => a.dot(&matrix.0.t()),
                Op::Add => a + b,
                Op::Mul => a * b,
                Op::Apply(activation) => a.mapv(|value| activation.apply(value)),
                Op::Softmax { logarithm } => {
                    let logits =
                        a - a.fold_axis(Axis(1), f32::MIN, |most, &logit| most.max(logit)).insert_axis(Axis(1));
                    let logs = &logits - logits.exp().sum_axis(Axis(1)).ln().insert_axis(Axis(1));
                    if *logarithm { logs } else { logs.exp() }
                }
                _ => unreachable!("a step reads only states and sequences"),
            };
            values.insert(signal, value);
        }
        values
    }
}

/// An `x` near the given one for which `outcome` is `wanted`, by Gauss-Newton steps.
fn solve(
    outcome: impl Fn(&Array1<f32>) -> Array1<f32>,
    wanted: &Array1<f32>,
    mut x: Array1<f32>,
) -> Option<Array1<f32>> {
    const NUDGE: f32 = 1.0 / 128.0;
    let mut least = f32::INFINITY;
    for _ in 0..24 {
        let got = Some(outcome(&x)).filter(|got| got.len() == wanted.len())?;
        let error = wanted - &got;
        let size = wanted.fold(1.0_f32, |most, value| most.max(value.abs()));
        if error.iter().all(|error| error.abs() <= TOLERANCE * size) {
            return Some(x);
        }
        let squares = error.dot(&error);
        if x.len() > MAX_UNKNOWNS || squares.is_nan() || squares > 0.99 * least {
            break;
        }
        least = squares;
        let mut slopes = Array2::zeros((x.len(), error.len()));
        for (index, mut slope) in slopes.outer_iter_mut().enumerate() {
            let mut nudged = x.clone();
            nudged[index] += NUDGE;
            slope.assign(&((outcome(&nudged) - &got) / NUDGE).mapv(f64::from));
        }
        let change = least_squares(&slopes, &error.mapv(f64::from));
        let largest = change.fold(1.0_f64, |most, change| most.max(change.abs()));
        x += &change.mapv(|change| (change / largest) as f32);
    }
    None
}

/// The smallest `x` that brings `x * slopes` close to `wanted`.
fn least_squares(slopes: &Array2<f64>, wanted: &Array1<f64>) -> Array1<f64> {
    let (mut matrix, mut x) = (slopes.dot(&slopes.t()), slopes.dot(wanted));
    matrix.diag_mut().mapv_inplace(|value| value + 1e-7);
    for pivot in 0..x.len() {
        let row = matrix.row(pivot).to_owned();
        for other in (0..x.len()).filter(|&other| other != pivot) {
            let factor = matrix[[other, pivot]] / row[pivot];
            matrix.row_mut(other).scaled_add(-factor, &row);
            x[other] -= factor * x[pivot];
        }
    }
    x / matrix.diag()
}
