//! The gradient of any [`Network`], by one rule for each kind of layer and of cell step. It knows no cell by name.

mod graph;
mod kernels;
mod tape;

use std::sync::Mutex;

use anyhow::{Result, ensure};
use icelet_model::float::Network;
use itertools::Itertools;
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, Axis};
use rayon::prelude::*;

use crate::loss::Loss;
use graph::Graph;
use kernels::LANES;
use tape::{Tape, Weights};

/// The most memory that one thread's values and gradients may take.
const MAX_TAPE: usize = 2 << 30;

/// The share of a layer's largest weight below which a weight counts as pruned.
const NEGLIGIBLE: f32 = 1e-6;

/// For one input, each layer's `[steps, channels]` as the chip computes it, where the chip holds that layer.
pub type Chip<'a> = &'a (dyn Fn(ArrayView2<f32>) -> Vec<Option<Array2<f32>>> + Sync);

/// A network with its weights and biases as one list.
pub struct Differentiable {
    /// Every weight and bias, layer by layer.
    pub parameters: Vec<f32>,
    /// For each parameter, the size of a typical weight in its layer at the start. Zero for one that is not learnt.
    pub magnitudes: Vec<f32>,
    /// For each weight, the share of its tensor that is larger at the start. Infinite for a bias.
    pub ranks: Vec<f32>,
    network: Network,
    graph: Graph,
    spare_tapes: Mutex<Vec<Tape>>,
}

impl Differentiable {
    /// Prepares `network` for sequences of `steps` steps.
    pub fn new(mut network: Network, steps: usize) -> Result<Self> {
        let graph = Graph::new(&network, steps)?;
        ensure!(
            Tape::bytes(&graph) <= MAX_TAPE,
            "{steps} steps of this network need more than {} GiB to train; use shorter inputs",
            MAX_TAPE >> 30
        );
        let (mut parameters, mut magnitudes, mut ranks) = (Vec::new(), Vec::new(), Vec::new());
        for layer in &mut network.layers {
            let is_fixed = graph::is_fixed(&layer.op);
            for tensors in graph::tensors(&mut layer.op) {
                let magnitude = if is_fixed { 0.0 } else { typical(tensors[..tensors.len() - 1].iter().flatten()) };
                parameters.extend(tensors.iter().flatten());
                for tensor in &tensors[..tensors.len() - 1] {
                    let sizes = tensor.iter().map(|weight| weight.abs()).sorted_by(|a, b| b.total_cmp(a)).collect_vec();
                    let larger = |weight: &f32| sizes.partition_point(|&size| size > weight.abs());
                    ranks.extend(tensor.iter().map(|weight| larger(weight) as f32 / sizes.len() as f32));
                }
                ranks.resize(parameters.len(), f32::INFINITY);
                magnitudes.resize(parameters.len(), magnitude);
            }
        }
        Ok(Self { parameters, magnitudes, ranks, network, graph, spare_tapes: Mutex::default() })
    }

    /// The network with the present parameters.
    pub fn network(&self) -> Network {
        let mut network = self.network.clone();
        let tensors = network.layers.iter_mut().flat_map(|layer| graph::tensors(&mut layer.op));
        tensors.flatten().flatten().zip(&self.parameters).for_each(|(slot, &parameter)| *slot = parameter);
        network
    }

    /// The last layer's output for `[inputs, steps, channels]`.
    pub fn outputs(&self, x: ArrayView3<f32>) -> Array3<f32> {
        let (all, node): (Vec<usize>, _) = ((0..x.dim().0).collect(), &self.graph.nodes[self.graph.output()]);
        let read = |tape: &mut Tape, _: &Weights, rows: &[usize]| {
            (0..rows.len()).flat_map(|lane| tape.output(&self.graph, lane)).collect::<Vec<f32>>()
        };
        let values = self.passes(x, &all, None, read).concat();
        Array3::from_shape_vec((all.len(), node.steps, node.width), values).expect("an output for each input")
    }

    /// The gradient of the mean loss over the inputs in `rows`.
    ///
    /// With `chip`, its values replace the float ones on the way forward, and the gradient passes straight through.
    pub fn gradient(
        &self,
        (x, targets): (ArrayView3<f32>, ArrayView3<f32>),
        rows: &[usize],
        loss: Loss,
        chip: Option<Chip>,
    ) -> Vec<f32> {
        let parts = self.passes(x, rows, chip, |tape, weights, rows| {
            let mut outputs: Vec<_> = (0..rows.len()).map(|lane| tape.output(&self.graph, lane)).collect();
            for (output, &row) in outputs.iter_mut().zip(rows) {
                loss.differentiate(output.view_mut(), targets.index_axis(Axis(0), row));
            }
            tape.backward(&self.graph, weights, &outputs)
        });
        let mut gradient = vec![0.0; self.parameters.len()];
        for part in parts {
            gradient.iter_mut().zip(part).for_each(|(whole, part)| *whole += part);
        }
        for (gradient, &magnitude) in gradient.iter_mut().zip(&self.magnitudes) {
            *gradient = if magnitude > 0.0 { *gradient / rows.len() as f32 } else { 0.0 };
        }
        gradient
    }

    /// Runs the rows forward, [`LANES`] at a time. The results are in order, whichever thread made each.
    fn passes<T: Send>(
        &self,
        x: ArrayView3<f32>,
        rows: &[usize],
        chip: Option<Chip>,
        then: impl Fn(&mut Tape, &Weights, &[usize]) -> T + Sync,
    ) -> Vec<T> {
        let (graph, weights) = (&self.graph, Weights::new(&self.graph, &self.parameters));
        let spare_tapes = || self.spare_tapes.lock().expect("nothing panics while it is held");
        let pass = |rows: &[usize]| {
            let spare = spare_tapes().pop();
            let mut tape = spare.unwrap_or_else(|| Tape::new(graph));
            let inputs = rows.iter().map(|&row| x.index_axis(Axis(0), row));
            let exact: Vec<_> =
                chip.map_or(Vec::new(), |chip| rows.par_iter().map(|&row| chip(x.index_axis(Axis(0), row))).collect());
            inputs.cycle().take(LANES).enumerate().for_each(|(lane, input)| tape.set(graph, 0, lane, input));
            for (index, layer) in graph.layers.iter().enumerate() {
                tape.forward(graph, &weights, layer);
                for (lane, layers) in exact.iter().enumerate() {
                    layers[index].iter().for_each(|values| tape.set(graph, layer.output, lane, values.view()));
                }
            }
            let result = then(&mut tape, &weights, rows);
            spare_tapes().push(tape);
            result
        };
        rows.par_chunks(LANES).map(pass).collect()
    }
}

/// The median size of the weights that are not next to nothing. A mean would follow the few huge ones that a folded batch
/// norm gives to dead channels.
fn typical<'a>(weights: impl Iterator<Item = &'a f32>) -> f32 {
    let sizes = weights.map(|weight| weight.abs()).sorted_by(|a, b| b.total_cmp(a)).collect_vec();
    let live = sizes.partition_point(|&size| size > NEGLIGIBLE * sizes[0]);
    sizes.get(live / 2).map_or(0.0, |&size| size).max(f32::MIN_POSITIVE)
}
