//! TinyCowNet's affine scheme (Bartels et al., 2022, equations 34 to 41), as operations that the same core runs.
//!
//! Each weight matrix has a scale and a zero point of its own, so its product cannot share an accumulator with another
//! term. It becomes an operation by itself, and the sum then multiplies its result by S₁S₂/S₃.

use ndarray::{Array1, Array2};

use super::calibration::Range;
use super::formats::Format;
use super::lower::{Lowering, Stored, Weights};
use super::scale::Weighted;
use crate::fixed;
use crate::recurrent::check::MAX_BITS;
use crate::recurrent::{Function, Operation, Source, Term};

/// The scale and the zero point that spread `values`, and zero, over `bits` unsigned bits (equations 35 to 37).
fn grid<'a>(values: impl IntoIterator<Item = &'a f64>, bits: u32) -> (f64, i64) {
    let (least, most) = values.into_iter().fold((0.0, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    let scale = if most > least { (most - least) / levels(bits) } else { 1.0 };
    (scale, fixed::nearest(-least / scale))
}

fn levels(bits: u32) -> f64 {
    f64::from(bits).exp2() - 1.0
}

/// One scale and zero point for all of `range`. The integers are the paper's less half their span, so they are signed.
pub fn format(range: &Range, bits: u32) -> Format {
    let (scale, zero) = grid(range.low.iter().chain(&range.high), bits);
    let offset = scale * (-fixed::range(bits).0 - zero) as f64;
    Format { offset: Array1::from_elem(range.low.len(), offset), ..Format::uniform(range.low.len(), scale, bits) }
}

/// The reach of a tanh table that spreads the paper's range of 6 over an index of `bits` bits.
pub fn tanh_reach(bits: u32) -> f64 {
    3.0 * (levels(bits) + 1.0) / levels(bits)
}

/// `bias` at three times the width of a weight, over the range of the result's `format`.
pub fn bias(bias: Array1<f64>, format: &Format, weight_bits: u32) -> Array1<f64> {
    let step = &format.scale * (levels(format.bits) / levels(3 * weight_bits));
    (bias / &step).round() * step
}

impl Lowering<'_> {
    /// Appends the operation that gives the product of a matrix, and returns the term that rescales it.
    pub fn separate(&mut self, term: Weighted, layer: usize) -> Weighted {
        let Weighted { node, stored, weights: Weights { values, diagonal: false } } = term else { return term };
        // The zero point is taken from each weight here, which is why they are stored with one more bit.
        let bits = self.stored_weight_bits() - 1;
        let (scale, zero) = grid(&values, bits);
        let weights =
            values.mapv(|real| ((fixed::nearest(real / scale) + zero).clamp(0, (1 << bits) - 1) - zero) as i16);

        let rows = weights.nrows();
        let heaviest = weights.outer_iter().map(|row| row.iter().map(|&weight| i64::from(weight).abs()).sum()).max();
        let needed = fixed::signed_bits(heaviest.unwrap_or(0)) + stored.format.bits - 1;
        let least = needed.saturating_sub(MAX_BITS) as i32;
        let shift = self.choose_shift(least, least..=least + 1);
        let (terms, bias) = (vec![Term::Matrix { source: stored.source, weights }], Array1::zeros(rows));
        self.operations.push(Operation { layer, terms, bias, shift, bits: MAX_BITS, function: Function::Linear });

        let source = Source::Result(self.operations.len() - 1);
        let values = Array2::from_elem((rows, 1), scale * f64::from(shift).exp2());
        let stored = Stored { source, format: Format::uniform(rows, 1.0, MAX_BITS) };
        Weighted { node, stored, weights: Weights { values, diagonal: true } }
    }
}
