//! The unquantised network: what importers and training produce, and what the quantisers start from.

mod activation;
mod cell;
mod engine;
mod network;

pub use activation::{Activation, softmax};
pub use cell::{Cell, CellKind, Gate, State, Step, Term};
pub(crate) use network::diagonal;
pub use network::{Conv, Dense, Layer, Layout, Network, Op, Pool};
