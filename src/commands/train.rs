//! `icelet train`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use icelet_base::Progress;
use icelet_model::Model;
use icelet_model::data::Names;
use icelet_train::{FloatLearner, Run, Schedule, Split, TsetlinLearner};

use crate::learn::OnChip;
use crate::options::formats::FormatOptions;
use crate::options::shape::{Kind, NetworkShape};
use crate::options::training::{self, Labelled, Training, named};
use crate::options::{output_as, tsetlin, up_to};
use crate::terminal::Terminal;
use crate::trained::Trained;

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
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(2..=1000))]
    #[arg(help_heading = training::HEADING)]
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
                if index == 0 {
                    // Formats that cannot be had are refused now, and not after a whole fold.
                    run.model()?;
                }
                terminal
                    .stage(&format!("fold {} of {count}", index + 1), Some(schedule.epochs as u64 * run.epoch_units()));
                run.until(schedule.epochs, terminal)?;
                folds.push(fold.validation.context("a fold is empty")?.score(&run.model()?)?.headline());
            }
        }
        let split = examples.hold_out(self.training.validation, schedule.seed);
        drop(examples);
        let mut trained =
            Trained::by(self.start(&split, schedule)?, schedule.epochs, &split, &names, &self.output, terminal)?;
        trained.folds = folds;
        terminal.show(&trained);
        Ok(())
    }

    /// The core runs all its epochs in one go, so the last is the one that is kept.
    fn on_chip(&self, split: &Split, names: &Names, schedule: Schedule, terminal: &Terminal) -> Result<()> {
        let (examples, Schedule { epochs, seed, .. }) = (&split.training, schedule);
        let (labels, classes) = examples.one_class_each().with_context(|| named(&self.data))?;
        let (machine, summary) =
            self.on_chip.train(&self.machine, examples.x.view(), &labels, classes, epochs, seed, terminal)?;
        let mut trained =
            Trained::save(&Model { names: names.clone(), ..machine.into() }, epochs, split, &self.output)?;
        trained.on_chip = Some(summary);
        terminal.show(&trained);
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
