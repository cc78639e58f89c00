//! The `icelet` command.

use std::process::ExitCode;

use anyhow::Context;
use icelet::commands::Cli;
use icelet_base::{CheckFailed, interrupt};

fn main() -> ExitCode {
    let cli = Cli::from_words(std::env::args_os());
    let outcome = interrupt::clean_up_on_signals().context("cannot handle signals").and_then(|()| cli.run());
    let _until_the_exit = interrupt::defer();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let check_failed = error.is::<CheckFailed>();
            eprintln!("{}: {error:#}", if check_failed { "failed" } else { "error" });
            ExitCode::from(if check_failed { 1 } else { 2 })
        }
    }
}
