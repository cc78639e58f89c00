//! The operators that mix channels: matrix products and softmax.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, iproduct};
use ndarray::{Array2, Array3, Ix2};

use super::arithmetic::{Binary, scale};
use super::call::Call;
use super::reading::{Row, rows};
use super::tensor::{Element, Sample, Tensor};
use crate::import::graph::{Extent, Graph, Signal};
use crate::import::limits;

/// Maps each vector along the last axis to one of `width` values.
fn map_rows(
    graph: &mut Graph,
    x: &Tensor,
    width: usize,
    numbers: impl Fn(&[Element]) -> Result<Vec<Element>>,
    signal: impl Fn(&mut Graph, Signal) -> Result<Signal>,
) -> Result<Tensor> {
    let rows = rows(graph, x)?;
    let shape = [&x.shape()[..x.rank() - 1], &[width]].concat();
    let (mut elements, mut results) = (Vec::with_capacity(limits::tensor_size(&shape)?), HashMap::new());
    for (row, given) in rows.iter().zip(x.elements().chunks(x.size() / rows.len())) {
        match row {
            None => elements.extend(numbers(given)?),
            Some(row) => {
                let result = results.get(&row.signal).copied().map_or_else(|| signal(graph, row.signal), Ok)?;
                results.insert(row.signal, result);
                elements.extend(row.of(graph, result));
            }
        }
    }
    Tensor::new(&shape, elements)
}

pub fn matmul(graph: &mut Graph, a: &Tensor, b: &Tensor) -> Result<Tensor> {
    let swapped = |x: &Tensor| {
        let mut order = (0..x.rank()).collect_vec();
        order[x.rank().saturating_sub(2)..].reverse();
        x.transposed(&order)
    };
    if !b.is_constant() {
        ensure!(a.is_constant(), "it multiplies two values that both depend on the input");
        ensure!(a.rank() >= 2 && b.rank() >= 2, "its operands must be matrices");
        return swapped(&matmul(graph, &swapped(b)?, &swapped(a)?)?);
    }
    if b.rank() == 1 {
        let column = matmul(graph, a, &b.unsqueezed(1)?)?;
        return column.regrouped(column.rank() - 1, &[]);
    }
    ensure!(b.rank() >= 2 && b.rank() <= a.rank().max(2), "weights of shape {:?} are no matrix", b.shape());
    let matrix = b.reshaped(&b.shape()[b.rank() - 2..]).context("its weights differ along the batch")?;
    let weights = matrix.array::<Ix2>()?.reversed_axes();
    let fit = a.shape().last() == Some(&weights.ncols()) && !weights.is_empty();
    ensure!(fit, "shapes {:?} and {:?} do not multiply", a.shape(), b.shape());
    if let Some(product) = flattened_product(graph, a, &weights)? {
        return Ok(product);
    }
    let numbers = |row: &[Element]| {
        ensure!(
            a.size().saturating_mul(weights.nrows()) <= limits::WORK / 16,
            "its constants are too large to multiply"
        );
        let row: ndarray::Array1<f32> = row.iter().filter_map(|element| element.number()).map(|x| x as f32).collect();
        Ok(weights.dot(&row).iter().map(|&sum| Element::Number(sum.into())).collect())
    };
    map_rows(graph, a, weights.nrows(), numbers, |graph, x| graph.product(x, weights.clone()))
}

/// The product of `weights` with each whole sequence, if `x` holds the sequences flattened.
fn flattened_product(graph: &mut Graph, x: &Tensor, weights: &Array2<f32>) -> Result<Option<Tensor>> {
    let (outputs, inputs) = weights.dim();
    let Some(samples) = x.elements().iter().map(|element| element.sample()).collect::<Option<Vec<Sample>>>() else {
        return Ok(None);
    };
    let Some(first) = samples.get(..inputs) else { return Ok(None) };
    let signal = first[0].signal();
    let alike = |row: &[Sample]| {
        row.iter()
            .zip(first)
            .all(|(&own, model)| own == Sample::new(signal, row[0].batch(), model.step(), model.channel()))
    };
    let (start, end) = first.iter().map(|sample| sample.step()).minmax().into_option().expect("a row has values");
    if start == end || !samples.chunks(inputs).all(alike) {
        return Ok(None);
    }
    let shape = [outputs, end + 1 - start, graph.width(signal)];
    limits::tensor_size(&shape)?;
    let mut taps = Array3::zeros(shape);
    for (output, (input, sample)) in iproduct!(0..outputs, first.iter().enumerate()) {
        taps[[output, sample.step() - start, sample.channel()]] += weights[[output, input]];
    }
    let sequence = graph.steps_of(signal, start..end + 1)?;
    let signal = graph.flattened_product(sequence, taps)?;
    let elements =
        samples.chunks(inputs).flat_map(|row| Row { signal, batch: row[0].batch(), step: 0 }.of(graph, signal));
    Tensor::new(&[&x.shape()[..x.rank() - 1], &[outputs]].concat(), elements).map(Some)
}

pub fn gemm(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    let matrix = |index, flag| call.operand(index)?.transposed(if call.int(flag, 0) == 0 { &[0, 1] } else { &[1, 0] });
    let (alpha, beta) = (call.float("alpha", 1.0), call.float("beta", 1.0));
    let product = matmul(graph, &matrix(0, "transA")?, &matrix(1, "transB")?)?;
    let product = scale(graph, &product, alpha)?;
    let Some(bias) = call.optional(2) else { return Ok(product) };
    let bias = scale(graph, bias, beta)?;
    Binary::Add.of(graph, &product, &bias)
}

pub fn softmax(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    let x = call.operand(0)?;
    let axis = x.axis(call.int("axis", if call.opset < 13 { 1 } else { -1 }))?;
    // Before operator set 13, it covers all the axes from `axis` on.
    let (before, rest) = x.shape().split_at(axis);
    let (covered, after) = rest.split_at(if call.opset < 13 { rest.len() } else { 1 });
    let [before, width, after] = [before, covered, after].map(|lengths| lengths.iter().product());
    let vectors = x.reshaped(&[before, width, after])?.transposed(&[0, 2, 1])?;
    ensure!(
        !vectors.elements().chunks(width.max(1)).any(|vector| spans_time(graph, vector)),
        "it is taken over time, and a core sees one step at a time. Take it over the channels; or end the model before \
         it, and apply it on the host"
    );
    let constants = |_: &[Element]| bail!("it is not supported on constants");
    let shares =
        map_rows(graph, &vectors, width, constants, |graph, x| graph.softmax(x, call.operator() == "LogSoftmax"))?;
    shares.transposed(&[0, 2, 1])?.reshaped(x.shape())
}

/// Whether a vector holds one channel at several time steps.
fn spans_time(graph: &Graph, vector: &[Element]) -> bool {
    // Each step of an unrolled recurrence is a signal of its own.
    let place = |sample: Sample| match graph.extent(sample.signal()) {
        Extent::Moment(step) => ((None, sample.channel()), step),
        _ => ((Some(sample.signal()), sample.channel()), sample.step()),
    };
    !vector.iter().filter_map(|element| element.sample()).map(place).unique().map(|(channel, _)| channel).all_unique()
}
