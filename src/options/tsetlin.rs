//! Options of Tsetlin machines.

use anyhow::{Context, Result, bail, ensure};
use icelet_hdl::cores::tsetlin::{self as cores, Kind};
use icelet_model::tsetlin::{Booleaniser, MAX_CLAUSES, MAX_FEATURES, Machine, Method, Rules};
use ndarray::ArrayViewD;

use super::{one_of, up_to};

/// The clauses of each class, unless the user says otherwise.
const CLAUSES: usize = 50;
/// The mean literals in a clause of `new tsetlin`, unless there is a budget.
const RANDOM_LITERALS: usize = 6;

/// The machine to make or train.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Tsetlin machine")]
#[group(id = "tsetlin_shape")]
pub struct Shape {
    /// Clauses for each class; they vote for and against in turn [default: 50]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_CLAUSES))]
    pub clauses: Option<usize>,

    /// The most literals that a clause may include
    #[arg(long, value_name = "N", value_parser = up_to(2 * MAX_FEATURES))]
    pub literal_budget: Option<usize>,

    /// Give each clause a whole-number weight; use a threshold of about four times the clauses
    #[arg(long)]
    pub weighted: bool,

    /// Start with every clause empty, for a learning core to fill; training always starts so
    #[arg(long)]
    pub blank: bool,

    #[command(flatten)]
    pub feedback: Feedback,

    #[command(flatten)]
    pub booleanisation: Booleanisation,
}

impl Shape {
    /// The clauses of each class.
    pub fn clauses(&self) -> usize {
        self.clauses.unwrap_or(CLAUSES)
    }

    /// A seeded random machine for `values` values an example. Fitted levels are spread evenly over ±1, and a
    /// threshold becomes the clamp on its sums.
    pub fn random(&self, values: usize, classes: usize, seed: u64) -> Result<Machine> {
        let booleaniser = match &self.booleanisation.booleanise {
            None => Booleaniser::Given { features: values },
            Some(Method::Even(count) | Method::Quantile(count)) => Booleaniser::fixed(
                values,
                &Vec::from_iter((1..=*count).map(|step| 2.0 * step as f32 / (count + 1) as f32 - 1.0)),
            ),
            Some(Method::Fixed(levels)) => Booleaniser::fixed(values, levels),
            Some(Method::Adaptive { .. }) => {
                bail!("adaptive thresholding needs images; it is done on the host, so leave it out here")
            }
        };
        let usual = self.literal_budget.map_or(RANDOM_LITERALS, |budget| (2 * budget / 3).max(1));
        let literals = if self.blank { 0 } else { usual };
        let largest_weight = if self.weighted { u8::MAX.into() } else { 1 };
        Machine::random(
            self.booleanisation.placed(booleaniser, None)?,
            classes,
            self.clauses(),
            literals,
            largest_weight,
            seed,
        )?
        .with_threshold(self.feedback.threshold.map(|threshold| threshold as u32))
    }

    /// How to train on the host.
    pub fn training(&self, seed: u64) -> icelet_train::tsetlin::Options {
        let (clauses, mut rules) = (self.clauses(), self.feedback.rules(seed));
        if self.weighted && self.feedback.threshold.is_none() {
            rules.threshold = (4 * clauses).min(Rules::MAX_THRESHOLD as usize) as u32;
        }
        icelet_train::tsetlin::Options { clauses, rules, weighted: self.weighted, literal_budget: self.literal_budget }
    }
}

/// What automata learn by.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Feedback {
    /// The sum of votes at which a class stops learning from an example [default: 10; weighted, 4 x the clauses]
    #[arg(long, value_name = "T", value_parser = up_to(Rules::MAX_THRESHOLD as usize))]
    pub threshold: Option<usize>,

    /// An automaton forgets with a chance of 1/S; a higher S gives longer clauses [default: 4]
    #[arg(long, value_name = "S", value_parser = specificity)]
    pub specificity: Option<f64>,
}

impl Feedback {
    /// The rules, with this seed.
    pub fn rules(&self, seed: u64) -> Rules {
        let usual = Rules::default();
        let threshold = self.threshold.map_or(usual.threshold, |threshold| threshold as u32);
        Rules { threshold, specificity: self.specificity.unwrap_or(usual.specificity), seed }
    }
}

