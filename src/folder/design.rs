//! A model with the hardware that was chosen for it.

use anyhow::Result;
use icelet_base::{CheckFailed, fail};
use icelet_hdl::board::{BoardDesign, ClockChoice};
use icelet_hdl::cores::Core;
use icelet_hdl::device::Resources;
use icelet_hdl::ir::Netlist;
use icelet_hdl::resources;
use icelet_model::Model;

use super::advice::{advice, advice_to};
use crate::options::hardware::Hardware;

/// A sequence model is tested with at least this many steps, so that its state plays a part.
const FEWEST_USUAL_STEPS: usize = 4;

/// A model, its core, and the core on a board.
pub struct Design<'a> {
    /// The model.
    pub model: &'a Model,
    /// What the user asked for.
    pub hardware: &'a Hardware,
    /// The core.
    pub core: Core,
    /// The core on its board.
    pub board: BoardDesign,
    /// What the clock is kept below, since timing failed above it.
    pub clock_limit_hz: Option<f64>,
}

impl<'a> Design<'a> {
    /// Makes the hardware. If the model is too large or too slow for it, the failed check says which options would do.
    pub fn new(model: &'a Model, hardware: &'a Hardware, clock_limit_hz: Option<f64>) -> Result<Self> {
        let design = hardware.core(model).and_then(|core| {
            let board = hardware.design_below(model, &core, clock_limit_hz)?;
            Ok(Self { model, hardware, core, board, clock_limit_hz })
        });
        design.or_else(|error| {
            let CheckFailed(reason) = error.downcast()?;
            fail!("{}. {}", reason.trim_end_matches('.'), advice(model, hardware, 1.0))
        })
    }

    /// The same design with the best clock that never runs above `limit_hz`, if one keeps up with the rate and link.
    pub(super) fn below(&self, limit_hz: f64) -> Option<Self> {
        let clock = Some(self.hardware.clock).filter(|&clock| leaves_frequency_open(clock)).unwrap_or_default();
        let (core, clock_limit_hz) = (self.hardware.core(self.model).ok()?, Some(limit_hz.floor()));
        let board = Hardware { clock, ..self.hardware.clone() }.design_below(self.model, &core, clock_limit_hz).ok()?;
        Some(Self { core, board, clock_limit_hz, ..*self })
    }

    /// Fails if `netlist`, which is the core or the whole chip, is sure not to fit.
    pub fn check_estimate(&self, netlist: &Netlist) -> Result<()> {
        let estimate = resources::estimate(netlist);
        let may_fit = resources::may_fit(self.core.device, estimate, 2.0 * resources::LOGIC_CELL_ERROR);
        if may_fit { Ok(()) } else { Err(self.does_not_fit(estimate, None).into()) }
    }

    /// The failed check of a design that needs more than its chip has: what is over, and which options would fit.
    /// `packed` is what synthesis gave, if it was run.
    pub fn does_not_fit(&self, estimate: Resources, packed: Option<Resources>) -> CheckFailed {
        let needed = packed.unwrap_or(estimate);
        let advice = advice(self.model, self.hardware, needed.logic_cells as f64 / estimate.logic_cells.max(1) as f64);
        let basis = if packed.is_some() { "" } else { ", by the estimate" };
        let over = self.core.device.shortfalls(needed).join(", and ");
        CheckFailed(format!("the design does not fit{basis}: {over}. {advice}"))
    }

    /// The failed check of a design that nextpnr gave up on, with the options that would make it much smaller.
    pub(super) fn does_not_route(&self, CheckFailed(reason): CheckFailed) -> CheckFailed {
        let cells = resources::estimate(&self.board.wrapper).logic_cells.max(1) as f64;
        let cell_ratio = self.core.device.capacity().logic_cells as f64 / (0.75 * cells);
        CheckFailed(format!("{reason}. {}", advice_to("be a quarter smaller", self.model, self.hardware, cell_ratio)))
    }

    /// The width of `tdata` on one of the core's streams.
    pub(super) fn beat_bits(&self, stream: &str) -> u32 {
        let netlist = &self.core.netlist;
        netlist.port(&format!("{stream}_tdata")).map_or(0, |port| netlist[port].shape.width)
    }

    /// Up to `most` seeded inputs that together take about `budget`, where one of so many steps takes `cost`.
    ///
    /// They are as long as the model's usual input if two of those are within the budget. There is always one.
    pub fn test_inputs(&self, most: usize, budget: u64, cost: impl Fn(usize) -> u64) -> Vec<Vec<i64>> {
        let usual = self.model.network.as_ref().map_or(1, |network| network.steps.max(FEWEST_USUAL_STEPS));
        let mut answered = (usual.min(2)..=usual).filter(|&steps| self.model.golden().output_beats(steps) > 0);
        let shortest = answered.next().unwrap_or(usual);
        let affordable = (budget / 2).max(cost(shortest));
        let steps = answered.take_while(|&steps| cost(steps) <= affordable).last().unwrap_or(shortest);
        self.model.test_inputs((budget / cost(steps).max(1)).clamp(1, most as u64) as usize, steps, 1)
    }
}

/// Whether the user asked only for as fast a clock as will do.
pub(super) fn leaves_frequency_open(clock: ClockChoice) -> bool {
    matches!(clock, ClockChoice::Fastest | ClockChoice::Pll(None) | ClockChoice::Hfosc(None))
}
