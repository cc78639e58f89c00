//! From signals to layers.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use ndarray::{Array1, Array2};

use super::{Extent, Graph, Op, Pick, Signal, simplify};
use crate::float::{self, Dense, Layout, Network};
use crate::import::limits;

impl Graph {
    /// The network that computes `output`.
    pub fn network(&mut self, mut output: Signal, mut layout: Layout) -> Result<Network> {
        if let Extent::Moment(_) = self.extent(output) {
            output = self.settle(output)?;
        }
        // The last step of a softmax is the softmax of the last step.
        if self.nodes[output].op == Op::Pool(float::Pool::Last) {
            let (start, tail) = self.tail(self.nodes[output].sources[0], |signal| !self.is_softmax(signal));
            let last = self.like(output, vec![start])?;
            output = self.replay(last, &tail)?;
        }
        if let Op::Softmax { logarithm } = self.nodes[output].op {
            (layout.softmax, layout.logarithm) = (true, logarithm);
            output = self.nodes[output].sources[0];
        }
        ensure!(output != Self::INPUT, "the model computes nothing: its output is its input");

        let mut network = Network::new(self.width(Self::INPUT), self.steps(Self::INPUT));
        (network.layout, network.folded_parameters) = (layout, self.folded_parameters);
        let (mut layers, mut held) = (HashMap::from([(Self::INPUT, 0)]), 0);
        for signal in self.cone(&[output], |_| true).into_iter().skip(1) {
            let node = &self.nodes[signal];
            let (name, inputs) = (&*node.name, self.width(node.sources[0]));
            held += match &node.op {
                Op::Pick(_) | Op::Product(_) => node.width * inputs,
                _ => 0,
            };
            ensure!(held <= limits::HELD_VALUES, "the model is past the limit of {} values", limits::HELD_VALUES);
            let op = match &node.op {
                Op::Pick(picks) => float::Op::Dense(dense(picks, inputs)),
                Op::Product(matrix) => {
                    let weights = matrix.0.as_standard_layout().into_owned();
                    float::Op::Dense(Dense { weights, bias: Array1::zeros(node.width) })
                }
                Op::Add => float::Op::Add,
                Op::Apply(activation) => float::Op::Activation(*activation),
                Op::Conv(conv) => float::Op::Conv((**conv).clone()),
                Op::Recurrent(cell) => float::Op::Recurrent((**cell).clone()),
                Op::Pool(pool) => float::Op::Pool(*pool),
                Op::Mul => bail!("`{name}` (Mul) multiplies two signals, which is supported only in a recurrent cell"),
                Op::Softmax { .. } => bail!(
                    "`{name}` (Softmax) is not the model's last operation, and only the host computes one; \
 end the model there"
                ),
                Op::Input | Op::At(_) | Op::State { .. } => unreachable!("a settled signal reads only settled ones"),
            };
            let sources: Vec<usize> = node.sources.iter().map(|source| layers[source]).collect();
            layers.insert(signal, network.push(name, &sources, op));
        }
        if !network.is_recurrent() {
            network = simplify::without_hard_sigmoids(network);
        }
        simplify::fold_scales(&mut network);
        network.check()?;
        Ok(network)
    }

    fn is_softmax(&self, signal: Signal) -> bool {
        matches!(self.nodes[signal].op, Op::Softmax { .. })
    }
}

pub(super) fn dense(picks: &[Pick], inputs: usize) -> Dense {
    let weight =
        |(row, column): (usize, usize)| if picks[row].channel == Some(column) { picks[row].scale } else { 0.0 };
    let weights = Array2::from_shape_fn((picks.len(), inputs), weight);
    Dense { weights, bias: picks.iter().map(|pick| pick.offset).collect() }
}
