//! Recurrent networks in integers.
//!
//! A [`Program`] is a list of vector [`Operation`]s, each a sum of products followed by a shift and a function. Every
//! cell and dense layer becomes such operations, so RNN, GRU and LSTM differ only in data. [`quantise`] makes one from
//! a float network.

mod architecture;
mod check;
mod golden;
mod lanes;
mod program;
mod quantiser;

pub use architecture::Architecture;
pub use program::{Function, Layer, Operation, Program, Source, State, Term};
pub use quantiser::{Calibration, Options, Quantised, Scheme, quantise};
