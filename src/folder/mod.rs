//! The generated folder.
