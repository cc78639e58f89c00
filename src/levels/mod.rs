//! Checking a design after synthesis: as a netlist, and as a bitstream.
