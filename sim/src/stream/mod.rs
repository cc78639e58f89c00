//! Sending inputs through a core.

mod bench;
mod channel;

use anyhow::Result;
pub(crate) use bench::{Bench, Transcript};
pub(crate) use channel::Channel;
use icelet_base::Progress;
use icelet_hdl::cores::Core;
use icelet_hdl::ir::{Netlist, SignalId};

use crate::{Activity, Build, Icarus, Sim, Simulator, Sources, Verilator};

/// A simulator to run a core on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// icelet's own, on the netlist.
    Sim,
    /// Verilator, on the Verilog.
    Verilator,
    /// Icarus Verilog, on the Verilog.
    Icarus,
}

impl Engine {
    /// An instance of a design, at power-up.
    pub fn start(self, netlist: &Netlist) -> Result<Box<dyn Simulator>> {
        Ok(match self {
            Self::Sim => Box::new(Sim::new(netlist)),
            Self::Verilator => Box::new(Verilator::new(&Sources::of(netlist))?),
            Self::Icarus => Box::new(Icarus::new(&Sources::of(netlist), netlist)?),
        })
    }

    /// An instance of a core, or of `sources` in its place, that shows as many of its inner signals as it can.
    pub(crate) fn visible(self, core: &Core, sources: Option<&Sources>) -> Result<Box<dyn Simulator>> {
        let sources = || sources.cloned().unwrap_or_else(|| Sources::of(&core.netlist));
        Ok(match self {
            Self::Sim => Box::new(Sim::new(&core.netlist)),
            Self::Verilator => Box::new(Verilator::built(&sources(), Build::Visible)?),
            Self::Icarus => Box::new(
                Icarus::visible(&sources(), &core.netlist).or_else(|_| Icarus::new(&sources(), &core.netlist))?,
            ),
        })
    }
}

/// How inputs are sent. By default they follow each other through one instance, as fast as it takes them.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// [`Engine::Sim`] gives each input an instance of its own, from power-up, and runs them in SIMD lanes and on all
    /// threads. Counts are then sums over the instances, so an input's cycles are its latency.
    pub side_by_side: bool,
    /// Stalls every stream at random, from this seed.
    pub stalls: Option<u64>,
    /// After this many cycles, holds `rst` for one cycle and starts again from the first input.
    pub reset_after: Option<u64>,
    /// One-bit signals whose high cycles [`Engine::Sim`] counts.
    pub counted: Vec<SignalId>,
}

/// What came of sending inputs through a core.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Run {
    /// The beats that answered each input.
    pub outputs: Vec<Vec<i64>>,
    /// The cycles up to the last output beat, from the end of the reset and of any loading of weights.
    pub cycles: u64,
    /// What the core did in those cycles. It is empty unless the engine is icelet's own.
    pub activity: Activity,
    /// The cycles spent before them on loading weights.
    pub loading_cycles: u64,
    /// How many of the inputs ran in SIMD lanes.
    pub in_lanes: usize,
}

impl Run {
    /// The mean over the inputs.
    pub fn cycles_per_input(&self) -> f64 {
        self.cycles as f64 / self.outputs.len().max(1) as f64
    }
}

/// Sends `inputs` through a core from power-up. Each is the beats of one sequence, long enough to get an answer.
///
/// A hang, a broken AXI4-Stream rule or a misused memory is a failed check. `progress` advances by inputs.
pub fn stream(core: &Core, inputs: &[Vec<i64>], engine: Engine, plan: &Plan, progress: &dyn Progress) -> Result<Run> {
    let netlist = &core.netlist;
    let mut simulator: Box<dyn Simulator> = match engine {
        Engine::Sim if plan.side_by_side => return crate::lanes::side_by_side(core, inputs, plan, progress),
        Engine::Sim => Box::new(Sim::counting(netlist, &plan.counted)),
        Engine::Verilator | Engine::Icarus => engine.start(netlist)?,
    };
    stream_through(&mut *simulator, core, inputs, plan, progress)
}

/// Like [`stream`], through any simulator of a design that has the core's ports. It starts with a reset.
pub fn stream_through(
    simulator: &mut dyn Simulator,
    core: &Core,
    inputs: &[Vec<i64>],
    plan: &Plan,
    progress: &dyn Progress,
) -> Result<Run> {
    Bench::new(simulator, core, plan)?.run(inputs, progress)
}
