//! A node with its operands. It notes which attributes were read, so that none can be ignored.

use std::cell::Cell;

use anyhow::{Context, Result, bail, ensure};

use super::proto;
use super::tensor::Tensor;

pub struct Call<'a> {
    pub node: &'a proto::Node,
    /// An omitted operand is `None`.
    pub operands: Vec<Option<Tensor>>,
    /// The version of the operator set.
    pub opset: i64,
    /// The furthest bound that a slice found beyond its axis.
    pub overshoot: Cell<usize>,
    honoured: Vec<Cell<bool>>,
}

impl<'a> Call<'a> {
    pub fn new(node: &'a proto::Node, operands: Vec<Option<Tensor>>, opset: i64) -> Self {
        Self { node, operands, opset, overshoot: Cell::new(0), honoured: vec![Cell::new(false); node.attributes.len()] }
    }

    pub fn operator(&self) -> &'a str {
        &self.node.operator
    }

    pub fn optional(&self, index: usize) -> Option<&Tensor> {
        self.operands.get(index)?.as_ref()
    }

    pub fn operand(&self, index: usize) -> Result<&Tensor> {
        self.optional(index).with_context(|| format!("its operand {} is missing", index + 1))
    }

    /// The operands from `first` on, none of them omitted.
    pub fn operands_from(&self, first: usize) -> Result<Vec<Tensor>> {
        (first..self.operands.len()).map(|index| self.operand(index).cloned()).collect()
    }

    pub fn attribute(&self, name: &str) -> Option<&'a proto::Attribute> {
        let index = self.node.attributes.iter().position(|attribute| attribute.name == name)?;
        self.honoured[index].set(true);
        Some(&self.node.attributes[index])
    }

    pub fn int(&self, name: &str, default: i64) -> i64 {
        self.attribute(name).map_or(default, |attribute| attribute.int)
    }

    pub fn float(&self, name: &str, default: f32) -> f32 {
        self.attribute(name).map_or(default, |attribute| attribute.float)
    }

    pub fn ints(&self, name: &str) -> Option<Vec<i64>> {
        self.attribute(name).map(|attribute| attribute.ints.clone())
    }

    pub fn text(&self, name: &str, default: &str) -> String {
        self.attribute(name).map_or(default.into(), |attribute| String::from_utf8_lossy(&attribute.text).into())
    }

    pub fn body(&self, name: &str) -> Result<&'a proto::Graph> {
        self.attribute(name).and_then(|body| body.graph.as_deref()).with_context(|| format!("it has no `{name}`"))
    }

    /// Integers that are an attribute in older operator sets and an operand in newer ones.
    pub fn ints_or_operand(&self, name: &str, index: usize) -> Result<Option<Vec<i64>>> {
        self.optional(index).map_or(Ok(self.ints(name)), |operand| operand.integers().map(Some))
    }

    /// The same for one number.
    pub fn float_or_operand(&self, name: &str, index: usize, default: f32) -> Result<f64> {
        self.optional(index).map_or(Ok(self.float(name, default).into()), Tensor::scalar)
    }

    /// Accepts an attribute only at its default.
    pub fn require(&self, name: &str, default: i64) -> Result<()> {
        let value = self.int(name, default);
        ensure!(value == default, "its attribute `{name}` = {value} is not supported");
        Ok(())
    }

    /// Refuses any attribute that nothing has read.
    pub fn check_attributes(&self) -> Result<()> {
        match self.honoured.iter().position(|honoured| !honoured.get()) {
            Some(index) => bail!("its attribute `{}` is not supported", self.node.attributes[index].name),
            None => Ok(()),
        }
    }
}
