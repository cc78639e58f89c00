//! Pin and clock constraints, for nextpnr and for iCEcube2.

use itertools::Itertools;

use super::{Hertz, Link, PadKind, Plan};
use crate::device::Device;

impl Plan {
    /// The `.pcf` for the tool that makes this chip's bitstream: nextpnr for the UP5K, iCEcube2 for the UL640.
    pub fn pcf(&self) -> String {
        let board = &self.board;
        let mut lines = vec![format!("# Pins of the {} ({}, {}).", board.title, board.device.title(), board.package)];
        lines.extend(self.link_place().map(|place| format!("# The link is on {place}.")));
        lines.extend(self.preparations().iter().map(|step| format!("# First {step}.")));
        for pad in &self.pads {
            let (name, pin, pulled_up) = (pad.name, &pad.pin, pad.kind == PadKind::Input);
            let line = match (board.device, pulled_up) {
                (_, false) => format!("set_io {name} {pin}"),
                (Device::Up5k, true) => format!("set_io -pullup yes {name} {pin}"),
                (Device::Ul640, true) => format!("set_io {name} {pin} -pullup yes"),
            };
            lines.push(format!("\n# {}\n{line}", pad.purpose));
        }
        if board.device == Device::Up5k {
            lines.push(format!("\n{}", self.frequency_pcf()));
        }
        lines.iter().join("\n").trim_end().to_owned() + "\n"
    }

    /// The lines of a `.pcf` that give nextpnr the frequency to meet, and no pins.
    pub fn frequency_pcf(&self) -> String {
        format!("{}\nset_frequency clk {}\n", self.clock_comment(), self.clock.fastest_hz() / 1e6)
    }

    /// The `.sdc` that gives iCEcube2 the frequency to meet.
    pub fn sdc(&self) -> String {
        let period_ns = (1e12 / self.clock.fastest_hz()).floor() / 1e3;
        format!("{}\ncreate_clock -name clk -period {period_ns} [get_nets {{clk}}]\n", self.clock_comment())
    }

    /// Where on the board the host connects, if its file says.
    pub fn link_place(&self) -> Option<&str> {
        match self.link {
            Link::Spi => self.board.spi.as_ref()?.note.as_deref(),
            Link::Uart { .. } => self.board.uart.as_ref()?.note.as_deref(),
        }
    }

    fn clock_comment(&self) -> String {
        format!("# The clock is {}, so timing must hold at {}.", self.clock, Hertz(self.clock.fastest_hz()))
    }
}
