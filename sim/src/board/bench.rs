//! A simulated board: the host's pins, the flash, the FRAM and the supply around a design.

use anyhow::Result;
use icelet_base::fail;
use icelet_hdl::board::link::{SPI_BIT_CYCLES, SPI_GAP_CYCLES};
use icelet_hdl::board::{Link, Plan, pads};

use super::supply::Supply;
use super::{Cut, FlashPins, Fm25, FramPins, Spell, W25q128, Wire};
use crate::{Pin, Simulator};

/// The longest that the PLL takes to lock (Lattice FPGA-DS-02008, 4.26).
const PLL_LOCK_SECONDS: f64 = 50e-6;

/// A design with the ports of a board's top, on its board.
pub struct Bench<'a> {
    /// What the design's clock really runs at. It starts as the nominal frequency.
    pub clock_hz: f64,
    simulator: &'a mut dyn Simulator,
    link: LinkPins,
    flash: Option<Flash>,
    fram: Option<Fram>,
    supply: Supply,
    cuts: Vec<Cut>,
    powered_cycles: u64,
    /// The cycle at which the PLL will lock, until it has.
    locks_at: Option<u64>,
    /// The outputs whose changes matter as they happen.
    watched: Vec<Pin>,
    cycles: u64,
    /// The cycles at which the UART's output changed, starting with a fall.
    tx_edges: Vec<u64>,
}

#[derive(Clone, Copy)]
enum LinkPins {
    Spi { cs_n: Pin, sck: Pin, mosi: Pin, miso: Pin, miso_enable: Pin },
    Uart { rx: Pin, tx: Pin, baud: u32 },
}

struct Flash {
    chip: W25q128,
    cs_n: Pin,
    sck: Pin,
    command: Pin,
    command_enable: Pin,
    /// The design's inputs, from IO0 up, and their levels.
    lines: Vec<Pin>,
    levels: u8,
    /// It was not selected when last looked at.
    resting: bool,
    /// The flash is timed at the fastest that the clock may run.
    cycle_seconds: f64,
}

struct Fram {
    chip: Fm25,
    /// Select, clock, and data to it and from it.
    pins: [Pin; 4],
    cycle_seconds: f64,
}

impl<'a> Bench<'a> {
    /// Powers the design up. The flash holds `flash_image`, or else the plan's weights.
    pub fn new(simulator: &'a mut dyn Simulator, plan: &Plan, flash_image: Option<&[u8]>) -> Result<Self> {
        let pin = |name: &str| simulator.pin(name);
        let (link, resting_high, mut watched) = match plan.link {
            Link::Spi => {
                let (cs_n, sck, mosi) = (pin(pads::SPI_CS)?, pin(pads::SPI_SCK)?, pin(pads::SPI_MOSI)?);
                let (miso, miso_enable) = (pin(&pads::output(pads::SPI_MISO))?, pin(&pads::enable(pads::SPI_MISO))?);
                (LinkPins::Spi { cs_n, sck, mosi, miso, miso_enable }, cs_n, Vec::new())
            }
            Link::Uart { baud } => {
                let (rx, tx) = (pin(pads::UART_RX)?, pin(pads::UART_TX)?);
                (LinkPins::Uart { rx, tx, baud }, rx, vec![tx])
            }
        };
        let mut flash = None;
        if let Some(weights) = &plan.weights {
            let [io0, others @ ..] = pads::FLASH_IO;
            let others = others[..if weights.streamed { 3 } else { 1 }].iter().map(|name| pin(name));
            let (cs_n, sck) = (pin(pads::FLASH_CS)?, pin(pads::FLASH_SCK)?);
            watched.extend([cs_n, sck]);
            flash = Some(Flash {
                chip: W25q128::new(flash_image.map_or_else(|| weights.after(&[]), Vec::from)),
                cs_n,
                sck,
                command: pin(&pads::output(io0))?,
                command_enable: pin(&pads::enable(io0))?,
                lines: [pin(&pads::input(io0))].into_iter().chain(others).collect::<Result<_>>()?,
                levels: 0,
                resting: false,
                cycle_seconds: 1.0 / plan.clock.fastest_hz(),
            });
        }
        let mut fram = None;
        if plan.fram.is_some() {
            let pins = [pin(pads::FRAM_CS)?, pin(pads::FRAM_SCK)?, pin(pads::FRAM_MOSI)?, pin(pads::FRAM_MISO)?];
            watched.extend(&pins[..3]);
            fram = Some(Fram { chip: Fm25::default(), pins, cycle_seconds: 1.0 / plan.clock.fastest_hz() });
        }
        simulator.set(resting_high, 1);
        let mut bench = Self {
            clock_hz: plan.clock.hz,
            simulator,
            link,
            flash,
            fram,
            supply: Supply::new(std::iter::empty(), 0),
            cuts: Vec::new(),
            powered_cycles: 0,
            locks_at: None,
            watched,
            cycles: 0,
            tx_edges: Vec::new(),
        };
        bench.power_up();
        bench.rest(PLL_LOCK_SECONDS)?;
        Ok(bench)
    }

