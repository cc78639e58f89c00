//! Links and board tops.
