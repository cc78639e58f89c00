//! The stages of the pipeline, which the plan and the hardware must agree on.
//!
//! | Stage | Holds |
//! |---|---|
//! | 0 | an instruction, and the addresses that it reads |
//! | 1 | the operands |
//! | `product` | their product |
//! | + 1 | the row's sum of products, and its constants |
//! | + 2 | that plus the bias |
//! | + 3 | that shifted, or an input beat; the table is read |
//! | + 4 | that saturated, and the table's entry |
//! | + 5 | the result, which is written |

use crate::blocks::{booth, dsp};
use crate::build::Shape;
use crate::device::Device;

/// What decides the pipeline's length.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    /// The multiplier is a DSP block, and not logic.
    pub dsp: bool,
    /// The multiplier's narrower operand: a weight or a gate.
    pub factor: Shape,
    /// The operands are registered on their way to the multiplier, because the weights come from many memories.
    pub gathers: bool,
}

impl Pipeline {
    pub fn new(device: Device, factor: Shape, gathers: bool) -> Self {
        Self { dsp: device.capacity().dsp > 0, factor, gathers }
    }

    /// The stage that holds a product.
    pub fn product(self) -> u32 {
        1 + u32::from(self.gathers) + if self.dsp { dsp::LATENCY } else { booth::latency(self.factor.width) }
    }

    /// The stage that must hold no row for an input beat to enter the next.
    pub fn input_entry(self) -> u32 {
        self.product() + 2
    }

    /// The cycles from a row's last read to the first in which its result can be read.
    pub fn latency(self) -> u32 {
        self.product() + 6
    }

    /// The same, from taking an input beat.
    pub fn input_latency(self) -> u32 {
        self.latency() - self.input_entry()
    }
}
