//! Letting rare spikes of the input saturate.
//!
//! The input and the state share an accumulator. So an input range that a few knocks on the sensor have stretched
//! leaves the state's weights only a few bits.

use anyhow::Result;
use ndarray::{ArrayView2, ArrayView3, Axis};

use super::calibration::Range;
use super::{Calibration, Options};
use crate::Golden;
use crate::float::Network;

/// At each end of a channel, one value in this many may be a spike.
const RARITY: usize = 2000;
/// Spikes are worth a trial if they stretch a channel's range by this factor.
const STRETCH: f64 = 2.0;
/// They saturate if that leaves at most this share of the squared error.
const GAIN: f64 = 0.5;

impl Calibration {
    /// Narrows the input's range to leave out spikes, if that brings the outputs much closer to float on `data`, and
    /// does no harm to the inputs that have the spikes.
    pub fn despite_spikes(self, network: &Network, data: ArrayView3<f32>, options: &Options) -> Result<Self> {
        let (low, high): (Vec<_>, Vec<_>) = data.axis_iter(Axis(2)).map(usual_range).unzip();
        let usual = Range { low: low.into(), high: high.into() };
        let (reach, usual_reach) = (&self.input.high - &self.input.low, &usual.high - &usual.low);
        if !reach.iter().zip(&usual_reach).any(|(&reach, &usual)| usual > 0.0 && reach > STRETCH * usual) {
            return Ok(self);
        }
        let has_spike = |input: ArrayView2<f32>| {
            input.indexed_iter().any(|((_, at), &value)| !(usual.low[at]..=usual.high[at]).contains(&value.into()))
        };
        let spiky: Vec<bool> = data.outer_iter().map(has_spike).collect();
        let float = network.forward(data)?;
        // The mean squared error of all inputs, and of the spiky ones.
        let errors = |calibration: &Self| -> Result<[f64; 2]> {
            let program = calibration.quantise(network, options)?.program;
            let inputs = Vec::from_iter(data.outer_iter().map(|input| program.input.encode(input.iter().copied())));
            let (mut sums, mut counts) = ([0.0; 2], [0.0; 2]);
            for (beats, float, &is_spiky) in itertools::izip!(program.infer_many(&inputs), float.outer_iter(), &spiky) {
                let error: f64 = program.output.decode(&beats).zip(float).map(|(a, b)| f64::from(a - b).powi(2)).sum();
                for kind in 0..=usize::from(is_spiky) {
                    (sums[kind], counts[kind]) = (sums[kind] + error, counts[kind] + 1.0);
                }
            }
            Ok([sums[0] / counts[0], sums[1] / counts[1]])
        };
        let narrow = Self { input: usual, ..self.clone() };
        let ([all_before, spiky_before], [all, spiky]) = (errors(&self)?, errors(&narrow)?);
        Ok(if all <= GAIN * all_before && spiky <= spiky_before.max(all_before) { narrow } else { self })
    }
}

/// The least and the most of a channel, less its spikes.
fn usual_range(channel: ArrayView2<f32>) -> (f64, f64) {
    let (mut values, spikes) = (Vec::from_iter(channel.iter().copied()), channel.len() / RARITY);
    let mut ranked = |rank| f64::from(*values.select_nth_unstable_by(rank, f32::total_cmp).1);
    (ranked(spikes), ranked(channel.len() - 1 - spikes))
}
