//! A recurrent cell as a small dataflow graph. RNN, GRU and LSTM are three such graphs, not three kinds of code.

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};

use super::Activation;

/// One time step of a recurrent layer. Steps refer to earlier steps by index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// The computation, in order.
    pub steps: Vec<Step>,
    /// What is carried from one time step to the next.
    pub states: Vec<State>,
    /// The step that is the layer's output.
    pub output: usize,
}

/// One vector that a [`Cell`] computes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The layer's input at this time step.
    Input,
    /// A state, as the previous time step left it.
    State(usize),
    /// A sum of matrix products, plus a bias.
    Linear {
        terms: Vec<Term>,
        #[serde(with = "crate::attachment")]
        bias: Array1<f32>,
    },
    /// An element-wise sum.
    Add(usize, usize),
    /// An element-wise product.
    Mul(usize, usize),
    /// One minus each element.
    Complement(usize),
    /// An element-wise function.
    Apply(usize, Activation),
}

impl Step {
    /// The steps that it reads.
    pub fn operands(&self) -> Vec<usize> {
        match *self {
            Self::Input | Self::State(_) => Vec::new(),
            Self::Linear { ref terms, .. } => terms.iter().map(|term| term.source).collect(),
            Self::Add(a, b) | Self::Mul(a, b) => vec![a, b],
            Self::Complement(a) | Self::Apply(a, _) => vec![a],
        }
    }

    /// The same, to renumber them.
    pub fn operands_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Self::Input | Self::State(_) => Vec::new(),
            Self::Linear { terms, .. } => terms.iter_mut().map(|term| &mut term.source).collect(),
            Self::Add(a, b) | Self::Mul(a, b) => vec![a, b],
            Self::Complement(a) | Self::Apply(a, _) => vec![a],
        }
    }
}

/// A matrix times an earlier step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// The step that is multiplied.
    pub source: usize,
    /// `[outputs, inputs]`.
    #[serde(with = "crate::attachment")]
    pub weights: Array2<f32>,
}

/// A vector that outlives its time step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// Its value before a sequence's first time step.
    #[serde(with = "crate::attachment")]
    pub initial: Array1<f32>,
    /// The step that gives its next value.
    pub next: usize,
}

/// The usual cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum CellKind {
    /// One gate.
    Rnn,
    /// Three gates.
    Gru,
    /// Four gates.
    Lstm,
}

/// The weights of one gate of a usual cell.
#[derive(Clone, Debug)]
pub struct Gate {
    /// `[width, inputs]`.
    pub input: Array2<f32>,
    /// `[width, width]`.
    pub recurrent: Array2<f32>,
    /// Added to the input's product.
    pub input_bias: Array1<f32>,
    /// Added to the recurrent product.
    pub recurrent_bias: Array1<f32>,
}

const X: usize = 0;
const H: usize = 1;

impl Cell {
    /// `h = f(W x + R h + b)`.
    pub fn rnn(gate: Gate, f: Activation) -> Self {
        let mut cell = Self::with_states(1, &gate);
        let h = cell.gate(gate, H, f);
        cell.carrying(&[h])
    }

    /// `h = z h + (1 - z) n`, from the update, reset and candidate gates. `f` makes `z` and `r`, and `g` makes `n`.
    ///
    /// With `reset_after`, `r` scales the candidate's recurrent product, as in PyTorch; without it, the state itself.
    pub fn gru([update, reset, candidate]: [Gate; 3], [f, g]: [Activation; 2], reset_after: bool) -> Self {
        let mut cell = Self::with_states(1, &update);
        let z = cell.gate(update, H, f);
        let r = cell.gate(reset, H, f);
        let n = if reset_after {
            let from_input = cell.linear([(X, candidate.input)], candidate.input_bias);
            let from_state = cell.linear([(H, candidate.recurrent)], candidate.recurrent_bias);
            let gated = cell.push(Step::Mul(r, from_state));
            let sum = cell.push(Step::Add(from_input, gated));
            cell.push(Step::Apply(sum, g))
        } else {
            let gated = cell.push(Step::Mul(r, H));
            cell.gate(candidate, gated, g)
        };
        let rest = cell.push(Step::Complement(z));
        let h = cell.sum_of_products((z, H), (rest, n));
        cell.carrying(&[h])
    }

