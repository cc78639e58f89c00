//! The clocks that a board can make.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use itertools::iproduct;

use super::Board;

const FAST_OSCILLATOR_HZ: f64 = 48e6;
const SLOW_OSCILLATOR_HZ: f64 = 10e3;

/// Which clock the user wants. It parses from, and prints as, the words of `--clock`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ClockChoice {
    /// `fastest`: the fastest that the core is designed for, tolerance included.
    #[default]
    Fastest,
    /// `lowest`: the slowest that keeps up with the sample rate.
    Lowest,
    /// `board`: the board's own clock, as it is.
    Board,
    /// `pll` or `pll:MHZ`: the board's clock through the PLL.
    Pll(Option<f64>),
    /// `hfosc` or `hfosc:MHZ`: the internal 48 MHz oscillator, divided by 1, 2, 4 or 8.
    Hfosc(Option<f64>),
    /// `lfosc`: the internal 10 kHz oscillator.
    Lfosc,
    /// `MHZ`: whatever makes this frequency.
    Megahertz(f64),
}

/// A clock, and how it is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// What makes it.
    pub source: Source,
    /// Its nominal frequency.
    pub hz: f64,
    /// How far it may stray either way, as a fraction.
    pub tolerance: f64,
}

/// What makes a clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The board's clock pin.
    Pin,
    /// The PLL, from the board's clock pin.
    Pll(Pll),
    /// `SB_HFOSC`, halved this many times.
    Hfosc {
        /// `CLKHF_DIV`.
        halvings: u32,
    },
    /// `SB_LFOSC`.
    Lfosc,
}

/// The PLL's parameters, with simple feedback: out = in × (`divf` + 1) / (`divr` + 1) / 2^`divq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Pll {
    pub divr: u32,
    pub divf: u32,
    pub divq: u32,
    pub filter_range: u32,
}

impl Clock {
    /// The fastest that it may run: what timing must meet.
    pub fn fastest_hz(self) -> f64 {
        (self.hz * (1.0 + self.tolerance)).round()
    }

    /// The slowest that it may run.
    pub fn slowest_hz(self) -> f64 {
        (self.hz * (1.0 - self.tolerance)).round()
    }

    /// Whether it comes from the board's clock pin.
    pub fn is_external(self) -> bool {
        matches!(self.source, Source::Pin | Source::Pll(_))
    }

    /// The cycles that last at least `seconds`.
    pub fn cycles_for(self, seconds: f64) -> u64 {
        (seconds * self.fastest_hz()).ceil() as u64
    }

    /// The cycles of reset after configuration. Block RAM reads zero for some 3 µs, and the fast oscillator takes
    /// 100 µs to start.
    pub fn power_on_cycles(self) -> u64 {
        self.cycles_for(if matches!(self.source, Source::Hfosc { .. }) { 100e-6 } else { 20e-6 }).max(16)
    }

    /// Every clock that the board can make, the simplest source of each frequency first (Lattice FPGA-DS-02008, 4.15).
    fn all(board: &Board) -> Vec<Self> {
        let exact = |source, hz| Self { source, hz, tolerance: 0.0 };
        let mut clocks = Vec::new();
        if let Some(hz) = board.clock.as_ref().map(|clock| clock.mhz * 1e6) {
            clocks.push(exact(Source::Pin, hz));
            clocks.extend(
                board.package.pll_pin().iter().flat_map(|_| Pll::all(hz)).map(|(pll, hz)| exact(Source::Pll(pll), hz)),
            );
        }
        let tolerance = if board.industrial { 0.2 } else { 0.1 };
        clocks.extend((0..4).map(|halvings| Self {
            source: Source::Hfosc { halvings },
            hz: FAST_OSCILLATOR_HZ / f64::from(1 << halvings),
            tolerance,
        }));
        clocks.push(Self { source: Source::Lfosc, hz: SLOW_OSCILLATOR_HZ, tolerance: 0.1 });
        clocks
    }
}

impl Pll {
    /// Every setting within the data sheet's limits (Lattice FPGA-DS-02008, 4.26), beside what it makes.
    fn all(input_hz: f64) -> impl Iterator<Item = (Self, f64)> {
        iproduct!(0..16, 0..128, 1..7).filter_map(move |(divr, divf, divq)| {
            let compared = input_hz / f64::from(divr + 1);
            let vco = compared * f64::from(divf + 1);
            let output = (vco / f64::from(1 << divq)).round();
            let filter_range =
                1 + [17e6, 26e6, 44e6, 66e6, 101e6].iter().filter(|&&edge| compared >= edge).count() as u32;
            (input_hz <= 133e6
                && compared >= 10e6
                && (533e6..=1066e6).contains(&vco)
                && (16e6..=185e6).contains(&output))
            .then_some((Self { divr, divf, divq, filter_range }, output))
        })
    }
}

