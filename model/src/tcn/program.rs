//! The integer model, as a model file stores it.

use ndarray::{Array1, Array3};
use serde::{Deserialize, Serialize};

use super::Options;
use crate::fixed;
use crate::float::Pool;
use crate::golden::BeatFormat;

/// A quantised network without recurrence. Its first layer is the input and its last the output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// What it was quantised with.
    pub options: Options,
    /// What the input beats mean.
    pub input: BeatFormat,
    /// What the output beats mean.
    pub output: BeatFormat,
    /// The layers; each reads only earlier ones.
    pub layers: Vec<Layer>,
}

/// A sequence of vectors of `act_bits` bits, and how it is computed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// The user's name for it.
    pub name: String,
    /// The layer of the float network whose values these stand for.
    pub origin: usize,
    /// The real value of one unit, for each channel.
    #[serde(with = "crate::attachment")]
    pub scale: Array1<f64>,
    /// The real value of zero, for each channel.
    #[serde(with = "crate::attachment")]
    pub centre: Array1<f64>,
    /// How it is computed.
    pub op: Op,
}

/// What a [`Layer`] does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    /// Takes each beat, shifted left by `gain`, as a sum to finish. This is where input normalisation happens.
    Input { gain: u32, finish: Finish },
    /// Sums of products.
    Filter(Filter),
    /// Reduces a layer to one step. A mean is rounded, and covers at most [`Program::MEAN_STEPS`] steps.
    Pool { source: usize, kind: Pool },
}

/// `y[t, o] = finish(Σ weights[k, i, o] × source_k[stride t + offset_k, i])`, with zeros outside a source.
///
/// A convolution has several taps on one source, a dense layer has one tap, and a sum has a tap on each source and a
/// group for each channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    /// Where its inputs come from.
    pub taps: Vec<Tap>,
    /// The source steps between its own.
    pub stride: usize,
    /// How many steps fewer than its source it has, before the stride thins them.
    pub trim: i64,
    /// How many equal, separate groups the channels form.
    pub groups: usize,
    /// `[taps, inputs / groups, outputs]`.
    #[serde(with = "crate::attachment")]
    pub weights: Array3<i32>,
    /// How a weight and a value are multiplied.
    pub product: Product,
    /// What becomes of each sum.
    pub finish: Finish,
}

/// One step of one source that a [`Filter`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tap {
    /// The layer.
    pub source: usize,
    /// The step of it that the filter's first step reads.
    pub offset: i64,
}

/// How a weight and a value are multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Product {
    /// The true product.
    Exact,
    /// Mitchell's product, rounded toward zero. Weights have `fraction` bits after the point, and none but zero is
    /// smaller than one.
    Mitchell { fraction: u32 },
}

/// From a sum to a value: add a bias, round off low bits, scale what is negative, and saturate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    /// For each channel.
    #[serde(with = "crate::attachment")]
    pub bias: Array1<i64>,
    /// How many bits to round off, for each channel.
    #[serde(with = "crate::attachment")]
    pub shift: Array1<u8>,
    /// What negative values are multiplied by: 0 for a ReLU, and [`Finish::LINEAR`] for no activation.
    pub slope: i64,
}

impl Finish {
    /// The fraction bits of a slope.
    pub const SLOPE_BITS: u32 = 10;
    /// A slope of one.
    pub const LINEAR: i64 = 1 << Self::SLOPE_BITS;

    /// A channel's value, before it saturates.
    #[inline]
    pub fn unsaturated(&self, channel: usize, sum: i64) -> i64 {
        let value = fixed::round(sum + self.bias[channel], self.shift[channel].into());
        if value < 0 { fixed::round(value * self.slope, Self::SLOPE_BITS) } else { value }
    }
}

/// Which steps a layer has: step `t` exists once the input has more than `period × t + lead` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The input steps between its own.
    pub period: i64,
    /// The input steps that unpadded convolutions use up.
    pub lead: i64,
    /// It comes after the pooling, so it has only its first step.
    pub pooled: bool,
}

