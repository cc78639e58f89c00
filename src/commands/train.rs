//! `icelet train`.

use anyhow::{Result, bail};

use crate::terminal::Terminal;

/// Train a model and quantise it
#[derive(Debug, clap::Args)]
pub struct Command {}

impl Command {
    /// Runs it.
    pub fn run(self, _terminal: &Terminal) -> Result<()> {
        bail!("not built yet")
    }
}
