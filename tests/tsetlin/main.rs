//! Tsetlin machines: the model, the codec, the trainer and the three cores.

mod batteryless;
mod booleanise;
mod codec;
mod cores;
mod learning;
mod machines;
mod training;
