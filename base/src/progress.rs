//! How long jobs report where they are.

/// Hears how far a long job has come. Pass `&()` to hear nothing.
pub trait Progress: Sync {
    /// A new stage begins. `total` counts its units of work, where that is known.
    fn stage(&self, _name: &str, _total: Option<u64>) {}

    /// More units of the current stage are done.
    fn advance(&self, _units: u64) {}

    /// A few words on the state of the stage, such as the latest loss.
    fn note(&self, _text: &str) {}
}

impl Progress for () {}
