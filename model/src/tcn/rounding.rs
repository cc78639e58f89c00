//! Rounding weights so that their errors cancel on the calibration data.
//!
//! A filter's inputs are correlated, so the error of one rounded weight can largely be made up by those not yet rounded.
//! With `L Lᵀ` the inputs' covariance, errors `e` cost `|Lᵀ e|²`. Rounding from the last weight to the first sets each
//! row of `Lᵀ e` as near to zero as the grid allows.

use ndarray::{Array2, Axis};

use super::grid::Grid;

/// The share of each input's variance that is taken to be its own, so that few samples cannot mislead.
const DAMPING: f64 = 0.05;
/// The inputs of a sum above which the factorisation would take too long.
pub const MAX_INPUTS: usize = 2048;

/// How much of each weight's error the earlier weights take up.
pub struct Feedback {
    factor: Vec<Vec<f64>>,
}

impl Feedback {
    /// From samples of a sum's inputs, one to a row. Their means are left for the bias to correct.
    pub fn new(mut samples: Array2<f32>) -> Self {
        let (count, inputs) = samples.dim();
        if let Some(mean) = samples.mean_axis(Axis(0)) {
            samples -= &mean;
        }
        let covariance = samples.t().dot(&samples).mapv(f64::from);
        let floor = 0.01 * covariance.diag().mean().unwrap_or(0.0) + 1.0;
        let damping = DAMPING + inputs as f64 / count.max(1) as f64;

        let mut factor: Vec<Vec<f64>> = Vec::new();
        for (index, covariances) in covariance.outer_iter().enumerate() {
            let mut row: Vec<f64> = Vec::new();
            for (column, earlier) in factor.iter().enumerate() {
                row.push((covariances[column] - dot(&row, earlier)) / earlier[column]);
            }
            let variance = covariances[index] * (1.0 + damping) + floor;
            row.push((variance - dot(&row, &row)).max(floor).sqrt());
            factor.push(row);
        }
        Self { factor }
    }

    /// The stored weights for one sum's `gains`.
    pub fn round(&self, grid: Grid, gains: &[f64]) -> Vec<i32> {
        let (mut stored, mut owed) = (vec![0; gains.len()], vec![0.0; gains.len()]);
        for (index, row) in self.factor.iter().enumerate().rev() {
            stored[index] = grid.nearest(gains[index] + owed[index] / row[index]);
            let error = gains[index] - grid.gain(stored[index]);
            owed.iter_mut().zip(row).for_each(|(owed, share)| *owed += share * error);
        }
        stored
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
