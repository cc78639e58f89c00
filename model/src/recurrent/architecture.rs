//! Networks of TinyCowNet's shape, with random weights.

use ndarray::{Array1, Array2};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::float::Activation::{Sigmoid, Tanh};
use crate::float::{Cell, CellKind, Dense, Gate, Network, Op, Pool};

/// A stack of equal recurrent layers, and a dense layer on the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// The cell. A GRU applies its reset gate after the recurrent product, as PyTorch's does.
    pub kind: CellKind,
    /// How many recurrent layers there are.
    pub layers: usize,
    /// The units in each.
    pub width: usize,
    /// The steps of a usual input.
    pub steps: usize,
    /// The channels of an input.
    pub inputs: usize,
    /// The values of an output.
    pub outputs: usize,
}

impl Default for Architecture {
    /// TinyCowNet's RNN.
    fn default() -> Self {
        Self { kind: CellKind::Rnn, layers: 4, width: 13, steps: 35, inputs: 3, outputs: 4 }
    }
}

impl Architecture {
    /// The network, with weights drawn as PyTorch draws them: uniformly within ±1/√width.
    pub fn network(&self, seed: u64) -> Network {
        let Self { kind, layers, width, steps, inputs, outputs } = *self;
        let (mut random, reach) = (ChaCha8Rng::seed_from_u64(seed), (width.max(1) as f32).sqrt().recip());
        let mut draw = || random.random_range(-reach..reach);
        let mut network = Network::new(inputs, steps);
        for layer in 0..layers {
            let mut gate = |_| Gate {
                input: Array2::from_shape_simple_fn((width, if layer == 0 { inputs } else { width }), &mut draw),
                recurrent: Array2::from_shape_simple_fn((width, width), &mut draw),
                input_bias: Array1::from_shape_simple_fn(width, &mut draw),
                recurrent_bias: Array1::from_shape_simple_fn(width, &mut draw),
            };
            let cell = match kind {
                CellKind::Rnn => Cell::rnn(gate(0), Tanh),
                CellKind::Gru => Cell::gru(std::array::from_fn(gate), [Sigmoid, Tanh], true),
                CellKind::Lstm => Cell::lstm(std::array::from_fn(gate), [Sigmoid, Tanh, Tanh]),
            };
            network.then(format!("{}{}", kind.to_string().to_lowercase(), layer + 1), Op::Recurrent(cell));
        }
        if kind == CellKind::Gru {
            // Each gate has two biases. The cell adds those of its update and reset gates together.
            network.folded_parameters = 2 * width * layers;
        }
        network.then("last", Op::Pool(Pool::Last));
        let weights = Array2::from_shape_simple_fn((outputs, width), &mut draw);
        network.then("dense", Op::Dense(Dense { weights, bias: Array1::from_shape_simple_fn(outputs, &mut draw) }));
        network
    }
}
