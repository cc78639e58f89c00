//! Choosing a filter's weights from their grid, so that its sums come near to those that are wanted.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rayon::prelude::*;

use super::grid::Grid;
use crate::nearest_plane::Metric;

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
    metric: Metric,
}

impl Fit {
    pub fn new(mut samples: Array2<f64>) -> Self {
        let (count, inputs) = samples.dim();
        let means = samples.sum_axis(Axis(0)) / count as f64;
        samples -= &means;
        let covariance = samples.t().dot(&samples);
        let floor = DAMPING * covariance.diag().mean().unwrap_or(0.0) + 1.0;
        let damping = DAMPING + inputs as f64 / count as f64;
        let metric = Metric::new(covariance.view(), |variance| variance * damping + floor);
        Self { energy: means.pow2() * count as f64 + covariance.diag(), samples, metric }
    }

    /// The stored weights of sums whose unrounded ones are `gains`, and that should give the columns of `wanted`.
    pub fn weights(&self, grid: Grid, gains: &[Vec<f64>], wanted: ArrayView2<f64>) -> Vec<Vec<i32>> {
        let weights = Array2::from_shape_fn((self.energy.len(), gains.len()), |(input, sum)| gains[sum][input]);
        let misses = self.samples.t().dot(&(&wanted - self.samples.dot(&weights)));
        gains.par_iter().enumerate().map(|(sum, gains)| self.round(grid, gains, misses.column(sum))).collect()
    }

    fn round(&self, grid: Grid, gains: &[f64], misses: ArrayView1<f64>) -> Vec<i32> {
        let mut stored = vec![0; gains.len()];
        self.metric.round(gains, Some(misses), |input, ideal| {
            stored[input] = grid.quietest(ideal, self.energy[input] / self.metric.unexplained(input));
            grid.gain(stored[input])
        });
        stored
    }
}
