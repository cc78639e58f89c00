//! Arrays in a model file: `#[serde(with = "crate::attachment")]` stores one as an `.npy` entry beside the JSON,
//! which holds only the entry's name.

use std::cell::RefCell;
use std::io::{Cursor, Write};

use ndarray::{Array, ArrayD, Dimension};
use npyz::WriterBuilder;
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serializer};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

thread_local! {
    /// The `.npy` files of the model that this thread is saving or loading. Serde has no other way to pass them.
    static FILES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// The name of an attachment, as NumPy lists it.
pub fn name(index: usize) -> String {
    format!("array_{index}")
}

/// Runs a serialiser, and returns the attachments that it made.
pub fn collecting<T>(serialise: impl FnOnce() -> T) -> (T, Vec<Vec<u8>>) {
    FILES.take();
    (serialise(), FILES.take())
}

/// Runs a deserialiser with `files` as its attachments.
pub fn supplying<T>(files: Vec<Vec<u8>>, deserialise: impl FnOnce() -> T) -> T {
    FILES.set(files);
    let value = deserialise();
    FILES.take();
    value
}

/// An array as the bytes of an `.npy` file.
pub fn npy_bytes<T: npyz::AutoSerialize, D: Dimension>(array: &Array<T, D>) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let shape: Vec<u64> = array.shape().iter().map(|&size| size as u64).collect();
    let mut writer = npyz::WriteOptions::new().default_dtype().shape(&shape).writer(&mut bytes).begin_nd()?;
    array.iter().try_for_each(|value| writer.push(value))?;
    writer.finish()?;
    Ok(bytes)
}

/// Named files as the bytes of an uncompressed zip archive, which depend on nothing else.
pub fn npz_bytes(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> anyhow::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(name, options.large_file(u32::try_from(bytes.len()).is_err()))?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

#[doc(hidden)]
pub fn serialize<T: npyz::AutoSerialize, D: Dimension, S: Serializer>(
    array: &Array<T, D>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let bytes = npy_bytes(array).map_err(S::Error::custom)?;
    let index = FILES.with_borrow_mut(|files| {
        files.push(bytes);
        files.len() - 1
    });
    serializer.serialize_str(&name(index))
}

#[doc(hidden)]
pub fn deserialize<'de, T: npyz::Deserialize, D: Dimension, De: Deserializer<'de>>(
    deserializer: De,
) -> Result<Array<T, D>, De::Error> {
    let wanted = String::deserialize(deserializer)?;
    let read = || -> anyhow::Result<_> {
        let index = wanted.strip_prefix("array_").and_then(|index| index.parse::<usize>().ok());
        let bytes = FILES.with_borrow_mut(|files| files.get_mut(index?).map(std::mem::take)).unwrap_or_default();
        let file = npyz::NpyFile::new(&bytes[..])?;
        let shape: Vec<usize> = file.shape().iter().map(|&size| size as usize).collect();
        anyhow::ensure!(shape.iter().all(|&size| size <= bytes.len().max(1 << 20)), "its shape is {shape:?}");
        let values = file.data()?.collect::<Result<_, _>>()?;
        Ok(ArrayD::from_shape_vec(shape, values)?.into_dimensionality()?)
    };
    read().map_err(|error| De::Error::custom(format_args!("{wanted}: {error}")))
}
