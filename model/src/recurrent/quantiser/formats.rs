//! Number formats, and how they follow from ranges.

use ndarray::{Array1, Zip};

use super::calibration::Range;
use super::{Scheme, affine};
use crate::fixed;
use crate::golden::BeatFormat;

/// How far past its calibrated range the input can go before it saturates.
pub const INPUT_HEADROOM: f64 = 1.25;
/// The same for values inside the network.
pub const HEADROOM: f64 = 1.5;
/// Channels share one scale about zero unless that would cost one of them more than this factor in precision.
const ALIKE: f64 = 8.0;
/// The tanh table's index reaches from minus this to plus this. Beyond it, tanh is within 0.0007 of ±1.
const TANH_REACH: f64 = 4.0;

/// What a vector of integers means: real = `scale` × integer + `offset`, channel by channel.
#[derive(Clone, Debug)]
pub struct Format {
    pub scale: Array1<f64>,
    pub offset: Array1<f64>,
    pub bits: u32,
}

impl Format {
    pub fn uniform(width: usize, scale: f64, bits: u32) -> Self {
        Self { scale: Array1::from_elem(width, scale), offset: Array1::zeros(width), bits }
    }

    /// One scale about zero that holds `range` with `headroom`.
    pub fn about_zero(range: &Range, headroom: f64, bits: u32) -> Self {
        Self::uniform(range.low.len(), step(range.peak() * headroom, bits), bits)
    }

    /// [`about_zero`](Self::about_zero) if the channels are alike, else a scale and an offset for each.
    pub fn fitting(range: &Range, headroom: f64, bits: u32) -> Self {
        let (reach, peak) = ((&range.high - &range.low) / 2.0, range.peak());
        let centre = &range.low + &reach;
        if reach.iter().all(|&reach| reach == 0.0 || reach * ALIKE >= peak) {
            return Self::about_zero(range, headroom, bits);
        }
        // A channel that never moved says nothing of its range. Allow it its own size, or else the widest channel's.
        let widest = reach.fold(0.0, |widest, reach| reach.max(widest));
        let scale = Zip::from(&reach).and(&centre).map_collect(|&reach, &centre| {
            step([reach, centre.abs(), widest].into_iter().find(|&size| size > 0.0).unwrap_or(0.0) * headroom, bits)
        });
        Self { scale, offset: centre, bits }.with_whole_zeros()
    }

    /// Moves each offset to a multiple of its scale, so that it can be a stream's zero point.
    pub fn with_whole_zeros(self) -> Self {
        Self { offset: (&self.offset / &self.scale).round() * &self.scale, ..self }
    }

    /// The scale, if all channels have the same and no offset.
    pub fn plain_scale(&self) -> Option<f64> {
        let first = self.scale[0];
        (self.scale.iter().all(|&scale| scale == first) && self.offset.iter().all(|&offset| offset == 0.0))
            .then_some(first)
    }

    /// The same format on a stream.
    pub fn beats(&self) -> BeatFormat {
        let zero = self.offset.iter().zip(&self.scale).map(|(offset, scale)| fixed::nearest(-offset / scale));
        BeatFormat { bits: self.bits, scale: self.scale.to_vec(), zero: zero.collect() }
    }
}

/// The scale at which `bits` bits reach ±`reach`. A value that was never seen off zero gets ±1.
pub fn step(reach: f64, bits: u32) -> f64 {
    (if reach > 0.0 { reach } else { 1.0 }) / f64::from(1 << (bits - 1))
}

/// The least power of two that is at least `value`.
pub fn power_of_two_above(value: f64) -> f64 {
    value.log2().ceil().exp2()
}

impl Scheme {
    /// The format of a value that is free to have any.
    pub(super) fn format(self, range: &Range, headroom: f64, bits: u32) -> Format {
        match self {
            Self::Symmetric => Format::fitting(range, headroom, bits),
            Self::Affine => affine::format(range, bits),
        }
    }

    /// The width of the tanh table's index, with its sign, and the value at which it ends.
    pub(super) fn tanh_index(self, act_bits: u32) -> (u32, f64) {
        match self {
            // Up to 9 bits, a step of the index is a step of the result. Beyond that, block RAM sets the limit.
            Self::Symmetric => ((act_bits + 2).min(if act_bits > 12 { 12 } else { 11 }), TANH_REACH),
            Self::Affine => (act_bits, affine::tanh_reach(act_bits)),
        }
    }
}

/// The tangent of the middle of each step of the index from 0 to `reach`, as fractions of `act_bits` bits.
pub fn tanh_table((index_bits, reach): (u32, f64), act_bits: u32) -> Array1<i16> {
    let entry = |index: usize| ((index as f64 + 0.5) * step(reach, index_bits)).tanh() / step(1.0, act_bits);
    Array1::from_shape_fn(1 << (index_bits - 1), |index| fixed::saturate(fixed::nearest(entry(index)), act_bits) as i16)
}
