//! The world around a board design: a host on its link, a flash and an FRAM on its pins, and its supply.
//!
//! [`Host`] speaks the protocol over any [`Wire`]: a [`Bench`] around a simulator, or a real serial port.

mod bench;
mod fm25;
mod host;
mod serial;
mod supply;
mod w25q;

use anyhow::{Result, bail};
use icelet_base::Progress;
use icelet_hdl::board::{Link, Plan};
use icelet_hdl::cores::Core;
use icelet_model::golden::Golden;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use bench::Bench;
pub use fm25::{Fm25, FramPins};
pub use host::{Host, Numbering, Wire};
pub use supply::{Cut, Spell};
pub use w25q::{FlashPins, W25q128};

use crate::Simulator;

/// How often a real host starts an input again before it gives up.
const SERIAL_RETRIES: usize = 3;
/// How long it waits for a batteryless board's power to return.
const SERIAL_OUTAGE_SECONDS: f64 = 60.0;

/// A board design, as its host knows it.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// Its clock, link and flash.
    pub plan: &'a Plan,
    /// Its core, whose schedule says when a wait has become a hang.
    pub core: &'a Core,
    /// Its model, which says how long each answer is.
    pub model: &'a dyn Golden,
}

/// What a simulated board did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardRun {
    /// The beats that answered each input.
    pub outputs: Vec<Vec<i64>>,
    /// From the first input's first frame to the last answer's last, after any loading of weights.
    pub cycles: u64,
}

impl Target<'_> {
    /// Powers up a design that has the ports of the board's top, and sends it `inputs` at the link's full speed.
    ///
    /// The flash holds `flash_image`, or else the plan's weights. Simulated wires lose nothing, so a broken frame is a
    /// failed check here, as are a hang, another model's identity and any misuse of the flash.
    pub fn simulate(
        self,
        simulator: &mut dyn Simulator,
        flash_image: Option<&[u8]>,
        inputs: &[Vec<i64>],
        progress: &dyn Progress,
    ) -> Result<BoardRun> {
        let mut host = Host::new(self, Bench::new(simulator, self.plan, flash_image)?, 0);
        host.start()?;
        let start = host.wire.cycles();
        let outputs = host.run(inputs, progress)?;
        Ok(BoardRun { outputs, cycles: host.wire.cycles() - start })
    }

    /// Like [`simulate`](Self::simulate) for a batteryless design, whose power is cut at seeded cycles. Also returns
    /// the number of cuts.
    pub fn simulate_with_cuts(
        self,
        simulator: &mut dyn Simulator,
        inputs: &[Vec<i64>],
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<(BoardRun, usize)> {
        /// The spells that may pass without an answer. Many of them are long enough for a whole input.
        const PATIENCE: u64 = 200;
        let mut host = Host::new(self, Bench::new(simulator, self.plan, None)?, 0);
        host.start()?;
        let start = host.wire.cycles();
        let longest = start + (2.0 * self.plan.clock.hz / self.plan.steps_per_second) as u64;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let spell = move || Spell { on: random.random_range(1..=longest), off: random.random_range(1..=1000) };
        host.wire.supply(std::iter::repeat_with(spell));
        host.outage_seconds = (PATIENCE * longest) as f64 / self.plan.clock.hz;
        let outputs = host.run(inputs, progress)?;
        Ok((BoardRun { outputs, cycles: host.wire.cycles() - start }, host.wire.cuts().len()))
    }

    /// Sends `inputs` to a flashed board on a serial port, and returns the answers.
    pub fn run_on_port(self, port: &str, inputs: &[Vec<i64>], progress: &dyn Progress) -> Result<Vec<Vec<i64>>> {
        let Link::Uart { baud } = self.plan.link else {
            bail!("a serial port reaches only a design built with --link uart");
        };
        let mut host = Host::new(self, serial::Serial::open(port, baud)?, SERIAL_RETRIES);
        if self.plan.fram.is_some() {
            host.outage_seconds = SERIAL_OUTAGE_SECONDS;
        }
        host.run(inputs, progress)
    }
}
