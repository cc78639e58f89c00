//! Scores and result files.
