//! `icelet completions`.

use std::fmt::{self, Display};

use anyhow::Result;
use clap::CommandFactory;
use serde::Serialize;

use super::Cli;
use crate::terminal::Terminal;

/// Print a shell's completion script
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples, each for the shell's start-up file:\n  \
    eval \"$(icelet completions bash)\"\n  \
    eval \"$(icelet completions zsh)\"    # after compinit\n  \
    icelet completions fish | source")]
pub struct Command {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

#[derive(Serialize)]
struct Completions {
    script: String,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "icelet", &mut script);
        terminal.show(&Completions { script: String::from_utf8(script)? });
        Ok(())
    }
}

impl Display for Completions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.script)
    }
}
