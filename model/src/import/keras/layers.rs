//! Which layers are supported, and those that work within one step.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::{Array1, ArrayD, Ix2, IxDyn};
use serde_json::Value;

use super::config::Config;
use super::store::Place;
use super::{Builder, Form, Tensor};
use crate::float::{Activation, Pool};
use crate::import::graph::{LINEAR, Pick, Signal};
use crate::import::limits;

impl Builder {
    pub(super) fn layer(&mut self, layer: &Config, mut place: Place, inputs: &[Tensor]) -> Result<Tensor> {
        ensure!(layer.is_known_module(), "its code is not in the file; export the model to ONNX");
        ensure!(self.depth <= limits::NESTING, "its layers nest deeper than the limit of {}", limits::NESTING);
        ensure!(self.graph.progress < limits::LAYERS, "the model is past the limit of {} layers", limits::LAYERS);
        self.graph.name(layer.name);
        self.depth += 1;
        let output = match (layer.class, inputs) {
            ("Add" | "Subtract" | "Average" | "Maximum" | "Concatenate", [_, ..]) => self.merge(layer, inputs)?,
            (_, &[x]) => self.single(layer, &mut place, x)?,
            _ => bail!("this layer is not supported with {} inputs", inputs.len()),
        };
        self.depth -= 1;
        layer.finish()?;
        place.finish()?;
        self.graph.progress += 1;
        Ok(output)
    }

    fn single(&mut self, layer: &Config, place: &mut Place, x: Tensor) -> Result<Tensor> {
        Ok(match layer.class {
            "Sequential" | "Functional" | "Model" => {
                layer.raw("layers");
                layer.raw("build_input_shape");
                self.model(layer, place, x)?
            }
            "TimeDistributed" => {
                let inner = Config::new(layer.raw("layer"))?;
                let step = Tensor { signal: x.sequence(false)?, form: Form::Vector };
                x.with(self.layer(&inner, place.child("layer", inner.name)?, &[step])?.channels_at(-1)?)
            }
            "Identity"
            | "Dropout"
            | "SpatialDropout1D"
            | "GaussianDropout"
            | "AlphaDropout"
            | "GaussianNoise"
            | "ActivityRegularization" => {
                // These settings act only in training.
                ["rate", "stddev", "l1", "l2"].into_iter().for_each(|setting| _ = layer.raw(setting));
                x
            }
            "Permute" => match (x.form, &layer.list::<usize>("dims")?[..]) {
                (Form::Sequence { .. }, [1, 2]) => x,
                (Form::Sequence { channels_first }, [2, 1]) => {
                    Tensor { form: Form::Sequence { channels_first: !channels_first }, ..x }
                }
                _ => bail!(layer.unsupported("dims")),
            },
            "Flatten" => match x.form {
                // With channels first, Keras moves them last before it flattens.
                Form::Sequence { channels_first } => {
                    Tensor { form: Form::Flattened { channels_first: channels_first != layer.channels_first()? }, ..x }
                }
                _ => layer.channels_first().map(|_| x)?,
            },
            "Dense" => self.dense(layer, place, x)?,
            "Activation" => self.activate(layer.raw("activation"), x)?,
            "Softmax" => x.with(self.graph.softmax(x.channels_at(layer.single("axis", -1)?)?, false)?),
            "ReLU" | "LeakyReLU" => x.with(self.rectifier(layer, x.signal)?),
            "PReLU" => {
                layer.raw("shared_axes");
                let slopes = self.per_channel(x.channels_at(-1)?, place.next::<IxDyn>(&["alpha"])?)?;
                x.with(self.graph.leaky(x.signal, &slopes.to_vec())?)
            }
            "BatchNormalization" => {
                let signal = x.channels_at(layer.single("axis", -1)?)?;
                x.with(self.batch_norm(
                    place,
                    signal,
                    [layer.or("scale", true)?, layer.or("center", true)?],
                    layer.get("epsilon")?,
                )?)
            }
            "Normalization" => self.normalization(layer, place, x)?,
            "Rescaling" => {
                let [scale, offset] = ["scale", "offset"].map(|key| self.listed(layer, key, x));
                let (scale, offset) = (scale?, offset?);
                x.with(self.graph.affine(x.signal, |at| (scale[at], offset[at]))?)
            }
            "Conv1D" | "DepthwiseConv1D" | "SeparableConv1D" => self.conv(layer, place, x)?,
            "MaxPooling1D" => self.sliding_pool(layer, x, Pool::Max)?,
            "AveragePooling1D" => self.sliding_pool(layer, x, Pool::Mean)?,
            "GlobalMaxPooling1D" => self.global_pool(layer, x, Pool::Max)?,
            "GlobalAveragePooling1D" => self.global_pool(layer, x, Pool::Mean)?,
            "ZeroPadding1D" => x.with(self.graph.pad(x.sequence(layer.channels_first()?)?, layer.ends("padding")?)?),
            "Cropping1D" => x.with(self.graph.crop(x.sequence(false)?, layer.ends("cropping")?)?),
            "SimpleRNN" | "GRU" | "LSTM" | "RNN" => self.recurrent(layer, place, x)?,
            "TCN" => self.tcn(layer, place, x)?,
            _ => bail!("this layer is not supported; docs/importing.md lists those that are"),
        })
    }

