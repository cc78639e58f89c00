//! `icelet tune`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use icelet_model::Model;
use icelet_model::score::{Answers, Truth};
use icelet_train::{Examples, Run, Schedule, Teacher, TuningLearner, calibration};

use crate::options::data::DataOptions;
use crate::options::formats::FormatOptions;
use crate::options::training::{self, Training, named};
use crate::options::{one_of, output_as};
use crate::terminal::Terminal;
use crate::trained::Trained;

/// Fine-tune a network through its own integer arithmetic, to win back what quantisation cost
#[derive(Debug, clap::Args)]
#[command(after_help = "The model keeps its number formats, but for those that you give.\n\n\
    Example:\n  icelet tune pen.icelet train.npz --weight-bits 5 --multiplier mitchell -o small.icelet")]
pub struct Command {
    /// An .icelet file, trained or imported
    model: PathBuf,

    /// Inputs, with or without labels: .npy, .npz, or CSV recordings and folders of them
    #[arg(required = true)]
    data: Vec<PathBuf>,

    /// The model to write; an interrupted run leaves its best so far
    #[arg(short, long, value_name = "MODEL", value_parser = output_as(&["icelet"]))]
    output: PathBuf,

    /// Learn from the labels, or from the float network's outputs [default: labels, if there are any]
    #[arg(long, value_parser = one_of::<Teacher>(), ignore_case = true, help_heading = training::HEADING)]
    teacher: Option<Teacher>,

    #[command(flatten)]
    training: Training,

    #[command(flatten)]
    formats: FormatOptions,

    #[command(flatten)]
    reading: DataOptions,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let (mut model, in_data) = (Model::load(&self.model)?, || named(&self.data));
        let network = model.network.clone();
        let network = network
            .with_context(|| format!("{} is a Tsetlin machine, which is exact as it is", self.model.display()))?;
        let set = self.reading.read_for(&self.data, Some(&network), &model.names, terminal)?;
        let sequences = network.sequences(set.x.view()).with_context(in_data)?;
        let formats = self.formats.formats().or(model.formats());
        if formats != model.formats() {
            model = Model::quantise(network.clone(), calibration(sequences.view()).view(), &formats)?;
        }

        let float = Answers::new(&model, &model.infer_float(set.x.view())?)?;
        let labels = float.truth(&set).with_context(in_data)?;
        let teacher = self.teacher.unwrap_or(if labels.is_some() { Teacher::Labels } else { Teacher::Float });
        ensure!(teacher == Teacher::Float || labels.is_some(), "{} has no labels to learn from", in_data());
        if labels.is_none() {
            terminal.remark("there are no labels, so the scores are against the float network's outputs");
        }
        let truth = labels.unwrap_or(Truth { are_shares: float.are_classes, values: float.values });

        let schedule = self.training.schedule(Schedule::tuning());
        let split = Examples::with_truth(&set, truth).hold_out(self.training.validation, schedule.seed);
        let run = Run::new(TuningLearner::new(model, &split.training, teacher, schedule)?, split.validation.as_ref())?;
        let mut names = set.names.clone();
        names.recording.hop = None;
        terminal.show(&Trained::by(run, schedule.epochs, &split, &names, &self.output, terminal)?);
        Ok(())
    }
}
