//! Everything between a [`Core`] and the outside world: boards, clocks, host links, flash and FRAM.
//!
//! ```text
//! <name>_board     pads, oscillator or PLL       BoardDesign::wrapper
//!   <name>_top     link, reset, flash, FRAM      BoardDesign::top
//!     <name>_core
//! ```

mod clock;
mod constraints;
mod file;
pub mod flash;
mod fram;
pub mod link;
mod netlists;
mod package;
pub mod pads;
mod plan;
pub mod protocol;

use anyhow::Result;
use icelet_model::golden::Golden;

pub use clock::{Clock, ClockChoice, Hertz, Pll, Source};
pub use file::{Board, ClockPin, FlashPins, FramPins, Pin, QuadPins, SpiPins, UartPins};
pub use flash::{FlashWeights, STREAMED_WORD_CYCLES};
pub use fram::FramLayout;
pub use link::{Link, LinkKind};
pub use package::Package;
pub use pads::{Pad, PadKind};
pub use plan::{BoardOptions, Plan};
pub use protocol::Protocol;

use crate::cores::Core;
use crate::ir::Netlist;

/// A core made ready for a board.
pub struct BoardDesign {
    /// The clock, link, pads and constraints.
    pub plan: Plan,
    /// All the logic, for simulation. Its ports are `clk` and those that [`pads`] describes.
    pub top: Netlist,
    /// The top with the chip's clock and I/O cells, for synthesis.
    pub wrapper: Netlist,
}

impl BoardDesign {
    /// Puts the core of `model` on a board. Hosts will know the model by its `fingerprint`.
    ///
    /// A design that cannot keep up with the rate, or whose weights outgrow the flash, is a failed check.
    pub fn new(core: &Core, model: &dyn Golden, fingerprint: [u8; 32], options: &BoardOptions) -> Result<Self> {
        let plan = Plan::new(core, model, fingerprint, options)?;
        let module = &core.netlist.top().module;
        let prefix = module.strip_suffix("_core").unwrap_or(module);
        let top = netlists::top(prefix, &plan, core)?;
        Ok(Self { wrapper: netlists::wrapper(prefix, &plan, &top)?, top, plan })
    }
}

/// The width of `tdata` on one of a core's streams.
fn beat_bits(core: &Core, stream: &str) -> u32 {
    core.netlist[core.netlist.port(&format!("{stream}_tdata")).expect("every core has this stream")].shape.width
}
