//! The subcommands, a file for each.

pub mod build;
pub mod generate;
pub mod search;
pub mod train;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::options::up_to;
use crate::terminal::Terminal;

/// Turns a tiny trained model into a verified iCE40 design
#[derive(Debug, Parser)]
#[command(name = "icelet", version, max_term_width = 110)]
#[command(after_help = "Start with `icelet demo`.\n\
    Exit status: 0 done; 1 a check failed (mismatch, hang, does not fit, timing); 2 bad input, bad usage or a missing tool.")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the result as one JSON object
    #[arg(long, global = true, help_heading = "General")]
    json: bool,

    /// The most threads to use [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = up_to(1024), help_heading = "General")]
    jobs: Option<usize>,
}

#[derive(Debug, Subcommand)]
enum Command {
    Train(Box<train::Command>),
    Search(Box<search::Command>),
    Generate(Box<generate::Command>),
    Build(Box<build::Command>),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  icelet completions bash > ~/.local/share/bash-completion/completions/icelet")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Cli {
    /// Runs the subcommand.
    pub fn run(self) -> Result<()> {
        rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0)).use_current_thread().build_global()?;
        let terminal = &Terminal::new(self.json);
        match self.command {
            Command::Train(command) => command.run(terminal),
            Command::Search(command) => command.run(terminal),
            Command::Generate(command) => command.run(terminal),
            Command::Build(command) => command.run(terminal),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "icelet", &mut script);
                Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
            }
        }
    }
}
