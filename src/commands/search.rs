//! `icelet search`.

use anyhow::{Result, bail};

use crate::terminal::Terminal;

/// Search shapes and bit-widths for the cheapest design
#[derive(Debug, clap::Args)]
pub struct Command {}

impl Command {
    /// Runs it.
    pub fn run(self, _terminal: &Terminal) -> Result<()> {
        bail!("not built yet")
    }
}
