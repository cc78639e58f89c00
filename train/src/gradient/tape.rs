//! One pass forward and back over a few sequences.

use std::mem::take;
use std::ops::Range;

use icelet_model::float::Pool;
use ndarray::{Array2, ArrayView2};

use super::graph::{Graph, Kind, Node, Product, Span};
use super::kernels::{self, Buffer, LANES, Lanes, Packed, Series, update};

/// Parameters, arranged for the kernels.
pub struct Weights<'a> {
    flat: &'a [f32],
    /// By node and product: the matrix and its transpose.
    packed: Vec<Vec<[Packed; 2]>>,
}

impl<'a> Weights<'a> {
    pub fn new(graph: &Graph, flat: &'a [f32]) -> Self {
        let pack = |product: &Product| {
            let (rows, columns) = product.entries.dim();
            let entry = |row, column| product.entries[(row, column)].map_or(0.0, |index| flat[index as usize]);
            [Packed::new(rows, columns, entry), Packed::new(columns, rows, |column, row| entry(row, column))]
        };
        let of_node = |node: &Node| match &node.kind {
            Kind::Linear { products, .. } => products.iter().map(pack).collect(),
            _ => Vec::new(),
        };
        Self { flat, packed: graph.nodes.iter().map(of_node).collect() }
    }
}

/// Every node's value and gradient, for [`LANES`] sequences.
pub struct Tape {
    values: Vec<Buffer>,
    gradients: Vec<Buffer>,
}

impl Tape {
    pub fn new(graph: &Graph) -> Self {
        let buffers = || graph.nodes.iter().map(|node| Buffer::new(node.steps * node.padded())).collect();
        Self { values: buffers(), gradients: buffers() }
    }

    /// The memory that one takes.
    pub fn bytes(graph: &Graph) -> usize {
        graph.nodes.iter().map(|node| 2 * node.steps * node.padded() * size_of::<Lanes>()).sum()
    }

    /// Sets one sequence's `[steps, width]` at a node, or its last steps.
    pub fn set(&mut self, graph: &Graph, node: usize, lane: usize, values: ArrayView2<f32>) {
        scatter(&mut self.values[node], &graph.nodes[node], lane, values);
    }

    /// One sequence's output.
    pub fn output(&self, graph: &Graph, lane: usize) -> Array2<f32> {
        let (node, values) = (&graph.nodes[graph.output()], &*self.values[graph.output()]);
        Array2::from_shape_fn((node.steps, node.width), |(step, channel)| values[step * node.padded() + channel][lane])
    }

    /// Computes one layer.
    pub fn forward(&mut self, graph: &Graph, weights: &Weights, layer: &Span) {
        for steps in rounds(graph, layer) {
            for index in layer.nodes.clone() {
                let mut own = take(&mut self.values[index]);
                self.compute(graph, weights, index, &steps, &mut own);
                self.values[index] = own;
            }
        }
    }

    /// The gradient of the parameters, from that of each lane's output. Further lanes count for nothing.
    pub fn backward(&mut self, graph: &Graph, weights: &Weights, of_outputs: &[Array2<f32>]) -> Vec<f32> {
        self.gradients.iter_mut().for_each(|gradient| gradient.fill([0.0; LANES]));
        for (lane, gradient) in of_outputs.iter().enumerate() {
            scatter(&mut self.gradients[graph.output()], &graph.nodes[graph.output()], lane, gradient.view());
        }
        let mut of_parameters = vec![0.0; graph.parameters];
        for layer in graph.layers.iter().rev().filter(|layer| graph.nodes[layer.output].is_live) {
            for steps in rounds(graph, layer).rev() {
                for index in layer.nodes.clone().rev() {
                    let own = take(&mut self.gradients[index]);
                    self.propagate(graph, weights, index, &steps, &own);
                    self.gradients[index] = own;
                }
            }
            layer.nodes.clone().for_each(|index| self.gather(graph, index, &mut of_parameters));
        }
        of_parameters
    }

