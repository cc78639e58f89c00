//! `icelet generate`.

use anyhow::{Result, bail};

use crate::terminal::Terminal;

/// Write Verilog, constraints, testbenches and a Makefile
#[derive(Debug, clap::Args)]
pub struct Command {}

impl Command {
    /// Runs it.
    pub fn run(self, _terminal: &Terminal) -> Result<()> {
        bail!("not built yet")
    }
}
