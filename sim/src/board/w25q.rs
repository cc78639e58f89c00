//! A Winbond W25Q128JV at its pins, as far as a reader uses it. Times go by their names in its data sheet.
//!
//! It shares no constant with the reader, so that it can catch the reader's mistakes.

use anyhow::{Result, bail, ensure};

const BYTES: usize = 1 << 24;
/// tDP and tRES1: from power-down, or its release, to the next instruction.
const POWER_CHANGE_SECONDS: f64 = 3e-6;
/// tSHSL1 and tSHSL2: the deselect time after a read, and after a write.
const AFTER_READ_SECONDS: f64 = 10e-9;
const AFTER_WRITE_SECONDS: f64 = 50e-9;
/// fR and FR: the fastest clock for the plain read, and for everything else.
const PLAIN_READ_HZ: f64 = 50e6;
const FASTEST_HZ: f64 = 133e6;

const READ: u8 = 0x03;
const FAST_READ: u8 = 0x0b;
const WRITE_STATUS_2: u8 = 0x31;
const VOLATILE_WRITE_ENABLE: u8 = 0x50;
const FAST_READ_QUAD_OUTPUT: u8 = 0x6b;
const RELEASE_POWER_DOWN: u8 = 0xab;
const POWER_DOWN: u8 = 0xb9;

/// What a controller puts on the flash's pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FlashPins {
    /// /CS is low.
    pub selected: bool,
    /// CLK.
    pub sck: bool,
    /// IO0, if the controller drives it.
    pub io0: Option<bool>,
}

/// The flash as an iCE40 leaves it after configuration: asleep, with quad mode off.
///
/// What the real chip would ignore or answer with rubbish is an error here.
#[derive(Clone, Debug)]
pub struct W25q128 {
    contents: Vec<u8>,
    asleep: bool,
    quad_enabled: bool,
    status_writable: bool,
    pins: FlashPins,
    /// When the next instruction may begin, and what it waits for.
    ready_at: (f64, &'static str),
    last_rise: f64,
    /// The rising clock edges of this selection, and the bits of the first 32.
    clocks: u64,
    received: u32,
    instruction: Option<u8>,
    /// The lines that it drives, and their levels.
    driven: u8,
    levels: u8,
    bits_read: u64,
}

impl W25q128 {
    /// A flash that starts with `contents`. The rest of it is erased.
    pub fn new(contents: Vec<u8>) -> Self {
        Self {
            contents,
            asleep: true,
            quad_enabled: false,
            status_writable: false,
            pins: FlashPins::default(),
            ready_at: (0.0, ""),
            last_rise: f64::NEG_INFINITY,
            clocks: 0,
            received: 0,
            instruction: None,
            driven: 0,
            levels: 0,
            bits_read: 0,
        }
    }

    /// Goes back to how configuration leaves it.
    pub fn lose_power(&mut self) {
        *self = Self { bits_read: self.bits_read, ..Self::new(std::mem::take(&mut self.contents)) };
    }

    /// Whether it is powered down.
    pub fn is_asleep(&self) -> bool {
        self.asleep
    }

    /// The bytes that it has given out.
    pub fn bytes_read(&self) -> u64 {
        self.bits_read / 8
    }

    /// Takes the pins as they are from `now` on, in seconds. Returns the levels of IO0 to IO3, from the lowest bit up;
    /// a line that nothing drives is pulled high.
    pub fn step(&mut self, now: f64, pins: FlashPins) -> Result<u8> {
        let before = std::mem::replace(&mut self.pins, pins);
        match (before.selected, pins.selected) {
            (false, true) => self.select(now)?,
            (true, false) => self.deselect(now)?,
            (true, true) if pins.sck && !before.sck => {
                ensure!(pins.io0 == before.io0, "IO0 changes on the rising clock edge");
                self.rise(now)?;
            }
            (true, true) if before.sck && !pins.sck => self.fall(),
            _ => {}
        }
        ensure!(pins.io0.is_none() || self.driven & 1 == 0, "both ends drive IO0");
        Ok((self.levels | !self.driven) & if pins.io0 == Some(false) { 0b1110 } else { 0b1111 })
    }

