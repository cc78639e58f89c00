//! The integer model as data. These types are part of the model file's format.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::Options;
use crate::fixed;
use crate::golden::BeatFormat;

/// A recurrent network as operations on vectors of integers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Program {
    /// The widths and the scheme that it was quantised with.
    pub options: Options,
    /// What the input beats mean.
    pub input: BeatFormat,
    /// What the output beats mean.
    pub output: BeatFormat,
    /// The layers that the operations belong to.
    pub layers: Vec<Layer>,
    /// The computation, in order.
    pub operations: Vec<Operation>,
    /// The operations from this one on run once, after the last step, and the program answers then.
    /// With `None`, all of them run, and it answers, at every step.
    pub head: Option<usize>,
    /// What one step hands to the next.
    pub states: Vec<State>,
    /// The operation whose result is the answer.
    pub answer: usize,
    /// The hyperbolic tangent's positive half, in units of [`one`](Self::one). Empty if no operation needs it.
    #[serde(with = "crate::attachment")]
    pub tanh: Array1<i16>,
}

/// A layer of the source network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// The user's name for it.
    pub name: String,
    /// What it is, such as `GRU 24 -> 24`.
    pub kind: String,
}

/// `result[row] = function(saturate(round(bias[row] + Σ terms[row], shift), bits))`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operation {
    /// Its index in [`Program::layers`].
    pub layer: usize,
    /// What is summed. There is at least one.
    pub terms: Vec<Term>,
    /// One for each row.
    #[serde(with = "crate::attachment")]
    pub bias: Array1<i64>,
    /// The low bits that rounding drops.
    pub shift: u32,
    /// The width at which the rounded sum saturates.
    pub bits: u32,
    /// What is then done to it.
    pub function: Function,
}

/// Part of an [`Operation`]'s sum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    /// `Σ weights[row, column] source[column]`.
    Matrix {
        source: Source,
        #[serde(with = "crate::attachment")]
        weights: Array2<i16>,
    },
    /// `weights[row] source[row]`.
    Diagonal {
        source: Source,
        #[serde(with = "crate::attachment")]
        weights: Array1<i16>,
    },
    /// `gate[row] source[row]`. With `less_one`, [`Program::one`] is first taken from the gate, which lies below it
    /// and is not negative.
    Product { source: Source, gate: Source, less_one: bool },
}

/// A vector that a [`Term`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// This step's input.
    Input,
    /// A state, as the previous step left it.
    State(usize),
    /// The result of an earlier operation.
    Result(usize),
}

/// The last stage of an [`Operation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Function {
    /// The value itself.
    Linear,
    /// The value, or zero if it is negative.
    Relu,
    /// `tanh[value]`, or `-tanh[-1 - value]` if it is negative.
    Tanh,
    /// Half of [`Program::one`] plus [`Tanh`](Self::Tanh), rounded down: σ(2x) = (1 + tanh x) / 2.
    Sigmoid,
}

/// A result that the next step reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// What the first step reads.
    #[serde(with = "crate::attachment")]
    pub initial: Array1<i16>,
    /// The operation that gives its next value. No two states share one.
    pub next: usize,
}

impl Program {
    /// The integer that stands for 1.0 in a gate or a tangent. They stop just short of it.
    pub fn one(&self) -> i64 {
        1 << (self.options.act_bits - 1)
    }

    /// The operations of every step, and those of the head.
    pub fn step_and_head(&self) -> (&[Operation], &[Operation]) {
        self.operations.split_at(self.head.unwrap_or(self.operations.len()))
    }

    /// The operation that computes `source`, unless it is the input.
    pub fn producer(&self, source: Source) -> Option<usize> {
        match source {
            Source::Input => None,
            Source::State(state) => Some(self.states[state].next),
            Source::Result(operation) => Some(operation),
        }
    }

    /// How many values `source` has.
    pub fn width(&self, source: Source) -> usize {
        self.producer(source).map_or(self.input.channels(), |operation| self.operations[operation].rows())
    }

    /// The bits of two's complement that hold any value of `source`.
    pub fn bits(&self, source: Source) -> u32 {
        match self.producer(source).map(|operation| &self.operations[operation]) {
            None => self.input.bits,
            Some(operation) if operation.function.uses_table() => self.options.act_bits,
            Some(operation) => operation.bits,
        }
    }

    /// For each row of `operation`, a magnitude that no partial sum of its terms can exceed, whatever the inputs.
    pub fn bounds(&self, operation: &Operation) -> Array1<i64> {
        let peak = |source| -fixed::range(self.bits(source)).0;
        let size = |weight: i16| i64::from(weight).abs();
        operation.terms.iter().fold(Array1::zeros(operation.rows()), |bounds, term| match *term {
            Term::Matrix { source, ref weights } => {
                bounds + weights.mapv(size).sum_axis(ndarray::Axis(1)) * peak(source)
            }
            Term::Diagonal { source, ref weights } => bounds + weights.mapv(size) * peak(source),
            Term::Product { source, gate, .. } => bounds + peak(source) * peak(gate),
        })
    }
}

impl Operation {
    /// How many values its result has.
    pub fn rows(&self) -> usize {
        self.bias.len()
    }
}

impl Term {
    /// The vector that its weights or its gate multiply.
    pub fn source(&self) -> Source {
        match *self {
            Self::Matrix { source, .. } | Self::Diagonal { source, .. } | Self::Product { source, .. } => source,
        }
    }

    /// Its gate, if it is a product.
    pub fn gate(&self) -> Option<Source> {
        if let Self::Product { gate, .. } = *self { Some(gate) } else { None }
    }

    /// The weights of one row. A product has none.
    pub fn weights(&self, row: usize) -> ndarray::ArrayView1<'_, i16> {
        match self {
            Self::Matrix { weights, .. } => weights.row(row),
            Self::Diagonal { weights, .. } => weights.slice(ndarray::s![row..=row]),
            Self::Product { .. } => ndarray::aview1(&[]),
        }
    }
}

impl Function {
    /// Whether it looks its value up in [`Program::tanh`].
    pub fn uses_table(self) -> bool {
        matches!(self, Self::Tanh | Self::Sigmoid)
    }
}
