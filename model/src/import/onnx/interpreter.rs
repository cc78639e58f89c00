//! Runs a graph on a symbolic input. Constants and shapes come out as numbers, and everything else as signals.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::arithmetic::{self, Binary};
use super::call::Call;
use super::tensor::Tensor;
use super::{lists, movement, products, proto, recurrent, weights, windows};
use crate::float::{Activation, Pool};
use crate::import::graph::Graph;
use crate::import::limits;

/// What a node costs besides its values, in values.
const NODE_WORK: usize = 256;

pub struct Interpreter<'a> {
    pub graph: Graph,
    /// How many values have been computed.
    pub work: usize,
    /// How many values are held.
    pub held: usize,
    /// The furthest bound that any slice found beyond its axis.
    pub overshoot: usize,
    opset: i64,
    /// The values of the main graph, then of each body that is running within it.
    scopes: Vec<HashMap<&'a str, Tensor>>,
}

impl<'a> Interpreter<'a> {
    pub fn new(graph: Graph, opset: i64, work: usize) -> Self {
        Self { graph, work, held: 0, overshoot: 0, opset, scopes: Vec::new() }
    }

    /// A graph's outputs, given its inputs by name.
    pub fn run(&mut self, body: &'a proto::Graph, inputs: Vec<(&'a str, Tensor)>) -> Result<Vec<Tensor>> {
        ensure!(self.scopes.len() <= limits::NESTING, "its bodies nest deeper than the limit of {}", limits::NESTING);
        // Each value goes after its last reader, and a node that nothing reads is no part of the function.
        let mut last_reader: HashMap<&str, usize> =
            body.outputs.iter().map(|output| (&*output.name, usize::MAX)).collect();
        let mut needed = Vec::new();
        for (index, node) in body.nodes.iter().enumerate().rev() {
            let reads = node.reads();
            self.charge(1 + reads.len())?;
            if node.outputs.iter().any(|output| !output.is_empty() && last_reader.contains_key(output.as_str())) {
                reads.iter().for_each(|name| _ = last_reader.entry(name).or_insert(index));
                needed.push((index, node, reads));
            }
        }
        self.scopes.push(HashMap::new());
        self.charge(NODE_WORK + body.initializers.len())?;
        for stored in body.initializers.iter().filter(|stored| last_reader.contains_key(stored.name.as_str())) {
            let value = weights::decode(stored)?;
            self.charge(value.size())?;
            self.define(&stored.name, value)?;
        }
        inputs.into_iter().try_for_each(|(name, value)| self.define(name, value))?;
        for (index, node, reads) in needed.into_iter().rev() {
            let results = self.node(node).with_context(|| format!("node `{}` ({})", node.label(), node.operator))?;
            for (name, value) in node.outputs.iter().zip(results) {
                if last_reader.contains_key(name.as_str()) {
                    self.define(name, value)?;
                }
            }
            for name in reads.into_iter().filter(|name| last_reader[name] == index) {
                self.held -=
                    self.scopes.last_mut().and_then(|scope| scope.remove(name)).map_or(0, |value| value.size());
            }
        }
        let outputs = body.outputs.iter().map(|output| self.value(&output.name)).collect();
        self.held -= self.scopes.pop().iter().flatten().map(|(_, value)| value.size()).sum::<usize>();
        outputs
    }

    fn charge(&mut self, work: usize) -> Result<()> {
        self.work += work;
        ensure!(self.work <= limits::WORK, "the model is past the limit of {} computed values", limits::WORK);
        Ok(())
    }

    /// Counts values that are kept.
    pub fn hold(&mut self, values: usize) -> Result<()> {
        self.held += values;
        ensure!(self.held <= limits::HELD_VALUES, "the model is past the limit of {} values", limits::HELD_VALUES);
        Ok(())
    }

    fn define(&mut self, name: &'a str, value: Tensor) -> Result<()> {
        self.hold(value.size())?;
        match self.scopes.last_mut().expect("a graph is running").entry(name) {
            Entry::Occupied(_) if !name.is_empty() => bail!("two values are named `{name}`"),
            entry => _ = entry.or_insert(value),
        }
        Ok(())
    }

    fn value(&self, name: &str) -> Result<Tensor> {
        let found = self.scopes.iter().rev().find_map(|scope| scope.get(name));
        found.cloned().with_context(|| format!("the value `{name}` is not supported, or is read before it is computed"))
    }

    fn node(&mut self, node: &'a proto::Node) -> Result<Vec<Tensor>> {
        ensure!(["", "ai.onnx"].contains(&&*node.domain), "operators of `{}` are not supported", node.domain);
        let operand = |name: &String| (!name.is_empty()).then(|| self.value(name)).transpose();
        let call = Call::new(node, node.inputs.iter().map(operand).try_collect()?, self.opset);
        if self.scopes.len() == 1 {
            self.graph.name(node.label());
        }
        let results = match call.operator() {
            "If" => self.branch(&call)?,
            "Loop" => self.repeat(&call)?,
            "Scan" => self.scan(&call)?,
            "RNN" | "GRU" | "LSTM" => recurrent::recurrent(&mut self.graph, &call)?,
            "Split" => movement::split(&call)?,
            _ => vec![single(&mut self.graph, &call)?],
        };
        self.overshoot = self.overshoot.max(call.overshoot.get());
        let made: usize = results.iter().map(Tensor::size).sum();
        let values = match call.operator() {
            "Identity" | "Shape" => 0,
            "Gather" => made,
            _ => made.max(call.operands.iter().flatten().map(Tensor::size).sum()),
        };
        self.charge(NODE_WORK + values)?;
        self.graph.progress += 1;
        call.check_attributes()?;
        Ok(results)
    }
}

