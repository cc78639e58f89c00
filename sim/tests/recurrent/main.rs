//! The recurrent quantiser, its golden model, and the core with its blocks.

mod blocks;
mod core;
mod networks;
mod quantiser;
