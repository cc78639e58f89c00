//! Rewrites a network into fewer or plainer layers that compute the same.

use itertools::Itertools;
use ndarray::{Array1, Array2, Axis, s};

use crate::float::{Activation, Cell, Conv, Dense, Layer, Network, Op, Pool, Step};

/// Writes each hard sigmoid, and so each clipping, with ReLUs, which are all that the TCN core has.
///
/// With `r = relu(alpha x + beta)`, it is `r - relu(r - 1)`. That form, in the units of `x`, loses no precision to a
/// bound that is never met.
pub fn without_hard_sigmoids(mut network: Network) -> Network {
    let Ok(widths) = network.widths() else { return network };
    let mut places: Vec<usize> = Vec::new();
    for (Layer { name, sources, op }, width) in std::mem::take(&mut network.layers).into_iter().zip(widths) {
        let sources = sources.iter().map(|&source| places[source]).collect_vec();
        let Op::Activation(Activation::HardSigmoid { alpha, beta }) = op else {
            places.push(network.push(name, &sources, op));
            continue;
        };
        let affine = |scale, offset| {
            Op::Dense(Dense { weights: Array2::eye(width) * scale, bias: Array1::from_elem(width, offset) })
        };
        let relu = || Op::Activation(Activation::Relu);
        let one = Some(alpha.abs().recip()).filter(|one| one.is_normal()).unwrap_or(1.0);
        network.push(&name, &sources, affine(alpha * one, beta * one));
        let rectified = network.then(&name, relu());
        for op in [affine(1.0, -one), relu(), affine(-1.0, 0.0)] {
            network.then(&name, op);
        }
        network.push(&name, &[rectified, network.layers.len() - 1], Op::Add);
        places.push(network.then(&name, affine(one.recip(), 0.0)));
    }
    network
}

/// Folds every dense layer that only selects, scales and shifts, where that is exact.
///
/// One that reads the network's input stays: an input's offset can be so large that no quantised weight could carry it.
pub fn fold_scales(network: &mut Network) {
    let mut readers = vec![Vec::new(); network.layers.len()];
    for (index, layer) in network.layers.iter().enumerate() {
        layer.sources.iter().for_each(|&source| readers[source].push(index));
    }
    let mut gone = vec![false; network.layers.len()];
    for index in 1..network.layers.len() {
        let source = network.layers[index].sources[0];
        let Op::Dense(scale) = &network.layers[index].op else { continue };
        if source == 0 || !scale.weights.outer_iter().all(|row| row.iter().filter(|&&w| w != 0.0).count() <= 1) {
            continue;
        }
        let scale = scale.clone();
        let folded = maker_past_pooling(network, &readers, source, &scale)
            .is_some_and(|maker| fold_back(&mut network.layers[maker].op, &scale))
            || reader_past_pooling(network, &readers, index, &scale)
                .is_some_and(|reader| fold_forward(&scale, &mut network.layers[reader].op));
        if !folded {
            continue;
        }
        // A batch norm has four parameters a channel, though some exporters reduce them to two.
        if scale.is_diagonal() && !scale.weights.diag().iter().all_equal() {
            network.folded_parameters += 4 * scale.bias.len();
        }
        gone[index] = true;
        let moved = std::mem::take(&mut readers[index]);
        for &reader in &moved {
            network.layers[reader].sources.iter_mut().filter(|read| **read == index).for_each(|read| *read = source);
        }
        readers[source].retain(|&reader| reader != index);
        readers[source].extend(moved);
    }
    let mut places = Vec::new();
    for (mut layer, gone) in std::mem::take(&mut network.layers).into_iter().zip(gone) {
        places.push(network.layers.len());
        if !gone {
            layer.sources.iter_mut().for_each(|source| *source = places[*source]);
            network.layers.push(layer);
        }
    }
}

/// Whether `op` is a pooling that gives the same before or after `scale`.
fn commutes(op: &Op, scale: &Dense) -> bool {
    matches!(op, Op::Pool(pool) if *pool != Pool::Max || scale.weights.iter().all(|&weight| weight >= 0.0))
}

