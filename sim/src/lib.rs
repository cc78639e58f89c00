//! Cycle-accurate simulation and verification of icelet netlists.
//!
//! - [`Simulator`] steps any design: [`Sim`] runs a netlist, and [`Verilator`] and [`Icarus`] run Verilog files.
//! - [`stream()`] sends inputs through a core on any [`Engine`], and [`record`] writes their waveform.
//! - [`verify::verify`] holds the netlist and the Verilog to the golden model.

pub mod board;
mod circuit;
mod compare;
pub mod energy;
mod lanes;
mod machine;
mod observed;
mod sim;
mod simulator;
mod stream;
pub mod verify;
mod verilog;
mod wave;

pub use compare::Mismatch;
pub use observed::Observed;
pub use sim::Sim;
pub use simulator::{Accesses, Activity, Pin, Simulator};
pub use stream::{Engine, Plan, Run, stream, stream_through};
pub use verilog::{Build, Icarus, Sources, Verilator, lint};
pub use wave::{Recording, Wave, Waveform, record};
