//! The operators, and what each means.

use num_bigint::BigUint;

use super::{ScopeId, Shape};

/// The line of Rust that made something.
pub type Origin = &'static std::panic::Location<'static>;

/// A node, and the value that it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SignalId(pub u32);

impl SignalId {
    /// Its place in [`Netlist::nodes`](super::Netlist::nodes).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One value of the design.
#[derive(Clone, Debug)]
pub struct Node {
    /// How it is computed.
    pub op: Op,
    /// Its width and signedness.
    pub shape: Shape,
    /// Where it is.
    pub scope: ScopeId,
    /// Its identifier in Verilog and in waveforms, unique within its scope.
    pub name: Option<String>,
    /// A comment for its declaration.
    pub doc: Option<String>,
    /// How a waveform should show it.
    pub meaning: Option<Meaning>,
    /// Where it was made.
    pub origin: Origin,
}

/// What a signal's bits stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// The index of one of these states.
    States(Vec<String>),
    /// A real number: this scale times the value.
    Fixed(f64),
}

/// How a node is computed. Operands are as wide as the node unless it says otherwise; nothing widens implicitly.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// These bits.
    Const(BigUint),
    /// A top-level input.
    Input,
    /// The same bits, perhaps under another name, scope or signedness.
    Wire(SignalId),
    /// Each bit inverted.
    Not(SignalId),
    /// See [`BinaryOp`].
    Binary(BinaryOp, SignalId, SignalId),
    /// One bit from all the bits of an operand of any width.
    Reduce(ReduceOp, SignalId),
    /// `high` if the one bit of `select` is set, else `low`.
    Mux { select: SignalId, high: SignalId, low: SignalId },
    /// The option at an unsigned `index` of at most 32 bits; the last option for any index past it.
    Select { index: SignalId, options: Vec<SignalId> },
    /// The bits of a wider operand from bit `low` up.
    Slice { source: SignalId, low: u32 },
    /// Operands side by side, the least significant first.
    Concat(Vec<SignalId>),
    /// A narrower operand, extended with its sign if the operand is signed, else with zeros.
    Extend(SignalId),
    /// Takes `next` at a clock edge where the one bit of `enable` is set. Both include the reset.
    Register { enable: SignalId, next: SignalId },
    /// The read data of the memory with this index.
    ReadData(usize),
}

/// An operator of two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum BinaryOp {
    /// Bit by bit.
    And,
    /// Bit by bit.
    Or,
    /// Bit by bit.
    Xor,
    /// The low bits of the sum.
    Add,
    /// The low bits of the difference.
    Sub,
    /// The low bits of the product.
    Mul,
    /// One bit: whether two operands of one shape are equal.
    Eq,
    /// One bit: whether the first of two operands of one shape is less, by that shape's signedness.
    Lt,
    /// Shifts in zeros by an unsigned amount of at most 32 bits, which may exceed the width.
    Shl,
    /// Like `Shl`, to the right. It shifts in the sign if the node is signed.
    Shr,
}

/// An operator over all the bits of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum ReduceOp {
    /// All are set.
    And,
    /// Any is set.
    Or,
    /// An odd number are set.
    Xor,
}

impl Op {
    /// The signals that this node follows within a cycle. A register has none.
    pub fn operands(&self) -> Vec<SignalId> {
        let mut operands = Vec::new();
        if !matches!(self, Op::Register { .. } | Op::Const(_)) {
            self.clone().visit(|&mut id| operands.push(id));
        }
        operands
    }

    /// Whether it changes only at a clock edge.
    pub fn is_state(&self) -> bool {
        matches!(self, Op::Register { .. } | Op::ReadData(_))
    }

    /// Calls `f` on every signal that it mentions.
    pub fn visit(&mut self, mut f: impl FnMut(&mut SignalId)) {
        match self {
            Op::Const(_) | Op::Input | Op::ReadData(_) => {}
            Op::Wire(a) | Op::Not(a) | Op::Reduce(_, a) | Op::Extend(a) | Op::Slice { source: a, .. } => f(a),
            Op::Binary(_, a, b) | Op::Register { enable: a, next: b } => [a, b].into_iter().for_each(f),
            Op::Mux { select, high, low } => [select, high, low].into_iter().for_each(f),
            Op::Select { index, options } => [index].into_iter().chain(options).for_each(f),
            Op::Concat(parts) => parts.iter_mut().for_each(f),
        }
    }
}
