//! The loop over epochs, which keeps the best one.

use anyhow::Result;
use icelet_base::Progress;
use icelet_model::Model;
use serde::Serialize;

use crate::Examples;

/// A model in training.
pub trait Learner: Send {
    /// The units of [`Progress`] in an epoch.
    fn epoch_units(&self) -> u64;

    /// Learns from every example once.
    fn epoch(&mut self, progress: &dyn Progress) -> Result<()>;

    /// How well it now does.
    fn grade(&self, examples: &Examples) -> Result<Grade>;

    /// Whether it is worth keeping as it is before the first epoch.
    fn starts_trained(&self) -> bool {
        false
    }

    /// Remembers its present state.
    fn keep(&mut self) -> Result<()>;

    /// The model of the state that was last kept.
    fn kept(&self) -> Result<Model>;
}

/// How well a model does on some examples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grade {
    /// The accuracy, or for measurements R².
    pub score: f64,
    /// The mean loss. A Tsetlin machine's is its share of wrong answers.
    pub loss: f64,
}

impl Grade {
    /// Whether it has the higher score, or the same at a lower loss.
    pub fn beats(self, other: Self) -> bool {
        (self.score, -self.loss) > (other.score, -other.loss) || other.loss.is_nan()
    }
}

/// A learner, with the record of its epochs.
pub struct Run<'a> {
    learner: Box<dyn Learner + 'a>,
    validation: Option<&'a Examples>,
    /// The grade on the validation examples before the first epoch, and after each.
    pub history: Vec<Grade>,
    /// The epochs that are done.
    pub epochs: usize,
    /// The epoch that is kept: the best on the validation examples, or without any the last. Zero is the start.
    pub best: usize,
}

impl<'a> Run<'a> {
    /// Starts a run.
    pub fn new(learner: impl Learner + 'a, validation: Option<&'a Examples>) -> Result<Self> {
        let history = Vec::from_iter(validation.map(|examples| learner.grade(examples)).transpose()?);
        Ok(Self { learner: Box::new(learner), validation, history, epochs: 0, best: 0 })
    }

    /// The units of [`Progress`] in an epoch.
    pub fn epoch_units(&self) -> u64 {
        self.learner.epoch_units()
    }

    /// Runs one more epoch, and tells whether it is now the one that is kept.
    pub fn epoch(&mut self, progress: &dyn Progress) -> Result<bool> {
        self.learner.epoch(progress)?;
        self.epochs += 1;
        let grade = self.validation.map(|examples| self.learner.grade(examples)).transpose()?;
        let is_best = grade.is_none_or(|grade| grade.beats(self.history[self.best]));
        self.history.extend(grade);
        if is_best {
            self.best = self.epochs;
            self.learner.keep()?;
        }
        Ok(is_best)
    }

    /// Runs on until `epochs` are done in all.
    pub fn until(&mut self, epochs: usize, progress: &dyn Progress) -> Result<()> {
        (self.epochs..epochs).try_for_each(|_| self.epoch(progress).map(drop))
    }

    /// The kept epoch's grade.
    pub fn grade(&self) -> Option<Grade> {
        self.history.get(self.best).copied()
    }

    /// Whether no epoch has beaten a start that was random or blank.
    pub fn has_learnt_nothing(&self) -> bool {
        self.best == 0 && !self.learner.starts_trained()
    }

    /// The kept epoch's model.
    pub fn model(&self) -> Result<Model> {
        self.learner.kept()
    }
}
