//! Mitchell's logarithmic multiplier.
