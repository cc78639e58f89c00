//! icelet's simulator for one instance of any netlist.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use icelet_hdl::ir::{Direction, Netlist, Node, Op, Shape, SignalId};

use crate::circuit::{Circuit, canonical};
use crate::machine::{Machine, Program};
use crate::simulator::run_stepwise;
use crate::{Activity, Pin, Simulator};

/// icelet's own simulator. A clone is an independent instance in the same state, and shares the compiled code.
///
/// A clock edge fails if it reads a memory word while writing it, or reaches past a memory's end. The state is then
/// unspecified.
#[derive(Clone)]
pub struct Sim {
    machine: Machine<i64>,
    directory: Arc<Directory>,
}

/// What is kept of the netlist.
struct Directory {
    names: HashMap<String, SignalId>,
    /// Each signal's shape, and whether it is an input.
    signals: Vec<(Shape, bool)>,
    memories: usize,
}

impl Sim {
    /// A design at power-up.
    pub fn new(netlist: &Netlist) -> Self {
        Self::counting(netlist, &[])
    }

    /// Like [`new`](Self::new), and its [`activity`](Simulator::activity) also counts the cycles in which each of these
    /// one-bit signals is high.
    pub fn counting(netlist: &Netlist, counted: &[SignalId]) -> Self {
        let circuit = Circuit::new(netlist, counted);
        let outputs = netlist.top().ports.iter().filter(|port| port.direction == Direction::Output);
        let exports = outputs.flat_map(|port| circuit.signals[port.inner.index()].clone()).collect();
        // In a board top, the reset that matters is the core's.
        let embedded = netlist.scopes.iter().filter(|scope| scope.embedded).find_map(|scope| scope.port("rst"));
        let reset = embedded.map(|port| port.inner).or(netlist.port("rst")).map(|id| circuit.signals[id.index()][0]);
        let effects = circuit.effects.clone();

        let named = |(id, node): (_, &Node)| Some((netlist.qualified(node.scope, node.name.as_ref()?), id));
        let directory = Directory {
            names: netlist.signals().filter_map(named).collect(),
            signals: netlist.nodes.iter().map(|node| (node.shape, node.op == Op::Input)).collect(),
            memories: netlist.memories.len(),
        };
        Self { machine: Machine::new(Program::new(circuit, effects, exports, reset)), directory: Arc::new(directory) }
    }

    /// Compiles the design to machine code now. Otherwise its first few thousand cycles are interpreted.
    pub fn compiled(mut self) -> Self {
        self.machine.compile();
        self
    }

    /// The pin of any signal, named or not.
    pub fn pin_of(&self, signal: SignalId) -> Pin {
        Pin { index: signal.index(), width: self.directory.signals[signal.index()].0.width }
    }

    /// Any signal of at most 64 bits, by its own signedness.
    pub fn peek(&mut self, signal: SignalId) -> i64 {
        canonical(self.get(self.pin_of(signal)) as i64, self.directory.signals[signal.index()].0)
    }

    /// The clock edges since power-up.
    pub fn cycle(&self) -> u64 {
        self.machine.cycle
    }
}

impl Simulator for Sim {
    fn find(&self, name: &str) -> Option<Pin> {
        self.directory.names.get(name).map(|&id| self.pin_of(id))
    }

    fn set_word(&mut self, pin: Pin, word: usize, bits: u64) {
        let (shape, is_input) = self.directory.signals[pin.index];
        assert!(is_input, "only an input can be set");
        let value = canonical(bits as i64, shape.with_width(shape.width - 64 * word as u32));
        self.machine.set(self.machine.program.circuit.signals[pin.index][word], value);
    }

    fn get_word(&mut self, pin: Pin, word: usize) -> u64 {
        self.machine.get(self.machine.program.circuit.signals[pin.index][word]) as u64 & pin.mask(word)
    }

    fn run(&mut self, cycles: u64, watched: &[Pin]) -> Result<u64> {
        let flags = &self.machine.program.circuit.flags;
        let with_bit = |mask: i64, pin: &Pin| Some(mask | 1 << flags.iter().position(|id| id.index() == pin.index)?);
        match watched.iter().try_fold(0, with_bit) {
            Some(mask) => self.machine.run(cycles, mask),
            None => run_stepwise(self, cycles, watched, Self::tick),
        }
    }

    fn cut_power(&mut self) -> Result<()> {
        let program = self.machine.program.clone();
        let mut fresh = Machine::new(program.clone());
        for (words, _) in program.circuit.signals.iter().zip(&self.directory.signals).filter(|(_, signal)| signal.1) {
            words.iter().for_each(|&word| fresh.set(word, self.machine.get(word)));
        }
        fresh.counters = std::mem::take(&mut self.machine.counters);
        self.machine = fresh;
        Ok(())
    }

    fn activity(&self) -> Activity {
        Activity::from_counters(&self.machine.counters, self.directory.memories)
    }
}