impl ClockChoice {
    /// The clocks that answer this choice, the best first. Where it names no frequency, none can run above `limit_hz`.
    pub(super) fn candidates(self, board: &Board, limit_hz: f64) -> Result<Vec<Clock>> {
        let ready_to_use = board.clock.as_ref().is_some_and(|clock| clock.needs.is_none());
        let mut clocks = Clock::all(board);
        clocks.retain(|clock| match self {
            Self::Fastest | Self::Lowest | Self::Megahertz(_) => ready_to_use || !clock.is_external(),
            Self::Board => clock.source == Source::Pin,
            Self::Pll(_) => matches!(clock.source, Source::Pll(_)),
            Self::Hfosc(_) => matches!(clock.source, Source::Hfosc { .. }),
            Self::Lfosc => clock.source == Source::Lfosc,
        });
        ensure!(
            !clocks.is_empty(),
            "--clock {self}: the {} has no clock pin{}; try --clock hfosc",
            board.title,
            if self == Self::Board { "" } else { " that a PLL can use (10 to 133 MHz, on a UP5K)" }
        );
        match self {
            Self::Pll(Some(mhz)) | Self::Hfosc(Some(mhz)) | Self::Megahertz(mhz) => {
                let miss = |clock: &Clock| (clock.hz / (mhz * 1e6)).ln().abs();
                clocks.sort_by(|a, b| miss(a).total_cmp(&miss(b)));
                ensure!(miss(&clocks[0]) < 0.02, "--clock {self}: the nearest on the {} is {}", board.title, clocks[0]);
                clocks.truncate(1);
            }
            Self::Board | Self::Lfosc => {}
            Self::Fastest | Self::Lowest | Self::Pll(None) | Self::Hfosc(None) => {
                clocks.retain(|clock| clock.fastest_hz() <= limit_hz);
                ensure!(!clocks.is_empty(), "--clock {self}: none is as slow as the design's {}", Hertz(limit_hz));
                let order = if self == Self::Lowest { 1.0 } else { -1.0 };
                let rank = |clock: &Clock| order * if self == Self::Lowest { clock.hz } else { clock.slowest_hz() };
                clocks.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
            }
        }
        Ok(clocks)
    }
}

impl FromStr for ClockChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let usage =
            || format!("`{text}` is no clock: give fastest, lowest, board, pll[:MHZ], hfosc[:MHZ], lfosc or MHZ");
        let megahertz = |number: &str| {
            let mhz = number.trim_end_matches("mhz").trim().parse::<f64>().ok();
            mhz.filter(|mhz| mhz.is_normal() && *mhz > 0.0).with_context(usage)
        };
        let words = text.trim().to_lowercase();
        Ok(match words.split_once(':') {
            Some(("pll", mhz)) => Self::Pll(Some(megahertz(mhz)?)),
            Some(("hfosc", mhz)) => Self::Hfosc(Some(megahertz(mhz)?)),
            Some(_) => bail!(usage()),
            None => match words.as_str() {
                "fastest" => Self::Fastest,
                "lowest" => Self::Lowest,
                "board" => Self::Board,
                "pll" => Self::Pll(None),
                "hfosc" => Self::Hfosc(None),
                "lfosc" => Self::Lfosc,
                mhz => Self::Megahertz(megahertz(mhz)?),
            },
        })
    }
}

impl fmt::Display for ClockChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fastest => write!(f, "fastest"),
            Self::Lowest => write!(f, "lowest"),
            Self::Board => write!(f, "board"),
            Self::Pll(None) => write!(f, "pll"),
            Self::Pll(Some(mhz)) => write!(f, "pll:{mhz}"),
            Self::Hfosc(None) => write!(f, "hfosc"),
            Self::Hfosc(Some(mhz)) => write!(f, "hfosc:{mhz}"),
            Self::Lfosc => write!(f, "lfosc"),
            Self::Megahertz(mhz) => write!(f, "{mhz}"),
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from ", Hertz(self.hz))?;
        match self.source {
            Source::Pin => write!(f, "the board's clock"),
            Source::Pll(_) => write!(f, "the PLL"),
            Source::Hfosc { .. } | Source::Lfosc => {
                write!(f, "an internal oscillator (within {:.0}%)", self.tolerance * 100.0)
            }
        }
    }
}

/// A frequency that prints with its unit.
#[derive(Clone, Copy, Debug)]
pub struct Hertz(pub f64);

impl fmt::Display for Hertz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, size) = if self.0 >= 1e6 { ("MHz", 1e6) } else { ("kHz", 1e3) };
        write!(f, "{} {unit}", (self.0 / size * 1e3).round() / 1e3)
    }
}
