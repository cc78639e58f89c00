//! Finding and running the external programs.

use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::files::Scratch;
use crate::{interrupt, processes};

/// An external program. It is looked up on `PATH` unless its environment variable names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tool {
    /// Its usual name.
    pub program: &'static str,
    /// The environment variable that overrides the name, as in the generated Makefile.
    pub variable: &'static str,
    /// The Debian package that has it.
    pub package: &'static str,
}

#[allow(missing_docs)]
impl Tool {
    pub const YOSYS: Self = Self::new("yosys", "YOSYS", "yosys");
    pub const SMTBMC: Self = Self::new("yosys-smtbmc", "SMTBMC", "yosys");
    pub const NEXTPNR: Self = Self::new("nextpnr-ice40", "NEXTPNR", "nextpnr-ice40");
    pub const ICEPACK: Self = Self::new("icepack", "ICEPACK", "fpga-icestorm");
    pub const ICEUNPACK: Self = Self::new("iceunpack", "ICEUNPACK", "fpga-icestorm");
    pub const ICEBOX_VLOG: Self = Self::new("icebox_vlog", "ICEBOX_VLOG", "fpga-icestorm");
    pub const VERILATOR: Self = Self::new("verilator", "VERILATOR", "verilator");
    pub const IVERILOG: Self = Self::new("iverilog", "IVERILOG", "iverilog");
    pub const VVP: Self = Self::new("vvp", "VVP", "iverilog");
}

impl Tool {
    const fn new(program: &'static str, variable: &'static str, package: &'static str) -> Self {
        Self { program, variable, package }
    }

    /// Where the program is, or an error that says how to get it.
    pub fn find(self) -> Result<PathBuf> {
        let Self { program, variable, package } = self;
        let name = std::env::var_os(variable).filter(|name| !name.is_empty()).unwrap_or(program.into());
        which::which(&name).ok().with_context(|| {
            format!(
                "this step needs {program}, and `{}` was not found: install it (on Debian, `apt-get install {package}`), \
                 or set {variable} to its path",
                name.display()
            )
        })
    }

    /// A command that runs the program.
    pub fn command(self) -> Result<Command> {
        Ok(Command::new(self.find()?))
    }
}

/// Runs a command to its end and returns what it printed, whatever its exit status.
pub fn output(command: &mut Command) -> Result<Output> {
    output_unless(command, || false)
}

/// Like [`output`], but asks `hopeless` every second, and stops the command if it says so.
pub fn output_unless(command: &mut Command, mut hopeless: impl FnMut() -> bool + Send) -> Result<Output> {
    let cannot_run = format!("cannot run {}", command.get_program().display());
    // A tool that is stopped leaves its temporary files behind.
    let temporary = Scratch::new()?;
    command.env("TMPDIR", temporary.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = {
        let _until_it_can_be_found = interrupt::defer();
        command.spawn().context(cannot_run.clone())?
    };
    let id = child.id();
    let (alive, ended) = mpsc::channel::<()>();
    let done = std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_secs(1)) == Err(mpsc::RecvTimeoutError::Timeout) {
                if hopeless() {
                    return processes::stop(id);
                }
            }
        });
        let _until_it_ends = alive;
        child.wait_with_output()
    });
    drop(interrupt::defer());
    done.context(cannot_run)
}

/// Like [`output`], but a failure is an error that quotes the end of what the command printed.
pub fn run(command: &mut Command) -> Result<Output> {
    let done = output(command)?;
    ensure!(
        done.status.success(),
        "{} failed ({}):\n{}",
        command.get_program().display(),
        done.status,
        last_words(&done)
    );
    Ok(done)
}

/// The last lines that a command printed, from its errors if it printed any.
pub fn last_words(done: &Output) -> String {
    let text = String::from_utf8_lossy(if done.stderr.is_empty() { &done.stdout } else { &done.stderr });
    let lines: Vec<_> = text.lines().collect();
    lines[lines.len().saturating_sub(20)..].join("\n")
}

/// The path of a file that a program installs under `share/`, such as `yosys/ice40/cells_sim.v`.
///
/// `variable` overrides it. Otherwise it is looked for beside `tool`, then under `/usr`.
pub fn shared_file(tool: Tool, variable: &str, relative: &str) -> Result<PathBuf> {
    if let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty()) {
        return std::fs::canonicalize(&path).with_context(|| format!("{variable} names {}", path.display()));
    }
    let beside = tool.find().ok().and_then(|program| Some(program.canonicalize().ok()?.parent()?.parent()?.to_owned()));
    let prefixes = beside.into_iter().chain(["/usr/local".into(), "/usr".into()]);
    prefixes.map(|prefix| prefix.join("share").join(relative)).find(|path| path.is_file()).with_context(|| {
        format!(
            "this step needs share/{relative}, which comes with {}: install that, or set {variable} to the file",
            tool.package
        )
    })
}

/// Yosys's Verilog models of the iCE40 primitives.
pub fn ice40_cell_models() -> Result<PathBuf> {
    shared_file(Tool::YOSYS, "ICE40_CELLS", "yosys/ice40/cells_sim.v")
}
