//! Runs the epochs of `train` and `tune`, saves on the way, and says how it went.

use std::fmt::{self, Display};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use icelet_base::{Progress, fail};
use icelet_model::Model;
use icelet_model::data::Names;
use icelet_train::{Grade, Run, Split};
use itertools::Itertools;
use serde::Serialize;

use crate::learn;
use crate::results::{ScoreReport, headline};
use crate::summary::Made;
use crate::terminal::{Terminal, count};

/// A better epoch is saved once the run has gone on for this many times as long as the last save took.
const SAVE_SPACING: u32 = 10;

/// What `train` and `tune` report.
#[derive(Serialize)]
pub struct Trained {
    #[serde(flatten)]
    made: Made,
    training_inputs: usize,
    validation_inputs: usize,
    epochs: usize,
    best_epoch: usize,
    /// The grade on the validation inputs at the start and after each epoch.
    history: Vec<Grade>,
    #[serde(skip_serializing_if = "Option::is_none")]
    validation: Option<ScoreReport>,
    /// The quantised score on each fold, after the last epoch on the others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) folds: Vec<f64>,
    #[serde(flatten)]
    pub(crate) on_chip: Option<learn::Summary>,
    #[serde(skip)]
    are_classes: bool,
}

impl Trained {
    /// Runs the epochs. From the first better one on, `path` holds a whole model.
    pub fn by(
        mut run: Run,
        epochs: usize,
        split: &Split,
        names: &Names,
        path: &Path,
        terminal: &Terminal,
    ) -> Result<Self> {
        let are_classes = split.training.truth.are_shares;
        let model = |run: &Run| Ok::<_, anyhow::Error>(Model { names: names.clone(), ..run.model()? });
        let (mut unsaved, mut next_save) = (false, Instant::now());
        terminal.stage("training", Some(epochs as u64 * run.epoch_units()));
        for epoch in 1..=epochs {
            unsaved |= run.epoch(terminal)?;
            let best = run.grade().map(|grade| format!(", best {}", headline(grade.score, are_classes)));
            terminal.note(&format!("epoch {epoch}{}", best.unwrap_or_default()));
            let now = Instant::now();
            if unsaved && now >= next_save && epoch < epochs {
                model(&run)?.save(path)?;
                (unsaved, next_save) =
                    (false, Instant::now() + (SAVE_SPACING * now.elapsed()).min(Duration::from_secs(60)));
            }
        }
        if run.has_learnt_nothing() {
            fail!(
                "no epoch did better on the validation inputs than the untrained model, so none is saved; check the \
                 labels, try more --epochs or a lower --learning-rate, or keep the last epoch with --validation 0"
            );
        }
        terminal.stage("quantising", None);
        let trained = Self::save(&model(&run)?, epochs, split, path)?;
        Ok(Self { best_epoch: run.best, history: run.history, ..trained })
    }

    /// Writes a model that `epochs` gave, and scores it.
    pub(crate) fn save(model: &Model, epochs: usize, split: &Split, path: &Path) -> Result<Self> {
        Ok(Self {
            made: Made::save(model, path)?,
            training_inputs: split.training.count(),
            validation_inputs: split.validation.as_ref().map_or(0, |examples| examples.count()),
            epochs,
            best_epoch: epochs,
            validation: split.validation.as_ref().map(|examples| ScoreReport::measure(model, examples)).transpose()?,
            history: Vec::new(),
            on_chip: None,
            folds: Vec::new(),
            are_classes: split.training.truth.are_shares,
        })
    }
}

impl Display for Trained {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\nTrained for {} epochs on {} inputs.", self.made, self.epochs, count(self.training_inputs))?;
        if let Some(scores) = &self.validation {
            let best = if self.best_epoch == 0 {
                "No epoch beat the start".into()
            } else {
                format!("Epoch {} is kept", self.best_epoch)
            };
            write!(f, " {best}. On the {} set aside:\n{scores}", count(self.validation_inputs))?;
        }
        self.on_chip.iter().try_for_each(|summary| write!(f, "\n{summary}"))?;
        if !self.folds.is_empty() {
            let mean = headline(self.folds.iter().sum::<f64>() / self.folds.len() as f64, self.are_classes);
            let each = self.folds.iter().map(|&score| headline(score, self.are_classes)).join(", ");
            write!(f, "\nOver {} folds: {mean} ({each})", self.folds.len())?;
        }
        Ok(())
    }
}
