//! The pipelined radix-4 Booth multiplier.
