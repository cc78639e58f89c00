//! Choosing an operation's integer weights, so that their errors cancel on the calibration data.

use ndarray::{Array1, Array2, ArrayView2, Axis};

use crate::fixed;
use crate::nearest_plane::Metric;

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
    let metric = Metric::new((centred.t().dot(&centred) / centred.nrows() as f64).view(), |_| damping);

    let mut rounded = Array2::zeros(weights.dim());
    for (weights, mut rounded) in weights.outer_iter().zip(rounded.outer_iter_mut()) {
        metric.round(&weights.to_vec(), None, |column, ideal| {
            rounded[column] = nearest(ideal);
            rounded[column].into()
        });
    }
    let lost = (&weights - rounded.mapv(f64::from)).dot(&mean);
    (rounded, lost)
}
