//! The one lowering that every engine shares: a netlist as simplified operations on machine words.
//!
//! A signal is a list of words, the least significant first. The bits above its width are unspecified, except in
//! state, which is always extended by its own signedness. So sums and products need no masks, and the masks that
//! remain are dropped wherever a word's range shows them to be idle.

mod graph;
mod lower;
mod specialise;
mod wide;
mod word;

use icelet_hdl::ir::SignalId;
pub use word::{Binary, Word, canonical};

/// An operation's place in [`Circuit::ops`], and the word that it gives.
pub type Id = u32;

/// How a word is computed. Operands come before their users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op<W> {
    /// A word of an input, a register or a memory's read data.
    State,
    Const(W),
    Binary(Binary, Id, Id),
    /// `select` is 0 or 1.
    Mux {
        select: Id,
        high: Id,
        low: Id,
    },
    /// A word of a bank that is never written. The index is always within it.
    Table {
        bank: u32,
        index: Id,
    },
}

impl<W> Op<W> {
    pub fn operands(&self) -> impl Iterator<Item = Id> + use<W> {
        let (operands, count) = match *self {
            Op::State | Op::Const(_) => ([0; 3], 0),
            Op::Table { index, .. } => ([index, 0, 0], 1),
            Op::Binary(_, a, b) => ([a, b, 0], 2),
            Op::Mux { select, high, low } => ([select, high, low], 3),
        };
        operands.into_iter().take(count)
    }
}

/// Something that happens at a clock edge if `enable` is 1. All effects see the values from before the edge.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub enable: Id,
    pub action: Action,
}

/// What an [`Effect`] does. Addresses are always within their bank.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Stops the simulation if `broken` is 1.
    Check {
        broken: Id,
        address: Id,
        fault: usize,
    },
    Count {
        counter: usize,
    },
    Assign {
        state: Id,
        value: Id,
    },
    Read {
        state: Id,
        bank: usize,
        address: Id,
    },
    Write {
        bank: usize,
        address: Id,
        value: Id,
    },
}

impl Effect {
    /// The words that it needs, the enable first.
    pub fn operands(mut self) -> Vec<Id> {
        let mut operands = Vec::new();
        self.visit(|&mut id| operands.push(id));
        operands
    }

    /// The word of state that it changes.
    pub fn target(self) -> Option<Id> {
        if let Action::Assign { state, .. } | Action::Read { state, .. } = self.action { Some(state) } else { None }
    }

    fn visit(&mut self, mut f: impl FnMut(&mut Id)) {
        f(&mut self.enable);
        match &mut self.action {
            Action::Count { .. } => {}
            Action::Assign { value: a, .. } | Action::Read { address: a, .. } => f(a),
            Action::Check { broken: a, address: b, .. } | Action::Write { address: a, value: b, .. } => {
                [a, b].into_iter().for_each(f)
            }
        }
    }
}

/// A design, ready to run.
pub struct Circuit<W> {
    /// State comes first.
    pub ops: Vec<Op<W>>,
    ranges: Vec<graph::Range>,
    /// How many words of state there are.
    pub state: usize,
    /// Checks come first, and each bank's read before its write.
    pub effects: Vec<Effect>,
    /// Each table, and each word-wide slice of each memory as it is at power-up. Their lengths are powers of two.
    pub banks: Vec<Vec<W>>,
    /// What each check says when it fails, before the address.
    pub faults: Vec<String>,
    /// Reads and writes for each memory, then the counted signals.
    pub counters: usize,
    /// The words of each of the netlist's signals.
    pub signals: Vec<Vec<Id>>,
    /// The outputs whose changes can end a run, and the word that has a bit for each of them in turn.
    pub flags: Vec<SignalId>,
    pub status: Id,
}

impl<W: Word> Circuit<W> {
    pub fn op(&self, id: Id) -> Op<W> {
        self.ops[id as usize]
    }

    /// Whether a word is computed, rather than state or a constant.
    pub fn is_logic(&self, id: Id) -> bool {
        !matches!(self.op(id), Op::State | Op::Const(_))
    }

    /// Whether a word is always 0 or 1.
    pub fn is_bit(&self, id: Id) -> bool {
        matches!(self.ranges[id as usize], (0.., ..=1))
    }

    /// Whether a word has no more values than a state machine.
    pub fn is_narrow(&self, id: Id) -> bool {
        matches!(self.ranges[id as usize], (0.., ..32))
    }

    /// The logic that `roots` follow within a cycle, in order.
    pub fn cone(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut needed = vec![false; self.ops.len()];
        roots.into_iter().for_each(|id| needed[id as usize] = true);
        for (id, op) in self.ops.iter().enumerate().rev() {
            if needed[id] {
                op.operands().for_each(|operand| needed[operand as usize] = true);
            }
        }
        (0..self.ops.len() as Id).filter(|&id| needed[id as usize] && self.is_logic(id)).collect()
    }
}
