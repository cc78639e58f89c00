//! The number formats that a user can ask for.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// How to quantise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// The bits of a weight, from 2 to 24.
    pub weight_bits: u32,
    /// The bits of an activation, from 4 to 16.
    pub act_bits: u32,
    /// How the convolutions multiply.
    pub multiplier: Multiplier,
    /// Gives every weight this many fraction bits, in place of a scale for each channel.
    pub weight_fraction: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self { weight_bits: 8, act_bits: 12, multiplier: Multiplier::Exact, weight_fraction: None }
    }
}

impl Options {
    /// The same options with every weight in `format`.
    pub fn with_format(self, format: FixedFormat) -> Self {
        Self { weight_bits: format.bits, weight_fraction: Some(format.fraction), ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { weight_bits, act_bits, .. } = self;
        ensure!((2..=24).contains(weight_bits), "a TCN's weights have 2 to 24 bits, not {weight_bits}");
        ensure!((4..=16).contains(act_bits), "a TCN's activations have 4 to 16 bits, not {act_bits}");
        ensure!(self.weight_fraction.unwrap_or(0) <= 24, "a weight has at most 24 fraction bits");
        Ok(())
    }
}

/// How the convolutions multiply. Dense layers are always exact.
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
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Multiplier {
    /// True products.
    #[default]
    Exact,
    /// Mitchell's products, of weights that are chosen to cancel their shortfall.
    Mitchell,
    /// Mitchell's products of the plain integer weights, which fall short by up to a ninth.
    Textbook,
}

/// One fixed-point format for every weight, written as the pen paper writes it: `(5,8)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedFormat {
    /// The bits after the point.
    pub fraction: u32,
    /// All the bits, the sign included.
    pub bits: u32,
}

impl FromStr for FixedFormat {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.trim_matches(['(', ')', ' ']).split_once(',');
        let format = parts.and_then(|(fraction, bits)| {
            Some(Self { fraction: fraction.trim().parse().ok()?, bits: bits.trim().parse().ok()? })
        });
        let format = format.context("give the fraction bits and then all the bits, such as 5,8")?;
        ensure!(format.fraction <= format.bits, "the fraction bits come first, such as 5,8");
        Ok(format)
    }
}
