//! What a model computes, as a graph of signals. Importers build it, and it becomes a [`Network`](crate::float::Network).
//!
//! A signal is a vector of channels at every step, at one step, or once a sequence. Equal operations on equal sources
//! are one signal, so two parts of a model do the same thing exactly when their signals are equal.

mod cell;
mod elementwise;
mod initial;
mod lower;
mod roll;
mod simplify;
mod time;
mod usual;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use ndarray::{Array1, Array2};

pub use roll::OPENING_STEPS;
pub use time::{TooShort, Window};
pub use usual::LINEAR;

use super::limits;
use crate::float::{Activation, Cell, Conv, Pool};

/// A node of a [`Graph`]. Sources come before their readers.
pub type Signal = usize;

/// When a signal has a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// At each of so many steps.
    Steps(usize),
    /// At this step only: it belongs to a loop, or to a recurrence that its exporter unrolled.
    Moment(usize),
    /// Once, after the sequence.
    Once,
}

/// One channel of a [`Op::Pick`]: `scale * source[channel] + offset`, or the offset alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    pub channel: Option<usize>,
    pub scale: f32,
    pub offset: f32,
}

impl Pick {
    /// A channel as it is.
    pub fn of(channel: usize) -> Self {
        Self { channel: Some(channel), scale: 1.0, offset: 0.0 }
    }

    /// A fixed value.
    pub fn constant(offset: f32) -> Self {
        Self { channel: None, scale: 0.0, offset }
    }
}

/// An `[outputs, inputs]` matrix.
#[derive(Clone, Debug)]
struct Matrix(Rc<Array2<f32>>);

impl PartialEq for Matrix {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Op {
    Input,
    /// Selects, scales and shifts channels.
    Pick(Rc<[Pick]>),
    Product(Matrix),
    Add,
    Mul,
    Apply(Activation),
    Softmax {
        logarithm: bool,
    },
    Conv(Rc<Conv>),
    Recurrent(Rc<Cell>),
    Pool(Pool),
    /// One step of a sequence.
    At(usize),
    /// What the step before left behind, while a recurrence is being recovered.
    State {
        index: usize,
        width: usize,
        steps: usize,
    },
}

// Every number in a graph is finite.
impl Eq for Op {}

impl Hash for Op {
    fn hash<H: Hasher>(&self, state: &mut H) {
        fn first<'a>(numbers: impl IntoIterator<Item = &'a f32>, state: &mut impl Hasher) {
            // Adding zero gives both zeros one sign.
            numbers.into_iter().take(16).for_each(|number| (number + 0.0).to_bits().hash(state));
        }
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Pick(picks) => {
                (picks.len(), picks[0].channel).hash(state);
                first(picks.iter().flat_map(|pick| [&pick.scale, &pick.offset]), state);
            }
            Self::Product(matrix) => first(&*matrix.0, state),
            Self::Apply(activation) => first(activation.numbers(), state),
            Self::Conv(conv) => first(&conv.weights, state),
            Self::At(index) | Self::State { index, .. } => index.hash(state),
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
struct Node {
    op: Op,
    sources: Vec<Signal>,
    width: usize,
    extent: Extent,
    /// Whether it depends on an [`Op::State`].
    stateful: bool,
    name: Rc<str>,
}

/// The signals of one model.
pub struct Graph {
    nodes: Vec<Node>,
    known: HashMap<(Op, Vec<Signal>), Signal>,
    /// Each operation is stored once, however many steps of a loop repeat it.
    ops: HashSet<Op>,
    /// The signals that are another one held between two bounds.
    clamps: HashMap<Signal, (Signal, f32, f32)>,
    /// The signals that are another one with zero steps before and after it.
    paddings: HashMap<Signal, (Signal, [usize; 2])>,
    /// For a loop's state after an opening step, its value before the first.
    initial: HashMap<Signal, Array1<f32>>,
    /// The numbers stored so far.
    held: usize,
    name: Rc<str>,
    /// Parameters of the source that the importer itself folded into weights.
    pub folded_parameters: usize,
    /// How much of the model the importer has understood, by which to choose among refusals.
    pub progress: usize,
}

impl Graph {
    /// The model's input.
    pub const INPUT: Signal = 0;

