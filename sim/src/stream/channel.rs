//! The bench's ends of the AXI4-Streams, and their random stalls.

use anyhow::Result;
use icelet_base::fail;
use icelet_hdl::ir::Netlist;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Pin, Simulator};

/// The four ports of a stream.
#[derive(Clone, Copy)]
pub struct Channel {
    pub data: Pin,
    pub last: Pin,
    pub valid: Pin,
    pub ready: Pin,
    /// Whether the data is two's complement.
    pub signed: bool,
}

impl Channel {
    /// The stream `prefix` of a design that should have the ports of `netlist`.
    pub fn find(simulator: &dyn Simulator, netlist: &Netlist, prefix: &str) -> Result<Self> {
        let [data, last, valid, ready] =
            ["tdata", "tlast", "tvalid", "tready"].map(|part| port(simulator, netlist, &format!("{prefix}_{part}")));
        let signed = netlist.port(&format!("{prefix}_tdata")).is_some_and(|data| netlist[data].shape.signed);
        Ok(Self { data: data?, last: last?, valid: valid?, ready: ready?, signed })
    }

    /// The beat on the ports, and whether it is the last.
    pub fn beat(self, simulator: &mut dyn Simulator) -> (i64, bool) {
        (self.data.value_of(simulator.get(self.data), self.signed), simulator.get(self.last) == 1)
    }
}

/// A port, which must be as wide as its like in `netlist`.
pub fn port(simulator: &dyn Simulator, netlist: &Netlist, name: &str) -> Result<Pin> {
    let Some(pin) = simulator.find(name) else { fail!("the design has no port `{name}`") };
    match netlist.port(name).map(|port| netlist[port].shape.width) {
        Some(width) if width != pin.width => fail!("the port `{name}` has {} bits, and should have {width}", pin.width),
        _ => Ok(pin),
    }
}

/// Draws the waits between a stream's beats.
pub struct Stalls {
    random: Option<ChaCha8Rng>,
    /// One wait in this many is long.
    rarity: u32,
    /// The most that a long wait takes: enough to drain or to fill the core's pipelines.
    longest: u64,
}

impl Stalls {
    /// Without a seed there are no waits.
    pub fn new(seed: Option<u64>, stream: u64, rarity: usize, longest: u64) -> Self {
        let mut random = seed.map(ChaCha8Rng::seed_from_u64);
        random.iter_mut().for_each(|random| random.set_stream(stream));
        Self { random, rarity: rarity as u32, longest }
    }

    pub fn wait(&mut self) -> u64 {
        let Some(random) = &mut self.random else { return 0 };
        match random.random_range(0..16) {
            _ if random.random_ratio(1, self.rarity) => random.random_range(0..=self.longest),
            0 => random.random_range(4..24),
            1..8 => random.random_range(1..4),
            _ => 0,
        }
    }

    /// What an idle stream carries, which the core must ignore.
    fn noise(&mut self) -> (i64, bool) {
        self.random.as_mut().map_or((0, false), Rng::random)
    }
}

/// Offers beats to the core.
pub struct Source<'a> {
    pub channel: Channel,
    /// The beats to come, and whether each is a last.
    beats: Box<dyn Iterator<Item = (i64, bool)> + 'a>,
    stalls: Stalls,
    next: Option<(i64, bool)>,
    /// The cycle from which `next` is on offer.
    pub from: u64,
    pub offering: bool,
}

impl<'a> Source<'a> {
    pub fn new(channel: Channel, mut beats: impl Iterator<Item = (i64, bool)> + 'a, stalls: Stalls) -> Self {
        Self { channel, next: beats.next(), beats: Box::new(beats), stalls, from: 0, offering: false }
    }

    /// Puts the next beat on the ports, once its time has come.
    pub fn offer(&mut self, simulator: &mut dyn Simulator, cycle: u64) {
        if let Some(beat) = self.next.filter(|_| !self.offering && cycle >= self.from) {
            self.drive(simulator, beat, true);
        }
    }

    /// Whether a beat passes at the coming edge.
    pub fn passes(&self, simulator: &mut dyn Simulator) -> bool {
        self.offering && simulator.get(self.channel.ready) == 1
    }

    /// Moves on from a beat that passed just before `cycle`. Returns the wait that follows it.
    pub fn advance(&mut self, simulator: &mut dyn Simulator, cycle: u64) -> u64 {
        let wait = self.stalls.wait();
        (self.next, self.from, self.offering) = (self.beats.next(), cycle + wait, false);
        if wait > 0 || self.next.is_none() {
            let noise = self.stalls.noise();
            self.drive(simulator, noise, false);
        }
        wait
    }

    fn drive(&mut self, simulator: &mut dyn Simulator, (data, last): (i64, bool), valid: bool) {
        simulator.set(self.channel.data, data as u64);
        simulator.set(self.channel.last, last.into());
        simulator.set(self.channel.valid, valid.into());
        self.offering = valid;
    }
}
