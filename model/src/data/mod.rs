//! Readers and writers of inputs, labels and results.
//!
//! [`read`] takes whatever a user gives as DATA. A file's kind is told by its contents, not by its name.

mod array;
mod idx;
mod names;
mod npy;
mod npz;
mod set;
mod source;

use std::path::Path;

use anyhow::{Context, Result, bail};
use ndarray::{Array, ArrayD, Dimension};

pub use array::{MAX_VALUES, Real};
pub use names::{Names, Recording};
pub use npz::Npz;
pub use set::DataSet;
use source::Source;

/// Reads `.npy`, `.npz` or IDX data. `names` is what the model or the user knows of it already.
pub fn read(path: &Path, names: &Names) -> Result<DataSet> {
    let set = match Source::open(path)? {
        Source::Npy(bytes) => npy::numbers(bytes).map(DataSet::new),
        Source::Idx(bytes) => idx::read(bytes).map(DataSet::new),
        Source::Npz => Npz::open(path)?.data_set(),
        Source::Text(_) => bail!("{} is not an .npy, .npz or IDX file", path.display()),
    };
    set.and_then(|set| set.checked(names)).with_context(|| path.display().to_string())
}

/// Reads labels that stand in a file of their own: `.npy`, IDX, or the `y` of an `.npz`.
pub fn read_labels(path: &Path) -> Result<ArrayD<f32>> {
    match Source::open(path)? {
        Source::Npy(bytes) => npy::numbers(bytes),
        Source::Idx(bytes) => idx::read(bytes),
        Source::Npz => Npz::open(path)?.labels(),
        Source::Text(_) => bail!("{} is not an .npy, .npz or IDX file", path.display()),
    }
    .with_context(|| path.display().to_string())
}

/// Replaces `path` with an `.npy` file, in one step.
pub fn write_npy<T: npyz::AutoSerialize, D: Dimension>(path: &Path, array: &Array<T, D>) -> Result<()> {
    icelet_base::files::write(path, crate::attachment::npy_bytes(array)?)
}
