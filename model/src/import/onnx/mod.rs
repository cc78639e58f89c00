//! The ONNX importer.
//!
//! ONNX does not say which axis of an input is time. Each usual order is tried, and the one under which the graph
//! is a function of one sequence is the right one.

mod arithmetic;
mod call;
pub mod conformance;
mod control;
mod interpreter;
mod lists;
mod movement;
mod output;
mod products;
mod proto;
mod reading;
mod recurrent;
mod tensor;
mod weights;
mod windows;
mod wire;

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use prost::Message;
use prost::bytes::Bytes;

use self::Axis::{Batch, Channel, Time};
use self::interpreter::Interpreter;
use self::reading::Sequence;
use self::tensor::Tensor;
use super::graph::Graph;
use super::{length, limits};
use crate::float::{Layout, Network};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Axis {
    Batch,
    Time,
    Channel,
}

/// The orders that an input's axes may have, the likeliest first.
const ORDERS: [&[Axis]; 7] = [
    &[Batch, Time, Channel],
    &[Batch, Channel, Time],
    &[Time, Batch, Channel],
    &[Batch, Channel],
    &[Batch, Time],
    &[Time, Channel],
    &[Channel, Time],
];

/// The newest operator set whose changes are known.
const NEWEST_OPSET: i64 = 25;

pub fn network(bytes: &[u8], folder: &Path) -> Result<Network> {
    Ok(Source::decode(bytes, folder)?.import()?.0)
}

/// A model's file, decoded.
struct Source {
    graph: proto::Graph,
    opset: i64,
}

impl Source {
    fn decode(bytes: &[u8], folder: &Path) -> Result<Self> {
        const DAMAGED: &str = "it is cut short, damaged, or not an ONNX or Keras model; export it again";
        wire::check(bytes)?;
        let model = proto::Model::decode(Bytes::copy_from_slice(bytes)).map_err(|_| anyhow!(DAMAGED))?;
        let opset = model.opsets.iter().find(|opset| ["", "ai.onnx"].contains(&&*opset.domain));
        let (mut graph, opset) = model.graph.zip(opset.map(|opset| opset.version)).context(DAMAGED)?;
        ensure!(opset <= NEWEST_OPSET, "operator set {opset} is too new; export with {NEWEST_OPSET} or an earlier one");
        weights::External::new(folder).load(&mut graph)?;
        Ok(Self { graph, opset })
    }

    /// The input's name, and the length of each axis that is not dynamic.
    fn input(&self) -> Result<(&str, Vec<Option<usize>>)> {
        let stored: HashSet<&str> = self.graph.initializers.iter().map(|stored| stored.name.as_str()).collect();
        let input = match self.graph.inputs.iter().filter(|input| !stored.contains(&*input.name)).collect_vec()[..] {
            [input] => input,
            [] => bail!("the model has no input"),
            [_, second, ..] => bail!(
                "the model has a second input, `{}`; export it with the sequence as its only input, and any initial \
                 state as a constant, or import its `.keras` file",
                second.name
            ),
        };
        let shape = input.kind.as_ref().and_then(|kind| kind.tensor.as_ref()?.shape.as_ref());
        let shape = shape.with_context(|| format!("input `{}` has no declared shape", input.name))?;
        let length = |axis: &proto::Dimension| usize::try_from(axis.length).ok().filter(|&length| length > 0);
        Ok((&input.name, shape.dims.iter().map(length).collect()))
    }

    /// The network, and the order of the input's axes.
    fn import(&self) -> Result<(Network, &'static [Axis])> {
        let (name, shape) = self.input()?;
        let (mut work, mut refusals) = (0, Vec::new());
        // With two inputs in a batch, any mixing of them shows. Some exports work with only one, though.
        for (batch, order) in [2, 1].into_iter().cartesian_product(ORDERS) {
            let declared = |axis| order.iter().position(|&own| own == axis).map_or(Some(1), |at| *shape.get(at)?);
            let Some(channels) = declared(Channel).filter(|_| order.len() == shape.len()) else { continue };
            if batch == 1 && declared(Batch).is_some() {
                continue;
            }
            let mut progress = 0;
            let at = |steps| {
                let mut interpreter =
                    Interpreter::new(Graph::new(channels, steps).context("the input")?, self.opset, work);
                let network = self.interpret(&mut interpreter, order, declared(Batch).unwrap_or(batch));
                (work, progress) = (interpreter.work, interpreter.graph.progress);
                Ok(length::Reading { network: network?, overshoot: interpreter.overshoot })
            };
            match length::import(declared(Time), at) {
                Ok(network) => return Ok((network, order)),
                Err(error) => refusals.push((progress, error)),
            }
        }
        Err(super::furthest(refusals).with_context(|| {
            let lengths = shape.iter().take(limits::RANK).map(|length| length.map_or("?".into(), |n| n.to_string()));
            format!(
                "input `{name}` has shape [{}]; it must be [batch, steps, channels] or another order of those, with \
                 fixed channels",
                lengths.format(", ")
            )
        })?)
    }

    fn interpret<'a>(&'a self, interpreter: &mut Interpreter<'a>, order: &[Axis], batch: usize) -> Result<Network> {
        ensure!(
            batch <= limits::BATCH,
            "its batch is past the limit of {}; export it with a batch of one",
            limits::BATCH
        );
        let input = Sequence { signal: Graph::INPUT, batches: (0..batch).collect() };
        let x = arranged(&input.tensor(&interpreter.graph, Graph::INPUT)?, order)?;
        let results = interpreter.run(&self.graph, vec![(self.input()?.0, x)])?;
        let graph = &mut interpreter.graph;
        let mut outputs = self.graph.outputs.iter().map(|output| &output.name).zip(&results);
        let (name, first) = outputs.next().context("the model has no output")?;
        for (name, other) in outputs {
            let states =
                other.elements().iter().all(|at| at.sample().is_some_and(|at| graph.is_final_state(at.signal())));
            ensure!(states, "the model has a second output, `{name}`; export it with one");
        }
        let batch = order.contains(&Batch).then_some(batch);
        let (signal, layout) = output::read(graph, first, batch).with_context(|| format!("output `{name}`"))?;
        let input_channels_first = order.ends_with(&[Channel, Time]);
        graph.network(signal, Layout { input_channels_first, ..layout })
    }
}

/// Where each axis of `order` is in `[batch, steps, channels]`, followed by those that it lacks.
fn places(order: &[Axis]) -> Vec<usize> {
    order.iter().chain(&[Batch, Time, Channel]).map(|&axis| axis as usize).unique().collect()
}

/// A `[batch, steps, channels]` tensor with its axes in `order`.
fn arranged(x: &Tensor, order: &[Axis]) -> Result<Tensor> {
    let x = x.transposed(&places(order))?;
    x.reshaped(&x.shape()[..order.len()])
}
