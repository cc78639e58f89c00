//! Runs yosys, nextpnr and IceStorm on icelet designs and reads their results.
//!
//! A [`Recipe`] holds the tools' arguments, which [`implement`] runs and a generated Makefile repeats. [`measure`]
//! does the same for a bare netlist. [`Chip`] goes the other way, from a bitstream back to Verilog.

mod chip;
mod congestion;
mod implement;
pub mod measure;
mod recipe;
mod report;

pub use chip::Chip;
pub use implement::{Implementation, Outcome, ToolVersion, implement, synthesise};
pub use recipe::{Recipe, SEEDS, Step, Weights};
pub use report::{Hop, Timing};
