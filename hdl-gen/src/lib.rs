//! A typed netlist IR, its Verilog printer, and icelet's cores, links and board tops.
