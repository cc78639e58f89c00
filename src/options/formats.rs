//! Options that say how a network is quantised.

use icelet_model::Formats;
use icelet_model::recurrent::Scheme;
use icelet_model::tcn::{FixedFormat, Multiplier};

use super::one_of;

/// The heading of these options in the help.
pub const HEADING: &str = "Number formats";

/// The number formats of a network.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct FormatOptions {
    /// The width of a weight: 4 to 16, or 2 to 24 in a TCN [default: 10; TCN: 8]
    #[arg(long, value_name = "N")]
    pub weight_bits: Option<u32>,

    /// The width of an activation: 4 to 16 [default: 12]
    #[arg(long, value_name = "N")]
    pub act_bits: Option<u32>,

    /// How a recurrent network's reals become integers; affine is TinyCowNet's, for comparison [default: symmetric]
    #[arg(long, value_parser = one_of::<Scheme>(), ignore_case = true)]
    pub scheme: Option<Scheme>,

    /// How a TCN's convolutions multiply; mitchell cancels the bias that textbook leaves [default: exact]
    #[arg(long, value_parser = one_of::<Multiplier>(), ignore_case = true)]
    pub multiplier: Option<Multiplier>,

    /// One fixed format for all of a TCN's weights, such as 5,8, in place of a scale for each channel
    #[arg(long, value_name = "FRACTION,BITS", conflicts_with = "weight_bits")]
    pub weight_format: Option<FixedFormat>,
}

impl FormatOptions {
    /// As the quantisers take them.
    pub fn formats(&self) -> Formats {
        let Self { weight_bits, act_bits, scheme, multiplier, weight_format } = *self;
        Formats { weight_bits, act_bits, scheme, multiplier, weight_format }
    }
}
