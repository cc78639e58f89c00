//! The layers that slide along time.

use anyhow::{Result, bail, ensure};
use ndarray::{Array3, Ix3};

use super::config::Config;
use super::store::Place;
use super::{Builder, Form, Tensor};
use crate::float::Pool;
use crate::import::graph::{Signal, Window};

impl Config<'_> {
    pub(super) fn channels_first(&self) -> Result<bool> {
        Ok(self.or("data_format", "channels_last")? == "channels_first")
    }

    /// A count for each end of a sequence.
    pub(super) fn ends(&self, key: &'static str) -> Result<[usize; 2]> {
        match self.list::<u32>(key)?[..] {
            [both] => Ok([both as usize; 2]),
            [before, after] => Ok([before as usize, after as usize]),
            _ => bail!(self.unsupported(key)),
        }
    }
}

impl Builder {
    /// `window` with the layer's padding.
    pub(super) fn padded(&self, layer: &Config, window: Window, x: Signal) -> Result<Window> {
        let pads = match layer.get("padding")? {
            "valid" => [0, 0],
            "causal" => [window.reach(), 0],
            "same" => window.same_pads(self.graph.steps(x)),
            _ => bail!(layer.unsupported("padding")),
        };
        Ok(Window { pads, ..window })
    }

    pub(super) fn conv(&mut self, layer: &Config, place: &mut Place, x: Tensor) -> Result<Tensor> {
        let source = x.sequence(layer.channels_first()?)?;
        let kernel = place.next::<Ix3>(&["kernel", "depthwise_kernel"])?;
        let (taps, inputs, outputs) = kernel.dim();
        layer.confirm("kernel_size", taps)?;
        let window = Window::new(taps, layer.single("dilation_rate", 1)?, layer.single("strides", 1)?)?;
        let window = self.padded(layer, window, source)?;
        let mut signal = if layer.class == "Conv1D" {
            self.graph.conv(source, by_output(kernel), window, layer.or("groups", 1)?)?
        } else {
            layer.confirm("depth_multiplier", outputs)?;
            layer.confirm("groups", 1)?;
            self.graph.conv(
                source,
                by_output(kernel.into_shape_with_order((taps, 1, inputs * outputs))?),
                window,
                inputs,
            )?
        };
        if layer.class == "SeparableConv1D" {
            let pointwise = by_output(place.next(&["pointwise_kernel"])?);
            ensure!(pointwise.dim().1 == 1, "its pointwise kernel spans more than one step");
            signal = self.graph.conv(signal, pointwise, Window::new(1, 1, 1)?, 1)?;
        }
        layer.confirm("filters", self.graph.width(signal))?;
        self.bias_and_activation(layer, place, x.with(signal))
    }

    pub(super) fn sliding_pool(&mut self, layer: &Config, x: Tensor, pool: Pool) -> Result<Tensor> {
        let (source, size) = (x.sequence(layer.channels_first()?)?, layer.single("pool_size", 2)?);
        let window = self.padded(layer, Window::new(size, 1, layer.single("strides", size)?)?, source)?;
        ensure!(pool == Pool::Max || window.pads == [0, 0], layer.unsupported("padding"));
        Ok(x.with(if pool == Pool::Max {
            self.graph.sliding_max(source, window)?
        } else {
            self.graph.sliding_mean(source, window)?
        }))
    }

    pub(super) fn global_pool(&mut self, layer: &Config, x: Tensor, pool: Pool) -> Result<Tensor> {
        Ok(Tensor { signal: self.graph.pool(x.sequence(layer.channels_first()?)?, pool)?, form: Form::Vector })
    }
}

/// Keras's `[kernel, inputs, outputs]` as `[outputs, kernel, inputs]`.
pub(super) fn by_output(kernel: Array3<f32>) -> Array3<f32> {
    kernel.permuted_axes([2, 0, 1])
}
