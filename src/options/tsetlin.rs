//! Options of Tsetlin machines.
