//! Tests of the data readers and the scores.

mod arrays;
mod recordings;
mod scores;

use std::path::PathBuf;

use tempfile::TempDir;

/// A file in a folder that lasts as long as the first value.
fn file(name: &str, contents: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    (folder, path)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: anyhow::Result<T>, words: &[&str]) {
    let message = format!("{:#}", result.unwrap_err());
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not all in: {message}");
}
