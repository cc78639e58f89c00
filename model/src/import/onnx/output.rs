//! Finds the signal that a graph's output is, and how it is laid out.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::reading::{Sequence, rows};
use super::tensor::{Sample, Tensor};
use crate::float::Layout;
use crate::import::graph::{Extent, Graph, Signal};

/// `batch` is the number of inputs, if the model's input has an axis for them.
pub fn read(graph: &mut Graph, output: &Tensor, batch: Option<usize>) -> Result<(Signal, Layout)> {
    ensure!(!output.is_constant(), "it does not depend on the input");
    let y = batch_first(output, batch)?;
    let (count, shape) = (y.shape()[0], &y.shape()[1..]);
    let time = |sample: Sample| match graph.extent(sample.signal()) {
        Extent::Steps(_) => Some(sample.step()),
        Extent::Moment(step) => Some(step),
        Extent::Once => None,
    };
    let first = y.elements()[0].sample().context("it starts with a constant")?;
    let one_step = graph.extent(first.signal()) == Extent::Steps(1) && shape.len() > 1;
    let time_axis = axis_where(&y, time)
        .or(one_step.then(|| y.shape().iter().skip(1).position(|&n| n == 1)).flatten().map(|at| at + 1));

    let Some(axis) = time_axis else {
        let rows = rows(graph, &y.reshaped(&[count, y.size() / count])?)?;
        let signal = rows.iter().map(|row| row.map(|row| (row.signal, row.step))).all_equal_value().ok().flatten();
        let in_order = rows.iter().flatten().map(|row| row.batch).eq(0..count);
        let (signal, _) = signal.filter(|_| in_order).context("it is not one vector for each input")?;
        let layout = Layout { output_shape: (shape.len() != 1).then(|| shape.to_vec()), ..Layout::default() };
        return Ok((graph.settle(signal)?, layout));
    };
    ensure!(axis > 0, "its first axis is time, where the input's is the batch");
    let [before, after] = [&y.shape()[1..axis], &y.shape()[axis + 1..]].map(|axes| axes.iter().product::<usize>());
    ensure!(before == 1 || after == 1, "it has channels both before and after its time axis");
    let by_step = y.reshaped(&[count, before, y.shape()[axis], after])?.transposed(&[0, 2, 1, 3])?;
    let sequence = Sequence::read(graph, &by_step.reshaped(&[count, y.shape()[axis], before * after])?)?;
    ensure!(sequence.batches.iter().copied().eq(0..count), "it is not one sequence for each input");
    let output_channels_first = before > 1 || (axis == 2 && shape.len() == 2);
    let per_step = [&y.shape()[1..axis], &y.shape()[axis + 1..]].concat();
    let output_shape = (per_step.len() != 1 && before == 1).then_some(per_step);
    Ok((sequence.signal, Layout { output_channels_first, output_shape, ..Layout::default() }))
}

/// The output with the batch as its first axis.
fn batch_first(y: &Tensor, batch: Option<usize>) -> Result<Tensor> {
    let axis = match batch {
        Some(1) => y.shape().iter().position(|&length| length == 1),
        Some(count) => {
            let axis = axis_where(y, |sample| Some(sample.batch())).filter(|&axis| y.shape()[axis] == count);
            Some(axis.context("it has no axis for the batch")?)
        }
        None => None,
    };
    axis.map_or_else(|| y.unsqueezed(0), |axis| y.moved(axis, 0))
}

/// The first axis along which `property` changes.
fn axis_where(y: &Tensor, property: impl Fn(Sample) -> Option<usize>) -> Option<usize> {
    (0..y.rank()).find(|&axis| {
        let stride = y.shape()[axis + 1..].iter().product();
        let along = y.elements().iter().step_by(stride).take(y.shape()[axis]);
        !along.filter_map(|element| property(element.sample()?)).all_equal()
    })
}
