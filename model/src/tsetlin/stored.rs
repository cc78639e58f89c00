//! A machine as its model file holds it, with the include bits run-length coded.

use anyhow::{Context, Result};
use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::codec::{Stream, Widths};
use super::{Booleaniser, Clause, Machine};

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    booleaniser: Booleaniser,
    threshold: Option<u32>,
    /// `[class, clause]`.
    #[serde(with = "crate::attachment")]
    weights: Array2<i32>,
    payload_widths: Widths,
    /// A group for each class, with no lead.
    #[serde(with = "crate::attachment")]
    runs: Array1<u16>,
}

impl From<Machine> for Stored {
    fn from(machine: Machine) -> Self {
        let classes = machine.classes();
        let groups = classes.iter().map(|class| class.iter().map(|clause| &clause.literals[..]));
        let stream = Stream::encode(machine.features(), groups, 0);
        let shape = (classes.len(), machine.clauses_per_class());
        Self {
            booleaniser: machine.booleaniser().clone(),
            threshold: machine.threshold(),
            weights: Array2::from_shape_fn(shape, |(class, clause)| classes[class][clause].weight),
            payload_widths: stream.widths,
            runs: stream.words.into(),
        }
    }
}

impl TryFrom<Stored> for Machine {
    /// Serde shows only the outermost message of an error, so the chain is joined.
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        stored.into_machine().map_err(|error| format!("{error:#}"))
    }
}

impl Stored {
    fn into_machine(self) -> Result<Machine> {
        let (features, (classes, clauses)) = (self.booleaniser.features(), self.weights.dim());
        Machine::check_shape(features, classes, clauses)?;
        let stream = Stream { widths: self.payload_widths, lead: 0, words: self.runs.to_vec() };
        let groups = stream.decode(features, &vec![clauses; classes]).context("the run-length stream is damaged")?;
        let classes = groups.into_iter().zip(self.weights.rows()).map(|(group, weights)| {
            group.into_iter().zip(weights).map(|(literals, &weight)| Clause { literals, weight }).collect()
        });
        Machine::new(self.booleaniser, classes.collect(), self.threshold)
    }
}
