//! Tsetlin machines: the model, the codec, the trainer and the three cores.

mod batteryless;
mod booleanise;
mod codec;
mod cores;
#[path = "../firmware/mod.rs"]
mod firmware;
mod learning;
mod machines;
mod training;
