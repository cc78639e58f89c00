//! A filter's sums of products. They are added up as `f64`, which holds every one of them exactly.

use multiversion::multiversion;
use ndarray::{Array2, ArrayView2, Axis};

use super::{Filter, Product, Tap, mitchell};

/// The sums that are held in registers together.
const BLOCK: usize = 16;

impl Filter {
    /// The sums of its first `steps` steps.
    pub(super) fn sums(&self, values: &[Array2<i32>], steps: usize) -> Array2<i64> {
        let mut sums = vec![0.0; steps * self.weights.dim().2];
        accumulate(self, values, &mut sums);
        let sums = sums.into_iter().map(|sum| sum as i64).collect();
        Array2::from_shape_vec((steps, self.weights.dim().2), sums).expect("a sum for each step and output")
    }

    /// The values that a tap reads at a step, unless that is in the padding.
    pub(super) fn row<'a>(&self, tap: Tap, step: usize, source: ArrayView2<'a, i32>) -> Option<&'a [i32]> {
        let at = usize::try_from((self.stride * step) as i64 + tap.offset).ok().filter(|&at| at < source.nrows())?;
        source.index_axis_move(Axis(0), at).to_slice()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn accumulate(filter: &Filter, values: &[Array2<i32>], sums: &mut [f64]) {
    match filter.product {
        Product::Exact => accumulate_by(filter, values, sums, f64::from, |value, weight| value * weight),
        Product::Mitchell { fraction } => {
            // Zero has no logarithm. The products of its stand-in round to zero.
            let unit = 1.0 / f64::from(1 << fraction);
            let operand = |weight| if weight == 0 { 1e-30 } else { f64::from(weight) * unit };
            accumulate_by(filter, values, sums, operand, |value, weight| mitchell::real_product(value, weight).trunc());
        }
    }
}

/// `product` is given a value that is not zero, and the `operand` of a weight.
#[inline(always)]
fn accumulate_by(
    filter: &Filter,
    values: &[Array2<i32>],
    sums: &mut [f64],
    operand: impl Fn(i32) -> f64,
    product: impl Fn(f64, f64) -> f64,
) {
    let (taps, inputs, outputs) = filter.weights.dim();
    let stored = filter.weights.as_standard_layout();
    // The last block may read past the last weight.
    let mut weights = vec![1.0; stored.len() + BLOCK];
    for (weight, &stored) in weights.iter_mut().zip(stored.as_slice().expect("the layout is standard")) {
        *weight = operand(stored);
    }

    // A step's rows of values, and a group's values that are not zero: each with where its weights start.
    let (mut rows, mut terms) = (Vec::new(), vec![(0.0, 0); taps * inputs]);
    for (step, sums) in sums.chunks_mut(outputs).enumerate() {
        rows.clear();
        for (index, tap) in filter.taps.iter().enumerate() {
            rows.extend(filter.row(*tap, step, values[tap.source].view()).map(|row| (row, index * inputs * outputs)));
        }
        if inputs == 1 && filter.groups == outputs {
            for &(row, start) in &rows {
                for ((sum, &value), &weight) in sums.iter_mut().zip(row).zip(&weights[start..]) {
                    *sum += if value == 0 { 0.0 } else { product(value.into(), weight) };
                }
            }
            continue;
        }
        let filters = outputs / filter.groups;
        for (group, sums) in sums.chunks_mut(filters).enumerate() {
            let mut count = 0;
            for &(row, start) in &rows {
                for (input, &value) in row[group * inputs..][..inputs].iter().enumerate() {
                    terms[count] = (f64::from(value), start + input * outputs + group * filters);
                    count += usize::from(value != 0);
                }
            }
            for (index, sums) in sums.chunks_mut(BLOCK).enumerate() {
                let mut block = [0.0; BLOCK];
                for &(value, start) in &terms[..count] {
                    for (sum, &weight) in block.iter_mut().zip(&weights[start + index * BLOCK..][..BLOCK]) {
                        *sum += product(value, weight);
                    }
                }
                sums.copy_from_slice(&block[..sums.len()]);
            }
        }
    }
}
