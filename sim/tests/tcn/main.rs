//! The TCN quantiser, its golden model, Mitchell's multiplier and the core.

mod core;
mod mitchell;
mod networks;
mod quantiser;
