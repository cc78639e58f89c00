//! Tsetlin machines.
