//! Training for icelet's models.

pub mod tsetlin;