impl Extent {
    /// Its steps, for an input of `steps` steps.
    pub fn steps(self, steps: usize) -> usize {
        let count = ((steps as i64 - 1 - self.lead).div_euclid(self.period) + 1).max(0) as usize;
        if self.pooled { count.min(1) } else { count }
    }
}

impl Layer {
    /// Its channels.
    pub fn width(&self) -> usize {
        self.scale.len()
    }

    /// Its filter, if it is one.
    pub fn filter(&self) -> Option<&Filter> {
        if let Op::Filter(filter) = &self.op { Some(filter) } else { None }
    }

    /// What it reads.
    pub fn taps(&self) -> Vec<Tap> {
        match &self.op {
            Op::Input { .. } => Vec::new(),
            Op::Filter(filter) => filter.taps.clone(),
            &Op::Pool { source, .. } => vec![Tap { source, offset: 0 }],
        }
    }

    /// What becomes of its sums, if it has any.
    pub fn finish(&self) -> Option<&Finish> {
        match &self.op {
            Op::Input { finish, .. } | Op::Filter(Filter { finish, .. }) => Some(finish),
            Op::Pool { .. } => None,
        }
    }

    /// Its extent, given those of the layers before it.
    pub(super) fn extent(&self, earlier: &[Extent]) -> Extent {
        match &self.op {
            Op::Input { .. } => Extent { period: 1, lead: 0, pooled: false },
            Op::Pool { source, .. } => Extent { pooled: true, ..earlier[*source] },
            Op::Filter(filter) => filter.extent(earlier),
        }
    }
}

impl Filter {
    /// Whether it only adds its sources, channel by channel: each weight is a power of two that aligns a scale.
    pub fn is_sum(&self) -> bool {
        let aligns = |&weight: &i32| weight > 0 && weight.count_ones() == 1;
        let pointwise = self.taps.iter().all(|tap| tap.offset == 0) && self.weights.dim().1 == 1;
        pointwise && self.product == Product::Exact && self.weights.iter().all(aligns)
    }

    /// The most that the size of any of its sums can be, with values of `act_bits` bits.
    pub fn largest_sum(&self, act_bits: u32) -> i128 {
        let fraction = if let Product::Mitchell { fraction } = self.product { fraction } else { 0 };
        let outputs = self.weights.axis_iter(ndarray::Axis(2));
        let sizes = outputs.map(|weights| weights.iter().map(|&weight| i128::from(weight).abs()).sum::<i128>());
        sizes.max().unwrap_or(0) << (act_bits - 1) >> fraction
    }

    pub(super) fn extent(&self, earlier: &[Extent]) -> Extent {
        let shortest = self.taps.iter().map(|tap| earlier[tap.source]).max_by_key(|extent| extent.lead);
        let Extent { period, lead, pooled } = shortest.expect("a filter has taps");
        Extent { period: period * self.stride as i64, lead: lead + period * self.trim, pooled }
    }
}

impl Program {
    /// The steps after which a mean stops counting.
    pub const MEAN_STEPS: usize = (1 << 24) - 1;

    /// Each layer's extent.
    pub fn extents(&self) -> Vec<Extent> {
        self.layers.iter().fold(Vec::new(), |mut extents, layer| {
            extents.push(layer.extent(&extents));
            extents
        })
    }

    /// The weights and biases of the convolutions and dense layers.
    pub fn stored_weights(&self) -> usize {
        self.layers.iter().map(Layer::stored_weights).sum()
    }

    /// The bytes that [`stored_weights`](Self::stored_weights) take at `weight_bits` each.
    pub fn rom_bytes(&self) -> usize {
        (self.stored_weights() * self.options.weight_bits as usize).div_ceil(8)
    }
}

impl Layer {
    /// Its filter, unless that only adds.
    pub(super) fn weighted(&self) -> Option<&Filter> {
        self.filter().filter(|filter| !filter.is_sum())
    }

    pub(super) fn stored_weights(&self) -> usize {
        self.weighted().map_or(0, |filter| filter.weights.len() + self.width())
    }
}
