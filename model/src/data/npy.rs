//! NumPy's `.npy` format.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use ndarray::ArrayD;
use npyz::{DType, Endianness, NpyFile, NpyHeader, Order, TypeChar, TypeStr};

use super::array::{self, Kind, Packing, Real, fill};

/// NumPy refuses longer headers too.
const MAX_HEADER: usize = 10_000;
/// The most characters in one name.
const MAX_TEXT: u64 = 1024;

/// What an array holds.
pub enum Contents<T> {
    Numbers(ArrayD<T>),
    Texts(Vec<String>),
}

/// Reads an array of numbers.
pub fn numbers<T: Real>(bytes: impl Read) -> Result<ArrayD<T>> {
    match read(bytes)? {
        Contents::Numbers(array) => Ok(array),
        Contents::Texts(_) => bail!("it holds text where numbers are needed"),
    }
}

/// Reads an array of numbers, or a list of texts.
pub fn read<T: Real>(mut bytes: impl Read) -> Result<Contents<T>> {
    let (header, element) = header(&mut bytes)?;
    let kind = match element.type_char() {
        TypeChar::Bool | TypeChar::Uint => Kind::Unsigned,
        TypeChar::Int => Kind::Signed,
        TypeChar::Float => Kind::Float,
        TypeChar::UnicodeStr | TypeChar::ByteStr => return texts(header, &element, bytes).map(Contents::Texts),
        TypeChar::Object => bail!(
            "it holds pickled Python objects, which are not safe to read; \
             save one array of numbers, with inputs of equal length"
        ),
        _ => bail!("its values have type {element}; save it as float32"),
    };
    let packing = Packing {
        kind,
        size: element.size_field() as usize,
        big_endian: element.endianness() == Endianness::Big,
        column_major: header.order() == Order::Fortran,
        shape: header.shape().to_vec(),
    };
    packing.read(bytes).map(Contents::Numbers)
}

fn texts(header: NpyHeader, element: &TypeStr, bytes: impl Read) -> Result<Vec<String>> {
    ensure!(header.shape().len() == 1, "it holds text, in an array of shape {:?} rather than a list", header.shape());
    ensure!((1..=MAX_TEXT).contains(&element.size_field()), "its texts are not of 1 to {MAX_TEXT} characters");
    // A `String` costs 24 bytes before its first character.
    array::count(&[header.shape()[0], element.size_field() + 8])?;
    let texts = NpyFile::with_header(header, bytes).data::<String>()?;
    texts.collect::<Result<_, _>>().context("it is damaged or cut short")
}

/// Bounds the header's size and nesting, which the parser does not, and then parses it.
fn header(bytes: &mut impl Read) -> Result<(NpyHeader, TypeStr)> {
    const RECORDS: &str = "it holds records with named fields; save a plain array of numbers";
    let mut header = vec![0; 12];
    fill(bytes, &mut header)?;
    ensure!(header.starts_with(b"\x93NUMPY"), "it is not an .npy array");
    let (start, length) = match header[6] {
        1 => (10, usize::from(u16::from_le_bytes([header[8], header[9]]))),
        _ => (12, u32::from_le_bytes([header[8], header[9], header[10], header[11]]) as usize),
    };
    ensure!((2..=MAX_HEADER).contains(&length), "its header of {length} bytes is damaged");
    header.resize(start + length, 0);
    fill(bytes, &mut header[12..])?;
    ensure!(header[start..].iter().filter(|byte| b"{[(".contains(byte)).count() <= 2, RECORDS);
    let header = NpyHeader::from_reader(&header[..]).context("its header is damaged")?;
    let DType::Plain(element) = header.dtype() else { bail!(RECORDS) };
    Ok((header, element))
}
