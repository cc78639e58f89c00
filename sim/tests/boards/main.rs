//! Board designs, driven through their pins.

mod flash;
mod links;
mod mixer;
mod plans;
mod serial;
