//! Packed numbers of any common type, to an array of reals. `.npy` and IDX differ only in their headers.

use std::io::{ErrorKind, Read};

use anyhow::{Context, Result, bail, ensure};
use ndarray::{ArrayD, Dimension, IxDyn, ShapeBuilder};

/// The most values in one array: 2 GiB as `f32`.
pub const MAX_VALUES: usize = 1 << 29;

/// The bytes that are read at a time. Memory grows with what a file holds, not with what its header claims.
const BLOCK: usize = 1 << 16;

/// What numbers are read as: `f32`, or `f64` where whole numbers beyond 2^24 must stay exact.
pub trait Real: Copy + Into<f64> {
    /// The nearest value.
    fn nearest(value: f64) -> Self;
}

impl Real for f32 {
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    fn nearest(value: f64) -> Self {
        value
    }
}

/// What the bytes of a number mean.
#[derive(Clone, Copy)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
}

/// How an array is laid out in a file.
pub struct Packing {
    pub kind: Kind,
    /// The bytes of one number.
    pub size: usize,
    pub big_endian: bool,
    pub column_major: bool,
    pub shape: Vec<u64>,
}

impl Packing {
    /// Reads the array, which must be finite and must end its file.
    pub fn read<T: Real>(&self, mut bytes: impl Read) -> Result<ArrayD<T>> {
        let count = count(&self.shape)?;
        let (mut values, mut block) = (Vec::new(), vec![0; BLOCK]);
        self.decode::<T>(&[], &mut values)?;
        while values.len() < count {
            let block = &mut block[..BLOCK.min((count - values.len()) * self.size)];
            fill(&mut bytes, block)?;
            if values.capacity() - values.len() < block.len() {
                let more = values.len().max(BLOCK).min(count - values.len());
                values.try_reserve_exact(more).with_context(|| format!("no memory for its {count} values"))?;
            }
            self.decode(block, &mut values)?;
        }
        // Reading past the end also makes gzip and zip compare their checksums.
        let more = bytes.read(&mut block).context("it is damaged")?;
        ensure!(more == 0, "more data follows its array of shape {:?}; save one array per file", self.shape);
        let shape: Vec<usize> = self.shape.iter().map(|&size| size as usize).collect();
        let array = ArrayD::from_shape_vec(IxDyn(&shape).set_f(self.column_major), values)?;
        finite(if array.is_standard_layout() { array } else { array.as_standard_layout().into_owned() })
    }

    fn decode<T: Real>(&self, block: &[u8], values: &mut Vec<T>) -> Result<()> {
        macro_rules! each {
            ($type:ty, $to_f64:expr) => {{
                let numbers = block.as_chunks().0.iter();
                if self.big_endian {
                    values.extend(numbers.map(|&bytes| T::nearest($to_f64(<$type>::from_be_bytes(bytes)))))
                } else {
                    values.extend(numbers.map(|&bytes| T::nearest($to_f64(<$type>::from_le_bytes(bytes)))))
                }
            }};
        }
        match (self.kind, self.size) {
            (Kind::Unsigned, 1) => values.extend(block.iter().map(|&byte| T::nearest(byte.into()))),
            (Kind::Unsigned, 2) => each!(u16, f64::from),
            (Kind::Unsigned, 4) => each!(u32, f64::from),
            (Kind::Unsigned, 8) => each!(u64, |value| value as f64),
            (Kind::Signed, 1) => each!(i8, f64::from),
            (Kind::Signed, 2) => each!(i16, f64::from),
            (Kind::Signed, 4) => each!(i32, f64::from),
            (Kind::Signed, 8) => each!(i64, |value| value as f64),
            (Kind::Float, 2) => each!(half::f16, f64::from),
            (Kind::Float, 4) => each!(f32, f64::from),
            (Kind::Float, 8) => each!(f64, f64::from),
            (_, size) => bail!("its numbers have {size} bytes each; save it as float32"),
        }
        Ok(())
    }
}

/// The values in an array of this shape, if that is within the limit.
pub fn count(shape: &[u64]) -> Result<usize> {
    let bound = shape.iter().fold(1, |count: u64, &size| count.saturating_mul(size.max(1)));
    ensure!(
        bound <= MAX_VALUES as u64,
        "its shape {shape:?} is beyond the limit of {MAX_VALUES} values in an array; split it into several files"
    );
    Ok(shape.iter().product::<u64>() as usize)
}

/// Reads exactly enough bytes to fill `block`.
pub fn fill(bytes: &mut impl Read, block: &mut [u8]) -> Result<()> {
    match bytes.read_exact(block) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => bail!("it is cut short; copy or save it again"),
        done => done.context("it is damaged"),
    }
}

fn finite<T: Real>(array: ArrayD<T>) -> Result<ArrayD<T>> {
    let bad = |value: &T| !(*value).into().is_finite();
    // With no early exit, this vectorises.
    if array.fold(false, |any, value| any | bad(value)) {
        let (index, &value) = array.indexed_iter().find(|(_, value)| bad(value)).expect("just seen");
        let what = if value.into().is_nan() { "NaN" } else { "infinite, or too large for float32" };
        let count = array.iter().filter(|value| bad(value)).count();
        bail!("the value at {:?} is {what} ({count} in all); fill in or remove such inputs", index.slice());
    }
    Ok(array)
}
