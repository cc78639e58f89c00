//! Training, quantisation-aware fine-tuning and search for icelet's models.
//!
//! [`Examples`] are split, a [`Learner`] is started on the training part, and a [`Run`] keeps its best epoch. Every
//! result depends on the data and the seed alone, not on the number of threads.

mod adam;
mod examples;
mod gradient;
mod learners;
mod loss;
mod run;
pub mod search;
mod split;
pub mod tsetlin;

pub use adam::Schedule;
pub use examples::{Examples, Split, Task};
pub use gradient::{Chip, Differentiable};
pub use learners::{FloatLearner, Teacher, TsetlinLearner, TuningLearner, calibration};
pub use loss::Loss;
pub use run::{Grade, Learner, Run};
