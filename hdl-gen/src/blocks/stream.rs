//! Blocks on valid/ready streams.
