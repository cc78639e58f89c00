//! A simulator of all instances at once: it runs their shared control, and records what happens to their data.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use icelet_hdl::cores::{INPUT, OUTPUT};
use icelet_hdl::ir::{Netlist, Shape, SignalId};

use super::split::Split;
use super::tape::{Draft, Step, Tape, Term};
use crate::circuit::{Action, Binary, Circuit, Id, Op, Word, canonical};
use crate::machine::Machine;
use crate::simulator::run_stepwise;
use crate::{Activity, Pin, Simulator};

/// A tape is played once it has this many steps, and several for each word that is carried over.
const TAPE_STEPS: usize = 1 << 16;

/// Setting the input's `tdata` to `n` gives each instance its own beat `n`, counting from 1. The output's `tdata` reads
/// as 0, and goes to the tape instead. A run fails if control depends on the data.
pub struct Recorder<'a, P> {
    netlist: &'a Netlist,
    split: &'a Split,
    control: Machine<i32>,
    data: Data<'a>,
    /// Plays a tape, which ends at the given cycle.
    play: P,
    tape: Tape,
    input: SignalId,
    /// The output's `tdata`, `tvalid` and `tready`.
    output: [SignalId; 3],
    diverged: bool,
}

/// The data's state.
struct Data<'a> {
    circuit: &'a Circuit<i32>,
    is_data: &'a [bool],
    /// Each word of data, and the `epoch` in which it was computed. State is always current.
    terms: Vec<(Term, u64)>,
    epoch: u64,
    banks: Vec<Bank>,
    updates: Vec<(Id, Term)>,
    /// What data effects have counted in every instance alike.
    counters: Vec<u64>,
    draft: Draft,
}

#[derive(Default)]
struct Bank {
    words: Vec<Term>,
    /// The words as a table, while they are all known.
    table: Option<Arc<[i32]>>,
}

/// The epoch of state.
const ALWAYS: u64 = u64::MAX;

impl<'a, P: FnMut(&Tape, u64) -> Result<()>> Recorder<'a, P> {
    pub fn new(netlist: &'a Netlist, split: &'a Split, play: P) -> Result<Self> {
        let circuit = &split.control.circuit;
        let port = |prefix, part| netlist.port(&format!("{prefix}_{part}")).context("a port is missing");
        let bank = |(words, &is_data): (&Vec<i32>, _)| match is_data {
            true => Bank { words: words.iter().map(|&word| Term::Known(word)).collect(), table: None },
            false => Bank::default(),
        };
        let data = Data {
            circuit,
            is_data: &split.is_data,
            terms: (0..circuit.ops.len())
                .map(|id| (Term::Known(0), if id < circuit.state { ALWAYS } else { 0 }))
                .collect(),
            epoch: 1,
            banks: circuit.banks.iter().zip(&split.is_data_bank).map(bank).collect(),
            updates: Vec::new(),
            counters: vec![0; circuit.counters],
            draft: Draft::default(),
        };
        let (input, output) =
            (port(INPUT, "tdata")?, [port(OUTPUT, "tdata")?, port(OUTPUT, "tvalid")?, port(OUTPUT, "tready")?]);
        let control = Machine::new(split.control.clone());
        Ok(Self { netlist, split, control, data, play, tape: Tape::default(), input, output, diverged: false })
    }

    /// Plays what is left.
    pub fn finish(mut self) -> Result<()> {
        self.cut()
    }

    fn cut(&mut self) -> Result<()> {
        let Data { circuit, terms, banks, draft, epoch, .. } = &mut self.data;
        draft.cut(&mut self.tape, |keep| {
            let state = terms[..circuit.state].iter_mut().map(|(term, _)| term);
            for term in state.chain(banks.iter_mut().flat_map(|bank| &mut bank.words)) {
                if let Term::Lanes(number) = term {
                    keep(number);
                }
            }
        });
        *epoch += 1;
        (self.play)(&self.tape, self.control.cycle)
    }

    fn words(&self, signal: SignalId) -> &'a [Id] {
        &self.split.control.circuit.signals[signal.index()]
    }

    /// A one-bit signal that must be the same in every instance.
    fn bit(&mut self, signal: SignalId) -> bool {
        let term = self.data.term(self.words(signal)[0], self.control.exported());
        let Term::Known(word) = term else {
            self.diverged = true;
            return false;
        };
        word & 1 == 1
    }

    fn edge(&mut self) -> Result<()> {
        let [answer, valid, ready] = self.output;
        if self.bit(valid) && self.bit(ready) {
            for &id in self.words(answer) {
                let term = self.data.term(id, self.control.exported());
                let word = self.data.draft.lanes(term);
                self.data.draft.push(Step::Output(word));
            }
        }
        ensure!(!self.diverged, "a handshake depends on the data");
        self.data.edge(self.split, self.control.exported())?;
        self.control.run(1, 0)?;
        if self.data.draft.len() >= TAPE_STEPS + 4 * self.split.data_words { self.cut() } else { Ok(()) }
    }
}

