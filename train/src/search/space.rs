//! The shapes that a search draws from.

use std::fmt::{self, Display};

use anyhow::Result;
use icelet_model::float::CellKind;
use icelet_model::tsetlin::{Booleaniser, Rules};
use icelet_model::{Formats, recurrent, tcn};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::{FloatLearner, Run, Schedule, Split, TsetlinLearner, tsetlin};

/// The weight and activation bits that a trained network is tried at, from the finest to the coarsest.
pub const LADDER: [(u32, u32); 8] = [(10, 12), (8, 10), (8, 8), (6, 10), (6, 8), (5, 8), (4, 8), (4, 6)];

/// A kind of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    /// A stack of such cells.
    Recurrent(CellKind),
    /// A causal temporal convolutional network.
    Tcn,
    /// A Tsetlin machine.
    Tsetlin,
}

/// One model to train.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", tag = "family")]
#[allow(missing_docs)]
pub enum Shape {
    Recurrent {
        kind: CellKind,
        layers: usize,
        width: usize,
    },
    /// The blocks' dilations are 1, 2, 4 and so on.
    Tcn {
        filters: usize,
        kernel: usize,
        blocks: usize,
    },
    Tsetlin {
        clauses: usize,
        threshold: u32,
        specificity: u32,
    },
}

impl Shape {
    /// Draws one. Small sizes are drawn as often as large ones, on a logarithmic scale.
    pub fn draw(family: Family, random: &mut impl Rng) -> Self {
        let mut size = |sizes: &[usize]| *sizes.choose(random).expect("there are sizes");
        const WIDTHS: [usize; 20] = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 18, 20, 24, 28, 32, 40, 48];
        match family {
            Family::Recurrent(kind) => {
                Self::Recurrent { kind, layers: size(&[1, 1, 2, 2, 3, 4]), width: size(&WIDTHS) }
            }
            Family::Tcn => {
                Self::Tcn { filters: size(&WIDTHS[..16]), kernel: size(&[2, 3, 5]), blocks: size(&[1, 2, 3, 4]) }
            }
            Family::Tsetlin => {
                let clauses = size(&[10, 16, 24, 40, 60, 100, 160, 240]);
                let threshold = (clauses / size(&[4, 6, 10])).max(2) as u32;
                Self::Tsetlin { clauses, threshold, specificity: size(&[2, 3, 5, 8]) as u32 }
            }
        }
    }

    /// Starts to train it. A network's model comes at the coarsest formats.
    pub fn start<'a>(self, split: &'a Split, schedule: Schedule) -> Result<Run<'a>> {
        let (examples, validation, seed) = (&split.training, Some(split.judged()), schedule.seed);
        let outputs = examples.truth.values.dim().2;
        let network = match self {
            Self::Recurrent { kind, layers, width } => {
                let (_, steps, inputs) = examples.sequences()?.dim();
                recurrent::Architecture { kind, layers, width, steps, inputs, outputs }.network(seed)
            }
            Self::Tcn { filters, kernel, blocks } => {
                let (_, steps, inputs) = examples.sequences()?.dim();
                let (dilations, padding) = ((0..blocks).map(|block| 1 << block).collect(), tcn::Padding::Causal);
                let usual = tcn::Architecture { hidden: Some(0), ..Default::default() };
                tcn::Architecture { inputs, outputs, steps, filters, kernel, dilations, padding, ..usual }.network(seed)
            }
            Self::Tsetlin { clauses, threshold, specificity } => {
                let rules = Rules { threshold, specificity: specificity.into(), seed };
                let options = tsetlin::Options { clauses, rules, weighted: false, literal_budget: None };
                let booleaniser = Booleaniser::fit(None, examples.x.view())?;
                return Run::new(TsetlinLearner::new(booleaniser, examples, options)?, validation);
            }
        };
        Run::new(FloatLearner::new(network, examples, schedule, formats(LADDER[LADDER.len() - 1]))?, validation)
    }
}

/// The formats of a rung of the [`LADDER`].
pub fn formats((weight_bits, act_bits): (u32, u32)) -> Formats {
    Formats { weight_bits: Some(weight_bits), act_bits: Some(act_bits), ..Formats::default() }
}

/// A name that serves for a file too, such as `gru-2x24`.
impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Recurrent { kind, layers, width } => {
                write!(f, "{}-{layers}x{width}", kind.to_string().to_lowercase())
            }
            Self::Tcn { filters, kernel, blocks } => write!(f, "tcn-{blocks}x{filters}-k{kernel}"),
            Self::Tsetlin { clauses, threshold, specificity } => {
                write!(f, "tsetlin-{clauses}-t{threshold}-s{specificity}")
            }
        }
    }
}