    fn merge(&mut self, layer: &Config, inputs: &[Tensor]) -> Result<Tensor> {
        ensure!(inputs.iter().map(|x| x.form).all_equal(), "its inputs have different axes");
        let mut signals = inputs.iter().map(|x| x.signal).collect_vec();
        if layer.class == "Concatenate" {
            inputs[0].channels_at(layer.single("axis", -1)?)?;
            let widths = signals.iter().map(|&signal| self.graph.width(signal)).collect_vec();
            ensure!(
                widths.iter().sum::<usize>() <= limits::CHANNELS,
                "it is past the limit of {} channels",
                limits::CHANNELS
            );
            for (own, signal) in signals.iter_mut().enumerate() {
                let pick = |part, channel| if part == own { Pick::of(channel) } else { Pick::constant(0.0) };
                let picks =
                    widths.iter().enumerate().flat_map(|(part, &width)| (0..width).map(move |at| pick(part, at)));
                *signal = self.graph.pick(*signal, picks.collect())?;
            }
        }
        let joined = signals[1..].iter().try_fold(signals[0], |a, &b| match layer.class {
            "Subtract" => self.graph.subtract(a, b),
            "Maximum" => self.graph.maximum(a, b),
            _ => self.graph.add(a, b),
        })?;
        let share = if layer.class == "Average" { 1.0 / inputs.len() as f32 } else { 1.0 };
        Ok(inputs[0].with(self.graph.affine(joined, |_| (share, 0.0))?))
    }

    fn dense(&mut self, layer: &Config, place: &mut Place, x: Tensor) -> Result<Tensor> {
        let weights = place.next::<Ix2>(&["kernel"])?.reversed_axes();
        layer.confirm("units", weights.nrows())?;
        let product = if let Form::Flattened { channels_first } = x.form {
            let (outputs, steps, channels) = (weights.nrows(), self.graph.steps(x.signal), self.graph.width(x.signal));
            let shape = if channels_first { (outputs, channels, steps) } else { (outputs, steps, channels) };
            let taps = weights.to_shape(shape).ok().context("its weights do not fit the sequence's length")?;
            let taps = taps.into_owned().permuted_axes(if channels_first { [0, 2, 1] } else { [0, 1, 2] });
            Tensor { signal: self.graph.flattened_product(x.signal, taps)?, form: Form::Vector }
        } else {
            x.with(self.graph.product(x.channels_at(-1)?, weights)?)
        };
        self.bias_and_activation(layer, place, product)
    }

    pub(super) fn bias_and_activation(&mut self, layer: &Config, place: &mut Place, x: Tensor) -> Result<Tensor> {
        let signal = if layer.or("use_bias", true)? { self.bias(place, x.signal)? } else { x.signal };
        self.activate(layer.raw("activation"), x.with(signal))
    }

    pub(super) fn bias(&mut self, place: &mut Place, x: Signal) -> Result<Signal> {
        let bias = self.per_channel(x, place.next(&["bias"])?)?;
        self.graph.affine(x, |at| (1.0, bias[at]))
    }

    /// An activation as a layer's setting gives it: a name, a function or a layer.
    pub(super) fn activate(&mut self, activation: &Value, x: Tensor) -> Result<Tensor> {
        let signal = match name_of(activation) {
            Some(name @ ("softmax" | "log_softmax")) => {
                self.graph.softmax(x.channels_at(-1)?, name == "log_softmax")?
            }
            Some("relu6") => self.graph.clamp(x.signal, 0.0, 6.0)?,
            Some("hard_tanh") => self.graph.clamp(x.signal, -1.0, 1.0)?,
            _ if activation["class_name"] == "ReLU" => self.rectifier(&Config::new(activation)?, x.signal)?,
            _ => self.graph.apply(x.signal, self.function(activation)?)?,
        };
        Ok(x.with(signal))
    }

