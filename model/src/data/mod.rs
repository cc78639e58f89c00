//! Readers and writers of inputs, labels and results.
