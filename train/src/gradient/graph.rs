//! A network's layers and its cells' steps as one list of nodes, over one flat list of parameters.

use std::ops::Range;

use anyhow::Result;
use icelet_model::float::{Activation, Cell, Conv, Network, Op, Pool, Step};
use ndarray::{Array1, Array2, ArrayViewMutD};

use super::kernels::ROWS;

/// What a network computes, for sequences of one length.
pub struct Graph {
    pub nodes: Vec<Node>,
    /// One for each of the network's layers.
    pub layers: Vec<Span>,
    /// How many parameters there are.
    pub parameters: usize,
}

/// A layer's nodes.
pub struct Span {
    pub nodes: Range<usize>,
    pub output: usize,
    /// They run one time step after another, rather than one node after another.
    pub is_recurrent: bool,
}

/// A sequence of vectors.
pub struct Node {
    pub kind: Kind,
    pub width: usize,
    pub steps: usize,
    /// It depends on a parameter that is learnt, so its gradient is needed.
    pub is_live: bool,
}

pub enum Kind {
    Input,
    /// Another node's value one step earlier.
    Delay {
        source: usize,
        initial: Array1<f32>,
    },
    /// Products plus the bias that starts at that parameter.
    Linear {
        products: Vec<Product>,
        bias: usize,
    },
    Add(Vec<usize>),
    Mul(usize, usize),
    Complement(usize),
    Apply(usize, Activation),
    Pool(usize, Pool),
}

/// A matrix times the source's step `stride t + shift`, where it has that step.
pub struct Product {
    pub source: usize,
    /// For each entry, its parameter. Between the groups of a convolution there is none.
    pub entries: Array2<Option<u32>>,
    pub stride: usize,
    pub shift: isize,
}

impl Product {
    /// The output steps, out of `steps`, that fall on one of the source's.
    pub fn reach(&self, steps: usize, source_steps: usize) -> Range<usize> {
        let first_at = |step: usize| ((step as isize - self.shift).max(0) as usize).div_ceil(self.stride).min(steps);
        first_at(0)..first_at(source_steps)
    }

    /// The source's step for an output step within reach.
    pub fn source_step(&self, step: usize) -> usize {
        (step * self.stride).wrapping_add_signed(self.shift)
    }
}

impl Node {
    /// The channels that one step takes in a buffer.
    pub fn padded(&self) -> usize {
        self.width.next_multiple_of(ROWS)
    }

    /// Where those steps are in a buffer.
    pub fn at(&self, steps: &Range<usize>) -> Range<usize> {
        steps.start * self.padded()..steps.end * self.padded()
    }
}

/// Each matrix product's tensors, weights before bias, in the order of the flat list.
pub fn tensors(op: &mut Op) -> Vec<Vec<ArrayViewMutD<'_, f32>>> {
    fn of_step(step: &mut Step) -> Option<Vec<ArrayViewMutD<'_, f32>>> {
        let Step::Linear { terms, bias } = step else { return None };
        let weights = terms.iter_mut().map(|term| term.weights.view_mut().into_dyn());
        Some(weights.chain([bias.view_mut().into_dyn()]).collect())
    }
    match op {
        Op::Recurrent(cell) => cell.steps.iter_mut().filter_map(of_step).collect(),
        Op::Conv(conv) => vec![vec![conv.weights.view_mut().into_dyn(), conv.bias.view_mut().into_dyn()]],
        Op::Dense(dense) => vec![vec![dense.weights.view_mut().into_dyn(), dense.bias.view_mut().into_dyn()]],
        _ => Vec::new(),
    }
}

/// Whether a layer only scales and shifts each channel. Such a normalisation is not learnt, so that it stays foldable.
pub fn is_fixed(op: &Op) -> bool {
    matches!(op, Op::Dense(dense) if dense.is_diagonal())
}

