//! `icelet generate`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use icelet_base::{Progress, fail};
use icelet_hdl::device::Resources;
use icelet_hdl::resources;
use icelet_model::Model;
use itertools::Itertools;
use serde::Serialize;

use crate::doubts;
use crate::folder::{Changes, Design, Folder, Origin};
use crate::options::hardware::Hardware;
use crate::terminal::Terminal;

/// Write Verilog, constraints, testbenches and a Makefile
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  icelet generate model.icelet -o design --board upduino\n  make -C design simulate")]
pub struct Command {
    /// The .icelet file
    model: PathBuf,

    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Replace generated files even if they have been edited
    #[arg(long)]
    force: bool,

    /// Write nothing, and exit 1 if the folder is not what these options give
    #[arg(long, conflicts_with = "force")]
    check: bool,

    #[command(flatten)]
    hardware: Hardware,
}

#[derive(Serialize)]
struct Generated {
    folder: String,
    core: String,
    board: String,
    files: Vec<String>,
    #[serde(flatten)]
    changes: Changes,
    /// Of the whole chip.
    estimate: Resources,
    shortfalls: Vec<String>,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let (model, directory) = (Model::load(&self.model)?, &self.output);
        terminal.stage("designing", None);
        let origin = Origin::of(directory);
        let hardware = &origin.renewed(&self.hardware, terminal);
        let is_as_built = |&limit: &f64| {
            let folder = Design::new(&model, hardware, Some(limit)).and_then(|design| Folder::new(&design));
            folder.and_then(|folder| folder.compare(directory)).is_ok_and(|changes| changes.is_empty())
        };
        let design = Design::new(&model, hardware, origin.clock_limit_hz.filter(is_as_built))?;
        design.check_estimate(&design.core.netlist)?;
        let folder = Folder::new(&design)?;
        let changes =
            if self.check { folder.compare(directory)? } else { folder.install(directory, None, self.force)? };
        if self.check && !changes.is_empty() {
            let note =
                |path: &String| if changes.edited.contains(path) { format!("{path} (edited)") } else { path.clone() };
            let paths = changes.written.iter().chain(&changes.removed).map(note).join(", ");
            let remedy =
                if changes.edited.is_empty() { "without --check" } else { "with --force, which discards edits" };
            let remedy = origin.difference(&model, hardware).unwrap_or(format!("Run this again {remedy}"));
            fail!("{} is out of date: {paths}. {remedy}", directory.display());
        }
        let estimate = resources::estimate(&design.board.wrapper);
        terminal.show(&Generated {
            folder: directory.display().to_string(),
            core: design.core.netlist.top().module.clone(),
            board: design.board.plan.board.title.clone(),
            files: folder.files.into_keys().collect(),
            changes,
            estimate,
            shortfalls: design.core.device.shortfalls(estimate),
        });
        doubts::about_building(&design).for_each(|doubt| terminal.remark(doubt));
        Ok(())
    }
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { folder, core, board, changes, .. } = self;
        if changes.is_empty() {
            return write!(f, "{folder} is up to date");
        }
        let (written, removed) = (changes.written.len(), changes.removed.len());
        writeln!(f, "{folder}: {core} on the {board}; {written} files written, {removed} removed")?;
        self.shortfalls.iter().try_for_each(|over| writeln!(f, "By the estimate, with its link {over}."))?;
        write!(f, "Start with datasheet.md. In that folder, `make simulate` tests the core and `make` builds it.")
    }
}
