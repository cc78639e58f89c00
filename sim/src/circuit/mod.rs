//! The one lowering that every engine shares: a netlist as simplified operations on machine words.
//!
//! A signal is a list of words, the least significant first. The bits above its width are unspecified, except in
//! state, which is always extended by its own signedness. So sums and products need no masks, and the masks that
//! remain are dropped wherever a word's range shows them to be idle.

mod graph;
mod lower;
mod wide;
mod word;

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
    /// An entry of one of [`Circuit::tables`]. The index is always within it.
    Table {
        table: u32,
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

/// A design, ready to run.
pub struct Circuit<W> {
    /// State comes first, at the same places in every circuit of one netlist.
    pub ops: Vec<Op<W>>,
    /// How many words of state there are.
    pub state: usize,
    pub tables: Vec<Vec<W>>,
    /// Checks come first, and each bank's read before its write.
    pub effects: Vec<Effect>,
    /// The contents at power-up of each word-wide slice of each memory, padded to a power of two.
    pub banks: Vec<Vec<W>>,
    /// What each check says when it fails, before the address.
    pub faults: Vec<String>,
    /// Reads and writes for each memory, then the counted signals.
    pub counters: usize,
    /// The words of each of the netlist's signals.
    pub signals: Vec<Vec<Id>>,
}

impl<W: Word> Circuit<W> {
    /// A word for each operation, as at power-up before logic has settled.
    pub fn blank_values(&self) -> Vec<W> {
        self.ops.iter().map(|op| if let Op::Const(word) = *op { word } else { W::default() }).collect()
    }

    /// The word that an operation gives, from those of its operands.
    #[inline(always)]
    pub fn evaluate(&self, id: Id, values: &[W]) -> W {
        let value = |id: Id| values[id as usize];
        match self.ops[id as usize] {
            Op::State | Op::Const(_) => value(id),
            Op::Binary(op, a, b) => W::apply(op, value(a), value(b)),
            Op::Mux { select, high, low } => value(if value(select).index() == 1 { high } else { low }),
            Op::Table { table, index } => self.tables[table as usize][value(index).index()],
        }
    }

    /// The operations that `roots` follow within a cycle, in order, without state and constants.
    pub fn cone(&self, roots: impl IntoIterator<Item = Id>) -> Vec<Id> {
        let mut needed = vec![false; self.ops.len()];
        roots.into_iter().for_each(|id| needed[id as usize] = true);
        for (id, op) in self.ops.iter().enumerate().rev() {
            if needed[id] {
                op.operands().for_each(|operand| needed[operand as usize] = true);
            }
        }
        let is_logic = |&id: &Id| needed[id as usize] && !matches!(self.ops[id as usize], Op::State | Op::Const(_));
        (0..self.ops.len() as Id).filter(is_logic).collect()
    }
}
