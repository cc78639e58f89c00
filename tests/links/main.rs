//! The links as synthesis and a microcontroller meet them.

mod cost;
mod driver;
