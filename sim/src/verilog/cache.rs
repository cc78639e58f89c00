//! Built files, kept under a hash of everything that went into them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use icelet_base::files::Scratch;
use sha2::{Digest, Sha256};

/// The variable that names the cache's folder.
const VARIABLE: &str = "ICELET_CACHE";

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
    let path = folder.join(&format!("{:x}", hash.finalize())[..32]).with_extension(extension);
    if path.exists() {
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
        }
        anyhow::Ok(())
    })();
    let _ = fs::remove_file(path.with_extension("lock"));
    built.map(|()| path)
}

fn folder() -> Result<PathBuf> {
    let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let folder = named.or_else(|| Some(dirs::cache_dir()?.join("icelet")));
    Ok(std::path::absolute(folder.with_context(|| format!("there is no cache folder: set {VARIABLE} to one"))?)?)
}
