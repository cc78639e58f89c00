//! Reading with a size limit, and writing that never leaves half a file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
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

/// What a file's name ends in, in lower case and without the dot.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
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
        let make = |names: &Builder| names.make_in(folder, |draft| File::create_new(draft));
        let (draft, _unfinished) = Unfinished::make(folder, make).with_context(|| cannot_write(&path))?;
        Ok(Self { draft: BufWriter::new(draft), path, _unfinished })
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
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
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
        let (folder, _unfinished) =
            Unfinished::make(parent, |names| names.tempdir_in(parent)).with_context(|| cannot_write(parent))?;
        Ok(Self { folder, _unfinished })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes every draft and scratch folder that is still open, and keeps waiting whoever would make another.
pub(crate) fn discard_unfinished() {
    let paths = unfinished();
    for path in paths.iter() {
        let _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    }
    std::mem::forget(paths);
}

/// Lists a path for [`discard_unfinished`] for as long as it lives.
struct Unfinished(PathBuf);

impl Unfinished {
    /// Makes a temporary file or folder in `parent`, and lists it in the same step.
    fn make<T: AsRef<Path>>(parent: &Path, make: impl FnOnce(&Builder) -> io::Result<T>) -> io::Result<(T, Self)> {
        let mut paths = unfinished();
        fs::create_dir_all(parent)?;
        let made = make(Builder::new().prefix(".icelet-"))?;
        let path = made.as_ref().to_owned();
        paths.insert(path.clone());
        Ok((made, Self(path)))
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
