//! Between the source framework's arrays and icelet's `[inputs, steps, channels]`.

use anyhow::{Context, Result, bail, ensure};
use ndarray::{Array3, ArrayD, ArrayViewD, Axis, CowArray, Ix3};
use rayon::prelude::*;

use crate::float::{self, Activation, Layout, Network};
use crate::model::CHUNK;

impl Network {
    /// Data in the source model's layout as `[inputs, steps, channels]`, or why the network cannot take it.
    pub fn sequences<'a>(&self, data: ArrayViewD<'a, f32>) -> Result<CowArray<'a, f32, Ix3>> {
        let (channels, shape) = (self.inputs(), data.shape().to_vec());
        let sequences = match shape[..] {
            [_, width, _] if self.layout.input_channels_first && width == channels => data.permuted_axes(vec![0, 2, 1]),
            [_, _, width] if !self.layout.input_channels_first && width == channels => data,
            [_, width] if self.steps == 1 && width == channels => data.insert_axis(Axis(1)),
            [_, _] if channels == 1 => data.insert_axis(Axis(2)),
            _ => {
                let wanted = if self.layout.input_channels_first {
                    format!("{channels}, steps")
                } else {
                    format!("steps, {channels}")
                };
                bail!(
                    "its shape is {shape:?}, but the model takes [inputs, {wanted}]: \
                     {channels} channels, one input for each row of the first axis"
                )
            }
        };
        let sequences = sequences.into_dimensionality::<Ix3>()?;
        ensure!(!sequences.is_empty(), "its shape is {shape:?}, which holds no input");
        self.lengths(sequences.dim().1)?;
        Ok(sequences.into())
    }

    /// The answers for data, both as the source framework has them.
    pub fn infer(&self, data: ArrayViewD<f32>) -> Result<ArrayD<f32>> {
        let sequences = self.sequences(data)?;
        let chunk = sequences.dim().0.div_ceil(rayon::current_num_threads()).min(CHUNK);
        let chunks: Vec<_> = sequences.axis_chunks_iter(Axis(0), chunk).collect();
        let outputs = chunks.into_par_iter().map(|chunk| self.forward(chunk)).collect::<Result<Vec<_>>>()?;
        self.present(ndarray::concatenate(Axis(0), &outputs.iter().map(|part| part.view()).collect::<Vec<_>>())?)
    }

    /// The last layer's values as the source framework gives them.
    pub fn present(&self, mut outputs: Array3<f32>) -> Result<ArrayD<f32>> {
        let Layout { sigmoid, softmax, logarithm, output_channels_first, ref output_shape, .. } = self.layout;
        if sigmoid {
            outputs.mapv_inplace(|logit| Activation::Sigmoid.apply(logit));
        }
        for mut logits in outputs.rows_mut().into_iter().filter(|_| softmax) {
            if logarithm {
                let excess = float::softmax(logits.to_owned().view_mut());
                logits -= excess;
            } else {
                float::softmax(logits);
            }
        }
        let (count, steps, channels) = outputs.dim();
        let step = output_shape.clone().unwrap_or(vec![channels]);
        let shape = if !self.answers_every_step() {
            [vec![count], step].concat()
        } else if output_channels_first {
            outputs.swap_axes(1, 2);
            [vec![count], step, vec![steps]].concat()
        } else {
            [vec![count, steps], step].concat()
        };
        Ok(outputs.to_shape(shape).context("the network pools over time, yet answers at several steps")?.into_owned())
    }
}
