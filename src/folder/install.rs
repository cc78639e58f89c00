//! Putting a folder's files on disk, over an earlier version and among the user's own files.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use icelet_base::files::{self, AtomicFile};
use icelet_base::interrupt;
use itertools::Itertools;
use serde::Serialize;

use super::manifest::{self, Manifest, digest};
use super::{Files, Folder};

const LARGEST_FILE: u64 = 1 << 30;

/// How a directory differs from a [`Folder`].
#[derive(Debug, Default, Serialize)]
pub struct Changes {
    /// The files that are missing or have other contents.
    pub written: Vec<String>,
    /// The files that icelet wrote earlier and no longer makes.
    pub removed: Vec<String>,
    /// Those among both that are not as icelet left them, or were never its own.
    pub edited: Vec<String>,
}

impl Changes {
    /// Whether the directory is up to date.
    pub fn is_empty(&self) -> bool {
        self.written.is_empty() && self.removed.is_empty()
    }

    /// Refuses to lose the user's work in `directory`, unless `force` is set.
    pub fn spare_edits(&self, directory: &Path, force: bool) -> Result<()> {
        ensure!(
            force || self.edited.is_empty(),
            "{} has files that were edited, or that icelet did not write: {}. Choose another folder, or replace them \
             with --force",
            directory.display(),
            self.edited.join(", ")
        );
        Ok(())
    }
}

impl Folder {
    /// What writing this folder to `directory` would change.
    pub fn compare(&self, directory: &Path) -> Result<Changes> {
        let is_folder = directory.is_dir() || !directory.exists();
        ensure!(is_folder, "{} is a file; name a folder for the design", directory.display());
        let (old, new, mut changes) = (Manifest::read(directory), Manifest::of(self), Changes::default());
        for path in new.generated.keys().merge(old.generated.keys()).dedup() {
            let file = directory.join(path);
            let found = file.exists().then(|| files::read(&file, LARGEST_FILE)).transpose()?.as_deref().map(digest);
            let wanted = new.generated.get(path);
            if found.as_ref() != wanted {
                if wanted.is_some() { &mut changes.written } else { &mut changes.removed }.push(path.clone());
                changes
                    .edited
                    .extend(found.filter(|found| old.generated.get(path) != Some(found)).map(|_| path.clone()));
            }
        }
        if (&old.generated, &old.products) != (&new.generated, &new.products) {
            changes.written.push(manifest::FILE.into());
            let is_foreign = |path: &&String| !old.products.contains(path) && directory.join(path).exists();
            changes.edited.extend(new.products.iter().filter(is_foreign).cloned());
        }
        Ok(changes)
    }

    /// Writes the folder to `directory`, with the `products` of a build if there was one.
    ///
    /// Earlier products go unless they are still current. Nothing is touched until every new file is safely on disk
    /// beside its place.
    pub fn install(&self, directory: &Path, products: Option<&Files>, force: bool) -> Result<Changes> {
        let changes = self.compare(directory)?;
        changes.spare_edits(directory, force)?;
        let (old, new) = (Manifest::read(directory), Manifest::of(self));
        let manifest = new.text().into_bytes();
        let generated = changes.written.iter().map(|path| (path, self.files.get(path).unwrap_or(&manifest)));
        // In this order, make finds the products newer than their sources.
        let drafts: Vec<_> = generated
            .chain(products.into_iter().flatten())
            .map(|(path, bytes)| draft(&directory.join(path), bytes))
            .try_collect()?;

        let _until_all_are_in_place = interrupt::defer();
        let outdated = products.is_some() || !changes.is_empty();
        for path in old.products.iter().chain(&new.products).filter(|_| outdated).chain(&changes.removed) {
            remove(&directory.join(path))?;
        }
        drafts.into_iter().try_for_each(AtomicFile::commit)?;
        for emptied in changes.removed.iter().filter_map(|path| Some(path.split_once('/')?.0)) {
            let _ = fs::remove_dir(directory.join(emptied));
        }
        Ok(changes)
    }
}

fn draft(path: &Path, contents: &[u8]) -> Result<AtomicFile> {
    let mut draft = AtomicFile::create(path)?;
    draft
        .write_all(contents)
        .and_then(|()| draft.flush())
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(draft)
}

fn remove(path: &Path) -> Result<()> {
    let removed =
        fs::remove_file(path).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) });
    removed.with_context(|| format!("cannot remove the out-of-date {}", path.display()))
}
