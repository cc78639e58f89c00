//! The networks that keras-tcn builds, with seeded random weights.

use ndarray::{Array1, Array2, Array3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::float::{Activation, Conv, Dense, Network, Op, Pool};

/// A TCN as in Serdyuk et al.: residual blocks of two convolutions, the sum of their skips, and two dense layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Architecture {
    /// The channels in.
    pub inputs: usize,
    /// The channels out.
    pub outputs: usize,
    /// The usual length of a sequence.
    pub steps: usize,
    /// The channels of every convolution.
    pub filters: usize,
    /// The taps of every convolution.
    pub kernel: usize,
    /// The dilation of each block in a stack.
    pub dilations: Vec<usize>,
    /// How often the stack of blocks is repeated.
    pub stacks: usize,
    /// Where the convolutions are padded.
    pub padding: Padding,
    /// The width of the hidden dense layer, or 0 for none. By default it is half of `filters`.
    pub hidden: Option<usize>,
    /// How the sequence becomes one answer. Without it there is an answer at every step.
    pub pool: Option<Pool>,
}

/// Where a convolution's zeros go. Either way, its output is as long as its input.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Padding {
    /// Half before and half after, so that an output looks ahead.
    #[default]
    Same,
    /// All before.
    Causal,
}

impl Default for Architecture {
    fn default() -> Self {
        Self {
            inputs: 3,
            outputs: 4,
            steps: 32,
            filters: 16,
            kernel: 3,
            dilations: vec![1, 2, 4],
            stacks: 1,
            padding: Padding::default(),
            hidden: None,
            pool: None,
        }
    }
}

impl Architecture {
    /// The paper's network with this receptive field: 49, 85, 169 or 373.
    pub fn paper(receptive_field: usize) -> Option<Self> {
        let (kernel, dilations, stacks) = match receptive_field {
            49 => (3, vec![1, 2], 4),
            85 => (3, vec![1, 2, 4], 3),
            169 => (5, vec![1, 2, 4], 3),
            373 => (3, vec![1, 2, 4, 8, 16], 3),
            _ => return None,
        };
        Some(Self { inputs: 10, outputs: 2, steps: 128, filters: 100, kernel, dilations, stacks, ..Self::default() })
    }

    /// The network, with weights drawn evenly from ±1/√fan-in. The batch norm after each convolution and after the hidden
    /// layer starts as the identity, so it shows only in the count of parameters.
    pub fn network(&self, seed: u64) -> Network {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut network = Network::new(self.inputs, self.steps);
        let (mut trunk, mut width, mut skips) = (0, self.inputs, None);
        let relu =
            |network: &mut Network, name: &str| network.then(format!("{name}.relu"), Op::Activation(Activation::Relu));

        let blocks = self.stacks * self.dilations.len();
        for (block, &dilation) in self.dilations.iter().cycle().take(blocks).enumerate() {
            let mut branch = trunk;
            for (name, inputs) in
                [(format!("block{block}.conv1"), width), (format!("block{block}.conv2"), self.filters)]
            {
                network.push(&name, &[branch], self.conv(&mut random, inputs, self.kernel, dilation));
                branch = relu(&mut network, &name);
                network.folded_parameters += 4 * self.filters;
            }
            if width != self.filters {
                trunk = network.push(format!("block{block}.shortcut"), &[trunk], self.conv(&mut random, width, 1, 1));
                width = self.filters;
            }
            if block + 1 < blocks {
                network.push(format!("block{block}.residual"), &[trunk, branch], Op::Add);
                trunk = relu(&mut network, &format!("block{block}"));
            }
            skips =
                Some(skips.map_or(branch, |sum| network.push(format!("block{block}.skips"), &[sum, branch], Op::Add)));
        }

        let mut head = skips.unwrap_or(trunk);
        if let Some(pool) = self.pool {
            head = network.push("pool", &[head], Op::Pool(pool));
        }
        let hidden = self.hidden.unwrap_or(self.filters / 2);
        if hidden > 0 {
            network.push("hidden", &[head], dense(&mut random, width, hidden));
            (head, width) = (relu(&mut network, "hidden"), hidden);
            network.folded_parameters += 4 * hidden;
        }
        network.push("output", &[head], dense(&mut random, width, self.outputs));
        network
    }

    fn conv(&self, random: &mut ChaCha8Rng, inputs: usize, kernel: usize, dilation: usize) -> Op {
        let padding = (kernel - 1) * dilation;
        let pad_before = if self.padding == Padding::Causal { padding } else { padding / 2 };
        let mut draw = draw(random, kernel * inputs);
        Op::Conv(Conv {
            weights: Array3::from_shape_simple_fn((self.filters, kernel, inputs), &mut draw),
            bias: Array1::from_shape_simple_fn(self.filters, draw),
            dilation,
            stride: 1,
            pad_before,
            pad_after: padding - pad_before,
            groups: 1,
        })
    }
}

fn dense(random: &mut ChaCha8Rng, inputs: usize, outputs: usize) -> Op {
    let mut draw = draw(random, inputs);
    let weights = Array2::from_shape_simple_fn((outputs, inputs), &mut draw);
    Op::Dense(Dense { weights, bias: Array1::from_shape_simple_fn(outputs, draw) })
}

fn draw(random: &mut ChaCha8Rng, fan_in: usize) -> impl FnMut() -> f32 {
    move || random.random_range(-1.0..1.0) / (fan_in as f32).sqrt()
}
