//! Seeded networks of every kind that the TCN core takes.

use icelet_model::Golden;
use icelet_model::float::{Activation, Conv, Dense, Network, Op, Pool};
use icelet_model::tcn::{Multiplier, Options, Program, quantise};
use ndarray::{Array, Array3, Dimension, ShapeBuilder};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Maker(pub ChaCha8Rng);

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.random_range(0..options.len())]
    }

    pub fn array<D: Dimension>(&mut self, shape: impl ShapeBuilder<Dim = D>, size: f32) -> Array<f32, D> {
        Array::from_shape_simple_fn(shape, || self.0.random_range(-size..size))
    }

    pub fn dense(&mut self, inputs: usize, outputs: usize) -> Op {
        let weights = self.array((outputs, inputs), 2.0 / (inputs as f32).sqrt());
        Op::Dense(Dense { weights, bias: self.array(outputs, 0.3) })
    }

    /// A convolution that is padded in any way that keeps the length, before its stride.
    pub fn conv(&mut self, inputs: usize, outputs: usize, stride: usize) -> Conv {
        let (kernel, dilation) = (self.pick(&[1, 2, 3, 3, 5]), self.pick(&[1, 1, 2, 3]));
        let divisors: Vec<_> =
            (1..=inputs).filter(|&n| inputs.is_multiple_of(n) && outputs.is_multiple_of(n)).collect();
        let groups = if self.0.random_bool(0.5) { 1 } else { self.pick(&divisors) };
        let padding = (kernel - 1) * dilation;
        let pad_before = self.pick(&[padding, padding / 2, 0]);
        let weights = self.array((outputs, kernel, inputs / groups), 2.0 / ((kernel * inputs / groups) as f32).sqrt());
        Conv {
            weights,
            bias: self.array(outputs, 0.3),
            dilation,
            stride,
            pad_before,
            pad_after: padding - pad_before,
            groups,
        }
    }

    fn activation(&mut self, network: &mut Network) -> usize {
        let leaky = |slope| Some(Activation::LeakyRelu { slope });
        let relu = Some(Activation::Relu);
        if let Some(activation) = self.pick(&[None, None, relu, relu, relu, relu, leaky(0.1), leaky(-0.3)]) {
            network.then("activation", Op::Activation(activation));
        }
        network.layers.len() - 1
    }

    /// Up to three blocks, perhaps a pooling, and up to two dense layers. It answers 100 steps or more.
    pub fn network(&mut self) -> Network {
        let widths = [1, 2, 3, 4, 6, 8];
        let mut width = self.pick(&widths);
        let mut network = Network::new(width, 100);
        for block in 0..self.pick(&[0, 1, 2, 2, 3, 3]) {
            let (trunk, outputs, stride) = (network.layers.len() - 1, self.pick(&widths), self.pick(&[1, 1, 1, 2, 3]));
            let (mut conv, residual) = (self.conv(width, outputs, stride), self.0.random_bool(0.5));
            if !residual {
                conv.pad_before = self.pick(&[conv.pad_before, 0, conv.pad_before + 2]);
                conv.pad_after = self.pick(&[conv.pad_after, 0, conv.pad_after + 1]);
            }
            network.then(format!("conv{block}"), Op::Conv(conv));
            let branch = self.activation(&mut network);
            if residual {
                let shortcut = match (width, stride) == (outputs, 1) {
                    true => trunk,
                    false => network.push("shortcut", &[trunk], Op::Conv(self.conv(width, outputs, stride))),
                };
                network.push(format!("sum{block}"), &[shortcut, branch], Op::Add);
                self.activation(&mut network);
            }
            width = outputs;
        }
        if let Some(pool) = self.pick(&[None, None, None, Some(Pool::Last), Some(Pool::Mean), Some(Pool::Max)]) {
            network.then("pool", Op::Pool(pool));
            self.activation(&mut network);
        }
        for layer in 0..self.pick(&[0, 1, 2]) {
            let outputs = self.pick(&[1, 2, 5, 11]);
            network.then(format!("dense{layer}"), self.dense(width, outputs));
            self.activation(&mut network);
            width = outputs;
        }
        if network.lengths(100).is_ok() { network } else { self.network() }
    }

    pub fn data(&mut self, network: &Network, count: usize) -> Array3<f32> {
        self.array((count, network.steps, network.inputs()), 1.0)
    }

    /// Any number formats, the extremes above all.
    pub fn options(&mut self) -> Options {
        Options {
            weight_bits: self.pick(&[2, 4, 5, 8, 8, 8, 11, 16, 17, 24]),
            act_bits: self.pick(&[4, 7, 8, 9, 12, 12, 16]),
            multiplier: self.pick(&[
                Multiplier::Exact,
                Multiplier::Mitchell,
                Multiplier::Mitchell,
                Multiplier::Textbook,
            ]),
            weight_fraction: None,
        }
    }

    pub fn program(&mut self, network: &Network, options: &Options) -> Program {
        quantise(network, self.data(network, 2).view(), options).unwrap().0
    }

    /// Beats for `steps` steps, `size` times as large as the calibration data's.
    pub fn beats(&mut self, program: &Program, steps: usize, size: f32) -> Vec<i64> {
        program.input().encode(self.array(steps * program.input.channels(), size))
    }
}

pub fn mitchell() -> Options {
    Options { multiplier: Multiplier::Mitchell, ..Options::default() }
}
