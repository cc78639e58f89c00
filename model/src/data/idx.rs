//! The IDX format, in which MNIST comes.

use std::io::Read;

use anyhow::{Result, bail};
use ndarray::ArrayD;

use super::array::{Kind, Packing, fill};

/// Reads a file's one array.
pub fn read(mut bytes: impl Read) -> Result<ArrayD<f32>> {
    let mut word = || {
        let mut word = [0; 4];
        fill(&mut bytes, &mut word).map(|()| word)
    };
    let [_, _, code, axes] = word()?;
    let (kind, size) = match code {
        0x08 => (Kind::Unsigned, 1),
        0x09 => (Kind::Signed, 1),
        0x0b => (Kind::Signed, 2),
        0x0c => (Kind::Signed, 4),
        0x0d => (Kind::Float, 4),
        0x0e => (Kind::Float, 8),
        _ => bail!("{code:#04x} is not a number type of IDX"),
    };
    let shape = (0..axes).map(|_| Ok(u32::from_be_bytes(word()?).into())).collect::<Result<_>>()?;
    Packing { kind, size, big_endian: true, column_major: false, shape }.read(bytes)
}
