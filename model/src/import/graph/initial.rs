//! Finds the state from which a recurrence's usual step computes what the model's first step does.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use ndarray::{Array1, Array2, Axis, s};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::roll::Template;
use super::{Graph, Op, Signal};

/// The random inputs on which the two steps must agree.
const SAMPLES: usize = 16;
/// How far they may differ: rounding, and no more.
const TOLERANCE: f32 = 2e-5;
/// The most states that one recurrence may have.
const MAX_STATES: usize = 256;
/// The most values of state that are searched for when the first guess is wrong.
const MAX_UNKNOWNS: usize = 512;

impl Graph {
    /// The initial states, searched for from `guess` by Gauss-Newton steps.
    pub(super) fn initial_states(
        &self,
        usual: &Template,
        first: &Template,
        read: &HashSet<Signal>,
        guess: Vec<Array1<f32>>,
    ) -> Result<Vec<Array1<f32>>> {
        ensure!(guess.len() <= MAX_STATES, "the recurrence has {} states; the limit is {MAX_STATES}", guess.len());
        let results =
            |step: &Template| step.next.iter().copied().chain(step.output.filter(|_| first.output.is_some())).collect();
        let (usual_results, first_results): (Vec<_>, Vec<_>) = (results(usual), results(first));
        let random = |&signal: &Signal| {
            let mut random = ChaCha8Rng::seed_from_u64(signal as u64);
            (signal, Array2::from_shape_simple_fn((SAMPLES, self.width(signal)), || random.random_range(-1.0..1.0)))
        };
        let inputs: HashMap<Signal, Array2<f32>> = read.iter().map(random).collect();
        let wanted = self.evaluate(&first_results, inputs.clone());
        let split = |all: &Array1<f32>| {
            let mut rest = all.iter().copied();
            guess.iter().map(|state| rest.by_ref().take(state.len()).collect()).collect::<Vec<Array1<f32>>>()
        };
        let outcome = |all: &Array1<f32>| {
            let repeated = |state: Array1<f32>| Array2::from_shape_fn((SAMPLES, state.len()), |(_, at)| state[at]);
            let states = usual.states.iter().copied().zip(split(all).into_iter().map(repeated));
            self.evaluate(&usual_results, inputs.clone().into_iter().chain(states).collect())
        };
        let mut all: Array1<f32> = guess.iter().flatten().copied().collect();
        for _ in 0..40 {
            let got = outcome(&all);
            if got.len() != wanted.len() {
                break;
            }
            let error = &wanted - &got;
            if error.iter().zip(&wanted).all(|(error, wanted)| error.abs() <= TOLERANCE * wanted.abs().max(1.0)) {
                return Ok(split(&all));
            }
            if all.len() > MAX_UNKNOWNS {
                break;
            }
            let mut slopes = Array2::zeros((all.len(), error.len()));
            for (index, mut slope) in slopes.outer_iter_mut().enumerate() {
                const NUDGE: f32 = 1.0 / 64.0;
                let nudged =
                    |by: f32| outcome(&Array1::from_shape_fn(all.len(), |at| all[at] + by * f32::from(at == index)));
                slope.assign(&((nudged(NUDGE) - nudged(-NUDGE)) / (2.0 * NUDGE)).mapv(f64::from));
            }
            let change = least_squares(&slopes, &error.mapv(f64::from));
            let largest = change.fold(0.0_f64, |most, change| most.max(change.abs()));
            if largest < 1e-7 {
                break;
            }
            all += &change.mapv(|change| (change / largest.max(1.0)) as f32);
        }
        bail!("the first step does not compute what the later ones do, from any initial state")
    }

    /// All the values of `roots` within one step, from the values of the signals that they read.
    fn evaluate(&self, roots: &[Signal], mut values: HashMap<Signal, Array2<f32>>) -> Array1<f32> {
        for signal in self.cone(roots, |signal| !values.contains_key(&signal)) {
            if values.contains_key(&signal) {
                continue;
            }
            let node = &self.nodes[signal];
            let source = |index: usize| &values[&node.sources[index]];
            let value = match &node.op {
                Op::Pick(picks) => Array2::from_shape_fn((SAMPLES, picks.len()), |(sample, index)| {
                    let pick = picks[index];
                    pick.offset + pick.channel.map_or(0.0, |channel| pick.scale * source(0)[[sample, channel]])
                }),
                Op::Product(matrix) => source(0).dot(&matrix.0.t()),
                Op::Add => source(0) + source(1),
                Op::Mul => source(0) * source(1),
                Op::Apply(activation) => source(0).mapv(|value| activation.apply(value)),
                Op::Softmax { logarithm } => {
                    let shares = source(0).exp() / source(0).exp().sum_axis(Axis(1)).insert_axis(Axis(1));
                    if *logarithm { shares.ln() } else { shares }
                }
                _ => unreachable!("a step reads only states and sequences"),
            };
            values.insert(signal, value);
        }
        roots.iter().flat_map(|root| &values[root]).copied().collect()
    }
}

/// The smallest `x` that brings `x * slopes` close to `wanted`.
fn least_squares(slopes: &Array2<f64>, wanted: &Array1<f64>) -> Array1<f64> {
    let (mut matrix, mut x) = (slopes.dot(&slopes.t()), slopes.dot(wanted));
    matrix.diag_mut().mapv_inplace(|value| value + 1e-8);
    for pivot in 0..x.len() {
        let row = matrix.slice(s![pivot, ..]).to_owned();
        for other in (0..x.len()).filter(|&other| other != pivot) {
            let factor = matrix[[other, pivot]] / row[pivot];
            matrix.row_mut(other).scaled_add(-factor, &row);
            x[other] -= factor * x[pivot];
        }
    }
    x / matrix.diag()
}
