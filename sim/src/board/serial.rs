//! A serial port as a wire.

use std::io::{ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serialport::SerialPort;

use super::Wire;

/// A reply that pauses this long is not coming.
const LOST: Duration = Duration::from_millis(500);
/// A port that is quiet this long has nothing more on its way. USB bridges hold bytes back for up to 16 ms.
const QUIET: Duration = Duration::from_millis(40);
/// More than the longest burst's reply. A port that says more is not answering us.
const MOST_STALE_BYTES: usize = 4096;

pub struct Serial {
    port: Box<dyn SerialPort>,
    name: String,
    byte_time: Duration,
    opened: Instant,
}

impl Serial {
    pub fn open(name: &str, baud: u32) -> Result<Self> {
        let port = serialport::new(name, baud).open().with_context(|| {
            format!("cannot open the serial port {name} (is the board plugged in, and may you use the port?)")
        })?;
        Ok(Self { port, name: name.to_owned(), byte_time: Duration::from_secs(10) / baud, opened: Instant::now() })
    }

    /// Reads `count` bytes, or those that come before a `pause` or within `LOST` of when all were due.
    fn read(&mut self, count: usize, pause: Duration, due: Duration) -> Result<Vec<u8>> {
        self.port.set_timeout(pause + 2 * self.byte_time)?;
        let (mut bytes, mut filled, start) = (vec![0; count], 0, Instant::now());
        while filled < count && start.elapsed() < due + LOST {
            match self.port.read(&mut bytes[filled..]) {
                Ok(0) => break,
                Ok(more) => filled += more,
                Err(error) if error.kind() == ErrorKind::TimedOut => break,
                Err(error) => return Err(error).with_context(|| self.gone()),
            }
        }
        bytes.truncate(filled);
        Ok(bytes)
    }

    fn gone(&self) -> String {
        format!("the serial port {} stopped working", self.name)
    }
}

impl Wire for Serial {
    fn exchange(&mut self, bytes: &[u8], _: usize) -> Result<Vec<u8>> {
        let due = self.byte_time * bytes.len() as u32;
        self.port.set_timeout(due + LOST)?;
        self.port.write_all(bytes).with_context(|| self.gone())?;
        self.read(bytes.len(), due + LOST, 2 * due + LOST)
    }

    fn rest(&mut self, seconds: f64) -> Result<()> {
        std::thread::sleep(Duration::from_secs_f64(seconds));
        Ok(())
    }

    fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64()
    }

    fn drain(&mut self) -> Result<()> {
        self.read(MOST_STALE_BYTES, QUIET, Duration::ZERO).map(drop)
    }

    fn is_distant(&self) -> bool {
        true
    }
}