    /// A node's value `y` at some steps.
    fn compute(&self, graph: &Graph, weights: &Weights, index: usize, steps: &Range<usize>, y: &mut [Lanes]) {
        let node = &graph.nodes[index];
        let (here, width) = (node.at(steps), node.padded());
        let of = |source: &usize| &self.values[*source][here.clone()];
        let repeat = |y: &mut [Lanes], values: &mut dyn Iterator<Item = &f32>| {
            y.fill([0.0; LANES]);
            y.iter_mut().zip(values).for_each(|(y, &value)| *y = [value; LANES]);
        };
        match &node.kind {
            Kind::Input => {}
            Kind::Delay { initial, .. } if steps.start == 0 => repeat(&mut y[here.clone()], &mut initial.iter()),
            Kind::Delay { source, .. } if *source == index => y.copy_within(here.start - width..here.start, here.start),
            Kind::Delay { source, .. } => {
                y[here.clone()].copy_from_slice(&self.values[*source][here.start - width..here.start])
            }
            Kind::Linear { products, bias } => {
                for (step, y) in steps.clone().zip(y[here.clone()].chunks_exact_mut(width)) {
                    y[node.width..].fill([0.0; LANES]);
                    y.iter_mut().zip(&weights.flat[*bias..][..node.width]).for_each(|(y, &bias)| *y = [bias; LANES]);
                    for (product, [matrix, _]) in products.iter().zip(&weights.packed[index]) {
                        if let Some(there) = source_at(graph, product, step) {
                            kernels::multiply(y, matrix, &self.values[product.source][there]);
                        }
                    }
                }
            }
            Kind::Add(sources) => match &sources[..] {
                [first, second, rest @ ..] => {
                    update(&mut y[here.clone()], of(first), of(second), |_, a, b| a + b);
                    rest.iter().for_each(|source| add(&mut y[here.clone()], of(source)));
                }
                only => y[here.clone()].copy_from_slice(of(&only[0])),
            },
            Kind::Mul(a, b) => update(&mut y[here.clone()], of(a), of(b), |_, a, b| a * b),
            Kind::Complement(a) => update(&mut y[here.clone()], of(a), of(a), |_, a, _| 1.0 - a),
            Kind::Apply(a, activation) => kernels::apply(&mut y[here.clone()], of(a), *activation),
            Kind::Pool(source, pool) => {
                let mut steps = self.values[*source].chunks_exact(width);
                let share = 1.0 / steps.len() as f32;
                y.copy_from_slice(steps.next_back().expect("a sequence has steps"));
                match pool {
                    Pool::Last => {}
                    Pool::Max => steps.for_each(|x| update(y, x, x, |most, x, _| most.max(x))),
                    Pool::Mean => {
                        steps.for_each(|x| add(y, x));
                        y.as_flattened_mut().iter_mut().for_each(|sum| *sum *= share);
                    }
                }
            }
        }
    }

