//! Options of temporal convolutional networks.

use anyhow::{Result, ensure};
use clap::Args;
use icelet_model::tcn::{Architecture, Padding};

use super::{one_of, up_to};

/// The heading of these options in the help.
pub const HEADING: &str = "TCN";

/// The most weights that a network is made with: sixteen times the paper's largest.
const MAX_WEIGHTS: usize = 1 << 24;

/// The shape of a TCN.
#[derive(Args, Clone, Debug)]
#[group(id = "tcn-shape")]
#[command(next_help_heading = HEADING)]
pub struct Shape {
    /// The channels of every convolution
    #[arg(long, value_name = "N", default_value_t = Architecture::default().filters, value_parser = up_to(1024))]
    filters: usize,
    /// The taps of every convolution
    #[arg(long, value_name = "N", default_value_t = Architecture::default().kernel, value_parser = up_to(64))]
    kernel: usize,
    /// The dilation of each residual block in a stack
    #[arg(long, value_name = "N,N", value_delimiter = ',', default_value = "1,2,4", value_parser = up_to(4096))]
    dilations: Vec<usize>,
    /// How often the stack of blocks is repeated
    #[arg(long, value_name = "N", default_value_t = Architecture::default().stacks, value_parser = up_to(64))]
    stacks: usize,
    /// Whether outputs may look ahead (same) or not (causal)
    #[arg(long, default_value_t, value_parser = one_of::<Padding>(), ignore_case = true)]
    padding: Padding,
    /// The width of the hidden dense layer, or 0 for none [default: half of the filters]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=4096))]
    hidden: Option<u16>,
}

impl Shape {
    /// The architecture, with an answer at every step.
    pub fn architecture(&self, inputs: usize, outputs: usize, steps: usize) -> Result<Architecture> {
        let Self { filters, kernel, dilations, stacks, padding, hidden } = self.clone();
        let weights = 2 * stacks * dilations.len() * kernel * filters * filters;
        ensure!(weights <= MAX_WEIGHTS, "that TCN has about {weights} weights, and the most is {MAX_WEIGHTS}");
        let hidden = hidden.map(usize::from);
        Ok(Architecture { inputs, outputs, steps, filters, kernel, dilations, stacks, padding, hidden, pool: None })
    }
}
