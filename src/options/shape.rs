//! Options that give the kind and shape of a model that is to be made.

use anyhow::{Result, bail, ensure};
use clap::parser::ValueSource;
use icelet_model::float::{CellKind, Network};
use icelet_model::recurrent;

use super::{formats, tcn, up_to};

const RECURRENT: &str = "Recurrent network";

/// The most weights that a new network may have.
const MAX_WEIGHTS: usize = 1 << 25;

/// The kinds of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// Simple recurrent layers
    Rnn,
    /// Gated recurrent units
    Gru,
    /// Long short-term memory
    Lstm,
    /// A temporal convolutional network
    Tcn,
    /// A Tsetlin machine
    Tsetlin,
}

impl Kind {
    /// Its cell, if it is recurrent.
    pub fn cell(self) -> Option<CellKind> {
        match self {
            Self::Rnn => Some(CellKind::Rnn),
            Self::Gru => Some(CellKind::Gru),
            Self::Lstm => Some(CellKind::Lstm),
            Self::Tcn | Self::Tsetlin => None,
        }
    }

    /// Whether the options under a heading of the help apply to it.
    fn takes(self, heading: &str) -> bool {
        match heading {
            RECURRENT => self.cell().is_some(),
            tcn::HEADING => self == Self::Tcn,
            "Tsetlin machine" => self == Self::Tsetlin,
            formats::HEADING => self != Self::Tsetlin,
            _ => true,
        }
    }
}

/// If a command has a `kind`, and was given an option that only another kind takes, says so.
pub fn option_of_another_kind(command: &clap::Command, given: &clap::ArgMatches) -> Option<String> {
    let &kind = given.try_get_one::<Kind>("kind").ok()??;
    let typed = |option: &&clap::Arg| given.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
    let misfit =
        command.get_arguments().filter(typed).find(|option| !kind.takes(option.get_help_heading().unwrap_or("")))?;
    Some(format!("--{} does not apply to `{kind}`", misfit.get_long()?))
}

/// The shape of a network of any kind.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = RECURRENT)]
pub struct NetworkShape {
    /// Recurrent layers [default: 4]
    #[arg(long, value_name = "N", value_parser = up_to(64))]
    pub layers: Option<usize>,

    /// Units in each [default: 13]
    #[arg(long, value_name = "N", value_parser = up_to(4096))]
    pub width: Option<usize>,

    /// The shape of a TCN.
    #[command(flatten)]
    pub tcn: tcn::Shape,
}

impl NetworkShape {
    /// A network with seeded random weights.
    pub fn network(&self, kind: Kind, inputs: usize, outputs: usize, steps: usize, seed: u64) -> Result<Network> {
        if kind == Kind::Tcn {
            return Ok(self.tcn.architecture(inputs, outputs, steps)?.network(seed));
        }
        let Some(kind) = kind.cell() else { bail!("`{kind}` is not a network") };
        let usual = recurrent::Architecture::default();
        let (layers, width) = (self.layers.unwrap_or(usual.layers), self.width.unwrap_or(usual.width));
        let small = width * (2 * layers * width + inputs + outputs) <= MAX_WEIGHTS / 4;
        ensure!(
            small,
            "{layers} layers of {width} units are past the limit on a network's size, and far past any iCE40"
        );
        Ok(recurrent::Architecture { kind, layers, width, steps, inputs, outputs }.network(seed))
    }
}
