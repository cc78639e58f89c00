//! An FM25CL64B FRAM at its pins, as far as reads and writes go.
//!
//! It shares no constant with the design, so that it can catch the design's mistakes.

use anyhow::{Result, bail, ensure};

const FASTEST_HZ: f64 = 20e6;

const WRITE: u8 = 0x02;
const READ: u8 = 0x03;
const WRITE_ENABLE: u8 = 0x06;

/// The clocks of an instruction and its address.
const COMMAND_CLOCKS: u64 = 24;

/// What a controller puts on the FRAM's pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FramPins {
    /// /CS is low.
    pub selected: bool,
    /// SCK.
    pub sck: bool,
    /// SI.
    pub data: bool,
}

/// A 64 Kbit SPI FRAM. Each byte is stored as its eighth bit arrives. What the real chip would ignore is an error here.
#[derive(Clone, Debug)]
pub struct Fm25 {
    /// Its bytes.
    pub contents: Vec<u8>,
    /// The clocks that it has been given while selected.
    pub clocks: u64,
    volatile: Volatile,
}

/// What is lost with power.
#[derive(Clone, Debug, Default)]
struct Volatile {
    pins: FramPins,
    write_enabled: bool,
    has_written: bool,
    last_rise: Option<f64>,
    /// The rising clock edges of this selection, and their latest bits.
    clocks: u64,
    received: u16,
    instruction: Option<u8>,
    address: usize,
    output: Option<bool>,
}

impl Default for Fm25 {
    fn default() -> Self {
        Self { contents: vec![0; 8192], clocks: 0, volatile: Volatile::default() }
    }
}

impl Fm25 {
    /// Forgets the write enable and any unfinished byte.
    pub fn lose_power(&mut self) {
        self.volatile = Volatile::default();
    }

    /// The address of the next byte, if it is taking the data of a write.
    pub fn writing_at(&self) -> Option<usize> {
        let Volatile { instruction, clocks, address, .. } = self.volatile;
        (instruction == Some(WRITE) && clocks >= COMMAND_CLOCKS).then_some(address)
    }

    /// Whether it is being read, and has not been written since power returned.
    pub fn is_being_recalled(&self) -> bool {
        self.volatile.instruction == Some(READ) && !self.volatile.has_written
    }

    /// Takes the pins as they are from `now` on, in seconds. Returns the level of SO, which is high when not driven.
    pub fn step(&mut self, now: f64, pins: FramPins) -> Result<bool> {
        let state = &mut self.volatile;
        let before = std::mem::replace(&mut state.pins, pins);
        if !pins.selected {
            match state.instruction.take() {
                Some(WRITE_ENABLE) => state.write_enabled = true,
                Some(WRITE) => state.write_enabled = false,
                _ => {}
            }
            (state.clocks, state.output) = (0, None);
        } else if pins.sck && !before.sck {
            ensure!(before.selected && before.data == pins.data, "select or data changes as the clock rises");
            let rested = state.last_rise.replace(now).is_none_or(|last| now - last >= 0.999 / FASTEST_HZ);
            ensure!(rested, "its clock is faster than 20 MHz");
            self.take(pins.data)?;
        } else if before.sck && !pins.sck && state.instruction == Some(READ) && state.clocks >= COMMAND_CLOCKS {
            state.output = Some(self.contents[state.address] << (state.clocks % 8) & 0x80 != 0);
        }
        Ok(self.volatile.output.unwrap_or(true))
    }

    fn take(&mut self, bit: bool) -> Result<()> {
        let state = &mut self.volatile;
        (self.clocks, state.clocks) = (self.clocks + 1, state.clocks + 1);
        state.received = state.received << 1 | u16::from(bit);
        match (state.instruction, state.clocks) {
            (None, 8) => match *state.instruction.insert(state.received as u8) {
                WRITE => ensure!(state.write_enabled, "a write has no write enable before it"),
                READ | WRITE_ENABLE => {}
                other => bail!("{other:02X}h is not an instruction that this model knows"),
            },
            (Some(WRITE_ENABLE), _) => bail!("select stays low after a write enable"),
            (_, COMMAND_CLOCKS) => state.address = usize::from(state.received) % self.contents.len(),
            (instruction, clocks) if clocks > COMMAND_CLOCKS && clocks % 8 == 0 => {
                if instruction == Some(WRITE) {
                    (self.contents[state.address], state.has_written) = (state.received as u8, true);
                }
                state.address = (state.address + 1) % self.contents.len();
            }
            _ => {}
        }
        Ok(())
    }
}
