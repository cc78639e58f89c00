//! Deciding which of the graph's values are stored, and what sum computes each.
//!
//! Values are stored on demand, from the states and the output backwards. A step that only one other reads is folded
//! into that one's sum, and a per-channel gain and offset changes only what the stored integers mean.

use std::collections::{BTreeSet, HashMap};

use ndarray::{Array1, Array2, Zip};

use super::formats::{self, Format, HEADROOM, INPUT_HEADROOM};
use super::graph::{Graph, INPUT, Node, operands};
use super::{Calibration, Options, Quantised, Scheme};
use crate::fixed;
use crate::float::diagonal;
use crate::float::{Activation, Network, Op, Step};
use crate::recurrent::check::MAX_BITS;
use crate::recurrent::{Function, Layer, Operation, Program, Source, State, Term};

/// A node's value as the program holds it.
#[derive(Clone, Debug)]
pub struct Stored {
    pub source: Source,
    pub format: Format,
}

/// A real sum that is not yet an operation.
pub struct Sum {
    /// Nodes, each with the weights that multiply it.
    pub weighted: Vec<(Node, Weights)>,
    pub products: Vec<(Node, Node)>,
    pub bias: Array1<f64>,
}

/// A matrix, or the diagonal of one as a single column.
pub struct Weights {
    pub values: Array2<f64>,
    pub diagonal: bool,
}

/// A program under construction.
pub struct Lowering<'a> {
    network: &'a Network,
    pub graph: &'a Graph,
    pub calibration: &'a Calibration,
    pub options: Options,
    pub operations: Vec<Operation>,
    /// The shifts used so far. Each further one costs the core a multiplexer.
    pub shifts: BTreeSet<u32>,
    input: Format,
    /// The format of each state.
    states: Vec<Format>,
    /// Each form in which a node is stored, the most accurate first.
    stored: HashMap<Node, Vec<Stored>>,
}

impl<'a> Lowering<'a> {
    pub fn new(network: &'a Network, graph: &'a Graph, calibration: &'a Calibration, options: Options) -> Self {
        let gated = graph.cell.steps.iter().any(|step| matches!(step, Step::Mul(..)));
        let shifts = gated.then_some(options.act_bits - 1).into_iter().collect();
        let input = options.scheme.format(&calibration.input, INPUT_HEADROOM, options.act_bits);
        let (operations, states, stored) = Default::default();
        let mut lowering = Self { network, graph, calibration, options, operations, shifts, input, states, stored };
        lowering.states = (0..graph.cell.states.len()).map(|state| lowering.state_format(state)).collect();
        lowering.take_input();
        lowering
    }

    /// Stores every state and then the output.
    pub fn finish(mut self) -> Quantised {
        let mut states: Vec<State> = Vec::new();
        for (state, format) in self.graph.cell.states.iter().zip(self.states.clone()) {
            self.stored(state.next);
            let next = self.result_in(state.next, &format, |operation| states.iter().all(|s| s.next != operation));
            let integer = |real: f32| fixed::saturate(fixed::nearest(f64::from(real) / format.scale[0]), format.bits);
            states.push(State { initial: state.initial.mapv(|real| integer(real) as i16), next });
        }
        let head = (!self.network.answers_every_step()).then_some(self.operations.len());
        let (answer, output) = self.answer();

        let meanings = self.meanings();
        let used: Vec<usize> = self.operations.iter().map(|op| op.layer).collect::<BTreeSet<_>>().into_iter().collect();
        let layers = used.iter().map(|&layer| self.describe(layer)).collect();
        let Self { options, mut operations, input, .. } = self;
        operations.iter_mut().for_each(|operation| operation.layer = used.partition_point(|&l| l < operation.layer));
        let looks_up = operations.iter().any(|operation| operation.function.uses_table());
        let index = options.scheme.tanh_index(options.act_bits);
        let tanh = if looks_up { formats::tanh_table(index, options.act_bits) } else { Array1::zeros(0) };
        let (input, output) = (input.beats(), output.beats());
        Quantised::new(Program { options, input, output, layers, operations, head, states, answer, tanh }, meanings)
    }

    /// The scale of gates and tangents.
    pub fn unit(&self) -> f64 {
        formats::step(1.0, self.options.act_bits)
    }

    /// `node` in its most accurate form, which may have a scale and an offset for each channel.
    pub fn stored(&mut self, node: Node) -> Stored {
        if let Some(forms) = self.stored.get(&node) {
            return forms[0].clone();
        }
        let stored = match (&self.graph.cell.steps[node], self.state_after(node)) {
            (&Step::State(state), _) => Stored { source: Source::State(state), format: self.states[state].clone() },
            (_, Some(format)) if self.can_give(node, &format) => self.compute(node, Some(format)),
            _ => self.reinterpreted(node).unwrap_or_else(|| self.compute(node, None)),
        };
        self.remember(node, stored)
    }

