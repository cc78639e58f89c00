//! Blocks that the cores and boards share.

pub mod booth;
pub mod dsp;
pub(crate) mod memory;
pub mod mitchell;
pub(crate) mod pipeline;
pub mod spram;
pub mod stream;
pub(crate) mod table;
