//! Importers: from a framework's file to a float network.
//!
//! An importer computes the user's function or refuses it by name. Each describes the model in one `graph` of signals,
//! which recovers unrolled recurrences, folds scales and paddings, and gives a canonical [`Network`].

mod graph;
pub mod limits;
mod onnx;

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use onnx::conformance;

use crate::float::Network;

/// The length given to a sequence whose model leaves it open: the first that is long enough for its convolutions.
const DYNAMIC_STEPS: [usize; 2] = [64, 4096];

/// Reads an ONNX model.
pub fn network(path: &Path) -> Result<Network> {
    let bytes = icelet_base::files::read(path, limits::FILE_BYTES)?;
    from_bytes(&bytes, path.parent().unwrap_or(Path::new("")))
        .with_context(|| format!("cannot import {}", path.display()))
}

/// Reads a model from memory. Any external weights must lie in `folder`.
pub fn from_bytes(bytes: &[u8], folder: &Path) -> Result<Network> {
    ensure!(!bytes.is_empty(), "the file is empty; export the model again");
    onnx::network(bytes, folder)
}
