//! Reading with a size limit, and writing that never leaves half a file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile, TempDir};

/// Reads a whole file, refusing one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let cannot = || format!("cannot read {}", path.display());
    let too_large = || format!("{} is larger than the limit of {} MiB for such a file", path.display(), limit >> 20);
    let file = File::open(path).with_context(cannot)?;
    let size = file.metadata().with_context(cannot)?.len();
    ensure!(size <= limit, too_large());
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limit + 1).read_to_end(&mut bytes).with_context(cannot)?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(bytes)
}

/// Replaces `path` with `contents` in one step, making its folder if need be.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(contents.as_ref()).with_context(|| cannot_write(path))?;
    file.commit()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A file that takes its place only at [`commit`](Self::commit). Dropped before that, it leaves nothing behind.
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
    _unfinished: Unfinished,
}

impl AtomicFile {
    /// Starts a draft beside `path`, or beside its target if it is a link.
    pub fn create(path: &Path) -> Result<Self> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        ensure!(path.is_file() || !path.exists(), "{}: it is not a plain file; name a file", cannot_write(&path));
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let draft = fs::create_dir_all(folder)
            .and_then(|()| Builder::new().prefix(".icelet-").make_in(folder, |draft| File::create_new(draft)))
            .with_context(|| cannot_write(&path))?;
        Ok(Self { _unfinished: Unfinished::new(draft.path()), draft: BufWriter::new(draft), path })
    }

    /// Where the draft is, for writers that open a file by name.
    pub fn draft_path(&self) -> &Path {
        self.draft.get_ref().path()
    }

    /// Moves the draft into place.
    pub fn commit(self) -> Result<()> {
        let draft = self.draft.into_inner().map_err(|error| error.into_error());
        draft.and_then(|draft| Ok(draft.persist(&self.path)?)).map(drop).with_context(|| cannot_write(&self.path))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.draft.flush()
    }
}

/// A working folder that goes away when dropped or interrupted.
pub struct Scratch {
    folder: TempDir,
    _unfinished: Unfinished,
}

impl Scratch {
    /// Makes one among the system's temporary files.
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    /// Makes one in `parent`, so that its files can be renamed into place there.
    pub fn inside(parent: &Path) -> Result<Self> {
        let folder = fs::create_dir_all(parent)
            .and_then(|()| Builder::new().prefix(".icelet-").tempdir_in(parent))
            .with_context(|| cannot_write(parent))?;
        Ok(Self { _unfinished: Unfinished::new(folder.path()), folder })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes every draft and scratch folder that is still open. For a program that is about to exit on a signal.
pub fn discard_unfinished() {
    for path in unfinished().iter() {
        let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    }
}

/// Lists a path for [`discard_unfinished`] for as long as it lives.
struct Unfinished(PathBuf);

impl Unfinished {
    fn new(path: &Path) -> Self {
        unfinished().insert(path.to_owned());
        Self(path.to_owned())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}
