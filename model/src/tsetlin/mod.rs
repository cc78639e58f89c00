//! Tsetlin machines: clauses over Boolean features, which vote for and against each class.

mod batch;
mod booleanise;
pub mod codec;
mod import;
pub mod learning;
mod machine;
pub mod plan;
mod stored;

pub use booleanise::{Booleaniser, Method};
pub use learning::Rules;
pub use machine::{Clause, Machine};
pub use plan::Sizes;

/// The most Boolean features in an input.
pub const MAX_FEATURES: usize = 1 << 20;
/// The most classes.
pub const MAX_CLASSES: usize = 1 << 12;
/// The most clauses, over all classes.
pub const MAX_CLAUSES: usize = 1 << 22;
/// The most automata: classes times clauses times literals.
pub const MAX_AUTOMATA: u64 = 1 << 31;
/// The largest magnitude of a clause's weight.
pub const MAX_WEIGHT: u32 = u16::MAX as u32;

/// Whether `literal` is true of `features` features packed eight to a byte. The negations follow the features.
#[inline]
pub fn literal_holds(packed: &[u8], features: usize, literal: u32) -> bool {
    let (feature, negated) = split_literal(features, literal);
    (packed[feature / 8] >> (feature % 8) & 1 == 1) != negated
}

/// A literal's feature, and whether it is that feature's negation.
#[inline]
pub fn split_literal(features: usize, literal: u32) -> (usize, bool) {
    (literal as usize).checked_sub(features).map_or((literal as usize, false), |feature| (feature, true))
}
