//! The UP5K's single-port RAM.
