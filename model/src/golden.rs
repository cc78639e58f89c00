//! What every integer model offers: plain arithmetic from input beats to output beats, with no notion of cycles.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::fixed;

/// The reference that the hardware must equal, bit for bit.
pub trait Golden: Sync {
    /// What the input beats mean.
    fn input(&self) -> &BeatFormat;

    /// What the output beats mean.
    fn output(&self) -> &BeatFormat;

    /// How many beats answer an input of `steps` steps. Zero if that is too few steps for an answer.
    fn output_beats(&self, steps: usize) -> usize;

    /// The output beats for one input, a whole number of steps long. Values beyond the input range saturate.
    fn infer(&self, beats: &[i64]) -> Vec<i64>;

    /// [`infer`](Self::infer) for many inputs, on one thread.
    fn infer_many(&self, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
        inputs.iter().map(|beats| self.infer(beats)).collect()
    }

    /// The multiply-accumulates for an input of `steps` steps.
    fn macs(&self, steps: usize) -> u64;

    /// The layers, in order.
    fn layers(&self) -> Vec<LayerSummary>;

    /// Refuses a model that is not consistent with itself. After it, no method here panics or overflows.
    fn check(&self) -> Result<()>;
}

/// The numbers on a stream: real = `scale` × (value − `zero`). Channels run within a step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BeatFormat {
    /// The bits of two's complement that a value uses.
    pub bits: u32,
    /// One for each channel.
    pub scale: Vec<f64>,
    /// One for each channel.
    pub zero: Vec<i64>,
}

impl BeatFormat {
    /// The same scale for every channel, around zero.
    pub fn uniform(channels: usize, bits: u32, scale: f64) -> Self {
        Self { bits, scale: vec![scale; channels], zero: vec![0; channels] }
    }

    /// The beats in a step.
    pub fn channels(&self) -> usize {
        self.scale.len()
    }

    /// The width of `tdata`: `bits`, rounded up to whole bytes.
    pub fn beat_bits(&self) -> u32 {
        self.bits.next_multiple_of(8)
    }

    /// The nearest beats to whole steps of real values. They saturate at the width of `tdata`, not at `bits`.
    pub fn encode(&self, reals: impl IntoIterator<Item = f32>) -> Vec<i64> {
        let reals = Vec::from_iter(reals);
        self.encoder(reals.len())(&reals)
    }

    /// The same for any number of inputs of `beats` beats.
    pub fn encoder(&self, beats: usize) -> impl Fn(&[f32]) -> Vec<i64> + Sync + use<> {
        let scales = Vec::from_iter(self.scale.iter().copied().cycle().take(beats));
        let zeros = Vec::from_iter(self.zero.iter().map(|&zero| zero as f64).cycle().take(beats));
        let range = fixed::range(self.beat_bits());
        move |reals| nearest_beats(reals, &scales, &zeros, range)
    }

    /// The real values of whole steps of beats.
    pub fn decode<'a>(&'a self, beats: &'a [i64]) -> impl Iterator<Item = f32> + 'a {
        beats.iter().zip((0..self.channels()).cycle()).map(|(&beat, channel)| self.real(channel, beat) as f32)
    }

    /// What a beat of this channel stands for.
    #[inline]
    pub fn real(&self, channel: usize, beat: i64) -> f64 {
        self.scale[channel] * (beat - self.zero[channel]) as f64
    }

    /// Refuses a format that no quantiser makes.
    pub fn check(&self) -> Result<()> {
        ensure!((1..=32).contains(&self.bits), "a stream has values of {} bits", self.bits);
        ensure!(self.channels() > 0 && self.zero.len() == self.channels(), "a stream lacks a scale or zero");
        ensure!(self.scale.iter().all(|scale| scale.is_normal()), "a stream has a scale of zero");
        ensure!(self.zero.iter().all(|&zero| fixed::signed_bits(zero) <= 48), "a stream has a zero out of range");
        Ok(())
    }
}

/// [`fixed::nearest`] and saturation, in a form that vectorises.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn nearest_beats(reals: &[f32], scales: &[f64], zeros: &[f64], (least, most): (i64, i64)) -> Vec<i64> {
    // Added to a whole number, this leaves it in the low bits.
    const ALIGNING: f64 = (3u64 << 51) as f64;
    let mut beats = vec![0; reals.len()];
    for (beat, ((&real, scale), zero)) in beats.iter_mut().zip(reals.iter().zip(scales).zip(zeros)) {
        let whole = (f64::from(real) / scale + zero + 0.5).floor().max(least as f64).min(most as f64);
        *beat = (whole + ALIGNING).to_bits().wrapping_sub(ALIGNING.to_bits()) as i64;
    }
    beats
}

/// One row of the table of layers that `info` and the data sheet show.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LayerSummary {
    /// The user's name for it.
    pub name: String,
    /// What it is, such as `GRU 24 -> 24`.
    pub kind: String,
    /// The weights and biases that the hardware stores.
    pub weights: usize,
    /// Its number formats, in a few words.
    pub formats: String,
}

/// What quantisation cost at one layer's output, on the calibration data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LayerError {
    /// The user's name for the layer.
    pub name: String,
    /// The mean absolute difference from the float network.
    pub mean_error: f64,
    /// The RMS difference over the RMS of the float network's values.
    pub relative_error: f64,
    /// The RMS difference over their standard deviation, which an offset does not flatter.
    pub error_over_spread: f64,
    /// The share of values that saturated.
    pub saturated: f64,
}

/// Sums up the differences between one layer's float and integer values.
#[derive(Clone, Debug, Default)]
pub struct ErrorTally {
    count: u64,
    saturated: u64,
    absolute: f64,
    squared: f64,
    sum: f64,
    signal: f64,
}

impl ErrorTally {
    /// Counts one value: the float network's, the real meaning of the integer model's, and whether that saturated.
    pub fn add(&mut self, float: f32, quantised: f64, saturated: bool) {
        let error = quantised - f64::from(float);
        self.count += 1;
        self.saturated += u64::from(saturated);
        self.absolute += error.abs();
        self.squared += error * error;
        self.sum += f64::from(float);
        self.signal += f64::from(float).powi(2);
    }

    /// The result, under the layer's name.
    pub fn finish(&self, name: &str) -> LayerError {
        let count = self.count.max(1) as f64;
        let spread = (self.signal - self.sum * self.sum / count).max(1e-14 * self.signal).max(f64::MIN_POSITIVE);
        LayerError {
            error_over_spread: (self.squared / spread).sqrt().min(f32::MAX.into()),
            name: name.to_owned(),
            mean_error: self.absolute / count,
            relative_error: (self.squared / self.signal.max(f64::MIN_POSITIVE)).sqrt().min(f32::MAX.into()),
            saturated: self.saturated as f64 / count,
        }
    }
}
