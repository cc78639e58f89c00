//! What every engine offers: pins to set and read, and a clock.

use anyhow::{Context, Result, bail};
use icelet_hdl::ir::{Netlist, Op, Shape, SignalId};
use num_bigint::BigUint;

/// A port or inner signal of the simulator that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    /// Its number in that simulator.
    pub index: usize,
    /// Its bits.
    pub width: u32,
}

impl Pin {
    /// The bits that it has in its 64-bit word number `word`.
    pub(crate) fn mask(self, word: usize) -> u64 {
        u64::MAX >> (64 * (word as u32 + 1)).saturating_sub(self.width)
    }

    /// How many 64-bit words it takes.
    pub(crate) fn words(self) -> usize {
        self.width.div_ceil(64) as usize
    }

    /// What `bits` mean at this width, if they are `signed` or not.
    pub(crate) fn value_of(self, bits: u64, signed: bool) -> i64 {
        crate::circuit::canonical(bits as i64, Shape { width: self.width, signed })
    }
}

/// The signals that are also signals of the netlist's Verilog, each with its path from the top.
pub(crate) fn visible_signals(netlist: &Netlist) -> impl Iterator<Item = (SignalId, String)> {
    let printed = netlist.signals().filter(|(_, node)| netlist.primitive_of(node.scope).is_none());
    let varying = printed.filter(|(_, node)| !matches!(node.op, Op::Const(_)));
    varying.filter_map(|(id, node)| Some((id, netlist.qualified(node.scope, node.name.as_ref()?))))
}

/// A design with one clock, stepped a cycle at a time. Inputs start at zero and hold what they were last set to.
///
/// ```
/// use icelet_hdl::build::{Design, Shape};
/// use icelet_sim::{Sim, Simulator};
///
/// let design = Design::new("demo", "count", "");
/// let m = design.top();
/// m.pin_out("done", m.counter("count", 100, m.pin_in("step", Shape::BIT)).is_last);
///
/// let mut sim = Sim::new(&design.finish()?);
/// let (step, done) = (sim.pin("step")?, sim.pin("done")?);
/// sim.set(step, 1);
/// sim.tick()?;
/// assert_eq!(sim.run(1000, &[done])?, 98);
/// assert_eq!(sim.get(sim.pin("count_q")?), 99);
/// # anyhow::Ok(())
/// ```
pub trait Simulator {
    /// A port by its name, or an inner signal by its path from the top, such as `u_mac.sum_q`.
    fn find(&self, name: &str) -> Option<Pin>;

    /// Sets 64 bits of an input, counting words from the least significant. Bits beyond its width are dropped.
    fn set_word(&mut self, pin: Pin, word: usize, bits: u64);

    /// 64 bits of a signal, once logic has settled.
    fn get_word(&mut self, pin: Pin, word: usize) -> u64;

    /// Gives up to `cycles` clock edges and returns how many it gave. It stops after the first edge that changes one
    /// of `watched`, which are one-bit outputs. This is much faster than as many calls of [`tick`](Self::tick).
    fn run(&mut self, cycles: u64, watched: &[Pin]) -> Result<u64>;

    /// What has been counted since power-up. Only icelet's own simulator counts.
    fn activity(&self) -> Activity {
        Activity::default()
    }

    /// Loses every register and RAM, as a loss of power and a new configuration do. Inputs and counts stay. Only icelet's
    /// own simulator can.
    fn cut_power(&mut self) -> Result<()> {
        bail!("only icelet's own simulator can cut the power")
    }

    /// Like [`find`](Self::find), with an error for a name that is not there.
    fn pin(&self, name: &str) -> Result<Pin> {
        self.find(name).with_context(|| format!("the design has no signal `{name}`"))
    }

    /// Sets an input of at most 64 bits.
    fn set(&mut self, pin: Pin, bits: u64) {
        self.set_word(pin, 0, bits);
    }

    /// A signal of at most 64 bits, with zeros above them.
    fn get(&mut self, pin: Pin) -> u64 {
        self.get_word(pin, 0)
    }

    /// A signal of at most 64 bits, as two's complement.
    fn get_signed(&mut self, pin: Pin) -> i64 {
        pin.value_of(self.get(pin), true)
    }

    /// Sets an input of any width.
    fn set_wide(&mut self, pin: Pin, bits: &BigUint) {
        let words = bits.iter_u64_digits().chain(std::iter::repeat(0));
        (0..pin.words()).zip(words).for_each(|(word, bits)| self.set_word(pin, word, bits));
    }

    /// A signal of any width.
    fn get_wide(&mut self, pin: Pin) -> BigUint {
        (0..pin.words()).rev().fold(BigUint::ZERO, |high, word| high << 64 | BigUint::from(self.get_word(pin, word)))
    }

    /// Gives one clock edge.
    fn tick(&mut self) -> Result<()> {
        self.run(1, &[]).map(drop)
    }
}

/// [`Simulator::run`], from a way to give one clock edge.
pub(crate) fn run_stepwise<S: Simulator>(
    simulator: &mut S,
    cycles: u64,
    watched: &[Pin],
    mut edge: impl FnMut(&mut S) -> Result<()>,
) -> Result<u64> {
    let before: Vec<u64> = watched.iter().map(|&pin| simulator.get(pin)).collect();
    for done in 1..=cycles {
        edge(simulator)?;
        if watched.iter().zip(&before).any(|(&pin, &before)| simulator.get(pin) != before) {
            return Ok(done);
        }
    }
    Ok(cycles)
}

/// What a design did over some cycles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    /// One for each of the netlist's memories.
    pub memories: Vec<Accesses>,
    /// For each signal that was to be counted, the cycles in which it was high.
    pub high: Vec<u64>,
}

/// The cycles in which each port of a memory was enabled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accesses {
    /// Of the read port.
    pub reads: u64,
    /// Of the write port.
    pub writes: u64,
}

impl Activity {
    /// Reads a circuit's counters: two for each of `memories` memories, then the counted signals.
    pub(crate) fn from_counters(counters: &[u64], memories: usize) -> Self {
        let (ports, high) = counters.split_at(2 * memories);
        let memories = ports.chunks(2).map(|port| Accesses { reads: port[0], writes: port[1] }).collect();
        Self { memories, high: high.to_vec() }
    }

    /// Combines each count with its like in `other`.
    pub(crate) fn combine(&self, other: &Self, f: impl Fn(u64, u64) -> u64) -> Self {
        let counters = |activity: &Self| -> Vec<u64> {
            let ports = activity.memories.iter().flat_map(|memory| [memory.reads, memory.writes]);
            ports.chain(activity.high.iter().copied()).collect()
        };
        let combined: Vec<u64> = counters(self).into_iter().zip(counters(other)).map(|(a, b)| f(a, b)).collect();
        Self::from_counters(&combined, self.memories.len())
    }
}
