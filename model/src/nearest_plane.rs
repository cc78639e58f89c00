//! Rounding weights so that their errors cancel on real data: Babai's nearest-plane method.
//!
//! A sum's inputs are correlated, so the error of one rounded weight can largely be made up by those not yet rounded.
//! With `L Lᵀ` the inputs' covariance, errors `e` cost `|Lᵀ e|²`. Rounding from the last weight to the first sets each
//! row of `Lᵀ e` as near to zero as the grid allows.

use ndarray::{ArrayView1, ArrayView2};

/// What the errors of a sum's weights cost.
pub struct Metric {
    /// The rows of `L`, each up to the diagonal.
    factor: Vec<Vec<f64>>,
}

impl Metric {
    /// `own` is added to each input's variance, so that the sample cannot mislead. It must be positive.
    pub fn new(covariance: ArrayView2<f64>, own: impl Fn(f64) -> f64) -> Self {
        let mut metric = Self { factor: Vec::new() };
        for (index, covariances) in covariance.outer_iter().enumerate() {
            let (mut row, variance) = (metric.solve(covariances), covariances[index]);
            row.push(((variance - dot(&row, &row)).max(-own(variance) / 2.0) + own(variance)).sqrt());
            metric.factor.push(row);
        }
        metric
    }

    /// The variance of an input that the inputs before it do not explain.
    pub fn unexplained(&self, input: usize) -> f64 {
        self.factor[input][input].powi(2)
    }

    /// Rounds one sum's `weights`. `choose` is given an input and its ideal weight, and returns the weight that it takes.
    ///
    /// `misses` is how what the unrounded sum misses by goes with each input. Least squares makes that up too.
    pub fn round(&self, weights: &[f64], misses: Option<ArrayView1<f64>>, mut choose: impl FnMut(usize, f64) -> f64) {
        let mut owed = misses.map_or_else(|| vec![0.0; weights.len()], |misses| self.solve(misses));
        for (index, row) in self.factor.iter().enumerate().rev() {
            let error = weights[index] - choose(index, weights[index] + owed[index] / row[index]);
            owed.iter_mut().zip(row).for_each(|(owed, share)| *owed += share * error);
        }
    }

    /// The `x` with `L x = target`, as far as the factor goes.
    fn solve(&self, target: ArrayView1<f64>) -> Vec<f64> {
        let mut solution = Vec::with_capacity(self.factor.len() + 1);
        for (index, row) in self.factor.iter().enumerate() {
            solution.push((target[index] - dot(&solution, row)) / row[index]);
        }
        solution
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
