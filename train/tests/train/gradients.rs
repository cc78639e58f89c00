//! Every gradient against finite differences of the float engine, which shares no arithmetic with training.

use icelet_model::float::Activation::{self, HardSigmoid, LeakyRelu, Relu, Sigmoid, Tanh};
use icelet_model::float::{Cell, Conv, Dense, Gate, Network, Op, Pool};
use icelet_train::{Differentiable, Loss};
use ndarray::{Array, Array3, Dimension, ShapeBuilder};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const STEPS: usize = 7;
const CHANNELS: usize = 2;
/// One more than the sequences that are computed together.
const INPUTS: usize = 17;

struct Draw(ChaCha8Rng);

impl Draw {
    fn array<D: Dimension>(&mut self, shape: impl ShapeBuilder<Dim = D>) -> Array<f32, D> {
        Array::from_shape_simple_fn(shape, || self.0.random_range(-0.7..0.7))
    }

    fn gates<const N: usize>(&mut self, width: usize, inputs: usize) -> [Gate; N] {
        std::array::from_fn(|_| Gate {
            input: self.array((width, inputs)),
            recurrent: self.array((width, width)),
            input_bias: self.array(width),
            recurrent_bias: self.array(width),
        })
    }

    fn dense(&mut self, outputs: usize, inputs: usize) -> Op {
        Op::Dense(Dense { weights: self.array((outputs, inputs)), bias: self.array(outputs) })
    }

    fn conv(
        &mut self,
        shape: (usize, usize, usize),
        [dilation, stride, pad_before, pad_after, groups]: [usize; 5],
    ) -> Op {
        let (weights, bias) = (self.array(shape), self.array(shape.0));
        Op::Conv(Conv { weights, bias, dilation, stride, pad_before, pad_after, groups })
    }
}

fn draw() -> Draw {
    Draw(ChaCha8Rng::seed_from_u64(1))
}

fn chain(ops: impl IntoIterator<Item = Op>) -> Network {
    let mut network = Network::new(CHANNELS, STEPS);
    ops.into_iter().for_each(|op| _ = network.then("layer", op));
    network
}

/// The worst parameter's error over the largest gradient, after `tamper` has had the gradient.
fn worst_error(network: Network, loss: Loss, tamper: impl Fn(&mut [f32])) -> f64 {
    let (mut draw, rows) = (draw(), Vec::from_iter(0..INPUTS));
    let x: Array3<f32> = draw.array((INPUTS, STEPS, CHANNELS)) * 2.0;
    let float = network.forward(x.view()).unwrap();
    let targets = draw.array(float.dim()).mapv(f32::abs);
    let mut model = Differentiable::new(network.clone(), STEPS).unwrap();
    assert_eq!(model.network(), network);
    assert!((model.outputs(x.view()) - float).iter().all(|error| error.abs() < 1e-5));

    let mut gradient = model.gradient((x.view(), targets.view()), &rows, loss, None);
    tamper(&mut gradient);
    let largest = f64::from(gradient.iter().fold(0.0, |largest: f32, value| largest.max(value.abs())));
    let error = |index: usize| {
        let start = model.parameters[index];
        let mut loss_at = |change: f32| {
            model.parameters[index] = start + change;
            let outputs = model.network().forward(x.view()).unwrap();
            model.parameters[index] = start;
            loss.mean(outputs.view(), targets.view())
        };
        // A kink within the longer step spoils that difference, and rounding the shorter one.
        let mut slope = |step: f32| (loss_at(step) - loss_at(-step)) / f64::from(2.0 * step);
        [2e-3, 2e-4].map(|step| (slope(step) - f64::from(gradient[index])).abs()).into_iter().fold(f64::MAX, f64::min)
    };
    (0..gradient.len()).map(error).fold(0.0, f64::max) / largest
}

const TOLERANCE: f64 = 4e-3;
const SQUARED: Loss = Loss::Squared { variance: 0.5 };

#[track_caller]
fn check(network: Network, loss: Loss) {
    let error = worst_error(network, loss, |_| ());
    assert!(error < TOLERANCE, "{error}");
}

#[test]
fn recurrent_cells() {
    let mut draw = draw();
    let hard = HardSigmoid { alpha: 0.6, beta: 0.5 };
    let rnn = |draw: &mut Draw, inputs, f: Activation| {
        let [gate] = draw.gates(5, inputs);
        Cell::rnn(gate, f)
    };
    let mut started = Cell::lstm(draw.gates(5, CHANNELS), [hard, Tanh, Tanh]);
    started.states.iter_mut().for_each(|state| state.initial = draw.array(5));
    for cell in [
        rnn(&mut draw, CHANNELS, Relu),
        Cell::gru(draw.gates(5, CHANNELS), [Sigmoid, Tanh], true),
        Cell::gru(draw.gates(5, CHANNELS), [Sigmoid, Tanh], false),
        Cell::lstm(draw.gates(5, CHANNELS), [Sigmoid, Tanh, Tanh]),
        started,
    ] {
        let second = Op::Recurrent(rnn(&mut draw, 5, Tanh));
        check(chain([Op::Recurrent(cell), second, Op::Pool(Pool::Last), draw.dense(3, 5)]), Loss::CrossEntropy);
    }
}

#[test]
fn convolutions_and_pools() {
    let mut draw = draw();
    for (geometry, pool) in [
        ([1, 1, 2, 0, 1], None),
        ([2, 1, 2, 2, 2], Some(Pool::Mean)),
        ([1, 2, 1, 0, 3], Some(Pool::Max)),
        ([9, 3, 18, 1, 6], Some(Pool::Last)),
    ] {
        let first = [draw.conv((6, 2, CHANNELS), [1, 1, 0, 1, 1]), Op::Activation(LeakyRelu { slope: 0.2 })];
        let second = draw.conv((6, 3, 6 / geometry[4]), geometry);
        check(chain(first.into_iter().chain([second]).chain(pool.map(Op::Pool))), SQUARED);
    }
}

#[test]
fn branches_that_join() {
    let mut draw = draw();
    let mut network = chain([draw.dense(3, CHANNELS), Op::Activation(Tanh), draw.conv((3, 3, 3), [1, 1, 1, 1, 1])]);
    network.push("sum", &[1, 2, 3], Op::Add);
    check(network.clone(), Loss::CrossEntropy);
    check(network, Loss::Logistic);
}

#[test]
fn the_check_catches_one_wrong_entry() {
    let network = chain([Op::Recurrent(Cell::gru(draw().gates(3, CHANNELS), [Sigmoid, Tanh], true))]);
    assert!(worst_error(network, SQUARED, |gradient| gradient[gradient.len() - 1] *= 1.2) > TOLERANCE);
}