    /// An activation that a recurrent cell can have too.
    pub(super) fn function(&self, activation: &Value) -> Result<Activation> {
        Ok(match name_of(activation) {
            Some("linear") => LINEAR,
            Some("tanh") => Activation::Tanh,
            Some("sigmoid") => Activation::Sigmoid,
            Some("relu") => Activation::Relu,
            Some("leaky_relu") => Activation::LeakyRelu { slope: 0.2 },
            Some("hard_sigmoid") => {
                Activation::HardSigmoid { alpha: if self.is_keras_3 { 1.0 / 6.0 } else { 0.2 }, beta: 0.5 }
            }
            Some(name) => bail!("its activation `{name}` is not supported"),
            None => match Config::new(activation)? {
                layer if layer.class == "LeakyReLU" => Activation::LeakyRelu { slope: slope(&layer)? },
                layer => bail!("its activation {} is not supported", layer.class),
            },
        })
    }

    fn rectifier(&mut self, layer: &Config, x: Signal) -> Result<Signal> {
        ensure!(layer.or("threshold", 0.0)? == 0.0, layer.unsupported("threshold"));
        let bent = self.graph.apply(x, Activation::LeakyRelu { slope: slope(layer)? })?;
        layer.optional("max_value")?.map_or(Ok(bent), |most| self.graph.clamp(bent, f32::NEG_INFINITY, most))
    }

    /// `learnt` says whether it has a gain and a shift.
    pub(super) fn batch_norm(
        &mut self,
        place: &mut Place,
        x: Signal,
        learnt: [bool; 2],
        epsilon: f32,
    ) -> Result<Signal> {
        let mut variable = |name, is_stored, default| {
            self.per_channel(x, if is_stored { place.next(&[name])? } else { ArrayD::from_elem(vec![1], default) })
        };
        let (gain, shift) = (variable("gamma", learnt[0], 1.0)?, variable("beta", learnt[1], 0.0)?);
        let (mean, variance) = (variable("moving_mean", true, 0.0)?, variable("moving_variance", true, 0.0)?);
        let scale = gain / (variance + epsilon).sqrt();
        self.graph.affine(x, |at| (scale[at], shift[at] - mean[at] * scale[at]))
    }

    fn normalization(&mut self, layer: &Config, place: &mut Place, x: Tensor) -> Result<Tensor> {
        layer.list("axis")?.into_iter().try_for_each(|axis| x.channels_at(axis).map(drop))?;
        let (mean, variance) = if layer.raw("mean").is_null() {
            let (mean, variance) = (place.next(&["mean"])?, place.next(&["variance"])?);
            place.next::<IxDyn>(&["count"])?;
            (self.per_channel(x.signal, mean)?, self.per_channel(x.signal, variance)?)
        } else {
            let [mean, variance] = ["mean", "variance"].map(|key| layer.list(key).map(Array1::from_vec));
            (self.per_channel(x.signal, mean?.into_dyn())?, self.per_channel(x.signal, variance?.into_dyn())?)
        };
        let (spread, invert) = (variance.mapv(|variance| variance.sqrt().max(1e-7)), layer.or("invert", false)?);
        let of = |at| if invert { (spread[at], mean[at]) } else { (1.0 / spread[at], -mean[at] / spread[at]) };
        Ok(x.with(self.graph.affine(x.signal, of)?))
    }

    /// A setting that is one number, or one for each value along the last axis.
    fn listed(&self, layer: &Config, key: &'static str, x: Tensor) -> Result<Array1<f32>> {
        let numbers = Array1::from_vec(layer.list(key)?);
        let along_last_axis = layer.raw(key)[0].is_number() && x.channels_at(-1).is_ok();
        ensure!(numbers.len() == 1 || along_last_axis, layer.unsupported(key));
        self.per_channel(x.signal, numbers.into_dyn())
    }

    /// One number for each channel of `x`, from as many or from one.
    fn per_channel(&self, x: Signal, numbers: ArrayD<f32>) -> Result<Array1<f32>> {
        let (width, count) = (self.graph.width(x), numbers.len());
        let fits = numbers.shape().last().is_none_or(|&last| last == count) && [1, width].contains(&count);
        ensure!(fits, "its weights of shape {:?} are not one for each of {width} channels", numbers.shape());
        Ok(numbers.iter().copied().cycle().take(width).collect())
    }
}

fn name_of(activation: &Value) -> Option<&str> {
    if activation.is_null() { Some("linear") } else { activation.as_str().or(activation["config"].as_str()) }
}

fn slope(layer: &Config) -> Result<f32> {
    layer.or("negative_slope", layer.or("alpha", 0.0)?)
}
