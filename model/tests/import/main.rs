//! The importers, against PyTorch's and Keras's own outputs and against files that are wrong.

mod frameworks;
mod fuzz;
mod graphs;
mod keras;
mod limits;
mod onnx;

use std::path::{Path, PathBuf};

use icelet_model::import;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/fixtures").join(name)
}

/// Every model among the fixtures that has one of these extensions.
fn models(extensions: &[&str]) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fixture("").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| extensions.iter().any(|extension| path.extension().is_some_and(|own| own == *extension)));
    paths.sort();
    paths
}

#[track_caller]
fn assert_refused(model: &[u8], words: &[&str]) {
    let said = format!("{:#}", import::from_bytes(model, &fixture("")).expect_err("a refusal"));
    assert!(words.iter().all(|word| said.contains(word)), "{words:?} are not all in: {said}");
}
