//! Runs yosys, nextpnr and IceStorm on icelet designs and reads their results.
//!
//! A [`Recipe`] holds the tools' arguments, which [`implement`] runs and a generated Makefile repeats. [`measure`]
//! does the same for a bare netlist.

mod implement;
pub mod measure;
mod recipe;
mod report;

pub use implement::{Implementation, ToolVersion, implement};
pub use recipe::{Recipe, SEEDS, Step, Weights};
pub use report::{Hop, Timing};
