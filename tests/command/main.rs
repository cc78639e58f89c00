//! The `icelet` command, run as a user runs it.
//!
//! Besides the FPGA tools these need make, FuseSoC, and a `python3` (or `PYTHON`) with cocotb and cocotbext-axi.

mod bad_input;
mod batteryless;
mod building;
mod demos;
mod energy;
mod forgeries;
mod manual;
mod model_file;
mod outputs;
mod replacing;
mod signals;
mod standalone;
mod training;
mod user;
mod verifying;
