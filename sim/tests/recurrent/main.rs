//! The recurrent quantiser, its golden model, and the core with its blocks.

mod blocks;
mod networks;
mod quantiser;
