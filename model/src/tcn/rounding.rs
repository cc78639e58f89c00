//! Rounding weights so that their errors cancel on the calibration data.
//!
//! A filter's inputs are correlated, so the error of one rounded weight can largely be made up by those not yet rounded.
//! With `L Lᵀ` the inputs' covariance, errors `e` cost `|Lᵀ e|²`. Rounding from the last weight to the first sets each
//! row of `Lᵀ e` as near to zero as the grid allows.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rayon::prelude::*;

use super::grid::Grid;

/// The share of each input's variance that is taken to be its own, so that the sample cannot mislead.
const DAMPING: f64 = 0.01;
/// The inputs of a sum above which the factorisation would take too long.
pub const MAX_INPUTS: usize = 2048;

/// What is known of the inputs of some sums. Their means are left for the bias to deal with.
pub struct Fit {
    /// Samples of the inputs less their means, one to a row.
    samples: Array2<f64>,
    /// For each input, the sum of its squares.
    energy: Array1<f64>,
    /// The rows of `L`, each up to the diagonal.
    factor: Vec<Vec<f64>>,
}

impl Fit {
    pub fn new(mut samples: Array2<f64>) -> Self {
        let (count, inputs) = samples.dim();
        let means = samples.sum_axis(Axis(0)) / count as f64;
        samples -= &means;
        let covariance = samples.t().dot(&samples);
        let floor = DAMPING * covariance.diag().mean().unwrap_or(0.0) + 1.0;
        let damping = DAMPING + inputs as f64 / count as f64;

        let mut factor: Vec<Vec<f64>> = Vec::new();
        for (index, covariances) in covariance.outer_iter().enumerate() {
            let mut row = solve(&factor, covariances);
            let variance = covariances[index] * (1.0 + damping) + floor;
            row.push((variance - dot(&row, &row)).max(floor).sqrt());
            factor.push(row);
        }
        Self { energy: means.pow2() * count as f64 + covariance.diag(), samples, factor }
    }

    /// The stored weights of sums whose unrounded ones are `gains`, and that should give the columns of `wanted`.
    pub fn weights(&self, grid: Grid, gains: &[Vec<f64>], wanted: ArrayView2<f64>) -> Vec<Vec<i32>> {
        let weights = Array2::from_shape_fn((self.factor.len(), gains.len()), |(input, sum)| gains[sum][input]);
        let misses = self.samples.t().dot(&(&wanted - self.samples.dot(&weights)));
        gains.par_iter().enumerate().map(|(sum, gains)| self.round(grid, gains, misses.column(sum))).collect()
    }

    /// `misses` is how what the sum now misses by goes with each input. Least squares starts each row of `Lᵀ e` from it.
    fn round(&self, grid: Grid, gains: &[f64], misses: ArrayView1<f64>) -> Vec<i32> {
        let (mut stored, mut owed) = (vec![0; gains.len()], solve(&self.factor, misses));
        for (index, row) in self.factor.iter().enumerate().rev() {
            let noise_cost = self.energy[index] / row[index].powi(2);
            stored[index] = grid.quietest(gains[index] + owed[index] / row[index], noise_cost);
            let error = gains[index] - grid.gain(stored[index]);
            owed.iter_mut().zip(row).for_each(|(owed, share)| *owed += share * error);
        }
        stored
    }
}

/// The `x` with `L x = target`, as far as `factor` goes.
fn solve(factor: &[Vec<f64>], target: ArrayView1<f64>) -> Vec<f64> {
    let mut solution = Vec::with_capacity(factor.len() + 1);
    for (index, row) in factor.iter().enumerate() {
        solution.push((target[index] - dot(&solution, row)) / row[index]);
    }
    solution
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
