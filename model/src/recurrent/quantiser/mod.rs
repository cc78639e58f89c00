//! Post-training quantisation: from a float network and calibration data to a [`Program`].
//!
//! The network is flattened into one dataflow [`graph`], whose values' ranges the [`calibration`] measures. [`lower`]
//! groups its steps into sums, [`scale`] chooses each sum's number format, and [`rounding`] picks the integer weights.
//! [`spikes`] may narrow the input's range, and [`affine`] holds what TinyCowNet's scheme does differently.

mod affine;
mod calibration;
mod formats;
mod graph;
mod lower;
mod report;
mod rounding;
mod scale;
mod spikes;

use anyhow::{Result, ensure};
use ndarray::ArrayView3;
use serde::{Deserialize, Serialize};

pub use calibration::Calibration;
pub use report::Quantised;

use super::Program;
use super::check::MAX_BITS;
use crate::float::Network;
use crate::golden::LayerError;

/// The number formats to quantise to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The width of a weight, from 4 to 16.
    pub weight_bits: u32,
    /// The width of an activation, from 4 to 16.
    pub act_bits: u32,
    /// How real numbers map to integers.
    pub scheme: Scheme,
}

/// A way to map real numbers to integers. Every scheme runs on the same core.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Scheme {
    /// Signed weights, at scales that let all the terms of a sum share one accumulator and one shift.
    #[default]
    Symmetric,
    /// TinyCowNet's: a scale and a zero point for each weight matrix, and a multiplier that rescales its product.
    Affine,
}

impl Default for Options {
    fn default() -> Self {
        Self { weight_bits: 10, act_bits: 12, scheme: Scheme::default() }
    }
}

impl Options {
    /// Refuses widths that the core cannot have.
    pub fn check(&self) -> Result<()> {
        for (what, bits) in [("weights", self.weight_bits), ("activations", self.act_bits)] {
            ensure!((4..=MAX_BITS).contains(&bits), "{what} of {bits} bits are not possible; choose from 4 to 16");
        }
        Ok(())
    }
}

/// The integer model of `network`, and its error at each layer on `calibration`, which is `[inputs, steps, channels]`.
pub fn quantise(
    network: &Network,
    calibration: ArrayView3<f32>,
    options: &Options,
) -> Result<(Program, Vec<LayerError>)> {
    let quantised = Calibration::new(network, calibration)?
        .despite_spikes(network, calibration, options)?
        .quantise(network, options)?;
    let errors = quantised.errors(network, calibration)?;
    Ok((quantised.program, errors))
}
