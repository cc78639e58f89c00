//! The UP5K's SB_MAC16.
