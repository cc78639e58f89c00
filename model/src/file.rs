//! The `.icelet` file: a zip archive that `numpy.load` opens as an `.npz`.
//!
//! `model.json` holds the format version and the [`Model`], whose arrays are [attachments](crate::attachment). Each
//! entry has the archive's CRC-32, so damage is found on reading.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use icelet_base::files;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use zip::ZipArchive;

use crate::{Model, attachment};

/// The version of the format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

/// The largest model file, and the most that its entries may unpack to.
pub const MAX_BYTES: u64 = 512 << 20;

const DESCRIPTION: &str = "model.json";

#[derive(Serialize, Deserialize)]
struct Description<M> {
    format_version: u32,
    model: M,
}

impl Model {
    /// Reads and checks an `.icelet` file.
    pub fn load(path: &Path) -> Result<Self> {
        let (shown, is_source) = (path.display(), ["onnx", "keras", "h5"].contains(&&*files::extension(path)));
        match Self::from_bytes(&files::read(path, MAX_BYTES)?) {
            Err(_) if is_source => bail!("{shown} is not an icelet model; `icelet import` makes one of it"),
            model => model.with_context(|| shown.to_string()),
        }
    }

    /// Writes an `.icelet` file, atomically.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::write(path, self.to_bytes()?)
    }

    /// The contents of its `.icelet` file. The same model always gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let description = Description { format_version: FORMAT_VERSION, model: self };
        let (json, arrays) = attachment::collecting(|| serde_json::to_vec_pretty(&description));
        let arrays = arrays.into_iter().enumerate().map(|(index, bytes)| (array_entry(index), bytes));
        attachment::npz_bytes([(DESCRIPTION.to_owned(), json?)].into_iter().chain(arrays))
    }

    /// Reads and checks the contents of an `.icelet` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str =
            "it is damaged or is not an icelet model; make one with `icelet import`, `train` or `new`";
        let (json, arrays) = unpack(bytes).context(DAMAGED)?;
        let Description::<serde::de::IgnoredAny> { format_version, .. } =
            serde_json::from_slice(&json).context(DAMAGED)?;
        ensure!(
            format_version == FORMAT_VERSION,
            "it has format version {format_version}, and this icelet reads version {FORMAT_VERSION}; upgrade icelet"
        );
        let Description::<Self> { model, .. } =
            attachment::supplying(arrays, || serde_json::from_slice(&json)).context(DAMAGED)?;
        model.check().context(DAMAGED)?;
        Ok(model)
    }

    /// The SHA-256 of the integer model. Two models with the same fingerprint compute the same beats.
    pub fn fingerprint(&self) -> [u8; 32] {
        let (json, arrays) = attachment::collecting(|| serde_json::to_vec(&self.integer).expect("a model serialises"));
        arrays.iter().fold(Sha256::new_with_prefix(json), Sha256::chain_update).finalize().into()
    }
}

fn array_entry(index: usize) -> String {
    format!("{}.npy", attachment::name(index))
}

/// The description and the attachments.
fn unpack(bytes: &[u8]) -> Result<(Vec<u8>, Vec<Vec<u8>>)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (entries, mut room) = (archive.len(), MAX_BYTES);
    let mut read = |name: &str| -> Result<Vec<u8>> {
        let mut contents = Vec::new();
        archive
            .by_name(name)
            .with_context(|| format!("no {name}"))?
            .take(room)
            .read_to_end(&mut contents)
            .context(name.to_owned())?;
        room -= contents.len() as u64;
        ensure!(room > 0, "it unpacks to more than the limit of {} MiB", MAX_BYTES >> 20);
        Ok(contents)
    };
    Ok((read(DESCRIPTION)?, (0..entries - 1).map(|index| read(&array_entry(index))).collect::<Result<_>>()?))
}
