//! The links as synthesis and a microcontroller meet them.

mod cost;
mod driver;
#[path = "../firmware/mod.rs"]
mod firmware;
