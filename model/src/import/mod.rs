//! Importers: from a framework's file to a float network.
//!
//! An importer computes the user's function or refuses it by name. Each describes the model in one `graph` of signals,
//! which recovers unrolled recurrences, folds scales and paddings, and gives a canonical [`Network`].

mod graph;
mod keras;
mod length;
pub mod limits;
mod onnx;

use std::path::Path;

use anyhow::{Context, Result, bail};

pub use self::onnx::conformance;
use crate::float::Network;

/// Reads an ONNX, `.keras` or `.h5` model. Its contents decide which, not its name.
pub fn network(path: &Path) -> Result<Network> {
    let (bytes, folder) = (icelet_base::files::read(path, limits::FILE_BYTES)?, path.parent().unwrap_or(Path::new("")));
    from_bytes(&bytes, folder).with_context(|| format!("cannot import {}", path.display()))
}

/// Reads a model from memory. Any external weights must lie in `folder`.
pub fn from_bytes(bytes: &[u8], folder: &Path) -> Result<Network> {
    let mentions = |text: &[u8]| bytes[..bytes.len().min(256)].windows(text.len()).any(|window| window == text);
    match bytes {
        [] => bail!("the file is empty; export the model again"),
        [b'P', b'K', ..] if mentions(b"data.pkl") => {
            bail!("it is a PyTorch checkpoint; export it with `torch.onnx.export`")
        }
        [b'P', b'K', ..] => keras::network(&keras::Store::of_archive(bytes)?),
        [0x89, b'H', b'D', b'F', ..] => keras::network(&keras::Store::of_hdf5(bytes)?),
        [_, _, _, _, b'T', b'F', b'L', b'3', ..] => {
            bail!("it is a TensorFlow Lite model; import its Keras source instead")
        }
        _ if bytes.starts_with(b"version https://git-lfs") => bail!("it is a Git LFS pointer; run `git lfs pull`"),
        _ => onnx::network(bytes, folder),
    }
}

/// Of the refusals under each reading of an input's axes, the one that came after the most progress.
fn furthest(refusals: Vec<(usize, anyhow::Error)>) -> Option<anyhow::Error> {
    refusals.into_iter().min_by_key(|(progress, _)| std::cmp::Reverse(*progress)).map(|(_, error)| error)
}
