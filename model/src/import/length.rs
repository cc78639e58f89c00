//! Models that leave their sequence's length open.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::graph::TooShort;
use crate::float::Network;

/// The length to import such a model with: the first that is long enough for its convolutions.
const STEPS: [usize; 2] = [64, 4096];

/// Imports at the `declared` length. Without one, the network must come out the same at two lengths.
pub fn import(declared: Option<usize>, mut at: impl FnMut(usize) -> Result<Network>) -> Result<Network> {
    if let Some(steps) = declared {
        return at(steps);
    }
    let network = match at(STEPS[0]) {
        Err(error) if error.is::<TooShort>() => at(STEPS[1])?,
        network => network?,
    };
    let longer = at(network.steps + 3)?;
    for pair in network.layers.iter().zip_longest(&longer.layers) {
        if pair.clone().both().is_none_or(|(layer, other)| layer.op != other.op) {
            let name = &pair.into_left().name;
            bail!("what `{name}` computes depends on the sequence's length; save the model with a fixed length");
        }
    }
    Ok(network)
}
