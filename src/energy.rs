//! A model's energy on some data: the count, its price, and the paper's estimate beside it.

use std::fmt::{self, Display};

use anyhow::{Result, ensure};
use icelet_base::Progress;
use icelet_hdl::cores::Core;
use icelet_model::Model;
use icelet_sim::energy::{
    self, Conditions, Estimate, LayerEnergy, MemoryEnergy, PaperEstimate, PaperNetwork, Technology, Traffic,
};
use serde::Serialize;

use crate::terminal::{count, quantity, table};

/// The input steps a second, unless the user says otherwise: TinyCowNet's accelerometer's.
pub const USUAL_RATE: f64 = 25.0;

/// A model estimate of the energy for one input.
#[derive(Clone, Debug, Serialize)]
pub struct Energy {
    /// From the counted accesses.
    #[serde(flatten)]
    pub counted: Estimate,
    /// The input steps a second.
    pub rate_hz: f64,
    /// The steps of an input.
    pub steps: usize,
    /// From TinyCowNet's equations, for a network of its form.
    #[serde(flatten)]
    pub paper: Option<Paper>,
    /// The costs that were used.
    pub technology: Technology,
}

/// What TinyCowNet's equations 26 to 54 give.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Paper {
    paper_nj: f64,
    paper_nw: f64,
    paper: PaperEstimate,
}

impl Energy {
    /// Runs equally long `inputs` through the core of `model`.
    pub fn measure(
        model: &Model,
        core: &Core,
        inputs: &[Vec<i64>],
        rate_hz: f64,
        technology: Technology,
        progress: &dyn Progress,
    ) -> Result<Self> {
        progress.stage("counting", Some(inputs.len() as u64));
        let counts = energy::count(core, inputs, progress)?;
        let (steps, (weight_bits, act_bits)) =
            (inputs[0].len() / core.input_channels, model.widths().unwrap_or_default());
        let conditions =
            Conditions { operand_bits: weight_bits.max(act_bits), seconds_per_input: steps as f64 / rate_hz };
        let paper = model.network.as_ref().and_then(|network| PaperNetwork::of(network, steps, weight_bits, act_bits));
        let paper = paper.map(|network| network.estimate(rate_hz));
        let paper = paper.map(|paper| Paper { paper_nj: paper.total_nj, paper_nw: paper.power_nw, paper });
        let counted = technology.estimate(core, &counts, conditions);
        ensure!(counted.counted_nj > 0.0, "`{}` prices nothing in this core; use --technology ice40", technology.name);
        Ok(Self { counted, rate_hz, steps, paper, technology })
    }

    /// The essentials, as names and values.
    pub fn totals(&self) -> Vec<[String; 2]> {
        let Estimate { counted_nj, dynamic_nj, static_nj, power_nw, .. } = self.counted;
        let share = |nj: f64| format!("{:.0}%", 100.0 * nj / counted_nj);
        let largest = self
            .counted
            .consumers
            .first()
            .map(|part| ["largest consumer".into(), format!("{}, {}", part.name, share(part.nj))]);
        let paper = self.paper.map(|Paper { paper_nj, paper_nw, .. }| {
            ["TinyCowNet's equations".into(), format!("{}, {} (45 nm)", joules(paper_nj), watts(paper_nw))]
        });
        let rows = [
            [
                "energy per inference".into(),
                format!("{}: {} dynamic, {} static", joules(counted_nj), joules(dynamic_nj), joules(static_nj)),
            ],
            ["average power".into(), format!("{} at {}", watts(power_nw), quantity(self.rate_hz, "Hz"))],
        ];
        rows.into_iter().chain(largest).chain(paper).collect()
    }
}

/// Nanojoules, with a fitting prefix.
pub fn joules(nj: f64) -> String {
    quantity(nj * 1e-9, "J")
}

fn watts(nw: f64) -> String {
    quantity(nw * 1e-9, "W")
}

impl Display for Energy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let whole = |mean: f64| count(mean.round() as u64);
        let memory = |MemoryEnergy { traffic, bits, nj }: &MemoryEnergy| {
            let Traffic { name, width, depth, reads, writes, .. } = traffic;
            [name.clone(), count(*depth), count(*width), whole(*reads), whole(*writes), whole(*bits), joules(*nj)]
        };
        let layer = |LayerEnergy { name, work, nj }: &LayerEnergy| {
            let sum = |of: fn(&Traffic) -> f64| whole(work.memories.iter().map(of).sum());
            let [reads, writes, bits] = [sum(|memory| memory.reads), sum(|memory| memory.writes), sum(Traffic::bits)];
            [name.clone(), whole(work.cycles), whole(work.multiplies), reads, writes, bits, joules(*nj)]
        };
        writeln!(f, "Counted, for each input:")?;
        let memories = self.counted.memories.iter().map(memory);
        writeln!(f, "{}", table(Some(["memory", "depth", "width", "reads", "writes", "bits", "energy"]), memories))?;
        let layers = self.counted.layers.iter().map(layer);
        writeln!(f, "{}", table(Some(["layer", "cycles", "multiplies", "reads", "writes", "bits", "energy"]), layers))?;
        write!(f, "Model estimate for {}:\n{}", self.technology.name, table(None, self.totals()))
    }
}
