//! A typed netlist IR, its Verilog printer, and icelet's cores, links and board tops.
//!
//! Hardware is described with the [`build`] API, which yields an [`ir::Netlist`]. The [`verilog`] printer and the
//! simulator both work from that one netlist.

pub mod blocks;
pub mod board;
pub mod build;
pub mod cores;
pub mod device;
pub mod ir;
pub mod resources;
pub mod verilog;
