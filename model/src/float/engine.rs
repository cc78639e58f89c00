//! The float engine. Every value is `[inputs, steps, channels]`.

use anyhow::Result;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, Array3, ArrayView2, ArrayView3, Axis, s};

use super::{Cell, Conv, Dense, Network, Op, Pool, Step};

impl Network {
    /// The last layer's output, before any final softmax. A pooled output has one step.
    pub fn forward(&self, inputs: ArrayView3<f32>) -> Result<Array3<f32>> {
        Ok(self.activations(inputs)?.pop().expect("a network has layers"))
    }

    /// Every layer's output.
    pub fn activations(&self, inputs: ArrayView3<f32>) -> Result<Vec<Array3<f32>>> {
        self.lengths(inputs.dim().1)?;
        let mut values: Vec<Array3<f32>> = Vec::new();
        for layer in &self.layers {
            let x = layer.sources.first().map_or(inputs.view(), |&source| values[source].view());
            let output = match &layer.op {
                Op::Input { .. } => x.as_standard_layout().into_owned(),
                Op::Recurrent(cell) => cell.forward(x, |_| ()),
                Op::Conv(conv) => conv.forward(x),
                Op::Dense(dense) => dense.forward(x),
                Op::Activation(activation) => x.mapv(|value| activation.apply(value)),
                Op::Add => layer.sources[1..].iter().fold(x.to_owned(), |sum, &source| sum + &values[source]),
                Op::Pool(pool) => pool.forward(x).insert_axis(Axis(1)),
            };
            values.push(output);
        }
        Ok(values)
    }
}

impl Cell {
    /// Runs the cell over sequences. At each time step, `observe` sees every step's value as `[inputs, width]`.
    pub fn forward(&self, x: ArrayView3<f32>, mut observe: impl FnMut(&[Array2<f32>])) -> Array3<f32> {
        let (count, steps, channels) = x.dim();
        let width = self.widths(channels).expect("a checked cell")[self.output];
        let mut output = Array3::zeros((count, steps, width));
        let mut states: Vec<_> = self.states.iter().map(|state| repeated(&state.initial, count)).collect();
        for t in 0..steps {
            let values = self.step(x.index_axis(Axis(1), t), &states);
            observe(&values);
            output.index_axis_mut(Axis(1), t).assign(&values[self.output]);
            states = self.states.iter().map(|state| values[state.next].clone()).collect();
        }
        output
    }

    fn step(&self, x: ArrayView2<f32>, states: &[Array2<f32>]) -> Vec<Array2<f32>> {
        let mut values: Vec<Array2<f32>> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            values.push(match *step {
                Step::Input => x.to_owned(),
                Step::State(state) => states[state].clone(),
                Step::Linear { ref terms, ref bias } => {
                    terms.iter().fold(repeated(bias, x.nrows()), |mut sum, term| {
                        general_mat_mul(1.0, &values[term.source], &term.weights.t(), 1.0, &mut sum);
                        sum
                    })
                }
                Step::Add(a, b) => &values[a] + &values[b],
                Step::Mul(a, b) => &values[a] * &values[b],
                Step::Complement(a) => 1.0 - &values[a],
                Step::Apply(a, activation) => values[a].mapv(|value| activation.apply(value)),
            });
        }
        values
    }
}

impl Conv {
    /// The convolution of each sequence.
    pub fn forward(&self, x: ArrayView3<f32>) -> Array3<f32> {
        let (count, steps, channels) = x.dim();
        let (outputs, kernel, per_group) = self.weights.dim();
        let (length, filters) = (self.output_steps(steps), outputs / self.groups);
        let mut padded = Array2::zeros((self.pad_before + steps + self.pad_after, channels));
        let mut y = Array3::from_shape_fn((count, length, outputs), |(_, _, output)| self.bias[output]);
        for (x, mut y) in x.outer_iter().zip(y.outer_iter_mut()) {
            padded.slice_mut(s![self.pad_before..self.pad_before + steps, ..]).assign(&x);
            for (group, tap) in itertools::iproduct!(0..self.groups, 0..kernel) {
                let (ins, outs) = (group * per_group..(group + 1) * per_group, group * filters..(group + 1) * filters);
                let times = tap * self.dilation..=tap * self.dilation + (length - 1) * self.stride;
                let weights = self.weights.slice(s![outs.clone(), tap, ..]);
                let taken = padded.slice(s![times;self.stride, ins]);
                general_mat_mul(1.0, &taken, &weights.t(), 1.0, &mut y.slice_mut(s![.., outs]));
            }
        }
        y
    }
}

impl Dense {
    /// The layer's output at each step.
    pub fn forward(&self, x: ArrayView3<f32>) -> Array3<f32> {
        let (count, steps, channels) = x.dim();
        let rows = x.to_shape((count * steps, channels)).expect("as many values");
        let mut y = repeated(&self.bias, count * steps);
        general_mat_mul(1.0, &rows, &self.weights.t(), 1.0, &mut y);
        y.into_shape_with_order((count, steps, self.bias.len())).expect("as many values")
    }
}

impl Pool {
    /// One vector for each sequence.
    pub fn forward(self, x: ArrayView3<f32>) -> Array2<f32> {
        let steps = x.dim().1;
        match self {
            Pool::Last => x.index_axis(Axis(1), steps - 1).to_owned(),
            Pool::Mean => x.sum_axis(Axis(1)) / steps as f32,
            Pool::Max => x.fold_axis(Axis(1), f32::NEG_INFINITY, |most, &value| most.max(value)),
        }
    }
}

fn repeated(row: &Array1<f32>, rows: usize) -> Array2<f32> {
    Array2::from_shape_fn((rows, row.len()), |(_, column)| row[column])
}
