//! Training a Tsetlin machine on the learning core.
