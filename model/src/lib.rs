//! Float and integer models for icelet: importers, data readers, quantisers and golden inference.
