//! Stored tensors, in the model's file or beside it.

use std::collections::HashMap;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use half::{bf16, f16};
use prost::bytes::Bytes;

use super::proto::{self, DataType};
use super::tensor::{Tensor, lengths};
use crate::import::limits;

pub fn data_type(code: i64) -> Result<DataType> {
    let known = i32::try_from(code).ok().and_then(DataType::from_repr);
    known.with_context(|| format!("ONNX element type {code} is not supported; export the model in float32"))
}

/// A stored tensor's numbers.
pub fn decode(stored: &proto::Tensor) -> Result<Tensor> {
    let tensor = numbers(stored).with_context(|| format!("tensor `{}`", stored.name))?;
    let damaged = tensor.elements().iter().any(|element| element.number().is_some_and(f64::is_nan));
    ensure!(!damaged, "tensor `{}` holds NaN; the training diverged, or the file is damaged", stored.name);
    Ok(tensor)
}

fn numbers(stored: &proto::Tensor) -> Result<Tensor> {
    fn raw<'a, const N: usize>(bytes: &'a [u8], number: fn([u8; N]) -> f64) -> Box<dyn Iterator<Item = f64> + 'a> {
        Box::new(bytes.as_chunks().0.iter().map(move |&chunk| number(chunk)))
    }
    let (kind, bytes) = (data_type(stored.data_type.into())?, &stored.raw);
    let numbers: Box<dyn Iterator<Item = f64>> = match (kind, bytes.is_empty()) {
        (DataType::F32, true) => Box::new(stored.floats.iter().map(|&number| number.into())),
        (DataType::F64, true) => Box::new(stored.doubles.iter().copied()),
        (DataType::I64, true) => Box::new(stored.int64s.iter().map(|&number| number as f64)),
        (DataType::F16, true) => Box::new(stored.int32s.iter().map(|&bits| f16::from_bits(bits as u16).into())),
        (DataType::Bf16, true) => Box::new(stored.int32s.iter().map(|&bits| bf16::from_bits(bits as u16).into())),
        (_, true) => Box::new(stored.int32s.iter().map(|&number| number.into())),
        (DataType::F16, _) => raw(bytes, |chunk| f16::from_le_bytes(chunk).into()),
        (DataType::Bf16, _) => raw(bytes, |chunk| bf16::from_le_bytes(chunk).into()),
        (DataType::F32, _) => raw(bytes, |chunk| f32::from_le_bytes(chunk).into()),
        (DataType::F64, _) => raw(bytes, f64::from_le_bytes),
        (DataType::U8 | DataType::Bool, _) => raw(bytes, |[byte]| byte.into()),
        (DataType::I8, _) => raw(bytes, |chunk| i8::from_le_bytes(chunk).into()),
        (DataType::I16, _) => raw(bytes, |chunk| i16::from_le_bytes(chunk).into()),
        (DataType::I32, _) => raw(bytes, |chunk| i32::from_le_bytes(chunk).into()),
        (DataType::I64, _) => raw(bytes, |chunk| i64::from_le_bytes(chunk) as f64),
    };
    Tensor::of_numbers(&lengths(&stored.dims)?, numbers, kind.is_whole())
}

/// The weight files beside a model.
pub struct External<'a> {
    folder: &'a Path,
    files: HashMap<String, Bytes>,
    bytes: u64,
}

impl<'a> External<'a> {
    pub fn new(folder: &'a Path) -> Self {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        Self { folder, files: HashMap::new(), bytes: 0 }
    }

    /// Brings every external tensor of a graph and its bodies into memory.
    pub fn load(&mut self, graph: &mut proto::Graph) -> Result<()> {
        let mut tensors: Vec<_> = graph.initializers.iter_mut().collect();
        for attribute in graph.nodes.iter_mut().flat_map(|node| &mut node.attributes) {
            tensors.extend(attribute.tensor.as_deref_mut());
            attribute.graph.as_deref_mut().map(|body| self.load(body)).transpose()?;
        }
        for tensor in tensors.into_iter().filter(|tensor| tensor.is_external) {
            tensor.raw = self.slice(&tensor.external).with_context(|| format!("external tensor `{}`", tensor.name))?;
        }
        Ok(())
    }

    fn slice(&mut self, entries: &[proto::Entry]) -> Result<Bytes> {
        let field = |key: &str| entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value);
        let number =
            |key| field(key).map(|text| text.parse::<usize>().with_context(|| format!("its {key} is damaged")));
        let location = field("location").context("it names no file")?;
        let file = self.file(location)?;
        let start = number("offset").unwrap_or(Ok(0))?;
        let end = number("length").transpose()?.map_or(file.len(), |length| start.saturating_add(length));
        ensure!(start <= end && end <= file.len(), "`{location}` is cut short; copy it again");
        Ok(file.slice(start..end))
    }

    fn file(&mut self, location: &str) -> Result<Bytes> {
        if let Some(known) = self.files.get(location) {
            return Ok(known.clone());
        }
        let outside = || format!("`{location}` is outside the model's folder; keep weight files beside the model");
        let downwards = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        ensure!(Path::new(location).components().all(downwards), outside());
        let path = self.folder.join(location).canonicalize();
        let path = path.with_context(|| format!("cannot find `{location}`; copy it beside the model"))?;
        ensure!(path.starts_with(self.folder.canonicalize()?), outside());
        ensure!(path.is_file(), "`{location}` is not a plain file");
        let bytes = Bytes::from(icelet_base::files::read(&path, limits::FILE_BYTES)?);
        self.bytes += bytes.len() as u64;
        ensure!(
            self.bytes <= limits::FILE_BYTES,
            "the weight files pass the limit of {} MiB",
            limits::FILE_BYTES >> 20
        );
        self.files.insert(location.into(), bytes.clone());
        Ok(bytes)
    }
}
