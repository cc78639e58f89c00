//! The pen paper's score: movements are summed to a trajectory, and compared with the true one by Fréchet distance.

use ndarray::{ArrayView2, ArrayView3, Axis};
use rayon::prelude::*;

/// A place in a plane or in space.
pub type Point = [f64; 3];

/// The origin, and the place after each of the movements `[steps, 2 or 3]`.
pub fn trajectory(movements: ArrayView2<f32>) -> Vec<Point> {
    let places = movements.outer_iter().scan([0.0; 3], |place: &mut Point, movement| {
        place.iter_mut().zip(movement).for_each(|(place, &movement)| *place += f64::from(movement));
        Some(*place)
    });
    [[0.0; 3]].into_iter().chain(places).collect()
}

/// The discrete Fréchet distance: the shortest leash with which two walkers, neither going back, cover both curves.
pub fn frechet(one: &[Point], other: &[Point]) -> f64 {
    // Walking in step bounds the leash, so only the pairs that a leash of that length reaches are visited.
    let at = |curve: &[Point], index: usize| curve[index.min(curve.len() - 1)];
    let in_step = (0..one.len().max(other.len())).map(|index| squared(at(one, index), at(other, index)));
    let bound = in_step.fold(0.0, f64::max);

    let mut leash = vec![f64::INFINITY; other.len()];
    let (mut first, mut last) = (0, 0);
    for (row, &point) in one.iter().enumerate() {
        let (mut left, mut diagonal) = (f64::INFINITY, if row == 0 { 0.0 } else { f64::INFINITY });
        let (above_first, above_last) = (first, last);
        for column in above_first..other.len() {
            let needed = squared(point, other[column]).max(leash[column].min(left).min(diagonal));
            (diagonal, left) = (leash[column], if needed <= bound { needed } else { f64::INFINITY });
            leash[column] = left;
            match left.is_finite() {
                true => last = column,
                false if column > above_last => break,
                false => first += usize::from(column == first),
            }
        }
    }
    leash[other.len() - 1].sqrt()
}

/// The Fréchet distance over the truth's length. `None` if the truth does not move.
pub(super) fn distance(given: &[Point], truth: &[Point]) -> Option<f64> {
    let length: f64 = truth.windows(2).map(|pair| squared(pair[0], pair[1]).sqrt()).sum();
    (length > 0.0).then(|| frechet(given, truth) / length)
}

/// The mean of [`distance`] over inputs.
pub(super) fn mean_distance(given: ArrayView3<f32>, truth: ArrayView3<f32>) -> Option<f64> {
    let of = |movements: ArrayView3<f32>, input| trajectory(movements.index_axis(Axis(0), input));
    let each: Vec<f64> =
        (0..truth.dim().0).into_par_iter().filter_map(|input| distance(&of(given, input), &of(truth, input))).collect();
    (!each.is_empty()).then(|| each.iter().sum::<f64>() / each.len() as f64)
}

fn squared(one: Point, other: Point) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum()
}
