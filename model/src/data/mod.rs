//! Readers and writers of inputs, labels and results.
//!
//! [`read`] takes whatever a user gives as DATA. A file's kind is told by its contents, not by its name.

mod array;
mod idx;
mod names;
mod npy;
mod npz;
mod recording;
mod results;
mod set;
mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::{Array, ArrayD, Dimension};

pub use array::{MAX_VALUES, Real};
pub use names::{DecimalMark, Names, Recording};
pub use npz::Npz;
pub use results::{csv_text, write_csv};
pub use set::{DataSet, Origins};
use source::Source;

/// Reads `.npy`, `.npz` or IDX data, a CSV recording, or a folder of recordings, as a model remembers them.
pub fn read(path: &Path, remembered: &Names) -> Result<DataSet> {
    read_all(&[path.to_owned()], &Names::default(), remembered)
}

/// Like [`read`], for one file of arrays or any number of recordings.
///
/// What is `asked` overrides what is `remembered`, and must be found. A new recording may lack a remembered label,
/// segment or group column.
pub fn read_all(paths: &[PathBuf], asked: &Names, remembered: &Names) -> Result<DataSet> {
    let files: Vec<PathBuf> = paths.iter().map(|path| source::files_of(path)).flatten_ok().try_collect()?;
    let mut recordings = recording::Reader::new(asked, remembered);
    for path in &files {
        let set = match Source::open(path)? {
            Source::Npy(bytes) => npy::numbers(bytes).map(DataSet::new),
            Source::Idx(bytes) => idx::read(bytes).map(DataSet::new),
            Source::Npz => Npz::open(path)?.data_set(),
            Source::Text(bytes) => {
                recordings.add(path, bytes).with_context(|| path.display().to_string())?;
                continue;
            }
        };
        ensure!(files.len() == 1, "{} holds arrays; only CSV recordings can be read several at once", path.display());
        return set.and_then(|set| set.checked(asked, remembered)).with_context(|| path.display().to_string());
    }
    recordings.finish().with_context(|| paths.iter().map(|path| path.display()).join(", "))
}

/// Reads labels that stand in a file of their own: `.npy`, IDX, or the `y` of an `.npz`.
pub fn read_labels(path: &Path) -> Result<ArrayD<f32>> {
    match Source::open(path)? {
        Source::Npy(bytes) => npy::numbers(bytes),
        Source::Idx(bytes) => idx::read(bytes),
        Source::Npz => Npz::open(path)?.labels(),
        Source::Text(_) => {
            bail!(
                "{} is not an .npy, .npz or IDX file; for a column of a recording, use --label-column",
                path.display()
            )
        }
    }
    .with_context(|| path.display().to_string())
}

/// Replaces `path` with an `.npy` file, in one step.
pub fn write_npy<T: npyz::AutoSerialize, D: Dimension>(path: &Path, array: &Array<T, D>) -> Result<()> {
    icelet_base::files::write(path, crate::attachment::npy_bytes(array)?)
}
