//! The operators that mix channels or steps: products, convolutions, pooling and softmax.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, iproduct};
use ndarray::{Array2, Array3, Ix2, Ix3};

use super::arithmetic::{Binary, scale};
use super::call::Call;
use super::reading::{Row, Sequence, rows};
use super::tensor::{Element, Sample, Tensor, lengths};
use crate::float::Pool;
use crate::import::graph::{Extent, Graph, Signal, Window};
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
    let constants = |_: &[Element]| bail!("it is not supported on constants");
    let shares =
        map_rows(graph, &vectors, width, constants, |graph, x| graph.softmax(x, call.operator() == "LogSoftmax"))?;
    shares.transposed(&[0, 2, 1])?.reshaped(x.shape())
}

/// A convolution's or a pooling's input, whose one long spatial axis is time.
struct Sliding {
    sequence: Sequence,
    window: Window,
    /// The spatial axes, and which of them is time.
    axes: usize,
    time: usize,
}

impl Sliding {
    fn read(graph: &mut Graph, call: &Call, kernel: &[usize]) -> Result<Self> {
        let (x, axes) = (call.operand(0)?, kernel.len());
        ensure!(axes > 0 && x.rank() == axes + 2, "its kernel {kernel:?} does not fit shape {:?}", x.shape());
        let list = |name: &str, count: usize, default: usize| {
            let values = call.ints(name).map_or(Ok(vec![default; count]), |values| lengths(&values))?;
            ensure!(values.len() == count, "its attribute `{name}` does not fit its kernel");
            Ok(values)
        };
        let (dilations, strides, pads) =
            (list("dilations", axes, 1)?, list("strides", axes, 1)?, list("pads", 2 * axes, 0)?);
        let spans = |&axis: &usize| (x.shape()[axis + 2], kernel[axis], pads[axis], pads[axes + axis]) != (1, 1, 0, 0);
        let time =
            (0..axes).filter(spans).at_most_one().ok().context("it slides over two axes; only time is supported")?;
        let time = time.unwrap_or(0);
        let steps = x.shape()[time + 2];
        let sequence =
            Sequence::read(graph, &x.reshaped(&[x.shape()[0], x.shape()[1], steps])?.transposed(&[0, 2, 1])?)?;
        let mut window = Window::new(kernel[time], dilations[time], strides[time])?;
        let [fewer, more] = window.same_pads(steps);
        window.pads = match call.text("auto_pad", "NOTSET").as_str() {
            "NOTSET" => [pads[time], pads[axes + time]],
            "VALID" => [0, 0],
            "SAME_UPPER" => [fewer, more],
            "SAME_LOWER" => [more, fewer],
            other => bail!("its attribute `auto_pad` = {other} is not supported"),
        };
        Ok(Self { sequence, window, axes, time })
    }

    fn tensor(&self, graph: &Graph, signal: Signal) -> Result<Tensor> {
        let spatial = (0..self.axes).map(|axis| if axis == self.time { graph.steps(signal) } else { 1 });
        self.sequence.tensor(graph, signal)?.transposed(&[0, 2, 1])?.regrouped(2, &spatial.collect_vec())
    }
}

pub fn conv(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    let weights = call.operand(1)?;
    let &[outputs, inputs, ref kernel @ ..] = weights.shape() else { bail!("its weights have too few axes") };
    let declared = call.ints("kernel_shape").map(|declared| lengths(&declared)).transpose()?;
    ensure!(
        declared.is_none_or(|declared| declared == kernel),
        "its attribute `kernel_shape` does not fit its weights"
    );
    let sliding = Sliding::read(graph, call, kernel)?;
    let weights = weights.reshaped(&[outputs, inputs, sliding.window.kernel])?.array::<Ix3>()?.permuted_axes([0, 2, 1]);
    let groups = lengths(&[call.int("group", 1)])?[0];
    let mut signal = graph.conv(sliding.sequence.signal, weights, sliding.window, groups)?;
    if let Some(bias) = call.optional(2) {
        let bias = bias.reshaped(&[outputs])?.numbers()?;
        signal = graph.affine(signal, |channel| (1.0, bias[channel] as f32))?;
    }
    sliding.tensor(graph, signal)
}