    /// `node` at exactly `scale`, which may be negative, and no offset.
    pub fn stored_at(&mut self, node: Node, scale: f64) -> Stored {
        let format = Format::uniform(self.graph.widths[node], scale, self.plain_format(node).bits);
        if !self.stored.contains_key(&node) && self.state_after(node).is_none() && self.can_give(node, &format) {
            let stored = self.compute(node, Some(format));
            return self.remember(node, stored);
        }
        self.stored(node);
        let found = self.stored[&node].iter().find(|form| form.format.plain_scale() == Some(scale)).cloned();
        found.unwrap_or_else(|| self.copy(node, format))
    }

    /// The finest format of one scale and no offset in which `node` is stored, or could be.
    pub fn plain_format(&self, node: Node) -> Format {
        let known = match self.graph.cell.steps[node] {
            Step::State(state) => Some(self.states[state].clone()),
            _ => self.stored.get(&node).map(|forms| forms[0].format.clone()).or_else(|| self.state_after(node)),
        };
        known.filter(|format| format.plain_scale().is_some()).unwrap_or_else(|| {
            let reach = if self.graph.bounded[node] { 1.0 } else { self.calibration.ranges[node].peak() * HEADROOM };
            // The affine scheme keeps the terms of a sum wide, and an unbounded factor is one of them.
            let wide = self.options.scheme == Scheme::Affine && !self.graph.bounded[node];
            let bits = if wide { MAX_BITS } else { self.options.act_bits };
            Format::uniform(self.graph.widths[node], formats::power_of_two_above(formats::step(reach, bits)), bits)
        })
    }

    /// A state that gates add to, such as an LSTM's `c`, keeps the scale of its addends and grows in width.
    fn state_format(&self, state: usize) -> Format {
        let (cell, bits) = (&self.graph.cell, self.options.act_bits);
        let crate::float::State { initial, next } = &cell.states[state];
        let first = initial.fold(0.0, |peak, value| f64::from(value.abs()).max(peak));
        if self.graph.bounded[*next] && first <= 1.0 {
            return Format::uniform(initial.len(), self.unit(), bits);
        }
        let reach = formats::power_of_two_above(self.calibration.ranges[*next].peak().max(first) * HEADROOM);
        let is_product = |&node: &Node| matches!(cell.steps[node], Step::Mul(..));
        let accumulates =
            matches!(cell.steps[*next], Step::Add(..)) && operands(&cell.steps[*next]).iter().any(is_product);
        let (reach, bits) = match reach.max(1.0) {
            reach if accumulates => (reach, (bits + reach.log2() as u32).min(MAX_BITS)),
            _ => (reach, bits),
        };
        Format::uniform(initial.len(), formats::step(reach, bits), bits)
    }

    /// The format of the state that `node` becomes, if it becomes one.
    fn state_after(&self, node: Node) -> Option<Format> {
        self.graph.cell.states.iter().position(|state| state.next == node).map(|state| self.states[state].clone())
    }

    /// Stores the input. Raw counts arrive as they are, and an operation centres and scales each channel.
    fn take_input(&mut self) {
        let range = &self.calibration.ranges[INPUT];
        let fits = |shift: f64| range.low.iter().chain(&range.high).all(|x| (-32768.0..32768.0).contains(&(x - shift)));
        let Some(offset) = [0.0, 32768.0].into_iter().find(|&offset| self.calibration.whole && fits(offset)) else {
            self.remember(INPUT, Stored { source: Source::Input, format: self.input.clone() });
            return;
        };
        let (wanted, width) = (self.input.clone(), self.graph.widths[INPUT]);
        let bits = (fixed::signed_bits(range.peak() as i64) + 1).clamp(self.options.act_bits, MAX_BITS);
        self.input = Format { offset: Array1::from_elem(width, offset), ..Format::uniform(width, 1.0, bits) };
        let conditioned = self.condition(offset, wanted);
        self.remember(INPUT, conditioned);
    }

    /// The operation whose result is the output, and that result's format.
    fn answer(&mut self) -> (usize, Format) {
        let node = self.graph.cell.output;
        let Stored { source, format } = self.stored(node);
        let whole_zeros = (&format.offset / &format.scale).iter().all(|zero| (zero - zero.round()).abs() < 1e-3);
        match source {
            Source::Result(operation) if whole_zeros && format.scale.iter().all(|&scale| scale > 0.0) => {
                (operation, format)
            }
            _ => {
                let format = Format::fitting(&self.calibration.ranges[node], HEADROOM, self.options.act_bits);
                (self.result_in(node, &format, |_| false), format)
            }
        }
    }

