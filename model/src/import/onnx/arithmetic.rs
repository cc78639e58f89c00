//! The operators that work element by element.

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, izip};

use super::call::Call;
use super::proto::DataType;
use super::reading::{Operand, zip};
use super::tensor::Tensor;
use super::weights;
use crate::float::Activation;
use crate::import::graph::{Graph, Signal};

const CONSTANTS_ONLY: &str = "it is supported on constants, but not on values that depend on the input";

/// An operator of two operands that also works on signals.
#[derive(Clone, Copy, strum::EnumString)]
pub enum Binary {
    #[strum(serialize = "Add", serialize = "Sum")]
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
    PRelu,
}

impl Binary {
    /// The operator on all of a node's operands, from the left.
    pub fn fold(self, graph: &mut Graph, call: &Call) -> Result<Tensor> {
        call.operands_from(1)?.iter().try_fold(call.operand(0)?.clone(), |a, b| self.of(graph, &a, b))
    }

    pub fn of(self, graph: &mut Graph, a: &Tensor, b: &Tensor) -> Result<Tensor> {
        zip(graph, [a, b], |x, y| self.of_numbers(x, y, a.whole), |graph, a, b| self.of_signals(graph, a, b))
    }

    fn of_numbers(self, a: f64, b: f64, whole: bool) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div if whole => (a / b).trunc(),
            Self::Div => a / b,
            Self::Max => a.max(b),
            Self::Min => a.min(b),
            Self::PRelu => a.max(0.0) + b * a.min(0.0),
        }
    }

    fn of_signals(self, graph: &mut Graph, a: Operand, b: Operand) -> Result<Signal> {
        use Operand::{Numbers, Signal};
        let bound =
            |bounds: &[f32]| bounds.iter().copied().all_equal_value().ok().context("its bound differs by channel");
        match (self, a, b) {
            (Self::Add, Signal(a), Signal(b)) => graph.add(a, b),
            (Self::Sub, Signal(a), Signal(b)) => graph.subtract(a, b),
            (Self::Mul, Signal(a), Signal(b)) => graph.multiply(a, b),
            (Self::Max, Signal(a), Signal(b)) => graph.maximum(a, b),
            (Self::Sub, Signal(x), Numbers(c)) => graph.affine(x, |at| (1.0, -c[at])),
            (Self::Sub, Numbers(c), Signal(x)) => graph.affine(x, |at| (-1.0, c[at])),
            (Self::Div, Signal(x), Numbers(c)) => graph.affine(x, |at| (1.0 / c[at], 0.0)),
            (Self::PRelu, Signal(x), Numbers(slopes)) => graph.leaky(x, &slopes),
            (_, Signal(x), Numbers(c)) | (_, Numbers(c), Signal(x)) => match self {
                Self::Add => graph.affine(x, |at| (1.0, c[at])),
                Self::Mul => graph.affine(x, |at| (c[at], 0.0)),
                Self::Max => graph.clamp(x, bound(&c)?, f32::INFINITY),
                Self::Min => graph.clamp(x, f32::NEG_INFINITY, bound(&c)?),
                _ => bail!("its second operand must be a constant"),
            },
            _ => bail!("its second operand must be a constant"),
        }
    }
}

fn map(
    graph: &mut Graph,
    x: &Tensor,
    number: impl Fn(f64) -> f64,
    signal: impl Fn(&mut Graph, Signal) -> Result<Signal>,
) -> Result<Tensor> {
    let signals = |graph: &mut Graph, x, _| match x {
        Operand::Signal(x) => signal(graph, x),
        Operand::Numbers(_) => unreachable!("one side is a signal"),
    };
    zip(graph, [x, &Tensor::of_scalar(0.0, false)], |x, _| number(x), signals)
}

pub fn activation(graph: &mut Graph, call: &Call, activation: Activation) -> Result<Tensor> {
    map(graph, call.operand(0)?, |x| activation.apply(x as f32).into(), |graph, x| graph.apply(x, activation))
}

pub fn scale(graph: &mut Graph, x: &Tensor, by: f32) -> Result<Tensor> {
    map(graph, x, |x| x * f64::from(by), |graph, x| graph.affine(x, |_| (by, 0.0)))
}