    /// From now on, power comes and goes in these spells. A cut loses every register and RAM, and all but the contents
    /// of the flash and the FRAM.
    pub fn supply(&mut self, spells: impl Iterator<Item = Spell> + 'static) {
        self.supply = Supply::new(spells, self.cycles);
    }

    /// The cuts so far.
    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }

    /// The cycles in which the design has had power.
    pub fn powered_cycles(&self) -> u64 {
        self.powered_cycles
    }

    /// The design.
    pub fn simulator(&self) -> &dyn Simulator {
        self.simulator
    }

    /// The FRAM, if the design has one. It starts full of zeros.
    pub fn fram(&self) -> Option<&Fm25> {
        self.fram.as_ref().map(|fram| &fram.chip)
    }

    /// The same, to change its contents.
    pub fn fram_mut(&mut self) -> Option<&mut Fm25> {
        self.fram.as_mut().map(|fram| &mut fram.chip)
    }

    /// The cycles since the first power-up.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    /// The flash, if the design reads one.
    pub fn flash(&self) -> Option<&W25q128> {
        self.flash.as_ref().map(|flash| &flash.chip)
    }

    /// Sends one SPI frame of any number of bits, and returns those that came back.
    ///
    /// # Panics
    /// If the link is not SPI.
    pub fn spi_frame(&mut self, bits: impl IntoIterator<Item = bool>) -> Result<Vec<bool>> {
        let LinkPins::Spi { cs_n, sck, mosi, miso, miso_enable } = self.link else { panic!("the link is not SPI") };
        self.simulator.set(cs_n, 0);
        let mut received = Vec::new();
        for bit in bits {
            self.simulator.set(mosi, bit.into());
            self.run_until(self.cycles + SPI_BIT_CYCLES / 2)?;
            received
                .push(!self.supply.is_on() || self.simulator.get(miso) == 1 || self.simulator.get(miso_enable) == 0);
            self.simulator.set(sck, 1);
            self.run_until(self.cycles + SPI_BIT_CYCLES / 2)?;
            self.simulator.set(sck, 0);
        }
        self.simulator.set(cs_n, 1);
        self.run_until(self.cycles + SPI_GAP_CYCLES)?;
        if self.simulator.get(miso_enable) == 1 {
            fail!("the design drives {} while it is not selected", pads::SPI_MISO);
        }
        Ok(received)
    }

    /// Sends bytes back to back, and decodes what comes out as an ordinary receiver would, on its own timing.
    fn uart_bytes(&mut self, rx: Pin, baud: u32, bytes: &[u8]) -> Result<Vec<u8>> {
        let (start, bit_cycles) = (self.cycles, self.clock_hz / f64::from(baud));
        let after = |start: u64, bits: f64| start + (bits * bit_cycles).round() as u64;
        let framed = |&byte: &u8| (0..10).map(move |at| (0x200 | u64::from(byte) << 1) >> at & 1);
        for (sent, level) in (1..).zip(bytes.iter().flat_map(framed).chain([1])) {
            self.simulator.set(rx, level);
            self.run_until(after(start, f64::from(sent)))?;
        }

        let is_high = |cycle: u64| self.tx_edges.partition_point(|&edge| edge <= cycle) % 2 == 0;
        let (mut received, mut busy_until) = (Vec::new(), 0);
        for &fall in self.tx_edges.iter().step_by(2) {
            if fall >= busy_until {
                busy_until = after(fall, 9.5);
                let byte = (0..8).map(|at| u8::from(is_high(after(fall, 1.5 + f64::from(at)))) << at).sum::<u8>();
                received.extend(is_high(busy_until).then_some(byte));
            }
        }
        self.tx_edges.drain(..self.tx_edges.len() & !1);
        Ok(received)
    }

    fn run_until(&mut self, cycle: u64) -> Result<()> {
        while self.cycles < cycle {
            let stretch = cycle.min(self.supply.changes_at).min(self.locks_at.unwrap_or(cycle)) - self.cycles;
            if self.supply.is_on() {
                let ran = self.simulator.run(stretch, &self.watched)?;
                (self.cycles, self.powered_cycles) = (self.cycles + ran, self.powered_cycles + ran);
            } else {
                self.cycles += stretch;
            }
            if let LinkPins::Uart { tx, .. } = self.link
                && self.simulator.get(tx) as usize == self.tx_edges.len() % 2
            {
                self.tx_edges.push(self.cycles);
            }
            if let Some(flash) = &mut self.flash {
                flash.follow(self.simulator, self.cycles)?;
            }
            if let Some(fram) = &mut self.fram {
                fram.follow(self.simulator, self.cycles)?;
            }
            if self.locks_at.take_if(|at| *at == self.cycles).is_some() {
                self.set_locked(true);
            }
            if self.cycles == self.supply.changes_at {
                self.supply.change();
                if self.supply.is_on() { self.power_up() } else { self.cut()? }
            }
        }
        Ok(())
    }

    fn power_up(&mut self) {
        self.locks_at = Some(self.cycles + (PLL_LOCK_SECONDS * self.clock_hz).ceil() as u64);
    }

    fn cut(&mut self) -> Result<()> {
        let doing = |fram: &Fm25| Cut { writing_at: fram.writing_at(), resuming: fram.is_being_recalled() };
        self.cuts.push(self.fram().map(doing).unwrap_or_default());
        self.fram.iter_mut().for_each(|fram| fram.chip.lose_power());
        self.flash.iter_mut().for_each(|flash| flash.chip.lose_power());
        self.locks_at = None;
        self.set_locked(false);
        self.simulator.cut_power()
    }

    fn set_locked(&mut self, locked: bool) {
        if let Some(pin) = self.simulator.find(pads::PLL_LOCKED) {
            self.simulator.set(pin, locked.into());
        }
    }
}

