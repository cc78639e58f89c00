//! The subcommands, a file for each.

pub mod build;
pub mod completions;
pub mod demo;
pub mod energy;
pub mod generate;
pub mod import;
pub mod info;
pub mod new;
pub mod run;
pub mod search;
pub mod train;
pub mod tune;
pub mod verify;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use icelet_base::{Progress, files};

use crate::options::{shape, up_to};
use crate::terminal::Terminal;

/// Turns a tiny trained model into a verified iCE40 design
#[derive(Debug, Parser)]
#[command(name = "icelet", version, max_term_width = 110)]
#[command(after_help = "Start with `icelet demo`.\n\
    Exit status: 0 done; 1 a check failed (mismatch, hang, does not fit, timing); \
    2 bad input, bad usage or a missing tool.")]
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
    Demo(Box<demo::Command>),
    Import(Box<import::Command>),
    New(Box<new::Command>),
    Train(Box<train::Command>),
    Tune(Box<tune::Command>),
    Search(Box<search::Command>),
    Info(Box<info::Command>),
    Run(Box<run::Command>),
    Generate(Box<generate::Command>),
    Verify(Box<verify::Command>),
    Build(Box<build::Command>),
    Energy(Box<energy::Command>),
    Completions(completions::Command),
}

impl Cli {
    /// Reads a command line. Bad usage, `--help` and `--version` print their text and exit.
    pub fn from_words(words: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> Self {
        let mut grammar = Self::command();
        let matches = grammar.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
        let (name, given) = matches.subcommand().expect("clap requires one");
        let subcommand = grammar.find_subcommand_mut(name).expect("it was just matched");
        if let Some(misfit) =
            shape::option_of_another_kind(subcommand, given).or_else(|| output_over_input(name, given))
        {
            subcommand.error(ErrorKind::ArgumentConflict, misfit).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    /// Runs the subcommand.
    pub fn run(self) -> Result<()> {
        rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0)).use_current_thread().build_global()?;
        self.command.run(&Terminal::new(self.json))
    }
}

/// Says so if the subcommand would write a file that it reads, or a CSV into a folder of recordings that it reads.
/// `tune` may replace its model.
fn output_over_input(subcommand: &str, given: &ArgMatches) -> Option<String> {
    let ids = given.ids().map(|id| id.as_str()).filter(|&id| (subcommand, id) != ("tune", "model"));
    let (outputs, inputs): (Vec<_>, Vec<_>) = ids.partition(|id| ["output", "plot", "junit", "wave"].contains(id));
    let paths = |id| given.try_get_many::<PathBuf>(id).into_iter().flatten().flatten();
    let read: Vec<_> = inputs.into_iter().flat_map(paths).flat_map(|path| path.canonicalize()).collect();
    let is_read = |path: &Path| path.canonicalize().is_ok_and(|path| read.contains(&path));
    outputs.into_iter().flat_map(paths).find_map(|path| {
        let shown = path.display();
        if path.is_file() && is_read(path) {
            return Some(format!("{shown} is both an input and an output; name another output"));
        }
        (files::extension(path) == "csv" && is_read(&path.with_file_name(".")))
            .then(|| format!("{shown} would lie among the recordings that are read; put it in another folder"))
    })
}

impl Command {
    fn run(self, terminal: &Terminal) -> Result<()> {
        terminal.stage("starting", None);
        match self {
            Self::Demo(command) => command.run(terminal),
            Self::Import(command) => command.run(terminal),
            Self::New(command) => command.run(terminal),
            Self::Train(command) => command.run(terminal),
            Self::Tune(command) => command.run(terminal),
            Self::Search(command) => command.run(terminal),
            Self::Info(command) => command.run(terminal),
            Self::Run(command) => command.run(terminal),
            Self::Generate(command) => command.run(terminal),
            Self::Verify(command) => command.run(terminal),
            Self::Build(command) => command.run(terminal),
            Self::Energy(command) => command.run(terminal),
            Self::Completions(command) => command.run(terminal),
        }
    }
}
