//! The world around a board design: a host on its link, and a flash on its pins.
//!
//! [`Host`] speaks the protocol over any [`Wire`]: a [`Bench`] around a simulator, or a real serial port.

mod bench;
mod host;
mod serial;
mod w25q;

use anyhow::{Result, bail};
use icelet_base::Progress;
use icelet_hdl::board::{Link, Plan};
use icelet_hdl::cores::Core;
use icelet_model::golden::Golden;

pub use bench::Bench;
pub use host::{Host, Wire};
pub use w25q::{FlashPins, W25q128};

use crate::Simulator;

/// How often a real host starts an input again before it gives up.
const SERIAL_RETRIES: usize = 3;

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

impl BoardRun {
    /// The mean cycles for an input, the link included.
    pub fn cycles_per_input(&self) -> f64 {
        self.cycles as f64 / self.outputs.len().max(1) as f64
    }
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

    /// Sends `inputs` to a flashed board on a serial port, and returns the answers.
    pub fn run_on_port(self, port: &str, inputs: &[Vec<i64>], progress: &dyn Progress) -> Result<Vec<Vec<i64>>> {
        let Link::Uart { baud } = self.plan.link else {
            bail!("a serial port reaches only a design built with --link uart");
        };
        Host::new(self, serial::Serial::open(port, baud)?, SERIAL_RETRIES).run(inputs, progress)
    }
}
