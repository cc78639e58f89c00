//! Small networks of every kind that the recurrent core computes, and data for them.

use icelet_model::float::Activation::{self, HardSigmoid, LeakyRelu, Relu, Sigmoid, Tanh};
use icelet_model::float::{Cell, Dense, Gate, Network, Op, Pool, State, Step, Term};
use ndarray::{Array1, Array2, Array3, array};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const HARD: Activation = HardSigmoid { alpha: 0.2, beta: 0.5 };

/// A network, and inputs of the kind that it expects.
pub struct Case {
    pub name: &'static str,
    pub network: Network,
    pub data: Array3<f32>,
}

/// A seeded source of weights and data.
pub struct Maker(pub ChaCha8Rng);

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn data(&mut self, count: usize, steps: usize, channels: usize) -> Array3<f32> {
        Array3::from_shape_simple_fn((count, steps, channels), || self.0.random_range(-1.0..1.0))
    }

    fn matrix(&mut self, rows: usize, columns: usize, gain: f32) -> Array2<f32> {
        Array2::from_shape_simple_fn((rows, columns), || self.0.random_range(-gain..gain) / (columns as f32).sqrt())
    }

    fn vector(&mut self, width: usize) -> Array1<f32> {
        Array1::from_shape_simple_fn(width, || self.0.random_range(-0.5..0.5))
    }

    fn gate(&mut self, inputs: usize, width: usize) -> Gate {
        Gate {
            input: self.matrix(width, inputs, 2.0),
            recurrent: self.matrix(width, width, 0.9),
            input_bias: self.vector(width),
            recurrent_bias: self.vector(width),
        }
    }

    fn dense(&mut self, inputs: usize, outputs: usize) -> Op {
        Op::Dense(Dense { weights: self.matrix(outputs, inputs, 2.0), bias: self.vector(outputs) })
    }

    fn rnn(&mut self, inputs: usize, width: usize, f: Activation) -> Cell {
        Cell::rnn(self.gate(inputs, width), f)
    }

    fn gru(&mut self, inputs: usize, width: usize, functions: [Activation; 2], reset_after: bool) -> Cell {
        Cell::gru(std::array::from_fn(|_| self.gate(inputs, width)), functions, reset_after)
    }

    fn lstm(&mut self, inputs: usize, width: usize, functions: [Activation; 3]) -> Cell {
        Cell::lstm(std::array::from_fn(|_| self.gate(inputs, width)), functions)
    }

    fn started(&mut self, mut cell: Cell, gain: f32) -> Cell {
        cell.states.iter_mut().for_each(|state| state.initial = self.vector(state.initial.len()) * gain);
        cell
    }

    /// `h = W x + R h + b`.
    fn linear(&mut self, inputs: usize, width: usize) -> Cell {
        let mut cell = self.rnn(inputs, width, Tanh);
        cell.steps.pop();
        (cell.output, cell.states[0].next) = (2, 2);
        cell
    }

    /// An LSTM whose forget gate stays open, so that `c` grows with every step.
    fn counting(&mut self, inputs: usize, width: usize) -> Cell {
        let mut gates = std::array::from_fn(|_| self.gate(inputs, width));
        [0, 2, 3].into_iter().for_each(|gate: usize| gates[gate].input_bias += 4.0);
        Cell::lstm(gates, [Sigmoid, Tanh, Tanh])
    }

    /// A cell that no framework has: it delays its input, squares a sum, keeps one value twice and gives an old one.
    fn strange(&mut self, width: usize) -> Cell {
        let terms = [0, 1, 3].map(|source| Term { source, weights: self.matrix(width, width, 0.7) }).into();
        let steps = vec![
            Step::Input,
            Step::State(0),
            Step::State(1),
            Step::State(2),
            Step::Linear { terms, bias: self.vector(width) },
            Step::Mul(4, 4),
            Step::Apply(5, Tanh),
            Step::Complement(6),
            Step::Mul(7, 4),
        ];
        Cell { steps, states: [0, 8, 8].map(|next| State { initial: self.vector(width), next }).into(), output: 2 }
    }
}

fn chain(inputs: usize, layers: impl IntoIterator<Item = Op>) -> Network {
    let mut network = Network::new(inputs, 12);
    layers.into_iter().enumerate().for_each(|(index, op)| _ = network.then(format!("layer {index}"), op));
    network
}

