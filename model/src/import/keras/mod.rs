//! The Keras importer, for `.keras` and `.h5` files of Keras 2 and 3.

mod config;
mod layers;
mod models;
mod recurrent;
mod store;
mod tcn;
mod windows;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use self::config::Config;
pub use self::store::Store;
use super::graph::{Graph, Signal};
use super::length;
use crate::float::{Layout, Network};

/// How a Keras tensor arranges a signal, after the batch.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// `[steps, channels]`, or `[channels, steps]`.
    Sequence { channels_first: bool },
    /// Either of those as one axis.
    Flattened { channels_first: bool },
    /// `[channels]`.
    Vector,
}

#[derive(Clone, Copy, Debug)]
struct Tensor {
    signal: Signal,
    form: Form,
}

impl Tensor {
    fn with(self, signal: Signal) -> Self {
        Self { signal, ..self }
    }

    /// The signal, for a layer that slides along time.
    fn sequence(self, channels_first: bool) -> Result<Signal> {
        ensure!(
            self.form == Form::Sequence { channels_first },
            "its input is not a sequence with the axes that it needs"
        );
        Ok(self.signal)
    }

    /// The signal, for a layer that takes `axis` to be the channels.
    fn channels_at(self, axis: i64) -> Result<Signal> {
        let axes = match self.form {
            Form::Sequence { channels_first: false } => [2, -1],
            Form::Sequence { channels_first: true } => [1, -2],
            Form::Vector => [1, -1],
            Form::Flattened { .. } => bail!("only a dense layer can follow a Flatten of a sequence"),
        };
        ensure!(
            axes.contains(&axis),
            "it works along time or the batch, where only the channels are supported; give it their axis, or end the \
             model before it and apply it on the host"
        );
        Ok(self.signal)
    }
}

/// Describes a model's layers in a graph.
struct Builder {
    graph: Graph,
    is_keras_3: bool,
    /// How many models and wrappers are open.
    depth: usize,
}

pub fn network(store: &Store) -> Result<Network> {
    let model = Config::new(&store.config)?;
    let is_model = ["Sequential", "Functional", "Model"].contains(&model.class);
    ensure!(is_model, "the model is of the class `{}`, whose code is not in the file; export it to ONNX", model.class);
    let sequence = |channels_first| Form::Sequence { channels_first };
    let readings = match input_shape(model.entry)?[..] {
        [_, first, second] => vec![(sequence(false), first, second), (sequence(true), second, first)],
        [_, channels] => vec![(Form::Vector, Some(1), channels)],
        _ => Vec::new(),
    };
    let mut refusals = Vec::new();
    for (form, steps, channels) in readings {
        let (Some(channels), mut progress) = (channels, 0) else { continue };
        let at = |steps| {
            let graph = Graph::new(channels, steps)?;
            let mut builder = Builder { graph, is_keras_3: store.is_keras_3, depth: 0 };
            let output = builder.model(&model, &store.root(), Tensor { signal: Graph::INPUT, form });
            progress = builder.graph.progress;
            Ok(length::Reading { network: finish(builder.graph, form, output?)?, overshoot: 0 })
        };
        match length::import(steps, at) {
            Ok(network) => return Ok(network),
            Err(error) => refusals.push((progress, error)),
        }
    }
    Err(super::furthest(refusals).context("the model's input must be [batch, steps, channels], with fixed channels")?)
}

fn finish(mut graph: Graph, input: Form, output: Tensor) -> Result<Network> {
    let channels_first = Form::Sequence { channels_first: true };
    let layout = Layout {
        input_channels_first: input == channels_first,
        output_channels_first: output.form == channels_first,
        ..Layout::default()
    };
    let signal = match output.form {
        Form::Sequence { .. } => output.signal,
        Form::Vector => graph.settle(output.signal)?,
        Form::Flattened { .. } => bail!("the model ends in a Flatten, which only a dense layer can follow"),
    };
    graph.network(signal, layout)
}

/// The shape that the model's first layer declares, or else the one that the model was built with.
fn input_shape(model: &Value) -> Result<Vec<Option<usize>>> {
    let first = &models::layers(model)?[0]["config"];
    let declared = [&first["batch_shape"], &first["batch_input_shape"], &model["build_config"]["input_shape"]];
    let shape = declared.into_iter().find_map(config::items).context("the model has no input shape; build it first")?;
    Ok(shape.iter().map(|length| length.as_u64().map(|length| length as usize)).collect())
}
