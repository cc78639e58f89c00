//! Runs one instance of a circuit: interpreted at first, and as machine code once that is worth compiling.

mod emit;
mod frame;
mod habits;
mod jit;
mod order;

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use icelet_base::fail;

use self::habits::Habits;
use self::jit::{Call, Compiled, Stop};
use crate::circuit::{Action, Circuit, Effect, Id, Op, Word};

/// Interpreting this many cycles takes about as long as compiling.
const WARM_UP: u32 = 2000;

/// Once this many inner words have been looked at, it is simpler to evaluate them all.
const MAX_PEEKS: usize = 32;

/// What the instances of a circuit share.
pub struct Program<W> {
    pub circuit: Circuit<W>,
    /// The effects to carry out, which may be only some of the circuit's.
    effects: Vec<Effect>,
    /// The words that are quick to read.
    exports: Vec<Id>,
    is_export: Vec<bool>,
    /// The logic behind the exports, and behind the effects.
    export_logic: Vec<Id>,
    effect_logic: Vec<Id>,
    /// For each word, whether the logic behind the exports reads it.
    unsettles: Vec<bool>,
    /// A bit that is nearly always low.
    reset: Option<Id>,
    /// Where each bank starts in an instance's words, and where they all end.
    offsets: Vec<usize>,
    /// The code for cycles without the reset, and for any cycle.
    tiers: [Tier; 2],
}

#[derive(Default)]
struct Tier {
    interpreted: AtomicU32,
    /// `None` on a processor that Cranelift does not know.
    code: OnceLock<Option<Compiled>>,
}

impl<W: Word> Program<W> {
    pub fn new(circuit: Circuit<W>, effects: Vec<Effect>, mut exports: Vec<Id>, reset: Option<Id>) -> Arc<Self> {
        let mut is_export = vec![false; circuit.ops.len()];
        exports.retain(|&id| circuit.is_logic(id) && !std::mem::replace(&mut is_export[id as usize], true));
        let mut offsets = vec![circuit.ops.len()];
        circuit.banks.iter().for_each(|bank| offsets.push(offsets[offsets.len() - 1] + bank.len()));
        let export_logic = circuit.cone(exports.iter().copied().chain(reset).chain([circuit.status]));
        let mut unsettles = vec![false; circuit.ops.len()];
        export_logic.iter().flat_map(|&id| circuit.op(id).operands()).for_each(|id| unsettles[id as usize] = true);
        Arc::new(Self {
            export_logic,
            unsettles,
            effect_logic: circuit.cone(effects.iter().flat_map(|effect| effect.operands())),
            reset: reset.filter(|&reset| circuit.is_bit(reset)),
            tiers: Default::default(),
            circuit,
            effects,
            exports,
            is_export,
            offsets,
        })
    }

    /// The code for a cycle in or out of reset, if it has been asked for often enough.
    fn code(&self, resetting: bool) -> Option<&Compiled> {
        let tier = &self.tiers[usize::from(resetting)];
        if tier.code.get().is_none() && tier.interpreted.fetch_add(1, Ordering::Relaxed) < WARM_UP {
            return None;
        }
        tier.code.get_or_init(|| Compiled::new(self, self.reset.filter(|_| !resetting), &[])).as_ref()
    }

    fn evaluate(&self, logic: &[Id], words: &mut [W]) {
        for &id in logic {
            let value = |id: Id| words[id as usize];
            words[id as usize] = match self.circuit.op(id) {
                Op::State | Op::Const(_) => continue,
                Op::Binary(op, a, b) => W::apply(op, value(a), value(b)),
                Op::Mux { select, high, low } => value(if value(select).index() == 1 { high } else { low }),
                Op::Table { bank, index } => words[self.offsets[bank as usize] + value(index).index()],
            };
        }
    }
}

/// One instance of a [`Program`].
#[derive(Clone)]
pub struct Machine<W> {
    pub program: Arc<Program<W>>,
    /// A word for each operation, then the banks.
    words: Vec<W>,
    pub counters: Vec<u64>,
    /// The clock edges so far.
    pub cycle: u64,
    /// Whether the exports, the status and the reset are up to date.
    settled: bool,
    /// The other words that have been looked at, their logic, and whether that is up to date.
    peeks: Vec<Id>,
    peek_logic: Vec<Id>,
    peeked: bool,
    habits: Habits<W>,
    /// Code for cycles without the reset that knows this instance's habits.
    tailored: Option<Arc<Compiled>>,
    /// Whether that code gave the last edge, and found the state keeping to the habits after it.
    habitual: bool,
}

impl<W: Word> Machine<W> {
    /// An instance at power-up.
    pub fn new(program: Arc<Program<W>>) -> Self {
        let Circuit { ops, banks, counters, .. } = &program.circuit;
        let values = ops.iter().map(|op| if let Op::Const(word) = *op { word } else { W::default() });
        let (words, counters) = (values.chain(banks.iter().flatten().copied()).collect(), vec![0; *counters]);
        let (peeks, peek_logic) = Default::default();
        Self {
            program,
            words,
            counters,
            cycle: 0,
            settled: false,
            peeks,
            peek_logic,
            peeked: false,
            habits: Habits::new(),
            tailored: None,
            habitual: false,
        }
    }