    /// An operation that gives the stored `node` in `format`: one that exists and is `free`, or else a new copy.
    fn result_in(&mut self, node: Node, format: &Format, free: impl Fn(usize) -> bool) -> usize {
        let existing = self.stored[&node].iter().find_map(|form| match form.source {
            Source::Result(operation) if free(operation) => (form.format.plain_scale() == format.plain_scale()
                && form.format.bits == format.bits)
                .then_some(operation),
            _ => None,
        });
        existing.unwrap_or_else(|| {
            self.copy(node, format.clone());
            self.operations.len() - 1
        })
    }

    fn copy(&mut self, node: Node, format: Format) -> Stored {
        let copy = self.emit(node, self.graph.layer_of[node], self.leaf(node), Function::Linear, Some(format));
        self.remember(node, copy)
    }

    fn remember(&mut self, node: Node, stored: Stored) -> Stored {
        self.stored.entry(node).or_default().push(stored.clone());
        stored
    }

    /// Whether the operation that computes `node` can give it in `format`.
    fn can_give(&self, node: Node, format: &Format) -> bool {
        let (scale, narrow) = (format.scale[0], format.bits == self.options.act_bits);
        match self.graph.cell.steps[node] {
            Step::Input | Step::State(_) => false,
            Step::Apply(_, Activation::Tanh) => narrow && scale.abs() == self.unit(),
            Step::Apply(_, Activation::Relu) => scale > 0.0,
            Step::Apply(..) => narrow && scale == self.unit(),
            _ => true,
        }
    }

    /// `node` as another meaning of integers that are stored anyway, if it only scales and moves each channel.
    fn reinterpreted(&mut self, node: Node) -> Option<Stored> {
        let Step::Linear { terms, bias } = &self.graph.cell.steps[node] else { return None };
        let [term] = &terms[..] else { return None };
        let gain = diagonal(&term.weights).filter(|gain| gain.iter().all(|&gain| gain != 0.0))?.mapv(f64::from);
        let Stored { source, format } = self.stored(term.source);
        let (scale, offset) = (&format.scale * &gain, &format.offset * &gain + bias.mapv(f64::from));
        Some(Stored { source, format: Format { scale, offset, ..format } })
    }

    /// Appends the operation that computes `node`, in `format` or in one of its own choosing.
    fn compute(&mut self, node: Node, format: Option<Format>) -> Stored {
        let Step::Apply(operand, activation) = self.graph.cell.steps[node] else {
            return self.emit(node, self.graph.layer_of[node], self.expand(node), Function::Linear, format);
        };
        let layer = self.graph.layer_of[if self.folds(operand) { operand } else { node }];
        let (sum, rows) = (self.operand(operand), self.graph.widths[node]);
        let unit = Format::uniform(rows, self.unit(), self.options.act_bits);
        let (function, span, format) = match activation {
            Activation::Tanh => (Function::Tanh, 1.0, format.unwrap_or(unit)),
            Activation::Sigmoid => (Function::Sigmoid, 2.0, unit),
            Activation::HardSigmoid { alpha, beta } => {
                // Saturation is its upper clamp. A format with the line's inverse in it makes the integers the line.
                let (alpha, beta) = (f64::from(alpha), f64::from(beta));
                let line = Format { scale: &unit.scale / alpha, offset: &unit.offset - beta / alpha, ..unit };
                return Stored { format: unit, ..self.emit(node, layer, sum, Function::Relu, Some(line)) };
            }
            Activation::Relu | Activation::LeakyRelu { .. } => {
                return self.emit(node, layer, sum, Function::Relu, format);
            }
        };
        // An index stands for the middle of its step. A negative step gives the tangent's negative.
        let (bits, reach) = self.options.scheme.tanh_index(self.options.act_bits);
        let step = formats::step(span * reach, bits).copysign(format.scale[0]);
        let index = Format { offset: Array1::from_elem(rows, step / 2.0), ..Format::uniform(rows, step, bits) };
        Stored { format, ..self.emit(node, layer, sum, function, Some(index)) }
    }

    /// Whether `node` is a sum that its one reader takes in whole.
    fn folds(&self, node: Node) -> bool {
        let is_sum = !matches!(self.graph.cell.steps[node], Step::Input | Step::State(_) | Step::Apply(..));
        is_sum && self.graph.uses[node] == 1
    }

