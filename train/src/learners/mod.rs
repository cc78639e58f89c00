//! The three ways to learn.

mod descent;
mod float;
mod tsetlin;
mod tuning;

pub use float::{FloatLearner, calibration};
pub use tsetlin::TsetlinLearner;
pub use tuning::{Teacher, TuningLearner};
