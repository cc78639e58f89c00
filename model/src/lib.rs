//! Float and integer models for icelet: importers, data readers, quantisers and golden inference.
//!
//! A trained model becomes a [`float::Network`]. A quantiser turns that into an integer model, whose [`Golden`]
//! arithmetic is what the hardware must match bit for bit. A [`Model`] holds both, and is what an `.icelet` file stores.

pub mod attachment;
pub mod data;
pub mod file;
pub mod fixed;
pub mod float;
pub mod golden;
pub mod import;
mod layout;
mod model;
mod nearest_plane;
mod quantise;
pub mod recurrent;
pub mod score;
pub mod tcn;
pub mod tsetlin;

pub use golden::Golden;
pub use model::{Integer, Model, Outputs};
pub use quantise::Formats;
