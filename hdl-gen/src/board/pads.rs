//! The pads of a board design, and the top's ports for them.
//!
//! A pad that goes one way is a port of the same name. Any other is the ports [`output`] and [`enable`], and also
//! [`input`] if it is read. Everything is clocked on the rising edge, and no pad has a register of its own.

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::{Board, Clock, Link, Pin, Source};
use crate::cores::Core;

/// The board's clock. It goes no further than the wrapper.
pub const CLOCK: &str = "clock_in";
/// The top's input from the PLL, if there is one. It has no pad.
pub const PLL_LOCKED: &str = "pll_locked";
/// The SPI link's select, active low.
pub const SPI_CS: &str = "spi_cs_n";
/// The SPI link's clock.
pub const SPI_SCK: &str = "spi_sck";
/// The SPI link's input.
pub const SPI_MOSI: &str = "spi_mosi";
/// The SPI link's output, driven only while selected.
pub const SPI_MISO: &str = "spi_miso";
/// The UART's input.
pub const UART_RX: &str = "uart_rx";
/// The UART's output.
pub const UART_TX: &str = "uart_tx";
/// The flash's select, active low.
pub const FLASH_CS: &str = "flash_cs_n";
/// The flash's clock.
pub const FLASH_SCK: &str = "flash_sck";
/// The flash's data lines. The first goes both ways; the last two are there only for streamed weights.
pub const FLASH_IO: [&str; 4] = ["flash_io0", "flash_io1", "flash_io2", "flash_io3"];
/// The FRAM's select, active low.
pub const FRAM_CS: &str = "fram_cs_n";
/// The FRAM's clock.
pub const FRAM_SCK: &str = "fram_sck";
/// The FRAM's input.
pub const FRAM_MOSI: &str = "fram_mosi";
/// The FRAM's output.
pub const FRAM_MISO: &str = "fram_miso";

/// The top's port for what it reads from a two-way pad.
pub fn input(pad: &str) -> String {
    format!("{pad}_i")
}

/// The top's port for what it drives on a pad that it can let go of.
pub fn output(pad: &str) -> String {
    format!("{pad}_o")
}

/// The top's port that is high while it drives such a pad.
pub fn enable(pad: &str) -> String {
    format!("{pad}_oe")
}

/// A port of the wrapper, and its pin.
#[derive(Clone, Debug, PartialEq)]
pub struct Pad {
    /// The port's name.
    pub name: &'static str,
    /// Where it is on the package.
    pub pin: Pin,
    /// Which way it goes.
    pub kind: PadKind,
    /// What it is, in a few words.
    pub purpose: &'static str,
}

/// Which way a pad goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadKind {
    /// The board's clock.
    Clock,
    /// In, with a pull-up.
    Input,
    /// Out.
    Output,
    /// Out, or let go.
    Tristate,
    /// Out, or let go and read.
    TwoWay,
}

/// The pads that a design uses, or why the board cannot carry it.
pub(super) fn assign(board: &Board, clock: Clock, link: Link, core: &Core) -> Result<Vec<Pad>> {
    use PadKind::{Input, Output, Tristate, TwoWay};
    let title = &board.title;
    let mut pads = Vec::new();
    let mut add = |name, pin: &Pin, kind, purpose| pads.push(Pad { name, pin: pin.clone(), kind, purpose });
    if let Some(source) = board.clock.as_ref().filter(|_| clock.is_external()) {
        add(CLOCK, &source.pin, PadKind::Clock, "the board's clock");
    }
    if link == Link::Spi {
        let spi = board.spi.as_ref().with_context(|| format!("the {title} has no [spi] pins: use --link uart"))?;
        add(SPI_CS, &spi.cs, Input, "select from the host, active low");
        add(SPI_SCK, &spi.sck, Input, "clock from the host");
        add(SPI_MOSI, &spi.mosi, Input, "data from the host");
        add(SPI_MISO, &spi.miso, Tristate, "data to the host, driven only while selected");
    } else {
        let uart = board.uart.as_ref().with_context(|| format!("the {title} has no [uart] pins: use --link spi"))?;
        add(UART_RX, &uart.rx, Input, "data from the host");
        add(UART_TX, &uart.tx, Output, "data to the host");
    }
    if core.resumes() {
        let lacks = || format!("--batteryless needs an FRAM, but the {title} has no [fram] pins: use another --board");
        let fram = board.fram.as_ref().with_context(lacks)?;
        add(FRAM_CS, &fram.cs, Output, "select to the FRAM, active low");
        add(FRAM_SCK, &fram.sck, Output, "clock to the FRAM");
        add(FRAM_MOSI, &fram.mosi, Output, "data to the FRAM");
        add(FRAM_MISO, &fram.miso, Input, "data from the FRAM");
    }
    if let Some(weights) = &core.weights {
        let lacks = |table| format!("this model's weights come from flash, but the {title} has no [{table}] pins");
        let flash = board.flash.as_ref().with_context(|| lacks("flash"))?;
        add(FLASH_CS, &flash.cs, Output, "select to the flash, active low");
        add(FLASH_SCK, &flash.sck, Output, "clock to the flash");
        add(FLASH_IO[0], &flash.io0, TwoWay, "commands to the flash");
        add(FLASH_IO[1], &flash.io1, Input, "data from the flash");
        if weights.streamed {
            let quad = flash.quad.as_ref().with_context(|| lacks("flash.quad"))?;
            add(FLASH_IO[2], &quad.io2, Input, "quad data from the flash");
            add(FLASH_IO[3], &quad.io3, Input, "quad data from the flash");
        }
    } else if let Some(flash) = &board.flash {
        let uses = |pin: &Pin| pads.iter().any(|pad: &Pad| pad.pin == *pin);
        if uses(&flash.sck) && !uses(&flash.cs) {
            let purpose = "held high, to keep the flash off the link's wires";
            pads.push(Pad { name: FLASH_CS, pin: flash.cs.clone(), kind: Output, purpose });
        }
    }
    check(board, clock, &pads)?;
    Ok(pads)
}

fn check(board: &Board, clock: Clock, pads: &[Pad]) -> Result<()> {
    let remedy = "choose another --link or --clock, or move one of them in a copy of the board file";
    if let Some((a, b)) = pads.iter().tuple_combinations().find(|(a, b)| a.pin == b.pin) {
        bail!("on the {}, {} and {} would share pin {}: {remedy}", board.title, a.name, b.name, a.pin);
    }
    let taken_by_pll = board.package.pll_pin().filter(|_| matches!(clock.source, Source::Pll(_)));
    let is_read = |pad: &&Pad| matches!(pad.kind, PadKind::Input | PadKind::TwoWay);
    if let Some(pad) = pads.iter().filter(is_read).find(|pad| Some(pad.pin.as_str()) == taken_by_pll) {
        bail!("on the {}, the PLL takes the input path of pin {} from {}: {remedy}", board.title, pad.pin, pad.name);
    }
    Ok(())
}
