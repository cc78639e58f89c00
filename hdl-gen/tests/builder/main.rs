//! The builder's errors and the printer's text. What the operators compute is tested against Verilator in `icelet-sim`.

mod mistakes;
mod printing;
