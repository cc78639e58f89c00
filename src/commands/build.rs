//! `icelet build`.

use anyhow::{Result, bail};

use crate::terminal::Terminal;

/// Generate, then run yosys, nextpnr and icepack
#[derive(Debug, clap::Args)]
pub struct Command {}

impl Command {
    /// Runs it.
    pub fn run(self, _terminal: &Terminal) -> Result<()> {
        bail!("not built yet")
    }
}
