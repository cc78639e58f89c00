//! Runs ONNX's backend tests on the float engine: `cargo run --example onnx_backend_tests -- FOLDER`.
//!
//! FOLDER holds a folder for each test. The exit status is 1 if any gives a wrong result.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use icelet_model::import::conformance::{Outcome, backend_test};

fn main() -> Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).context("name the folder of tests")?);
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut tests: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    tests.retain(|test| test.join("model.onnx").exists());
    tests.sort();
    ensure!(!tests.is_empty(), "{} holds no tests", folder.display());

    let (mut passed, mut refused, mut wrong) = (0, 0, 0);
    for test in &tests {
        let (count, verdict) = match backend_test(test) {
            Ok(Outcome::Passed(error)) => (&mut passed, format!("passed, largest error {error:.1e}")),
            Ok(Outcome::Refused(reason)) => (&mut refused, format!("refused: {reason:#}")),
            Err(fault) => (&mut wrong, format!("WRONG: {fault:#}")),
        };
        *count += 1;
        println!("{:36} {verdict}", test.strip_prefix(&folder)?.display());
    }
    println!("{passed} passed, {refused} refused, {wrong} wrong");
    ensure!(wrong == 0, "the float engine disagrees with ONNX");
    Ok(())
}
