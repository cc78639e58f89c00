//! A network as a list of layers, each of which maps sequences of vectors to a sequence of vectors.

use anyhow::{Context, Result, ensure};
use ndarray::{Array1, Array2, Array3, ArrayView1};
use serde::{Deserialize, Serialize};

use super::{Activation, Cell};

/// A float network. Its first layer is the input and its last the output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// The layers; each reads only earlier ones.
    pub layers: Vec<Layer>,
    /// How the source framework arranges inputs and outputs.
    pub layout: Layout,
    /// The sequence length that it was trained or exported with. It runs on any other too.
    pub steps: usize,
    /// Parameters of the source, such as a batch norm's, that were folded into the weights.
    pub folded_parameters: usize,
}

/// How the source framework arranges one input and one output. Inside icelet, time comes before channels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// An input is `[channels, steps]`.
    pub input_channels_first: bool,
    /// An output at every step is `[channels, steps]`.
    pub output_channels_first: bool,
    /// The shape of an output that comes once a sequence, or of each step's, where that is not `[channels]`.
    pub output_shape: Option<Vec<usize>>,
    /// A softmax over the channels follows the last layer. The host applies it.
    pub softmax: bool,
    /// The output is that softmax's natural logarithm.
    pub logarithm: bool,
    /// A sigmoid follows the last layer. The host applies it.
    pub sigmoid: bool,
}

/// An operation, its operands and its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// The user's name for it. Any text.
    pub name: String,
    /// The indices of the layers that it reads.
    pub sources: Vec<usize>,
    /// What it does.
    pub op: Op,
}

/// What a [`Layer`] does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    /// The network's input.
    Input { channels: usize },
    /// Runs a cell over the sequence, giving its output at every step.
    Recurrent(Cell),
    /// A convolution over time.
    Conv(Conv),
    /// A matrix product at every step.
    Dense(Dense),
    /// An element-wise function.
    Activation(Activation),
    /// The sum of all its sources.
    Add,
    /// Reduces the sequence to one step.
    Pool(Pool),
}

/// `y[t, o] = bias[o] + Σ weights[o, k, i] x[stride t + dilation k − pad_before, i]`, with zeros outside the sequence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conv {
    /// `[outputs, kernel, inputs / groups]`.
    #[serde(with = "crate::attachment")]
    pub weights: Array3<f32>,
    /// `[outputs]`.
    #[serde(with = "crate::attachment")]
    pub bias: Array1<f32>,
    /// The steps between taps.
    pub dilation: usize,
    /// The input steps between outputs.
    pub stride: usize,
    /// Zero steps before the sequence.
    pub pad_before: usize,
    /// Zero steps after it.
    pub pad_after: usize,
    /// How many equal, separate groups the channels form.
    pub groups: usize,
}

impl Conv {
    /// The most steps that a convolution may span, pad or stride.
    pub const MAX_REACH: usize = 1 << 20;

    /// The steps from the first tap to the last, both included.
    pub fn span(&self) -> usize {
        (self.weights.dim().1 - 1) * self.dilation + 1
    }

    /// The output steps for `steps` input steps.
    pub fn output_steps(&self, steps: usize) -> usize {
        (self.pad_before + steps + self.pad_after).checked_sub(self.span()).map_or(0, |room| room / self.stride + 1)
    }
}

/// `y = weights x + bias`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dense {
    /// `[outputs, inputs]`.
    #[serde(with = "crate::attachment")]
    pub weights: Array2<f32>,
    /// `[outputs]`.
    #[serde(with = "crate::attachment")]
    pub bias: Array1<f32>,
}

impl Dense {
    /// Whether it only scales and shifts each channel.
    pub fn is_diagonal(&self) -> bool {
        diagonal(&self.weights).is_some()
    }

    /// Whether it scales and shifts several channels all alike, which no training gives.
    fn is_uniform_scale(&self) -> bool {
        let alike = |(&scale, &offset)| (scale, offset) == (self.weights[[0, 0]], self.bias[0]);
        self.bias.len() > 1 && self.is_diagonal() && self.weights.diag().iter().zip(&self.bias).all(alike)
    }
}

