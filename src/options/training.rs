//! Options that `train`, `tune` and `search` share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use icelet_model::data::{DataSet, Names};
use icelet_train::{Examples, Schedule, Task};
use itertools::Itertools;

use super::data::DataOptions;
use super::{one_of, positive, up_to};
use crate::terminal::Terminal;

/// The heading of these options in the help.
pub const HEADING: &str = "Training";

/// How long and how fast to learn.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Training {
    /// Passes over the data [default: 40; to tune, 10]
    #[arg(long, value_name = "N", value_parser = up_to(1 << 20))]
    epochs: Option<usize>,

    /// The inputs in one step of Adam [default: 64; to tune, 16]
    #[arg(long, value_name = "N", value_parser = up_to(1 << 20))]
    batch: Option<usize>,

    /// Adam's highest rate; a simple RNN takes 0.4 of it [default: 0.01; to tune, 0.02 of each layer's typical weight]
    #[arg(long, value_name = "RATE", value_parser = positive)]
    learning_rate: Option<f64>,

    /// A longer gradient is shortened to this length [default: 1]
    #[arg(long, value_name = "LENGTH", value_parser = positive)]
    clip: Option<f64>,

    /// Weight decay, as in AdamW [default: 0.01; to tune, 0]
    #[arg(long, value_name = "DECAY", value_parser = below_one)]
    weight_decay: Option<f64>,

    /// The share of the inputs that is set aside to choose the best epoch; with 0, the last is kept
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = below_one)]
    pub validation: f64,

    /// The seed of the weights, the split and the order of the inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

impl Training {
    /// The schedule, with `usual` for what was left open.
    pub fn schedule(&self, usual: Schedule) -> Schedule {
        let or = |given: Option<f64>, usual: f32| given.map_or(usual, |given| given as f32);
        Schedule {
            epochs: self.epochs.unwrap_or(usual.epochs),
            batch: self.batch.unwrap_or(usual.batch),
            rate: or(self.learning_rate, usual.rate),
            clip: or(self.clip, usual.clip),
            decay: or(self.weight_decay, usual.decay),
            seed: self.seed,
        }
    }

    /// Whether an option was given that only gradient descent has.
    pub fn has_descent_options(&self) -> bool {
        self.batch.is_some() || self.learning_rate.or(self.clip).or(self.weight_decay).is_some()
    }
}

/// How labelled data is read for a new model.
#[derive(Clone, Debug, clap::Args)]
pub struct Labelled {
    /// What the labels are [default: whole numbers and shares are classes]
    #[arg(long, value_parser = one_of::<Task>(), ignore_case = true, help_heading = "Data")]
    task: Option<Task>,

    #[command(flatten)]
    reading: DataOptions,
}

impl Labelled {
    /// The examples, and the names for a model to remember. `steps` is a recording's window, or an array's last steps.
    pub fn read(&self, paths: &[PathBuf], steps: Option<usize>, terminal: &Terminal) -> Result<(Examples, Names)> {
        let agree = steps.zip(self.reading.window()).is_none_or(|(steps, window)| steps == window);
        ensure!(agree, "--steps and --window are the same thing here; give one of them");
        let mut usual = Names::default();
        usual.recording.window = steps;
        let set = self.reading.read_new(paths, &usual, terminal)?;
        let examples = Examples::new(&set, self.task).and_then(|examples| match steps.or(self.reading.window()) {
            Some(steps) => examples.last_steps(steps),
            None => Ok(examples),
        });
        let (examples, DataSet { mut names, x, .. }) = (examples.with_context(|| named(paths))?, set);
        let (classes, named_classes) = (examples.truth.values.dim().2, names.labels.len());
        ensure!(
            named_classes == 0 || named_classes == classes,
            "{} has {classes} classes, but {named_classes} are named",
            named(paths)
        );
        if let (steps, true) = (examples.x.shape()[1], examples.x.shape() != x.shape()) {
            terminal
                .remark(format!("using the last {steps} steps of each input; give the model inputs of that length"));
        }
        // Overlap gives training more to learn from. In use, windows follow each other.
        names.recording.hop = None;
        Ok((examples, names))
    }
}

/// The paths, for a message.
pub fn named(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display()).join(", ")
}

/// Parses a share, which may be written as a percentage.
pub fn below_one(text: &str) -> Result<f64, &'static str> {
    let value = text
        .strip_suffix('%')
        .map_or(text.parse(), |percent| percent.trim().parse().map(|percent: f64| percent / 100.0));
    value
        .ok()
        .filter(|value| (0.0..1.0).contains(value))
        .ok_or("give a number from 0 to below 1, or a percentage such as 20%")
}
