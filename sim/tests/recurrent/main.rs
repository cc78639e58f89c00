//! The recurrent quantiser, its golden model, and the core with its blocks.

mod networks;
mod quantiser;
