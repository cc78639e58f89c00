//! The arguments of every tool, in one place for `icelet build` and for the generated Makefile.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use icelet_base::Tool;
use icelet_base::files::{self, Scratch};
use icelet_hdl::device::Device;
use itertools::Itertools;

/// The placer's seeds, tried in this order until timing closes.
pub const SEEDS: [u32; 8] = [1, 2, 3, 4, 5, 6, 7, 8];

/// How a folder of Verilog becomes a flash image.
///
/// Every path is relative to that folder. So the result does not depend on where the folder is, and tools that are
/// built for WebAssembly can reach the files.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// What the flash image is called, without `.bin`.
    pub name: String,
    /// The top module.
    pub top: String,
    /// The Verilog files.
    pub sources: Vec<String>,
    /// The chip. A UL640 is sized as an LP1K, which has the same cells, and timed as a UP5K, which has the same speed.
    pub device: Device,
    /// nextpnr's name for the UP5K package.
    pub package: String,
    /// The `.pcf` file.
    pub constraints: Option<String>,
    /// The frequency at which timing must close.
    pub required_mhz: f64,
    /// What follows the bitstream in the flash.
    pub weights: Option<Weights>,
}

/// A file that goes into the flash image after the bitstream.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The file.
    pub file: String,
    /// Its address in the flash.
    pub offset: usize,
}

/// One run of a tool.
#[derive(Clone, Debug)]
pub struct Step {
    /// The program.
    pub tool: Tool,
    /// Its arguments.
    pub arguments: Vec<String>,
}

impl Recipe {
    /// The folder of everything that the tools write.
    pub const OUTPUT: &str = "build";
    /// The synthesised design.
    pub const NETLIST: &str = "build/netlist.json";
    /// nextpnr's count of the packed cells.
    pub const SIZE_REPORT: &str = "build/size.json";
    /// nextpnr's timing analysis.
    pub const TIMING_REPORT: &str = "build/timing.json";
    /// The placed and routed design.
    pub const ROUTED: &str = "build/routed.asc";
    /// What nextpnr says as it packs.
    pub const SIZE_LOG: &str = "build/size.log";
    /// What nextpnr says as it places and routes.
    pub const ROUTING_LOG: &str = "build/nextpnr.log";
    const SYNTHESIS_LOG: &str = "build/yosys.log";
    /// The netlist without the oscillators, for the LP1K, which has none.
    const FABRIC: &str = "build/fabric.json";

    /// A scratch folder with `sources` in it, each a name and its text, and a recipe for them with no board.
    pub(crate) fn bare(top: &str, sources: &[(String, String)]) -> Result<(Scratch, Self)> {
        let folder = Scratch::new()?;
        std::fs::create_dir(folder.path().join(Self::OUTPUT))?;
        sources.iter().try_for_each(|(name, text)| files::write(&folder.path().join(name), text))?;
        let modules = sources.iter().map(|(name, _)| name).filter(|name| name.ends_with(".v"));
        let recipe = Self {
            name: top.to_owned(),
            top: top.to_owned(),
            sources: modules.sorted().map(|name| format!("./{name}")).collect(),
            device: Device::Up5k,
            package: "sg48".into(),
            constraints: None,
            required_mhz: 48.0,
            weights: None,
        };
        Ok((folder, recipe))
    }

    /// Fails, as bad usage, unless the tools that make a bitstream are there.
    pub fn find_tools() -> Result<()> {
        [Tool::YOSYS, Tool::NEXTPNR, Tool::ICEPACK].iter().try_for_each(|tool| tool.find().map(drop))
    }

    /// Every file that the tools can leave.
    pub fn products(&self) -> Vec<String> {
        let reports = [Self::SYNTHESIS_LOG, Self::SIZE_LOG, Self::SIZE_REPORT, Self::ROUTING_LOG, Self::TIMING_REPORT];
        let designs = [Self::NETLIST, Self::FABRIC, Self::ROUTED];
        reports.into_iter().chain(designs).map(String::from).chain(self.image()).collect()
    }

    /// The flash image: the bitstream, then any weights. No open tool makes one for the UL640.
    pub fn image(&self) -> Option<String> {
        (self.device == Device::Up5k).then(|| format!("{}/{}.bin", Self::OUTPUT, self.name))
    }

    /// Verilog to [`NETLIST`](Self::NETLIST).
    pub fn synthesise(&self) -> Step {
        self.synthesise_then(&match self.device {
            Device::Up5k => format!("write_json {}", Self::NETLIST),
            Device::Ul640 => format!("write_json {}; delete t:SB_?FOSC; write_json {}", Self::NETLIST, Self::FABRIC),
        })
    }

    /// Never with `-dsp`, which rewrites the mode of an instantiated SB_MAC16 without a word.
    pub(crate) fn synthesise_then(&self, output: &str) -> Step {
        let script = format!("synth_ice40 -top {}; {output}", self.top);
        Step::new(Tool::YOSYS, &["-q", "-l", Self::SYNTHESIS_LOG, "-p", &script]).and(&self.sources)
    }

    /// The netlist to [`SIZE_REPORT`](Self::SIZE_REPORT), whether or not it fits.
    pub fn size(&self) -> Step {
        let chip = match self.device {
            Device::Up5k => self.on_up5k(),
            Device::Ul640 => Step::new(Tool::NEXTPNR, &["-q", "--lp1k", "--package", "tq144", "--json", Self::FABRIC]),
        };
        chip.and(["--pack-only", "--report", Self::SIZE_REPORT, "-l", Self::SIZE_LOG])
    }

    /// The netlist to [`TIMING_REPORT`](Self::TIMING_REPORT), and for a UP5K to [`ROUTED`](Self::ROUTED). It takes
    /// `--seed N` as well, and fails if timing does not close.
    pub fn route(&self) -> Step {
        let frequency = format!("{:.3}", self.required_mhz);
        let timed = self.on_up5k().and(["--freq", &frequency, "--report", Self::TIMING_REPORT]);
        timed.and(["-l", Self::ROUTING_LOG]).and(self.image().iter().flat_map(|_| ["--asc", Self::ROUTED]))
    }

    /// The routed design to the bitstream at the start of the [`image`](Self::image).
    pub fn pack(&self) -> Option<Step> {
        Some(Step::new(Tool::ICEPACK, &[Self::ROUTED, &self.image()?]))
    }

    fn on_up5k(&self) -> Step {
        let step = Step::new(Tool::NEXTPNR, &["-q", "--up5k", "--package", &self.package, "--json", Self::NETLIST]);
        let pins_are_elsewhere = (self.device != Device::Up5k).then_some("--pcf-allow-unconstrained");
        step.and(self.constraints.iter().flat_map(|file| ["--pcf", file].into_iter().chain(pins_are_elsewhere)))
    }
}

impl Step {
    pub(crate) fn new(tool: Tool, arguments: &[&str]) -> Self {
        Self { tool, arguments: Vec::new() }.and(arguments)
    }

    pub(crate) fn and(mut self, more: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.arguments.extend(more.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    /// The command, to be run in `folder`.
    pub fn command(&self, folder: &Path) -> Result<Command> {
        let mut command = Command::new(std::path::absolute(self.tool.find()?)?);
        command.args(&self.arguments).current_dir(folder);
        Ok(command)
    }
}
