//! How large a model may be. Each limit is far above what an iCE40 can run, and bounds an import's time and memory.

use anyhow::{Result, ensure};

/// The bytes of a model's file, of one archive entry, and of its external weights together.
pub const FILE_BYTES: u64 = 64 << 20;
/// The bytes of a Keras model's configuration.
pub const CONFIG_BYTES: u64 = 4 << 20;
/// The layers of a Keras model.
pub const LAYERS: usize = 4096;
/// The values in one tensor.
pub const TENSOR_VALUES: usize = 1 << 22;
/// The values that an import holds at one time.
pub const HELD_VALUES: usize = 1 << 24;
/// The values that an import computes in all, with loops counted at every turn.
pub const WORK: usize = 1 << 29;
/// The axes of a tensor.
pub const RANK: usize = 8;
/// The channels of a layer.
pub const CHANNELS: usize = 4096;
/// The inputs in a batch of fixed size.
pub const BATCH: usize = 4096;
/// The nodes, names, attributes and tensors in an ONNX file.
pub const FIELDS: usize = 1 << 20;
/// The operations that a model comes to with its loops unrolled.
pub const NODES: usize = 1 << 19;
/// How deep loops, branches and nested models go.
pub const NESTING: usize = 8;

/// The number of values in a tensor of this shape, if it is within the limits.
pub fn tensor_size(shape: &[usize]) -> Result<usize> {
    ensure!(shape.len() <= RANK, "a tensor has {} axes; the limit is {RANK}", shape.len());
    let bound = shape.iter().fold(1_usize, |size, &length| size.saturating_mul(length.max(1)));
    ensure!(bound <= TENSOR_VALUES, "a tensor of shape {shape:?} is past the limit of {TENSOR_VALUES} values");
    Ok(shape.iter().product())
}
