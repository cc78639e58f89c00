//! The operators that work along time: convolutions and pooling.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::Ix3;

use super::call::Call;
use super::reading::Sequence;
use super::tensor::{Element, Sample, Tensor, lengths};
use crate::float::Pool;
use crate::import::graph::{Extent, Graph, Signal, Window};

/// A convolution's or a pooling's input, whose one long spatial axis is time.
struct Sliding {
    sequence: Sequence,
    window: Window,
    /// The spatial axes, and which of them is time.
    axes: usize,
    time: usize,
    /// TensorFlow dilates a window by dealing the steps out into so many sequences, along the batch axis.
    phases: usize,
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
        let (count, channels) = (x.shape()[0], x.shape()[1]);
        let inputs = x.elements().iter().filter_map(|element| Some(element.sample()?.batch())).dedup().unique().count();
        let phases = if inputs > 0 && count % inputs == 0 && strides[time] == 1 { count / inputs } else { 1 };
        let interleaved = x.reshaped(&[phases, count / phases, channels, steps])?.transposed(&[1, 3, 0, 2])?;
        let sequence = Sequence::read(graph, &interleaved.reshaped(&[count / phases, steps * phases, channels])?)?;
        let mut window = Window::new(kernel[time], dilations[time], strides[time])?;
        let [fewer, more] = window.same_pads(steps);
        window.pads = match call.text("auto_pad", "NOTSET").as_str() {
            "NOTSET" => [pads[time], pads[axes + time]],
            "VALID" => [0, 0],
            "SAME_UPPER" => [fewer, more],
            "SAME_LOWER" => [more, fewer],
            other => bail!("its attribute `auto_pad` = {other} is not supported"),
        };
        let window = Window { dilation: window.dilation * phases, pads: window.pads.map(|pad| pad * phases), ..window };
        Ok(Self { sequence, window, axes, time, phases })
    }

    fn tensor(&self, graph: &Graph, signal: Signal) -> Result<Tensor> {
        let (inputs, steps, channels) =
            (self.sequence.batches.len(), graph.steps(signal) / self.phases, graph.width(signal));
        let spatial = (0..self.axes).map(|axis| if axis == self.time { steps } else { 1 });
        let dealt = self.sequence.tensor(graph, signal)?.reshaped(&[inputs, steps, self.phases, channels])?;
        dealt
            .transposed(&[2, 0, 3, 1])?
            .reshaped(&[self.phases * inputs, channels].into_iter().chain(spatial).collect_vec())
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
        if count == 1 && graph.extent(lane[0].signal()) != Extent::Steps(1) {
            return Ok(Element::Sample(lane[0]));
        }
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
