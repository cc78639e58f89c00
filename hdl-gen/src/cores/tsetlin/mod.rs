//! The Tsetlin machine cores.
