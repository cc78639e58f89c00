//! icelet's simulator for one instance of any netlist.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use icelet_base::fail;
use icelet_hdl::ir::{Netlist, Op, Shape, SignalId};

use crate::circuit::{Action, Circuit, Id, Word, canonical};
use crate::{Activity, Pin, Simulator};

/// icelet's own simulator. A clone is an independent instance in the same state.
///
/// A clock edge fails if it reads a memory word while writing it, or reaches past a memory's end.
#[derive(Clone)]
pub struct Sim {
    design: Arc<Design>,
    values: Vec<i64>,
    banks: Vec<Vec<i64>>,
    counters: Vec<u64>,
    cycle: u64,
    settled: bool,
}

/// What the instances of one netlist share.
struct Design {
    circuit: Circuit<i64>,
    logic: Vec<Id>,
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
        let circuit = Circuit::new(netlist, counted, None);
        let named =
            |(id, node): (_, &icelet_hdl::ir::Node)| Some((netlist.qualified(node.scope, node.name.as_ref()?), id));
        Self {
            values: circuit.blank_values(),
            banks: circuit.banks.clone(),
            counters: vec![0; circuit.counters],
            cycle: 0,
            settled: false,
            design: Arc::new(Design {
                logic: circuit.cone(0..circuit.ops.len() as Id),
                names: netlist.signals().filter_map(named).collect(),
                signals: netlist.nodes.iter().map(|node| (node.shape, node.op == Op::Input)).collect(),
                memories: netlist.memories.len(),
                circuit,
            }),
        }
    }

    /// The pin of any signal, named or not.
    pub fn pin_of(&self, signal: SignalId) -> Pin {
        Pin { index: signal.index(), width: self.design.signals[signal.index()].0.width }
    }

    /// Any signal of at most 64 bits, by its own signedness.
    pub fn peek(&mut self, signal: SignalId) -> i64 {
        canonical(self.get(self.pin_of(signal)) as i64, self.design.signals[signal.index()].0)
    }

    /// The clock edges since power-up.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    fn settle(&mut self) {
        if !std::mem::replace(&mut self.settled, true) {
            for &id in &self.design.logic {
                self.values[id as usize] = self.design.circuit.evaluate(id, &self.values);
            }
        }
    }

    fn edge(&mut self) -> Result<()> {
        self.settle();
        let (circuit, value) = (&self.design.circuit, |id: Id| self.values[id as usize]);
        let mut next = self.values[..circuit.state].to_vec();
        for effect in circuit.effects.iter().filter(|effect| value(effect.enable) == 1) {
            match effect.action {
                Action::Check { broken, address, fault } if value(broken) == 1 => {
                    fail!("cycle {}: {}, at address {}", self.cycle, circuit.faults[fault], value(address))
                }
                Action::Check { .. } => {}
                Action::Count { counter } => self.counters[counter] += 1,
                Action::Assign { state, value: id } => next[state as usize] = value(id),
                Action::Read { state, bank, address } => {
                    next[state as usize] = self.banks[bank][value(address).index()]
                }
                Action::Write { bank, address, value: id } => self.banks[bank][value(address).index()] = value(id),
            }
        }
        self.values[..circuit.state].copy_from_slice(&next);
        (self.cycle, self.settled) = (self.cycle + 1, false);
        Ok(())
    }
}

impl Simulator for Sim {
    fn find(&self, name: &str) -> Option<Pin> {
        self.design.names.get(name).map(|&id| self.pin_of(id))
    }

    fn set_word(&mut self, pin: Pin, word: usize, bits: u64) {
        let (shape, is_input) = self.design.signals[pin.index];
        assert!(is_input, "only an input can be set");
        let value = canonical(bits as i64, shape.with_width(shape.width - 64 * word as u32));
        let state = &mut self.values[self.design.circuit.signals[pin.index][word] as usize];
        self.settled &= std::mem::replace(state, value) == value;
    }

    fn get_word(&mut self, pin: Pin, word: usize) -> u64 {
        self.settle();
        self.values[self.design.circuit.signals[pin.index][word] as usize] as u64 & pin.mask(word)
    }

    fn run(&mut self, cycles: u64, watched: &[Pin]) -> Result<u64> {
        let before: Vec<u64> = watched.iter().map(|&pin| self.get(pin)).collect();
        for done in 1..=cycles {
            self.edge()?;
            if watched.iter().zip(&before).any(|(&pin, &before)| self.get(pin) != before) {
                return Ok(done);
            }
        }
        Ok(cycles)
    }

    fn activity(&self) -> Activity {
        Activity::from_counters(&self.counters, self.design.memories)
    }
}
