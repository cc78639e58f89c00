//! The streaming TCN core.