    /// Sets a word of an input, which must be extended by its signedness.
    #[inline]
    pub fn set(&mut self, id: Id, value: W) {
        if std::mem::replace(&mut self.words[id as usize], value) != value {
            self.settled &= !self.program.unsettles[id as usize];
            self.peeked = false;
        }
    }

    /// Any word, once logic has settled.
    #[inline]
    pub fn get(&mut self, id: Id) -> W {
        if self.program.is_export[id as usize] {
            self.settle();
        } else if self.program.circuit.is_logic(id) {
            self.peek(id);
        }
        self.words[id as usize]
    }

    /// Every operation's word, of which state, constants and exports are up to date.
    pub fn exported(&mut self) -> &[W] {
        self.settle();
        &self.words
    }

    #[inline]
    fn settle(&mut self) {
        if !self.settled {
            self.refresh();
        }
    }

    fn refresh(&mut self) {
        let mut codes = self.program.tiers.iter().filter_map(|tier| tier.code.get()?.as_ref());
        if !codes.any(|code| code.run(&mut self.words, &mut self.counters, &mut Call::default()) == Stop::Done) {
            self.program.evaluate(&self.program.export_logic, &mut self.words);
        }
        self.settled = true;
    }

    fn peek(&mut self, id: Id) {
        let circuit = &self.program.circuit;
        if self.peeks.len() < MAX_PEEKS && !self.peeks.contains(&id) {
            self.peeks.push(id);
            let roots =
                if self.peeks.len() < MAX_PEEKS { self.peeks.clone() } else { (0..circuit.ops.len() as Id).collect() };
            (self.peek_logic, self.peeked) = (circuit.cone(roots), false);
        }
        if !std::mem::replace(&mut self.peeked, true) {
            self.program.evaluate(&self.peek_logic, &mut self.words);
        }
    }

    /// Gives up to `cycles` clock edges, stopping after one that changes a bit of the status that is set in `mask`.
    pub fn run(&mut self, cycles: u64, mask: i64) -> Result<u64> {
        let (start, status) = (self.cycle, self.program.circuit.status as usize);
        self.settle();
        let before = self.words[status].into() & mask;
        while self.cycle - start < cycles && self.words[status].into() & mask == before {
            let resetting = self.program.reset.is_some_and(|reset| self.words[reset as usize].index() == 1);
            let stretch = (cycles - (self.cycle - start)).min(self.habits.due - self.cycle);
            let tailored = self.tailored.as_deref().filter(|_| !resetting);
            let mut call = Call { cycles: stretch, mask, before, was_habitual: self.habitual, ..Call::default() };
            let (stop, edges) = match tailored.or_else(|| self.program.code(resetting)) {
                Some(code) => (code.run(&mut self.words, &mut self.counters, &mut call), stretch - call.cycles),
                None => self.interpret(),
            };
            self.habitual = call.is_habitual;
            (self.cycle, self.settled, self.peeked) = (self.cycle + edges, stop == Stop::Done, false);
            if let Stop::Fault { fault, address } = stop {
                fail!("cycle {}: {}, at address {address}", self.cycle, self.program.circuit.faults[fault]);
            }
            self.settle();
            if self.cycle == self.habits.due
                && let Some(habits) = self.habits.sample(&self.program.circuit, &self.words)
            {
                self.tailor(&habits);
            }
        }
        Ok(self.cycle - start)
    }

    fn tailor(&mut self, habits: &[(Id, W)]) {
        self.tailored = Compiled::new(&self.program, self.program.reset, habits).map(Arc::new);
        self.habitual = false;
    }

    /// Compiles now, rather than after a warm-up.
    pub fn compile(&mut self) {
        self.program.tiers[0].interpreted.store(WARM_UP, Ordering::Relaxed);
        self.program.code(false);
    }

    /// Gives one clock edge, as compiled code would.
    fn interpret(&mut self) -> (Stop, u64) {
        let (program, words) = (&*self.program, &mut self.words);
        program.evaluate(&program.effect_logic, words);
        let mut next = words[..program.circuit.state].to_vec();
        for effect in &program.effects {
            let word = |id: Id| words[id as usize];
            let place = |bank: usize, address| program.offsets[bank] + word(address).index();
            match effect.action {
                _ if word(effect.enable).index() == 0 => {}
                Action::Check { broken, .. } if word(broken).index() == 0 => {}
                Action::Check { address, fault, .. } => {
                    return (Stop::Fault { fault, address: word(address).index() }, 0);
                }
                Action::Count { counter } => self.counters[counter] += 1,
                Action::Assign { state, value } => next[state as usize] = word(value),
                Action::Read { state, bank, address } => next[state as usize] = words[place(bank, address)],
                Action::Write { bank, address, value } => {
                    let (place, value) = (place(bank, address), word(value));
                    words[place] = value;
                }
            }
        }
        words[..next.len()].copy_from_slice(&next);
        (Stop::Unsettled, 1)
    }
}