    /// Adds a node's gradient at some steps to those of its sources.
    fn propagate(&mut self, graph: &Graph, weights: &Weights, index: usize, steps: &Range<usize>, own: &[Lanes]) {
        let (node, Self { values, gradients }) = (&graph.nodes[index], self);
        let (here, width) = (node.at(steps), node.padded());
        let own = &own[here.clone()];
        let of = |source: usize| &values[source][here.clone()];
        match node.kind {
            Kind::Delay { source, .. } if steps.start > 0 && source != index => {
                add(&mut gradients[source][here.start - width..here.start], own)
            }
            Kind::Input | Kind::Delay { .. } => {}
            Kind::Linear { ref products, .. } => {
                for (step, own) in steps.clone().zip(own.chunks_exact(width)) {
                    for (product, [_, transpose]) in products.iter().zip(&weights.packed[index]) {
                        if let Some(there) =
                            source_at(graph, product, step).filter(|_| graph.nodes[product.source].is_live)
                        {
                            kernels::multiply(&mut gradients[product.source][there], transpose, own);
                        }
                    }
                }
            }
            Kind::Add(ref sources) => sources.iter().for_each(|&source| add(&mut gradients[source][here.clone()], own)),
            Kind::Mul(a, b) => {
                for (one, other) in [(a, b), (b, a)] {
                    update(&mut gradients[one][here.clone()], own, of(other), |sum, own, other| sum + own * other);
                }
            }
            Kind::Complement(a) => update(&mut gradients[a][here.clone()], own, own, |sum, own, _| sum - own),
            Kind::Apply(a, f) => kernels::apply_backward(&mut gradients[a][here.clone()], own, of(a), of(index), f),
            Kind::Pool(source, pool) => {
                let (count, into) = (graph.nodes[source].steps, gradients[source].as_flattened_mut());
                let (x, size) = (values[source].as_flattened(), width * LANES);
                for (place, &own) in own.as_flattened().iter().enumerate() {
                    let places = (place..count * size).step_by(size);
                    match pool {
                        Pool::Last => into[(count - 1) * size + place] += own,
                        Pool::Mean => places.for_each(|place| into[place] += own / count as f32),
                        Pool::Max => into[places.max_by(|&a, &b| x[a].total_cmp(&x[b])).expect("steps")] += own,
                    }
                }
            }
        }
    }

    /// The gradient of a node's own parameters, once its gradient is known at every step.
    fn gather(&self, graph: &Graph, index: usize, of_parameters: &mut [f32]) {
        let (node, own) = (&graph.nodes[index], &*self.gradients[index]);
        let Kind::Linear { products, bias } = &node.kind else { return };
        of_parameters[*bias..][..node.width].copy_from_slice(&kernels::channel_sums(own, node.padded())[..node.width]);
        for product in products {
            let source = &graph.nodes[product.source];
            let (reach, width) = (product.reach(node.steps, source.steps), source.padded());
            if reach.is_empty() {
                continue;
            }
            let x = &self.values[product.source][product.source_step(reach.start) * width..];
            let sums = kernels::outer(
                Series { values: &own[node.at(&reach)], width: node.padded(), stride: node.padded() },
                Series { values: x, width, stride: width * product.stride },
            );
            for (entries, sums) in product.entries.outer_iter().zip(sums.chunks_exact(width)) {
                let learnt = entries.iter().zip(sums).filter_map(|(entry, &sum)| Some(((*entry)?, sum)));
                learnt.for_each(|(parameter, sum)| of_parameters[parameter as usize] = sum);
            }
        }
    }
}

/// The steps that a layer's nodes compute at a time.
fn rounds(graph: &Graph, layer: &Span) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
    let steps = graph.nodes[layer.output].steps;
    let length = if layer.is_recurrent { 1 } else { steps };
    (0..steps).step_by(length).map(move |start| start..start + length)
}

/// Where a product's operand for an output step is in its buffer, unless it is padding.
fn source_at(graph: &Graph, product: &Product, step: usize) -> Option<Range<usize>> {
    let (source, step) = (&graph.nodes[product.source], product.source_step(step));
    (step < source.steps).then(|| source.at(&(step..step + 1)))
}

fn add(sums: &mut [Lanes], values: &[Lanes]) {
    update(sums, values, values, |sum, value, _| sum + value);
}

fn scatter(buffer: &mut [Lanes], node: &Node, lane: usize, values: ArrayView2<f32>) {
    let values = values.as_standard_layout();
    let steps = values.as_slice().expect("in standard order").rchunks_exact(node.width);
    for (channels, values) in buffer.rchunks_exact_mut(node.padded()).zip(steps) {
        channels.iter_mut().zip(values).for_each(|(channel, &value)| channel[lane] = value);
    }
}
