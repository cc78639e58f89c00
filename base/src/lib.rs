//! What every icelet crate needs of the system: atomic files, external tools, signals and progress.

pub mod files;
pub mod interrupt;
mod processes;
pub mod progress;
pub mod tools;

pub use progress::Progress;
pub use tools::Tool;

/// The input was understood, but a check failed: a mismatch, a hang, a design that does not fit or misses timing.
///
/// Every other error is bad input, bad usage or a missing tool. The command exits 1 for this one and 2 for those.
#[derive(Debug)]
pub struct CheckFailed(pub String);

impl std::fmt::Display for CheckFailed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CheckFailed {}

/// Returns a [`CheckFailed`] error with a formatted message.
#[macro_export]
macro_rules! fail {
    ($($message:tt)*) => { return Err($crate::CheckFailed(format!($($message)*)).into()) };
}
