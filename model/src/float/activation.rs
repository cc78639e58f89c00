//! The activation functions.

use ndarray::ArrayViewMut1;
use serde::{Deserialize, Serialize};

/// A function of one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Activation {
    /// The hyperbolic tangent.
    Tanh,
    /// `1 / (1 + e^-x)`.
    Sigmoid,
    /// `alpha x + beta`, held between 0 and 1.
    HardSigmoid { alpha: f32, beta: f32 },
    /// `max(x, 0)`.
    Relu,
    /// `x`, or `slope x` below zero.
    LeakyRelu { slope: f32 },
}

impl Activation {
    /// Its parameters.
    pub fn numbers(&self) -> Vec<&f32> {
        match self {
            Self::HardSigmoid { alpha, beta } => vec![alpha, beta],
            Self::LeakyRelu { slope } => vec![slope],
            Self::Tanh | Self::Sigmoid | Self::Relu => Vec::new(),
        }
    }

    /// The function's value at `x`.
    #[inline]
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Self::Tanh => x.tanh(),
            Self::Sigmoid => 1.0 / (1.0 + (-x).exp()),
            Self::HardSigmoid { alpha, beta } => (alpha * x + beta).clamp(0.0, 1.0),
            Self::Relu => x.max(0.0),
            Self::LeakyRelu { slope } if x < 0.0 => slope * x,
            Self::LeakyRelu { .. } => x,
        }
    }
}

/// Turns logits into shares. Returns what must be taken from a logit to give its share's logarithm.
pub fn softmax(mut logits: ArrayViewMut1<f32>) -> f32 {
    let largest = logits.fold(f32::NEG_INFINITY, |largest, &logit| largest.max(logit));
    logits.mapv_inplace(|logit| (logit - largest).exp());
    let sum = logits.sum();
    logits /= sum;
    largest + sum.ln()
}
