//! What a report says of a design beside the results of building it.

use anyhow::Result;
use icelet_base::Progress;
use icelet_model::data::DataSet;
use icelet_sim::energy::Technology;
use icelet_sim::verify::{self, Check, Options};
use serde::Serialize;

use crate::energy::{Energy, USUAL_RATE, joules};
use crate::folder::Design;
use crate::results::{self, ScoreReport};

/// About how many cycles of the user's data are simulated, and of made-up inputs.
const DATA_CYCLES: u64 = 10_000_000;
const MADE_UP_CYCLES: u64 = 200_000;

/// The most made-up inputs.
const MADE_UP_INPUTS: usize = 16;

/// A design's energy, and with data, its scores and the checks of its Verilog.
#[derive(Clone, Debug, Serialize)]
pub struct Evidence {
    /// By the 45 nm figures.
    pub energy: Energy,
    /// The inputs in the user's data, if there was any.
    pub data_inputs: Option<usize>,
    /// The checks of the core's Verilog on the first of them.
    pub rtl_checks: Vec<Check>,
    /// On all of them, if they have labels.
    pub scores: Option<ScoreReport>,
    /// An SVG of trajectories beside the truth, if that is what the labels are.
    #[serde(skip)]
    pub trajectories: Option<String>,
}

impl Evidence {
    /// Runs the core on `data`, or on seeded inputs. Verilog that disagrees with the golden model is a failed check.
    pub fn gather(design: &Design, data: Option<&DataSet>, progress: &dyn Progress) -> Result<Self> {
        let Design { model, core, hardware, .. } = design;
        let rate = hardware.rate.unwrap_or(USUAL_RATE);
        let energy = |inputs| Energy::measure(model, core, inputs, rate, Technology::usual_for(core)?, progress);
        let within = |cycles: u64, inputs: &[Vec<i64>]| {
            let each = core.schedule.cycles(inputs[0].len() / core.input_channels).max(1);
            ((cycles / each) as usize).clamp(1, inputs.len())
        };
        let Some(set) = data else {
            let inputs = model.test_inputs(MADE_UP_INPUTS, model.steps(), 1);
            let energy = energy(&inputs[..within(MADE_UP_CYCLES, &inputs)])?;
            return Ok(Self { energy, data_inputs: None, rtl_checks: Vec::new(), scores: None, trajectories: None });
        };

        let inputs = model.encode(set.x.view())?;
        let first = &inputs[..within(DATA_CYCLES, &inputs)];
        let report = verify::verify(core, model.golden(), first, &Options::default(), progress)?;
        report.verdict()?;
        progress.stage("scoring", Some(inputs.len() as u64));
        let outputs = model.decode(&model.infer_with(&inputs, progress))?;
        progress.stage("scoring the float network", None);
        let float = model.network.is_some().then(|| model.infer_float(set.x.view())).transpose()?;
        Ok(Self {
            energy: energy(first)?,
            data_inputs: Some(inputs.len()),
            rtl_checks: report.checks,
            scores: ScoreReport::new(model, set, &outputs, float.as_ref())?,
            trajectories: results::trajectories(model, set, &outputs, float.as_ref())?,
        })
    }

    /// The main findings, as names and values for the terminal.
    pub fn essentials(&self) -> Vec<(&'static str, String)> {
        let verified =
            self.rtl_checks.first().map(|check| ("verified", format!("the Verilog, on {} inputs", check.inputs)));
        let scores = self.scores.iter().flat_map(|scores| scores.beside_float().into_iter().take(1));
        let score = scores.map(|[name, value, float]| {
            (
                "score",
                if float.is_empty() { format!("{name} {value}") } else { format!("{name} {value}; in float, {float}") },
            )
        });
        let Energy { counted, rate_hz, .. } = &self.energy;
        let (each, most) = (joules(counted.counted_nj), &counted.largest_consumer);
        let energy = format!("{each} an input at {rate_hz} Hz, most of all {most} (a model estimate for 45 nm)");
        // Only memories and multipliers are priced, and a wired Tsetlin core has neither.
        let energy = (counted.counted_nj > 0.0).then_some(("energy", energy));
        verified.into_iter().chain(score).chain(energy).collect()
    }
}
