//! Board tops in simulation, and real boards over their links.
