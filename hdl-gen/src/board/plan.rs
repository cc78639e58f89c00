//! Choosing the clock, the link and the pads for a core, and what pace they give.

use anyhow::{Result, ensure};
use icelet_base::fail;
use icelet_model::golden::Golden;

use super::link::{DEFAULT_BAUD, SPI_BIT_CYCLES};
use super::protocol::LONGEST_FRAME;
use super::{
    Board, Clock, ClockChoice, FlashWeights, FramLayout, Hertz, Link, LinkKind, Pad, Protocol, beat_bits, pads,
};
use crate::cores::{Core, INPUT, OUTPUT};
use crate::device::block_rams;
use crate::resources;

/// The steps in an input whose start and end no longer show in its pace.
const ENDLESS_STEPS: usize = 1 << 16;

/// What the user asks of a board design.
#[derive(Clone, Debug, Default)]
pub struct BoardOptions {
    /// `None` is the default for the core's chip.
    pub board: Option<Board>,
    /// How the host connects.
    pub link: LinkKind,
    /// The UART's speed. `None` is [`DEFAULT_BAUD`].
    pub baud: Option<u32>,
    /// The clock.
    pub clock: ClockChoice,
    /// Keeps a chosen clock below what the core is designed for, such as after timing has failed there.
    pub clock_limit_hz: Option<f64>,
    /// The input steps a second that the design must keep up with.
    pub rate: Option<f64>,
    /// The steps in a usual input. `None` is an endless stream.
    pub steps: Option<usize>,
}

/// Everything about a board design but its logic.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The board.
    pub board: Board,
    /// The design's one clock.
    pub clock: Clock,
    /// How the host connects.
    pub link: Link,
    /// What the host says.
    pub protocol: Protocol,
    /// The wrapper's ports.
    pub pads: Vec<Pad>,
    /// What the flash must hold besides the bitstream.
    pub weights: Option<FlashWeights>,
    /// What the FRAM holds, if the design is batteryless.
    pub fram: Option<FramLayout>,
    /// The depth of the queue before the core's input, if there is one.
    pub queue_beats: Option<usize>,
    /// The input steps a second at the nominal clock, counting the core and the link as if they never overlapped.
    pub steps_per_second: f64,
}

impl Plan {
    /// See [`BoardDesign::new`](super::BoardDesign::new).
    pub fn new(core: &Core, model: &dyn Golden, fingerprint: [u8; 32], options: &BoardOptions) -> Result<Self> {
        let board = options.board.clone().unwrap_or_else(|| Board::default_for(core.device));
        ensure!(
            board.device == core.device,
            "the {} has a {}, not a {}: change --board or --device",
            board.title,
            board.device.title(),
            core.device.title()
        );
        let link = match options.link {
            LinkKind::Spi => Link::Spi,
            LinkKind::Uart => Link::Uart { baud: options.baud.unwrap_or(DEFAULT_BAUD) },
        };
        ensure!(link != Link::Spi || options.baud.is_none(), "--baud is for --link uart");
        let protocol = Protocol::new(fingerprint, beat_bits(core, INPUT).max(beat_bits(core, OUTPUT)));
        ensure!(protocol.frame_bytes() <= LONGEST_FRAME, "a link carries beats of at most 64 bits");
        let fram = FramLayout::of(core, model)?;
        let protocol = if fram.is_some() { protocol.numbered() } else { protocol };

        let pace = Pace::new(core, model, options.steps, link, protocol).through(fram);
        let limit_hz = core.design_clock_hz.min(options.clock_limit_hz.unwrap_or(f64::INFINITY));
        let clock = choose_clock(&board, options, limit_hz, &pace)?;
        let pads = pads::assign(&board, clock, link, core)?;
        let weights = core.weights.as_ref().map(FlashWeights::new);
        if let (Some(weights), Some(flash)) = (&weights, &board.flash) {
            let (needed, held) = (weights.offset + weights.bytes.len(), (flash.mib as usize) << 20);
            if needed > held {
                fail!("it needs {needed} bytes of flash; the {} has {held}. Try fewer --weight-bits", board.title);
            }
        }
        Ok(Self {
            steps_per_second: pace.at(clock.hz),
            board,
            clock,
            link,
            protocol,
            pads,
            weights,
            fram,
            queue_beats: queue_beats(core),
        })
    }

    /// The fastest SPI clock that a host may use, even when the design's own clock runs slow.
    pub fn fastest_sck_hz(&self) -> f64 {
        (self.clock.slowest_hz() / SPI_BIT_CYCLES as f64).floor()
    }

    /// The cycles without a beat in or out after which `core` has hung, on inputs of up to `steps` steps.
    pub fn patience_cycles(&self, core: &Core, steps: usize) -> u64 {
        let flash = self.weights.as_ref().map_or(0, |weights| weights.read_cycles(self.clock));
        let frames = 8 * self.link.frame_cycles(self.protocol, self.clock.fastest_hz()) as u64;
        let fram = self.fram.map_or(0, FramLayout::cycles);
        3 * (core.schedule.cycles(steps) + flash + fram + self.clock.power_on_cycles()) + frames + 2000
    }

