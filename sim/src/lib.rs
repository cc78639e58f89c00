//! Cycle-accurate simulation and verification of icelet netlists.
//!
//! - [`Simulator`] steps any design: [`Sim`] runs a netlist, and [`Verilator`] runs Verilog files.
//! - [`stream()`] sends inputs through a core on any [`Engine`].

pub mod board;
mod circuit;
pub mod energy;
mod observed;
mod scalar;
mod simulator;
mod stream;
mod verilog;

pub use observed::Observed;
pub use scalar::Sim;
pub use simulator::{Accesses, Activity, Pin, Simulator};
pub use stream::{Engine, Plan, Run, stream, stream_through};
pub use verilog::{Build, Sources, Verilator, lint};