    fn operand(&self, node: Node) -> Sum {
        if self.folds(node) { self.expand(node) } else { self.leaf(node) }
    }

    fn leaf(&self, node: Node) -> Sum {
        self.multiple(node, 1.0, 0.0)
    }

    fn multiple(&self, node: Node, factor: f64, bias: f64) -> Sum {
        let rows = self.graph.widths[node];
        let weights = Weights { values: Array2::from_elem((rows, 1), factor), diagonal: true };
        Sum { weighted: vec![(node, weights)], products: Vec::new(), bias: Array1::from_elem(rows, bias) }
    }

    fn expand(&self, node: Node) -> Sum {
        match self.graph.cell.steps[node] {
            Step::Linear { ref terms, ref bias } => {
                let weights = |matrix: &Array2<f32>| match diagonal(matrix).filter(|gains| gains.len() > 1) {
                    Some(gains) => {
                        Weights { values: gains.mapv(f64::from).insert_axis(ndarray::Axis(1)), diagonal: true }
                    }
                    None => Weights { values: matrix.mapv(f64::from), diagonal: false },
                };
                let mut weighted: Vec<_> = terms.iter().map(|term| (term.source, weights(&term.weights))).collect();
                if terms.is_empty() {
                    weighted.push((INPUT, weights(&Array2::zeros((bias.len(), self.graph.widths[INPUT])))));
                }
                Sum { weighted, products: Vec::new(), bias: bias.mapv(f64::from) }
            }
            Step::Add(a, b) => {
                let (mut sum, other) = (self.operand(a), self.operand(b));
                sum.weighted.extend(other.weighted);
                sum.products.extend(other.products);
                Sum { bias: sum.bias + other.bias, ..sum }
            }
            Step::Mul(a, b) => {
                Sum { weighted: Vec::new(), products: vec![(a, b)], bias: Array1::zeros(self.graph.widths[node]) }
            }
            Step::Complement(a) => self.multiple(a, -1.0, 1.0),
            Step::Input | Step::State(_) | Step::Apply(..) => self.leaf(node),
        }
    }

    /// Appends the operation that brings raw counts, which are the beats plus `offset`, close to the format `wanted`.
    /// Its weights are chosen first and the scales follow, so it loses nothing to their rounding.
    fn condition(&mut self, offset: f64, wanted: Format) -> Stored {
        let most = fixed::range(self.options.weight_bits).1 as f64;
        let finest = wanted.scale.fold(f64::INFINITY, |finest, scale| scale.min(finest));
        let coarsest = wanted.scale.fold(0.0, |coarsest, scale| scale.max(coarsest));
        let least = coarsest.log2().ceil() as i32;
        let ideal = ((most * finest).log2().floor() as i32).max(least);
        let shift = self.choose_shift(ideal, (least + 2).min(ideal)..=ideal + 1);
        let places = f64::from(shift).exp2();
        let gains = wanted.scale.mapv(|scale| (places / scale).floor().clamp(1.0, most));
        let centre = wanted.offset.round();
        self.operations.push(Operation {
            layer: 0,
            terms: vec![Term::Diagonal { source: Source::Input, weights: gains.mapv(|gain| gain as i16) }],
            bias: Zip::from(&gains).and(&centre).map_collect(|gain, centre| (gain * (offset - centre)) as i64),
            shift,
            bits: wanted.bits,
            function: Function::Linear,
        });
        Stored { source: Source::Result(0), format: Format { scale: places / gains, offset: centre, ..wanted } }
    }

    /// For each layer whose output is stored: how, and whether its range came from the calibration data.
    fn meanings(&self) -> Vec<Option<(Stored, bool)>> {
        let meaning = |node: &Node| Some((self.stored.get(node)?[0].clone(), !self.graph.bounded[*node]));
        self.graph.outputs.iter().map(meaning).collect()
    }

    fn describe(&self, layer: usize) -> Layer {
        let crate::float::Layer { name, sources, op } = &self.network.layers[layer];
        let width = |layer: usize| self.graph.widths[self.graph.outputs[layer]];
        let kind = match op {
            Op::Recurrent(cell) => cell.kind().map_or("recurrent".into(), |kind| kind.to_string()),
            Op::Dense(_) => "dense".into(),
            Op::Activation(activation) => <&str>::from(activation).replace('_', " "),
            Op::Add => "sum".into(),
            _ => "scaling".into(),
        };
        let inputs = width(sources.first().copied().unwrap_or(layer));
        Layer { name: name.clone(), kind: format!("{kind} {inputs} -> {}", width(layer)) }
    }
}
