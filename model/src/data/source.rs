//! Opens a file, unpacks gzip, and tells the kind from the first bytes.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::bufread::MultiGzDecoder;
use itertools::Itertools;

/// A file's contents, from their first byte.
pub type Bytes = Box<dyn Read + Send>;

/// A file of data, by its kind.
pub enum Source {
    Npy(Bytes),
    /// An archive is not read from start to end, so the caller opens it again.
    Npz,
    Idx(Bytes),
    Text(Bytes),
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        let (start, rest) = start_of(path).with_context(|| format!("cannot read {name}"))?;
        let kind: fn(Bytes) -> Self = match start[..] {
            [] => bail!("{name} is empty"),
            [0x93, ..] => Self::Npy,
            [b'P', b'K', 3 | 5, 4 | 6, ..] => |_| Self::Npz,
            [0, 0, 8..=14, ..] => Self::Idx,
            [0x80, 2..=5, ..] => bail!("{name} is a Python pickle, which is not safe to read; save it with numpy.save"),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => bail!("{name} is a spreadsheet; save it as CSV"),
            _ => Self::Text,
        };
        Ok(kind(Box::new(Cursor::new(start).chain(rest))))
    }
}

/// The first few bytes, and the rest.
fn start_of(path: &Path) -> std::io::Result<(Vec<u8>, Bytes)> {
    let mut file = BufReader::new(File::open(path)?);
    let gzipped = file.fill_buf()?.starts_with(&[0x1f, 0x8b]);
    let mut rest: Bytes = if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut start = Vec::new();
    rest.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start, rest))
}

/// The file itself, or a folder's recordings in the order of their names.
pub fn files_of(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_recording = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        !name.starts_with('.') && [".csv", ".tsv"].iter().any(|end| name.trim_end_matches(".gz").ends_with(end))
    };
    let entries = path.read_dir().and_then(|entries| entries.map_ok(|entry| entry.path()).collect());
    let entries: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", path.display()))?;
    let files = entries.into_iter().filter(is_recording).sorted().collect_vec();
    ensure!(!files.is_empty(), "{} is a folder with no .csv or .tsv file in it", path.display());
    Ok(files)
}
