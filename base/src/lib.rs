//! What every icelet crate needs of the system: atomic files, external tools and progress.
