//! The cores, and the one shape that boards, simulators and reports know them by.
//!
//! Every core has `clk`, `rst`, and the AXI4-Stream ports [`INPUT`] and [`OUTPUT`]. One whose weights do not fit block
//! RAM also has [`WEIGHTS`].

pub mod recurrent;
pub mod tcn;
pub mod tsetlin;

use icelet_model::golden::BeatFormat;
use itertools::Itertools;

use crate::blocks::spram;
use crate::build::{Module, Stream};
use crate::device::Device;
use crate::ir::{Netlist, SignalId};

/// The prefix of the input stream's `_tdata`, `_tvalid`, `_tready` and `_tlast`.
pub const INPUT: &str = "s_axis";
/// The prefix of the output stream's ports.
pub const OUTPUT: &str = "m_axis";
/// The prefix of the weight stream's ports. After a reset it carries the [`WeightImage`] from its first word, round
/// and round, with `tlast` on the last word of each round.
pub const WEIGHTS: &str = "w_axis";
/// The prefix of the ports by which a batteryless core resumes. Before an example, it may carry the sums of that
/// example's first classes. They are answered as if they had been computed, and the core goes on from the next class;
/// after the last class's it needs no example. Its `tlast` means nothing.
pub const SAVED: &str = "r_axis";

/// A line for the header of a core that takes sequences.
const SEQUENCES: &str = "tlast on a step's last beat ends the sequence, and clears the state.";

/// What a core is built for.
#[derive(Clone, Debug)]
pub struct CoreOptions {
    /// The prefix of every module's name.
    pub name: String,
    /// The chip.
    pub device: Device,
    /// How many lanes work side by side. `None` lets the core choose.
    pub lanes: Option<usize>,
    /// The input steps a second that the core should keep up with.
    pub rate: Option<f64>,
}

impl Default for CoreOptions {
    fn default() -> Self {
        Self { name: "icelet".into(), device: Device::default(), lanes: None, rate: None }
    }
}

/// A model as hardware.
pub struct Core {
    /// The design. Its top module is `<name>_core`.
    pub netlist: Netlist,
    /// The chip that it was built for.
    pub device: Device,
    /// The clock that its pipelines are designed to reach.
    pub design_clock_hz: f64,
    /// The beats in one input step.
    pub input_channels: usize,
    /// The weights that come in through [`WEIGHTS`], if any.
    pub weights: Option<WeightImage>,
    /// Where values inside the core can be compared with the golden model's. Every layer's results pass the first.
    pub probes: Vec<Probe>,
    /// For each multiplier, a bit that is high in the cycles in which it takes a pair of operands.
    pub multiplies: Vec<SignalId>,
    /// Rows for `info` and the data sheet, such as `("multiplier", "one SB_MAC16")`.
    pub facts: Vec<(String, String)>,
    /// What happens when.
    pub schedule: Box<dyn Schedule>,
}

impl Core {
    /// Whether it has the [`SAVED`] stream, and so makes a batteryless design.
    pub fn resumes(&self) -> bool {
        self.netlist.port(&format!("{SAVED}_tdata")).is_some()
    }
}

/// Weights that a core takes from outside, usually from the configuration flash.
#[derive(Clone, Debug, PartialEq)]
pub struct WeightImage {
    /// The beats of the [`WEIGHTS`] stream.
    pub words: Vec<u16>,
    /// The core takes them round and round as it computes, rather than once after a reset.
    pub streamed: bool,
}

/// A place inside a core where a value passes in each cycle that `valid` is high. Both signals are named.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// High when `value` counts.
    pub valid: SignalId,
    /// The value, read by its own signedness.
    pub value: SignalId,
}

/// A value that the golden model says will pass a [`Probe`].
#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    /// The user's name for the layer.
    pub layer: std::sync::Arc<str>,
    /// Which of the layer's vectors it is in, as the sequencer's listing names it. `None` if a layer has only one.
    pub operation: Option<std::sync::Arc<str>>,
    /// The time step.
    pub step: usize,
    /// The unit, channel or clause within the layer.
    pub unit: usize,
    /// The value.
    pub value: i64,
}

/// The order and pace of a core's work.
pub trait Schedule: Send + Sync {
    /// The cycles from one input's first beat to the next one's, for inputs of `steps` steps sent back to back with
    /// no stalls, after any loading of weights. The worst case, where it depends on the values.
    fn cycles(&self, steps: usize) -> u64;

    /// For each of the core's probes, the values that pass it for one input, in order.
    fn expected(&self, beats: &[i64]) -> Vec<Vec<Expected>>;
}

/// The [`WEIGHTS`] stream of the top module `m`.
fn weight_port(m: Module<'_>) -> Stream<'_> {
    m.axis_in(WEIGHTS, spram::WORD)
}

/// A sentence on the values of a stream and what they stand for, for a core's header.
fn described(format: &BeatFormat, when: &str) -> String {
    let meaning = match format.scale.iter().zip(&format.zero).all_equal_value() {
        Ok((scale, 0)) => format!("real = {scale:.4e} x value"),
        Ok((scale, zero)) => format!("real = {scale:.4e} x (value - {zero})"),
        Err(_) => "datasheet.md has the scale and zero of each".into(),
    };
    format!("{} signed {}-bit values {when}; {meaning}.", format.channels(), format.bits)
}