pub fn sliding_pool(graph: &mut Graph, call: &Call, pool: Pool) -> Result<Tensor> {
    let sliding = Sliding::read(graph, call, &lengths(&call.ints("kernel_shape").unwrap_or_default())?)?;
    call.require("ceil_mode", 0)?;
    call.require("storage_order", 0)?;
    let counts_padding = call.int("count_include_pad", 0) != 0 || sliding.window.pads == [0, 0];
    let (source, window) = (sliding.sequence.signal, sliding.window);
    let signal = if window.pads == [0, 0] && window.kernel == graph.steps(source) && window.dilation == 1 {
        graph.pool(source, pool)?
    } else if pool == Pool::Max {
        graph.sliding_max(source, window)?
    } else {
        ensure!(counts_padding, "its attribute `count_include_pad` = 0 is not supported with padding");
        graph.sliding_mean(source, window)?
    };
    sliding.tensor(graph, signal)
}

/// The `Reduce` operators and global pooling.
pub fn reduce(graph: &mut Graph, call: &Call) -> Result<Tensor> {
    let (x, operator) = (call.operand(0)?, call.operator());
    let named = call.ints_or_operand("axes", 1)?.unwrap_or_default();
    let mut axes: Vec<usize> = named.into_iter().map(|axis| x.axis(axis)).try_collect()?;
    if call.int("noop_with_empty_axes", 0) == 0 && axes.is_empty() {
        axes.extend(if operator.starts_with("Global") { 2 } else { 0 }..x.rank());
    }
    let kept = (0..x.rank()).filter(|axis| !axes.contains(axis)).collect_vec();
    let keep = call.int("keepdims", 1) != 0;
    let length = |axis| if kept.contains(&axis) { Some(x.shape()[axis]) } else { keep.then_some(1) };
    let shape = (0..x.rank()).filter_map(length).collect_vec();
    axes.sort();
    let lanes = x.transposed(&[&kept[..], &axes].concat())?;
    let count: usize = axes.iter().map(|&axis| x.shape()[axis]).product();
    ensure!(count > 0, "it reduces an empty axis");

    if x.is_constant() {
        let of: fn(&[f64]) -> f64 = match operator {
            "ReduceL2" => |lane| lane.iter().map(|x| x * x).sum::<f64>().sqrt(),
            "ReduceSum" => |lane| lane.iter().sum(),
            "ReduceProd" => |lane| lane.iter().product(),
            "ReduceMin" => |lane| lane.iter().copied().fold(f64::INFINITY, f64::min),
            "ReduceMax" | "GlobalMaxPool" => |lane| lane.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            _ => |lane| lane.iter().sum::<f64>() / lane.len() as f64,
        };
        // A norm of weights belongs to a weight norm, which has a gain for each.
        graph.folded_parameters += if operator == "ReduceL2" { x.size() / count } else { 0 };
        return Tensor::of_numbers(&shape, lanes.numbers()?.chunks(count).map(of), x.whole);
    }
    let pool = match operator {
        "ReduceMean" | "GlobalAveragePool" => Pool::Mean,
        "ReduceMax" | "GlobalMaxPool" => Pool::Max,
        _ => bail!("it is not supported on values that depend on the input; pool by the mean or the maximum"),
    };
    let mut pooled: HashMap<Vec<(Signal, usize)>, Signal> = HashMap::new();
    let reduce = |lane: &[Element]| {
        let lane: Vec<Sample> = lane.iter().map(|at| at.sample()).collect::<Option<_>>().context("it pools padding")?;
        let (batch, channel) = (lane[0].batch(), lane[0].channel());
        let along_time = lane.iter().all(|sample| (sample.batch(), sample.channel()) == (batch, channel));
        ensure!(along_time, "it reduces channels or the batch; only pooling over time is supported");
        let places = lane.iter().map(|sample| (sample.signal(), sample.step())).collect_vec();
        let signal = pooled.get(&places).copied().map_or_else(|| pool_of(graph, &places, pool), Ok)?;
        pooled.insert(places, signal);
        Ok(Element::Sample(Sample::new(signal, batch, 0, channel)))
    };
    Tensor::new(&shape, lanes.elements().chunks(count).map(reduce).collect::<Result<Vec<_>>>()?)
}

/// Pools the steps at `places`, each a signal and a step of it.
fn pool_of(graph: &mut Graph, places: &[(Signal, usize)], pool: Pool) -> Result<Signal> {
    let (signal, first) = places[0];
    let sequence = match graph.extent(signal) {
        Extent::Once | Extent::Moment(_) if places.len() == 1 => return Ok(signal),
        Extent::Moment(_) => graph.stack(&places.iter().map(|&(signal, _)| signal).collect_vec())?,
        _ => {
            let steps = first..first + places.len();
            ensure!(
                steps.clone().map(|step| (signal, step)).eq(places.iter().copied()),
                "it does not pool one sequence"
            );
            graph.steps_of(signal, steps)?
        }
    };
    graph.pool(sequence, pool)
}
