//! `icelet import`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use icelet_base::{Progress, fail, files};
use icelet_model::data::{self, Names};
use icelet_model::tsetlin::Machine;
use icelet_model::{Formats, Model, import};
use ndarray::ArrayD;
use serde::Serialize;

use crate::doubts;
use crate::options::check_promise;
use crate::options::data::DataOptions;
use crate::options::formats::FormatOptions;
use crate::options::tsetlin::Booleanisation;
use crate::summary::Made;
use crate::terminal::Terminal;

/// How far the float engine may be from the framework at any output, as a share of the outputs' range.
const TOLERANCE: f32 = 1e-3;
/// And besides that, as a share of the largest output, for the rounding of 32-bit floats.
const ROUNDING: f32 = 1e-5;

/// Turn a trained model into an .icelet file
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  icelet import model.onnx --calib calib.npy -o model.icelet")]
pub struct Command {
    /// An .onnx, .keras or .h5 network, or a Tsetlin machine as .npz
    source: PathBuf,

    /// The model to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,

    /// A few hundred real inputs, from which a network's number formats are chosen
    #[arg(long, value_name = "DATA")]
    calib: Option<PathBuf>,

    /// The framework's own outputs for those inputs; the import fails unless icelet reads the model the same way
    #[arg(long, value_name = "OUT.npy", requires = "calib")]
    expect: Option<PathBuf>,

    /// Fold (x - mean) / spread into the model, so that it takes raw values: one mean, or one for each channel
    #[arg(long, value_name = "X,..", value_delimiter = ',', allow_hyphen_values = true)]
    mean: Vec<f32>,

    /// The spreads, likewise
    #[arg(long, value_name = "X,..", value_delimiter = ',')]
    spread: Vec<f32>,

    #[command(flatten)]
    formats: FormatOptions,

    #[command(flatten, next_help_heading = "Tsetlin machine")]
    booleanisation: Booleanisation,

    #[command(flatten)]
    data: DataOptions,
}

#[derive(Serialize)]
struct Imported {
    #[serde(flatten)]
    made: Made,
    /// The largest difference from `--expect`.
    #[serde(skip_serializing_if = "Option::is_none")]
    expect_difference: Option<f32>,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let is_machine = files::extension(&self.source) == "npz";
        let (model, expect_difference) = if is_machine { self.machine(terminal)? } else { self.network(terminal)? };
        // Importing is quick, and a fault in the source matters more than one in this name.
        check_promise(&self.output, &["icelet"]).with_context(|| self.output.display().to_string())?;
        terminal.show(&Imported { made: Made::save(&model, &self.output)?, expect_difference });
        Ok(())
    }

    fn network(&self, terminal: &Terminal) -> Result<(Model, Option<f32>)> {
        let Booleanisation { booleanise, raw_input } = &self.booleanisation;
        ensure!(booleanise.is_none() && !raw_input, "--booleanise and --raw-input are for Tsetlin machines");
        terminal.stage("importing", None);
        let mut network = import::network(&self.source)?;
        if !self.mean.is_empty() || !self.spread.is_empty() {
            let given = |values: &[f32], usual: f32| if values.is_empty() { vec![usual] } else { values.to_vec() };
            network
                .normalise_input(&given(&self.mean, 0.0), &given(&self.spread, 1.0))
                .context("--mean and --spread")?;
        }
        let calib = self
            .calib
            .as_ref()
            .context("a network's number formats come from real inputs: give a few hundred with --calib")?;
        let set = self.data.read_for(std::slice::from_ref(calib), Some(&network), &Names::default(), terminal)?;
        let sequences = network.sequences(set.x.view()).with_context(|| calib.display().to_string())?;
        network.steps = sequences.dim().1;
        let difference =
            self.expect.as_ref().map(|path| compare(&network.infer(set.x.view())?, path, TOLERANCE)).transpose()?;

        terminal.stage("quantising", None);
        let model = Model::quantise(network, sequences.view(), &self.formats.formats());
        let model = model.with_context(|| format!("cannot quantise {}", self.source.display()))?;
        doubts::about_inputs(&model, set.x.view())
            .or(doubts::about_outputs(&model))
            .inspect(|doubt| terminal.remark(doubt));
        Ok((Model { names: set.names.clone(), ..model }, difference))
    }

    fn machine(&self, terminal: &Terminal) -> Result<(Model, Option<f32>)> {
        let plain = self.formats.formats() == Formats::default() && self.mean.is_empty() && self.spread.is_empty();
        ensure!(plain, "a Tsetlin machine has no number formats, --mean or --spread");
        let machine = Machine::import(&self.source)?;
        let read = |path| self.data.read_for(std::slice::from_ref(path), None, &Names::default(), terminal);
        let Some(set) = self.calib.as_ref().map(read).transpose()? else {
            return Ok((self.booleanisation.apply(machine, None)?.into(), None));
        };
        let machine = self.booleanisation.apply(machine, Some(set.x.view()))?;
        let model = Model { names: set.names, ..machine.into() };
        let check = |path: &PathBuf| {
            let answers = model.infer(&model.encode(set.x.view())?);
            let classes = answers.iter().map(|beats| Machine::class_of(beats) as f32);
            compare(&ndarray::Array::from_iter(classes).into_dyn(), path, 0.0)
        };
        let difference = self.expect.as_ref().map(check).transpose()?;
        Ok((model, difference))
    }
}

/// The largest difference between `ours` and the outputs in a file. It is a failed check if they disagree.
fn compare(ours: &ArrayD<f32>, path: &Path, tolerance: f32) -> Result<f32> {
    let theirs = data::read_labels(path)?;
    let sizes = |array: &ArrayD<f32>| array.shape().iter().copied().filter(|&size| size != 1).collect::<Vec<_>>();
    ensure!(
        sizes(ours) == sizes(&theirs),
        "{} has the shape {:?}, but the model gives {:?} for the calibration data",
        path.display(),
        theirs.shape(),
        ours.shape()
    );
    let differences = ours.iter().zip(&theirs).map(|(&ours, &theirs)| ((ours - theirs).abs(), ours, theirs));
    let (at, (worst, our, their)) =
        differences.enumerate().max_by(|a, b| a.1.0.total_cmp(&b.1.0)).context("no outputs")?;
    let (least, most) = theirs.fold((f32::MAX, f32::MIN), |(least, most), &value| (least.min(value), most.max(value)));
    if worst.is_nan() || worst > tolerance * (most - least) + ROUNDING * most.max(-least) {
        let each = ours.len() / ours.shape()[0];
        fail!(
            "the model as imported disagrees with {}: at input {}, output {}, it gives {our} and the framework \
             {their}. Check that the outputs are for the same data and in evaluation mode; if so, the exporter or \
             icelet is at fault",
            path.display(),
            at / each,
            at % each
        );
    }
    Ok(worst)
}

impl Display for Imported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.made.fmt(f)?;
        self.expect_difference
            .iter()
            .try_for_each(|worst| writeln!(f, "It matches the framework's outputs to within {worst:.1e}."))
    }
}
