//! Blocks that the cores and boards share.

pub mod booth;
pub mod dsp;
pub mod mitchell;
pub mod spram;
pub mod stream;