/// An operator that has one result.
fn single(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    if let Ok(binary) = call.operator().parse::<Binary>() {
        return binary.fold(graph, call);
    }
    match call.operator() {
        "Identity" => call.operand(0).cloned(),
        "Constant" => movement::constant(call),
        "ConstantOfShape" => movement::constant_of_shape(call),
        "Range" => movement::range(call),
        "Shape" => movement::shape(call),
        "Size" => Ok(Tensor::of_scalar(call.operand(0)?.size() as f64, true)),
        "Concat" => movement::concat(call),
        "Expand" => movement::expand(call),
        "Flatten" => movement::flatten(call),
        "Gather" => movement::gather(call),
        "Pad" => movement::pad(call),
        "Reshape" => movement::reshape(call),
        "ScatterND" => movement::scatter(call),
        "Slice" => movement::slice(call),
        "Squeeze" => movement::squeeze(call),
        "Tile" => movement::tile(call),
        "Transpose" => movement::transpose(call),
        "Unsqueeze" => movement::unsqueeze(call),
        "Where" => movement::choose(call),

        "SequenceEmpty" => lists::empty(call),
        "SequenceConstruct" => Tensor::stack(&call.operands_from(0)?, 0),
        "SequenceInsert" => lists::insert(call),
        "SequenceAt" => movement::gather(call),
        "SequenceLength" => lists::length(call),
        "SplitToSequence" => lists::split(call),
        "ConcatFromSequence" => lists::concat(call),

        "Cast" | "CastLike" => arithmetic::cast(call),
        "Dropout" => arithmetic::dropout(call),
        "BatchNormalization" => arithmetic::batch_norm(graph, call),
        "Neg" => arithmetic::scale(graph, call.operand(0)?, -1.0),
        "Clip" => arithmetic::clip(graph, call),
        "Relu" => arithmetic::activation(graph, call, Activation::Relu),
        "Sigmoid" => arithmetic::activation(graph, call, Activation::Sigmoid),
        "Tanh" => arithmetic::activation(graph, call, Activation::Tanh),
        "LeakyRelu" => arithmetic::activation(graph, call, Activation::LeakyRelu { slope: call.float("alpha", 0.01) }),
        "HardSigmoid" => {
            let (alpha, beta) = (call.float("alpha", 0.2), call.float("beta", 0.5));
            arithmetic::activation(graph, call, Activation::HardSigmoid { alpha, beta })
        }

        "MatMul" => products::matmul(graph, call.operand(0)?, call.operand(1)?),
        "Gemm" => products::gemm(graph, call),
        "Conv" => windows::conv(graph, call),
        "AveragePool" => windows::sliding_pool(graph, call, Pool::Mean),
        "MaxPool" => windows::sliding_pool(graph, call, Pool::Max),
        "GlobalAveragePool" | "GlobalMaxPool" | "ReduceMean" | "ReduceMax" | "ReduceMin" | "ReduceSum"
        | "ReduceProd" | "ReduceL2" => windows::reduce(graph, call),
        "Softmax" | "LogSoftmax" => products::softmax(graph, call),
        _ => arithmetic::on_constants(graph, call)
            .context("this operator is not supported; docs/importing.md lists those that are")?,
    }
}
