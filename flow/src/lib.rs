//! Runs yosys, nextpnr and IceStorm on icelet designs and reads their results.
