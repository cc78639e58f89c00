//! Training for icelet's models.
