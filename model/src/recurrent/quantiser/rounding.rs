//! Rounding weights so that their errors cancel on real data.
//!
//! A layer's inputs are strongly correlated, so the error of one rounded weight can largely be made up by those not
//! yet rounded. This is Babai's nearest-plane method, in the metric of the inputs' covariance.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use crate::fixed;

/// The share of the inputs' mean square that is taken to be uncorrelated, so that other data is served well too.
const DAMPING: f64 = 0.003;
/// Factorising takes the cube of the number of columns. Past this many, each weight is rounded on its own.
const MAX_COLUMNS: usize = 1024;

/// Integers of `bits` bits for `weights`, which are `[rows, columns]` and multiply values like the rows of `samples`.
/// Also returns the mean of what the rounding takes from each row's sum.
pub fn round(weights: ArrayView2<f64>, samples: Option<Array2<f64>>, bits: u32) -> (Array2<i16>, Array1<f64>) {
    let nearest = |weight: f64| fixed::saturate(fixed::nearest(weight), bits) as i16;
    let columns = weights.ncols();
    let Some(samples) = samples.filter(|samples| columns <= MAX_COLUMNS && samples.nrows() > columns) else {
        return (weights.mapv(nearest), Array1::zeros(weights.nrows()));
    };
    let mean = samples.mean_axis(Axis(0)).expect("there are samples");
    let damping = DAMPING * samples.pow2().mean().unwrap_or(0.0) + 1.0;
    let centred = samples - &mean;
    let factor =
        cholesky(centred.t().dot(&centred) / centred.nrows() as f64 + Array2::from_diag_elem(columns, damping));

    let (mut rounded, mut errors) = (Array2::zeros(weights.dim()), Array2::zeros(weights.dim()));
    for column in (0..columns).rev() {
        let owed = errors.slice(s![.., column + 1..]).dot(&factor.slice(s![column + 1.., column]));
        let chosen = (owed / factor[(column, column)] + weights.column(column)).mapv(nearest);
        errors.column_mut(column).assign(&(&weights.column(column) - chosen.mapv(f64::from)));
        rounded.column_mut(column).assign(&chosen);
    }
    (rounded, errors.dot(&mean))
}

/// The lower triangle `L` of a positive definite matrix `L Lᵀ`. The rest is left as it was.
fn cholesky(mut matrix: Array2<f64>) -> Array2<f64> {
    for column in 0..matrix.ncols() {
        for row in column..matrix.nrows() {
            let rest = matrix[(row, column)] - matrix.slice(s![row, ..column]).dot(&matrix.slice(s![column, ..column]));
            matrix[(row, column)] = if row == column { rest.sqrt() } else { rest / matrix[(column, column)] };
        }
    }
    matrix
}
