//! Tests of training.

mod gradients;
mod learning;
mod search;
