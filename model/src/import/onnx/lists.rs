//! ONNX's sequences of tensors, which TorchScript loops fill. One is held as its items stacked along a first axis.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::call::Call;
use super::tensor::Tensor;
use super::weights;

pub fn empty(call: &Call) -> Result<Tensor> {
    Tensor::of_numbers(&[0], [], weights::data_type(call.int("dtype", 1))?.is_whole())
}

pub fn length(call: &Call) -> Result<Tensor> {
    let list = call.operand(0)?;
    Ok(Tensor::of_scalar(list.shape()[list.axis(0)?] as f64, true))
}

pub fn insert(call: &Call) -> Result<Tensor> {
    let (list, item, length) = (call.operand(0)?, call.operand(1)?.unsqueezed(0)?, length(call)?.scalar()?);
    ensure!(call.optional(2).map_or(Ok(length), Tensor::scalar)? == length, "it inserts other than at the end");
    if length == 0.0 { Ok(item) } else { Tensor::concatenate(&[list.clone(), item], 0) }
}

pub fn split(call: &Call) -> Result<Tensor> {
    let (x, keep) = (call.operand(0)?, call.int("keepdims", 1) != 0);
    let axis = x.axis(call.int("axis", 0))?;
    let size = call.optional(1).map_or(Ok(vec![1]), Tensor::integers)?.into_iter().all_equal_value().unwrap_or(0);
    ensure!(size > 0 && x.shape()[axis] as i64 % size == 0, "its parts differ in size");
    let parts = [x.shape()[axis] / size as usize, size as usize];
    let x = x.regrouped(axis, if keep || call.optional(1).is_some() { &parts } else { &parts[..1] })?;
    x.moved(axis, 0)
}

pub fn concat(call: &Call) -> Result<Tensor> {
    let (list, axis) = (call.operand(0)?, call.int("axis", 0));
    if call.int("new_axis", 0) != 0 {
        return list.moved(list.axis(0)?, list.axis(axis)?);
    }
    let axis = list.axis(if axis < 0 { axis } else { axis.saturating_add(1) })?;
    ensure!(axis > 0, "its items have no such axis");
    let (list, mut shape) = (list.moved(0, axis - 1)?, list.shape().to_vec());
    shape[axis] *= shape[0];
    list.reshaped(&shape[1..])
}
