//! Models that leave their sequence's length open.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::graph::TooShort;
use crate::float::{Network, Op};

/// The length to import such a model with: the first that is long enough for its convolutions.
const STEPS: [usize; 2] = [64, 4096];

/// The most lengths in a row that are tried. Padding repeats with the strides' product.
const MOST_NEIGHBOURS: usize = 32;

/// A model as it comes out at one length.
pub struct Reading {
    pub network: Network,
    /// The furthest bound of a slice that lay beyond its axis, and so might cut a longer sequence; else zero.
    pub overshoot: usize,
}

/// Imports at the `declared` length. Without one, the network must come out the same at every length that could differ.
pub fn import(declared: Option<usize>, mut at: impl FnMut(usize) -> Result<Reading>) -> Result<Network> {
    if let Some(steps) = declared {
        return Ok(at(steps)?.network);
    }
    let Reading { network, overshoot } = match at(STEPS[0]) {
        Err(error) if error.is::<TooShort>() => at(STEPS[1])?,
        reading => reading?,
    };
    let strides = network.layers.iter().map(|layer| if let Op::Conv(conv) = &layer.op { conv.stride } else { 1 });
    let period = strides.fold(1, usize::saturating_mul).min(MOST_NEIGHBOURS);
    let past_slices = (overshoot > 0).then(|| network.steps + (overshoot + 1) * period);
    for steps in (1..period.max(2)).map(|more| network.steps + more).chain(past_slices) {
        for pair in network.layers.iter().zip_longest(&at(steps)?.network.layers) {
            if pair.clone().both().is_none_or(|(layer, other)| layer.op != other.op) {
                let name = &pair.into_left().name;
                bail!("what `{name}` computes depends on the sequence's length; save the model with a fixed length");
            }
        }
    }
    Ok(network)
}
