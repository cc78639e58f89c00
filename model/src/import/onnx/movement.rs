//! The operators that make constants, or move elements without looking at them.

use std::iter::repeat_n;

use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, izip};

use super::call::Call;
use super::tensor::{Element, Tensor, common_shape, index, lengths};
use super::weights;
use crate::import::limits;

pub fn constant(call: &Call) -> Result<Tensor> {
    let name = &call.node.attributes.first().context("it has no value")?.name;
    let value = call.attribute(name).expect("its own attribute");
    match (name.as_str(), &value.tensor) {
        ("value", Some(tensor)) => weights::decode(tensor),
        ("value_float", _) => Ok(Tensor::of_scalar(value.float.into(), false)),
        ("value_int", _) => Ok(Tensor::of_scalar(value.int as f64, true)),
        ("value_floats", _) => Tensor::of_numbers(&[value.floats.len()], value.floats.iter().map(|&x| x.into()), false),
        ("value_ints", _) => Tensor::of_integers(value.ints.iter().copied()),
        _ => bail!("its attribute `{name}` is not supported"),
    }
}

pub fn constant_of_shape(call: &Call) -> Result<Tensor> {
    let value = call.attribute("value").and_then(|value| value.tensor.as_deref()).map(weights::decode).transpose()?;
    value.unwrap_or(Tensor::of_scalar(0.0, false)).reshaped(&[])?.broadcast(&lengths(&call.operand(0)?.integers()?)?)
}

pub fn range(call: &Call) -> Result<Tensor> {
    let (start, limit, delta) = (call.operand(0)?.scalar()?, call.operand(1)?.scalar()?, call.operand(2)?.scalar()?);
    let count = ((limit - start) / delta).ceil() as usize;
    Tensor::of_numbers(&[count], (0..count).map(|index| start + index as f64 * delta), call.operand(0)?.whole)
}

pub fn shape(call: &Call) -> Result<Tensor> {
    let shape = call.operand(0)?.shape();
    let axes = sliced(call.int("start", 0), call.int("end", i64::MAX), 1, shape.len());
    Tensor::of_integers(axes.into_iter().map(|axis| shape[axis] as i64))
}

pub fn reshape(call: &Call) -> Result<Tensor> {
    let (x, mut shape) = (call.operand(0)?, call.operand(1)?.integers()?);
    if call.int("allowzero", 0) == 0 {
        shape.iter_mut().zip(x.shape()).filter(|(new, _)| **new == 0).for_each(|(new, &old)| *new = old as i64);
    }
    if let Some(free) = shape.iter().position(|&length| length == -1) {
        shape[free] = 1;
        shape[free] = (x.size() / limits::tensor_size(&lengths(&shape)?)?.max(1)) as i64;
    }
    x.reshaped(&lengths(&shape)?)
}

pub fn flatten(call: &Call) -> Result<Tensor> {
    let (x, axis) = (call.operand(0)?, call.int("axis", 1));
    let (outer, inner) = x.shape().split_at(if axis == x.rank() as i64 { x.rank() } else { x.axis(axis)? });
    x.reshaped(&[outer.iter().product(), inner.iter().product()])
}

pub fn squeeze(call: &Call) -> Result<Tensor> {
    let x = call.operand(0)?;
    let axes: Vec<usize> = match call.ints_or_operand("axes", 1)? {
        Some(axes) => axes.into_iter().map(|axis| x.axis(axis)).try_collect()?,
        None => x.shape().iter().positions(|&length| length == 1).collect(),
    };
    x.reshaped(&(0..x.rank()).filter(|axis| !axes.contains(axis)).map(|axis| x.shape()[axis]).collect_vec())
}

pub fn unsqueeze(call: &Call) -> Result<Tensor> {
    let (x, axes) = (call.operand(0)?, call.ints_or_operand("axes", 1)?.context("it names no axes")?);
    let places: Option<Vec<usize>> = axes.iter().map(|&axis| index(axis, x.rank() + axes.len())).collect();
    let places = places.filter(|places| places.iter().all_unique()).context("its axes do not fit its operand")?;
    places.into_iter().sorted().try_fold(x.clone(), |x, axis| x.unsqueezed(axis))
}

pub fn transpose(call: &Call) -> Result<Tensor> {
    let x = call.operand(0)?;
    x.transposed(&call.ints("perm").map_or(Ok((0..x.rank()).rev().collect()), |order| lengths(&order))?)
}

pub fn expand(call: &Call) -> Result<Tensor> {
    let (x, shape) = (call.operand(0)?, lengths(&call.operand(1)?.integers()?)?);
    x.broadcast(&common_shape(&shape, x.shape()))
}

pub fn tile(call: &Call) -> Result<Tensor> {
    let (x, repeats) = (call.operand(0)?, lengths(&call.operand(1)?.integers()?)?);
    ensure!(repeats.len() == x.rank(), "its repeats do not fit its operand");
    repeats.into_iter().enumerate().try_fold(x.clone(), |x, (axis, times)| {
        limits::tensor_size(&[times, x.shape()[axis]])?;
        x.select(axis, repeat_n(0..x.shape()[axis], times).flatten())
    })
}

pub fn concat(call: &Call) -> Result<Tensor> {
    Tensor::concatenate(&call.operands_from(0)?, call.operand(0)?.axis(call.int("axis", 0))?)
}

pub fn gather(call: &Call) -> Result<Tensor> {
    let (x, indices) = (call.operand(0)?, call.operand(1)?);
    let axis = x.axis(call.int("axis", 0))?;
    let place = |at| index(at, x.shape()[axis]).with_context(|| format!("index {at} is outside shape {:?}", x.shape()));
    let places: Vec<usize> = indices.integers()?.into_iter().map(place).try_collect()?;
    x.select(axis, places)?.regrouped(axis, indices.shape())
}