/// The diagonal of a square matrix that has nothing else.
pub(crate) fn diagonal(matrix: &Array2<f32>) -> Option<ArrayView1<'_, f32>> {
    let is_alone = || matrix.indexed_iter().all(|((row, column), &weight)| row == column || weight == 0.0);
    (matrix.is_square() && is_alone()).then(|| matrix.diag())
}

/// How a sequence becomes one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    /// Its last step.
    Last,
    /// Each channel's mean.
    Mean,
    /// Each channel's largest value.
    Max,
}

impl Network {
    /// A network of its input alone.
    pub fn new(channels: usize, steps: usize) -> Self {
        let input = Layer { name: "input".into(), sources: Vec::new(), op: Op::Input { channels } };
        Self { layers: vec![input], layout: Layout::default(), steps, folded_parameters: 0 }
    }

    /// Appends a layer and returns its index.
    pub fn push(&mut self, name: impl Into<String>, sources: &[usize], op: Op) -> usize {
        self.layers.push(Layer { name: name.into(), sources: sources.to_vec(), op });
        self.layers.len() - 1
    }

    /// Appends a layer that reads the last one, and returns its index.
    pub fn then(&mut self, name: impl Into<String>, op: Op) -> usize {
        self.push(name, &[self.layers.len() - 1], op)
    }

    /// The channels of an input.
    pub fn inputs(&self) -> usize {
        match self.layers[0].op {
            Op::Input { channels } => channels,
            _ => unreachable!("a checked network starts with its input"),
        }
    }

    /// Whether any layer is recurrent.
    pub fn is_recurrent(&self) -> bool {
        self.layers.iter().any(|layer| matches!(layer.op, Op::Recurrent(_)))
    }

    /// Whether it answers at every step, rather than once a sequence.
    pub fn answers_every_step(&self) -> bool {
        !self.layers.iter().any(|layer| matches!(layer.op, Op::Pool(_)))
    }

    /// How many parameters the source model has.
    pub fn parameters(&self) -> usize {
        let of_layer = |layer: &Layer| match &layer.op {
            Op::Recurrent(cell) => cell.parameters(),
            Op::Conv(conv) => conv.weights.len() + conv.bias.len(),
            Op::Dense(dense) if !dense.is_uniform_scale() => dense.weights.len() + dense.bias.len(),
            _ => 0,
        };
        self.folded_parameters.saturating_add(self.layers.iter().map(of_layer).sum())
    }

    /// Refuses layers that do not fit together, and numbers that are not finite.
    pub fn check(&self) -> Result<()> {
        self.widths()?;
        for Layer { name, op, .. } in &self.layers {
            let numbers = match op {
                Op::Recurrent(cell) => cell.numbers(),
                Op::Conv(conv) => conv.weights.iter().chain(&conv.bias).collect(),
                Op::Dense(dense) => dense.weights.iter().chain(&dense.bias).collect(),
                Op::Activation(activation) => activation.numbers(),
                Op::Input { .. } | Op::Add | Op::Pool(_) => Vec::new(),
            };
            ensure!(numbers.iter().all(|number| number.is_finite()), "layer `{name}` has a NaN or infinite weight");
        }
        Ok(())
    }

    /// Leaves a final sigmoid to the host, for a core that has no table of it.
    pub fn leave_sigmoid_to_host(&mut self) {
        let last = self.layers.len() - 1;
        let is_sigmoid = matches!(self.layers[last].op, Op::Activation(Activation::Sigmoid));
        if is_sigmoid && self.layers[last].sources == [last - 1] && !self.layout.softmax && !self.layout.sigmoid {
            self.layers.pop();
            self.layout.sigmoid = true;
        }
    }

