//! Proof below the Verilog: the synthesised netlist, and the bitstream itself.

pub mod bitstream;