/// Writes slices into a tensor, as exporters do for a loop's outputs.
pub fn scatter(call: &Call) -> Result<Tensor> {
    ensure!(call.text("reduction", "none") == "none", "its attribute `reduction` is not supported");
    let (x, indices, updates) = (call.operand(0)?, call.operand(1)?, call.operand(2)?);
    let depth = indices.shape().last().copied().filter(|depth| (1..=x.rank()).contains(depth));
    let depth = depth.context("its indices do not fit its operand")?;
    let run: usize = x.shape()[depth..].iter().product();
    ensure!(run > 0 && updates.size() == indices.size() / depth * run, "its updates do not fit its indices");
    let mut elements = x.elements().to_vec();
    for (at, update) in indices.integers()?.chunks(depth).zip(updates.elements().chunks(run)) {
        let place =
            at.iter().zip(x.shape()).try_fold(0, |place, (&at, &length)| Some(place * length + index(at, length)?));
        elements[place.context("an index is outside its operand")? * run..][..run].copy_from_slice(update);
    }
    x.like(x.shape(), elements)
}

/// A slice's bound this far out means "to the end".
const OPEN_BOUND: usize = 1 << 20;

pub fn slice(call: &Call) -> Result<Tensor> {
    let starts = call.ints_or_operand("starts", 1)?.context("it has no starts")?;
    let ends = call.ints_or_operand("ends", 2)?.context("it has no ends")?;
    let axes = call.ints_or_operand("axes", 3)?.unwrap_or_else(|| (0..starts.len() as i64).collect());
    let steps = call.optional(4).map_or(Ok(vec![1; starts.len()]), Tensor::integers)?;
    let fit = [ends.len(), axes.len(), steps.len()] == [starts.len(); 3] && starts.len() <= limits::RANK;
    ensure!(fit && !steps.contains(&0), "its starts, ends, axes and steps do not fit together");
    izip!(starts, ends, axes, steps).try_fold(call.operand(0)?.clone(), |x, (start, end, axis, step)| {
        let axis = x.axis(axis)?;
        let bounds = [start, end].map(|bound| bound.unsigned_abs() as usize).into_iter();
        let beyond = bounds.filter(|bound| (x.shape()[axis] + 1..OPEN_BOUND).contains(bound));
        call.overshoot.set(beyond.fold(call.overshoot.get(), usize::max));
        let places = sliced(start, end, step, x.shape()[axis]);
        if places.iter().copied().eq(0..x.shape()[axis]) { Ok(x) } else { x.select(axis, places) }
    })
}

/// The indices that a slice takes of an axis.
fn sliced(start: i64, end: i64, step: i64, length: usize) -> Vec<usize> {
    let length = length as i64;
    let [start, end] = [start, end].map(|at| if at < 0 { at + length } else { at });
    let stride = step.unsigned_abs() as usize;
    if step > 0 {
        (start.clamp(0, length) as usize..end.clamp(0, length) as usize).step_by(stride).collect()
    } else {
        let (low, high) = (end.clamp(-1, length - 1) + 1, start.max(0).min(length - 1) + 1);
        (low as usize..high as usize).rev().step_by(stride).collect()
    }
}

pub fn split(call: &Call) -> Result<Vec<Tensor>> {
    let (x, parts) = (call.operand(0)?, call.node.outputs.len());
    call.require("num_outputs", parts as i64)?;
    let axis = x.axis(call.int("axis", 0))?;
    let length = x.shape()[axis];
    let share = length.div_ceil(parts.max(1));
    let even = || (0..parts).map(|part| share.min(length.saturating_sub(part * share))).collect();
    let sizes = call.ints_or_operand("split", 1)?.map_or_else(|| Ok(even()), |sizes| lengths(&sizes))?;
    ensure!(sizes.len() == parts && sizes.iter().sum::<usize>() == length, "its parts do not add up to its operand");
    let mut places = 0..length;
    sizes.into_iter().map(|size| x.select(axis, places.by_ref().take(size))).collect()
}

pub fn pad(call: &Call) -> Result<Tensor> {
    let mode = call.text("mode", "constant");
    ensure!(mode == "constant", "its attribute `mode` = {mode} is not supported; pad with zeros");
    let (x, pads) = (call.operand(0)?, call.ints_or_operand("pads", 1)?.context("it has no pads")?);
    let fill = Element::Number(call.float_or_operand("value", 2, 0.0)?);
    let axes = call.optional(3).map_or(Ok((0..x.rank() as i64).collect()), Tensor::integers)?;
    ensure!(pads.len() == 2 * axes.len() && axes.len() <= x.rank(), "its pads do not fit its operand");
    lengths(&pads.iter().map(|pad| pad.saturating_abs()).collect_vec())?;
    izip!(&axes, &pads, &pads[axes.len()..]).try_fold(x.clone(), |x, (&axis, &before, &after)| {
        let axis = x.axis(axis)?;
        let length = x.shape()[axis] as i64;
        let places = (-before..length + after).map(|at| (0..length).contains(&at).then_some(at as usize));
        if (before, after) == (0, 0) { Ok(x) } else { x.take(axis, &places.collect_vec(), fill) }
    })
}

pub fn choose(call: &Call) -> Result<Tensor> {
    let (condition, a, b) = (call.operand(0)?, call.operand(1)?, call.operand(2)?);
    let shape = common_shape(condition.shape(), &common_shape(a.shape(), b.shape()));
    let (condition, a, b) = (condition.broadcast(&shape)?.numbers()?, a.broadcast(&shape)?, b.broadcast(&shape)?);
    a.like(&shape, izip!(condition, a.elements(), b.elements()).map(|(yes, &a, &b)| if yes != 0.0 { a } else { b }))
}