/// The layer that makes `source`, looking past a pooling, if nothing else reads it.
fn maker_past_pooling(network: &Network, readers: &[Vec<usize>], source: usize, scale: &Dense) -> Option<usize> {
    let layer = &network.layers[source];
    let maker = if commutes(&layer.op, scale) { layer.sources[0] } else { source };
    (readers[source].len() == 1 && readers[maker].len() == 1).then_some(maker)
}

/// The one layer that reads layer `index`, looking past a pooling.
fn reader_past_pooling(network: &Network, readers: &[Vec<usize>], index: usize, scale: &Dense) -> Option<usize> {
    let only = |index: usize| readers[index].iter().copied().exactly_one().ok();
    only(index).and_then(|reader| if commutes(&network.layers[reader].op, scale) { only(reader) } else { Some(reader) })
}

/// Makes `op` compute `scale` of its output.
fn fold_back(op: &mut Op, scale: &Dense) -> bool {
    match op {
        Op::Dense(dense) => *dense = after(scale, dense),
        Op::Conv(conv) if conv.groups == 1 || scale.is_diagonal() => {
            let (outputs, kernel, inputs) = conv.weights.dim();
            let flat = conv.weights.to_shape((outputs, kernel * inputs)).expect("as many weights");
            let Dense { weights, bias } = after(scale, &Dense { weights: flat.into_owned(), bias: conv.bias.clone() });
            conv.weights = weights.into_shape_with_order((bias.len(), kernel, inputs)).expect("as many weights");
            conv.bias = bias;
        }
        _ => return false,
    }
    true
}

/// Makes `op` compute itself of `scale` of its input.
fn fold_forward(scale: &Dense, op: &mut Op) -> bool {
    match op {
        Op::Dense(dense) => *dense = after(dense, scale),
        Op::Conv(conv) => return fold_into_conv(scale, conv),
        Op::Recurrent(cell) => return fold_into_cell(scale, cell),
        _ => return false,
    }
    true
}

fn fold_into_conv(scale: &Dense, conv: &mut Conv) -> bool {
    // Padding is zero after the shift, and would not be before it.
    let shifts_padding = conv.pad_before + conv.pad_after > 0 && scale.bias.iter().any(|&offset| offset != 0.0);
    if shifts_padding || !scale.is_diagonal() {
        return false;
    }
    let (outputs, _, per_group) = conv.weights.dim();
    for (output, mut taps) in conv.weights.outer_iter_mut().enumerate() {
        let first = output / (outputs / conv.groups) * per_group;
        conv.bias[output] += taps.sum_axis(Axis(0)).dot(&scale.bias.slice(s![first..first + per_group]));
        taps *= &scale.weights.diag().slice(s![first..first + per_group]);
    }
    true
}

fn fold_into_cell(scale: &Dense, cell: &mut Cell) -> bool {
    let is_input: Vec<bool> = cell.steps.iter().map(|step| *step == Step::Input).collect();
    let others = cell.steps.iter().filter(|step| !matches!(step, Step::Linear { .. })).flat_map(Step::operands);
    if others.chain(cell.states.iter().map(|state| state.next)).chain([cell.output]).any(|step| is_input[step]) {
        return false;
    }
    for step in &mut cell.steps {
        let Step::Linear { terms, bias } = step else { continue };
        for term in terms.iter_mut().filter(|term| is_input[term.source]) {
            *bias += &term.weights.dot(&scale.bias);
            term.weights = product(&term.weights, &scale.weights);
        }
    }
    true
}

/// The layer that computes `second` of `first`.
fn after(second: &Dense, first: &Dense) -> Dense {
    Dense { weights: product(&second.weights, &first.weights), bias: second.weights.dot(&first.bias) + &second.bias }
}

fn product(a: &Array2<f32>, b: &Array2<f32>) -> Array2<f32> {
    a.dot(b).as_standard_layout().into_owned()
}
