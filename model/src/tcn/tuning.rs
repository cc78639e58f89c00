//! What fine-tuning needs of a [`Program`]: its weights as reals, and the way back.

use anyhow::{Result, ensure};
use ndarray::{Array1, Array3, ArrayView3, Axis};

use super::grid::Grid;
use super::quantise::{centred_bias, layer};
use super::refine::refine;
use super::stages::{Kind, Stage, stages};
use super::{Program, check, scales};
use crate::float::{Conv, Network, Op};
use crate::golden::LayerError;

/// What is left of a weight that rounds to zero, so that a dense layer cannot turn into a diagonal one.
const TRACE: f32 = 1e-9;

impl Program {
    /// `network`, which this was quantised from, with the weights and biases that the integers stand for.
    /// [`requantise`](Self::requantise) turns it back into this program.
    pub fn dequantise(&self, network: &Network) -> Result<Network> {
        let (stages, mut network) = (self.stages(network)?, network.clone());
        for (stage, layer) in stages.iter().zip(&self.layers) {
            let (Kind::Linear { source, conv, dense, layer: origin }, Some(filter)) = (&stage.kind, layer.filter())
            else {
                continue;
            };
            let (grid, source) = (Grid::new(&self.options, *dense), &self.layers[*source]);
            let unit = &layer.scale / filter.finish.shift.mapv(|shift| f64::from(shift).exp2());
            let weight = |(output, tap, input)| match filter.weights[(tap, input, output)] {
                0 => TRACE * conv.weights[(output, tap, input)],
                stored => {
                    (grid.gain(stored) * unit[output] / source.scale[scales::first_input(conv, output) + input]) as f32
                }
            };
            let weights = Array3::from_shape_fn(conv.weights.dim(), weight);
            let mut conv = Conv { weights, bias: Array1::zeros(unit.len()), ..*conv };
            let bias = filter.finish.bias.mapv(|bias| bias as f64) * unit;
            conv.bias = (bias - centred_bias(&conv, &source.centre, &layer.centre)).mapv(|bias| bias as f32);
            match &mut network.layers[*origin].op {
                Op::Dense(dense) if conv.groups > 1 => {
                    dense.weights.diag_mut().assign(&conv.weights.flatten());
                    dense.bias = conv.bias;
                }
                Op::Dense(dense) => (dense.weights, dense.bias) = (conv.weights.remove_axis(Axis(1)), conv.bias),
                op => *op = Op::Conv(conv),
            }
        }
        Ok(network)
    }

    /// The same layers, scales and shifts with the weights of `network`, each rounded to the nearest. It needs no data,
    /// so training can call it at every step. The input's normalisation stays as it is.
    pub fn requantise(&self, network: &Network) -> Result<Self> {
        let stages = self.stages(network)?;
        let scales: Vec<_> = self.layers.iter().map(|layer| layer.scale.clone()).collect();
        let shifts = |index: usize| self.layers[index].finish().map(|finish| finish.shift.clone());
        let later = (1..stages.len()).map(|index| layer(&stages, &scales, index, shifts(index), &self.options));
        let layers = [self.layers[0].clone()].into_iter().chain(later).collect();
        let program =
            Self { options: self.options.clone(), input: self.input.clone(), output: self.output.clone(), layers };
        check::program(&program)?;
        Ok(program)
    }

    /// How far each layer is from `network`, on a sample of `data`.
    pub fn errors(&self, network: &Network, data: ArrayView3<f32>) -> Result<Vec<LayerError>> {
        refine(&mut self.clone(), network, &[], data)
    }

    /// The stages of `network`, centred as the layers are.
    fn stages(&self, network: &Network) -> Result<Vec<Stage>> {
        let mut stages = stages(network)?;
        let shapes = stages.iter().map(|stage| (stage.origin, stage.centre.len()));
        let alike = shapes.eq(self.layers.iter().map(|layer| (layer.origin, layer.width())));
        ensure!(alike, "the network no longer has the layers that it was quantised with");
        stages.iter_mut().zip(&self.layers).for_each(|(stage, layer)| stage.centre.assign(&layer.centre));
        Ok(stages)
    }
}
