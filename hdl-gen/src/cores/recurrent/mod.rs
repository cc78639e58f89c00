//! The single-MAC recurrent core.
