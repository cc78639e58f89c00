//! Energy from counted accesses. Every figure is a model estimate: [`count`] finds what a core does, exactly, and a
//! [`Technology`] says what each event costs.

mod battery;
mod count;
mod duty;
mod estimate;
mod paper;
mod technology;

pub use battery::Node;
pub use count::{Counts, Traffic, Work, count};
pub use duty::{Intermittent, SquareWave};
pub use estimate::{Conditions, Consumer, Estimate, LayerEnergy, MemoryEnergy};
pub use paper::{PaperEstimate, PaperNetwork};
pub use technology::{Constant, Technology};
