//! Energy, estimated from counted accesses.
