//! Built files, kept under a hash of everything that went into them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use icelet_base::files::Scratch;
use itertools::Itertools;
use sha2::{Digest, Sha256};

/// The variable that names the cache's folder.
const VARIABLE: &str = "ICELET_CACHE";

/// The extensions of the files that it holds.
pub const OBJECT: &str = "o";
pub const LIBRARY: &str = std::env::consts::DLL_EXTENSION;

/// The hexadecimal digits in a file's name.
const DIGITS: usize = 32;

/// The most that the cache keeps, apart from files that were used so lately that a running process may need them.
const MAX_BYTES: u64 = 256 << 20;
const LATELY: Duration = Duration::from_hours(24);

/// The cached file for `ingredients`. If there is none, `build` makes it in an empty folder, under the given path.
///
/// A lock lets one process build while the others wait, and a rename means that no file is ever seen half written.
pub fn cached(
    ingredients: &[&str],
    extension: &str,
    build: impl FnOnce(&Path, &Path) -> Result<()>,
) -> Result<PathBuf> {
    let hash = ingredients
        .iter()
        .fold(Sha256::new(), |hash, text| hash.chain_update((text.len() as u64).to_le_bytes()).chain_update(text));
    let folder = folder()?;
    let path = folder.join(&format!("{:x}", hash.finalize())[..DIGITS]).with_extension(extension);
    if let Ok(file) = File::open(&path) {
        // A cache that is read-only or another user's still serves.
        let _ = file.set_modified(SystemTime::now());
        return Ok(path);
    }
    let cannot = || format!("cannot write to the cache {}: set {VARIABLE} to another folder", folder.display());
    let lock = fs::create_dir_all(&folder).and_then(|()| File::create(path.with_extension("lock")));
    let _lock = lock.and_then(|lock| lock.lock().map(|()| lock)).with_context(cannot)?;
    let built = (|| {
        if !path.exists() {
            let scratch = Scratch::inside(&folder)?;
            let draft = scratch.path().join("built").with_extension(extension);
            build(scratch.path(), &draft)?;
            fs::rename(draft, &path).with_context(cannot)?;
            prune(&folder, MAX_BYTES);
        }
        anyhow::Ok(())
    })();
    let _ = fs::remove_file(path.with_extension("lock"));
    built.map(|()| path)
}

/// Deletes the files that were used longest ago, down to `most` bytes. It leaves alone any that are not the cache's.
fn prune(folder: &Path, most: u64) {
    let ours = |entry: fs::DirEntry| {
        let (path, about) = (entry.path(), entry.metadata().ok()?);
        let stem = path.file_stem()?.as_encoded_bytes();
        let is_hash = stem.len() == DIGITS && stem.iter().all(u8::is_ascii_hexdigit);
        let is_built = [OBJECT, LIBRARY].contains(&path.extension()?.to_str()?);
        (is_hash && is_built).then_some((about.modified().ok()?.elapsed().unwrap_or_default(), about.len(), path))
    };
    let mut total = 0;
    for (age, bytes, path) in fs::read_dir(folder).into_iter().flatten().flatten().filter_map(ours).sorted() {
        total += bytes;
        if total > most && age > LATELY {
            let _ = fs::remove_file(path);
        }
    }
}

fn folder() -> Result<PathBuf> {
    let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = named.or_else(|| Some(dirs::cache_dir()?.join("icelet")));
    Ok(std::path::absolute(folder.with_context(|| format!("there is no cache folder: set {VARIABLE} to one"))?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_spares_recent_files_and_those_of_others() {
        let folder = Scratch::new().unwrap();
        let built = |digit: &str| format!("{}.{OBJECT}", digit.repeat(DIGITS));
        let left_by = |most, days: [u32; 5]| {
            let names = [built("a"), built("b"), built("c"), built("d") + ".txt", "main.o".into()];
            for (name, days) in names.iter().zip(days) {
                let file = File::create(folder.path().join(name)).unwrap();
                file.set_len(10).and_then(|()| file.set_modified(SystemTime::now() - days * LATELY)).unwrap();
            }
            prune(folder.path(), most);
            names.map(|name| folder.path().join(name).exists())
        };
        assert_eq!(left_by(20, [3, 4, 2, 9, 9]), [true, false, true, true, true]);
        assert_eq!(left_by(0, [0, 4, 2, 9, 9]), [true, false, false, true, true]);
    }
}