    /// `c = forget c + input candidate` and `h = output k(c)`; `f` makes the gates and `g` the candidate.
    /// The gates come in ONNX's order, and the states are `h`, then `c`.
    pub fn lstm([input, output, forget, candidate]: [Gate; 4], [f, g, k]: [Activation; 3]) -> Self {
        let mut cell = Self::with_states(2, &input);
        let input = cell.gate(input, H, f);
        let output = cell.gate(output, H, f);
        let forget = cell.gate(forget, H, f);
        let candidate = cell.gate(candidate, H, g);
        let c = cell.sum_of_products((forget, H + 1), (input, candidate));
        let squashed = cell.push(Step::Apply(c, k));
        let h = cell.push(Step::Mul(output, squashed));
        cell.carrying(&[h, c])
    }

    /// Appends a step and returns its index.
    pub fn push(&mut self, step: Step) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Which usual cell this is, if any, by its states and products.
    pub fn kind(&self) -> Option<CellKind> {
        match (self.states.len(), self.steps.iter().filter(|step| matches!(step, Step::Mul(..))).count()) {
            (1, 0) => Some(CellKind::Rnn),
            (1, 2 | 3) => Some(CellKind::Gru),
            (2, 3) => Some(CellKind::Lstm),
            _ => None,
        }
    }

    /// How many weights and biases it has.
    pub fn parameters(&self) -> usize {
        let of_step = |step: &Step| match step {
            Step::Linear { terms, bias } => bias.len() + terms.iter().map(|term| term.weights.len()).sum::<usize>(),
            _ => 0,
        };
        self.steps.iter().map(of_step).sum()
    }

    /// Every number that it holds.
    pub fn numbers(&self) -> Vec<&f32> {
        let mut numbers: Vec<&f32> = self.states.iter().flat_map(|state| &state.initial).collect();
        for step in &self.steps {
            match step {
                Step::Linear { terms, bias } => numbers.extend(terms.iter().flat_map(|term| &term.weights).chain(bias)),
                Step::Apply(_, activation) => numbers.extend(activation.numbers()),
                _ => {}
            }
        }
        numbers
    }

    /// The width of each step for an input of `inputs` values, or why the steps do not fit together.
    pub fn widths(&self, inputs: usize) -> anyhow::Result<Vec<usize>> {
        let mut widths: Vec<usize> = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let of = |step: &usize| widths.get(*step).copied();
            let width = match step {
                Step::Input => Some(inputs),
                Step::State(state) => self.states.get(*state).map(|state| state.initial.len()),
                Step::Linear { terms, bias } => {
                    let fits = |term: &Term| of(&term.source).is_some_and(|n| term.weights.dim() == (bias.len(), n));
                    terms.iter().all(fits).then_some(bias.len())
                }
                Step::Add(a, b) | Step::Mul(a, b) => of(a).filter(|_| of(a) == of(b)),
                Step::Complement(a) | Step::Apply(a, _) => of(a),
            };
            anyhow::ensure!(width.is_some_and(|width| width > 0), "step {index} of the cell does not fit its operands");
            widths.extend(width);
        }
        let carried = self.states.iter().all(|state| widths.get(state.next) == Some(&state.initial.len()));
        anyhow::ensure!(carried && self.output < widths.len(), "the cell's states do not fit its steps");
        Ok(widths)
    }

    fn with_states(count: usize, gate: &Gate) -> Self {
        let state = State { initial: Array1::zeros(gate.recurrent.nrows()), next: 0 };
        let steps = [Step::Input].into_iter().chain((0..count).map(Step::State)).collect();
        Self { steps, states: vec![state; count], output: 0 }
    }

    fn carrying(mut self, next: &[usize]) -> Self {
        self.states.iter_mut().zip(next).for_each(|(state, &next)| state.next = next);
        Self { output: next[0], ..self }
    }

    fn linear<const N: usize>(&mut self, terms: [(usize, Array2<f32>); N], bias: Array1<f32>) -> usize {
        self.push(Step::Linear { terms: terms.map(|(source, weights)| Term { source, weights }).into(), bias })
    }

    fn gate(&mut self, gate: Gate, state: usize, f: Activation) -> usize {
        let sum = self.linear([(X, gate.input), (state, gate.recurrent)], gate.input_bias + gate.recurrent_bias);
        self.push(Step::Apply(sum, f))
    }

    fn sum_of_products(&mut self, (a, b): (usize, usize), (c, d): (usize, usize)) -> usize {
        let (left, right) = (self.push(Step::Mul(a, b)), self.push(Step::Mul(c, d)));
        self.push(Step::Add(left, right))
    }
}
