//! What a netlist will use of a device, without synthesis.

mod cells;
mod memory;

pub use memory::Tiling;

use crate::device::{Device, Resources};
use crate::ir::Netlist;

/// The share by which the [`estimate`] of logic cells can be off, either way, on icelet's cores and board tops.
pub const LOGIC_CELL_ERROR: f64 = 0.15;

/// Whether a design would fit `device` if the estimate of its logic cells were too high by the share `error`.
pub fn may_fit(device: Device, estimate: Resources, error: f64) -> bool {
    let logic_cells = (estimate.logic_cells as f64 / (1.0 + error)) as usize;
    device.shortfalls(Resources { logic_cells, ..estimate }).is_empty()
}

/// The cells that nextpnr packs for each that the greedy mapping needs.
const CALIBRATION: f64 = 0.92;

/// What yosys and nextpnr will make of `netlist`: the memories and DSPs exactly, and the logic cells within
/// [`LOGIC_CELL_ERROR`].
pub fn estimate(netlist: &Netlist) -> Resources {
    let primitives = |cell: &str| {
        netlist.scopes.iter().filter(|scope| scope.primitive.as_ref().is_some_and(|used| used.cell == cell)).count()
    };
    let inferred = netlist.memories.iter().filter(|memory| netlist.primitive_of(memory.scope).is_none());
    Resources {
        logic_cells: (cells::count(netlist) as f64 * CALIBRATION).round() as usize,
        ebr: inferred.map(|memory| Tiling::of(memory).block_rams).sum::<usize>() + primitives("SB_RAM40_4K"),
        spram: primitives("SB_SPRAM256KA"),
        dsp: primitives("SB_MAC16"),
    }
}