    /// Makes the network take raw values: it first computes `(x - mean) / spread`, in a diagonal dense layer.
    /// Each of the two has one number for all channels, or one for each.
    pub fn normalise_input(&mut self, mean: &[f32], spread: &[f32]) -> Result<()> {
        let channels = self.inputs();
        for (what, numbers) in [("means", mean), ("spreads", spread)] {
            let count = numbers.len();
            ensure!(count == 1 || count == channels, "there are {count} {what} for {channels} input channels");
        }
        let scales = Array1::from_shape_fn(channels, |channel| 1.0 / spread[channel % spread.len()]);
        ensure!(scales.iter().all(|scale| scale.is_normal() && *scale > 0.0), "every spread must be a positive number");
        let bias = Array1::from_shape_fn(channels, |channel| -mean[channel % mean.len()] * scales[channel]);
        ensure!(bias.iter().all(|offset| offset.is_finite()), "every mean must be a number");
        let only_reader = self.layers.iter().filter(|layer| layer.sources.contains(&0)).count() == 1;
        if let Some(Layer { op: Op::Dense(own), .. }) = self.layers.get_mut(1)
            && only_reader
            && own.is_diagonal()
        {
            own.bias += &own.weights.dot(&bias);
            own.weights *= &scales;
            return Ok(());
        }
        self.layers.iter_mut().flat_map(|layer| &mut layer.sources).for_each(|source| *source += 1);
        let op = Op::Dense(Dense { weights: Array2::from_diag(&scales), bias });
        self.layers.insert(1, Layer { name: "normalisation".into(), sources: vec![0], op });
        Ok(())
    }

    /// The channels of each layer's output, or why the layers do not fit together.
    pub fn widths(&self) -> Result<Vec<usize>> {
        ensure!(!self.layers.is_empty(), "the network has no layers");
        let mut widths: Vec<usize> = Vec::new();
        for layer in &self.layers {
            let sources: Option<Vec<usize>> = layer.sources.iter().map(|&source| widths.get(source).copied()).collect();
            let width = sources.context("it reads a later layer").and_then(|sources| layer.op.width(&sources));
            let is_input = matches!(layer.op, Op::Input { .. });
            ensure!(is_input == widths.is_empty(), "the network must start with its one input");
            widths.push(width.with_context(|| format!("layer `{}`", layer.name))?);
        }
        Ok(widths)
    }

    /// The steps of each layer's output for an input of `steps` steps, or why it cannot take that many.
    pub fn lengths(&self, steps: usize) -> Result<Vec<usize>> {
        let mut lengths: Vec<usize> = Vec::new();
        for Layer { name, sources, op } in &self.layers {
            let given = sources.first().map_or(steps, |&source| lengths[source]);
            let even = sources.iter().all(|&source| lengths[source] == given);
            ensure!(even, "with {steps} steps, layer `{name}` adds sequences of different lengths");
            let length = match op {
                Op::Conv(conv) => conv.output_steps(given),
                Op::Pool(_) => 1,
                _ => given,
            };
            ensure!(length > 0, "{steps} steps are too few for layer `{name}` to give an output; use longer inputs");
            lengths.push(length);
        }
        Ok(lengths)
    }
}

impl Op {
    /// The channels of the output, given those of the sources.
    pub(crate) fn width(&self, sources: &[usize]) -> Result<usize> {
        let width = match (self, sources) {
            (Op::Input { channels }, []) => Some(*channels),
            (Op::Recurrent(cell), &[inputs]) => Some(cell.widths(inputs)?[cell.output]),
            (Op::Conv(conv), &[inputs]) => {
                let (outputs, kernel, per_group) = conv.weights.dim();
                let counts = [kernel, conv.dilation, conv.stride, conv.groups];
                let sane = counts.iter().all(|count| (1..=Conv::MAX_REACH).contains(count))
                    && conv.span().max(conv.pad_before).max(conv.pad_after) <= Conv::MAX_REACH;
                (sane && per_group * conv.groups == inputs && outputs % conv.groups == 0 && conv.bias.len() == outputs)
                    .then_some(outputs)
            }
            (Op::Dense(Dense { weights, bias }), &[inputs]) => {
                (weights.dim() == (bias.len(), inputs)).then_some(bias.len())
            }
            (Op::Activation(_) | Op::Pool(_), &[inputs]) => Some(inputs),
            (Op::Add, &[first, ..]) => sources.iter().all(|&width| width == first).then_some(first),
            _ => None,
        };
        width
            .filter(|&width| width > 0)
            .with_context(|| format!("its shape does not fit sources of {sources:?} channels"))
    }
}
