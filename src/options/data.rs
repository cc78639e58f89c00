//! Options that say how to read DATA.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use icelet_model::Model;
use icelet_model::data::{self, DataSet, DecimalMark, Names, Recording};
use icelet_model::float::Network;
use itertools::Itertools;

use super::{one_of, up_to};
use crate::doubts;
use crate::terminal::Terminal;

/// The most samples in a window or a hop.
const MAX_WINDOW: usize = 1 << 24;

/// How DATA is read. A model remembers all of it but `--labels` and `--decimal`.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Data")]
pub struct DataOptions {
    /// Labels in a file of their own (.npy, .npz or IDX), one for each input
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,

    /// The input channels, in the model's order; in a CSV recording, the headings of their columns
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    channels: Vec<String>,

    /// The classes, in the order of the model's outputs [default when training: those found, sorted]
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    classes: Vec<String>,

    /// The column that labels each sample [default: one headed "label"]
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<String>,

    /// Instead of a label, columns of numbers that the model should give at each sample
    #[arg(long, value_name = "COLUMN,..", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["label_column", "classes", "merge", "drop"])]
    targets: Vec<String>,

    /// No window spans a change in these columns [default: one headed "segment"]
    #[arg(long, value_name = "COLUMN,..", value_delimiter = ',')]
    segment: Vec<String>,

    /// The column that names the animal or person [default: each file is one]
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,

    /// Count some labels as another, as in Walking,Trotting=Moving; may be repeated
    #[arg(long, value_name = "LABEL,..=CLASS", value_parser = merger)]
    merge: Vec<(Vec<String>, String)>,

    /// Leave out the samples with these labels
    #[arg(long, value_name = "LABEL,..", value_delimiter = ',')]
    drop: Vec<String>,

    /// The samples of a recording in one input [default: the model's steps]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_WINDOW))]
    window: Option<usize>,

    /// The samples from one window's start to the next [default: the window]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_WINDOW))]
    hop: Option<usize>,

    /// Leave out the rows that lack a value, instead of stopping; no window spans them
    #[arg(long)]
    skip_missing: bool,

    /// The decimal mark, for a recording whose numbers leave it open
    #[arg(long, value_name = "MARK", value_parser = one_of::<DecimalMark>(), ignore_case = true)]
    decimal: Option<DecimalMark>,
}

impl DataOptions {
    /// Reads data for a model, in that model's own layout.
    pub fn read(&self, path: &Path, model: &Model, terminal: &Terminal) -> Result<DataSet> {
        let set = self.read_for(&[path.to_owned()], model.network.as_ref(), &model.names, terminal)?;
        doubts::about_inputs(model, set.x.view()).inspect(|doubt| terminal.remark(doubt));
        Ok(set)
    }

    /// Reads data for a network whose outputs already have an order, in that network's own layout.
    pub fn read_for(
        &self,
        paths: &[PathBuf],
        network: Option<&Network>,
        names: &Names,
        terminal: &Terminal,
    ) -> Result<DataSet> {
        let mut remembered = names.clone();
        remembered.recording.window = names.recording.window.or(network.map(|network| network.steps));
        let mut set = self.read_new(paths, &remembered, terminal)?;
        let is_guess = set.windowed && self.classes.is_empty() && names.labels.is_empty() && self.targets.is_empty();
        if is_guess && set.names.labels.iter().enumerate().any(|(index, name)| *name != index.to_string()) {
            let found = std::mem::take(&mut set.names.labels).join(",");
            if self.labels.is_none() {
                terminal.remark(format!(
                    "to use the labels, give --classes in the order of the model's outputs (found: {found})"
                ));
                set.labels = None;
            }
        }
        if let Some(network) = network {
            let (outputs, given) = (network.widths()?[network.layers.len() - 1], self.classes.len());
            ensure!(
                given == 0 || given == outputs,
                "--classes names {given} classes, but the model has {outputs} outputs"
            );
            if set.windowed && network.layout.input_channels_first {
                set.x.swap_axes(1, 2);
                set.x = set.x.as_standard_layout().into_owned();
            }
        }
        Ok(set)
    }

    /// Reads data for a model that is yet to be made. `usual` gives what the options leave open.
    pub fn read_new(&self, paths: &[PathBuf], usual: &Names, terminal: &Terminal) -> Result<DataSet> {
        let mut set = data::read_all(paths, &self.names()?, usual)?;
        set.remarks.iter().for_each(|remark| terminal.remark(remark));
        if let Some(path) = &self.labels {
            set.set_labels(data::read_labels(path)?).with_context(|| path.display().to_string())?;
        }
        Ok(set)
    }

    /// Whether `--window` was given.
    pub fn window(&self) -> Option<usize> {
        self.window
    }

    /// Whether `--labels` was given.
    pub fn has_labels(&self) -> bool {
        self.labels.is_some()
    }

    fn names(&self) -> Result<Names> {
        let trimmed = |names: &[String]| names.iter().map(|name| name.trim().to_owned()).collect_vec();
        let merge = self.merge.iter().flat_map(|(from, to)| from.iter().map(|from| (from.clone(), to.clone())));
        let merge = merge.unique().collect_vec();
        ensure!(
            merge.iter().map(|(from, _)| from.to_lowercase()).all_unique(),
            "--merge sends one label to two classes"
        );
        let recording = Recording {
            label_column: self.label_column.clone(),
            target_columns: trimmed(&self.targets),
            segment_columns: trimmed(&self.segment),
            group_column: self.group.clone(),
            merge: merge.into_iter().collect(),
            drop: trimmed(&self.drop),
            window: self.window,
            hop: self.hop,
            skip_missing: self.skip_missing,
            decimal: self.decimal,
        };
        Ok(Names { channels: trimmed(&self.channels), labels: trimmed(&self.classes), recording })
    }
}

fn merger(text: &str) -> Result<(Vec<String>, String), &'static str> {
    let (from, to) =
        text.rsplit_once('=').filter(|(_, to)| !to.trim().is_empty()).ok_or("write it as LABEL,LABEL=CLASS")?;
    Ok((from.split(',').map(|label| label.trim().to_owned()).collect(), to.trim().to_owned()))
}