impl Fram {
    fn follow(&mut self, simulator: &mut dyn Simulator, cycle: u64) -> Result<()> {
        let [cs_n, sck, mosi, miso] = self.pins;
        let mut high = |pin| simulator.get(pin) == 1;
        let pins = FramPins { selected: !high(cs_n), sck: high(sck), data: high(mosi) };
        match self.chip.step(cycle as f64 * self.cycle_seconds, pins) {
            Ok(level) => simulator.set(miso, level.into()),
            Err(violation) => fail!("the design misuses the FRAM in cycle {cycle}: {violation}"),
        }
        Ok(())
    }
}

impl Flash {
    fn follow(&mut self, simulator: &mut dyn Simulator, cycle: u64) -> Result<()> {
        let mut high = |pin| simulator.get(pin) == 1;
        let resting = high(self.cs_n);
        if std::mem::replace(&mut self.resting, resting) && resting {
            return Ok(());
        }
        let io0 = high(self.command_enable).then(|| high(self.command));
        let pins = FlashPins { selected: !resting, sck: high(self.sck), io0 };
        let levels = match self.chip.step(cycle as f64 * self.cycle_seconds, pins) {
            Ok(levels) => levels,
            Err(violation) => fail!("the design misuses the flash in cycle {cycle}: {violation}"),
        };
        let changed = levels ^ std::mem::replace(&mut self.levels, levels);
        for (at, &line) in self.lines.iter().enumerate().filter(|(at, _)| changed >> at & 1 == 1) {
            simulator.set(line, u64::from(levels >> at & 1));
        }
        Ok(())
    }
}

impl Wire for Bench<'_> {
    fn exchange(&mut self, bytes: &[u8], frame_bytes: usize) -> Result<Vec<u8>> {
        if let LinkPins::Uart { rx, baud, .. } = self.link {
            return self.uart_bytes(rx, baud, bytes);
        }
        let mut received = Vec::new();
        for frame in bytes.chunks(frame_bytes) {
            let bits = self.spi_frame(frame.iter().flat_map(|byte| (0..8).rev().map(move |at| byte >> at & 1 == 1)))?;
            received.extend(bits.chunks(8).map(|bits| bits.iter().fold(0, |high, &low| high << 1 | u8::from(low))));
        }
        Ok(received)
    }

    fn rest(&mut self, seconds: f64) -> Result<()> {
        self.run_until(self.cycles + (seconds * self.clock_hz).ceil() as u64)
    }

    fn now(&self) -> f64 {
        self.cycles as f64 / self.clock_hz
    }
}
