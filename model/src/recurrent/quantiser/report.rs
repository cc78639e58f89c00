//! Comparing a program with the network that it came from, layer by layer.

use anyhow::Result;
use itertools::Itertools;
use ndarray::{Array2, ArrayView3, Axis, Slice};

use super::lower::Stored;
use crate::fixed;
use crate::float::{Network, Op};
use crate::golden::{ErrorTally, LayerError};
use crate::recurrent::{Program, Source};

/// The most steps of calibration data on which errors are measured.
const MEASURED_STEPS: usize = 1 << 13;

/// A program, and where in it the values of its network's layers are.
#[derive(Clone, Debug)]
pub struct Quantised {
    /// The integer model.
    pub program: Program,
    /// For each layer whose output is stored: how, and whether it can outgrow its format.
    meanings: Vec<Option<(Stored, bool)>>,
}

impl Quantised {
    pub(super) fn new(program: Program, meanings: Vec<Option<(Stored, bool)>>) -> Self {
        Self { program, meanings }
    }

    /// For each layer of the network, the real meaning of the program's values for one input, as `[steps, channels]`.
    /// A layer of the head has only the last step, and one that was folded into the next has `None`.
    pub fn activations(&self, beats: &[i64]) -> Vec<Option<Array2<f32>>> {
        let real = |(integers, meaning): (Option<Array2<i64>>, &Option<(Stored, bool)>)| {
            Some(meaning.as_ref()?.0.reals(&integers?).mapv(|real| real as f32))
        };
        self.integers(beats).into_iter().zip(&self.meanings).map(real).collect()
    }

    /// The error at the input and at each layer that has operations, on a spread of the inputs in `data`.
    pub fn errors(&self, network: &Network, data: ArrayView3<f32>) -> Result<Vec<LayerError>> {
        let (count, steps, _) = data.dim();
        let data = data.slice_axis(Axis(0), Slice::new(0, None, (count * steps).div_ceil(MEASURED_STEPS) as isize));
        let floats = network.activations(data)?;
        let mut tallies = vec![ErrorTally::default(); floats.len()];
        for (input, reals) in data.outer_iter().enumerate() {
            let integers = self.integers(&self.program.input.encode(reals.iter().copied()));
            for (layer, integers) in integers.into_iter().enumerate() {
                let (Some(integers), Some((stored, can_outgrow))) = (integers, &self.meanings[layer]) else { continue };
                let (least, most) = fixed::range(stored.format.bits);
                let (float, reals) = (floats[layer].index_axis(Axis(0), input), stored.reals(&integers));
                // From the end, because either side may have only the last step.
                for ((float, reals), integers) in
                    float.outer_iter().rev().zip(reals.outer_iter().rev()).zip(integers.outer_iter().rev())
                {
                    for (&float, &real, &integer) in itertools::izip!(float, reals, integers) {
                        tallies[layer].add(float, real, *can_outgrow && (integer == least || integer == most));
                    }
                }
            }
        }
        let measured = |(layer, meaning): (usize, &Option<(Stored, bool)>)| {
            let name = match (meaning.as_ref()?.0.source, &network.layers[layer].op) {
                (_, Op::Pool(_)) | (Source::State(_), _) => return None,
                (Source::Input, _) => &network.layers[0].name,
                (Source::Result(operation), _) => &self.program.layers[self.program.operations[operation].layer].name,
            };
            Some(tallies[layer].finish(name))
        };
        let errors = self.meanings.iter().enumerate().filter_map(measured);
        Ok(errors.coalesce(|a, b| if a.name == b.name { Ok(b) } else { Err((a, b)) }).collect())
    }

    fn integers(&self, beats: &[i64]) -> Vec<Option<Array2<i64>>> {
        let program = &self.program;
        let mut results = vec![Vec::new(); program.operations.len()];
        program.trace(beats, |_, operation, result| results[operation].extend(result));
        let of_layer = |meaning: &Option<(Stored, bool)>| {
            let source = meaning.as_ref()?.0.source;
            let values = match source {
                Source::Input => beats.iter().map(|&beat| fixed::saturate(beat, program.input.bits)).collect(),
                Source::Result(operation) => results[operation].clone(),
                Source::State(_) => return None,
            };
            Array2::from_shape_vec((values.len() / program.width(source), program.width(source)), values).ok()
        };
        self.meanings.iter().map(of_layer).collect()
    }
}

impl Stored {
    fn reals(&self, integers: &Array2<i64>) -> Array2<f64> {
        integers.mapv(|integer| integer as f64) * &self.format.scale + &self.format.offset
    }
}
