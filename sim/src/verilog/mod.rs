//! The simulators that run Verilog text.

mod cache;
mod icarus;
mod verilator;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
pub use icarus::Icarus;
use icelet_base::{fail, files, tools};
use icelet_hdl::ir::Netlist;
use itertools::Itertools;
pub(crate) use verilator::Verilated;
pub use verilator::{Build, Verilator, lint};

/// The largest Verilog file that is read.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// Keeps out of yosys's cell models the syntax that Verilator and Icarus refuse.
const CELL_MODELS_FLAG: &str = "-DNO_ICE40_DEFAULT_ASSIGNMENTS";

/// The Verilog of a design. Yosys's models supply any iCE40 primitives that it uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    /// The top module. Its clock is the port `clk`.
    pub top: String,
    /// File names, without folders, and contents. A `.vh` file is only there to be included.
    pub files: Vec<(String, String)>,
}

impl Sources {
    /// A netlist's Verilog.
    pub fn of(netlist: &Netlist) -> Self {
        let files = icelet_hdl::verilog::print(netlist).into_iter().map(|file| (file.name, file.text)).collect();
        Self { top: netlist.top().module.clone(), files }
    }

    /// These files, as they now are.
    pub fn read(top: &str, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let read = |path: &Path| {
            let text = String::from_utf8_lossy(&files::read(path, MAX_FILE_BYTES)?).into_owned();
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            Ok((name, text.trim_start_matches('\u{feff}').to_owned()))
        };
        let files = paths.into_iter().map(|path| read(path.as_ref())).collect::<Result<_>>()?;
        Ok(Self { top: top.to_owned(), files })
    }

    /// Every `.v` and `.vh` file in a folder.
    pub fn in_folder(top: &str, folder: &Path) -> Result<Self> {
        let paths: Vec<PathBuf> = std::fs::read_dir(folder)
            .and_then(|entries| entries.map_ok(|entry| entry.path()).collect())
            .with_context(|| format!("cannot read {}; `generate` makes such a folder", folder.display()))?;
        let is_verilog = |path: &&PathBuf| {
            let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !hidden && path.extension().is_some_and(|end| end == "v" || end == "vh")
        };
        let sources = Self::read(top, paths.iter().filter(is_verilog).sorted())?;
        ensure!(
            !sources.files.is_empty(),
            "{} has no Verilog files: name a folder made by `generate`",
            folder.display()
        );
        Ok(sources)
    }

    /// Yosys's models of the iCE40 primitives, if the design may use any.
    fn cell_models(&self) -> Result<Option<PathBuf>> {
        let uses_cells = self.files.iter().any(|(_, text)| text.contains("SB_") || text.contains("ICESTORM_"));
        uses_cells.then(tools::ice40_cell_models).transpose()
    }

    /// Copies the files to `folder`, and runs a compiler on them there. Its refusal is a failed check.
    fn compile(&self, folder: &Path, command: &mut Command, complaint: &str) -> Result<Output> {
        for (name, text) in &self.files {
            files::write(&folder.join(name), text)?;
        }
        let names = self.files.iter().map(|(name, _)| name).filter(|name| !name.ends_with(".vh"));
        let done = tools::output(command.current_dir(folder).args(names.map(|name| Path::new(".").join(name))))?;
        if !done.status.success() {
            fail!("{complaint}:\n{}", String::from_utf8_lossy(&done.stderr).lines().take(40).join("\n"));
        }
        Ok(done)
    }
}
