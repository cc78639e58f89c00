//! `icelet new`.

use std::path::PathBuf;

use anyhow::Result;
use icelet_base::Progress;
use icelet_model::Model;

use crate::options::formats::FormatOptions;
use crate::options::shape::{Kind, NetworkShape};
use crate::options::{output_as, tsetlin, up_to};
use crate::summary::Made;
use crate::terminal::Terminal;

/// Make a model of a given shape with seeded random weights, to size hardware before training
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  icelet new gru --layers 2 --width 24 --steps 38 -o gru.icelet")]
pub struct Command {
    /// The kind of model
    #[arg(ignore_case = true)]
    kind: Kind,

    /// The model to write
    #[arg(short, long, value_name = "MODEL", value_parser = output_as(&["icelet"]))]
    output: PathBuf,

    /// Input channels; a network is calibrated for values from -1 to 1
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = up_to(1 << 16))]
    inputs: usize,

    /// Output values, or classes
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = up_to(4096))]
    outputs: usize,

    /// The time steps of a usual input
    #[arg(long, value_name = "N", default_value_t = 35, value_parser = up_to(1 << 16))]
    steps: usize,

    /// The seed of the weights
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    network: NetworkShape,

    #[command(flatten)]
    machine: tsetlin::Shape,

    #[command(flatten)]
    formats: FormatOptions,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let Self { kind, inputs, outputs, steps, seed, .. } = self;
        let model = if kind == Kind::Tsetlin {
            self.machine.random(inputs, outputs, seed)?.into()
        } else {
            terminal.stage("quantising", None);
            let network = self.network.network(kind, inputs, outputs, steps, seed)?;
            Model::quantise_for_sizing(network, &self.formats.formats())?
        };
        terminal.show(&Made::save(&model, &self.output)?);
        Ok(())
    }
}