impl Graph {
    pub fn new(network: &Network, steps: usize) -> Result<Self> {
        let (widths, lengths) = (network.widths()?, network.lengths(steps)?);
        let mut graph = Self { nodes: Vec::new(), layers: Vec::new(), parameters: 0 };
        for ((layer, width), steps) in network.layers.iter().zip(widths).zip(lengths) {
            let sources: Vec<usize> = layer.sources.iter().map(|&source| graph.layers[source].output).collect();
            let learns = matches!(layer.op, Op::Recurrent(_) | Op::Conv(_) | Op::Dense(_)) && !is_fixed(&layer.op);
            let is_live = learns || sources.iter().any(|&source| graph.nodes[source].is_live);
            let first = graph.nodes.len();
            let kind = match &layer.op {
                Op::Recurrent(cell) => {
                    graph.cell(cell, sources[0])?;
                    continue;
                }
                Op::Input { .. } => Kind::Input,
                Op::Conv(conv) => graph.conv(conv, sources[0]),
                Op::Dense(_) => graph.linear(width, sources),
                Op::Activation(activation) => Kind::Apply(sources[0], *activation),
                Op::Add => Kind::Add(sources),
                Op::Pool(pool) => Kind::Pool(sources[0], *pool),
            };
            graph.nodes.push(Node { kind, width, steps, is_live });
            graph.layers.push(Span { nodes: first..first + 1, output: first, is_recurrent: false });
        }
        Ok(graph)
    }

    /// The node that is the network's output.
    pub fn output(&self) -> usize {
        self.layers[self.layers.len() - 1].output
    }

    fn cell(&mut self, cell: &Cell, input: usize) -> Result<()> {
        let (first, steps) = (self.nodes.len(), self.nodes[input].steps);
        let mut fresh = first..;
        let node_of = |step: &Step| if *step == Step::Input { input } else { fresh.next().expect("no end") };
        let node: Vec<usize> = cell.steps.iter().map(node_of).collect();
        for (step, width) in cell.steps.iter().zip(cell.widths(self.nodes[input].width)?) {
            let kind = match *step {
                Step::Input => continue,
                Step::State(state) => {
                    Kind::Delay { source: node[cell.states[state].next], initial: cell.states[state].initial.clone() }
                }
                Step::Linear { ref terms, .. } => {
                    self.linear(width, terms.iter().map(|term| node[term.source]).collect())
                }
                Step::Add(a, b) => Kind::Add(vec![node[a], node[b]]),
                Step::Mul(a, b) => Kind::Mul(node[a], node[b]),
                Step::Complement(a) => Kind::Complement(node[a]),
                Step::Apply(a, activation) => Kind::Apply(node[a], activation),
            };
            self.nodes.push(Node { kind, width, steps, is_live: true });
        }
        self.layers.push(Span { nodes: first..self.nodes.len(), output: node[cell.output], is_recurrent: true });
        Ok(())
    }

    fn linear(&mut self, width: usize, sources: Vec<usize>) -> Kind {
        let product = |source: usize| {
            let columns = self.nodes[source].width;
            let first = self.claim(width * columns);
            let entries =
                Array2::from_shape_fn((width, columns), |(row, column)| Some((first + row * columns + column) as u32));
            Product { source, entries, stride: 1, shift: 0 }
        };
        let products = sources.into_iter().map(product).collect();
        Kind::Linear { products, bias: self.claim(width) }
    }

    fn conv(&mut self, conv: &Conv, source: usize) -> Kind {
        let ((outputs, kernel, per_group), first) = (conv.weights.dim(), self.claim(conv.weights.len()));
        let product = |tap: usize| {
            let entry = |(output, input): (usize, usize)| {
                let parameter = first + (output * kernel + tap) * per_group + input % per_group;
                (input / per_group == output / (outputs / conv.groups)).then_some(parameter as u32)
            };
            let entries = Array2::from_shape_fn((outputs, per_group * conv.groups), entry);
            Product {
                source,
                entries,
                stride: conv.stride,
                shift: (tap * conv.dilation) as isize - conv.pad_before as isize,
            }
        };
        Kind::Linear { products: (0..kernel).map(product).collect(), bias: self.claim(outputs) }
    }

    /// The first of the next `count` parameters.
    fn claim(&mut self, count: usize) -> usize {
        self.parameters += count;
        self.parameters - count
    }
}
