//! What a netlist will use of a device, without synthesis.
