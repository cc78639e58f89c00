//! The chip that a bitstream configures, as Verilog that can be simulated through its pins.
//!
//! IceStorm's `icebox_vlog` recovers the logic, I/O and block RAM. It leaves out the DSPs, SPRAMs and oscillators
//! without a word, so those are restored here from the configuration bits and IceStorm's chip database.

mod clock;
mod configuration;
mod contents;
mod database;
mod fabric;
mod hard_blocks;
mod pads;

use anyhow::Result;
use icelet_base::files::{self, Scratch};
use icelet_base::{Tool, fail, tools};
use icelet_hdl::board::Plan;
use icelet_hdl::ir::Netlist;
use itertools::Itertools;

use crate::recipe::Step;
use configuration::Configuration;
use database::Database;
use fabric::Fabric;

/// A UP5K, configured by a bitstream.
pub struct Chip {
    configuration: Configuration,
    database: Database,
    fabric: Fabric,
    /// The oscillators that drive their global networks.
    oscillators: Vec<&'static str>,
}

impl Chip {
    /// The name of the module that [`verilog`](Self::verilog) gives.
    pub const MODULE: &str = "chip";

    /// Reads the bitstream at the start of a flash image. One that is damaged is a failed check.
    pub fn unpack(image: &[u8]) -> Result<Self> {
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        let mut recover = Step::new(Tool::ICEBOX_VLOG, &["chip.asc"]).command(folder)?;
        let database = Database::read()?;
        files::write(&folder.join("chip.bin"), image)?;
        let unpacked = tools::output(&mut Step::new(Tool::ICEUNPACK, &["chip.bin", "chip.asc"]).command(folder)?)?;
        if !unpacked.status.success() {
            fail!("the bitstream is damaged: {}", tools::last_words(&unpacked));
        }
        let text = std::fs::read_to_string(folder.join("chip.asc"))?;
        let configuration = Configuration::parse(&text)?;
        // `icebox_vlog` takes an oscillator for a pad, and would short the clock to whatever is really on that pad.
        let feed = |kind: &str| database.oscillator_feed(kind).filter(|&feed| text.contains(feed));
        let oscillators: Vec<_> = ["HFOSC", "LFOSC"].into_iter().filter(|kind| feed(kind).is_some()).collect();
        let without =
            oscillators.iter().filter_map(|kind| feed(kind)).fold(text.clone(), |text, feed| text.replace(feed, ""));
        files::write(&folder.join("chip.asc"), without)?;
        let fabric = Fabric::parse(&String::from_utf8_lossy(&tools::run(&mut recover)?.stdout))?;
        Ok(Self { configuration, database, fabric, oscillators })
    }

    /// The chip on the board of `plan`, as a module with the ports of a board design's top.
    ///
    /// `clk` stands for the output of the clock source. It is a failed check if the bitstream sets that source to
    /// another frequency than the plan's, or uses a pin that the plan does not.
    pub fn verilog(&self, plan: &Plan) -> Result<String> {
        let (clock, pads) = (clock::model(self, plan)?, pads::connect(self, plan)?);
        let ports = clock.ports.iter().chain(&pads.ports).join(", ");
        let statements = [&self.fabric.statements, &hard_blocks::restore(self), &clock.statements, &pads.statements];
        Ok(format!("module {} ({ports});\n{}\nendmodule\n", Self::MODULE, statements.into_iter().flatten().join("\n")))
    }

    /// Fails unless the block RAMs start with every word of the memories of `netlist`.
    pub fn check_memories(&self, netlist: &Netlist) -> Result<()> {
        let in_use = self.fabric.statements.iter().filter(|line| line.starts_with("SB_RAM40_4K")).count();
        contents::check(netlist, &self.configuration.block_rams, in_use)
    }
}

/// Some of the recovered module.
#[derive(Default)]
struct Part {
    ports: Vec<String>,
    statements: Vec<String>,
}