    /// What the user must do to the board before this design works on it.
    pub fn preparations(&self) -> Vec<&str> {
        let clock = self.board.clock.as_ref().filter(|_| self.clock.is_external());
        let streamed = self.weights.as_ref().is_some_and(|weights| weights.streamed);
        let quad = self.board.flash.as_ref().and_then(|flash| flash.quad.as_ref()).filter(|_| streamed);
        [clock.and_then(|clock| clock.needs.as_deref()), quad.and_then(|quad| quad.needs.as_deref())]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Rows for `info` and the data sheet.
    pub fn facts(&self) -> Vec<(String, String)> {
        let board = &self.board;
        let speed = if self.link == Link::Spi {
            format!(" mode 0, up to {}", Hertz(self.fastest_sck_hz()))
        } else {
            String::new()
        };
        let place = self.link_place().map_or(String::new(), |place| format!(", on {place}"));
        let mut rows = vec![
            ("board", format!("{} ({}, {})", board.title, board.device.title(), board.package)),
            ("clock", self.clock.to_string()),
            ("link", format!("{}{speed}{place}", self.link)),
            ("identity", format!("{:08x}, in frames of {} bytes", self.protocol.identity, self.protocol.frame_bytes())),
        ];
        rows.extend(self.weights.iter().map(|weights| {
            let milliseconds = 1e3 * weights.read_cycles(self.clock) as f64 / self.clock.hz;
            let how = if weights.streamed { "streamed, a round" } else { "loaded" };
            (
                "flash",
                format!(
                    "{} bytes of weights at {:#x}, {how} in {milliseconds:.1} ms",
                    weights.bytes.len(),
                    weights.offset
                ),
            )
        }));
        rows.extend(self.fram.map(|layout| {
            let place = board.fram.as_ref().and_then(|pins| pins.note.as_ref());
            let place = place.map_or(String::new(), |place| format!(", on {place}"));
            ("FRAM", format!("two buffers of {} bytes{place}; inputs are numbered", layout.buffer_bytes()))
        }));
        rows.extend(self.queue_beats.map(|beats| ("input queue", format!("{beats} beats"))));
        rows.extend(self.preparations().into_iter().map(|step| ("first", step.to_owned())));
        rows.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

/// A core with streamed weights works on a block of steps at a time, and takes no input meanwhile. Spare block RAM
/// queues what arrives then.
fn queue_beats(core: &Core) -> Option<usize> {
    core.weights.as_ref().filter(|weights| weights.streamed)?;
    let used = resources::estimate(&core.netlist).ebr;
    [512, 256]
        .into_iter()
        .find(|&depth| used + block_rams(beat_bits(core, INPUT) + 1, depth) <= core.device.capacity().ebr)
}

/// What an input step costs.
struct Pace {
    core_cycles: f64,
    frames: f64,
    link: Link,
    protocol: Protocol,
}

impl Pace {
    fn new(core: &Core, model: &dyn Golden, steps: Option<usize>, link: Link, protocol: Protocol) -> Self {
        let takes_sequences = core.schedule.cycles(ENDLESS_STEPS) > core.schedule.cycles(1);
        let steps = steps.unwrap_or(if takes_sequences { ENDLESS_STEPS } else { 1 }).max(1);
        // Each step also takes two frames to learn that the core has room again.
        let frames = steps * (core.input_channels + 2) + model.output_beats(steps);
        let [core_cycles, frames] = [core.schedule.cycles(steps) as f64, frames as f64].map(|all| all / steps as f64);
        Self { core_cycles, frames, link, protocol }
    }

    /// The pace when each step goes through an FRAM, if there is one.
    fn through(self, fram: Option<FramLayout>) -> Self {
        // The number each way, the polls that vouch for it, and a refusal while the first write opens.
        const FRAMES: f64 = 6.0;
        let Some(fram) = fram else { return self };
        Self { core_cycles: self.core_cycles + fram.cycles() as f64, frames: self.frames + FRAMES, ..self }
    }

    /// Steps a second.
    fn at(&self, clock_hz: f64) -> f64 {
        clock_hz / (self.core_cycles + self.frames * self.link.frame_cycles(self.protocol, clock_hz))
    }
}

fn choose_clock(board: &Board, options: &BoardOptions, limit_hz: f64, pace: &Pace) -> Result<Clock> {
    ensure!(
        options.clock != ClockChoice::Lowest || options.rate.is_some(),
        "--clock lowest needs the sample rate to keep up with: add --rate HZ"
    );
    let mut clocks = options.clock.candidates(board, limit_hz)?;
    let fastest = |clocks: &[Clock]| clocks.iter().copied().max_by(|a, b| a.slowest_hz().total_cmp(&b.slowest_hz()));
    if !clocks.iter().any(|&clock| pace.link.check(clock).is_ok()) {
        pace.link.check(fastest(&clocks).expect("there are candidates"))?;
    }
    clocks.retain(|&clock| pace.link.check(clock).is_ok());
    let rate = options.rate.unwrap_or(0.0);
    if let Some(&clock) = clocks.iter().find(|clock| pace.at(clock.slowest_hz()) >= rate) {
        return Ok(clock);
    }
    let best = fastest(&clocks).expect("one can time the link");
    let link_bound = pace.frames * pace.link.frame_cycles(pace.protocol, best.hz) > pace.core_cycles;
    fail!(
        "it keeps up with {:.1} steps a second, not {rate}, at {best} over {}; the {} takes most of that time",
        pace.at(best.slowest_hz()),
        pace.link,
        if link_bound { "link" } else { "core" }
    )
}
