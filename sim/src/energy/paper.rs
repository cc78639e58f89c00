//! TinyCowNet's own estimate: equations 26 to 54 of Bartels et al., IEEE Access 2022, as they are printed.

use icelet_model::float::{CellKind, Network, Op};
use itertools::Itertools;
use serde::Serialize;

/// A stack of equal recurrent layers and one dense layer. The paper has 3 inputs and 4 outputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaperNetwork {
    /// The layer type, `k`.
    pub cell: CellKind,
    /// The recurrent layers, `N`.
    pub layers: u64,
    /// Their width, `n_f`.
    pub width: u64,
    /// The time steps, `T_s`.
    pub steps: u64,
    /// The input channels.
    pub inputs: u64,
    /// The dense layer's outputs.
    pub outputs: u64,
    /// `w_q`.
    pub weight_bits: u64,
    /// `h_q`.
    pub activation_bits: u64,
}

/// What the paper's equations give for one inference.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PaperEstimate {
    /// Equations 26 to 29.
    pub macs: u64,
    /// Equations 30 to 33.
    pub weights: u64,
    /// Equations 42 to 46.
    pub memory_bits: u64,
    /// Equation 47.
    pub access_nj: f64,
    /// Equation 49.
    pub mac_nj: f64,
    /// Equations 50 and 51.
    pub static_nj: f64,
    /// Equation 53.
    pub total_nj: f64,
    /// Equation 54.
    pub power_nw: f64,
}

impl PaperNetwork {
    /// The paper's view of `network`, if it has the paper's form.
    pub fn of(network: &Network, steps: usize, weight_bits: u32, activation_bits: u32) -> Option<Self> {
        let widths = network.widths().ok()?;
        let layers = || network.layers.iter().zip(&widths);
        let cells = layers().filter_map(|(layer, &width)| match &layer.op {
            Op::Recurrent(cell) => Some((cell.kind(), width)),
            _ => None,
        });
        let (count, (cell, width)) = cells.dedup_with_count().exactly_one().ok()?;
        let (_, &outputs) = layers().filter(|(layer, _)| matches!(layer.op, Op::Dense(_))).exactly_one().ok()?;
        (!network.answers_every_step()).then_some(Self {
            cell: cell?,
            layers: count as u64,
            width: width as u64,
            steps: steps as u64,
            inputs: network.inputs() as u64,
            outputs: outputs as u64,
            weight_bits: weight_bits.into(),
            activation_bits: activation_bits.into(),
        })
    }

    /// The estimate for a sensor that samples at `rate` hertz.
    pub fn estimate(self, rate: f64) -> PaperEstimate {
        let Self { cell, layers, width, steps, inputs, outputs, weight_bits, activation_bits } = self;
        // For each unit: gates, element-wise products, biases and table look-ups. Then the tables.
        let (gates, products, biases, lookups, tables) = match cell {
            CellKind::Rnn => (1, 0, 1, 1, 1),
            CellKind::Gru => (3, 3, 6, 3, 2),
            CellKind::Lstm => (4, 3, 4, 5, 2),
        };
        let matrix_weights = gates * width * (width * (2 * layers - 1) + inputs);
        let (biases, head_weights) = (biases * width * layers, outputs * width);
        let macs = steps * (matrix_weights + products * width * layers) + head_weights;

        let bias_bits = 3 * weight_bits;
        let recurrent_bits = weight_bits * matrix_weights + bias_bits * biases;
        let head_bits = weight_bits * head_weights + bias_bits * outputs;
        let memory_bits = recurrent_bits + head_bits + (tables << (activation_bits - 1));

        let bits_read = steps * (recurrent_bits + activation_bits * lookups * width) + head_bits;
        let seconds = steps as f64 / rate;
        let access_nj = 5e-3 * bits_read as f64 / 32.0;
        let mac_nj = 3.2e-3 * (macs * weight_bits.max(activation_bits)) as f64 / 32.0;
        let static_nj = 3.7 * memory_bits.div_ceil(1024) as f64 * seconds;
        let total_nj = access_nj + mac_nj + static_nj;
        let weights = matrix_weights + biases + head_weights + outputs;
        PaperEstimate {
            macs,
            weights,
            memory_bits,
            access_nj,
            mac_nj,
            static_nj,
            total_nj,
            power_nw: total_nj / seconds,
        }
    }
}
