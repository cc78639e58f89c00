//! A Tsetlin machine as a [`Learner`].

use anyhow::Result;
use icelet_base::Progress;
use icelet_model::Model;
use icelet_model::tsetlin::Booleaniser;

use crate::tsetlin::{Options, Trainer};
use crate::{Examples, Grade, Learner};

/// Trains a Tsetlin machine on each example's main class.
pub struct TsetlinLearner {
    trainer: Trainer,
    now: Model,
    kept: Model,
}

impl TsetlinLearner {
    /// Starts with empty clauses.
    pub fn new(booleaniser: Booleaniser, examples: &Examples, options: Options) -> Result<Self> {
        let (labels, classes) = examples.one_class_each()?;
        let trainer = Trainer::new(booleaniser, examples.x.view(), &labels, classes, options)?;
        let now = Model::from(trainer.machine()?);
        Ok(Self { trainer, kept: now.clone(), now })
    }
}

impl Learner for TsetlinLearner {
    fn epoch_units(&self) -> u64 {
        self.trainer.epoch_units()
    }

    fn epoch(&mut self, progress: &dyn Progress) -> Result<()> {
        self.trainer.epoch(progress);
        self.now = self.trainer.machine()?.into();
        Ok(())
    }

    fn grade(&self, examples: &Examples) -> Result<Grade> {
        let score = examples.score(&self.now)?.headline();
        Ok(Grade { score, loss: 1.0 - score })
    }

    fn keep(&mut self) -> Result<()> {
        self.kept = self.now.clone();
        Ok(())
    }

    fn kept(&self) -> Result<Model> {
        Ok(self.kept.clone())
    }
}
