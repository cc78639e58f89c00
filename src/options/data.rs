//! Options that say how to read DATA.
