//! `generate`, `build` and the lower levels of `verify`, run as a user runs them.
//!
//! Besides the FPGA tools these need make, FuseSoC, and a `python3` (or `PYTHON`) with cocotb and cocotbext-axi.

mod build;
mod desk;
mod replacing;
mod standalone;