    /// A graph of its input alone.
    pub fn new(channels: usize, steps: usize) -> Result<Self> {
        ensure!(channels > 0 && steps > 0, "the model's input is empty");
        check_width(channels)?;
        limits::tensor_size(&[steps, channels])?;
        let name: Rc<str> = "input".into();
        let extent = Extent::Steps(steps);
        let input =
            Node { op: Op::Input, sources: Vec::new(), width: channels, extent, stateful: false, name: name.clone() };
        Ok(Self {
            nodes: vec![input],
            known: HashMap::new(),
            ops: HashSet::new(),
            clamps: HashMap::new(),
            paddings: HashMap::new(),
            initial: HashMap::new(),
            held: 0,
            name,
            folded_parameters: 0,
            progress: 0,
        })
    }

    /// Names the signals that are made from now on.
    pub fn name(&mut self, name: &str) {
        self.name = name.into();
    }

    /// A signal's channels.
    pub fn width(&self, signal: Signal) -> usize {
        self.nodes[signal].width
    }

    /// When a signal has a value.
    pub fn extent(&self, signal: Signal) -> Extent {
        self.nodes[signal].extent
    }

    /// How many values a signal has for each channel.
    pub fn steps(&self, signal: Signal) -> usize {
        match self.extent(signal) {
            Extent::Steps(steps) => steps,
            _ => 1,
        }
    }

    /// `weights * source`, with `weights` as `[outputs, inputs]`.
    pub fn product(&mut self, source: Signal, weights: Array2<f32>) -> Result<Signal> {
        let (takes, given) = (weights.ncols(), self.width(source));
        ensure!(takes == given, "its weights take {takes} channels, but it is given {given}");
        self.node(Op::Product(Matrix(Rc::new(weights))), vec![source])
    }

    /// A cell's output at every step.
    pub fn recurrent(&mut self, source: Signal, cell: Cell) -> Result<Signal> {
        let cell = usual::without_identities(cell);
        cell.widths(self.width(source))?;
        self.node(Op::Recurrent(Rc::new(cell)), vec![source])
    }

    /// A softmax over the channels, or its logarithm.
    pub fn softmax(&mut self, source: Signal, logarithm: bool) -> Result<Signal> {
        self.node(Op::Softmax { logarithm }, vec![source])
    }

    /// Whether a signal is a recurrent layer's last state.
    pub fn is_final_state(&self, signal: Signal) -> bool {
        let node = &self.nodes[signal];
        node.op == Op::Pool(Pool::Last) && matches!(self.nodes[node.sources[0]].op, Op::Recurrent(_))
    }

    /// The stored copy of an operation. A new one must have finite numbers, and room.
    fn intern(&mut self, op: Op) -> Result<Op> {
        if let Some(known) = self.ops.get(&op) {
            return Ok(known.clone());
        }
        let numbers = match &op {
            Op::Pick(picks) => picks.iter().flat_map(|pick| [&pick.scale, &pick.offset]).collect(),
            Op::Product(matrix) => matrix.0.iter().collect(),
            Op::Apply(activation) => activation.numbers(),
            Op::Conv(conv) => conv.weights.iter().collect(),
            Op::Recurrent(cell) => cell.numbers(),
            _ => Vec::new(),
        };
        let finite = numbers.iter().all(|number| number.is_finite());
        ensure!(finite, "a weight is NaN or infinite; the training diverged, or the file is damaged");
        self.held += numbers.len();
        ensure!(self.held <= limits::HELD_VALUES, "the model is past the limit of {} values", limits::HELD_VALUES);
        self.ops.insert(op.clone());
        Ok(op)
    }