/// Every kind of network, with `inputs` channels and `n` units a layer.
pub fn cases(seed: u64, inputs: usize, n: usize) -> Vec<Case> {
    use Op::{Activation as Apply, Recurrent};
    let m = &mut Maker::new(seed);
    let (last, gru, lstm) = (|| Op::Pool(Pool::Last), [Sigmoid, Tanh], [Sigmoid, Tanh, Tanh]);
    let (started_gru, started_lstm, started_rnn) =
        (m.gru(inputs, n, gru, true), m.lstm(n, n, lstm), m.rnn(inputs, n, Tanh));
    let mut residual = chain(inputs, [Recurrent(m.rnn(inputs, n, Tanh)), Recurrent(m.gru(n, n, gru, false))]);
    residual.push("sum", &[1, 2], Op::Add);

    let stack = |layers: Vec<Op>| chain(inputs, layers);
    let networks = [
        ("RNN", stack(vec![Recurrent(m.rnn(inputs, n, Tanh)), Recurrent(m.rnn(n, n, Tanh)), last(), m.dense(n, 4)])),
        ("GRU", stack(vec![Recurrent(m.gru(inputs, n, gru, true)), last(), m.dense(n, 3), Apply(Relu)])),
        ("GRU, reset before", stack(vec![Recurrent(m.gru(inputs, n, gru, false)), last()])),
        ("LSTM", stack(vec![Recurrent(m.lstm(inputs, n, lstm)), Recurrent(m.lstm(n, n, lstm)), last(), m.dense(n, 2)])),
        ("counting LSTM", stack(vec![Recurrent(m.counting(inputs, n)), last()])),
        ("hard LSTM", stack(vec![Recurrent(m.lstm(inputs, n, [HARD, Tanh, Tanh])), last()])),
        ("hard ReLU GRU", stack(vec![Recurrent(m.gru(inputs, n, [HARD, Relu], true))])),
        ("ReLU LSTM", stack(vec![Recurrent(m.lstm(inputs, n, [Sigmoid, Relu, Relu])), last()])),
        ("ReLU RNN", stack(vec![Recurrent(m.rnn(inputs, n, Relu)), last()])),
        ("leaky RNN", stack(vec![Recurrent(m.rnn(inputs, n, LeakyRelu { slope: 0.1 })), m.dense(n, 1)])),
        ("linear RNN", stack(vec![Recurrent(m.linear(inputs, n))])),
        ("started", stack(vec![Recurrent(m.started(started_gru, 1.5)), Recurrent(m.started(started_lstm, 1.5))])),
        ("started far out", stack(vec![Recurrent(m.started(started_rnn, 6.0)), last()])),
        ("residual", residual),
        ("strange", stack(vec![m.dense(inputs, n), Recurrent(m.strange(n)), last()])),
        (
            "dense throughout",
            stack(vec![
                m.dense(inputs, 5),
                Apply(Tanh),
                Recurrent(m.rnn(5, n, Sigmoid)),
                m.dense(n, 6),
                Recurrent(m.gru(6, n, gru, true)),
                m.dense(n, 7),
                last(),
                Apply(Relu),
                m.dense(7, 5),
                m.dense(5, 2),
                Apply(Sigmoid),
            ]),
        ),
    ];
    let mut cases: Vec<_> =
        networks.into_iter().map(|(name, network)| Case { name, network, data: m.data(48, 12, inputs) }).collect();

    for (name, mean, spread, whole) in [
        ("raw counts", array![20000.0, -300.0, 0.0], array![40.0, 9000.0, 700.0], true),
        ("unsigned counts", array![50000.0, 512.0, 30000.0], array![900.0, 500.0, 25000.0], true),
        ("unlike reals", array![1013.0, 0.0, -0.2], array![4.0, 80.0, 0.003], false),
    ] {
        let (mean, spread): (Array1<f32>, Array1<f32>) = (mean, spread);
        let normalise = Op::Dense(Dense { weights: Array2::from_diag(&spread.recip()), bias: -&mean / &spread });
        let network = chain(3, [normalise, Recurrent(m.gru(3, n, gru, true)), last(), m.dense(n, 2)]);
        let data = m.data(48, 12, 3) * spread + mean;
        cases.push(Case { name, network, data: if whole { data.round() } else { data } });
    }
    cases
}
