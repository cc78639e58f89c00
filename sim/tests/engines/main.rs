//! The engines against each other, and the checkers against planted faults.

mod netlists;
mod random;
mod streams;
mod toy;
mod verifying;
mod waves;