    /// The signal for `op` on `sources`, new unless it exists.
    fn node(&mut self, op: Op, sources: Vec<Signal>) -> Result<Signal> {
        let key = (self.intern(op)?, sources);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        ensure!(self.nodes.len() < limits::NODES, "the model is past the limit of {} operations", limits::NODES);
        let (op, sources) = key.clone();
        let (width, extent) = self.shape(&op, &sources)?;
        check_width(width)?;
        let stateful = matches!(op, Op::State { .. }) || sources.iter().any(|&source| self.nodes[source].stateful);
        self.nodes.push(Node { op, sources, width, extent, stateful, name: self.name.clone() });
        self.known.insert(key, self.nodes.len() - 1);
        Ok(self.nodes.len() - 1)
    }

    fn shape(&self, op: &Op, sources: &[Signal]) -> Result<(usize, Extent)> {
        if let Op::State { width, steps, .. } = *op {
            return Ok((width, Extent::Steps(steps)));
        }
        let Node { width, extent, .. } = self.nodes[sources[0]];
        Ok(match (op, extent) {
            (Op::Pick(picks), _) => (picks.len(), extent),
            (Op::Product(matrix), _) => (matrix.0.nrows(), extent),
            (Op::Apply(_) | Op::Softmax { .. }, _) => (width, extent),
            (Op::Add | Op::Mul, _) => {
                let other = &self.nodes[sources[1]];
                ensure!(width == other.width, "it joins {width} channels with {}", other.width);
                match (extent, other.extent) {
                    (Extent::Moment(a), Extent::Moment(b)) => (width, Extent::Moment(a.max(b))),
                    (a, b) if a == b => (width, a),
                    _ => bail!("it joins values that cover different time steps"),
                }
            }
            (Op::Conv(conv), Extent::Steps(steps)) => (conv.bias.len(), Extent::Steps(conv.output_steps(steps))),
            (Op::Recurrent(cell), Extent::Steps(_)) => (cell.widths(width)?[cell.output], extent),
            (Op::Pool(_), Extent::Steps(_)) => (width, Extent::Once),
            (Op::At(step), Extent::Steps(_)) => (width, Extent::Moment(*step)),
            _ => bail!("it needs a sequence, but is given one vector for each input"),
        })
    }

    /// The same operation as `signal`, under the same name, on other sources.
    fn like(&mut self, signal: Signal, sources: Vec<Signal>) -> Result<Signal> {
        self.named_as(signal, |graph| graph.node(graph.nodes[signal].op.clone(), sources))
    }

    fn named_as<T>(&mut self, signal: Signal, make: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.name, self.nodes[signal].name.clone());
        let made = make(self);
        self.name = outer;
        made
    }

    /// `roots` and all that they read, sources first. The search goes on only through signals that `enter` admits.
    fn cone(&self, roots: &[Signal], enter: impl Fn(Signal) -> bool) -> BTreeSet<Signal> {
        let (mut found, mut pending) = (BTreeSet::new(), roots.to_vec());
        while let Some(signal) = pending.pop() {
            if found.insert(signal) && enter(signal) {
                pending.extend(&self.nodes[signal].sources);
            }
        }
        found
    }

    /// Splits a signal into the run of one-source, per-step operations that ends in it, and the signal before them.
    fn tail(&self, mut signal: Signal, stop: impl Fn(Signal) -> bool) -> (Signal, Vec<Signal>) {
        let mut tail = Vec::new();
        while matches!(self.nodes[signal].op, Op::Pick(_) | Op::Product(_) | Op::Apply(_) | Op::Softmax { .. })
            && !stop(signal)
        {
            tail.push(signal);
            signal = self.nodes[signal].sources[0];
        }
        (signal, tail)
    }

    /// Repeats a [`tail`](Self::tail) on another signal.
    fn replay(&mut self, start: Signal, tail: &[Signal]) -> Result<Signal> {
        tail.iter().rev().try_fold(start, |source, &signal| self.like(signal, vec![source]))
    }
}

fn check_width(width: usize) -> Result<()> {
    ensure!(width > 0, "it has no channels");
    ensure!(width <= limits::CHANNELS, "it has {width} channels; the limit is {}", limits::CHANNELS);
    Ok(())
}
