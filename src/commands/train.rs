//! `icelet train`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use icelet_base::Progress;
use icelet_model::Model;
use icelet_model::data::{DataSet, Names};
use icelet_train::{FloatLearner, Grade, Run, Schedule, Split, TsetlinLearner};
use itertools::Itertools;
use serde::Serialize;

use crate::learn::{self, OnChip};
use crate::options::formats::FormatOptions;
use crate::options::shape::{Kind, NetworkShape};
use crate::options::training::{self, Labelled, Training, named};
use crate::options::{output_as, tsetlin, up_to};
use crate::results::{ScoreReport, headline};
use crate::summary::Made;
use crate::terminal::{Terminal, count};

/// A better epoch is saved once the run has gone on for this many times as long as the last save took.
const SAVE_SPACING: u32 = 10;

/// Train a model on labelled data, and quantise it
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  icelet train gru train.npz --layers 2 --width 24 -o gru.icelet\n  \
    icelet train gru cows/ --channels AccX,AccY,AccZ --window 35 --drop Other -o cows.icelet")]
pub struct Command {
    /// The kind of model
    #[arg(ignore_case = true)]
    kind: Kind,

    /// An .npz with x and y, an .npy or IDX file with --labels, or CSV recordings and folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,

    /// The model to write; an interrupted run leaves its best so far
    #[arg(short, long, value_name = "MODEL", value_parser = output_as(&["icelet"]))]
    output: PathBuf,

    /// The time steps of an input: a recording's window, or the last steps of an array [default: an array's own]
    #[arg(long, value_name = "N", value_parser = up_to(1 << 24))]
    steps: Option<usize>,

    /// First train once for each of this many folds, to show how the score varies with who is left out
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(2..=1000), help_heading = training::HEADING)]
    folds: Option<u16>,

    #[command(flatten)]
    training: Training,

    #[command(flatten)]
    network: NetworkShape,

    #[command(flatten)]
    machine: tsetlin::Shape,

    #[command(flatten)]
    on_chip: OnChip,

    #[command(flatten)]
    formats: FormatOptions,

    #[command(flatten)]
    labelled: Labelled,
}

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
    folds: Vec<f64>,
    #[serde(flatten)]
    on_chip: Option<learn::Summary>,
    #[serde(skip)]
    are_classes: bool,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let is_descent = self.kind != Kind::Tsetlin || !self.training.has_descent_options();
        ensure!(is_descent, "--batch, --learning-rate, --clip and --weight-decay do not apply to `tsetlin`");
        let (examples, names) = self.labelled.read(&self.data, self.steps, terminal)?;
        let schedule = self.training.schedule(Schedule::default());

        if self.on_chip.is_wanted() {
            ensure!(self.folds.is_none(), "--folds does not go with --core learning");
            return self.on_chip(
                &examples.hold_out(self.training.validation, schedule.seed),
                &names,
                schedule,
                terminal,
            );
        }

        let mut folds = Vec::new();
        if let Some(count) = self.folds {
            for (index, fold) in
                examples.folds(count.into(), schedule.seed).with_context(|| named(&self.data))?.enumerate()
            {
                // The fold must not choose the epoch, or its score would flatter.
                let blind = Split { training: fold.training, validation: None };
                let mut run = self.start(&blind, schedule)?;
                terminal
                    .stage(&format!("fold {} of {count}", index + 1), Some(schedule.epochs as u64 * run.epoch_units()));
                run.until(schedule.epochs, terminal)?;
                folds.push(fold.validation.context("a fold is empty")?.score(&run.model()?)?.headline());
            }
        }
        let split = examples.hold_out(self.training.validation, schedule.seed);
        drop(examples);
        let trained =
            Trained::by(self.start(&split, schedule)?, schedule.epochs, &split, &names, &self.output, terminal)?;
        terminal.show(&Trained { folds, ..trained });
        Ok(())
    }

    /// The core runs all its epochs in one go, so the last is the one that is kept.
    fn on_chip(&self, split: &Split, names: &Names, schedule: Schedule, terminal: &Terminal) -> Result<()> {
        let (examples, Schedule { epochs, seed, .. }) = (&split.training, schedule);
        let (labels, classes) = examples.one_class_each().with_context(|| named(&self.data))?;
        let (machine, summary) =
            self.on_chip.train(&self.machine, examples.x.view(), &labels, classes, epochs, seed, terminal)?;
        let trained = Trained::save(&Model { names: names.clone(), ..machine.into() }, epochs, split, &self.output)?;
        terminal.show(&Trained { on_chip: Some(summary), ..trained });
        Ok(())
    }

    fn start<'a>(&self, split: &'a Split, schedule: Schedule) -> Result<Run<'a>> {
        let (examples, validation, in_data) = (&split.training, split.validation.as_ref(), || named(&self.data));
        if self.kind == Kind::Tsetlin {
            let booleaniser = self.machine.booleanisation.fit(examples.x.view()).with_context(in_data)?;
            let learner = TsetlinLearner::new(booleaniser, examples, self.machine.training(schedule.seed));
            return Run::new(learner.with_context(in_data)?, validation);
        }
        let (_, steps, inputs) = examples.sequences().with_context(in_data)?.dim();
        let network = self.network.network(self.kind, inputs, examples.truth.values.dim().2, steps, schedule.seed)?;
        Run::new(FloatLearner::new(network, examples, schedule, self.formats.formats())?, validation)
    }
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
        terminal.stage("quantising", None);
        let trained = Self::save(&model(&run)?, epochs, split, path)?;
        Ok(Self { best_epoch: run.best, history: run.history, ..trained })
    }

    /// Writes a model that `epochs` gave, and scores it.
    fn save(model: &Model, epochs: usize, split: &Split, path: &Path) -> Result<Self> {
        let (made, names) = (Made::save(model, path)?, &model.names);
        let score = |examples: &icelet_train::Examples| {
            let labels = Some(examples.truth.values.clone().into_dyn());
            ScoreReport::measure(
                model,
                &DataSet { labels, names: names.clone(), windowed: true, ..DataSet::new(examples.x.clone()) },
            )
        };
        Ok(Self {
            made,
            training_inputs: split.training.count(),
            validation_inputs: split.validation.as_ref().map_or(0, |examples| examples.count()),
            epochs,
            best_epoch: epochs,
            validation: split.validation.as_ref().map(score).transpose()?.flatten(),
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
