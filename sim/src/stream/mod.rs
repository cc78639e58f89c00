//! Sending inputs through a core.

mod bench;
mod channel;

use anyhow::Result;
pub(crate) use bench::Bench;
use icelet_base::Progress;
use icelet_hdl::cores::Core;
use icelet_hdl::ir::SignalId;

use crate::{Activity, Sim, Simulator, Sources, Verilator};

/// A simulator to run a core on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// icelet's own, on the netlist.
    Sim,
    /// Verilator, on the Verilog.
    Verilator,
}

/// How inputs are sent. By default they follow each other through one instance, as fast as it takes them.
#[derive(Clone, Debug, Default)]
pub struct Plan {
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
    match engine {
        Engine::Sim => stream_through(&mut Sim::counting(&core.netlist, &plan.counted), core, inputs, plan, progress),
        Engine::Verilator => {
            stream_through(&mut Verilator::new(&Sources::of(&core.netlist))?, core, inputs, plan, progress)
        }
    }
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
