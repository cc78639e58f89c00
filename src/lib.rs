//! icelet turns a tiny trained model into a verified iCE40 design.
//!
//! This crate is the command, and the parts that join the libraries below it: [`icelet_model`] for models and data,
//! [`icelet_hdl`] for hardware, [`icelet_sim`] for simulation, [`icelet_flow`] for synthesis and [`icelet_train`] for
//! training.

pub mod commands;
pub mod doubts;
pub mod driver;
pub mod energy;
pub mod folder;
pub mod learn;
pub mod levels;
pub mod options;
pub mod report;
pub mod results;
#[cfg(feature = "rust-hdl")]
pub mod rust_hdl;
pub mod summary;
mod templates;
pub mod terminal;
mod trained;