/// How values become features.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Booleanisation {
    /// How values become Boolean features: fixed:LEVEL[,LEVEL...], even[:COUNT], quantile[:COUNT] or
    /// adaptive[:WINDOW[,OFFSET]] [default: 0s and 1s as they are; to train on other values, quantile:4]
    #[arg(long, visible_alias = "booleanize", value_name = "METHOD")]
    pub booleanise: Option<Method>,

    /// The core takes raw values, one a beat, and compares them with the levels itself
    #[arg(long)]
    pub raw_input: bool,
}

impl Booleanisation {
    /// The booleaniser for training on `data`.
    pub fn fit(&self, data: ArrayViewD<f32>) -> Result<Booleaniser> {
        self.placed(Booleaniser::fit(self.booleanise.as_ref(), data.view())?, Some(data))
    }

    /// An imported machine behind the chosen booleaniser. All but fixed levels are fitted to `calibration`.
    pub fn apply(&self, machine: Machine, calibration: Option<ArrayViewD<f32>>) -> Result<Machine> {
        let booleaniser = match (&self.booleanise, &calibration) {
            (None, _) => machine.booleaniser().clone(),
            (Some(Method::Fixed(levels)), None) => {
                Booleaniser::fixed(machine.features().div_ceil(levels.len()), levels)
            }
            (Some(method), _) => {
                let data = calibration
                    .as_ref()
                    .context("that booleanisation is fitted to data; give the training data with --calib")?;
                Booleaniser::fit(Some(method), data.view())?
            }
        };
        machine.with_booleaniser(self.placed(booleaniser, calibration)?)
    }

    /// Moves the booleaniser into the core, if asked. Without data, whole levels are taken to mean whole values.
    fn placed(&self, booleaniser: Booleaniser, data: Option<ArrayViewD<f32>>) -> Result<Booleaniser> {
        if !self.raw_input {
            return Ok(booleaniser);
        }
        let whole = match (data, &booleaniser) {
            (Some(data), _) => data.iter().all(|value| value.fract() == 0.0),
            (None, Booleaniser::Levels { levels }) => levels.iter().all(|level| level.fract() == 0.0),
            (None, _) => false,
        };
        booleaniser.on_chip(whole).context("--raw-input")
    }
}

/// Which core holds the machine.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Cores {
    /// How a Tsetlin core holds its clauses: run-length coded, as logic, or as automata that learn [default: rle]
    #[arg(long, value_parser = one_of::<Kind>(), ignore_case = true)]
    pub core: Option<Kind>,

    /// The rle core leaves a clause at its first false literal; its cycles then depend on the input
    #[arg(long)]
    pub early_exit: bool,

    /// The rle core keeps its input and progress in an SPI FRAM, and resumes after a loss of power
    #[arg(long)]
    pub batteryless: bool,

    /// What a learning core learns by: its threshold, specificity and seed [default: 10,4,1]
    #[arg(long, value_name = "T,S[,SEED]", value_parser = rules)]
    pub rules: Option<Rules>,
}

impl Cores {
    /// The options of the core.
    pub fn options(&self) -> Result<cores::Options> {
        let kind = self.core.unwrap_or_default();
        ensure!(
            kind == Kind::Learning || self.rules.is_none(),
            "--rules is for the learning core, not the {kind} core"
        );
        Ok(cores::Options {
            kind,
            early_exit: self.early_exit,
            batteryless: self.batteryless,
            rules: self.rules.unwrap_or_default(),
        })
    }

    /// Refuses these options for a model that is not a Tsetlin machine.
    pub fn refuse(&self) -> Result<()> {
        ensure!(!self.batteryless, "--batteryless is for Tsetlin machines, and this model is not one");
        let given = self.core.is_some() || self.early_exit || self.rules.is_some();
        ensure!(!given, "--core, --early-exit and --rules are for Tsetlin machines, and this model is not one");
        Ok(())
    }
}

fn specificity(text: &str) -> Result<f64> {
    let rules = Rules { specificity: text.trim().parse()?, ..Rules::default() };
    rules.check().map(|()| rules.specificity)
}

fn rules(text: &str) -> Result<Rules> {
    let (threshold, specificity, seed) = match Vec::from_iter(text.split(',').map(str::trim))[..] {
        [threshold, specificity] => (threshold, specificity, Rules::default().seed),
        [threshold, specificity, seed] => (threshold, specificity, seed.parse()?),
        _ => bail!("give the threshold and the specificity, and a seed if you like, such as 10,3"),
    };
    let rules = Rules { threshold: threshold.parse()?, specificity: specificity.parse()?, seed };
    rules.check().map(|()| rules)
}
