//! The host links. [`frames`] speaks the protocol a bit at a time, and [`spi`] or [`uart`] carries the bits.

mod frames;
mod power_on;
#[cfg(test)]
mod proofs;
mod spi;
mod uart;

use std::fmt;

use anyhow::{Result, ensure};

use super::{Clock, Hertz, Protocol};
use crate::build::{Module, Shape, Signal, Stream};

/// The shortest period of the SPI clock, in cycles of the design's.
pub const SPI_BIT_CYCLES: u64 = 8;
/// The shortest time between two SPI frames, in cycles.
pub const SPI_GAP_CYCLES: u64 = 8;
/// The UART's speed unless another is asked for.
pub const DEFAULT_BAUD: u32 = 115_200;

/// Which link the user wants.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum LinkKind {
    /// Four wires, for a microcontroller.
    #[default]
    Spi,
    /// Two wires, for a computer's serial port.
    Uart,
}

/// A design's link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// SPI mode 0, the most significant bit first.
    Spi,
    /// Eight data bits, no parity, one stop bit.
    Uart {
        /// Bits a second.
        baud: u32,
    },
}

/// What a link joins.
pub struct Ends<'a> {
    /// Wires that the link drives with the core's input.
    pub to_core: Stream<'a>,
    /// The core's output.
    pub from_core: Stream<'a>,
    /// The power-on delay starts when this is high.
    pub clock_is_stable: Option<Signal<'a>>,
}

impl Link {
    /// The cycles that a frame takes at the link's full speed.
    pub fn frame_cycles(self, protocol: Protocol, clock_hz: f64) -> f64 {
        let bytes = protocol.frame_bytes() as u64;
        match self {
            Self::Spi => (8 * bytes * SPI_BIT_CYCLES + SPI_GAP_CYCLES) as f64,
            Self::Uart { baud } => (10 * bytes) as f64 * clock_hz / f64::from(baud),
        }
    }

    /// Refuses a clock that cannot time this link.
    pub(super) fn check(self, clock: Clock) -> Result<()> {
        let Self::Uart { baud } = self else { return Ok(()) };
        ensure!(baud >= 50, "--baud {baud} is too slow; the usual one is {DEFAULT_BAUD}");
        let slower = [3_000_000, 1_000_000, 460_800, DEFAULT_BAUD, 57_600, 9_600, 1_200, 300, 110];
        let remedy = slower.into_iter().find(|&other| other < baud && uart::can_time(other, clock));
        ensure!(
            uart::can_time(baud, clock),
            "a clock of {} cannot time {baud} baud: use a faster clock{}",
            Hertz(clock.hz),
            remedy.map_or(String::new(), |baud| format!(", or --baud {baud}"))
        );
        Ok(())
    }

    /// Adds the link and its pins to a top module. Returns the core's reset.
    pub fn build<'a>(self, top: Module<'a>, protocol: Protocol, clock: Clock, ends: Ends<'a>) -> Signal<'a> {
        let reply = Reply::wires(top, protocol);
        let bits = match self {
            Self::Spi => spi::build(top, reply),
            Self::Uart { baud } => uart::build(top, reply, protocol, baud, clock),
        };
        frames::build(top, protocol, clock.power_on_cycles(), bits, reply, ends)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spi => write!(f, "SPI"),
            Self::Uart { baud } => write!(f, "UART at {baud} baud"),
        }
    }
}

/// The host's bits, in the design's clock.
#[derive(Clone, Copy)]
struct Bits<'a> {
    /// High between frames, for at least four cycles.
    idle: Signal<'a>,
    /// High for one cycle as a bit passes each way.
    strobe: Signal<'a>,
    /// The host's bit.
    bit: Signal<'a>,
    /// The order within each byte.
    msb_first: bool,
}

/// Wires from the framing logic back to what carries the bits.
#[derive(Clone, Copy)]
struct Reply<'a> {
    /// The bit to send next. It is ready four cycles after a strobe.
    bit: Signal<'a>,
    /// The bits of this frame so far.
    position: Signal<'a>,
}

impl<'a> Reply<'a> {
    fn wires(top: Module<'a>, protocol: Protocol) -> Self {
        let position = top.wire("reply_position", frames::position_shape(protocol));
        Self { bit: top.wire("reply_bit", Shape::BIT), position }
    }
}

/// A pin's level, safe to use two cycles later.
pub(super) fn synchronise<'a>(name: &str, pin: Signal<'a>) -> Signal<'a> {
    let m = pin.module();
    m.delay(name, m.delay(&format!("{name}_unsettled"), pin))
}
