//! Cycle-accurate simulation and verification of icelet netlists.
