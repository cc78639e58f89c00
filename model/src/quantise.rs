//! From a float network to a [`Model`], by the quantiser of its kind.

use anyhow::{Result, ensure};
use ndarray::{Array3, ArrayView3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::float::Network;
use crate::tcn::{FixedFormat, Multiplier};
use crate::{Integer, Model, recurrent, tcn};

/// About how many steps of made-up data stand in for calibration data.
const MADE_UP_STEPS: usize = 1024;

/// The number formats that a user asks for. What is left open takes the default of the model's kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Formats {
    /// The width of a weight.
    pub weight_bits: Option<u32>,
    /// The width of an activation.
    pub act_bits: Option<u32>,
    /// How a recurrent network's reals become integers.
    pub scheme: Option<recurrent::Scheme>,
    /// How a TCN's convolutions multiply.
    pub multiplier: Option<Multiplier>,
    /// One format for all of a TCN's weights.
    pub weight_format: Option<FixedFormat>,
}

impl Formats {
    /// These, with `others` for what is left open. A width of weights takes the place of the others' fixed format.
    pub fn or(self, others: Self) -> Self {
        Self {
            weight_bits: self.weight_bits.or(others.weight_bits),
            act_bits: self.act_bits.or(others.act_bits),
            scheme: self.scheme.or(others.scheme),
            multiplier: self.multiplier.or(others.multiplier),
            weight_format: self.weight_format.or(others.weight_format.filter(|_| self.weight_bits.is_none())),
        }
    }

    /// As the recurrent quantiser takes them.
    pub fn recurrent(&self) -> Result<recurrent::Options> {
        let exact = self.multiplier.unwrap_or_default() == Multiplier::Exact && self.weight_format.is_none();
        ensure!(
            exact,
            "Mitchell multipliers and fixed weight formats are for TCNs; leave them out for a recurrent network"
        );
        let usual = recurrent::Options::default();
        let options = recurrent::Options {
            weight_bits: self.weight_bits.unwrap_or(usual.weight_bits),
            act_bits: self.act_bits.unwrap_or(usual.act_bits),
            scheme: self.scheme.unwrap_or(usual.scheme),
        };
        options.check().map(|()| options)
    }

    /// As the TCN quantiser takes them.
    pub fn tcn(&self) -> Result<tcn::Options> {
        ensure!(self.scheme.is_none(), "a quantisation scheme is for recurrent networks; leave it out for a TCN");
        let usual = tcn::Options::default();
        let options = tcn::Options {
            weight_bits: self.weight_bits.unwrap_or(usual.weight_bits),
            act_bits: self.act_bits.unwrap_or(usual.act_bits),
            multiplier: self.multiplier.unwrap_or(usual.multiplier),
            ..usual
        };
        Ok(self.weight_format.into_iter().fold(options, tcn::Options::with_format))
    }
}

impl Model {
    /// The formats that it was quantised with. A Tsetlin machine has none.
    pub fn formats(&self) -> Formats {
        let (weight_bits, act_bits) = self.widths().unzip();
        let widths = Formats { weight_bits, act_bits, ..Formats::default() };
        match &self.integer {
            Integer::Recurrent(program) => Formats { scheme: Some(program.options.scheme), ..widths },
            Integer::Tcn(tcn::Program { options, .. }) => {
                let weight_format =
                    options.weight_fraction.map(|fraction| FixedFormat { fraction, bits: options.weight_bits });
                Formats { multiplier: Some(options.multiplier), weight_format, ..widths }
            }
            Integer::Tsetlin(_) => widths,
        }
    }

    /// Quantises a network. `calibration` is `[inputs, steps, channels]` of data like that which the chip will see.
    pub fn quantise(mut network: Network, calibration: ArrayView3<f32>, formats: &Formats) -> Result<Self> {
        let (integer, errors) = if network.is_recurrent() {
            let (program, errors) = recurrent::quantise(&network, calibration, &formats.recurrent()?)?;
            (Integer::Recurrent(program), errors)
        } else {
            network.leave_sigmoid_to_host();
            let (program, errors) = tcn::quantise(&network, calibration, &formats.tcn()?)?;
            (Integer::Tcn(program), errors)
        };
        Ok(Self { integer, network: Some(network), errors, names: Default::default() })
    }

    /// Quantises a network for seeded inputs between -1 and 1: enough to size its hardware when there is no data.
    pub fn quantise_for_sizing(network: Network, formats: &Formats) -> Result<Self> {
        let short = network.steps.min(MADE_UP_STEPS);
        let steps = if network.lengths(short).is_ok() { short } else { network.steps };
        let (shape, mut random) =
            ((MADE_UP_STEPS.div_ceil(steps), steps, network.inputs()), ChaCha8Rng::seed_from_u64(0));
        Self::quantise(network, Array3::from_shape_simple_fn(shape, || random.random_range(-1.0..1.0)).view(), formats)
    }
}
