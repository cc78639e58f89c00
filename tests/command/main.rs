//! The `icelet` command, run as a user runs it.

mod bad_input;
mod batteryless;
mod demos;
mod energy;
mod manual;
mod model_file;
mod outputs;
mod signals;
mod training;
mod user;
mod verifying;