impl Data<'_> {
    /// A word in this cycle, given the words of `control`.
    #[inline]
    fn term(&mut self, id: Id, control: &[i32]) -> Term {
        if !self.is_data[id as usize] {
            return Term::Known(control[id as usize]);
        }
        match self.terms[id as usize] {
            (term, epoch) if epoch >= self.epoch => term,
            _ => self.compute(id, control),
        }
    }

    fn compute(&mut self, id: Id, control: &[i32]) -> Term {
        let term = match self.circuit.op(id) {
            Op::State | Op::Const(_) => unreachable!("these are always current"),
            Op::Binary(op, a, b) => {
                // Taking control first lets a low enable cut off the logic that it gates.
                let (a, b) = if op.commutes() && !self.is_data[b as usize] { (b, a) } else { (a, b) };
                match (op, self.term(a, control)) {
                    (Binary::And | Binary::Mul, Term::Known(0)) => Term::Known(0),
                    (Binary::Or, Term::Known(1)) if self.circuit.is_bit(id) => Term::Known(1),
                    (Binary::And, Term::Known(gate)) if self.circuit.is_bit(b) => match gate & 1 {
                        0 => Term::Known(0),
                        _ => self.term(b, control),
                    },
                    (_, a) => {
                        let b = self.term(b, control);
                        self.draft.binary(op, a, b)
                    }
                }
            }
            Op::Mux { select, high, low } => match self.term(select, control) {
                Term::Known(bit) => self.term(if bit == 1 { high } else { low }, control),
                select => {
                    let (high, low) = (self.term(high, control), self.term(low, control));
                    self.draft.mux(select, high, low)
                }
            },
            Op::Table { bank, index } => match (self.term(index, control), &self.circuit.banks[bank as usize]) {
                (Term::Known(index), words) => Term::Known(words[index.index()]),
                (Term::Lanes(index), words) => {
                    self.draft.gather(self.banks[bank as usize].table.get_or_insert_with(|| words[..].into()), index)
                }
            },
        };
        self.terms[id as usize] = (term, self.epoch);
        term
    }

    fn edge(&mut self, split: &Split, control: &[i32]) -> Result<()> {
        for effect in &split.data_effects {
            let enable = self.term(effect.enable, control);
            match effect.action {
                _ if enable == Term::Known(0) => {}
                Action::Check { broken, .. } => {
                    let broken = self.term(broken, control);
                    match self.draft.binary(Binary::And, enable, broken) {
                        Term::Known(bit) => ensure!(bit == 0, "a memory is misused"),
                        Term::Lanes(bit) => _ = self.draft.push(Step::Check(bit)),
                    }
                }
                Action::Count { counter } => match enable {
                    Term::Known(_) => self.counters[counter] += 1,
                    Term::Lanes(bit) => _ = self.draft.push(Step::Count { counter: counter as u32, bit }),
                },
                Action::Assign { state, value } => {
                    let value = self.term(value, control);
                    self.update(state, enable, value);
                }
                Action::Read { state, bank, address } => {
                    let value = match self.term(address, control) {
                        Term::Known(address) => self.banks[bank].words[address.index()],
                        Term::Lanes(address) => self.draft.gather(self.banks[bank].table()?, address),
                    };
                    self.update(state, enable, value);
                }
                Action::Write { bank, address, value } => {
                    let Term::Known(address) = self.term(address, control) else {
                        bail!("data chooses where to write")
                    };
                    let (value, Bank { words, table }) = (self.term(value, control), &mut self.banks[bank]);
                    (words[address.index()], *table) = (self.draft.mux(enable, value, words[address.index()]), None);
                }
            }
        }
        self.updates.drain(..).for_each(|(state, term)| self.terms[state as usize].0 = term);
        self.epoch += 1;
        Ok(())
    }

    #[inline]
    fn update(&mut self, state: Id, enable: Term, value: Term) {
        self.updates.push((state, self.draft.mux(enable, value, self.terms[state as usize].0)));
    }
}

impl Bank {
    fn table(&mut self) -> Result<&Arc<[i32]>> {
        let known = |term: &Term| if let Term::Known(word) = *term { Some(word) } else { None };
        self.table = self.table.take().or_else(|| self.words.iter().map(known).collect());
        self.table.as_ref().context("data chooses which data to read")
    }
}

impl<P: FnMut(&Tape, u64) -> Result<()>> Simulator for Recorder<'_, P> {
    fn find(&self, name: &str) -> Option<Pin> {
        self.netlist.port(name).map(|id| Pin { index: id.index(), width: self.netlist[id].shape.width })
    }

    fn set_word(&mut self, pin: Pin, _: usize, bits: u64) {
        let signal = SignalId(pin.index as u32);
        let shape = self.netlist[signal].shape;
        for (&id, low) in self.words(signal).iter().zip((0..).step_by(32)) {
            if signal != self.input {
                self.control.set(id, (canonical(bits as i64, shape) >> low) as i32);
                continue;
            }
            let draft = &mut self.data.draft;
            let beat =
                bits.checked_sub(1).map_or(Term::Known(0), |beat| draft.push(Step::Input { beat: beat as u32, low }));
            let Shape { width, signed } = shape;
            let spare = Term::Known((low + 32).saturating_sub(width) as i32);
            let raised = draft.binary(Binary::Shl, beat, spare);
            self.data.terms[id as usize].0 =
                draft.binary(if signed { Binary::Sar } else { Binary::Shr }, raised, spare);
        }
        self.data.epoch += 1;
    }

    fn get_word(&mut self, pin: Pin, _: usize) -> u64 {
        let signal = SignalId(pin.index as u32);
        (signal != self.output[0] && self.bit(signal)).into()
    }

    fn run(&mut self, cycles: u64, watched: &[Pin]) -> Result<u64> {
        run_stepwise(self, cycles, watched, Self::edge)
    }

    fn activity(&self) -> Activity {
        let counters: Vec<u64> = self.control.counters.iter().zip(&self.data.counters).map(|(a, b)| a + b).collect();
        Activity::from_counters(&counters, self.netlist.memories.len())
    }
}
