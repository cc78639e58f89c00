//! The values that a weight can take.

use super::{Multiplier, Options, Product, mitchell};
use crate::fixed;

/// The standard deviation of a Mitchell product's shortfall, over its mean: it rises and falls in straight lines.
const SCATTER: f64 = 0.58;

/// A set of weights, and how they multiply. Sizes are in units of the smallest weight.
#[derive(Clone, Copy)]
pub struct Grid {
    spacing: Spacing,
    multiplier: Multiplier,
}

#[derive(Clone, Copy)]
enum Spacing {
    /// Whole numbers of this many bits.
    Even { bits: u32 },
    /// Zero, and `2^fraction` steps in each octave from one up: a sign, an exponent and a fraction fill the bits.
    Logarithmic { octaves: u32, fraction: u32 },
}

impl Grid {
    /// The grid of a dense layer, or of a convolution.
    pub fn new(options: &Options, dense: bool) -> Self {
        let (bits, multiplier) = (options.weight_bits, if dense { Multiplier::Exact } else { options.multiplier });
        let spacing = if multiplier == Multiplier::Mitchell && options.weight_fraction.is_none() {
            let exponent_bits = if bits >= 10 { 4 } else { 3.min(bits - 1) };
            let octaves = ((1 << exponent_bits) - 1).min(7.max(bits - 1));
            // Beyond ten fraction bits, Mitchell's own error is a hundred times the rounding's.
            Spacing::Logarithmic { octaves, fraction: (bits - 1 - exponent_bits).min(10) }
        } else {
            Spacing::Even { bits }
        };
        Self { spacing, multiplier }
    }

    pub fn product(self) -> Product {
        match self.multiplier {
            Multiplier::Exact => Product::Exact,
            _ => Product::Mitchell { fraction: self.fraction() },
        }
    }

    /// The exponent of the largest power of two on it.
    pub fn top(self) -> i32 {
        self.largest().log2().floor() as i32
    }

    pub fn largest(self) -> f64 {
        match self.spacing {
            Spacing::Even { bits } => fixed::range(bits).1 as f64,
            Spacing::Logarithmic { octaves, fraction } => {
                f64::from(1 << (octaves - 1)) * (2.0 - 1.0 / f64::from(1 << fraction))
            }
        }
    }

    /// The stored weight that comes nearest to multiplying by `gain`.
    pub fn nearest(self, gain: f64) -> i32 {
        let wanted = if self.multiplier == Multiplier::Mitchell { mitchell::weight_for(gain) } else { gain };
        self.round(wanted)
    }

    /// The stored weight that does best when the scatter of its products counts too, `noise_cost` times as much as a wrong
    /// gain. Mitchell's products scatter less, the nearer a weight is to a power of two.
    pub fn quietest(self, gain: f64, noise_cost: f64) -> i32 {
        let nearest = self.nearest(gain);
        if self.multiplier != Multiplier::Mitchell || nearest == 0 {
            return nearest;
        }
        let weight = self.weight(nearest);
        let cost = |stored: i32| {
            let mean = self.gain(stored);
            (gain - mean).powi(2) + noise_cost * (SCATTER * (self.weight(stored) - mean)).powi(2)
        };
        let below = weight.abs().log2().floor().exp2().copysign(weight);
        let candidates =
            [below, (below + weight) / 2.0, weight, below + weight / 2.0, 2.0 * below].map(|it| self.round(it));
        candidates.map(|stored| (cost(stored), stored)).into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("five").1
    }

    /// What a stored weight is taken to multiply by.
    pub fn gain(self, stored: i32) -> f64 {
        let weight = self.weight(stored);
        if self.multiplier == Multiplier::Mitchell { mitchell::mean_gain(weight) } else { weight }
    }

    fn round(self, weight: f64) -> i32 {
        let size = weight.abs().min(self.largest());
        let step = match self.spacing {
            Spacing::Logarithmic { fraction, .. } if size >= 1.0 => (size.log2().floor() - f64::from(fraction)).exp2(),
            _ => 1.0,
        };
        ((size / step).round() * step * f64::from(1 << self.fraction())).copysign(weight) as i32
    }

    fn weight(self, stored: i32) -> f64 {
        f64::from(stored) / f64::from(1 << self.fraction())
    }

    fn fraction(self) -> u32 {
        if let Spacing::Logarithmic { fraction, .. } = self.spacing { fraction } else { 0 }
    }
}
