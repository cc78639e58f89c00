//! Board files: which pin is what.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde::de::{self, Deserializer};

use super::Package;
use crate::device::Device;

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../constraints/", $name, ".toml")))),*] };
}
/// The first for each device is its default.
const BUILT_IN: [(&str, &str); 5] = built_in!("icebreaker", "upduino", "icesugar", "pico-ice", "ul640-swg16");

const LARGEST_FILE: u64 = 1 << 20;

/// A board, as its TOML file describes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// The name of its file, without the extension.
    #[serde(skip)]
    pub name: String,
    /// What people call it.
    pub title: String,
    /// The chip.
    pub device: Device,
    /// The chip's package.
    pub package: Package,
    /// The shell command that writes `{image}` to its flash.
    pub program: Option<String>,
    /// It must work from −40 to 100 °C, where the fast internal oscillator strays twice as far.
    #[serde(default)]
    pub industrial: bool,
    /// Its own clock.
    pub clock: Option<ClockPin>,
    /// Where a host's SPI port connects.
    pub spi: Option<SpiPins>,
    /// Where a host's serial port connects.
    pub uart: Option<UartPins>,
    /// The configuration flash.
    pub flash: Option<FlashPins>,
    /// Where an SPI FRAM connects, for a batteryless design.
    pub fram: Option<FramPins>,
}

/// A clock that the board makes.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClockPin {
    /// Where it enters.
    pub pin: Pin,
    /// Its frequency.
    pub mhz: f64,
    /// What the user must do first. Such a clock is used only when asked for.
    pub needs: Option<String>,
}

/// The four wires of the SPI link, on which the chip is the peripheral.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct SpiPins {
    pub cs: Pin,
    pub sck: Pin,
    pub mosi: Pin,
    pub miso: Pin,
    /// Where to find them.
    pub note: Option<String>,
}

/// The four wires to an FRAM, on which the chip is the controller.
pub type FramPins = SpiPins;

/// The two wires of the UART link, named as the chip sees them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct UartPins {
    pub rx: Pin,
    pub tx: Pin,
    /// Where to find them.
    pub note: Option<String>,
}

/// The wires to the flash. `io0` is the flash's data input, and `io1` its output.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct FlashPins {
    pub cs: Pin,
    pub sck: Pin,
    pub io0: Pin,
    pub io1: Pin,
    pub quad: Option<QuadPins>,
    /// Its size in MiB.
    #[serde(default = "usual_flash_mib")]
    pub mib: u32,
}

fn usual_flash_mib() -> u32 {
    4
}

/// The two more wires that quad reads need.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct QuadPins {
    pub io2: Pin,
    pub io3: Pin,
    /// What the user must do first.
    pub needs: Option<String>,
}

/// A pin's number or a ball's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pin(String);