    fn select(&mut self, now: f64) -> Result<()> {
        let (ready_at, wait) = self.ready_at;
        ensure!(now >= ready_at, "it is selected {:.0} ns before {wait} is over", (ready_at - now) * 1e9);
        (self.clocks, self.received, self.instruction) = (0, 0, None);
        Ok(())
    }

    fn rise(&mut self, now: f64) -> Result<()> {
        let hz = 1.0 / (now - std::mem::replace(&mut self.last_rise, now));
        let fastest = if self.instruction == Some(READ) { PLAIN_READ_HZ } else { FASTEST_HZ };
        ensure!(hz <= fastest, "its clock runs at {:.0} MHz, above {:.0}", hz / 1e6, fastest / 1e6);
        self.clocks += 1;
        if self.clocks <= 32 {
            let Some(bit) = self.pins.io0 else { bail!("IO0 floats during an instruction") };
            self.received = self.received << 1 | u32::from(bit);
        }
        if self.clocks == 8 {
            self.begin(self.received as u8)?;
        }
        Ok(())
    }

    fn begin(&mut self, instruction: u8) -> Result<()> {
        self.instruction = Some(instruction);
        ensure!(!self.asleep || instruction == RELEASE_POWER_DOWN, "instruction {instruction:02X}h finds it asleep");
        match instruction {
            FAST_READ_QUAD_OUTPUT => ensure!(self.quad_enabled, "a quad read finds quad mode off"),
            WRITE_STATUS_2 => ensure!(self.status_writable, "a status write does not follow instruction 50h"),
            READ | FAST_READ | VOLATILE_WRITE_ENABLE | RELEASE_POWER_DOWN | POWER_DOWN => {}
            _ => bail!("instruction {instruction:02X}h is not one that a reader needs"),
        }
        self.status_writable = false;
        Ok(())
    }

    fn fall(&mut self) {
        let (header, width) = match self.instruction {
            Some(READ) => (32, 1),
            Some(FAST_READ) => (40, 1),
            Some(FAST_READ_QUAD_OUTPUT) => (40, 4),
            _ => return,
        };
        let Some(given) = self.clocks.checked_sub(header).map(|clocks| clocks * width) else { return };
        let address = (self.received as usize + given as usize / 8) % BYTES;
        let bits = self.contents.get(address).unwrap_or(&0xff) << (given % 8) >> (8 - width);
        (self.driven, self.levels) = if width == 4 { (0b1111, bits) } else { (0b0010, bits << 1) };
        self.bits_read += width;
    }

    /// An instruction that changes something does so now, and only if it had exactly its length.
    fn deselect(&mut self, now: f64) -> Result<()> {
        self.driven = 0;
        let (seconds, wait) = match (self.instruction, self.clocks) {
            (Some(RELEASE_POWER_DOWN), 8) => {
                self.asleep = false;
                (POWER_CHANGE_SECONDS, "tRES1")
            }
            (Some(POWER_DOWN), 8) => {
                self.asleep = true;
                (POWER_CHANGE_SECONDS, "tDP")
            }
            (Some(VOLATILE_WRITE_ENABLE), 8) => {
                self.status_writable = true;
                (AFTER_WRITE_SECONDS, "tSHSL2")
            }
            (Some(WRITE_STATUS_2), 16) => {
                ensure!(self.received & 0xfd == 0, "a status write sets protection or lock bits");
                self.quad_enabled = self.received & 0x02 != 0;
                (AFTER_WRITE_SECONDS, "tSHSL2")
            }
            _ => (AFTER_READ_SECONDS, "tSHSL1"),
        };
        self.ready_at = (now + seconds, wait);
        Ok(())
    }
}
