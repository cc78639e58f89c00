//! The engines against each other, and the checkers against planted faults.

mod streams;
mod toy;