pub fn clip(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    let (low, high) = (call.float_or_operand("min", 1, f32::MIN)?, call.float_or_operand("max", 2, f32::MAX)?);
    map(graph, call.operand(0)?, |x| x.max(low).min(high), |graph, x| graph.clamp(x, low as f32, high as f32))
}

pub fn cast(call: &Call) -> Result<Tensor> {
    // This matters only to the eight-bit floats, which are refused.
    call.attribute("saturate");
    let like = |other: &Tensor| Ok(if other.whole { DataType::I64 } else { DataType::F32 });
    let (mut x, to) = (call.operand(0)?.clone(), call.optional(1).map_or(weights::data_type(call.int("to", 0)), like)?);
    if !to.is_whole() {
        x.whole = false;
        return Ok(x);
    }
    let whole = |number: f64| if to == DataType::Bool { f64::from(number != 0.0) } else { number.trunc() };
    Tensor::of_numbers(x.shape(), x.numbers().ok().context(CONSTANTS_ONLY)?.into_iter().map(whole), true)
}

pub fn dropout(call: &Call) -> Result<Tensor> {
    // Outside training, nothing is dropped whatever these say.
    let _ = (call.attribute("ratio"), call.attribute("seed"));
    let training = call.optional(2).map_or(Ok(0.0), Tensor::scalar)? != 0.0;
    ensure!(!training, "it is in training mode; export the model after `model.eval()`");
    call.operand(0).cloned()
}

pub fn batch_norm(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    call.require("training_mode", 0).context("export the model after `model.eval()`")?;
    call.require("spatial", 1)?;
    // This matters only to training.
    call.attribute("momentum");
    let (x, epsilon) = (call.operand(0)?, f64::from(call.float("epsilon", 1e-5)));
    let [gain, shift, mean, variance] = [1, 2, 3, 4].map(|index| call.operand(index)?.numbers());
    let fold = |(gain, shift, mean, variance): (f64, f64, f64, f64)| {
        let scale = gain / (variance + epsilon).sqrt();
        (scale, shift - mean * scale)
    };
    let (scales, offsets): (Vec<f64>, Vec<f64>) = izip!(gain?, shift?, mean?, variance?).map(fold).unzip();
    let shape = [&x.shape()[x.axis(1)?..2], &vec![1; x.rank() - 2]].concat();
    let scaled = Binary::Mul.of(graph, x, &Tensor::of_numbers(&shape, scales, false)?)?;
    Binary::Add.of(graph, &scaled, &Tensor::of_numbers(&shape, offsets, false)?)
}

/// The operators that shapes, loop counters and weights may pass through. `None` for any other.
pub fn on_constants(graph: &mut Graph, call: &Call) -> Option<Result<Tensor>> {
    let (function, test): (fn(f64, f64) -> f64, bool) = match call.operator() {
        "Abs" => (|a, _| a.abs(), false),
        "Ceil" => (|a, _| a.ceil(), false),
        "Exp" => (|a, _| a.exp(), false),
        "Floor" => (|a, _| a.floor(), false),
        "Log" => (|a, _| a.ln(), false),
        "Mod" if call.int("fmod", 0) == 0 => (|a, b| a - b * (a / b).floor(), false),
        "Mod" => (|a, b| a % b, false),
        "Pow" => (f64::powf, false),
        "Reciprocal" => (|a, _| a.recip(), false),
        "Sqrt" => (|a, _| a.sqrt(), false),
        "And" => (|a, b| (a != 0.0 && b != 0.0).into(), true),
        "Equal" => (|a, b| (a == b).into(), true),
        "Greater" => (|a, b| (a > b).into(), true),
        "GreaterOrEqual" => (|a, b| (a >= b).into(), true),
        "Less" => (|a, b| (a < b).into(), true),
        "LessOrEqual" => (|a, b| (a <= b).into(), true),
        "Not" => (|a, _| (a == 0.0).into(), true),
        "Or" => (|a, b| (a != 0.0 || b != 0.0).into(), true),
        _ => return None,
    };
    Some(call.operand(0).and_then(|a| {
        let mut result = zip(graph, [a, call.optional(1).unwrap_or(a)], function, |_, _, _| bail!(CONSTANTS_ONLY))?;
        result.whole |= test;
        Ok(result)
    }))
}