impl Board {
    /// The names of the boards that come with icelet.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// The board that comes with icelet under this name, or else the board file at this path.
    pub fn load(name: impl AsRef<Path>) -> Result<Self> {
        let path = name.as_ref();
        if let Some((name, text)) = BUILT_IN.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name)) {
            return Self::parse(name, text);
        }
        ensure!(
            path.exists(),
            "there is no board or board file `{}`: choose one of {}, or give the path of a TOML file like theirs",
            path.display(),
            Self::names().join(", ")
        );
        let bytes = icelet_base::files::read(path, LARGEST_FILE)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        (std::str::from_utf8(&bytes).context("it is not UTF-8 text; save it as that"))
            .and_then(|text| Self::parse(&name, text))
            .with_context(|| format!("cannot use the board file {}", path.display()))
    }

    /// The iCEBreaker for the UP5K, and the bare package for the UL640.
    pub fn default_for(device: Device) -> Self {
        let mut boards = BUILT_IN.iter().map(|(name, text)| Self::parse(name, text).expect("tested"));
        boards.find(|board| board.device == device).expect("every device has a board")
    }

    /// Reads the text of a board file.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let board = Self { name: name.to_owned(), ..toml::from_str(text)? };
        board.check()?;
        Ok(board)
    }

    /// The shell command that programs the board with the file that the shell word `image` names.
    pub fn program_command(&self, image: &str) -> Option<String> {
        self.program.as_ref().map(|command| command.replace("{image}", image))
    }

    fn check(&self) -> Result<()> {
        let Self { device, package, .. } = self;
        ensure!(package.device() == *device, "`package`: the {} does not come in {package}", device.title());
        ensure!(self.spi.is_some() || self.uart.is_some(), "a host needs a way in: add an [spi] or a [uart] table");
        if let Some(clock) = &self.clock {
            ensure!((0.001..=185.0).contains(&clock.mhz), "`clock.mhz` is {}; give 0.001 to 185 megahertz", clock.mhz);
        }
        if let Some(flash) = &self.flash {
            ensure!((1..=16).contains(&flash.mib), "`flash.mib` is {}; 24-bit addresses reach 1 to 16", flash.mib);
        }
        if let Some(program) = &self.program {
            ensure!(program.contains("{image}"), "`program` must say where the file goes, as in `iceprog {{image}}`");
        }
        if let Some((key, _)) = self.texts().find(|(_, text)| text.contains(char::is_control) || text.ends_with('\\')) {
            bail!("`{key}` must be one line of plain text");
        }
        if let Some((key, pin)) = self.pins().into_iter().find(|(_, pin)| !package.has(&pin.0)) {
            bail!("`{key}` is {pin}, which is not a push-pull I/O of the {package}; those are {}", package.pins());
        }
        Ok(())
    }

    /// The user's words that end up in comments and commands, by key.
    fn texts(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let texts = [
            ("title", Some(&self.title)),
            ("program", self.program.as_ref()),
            ("clock.needs", self.clock.as_ref().and_then(|clock| clock.needs.as_ref())),
            ("spi.note", self.spi.as_ref().and_then(|spi| spi.note.as_ref())),
            ("fram.note", self.fram.as_ref().and_then(|fram| fram.note.as_ref())),
            ("uart.note", self.uart.as_ref().and_then(|uart| uart.note.as_ref())),
            ("flash.quad.needs", self.flash.as_ref().and_then(|flash| flash.quad.as_ref()?.needs.as_ref())),
        ];
        texts.into_iter().filter_map(|(key, text)| Some((key, text?)))
    }

    fn pins(&self) -> Vec<(&'static str, &Pin)> {
        let mut pins = Vec::from_iter(self.clock.as_ref().map(|clock| ("clock.pin", &clock.pin)));
        if let Some(SpiPins { cs, sck, mosi, miso, .. }) = &self.spi {
            pins.extend([("spi.cs", cs), ("spi.sck", sck), ("spi.mosi", mosi), ("spi.miso", miso)]);
        }
        if let Some(FramPins { cs, sck, mosi, miso, .. }) = &self.fram {
            pins.extend([("fram.cs", cs), ("fram.sck", sck), ("fram.mosi", mosi), ("fram.miso", miso)]);
        }
        if let Some(UartPins { rx, tx, .. }) = &self.uart {
            pins.extend([("uart.rx", rx), ("uart.tx", tx)]);
        }
        if let Some(FlashPins { cs, sck, io0, io1, quad, .. }) = &self.flash {
            pins.extend([("flash.cs", cs), ("flash.sck", sck), ("flash.io0", io0), ("flash.io1", io1)]);
            pins.extend(quad.iter().flat_map(|quad| [("flash.quad.io2", &quad.io2), ("flash.quad.io3", &quad.io3)]));
        }
        pins
    }
}

impl Pin {
    /// As constraints spell it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<'de> Deserialize<'de> for Pin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::Integer(number) => Ok(Self(number.to_string())),
            toml::Value::String(name) => Ok(Self(name.trim().to_uppercase())),
            _ => Err(de::Error::custom("a pin is a number, such as 35, or a ball's name in quotes, such as \"A4\"")),
        }
    }
}
