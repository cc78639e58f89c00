//! The `icelet` command.

use std::process::ExitCode;

use icelet::commands::Cli;
use icelet_base::CheckFailed;

fn main() -> ExitCode {
    let cli = Cli::from_words(std::env::args_os());
    let _ = ctrlc::set_handler(|| {
        icelet_base::tools::stop_all();
        icelet_base::files::discard_unfinished();
        std::process::exit(130);
    });
    match cli.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let check_failed = error.is::<CheckFailed>();
            eprintln!("{}: {error:#}", if check_failed { "failed" } else { "error" });
            ExitCode::from(if check_failed { 1 } else { 2 })
        }
    }
}
