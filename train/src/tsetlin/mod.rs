//! Training for Tsetlin machines.
