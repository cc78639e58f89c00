//! Expressions. Operands always have their operator's width, so Verilog's rules of sizing never change a value.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use num_bigint::{BigUint, Sign};

use super::wires::Wires;
use crate::ir::{BinaryOp, Netlist, Op, ReduceOp, Shape, SignalId};

/// How tightly an expression holds together. Operators that a reader might rank wrongly always get brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    Xor,
    And,
    Comparison,
    Shift,
    Sum,
    Product,
    Unary,
    Atom,
}

/// Verilog text, and how Verilog will read it.
pub struct Expression {
    text: String,
    binding: Binding,
    signed: bool,
}

impl Expression {
    fn unsigned(text: String, binding: Binding) -> Self {
        Self { text, binding, signed: false }
    }

    /// The text, in brackets unless it binds at least as tightly as `binding`.
    fn at_least(&self, binding: Binding) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({})", self.text) }
    }

    fn read_as(self, signed: bool) -> Self {
        if self.signed == signed {
            return self;
        }
        Self { text: format!("${}signed({self})", if signed { "" } else { "un" }), binding: Binding::Atom, signed }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Prints the expressions of one module, and remembers which bits of each identifier they read.
pub struct Expressions<'a> {
    pub netlist: &'a Netlist,
    pub wires: Wires,
    read: RefCell<HashMap<SignalId, Vec<bool>>>,
}

impl<'a> Expressions<'a> {
    pub fn new(netlist: &'a Netlist, wires: Wires) -> Self {
        Self { netlist, wires, read: RefCell::default() }
    }

    /// The identifier of a signal that has one.
    pub fn name(&self, id: SignalId) -> &str {
        &self.wires.names[&id]
    }

    /// A signal where it is used: its identifier, or else its definition.
    pub fn value(&self, id: SignalId) -> Expression {
        let id = self.wires.resolve(id);
        if self.wires.names.contains_key(&id) {
            self.picked(id, 0, self.netlist[id].shape.width)
        } else {
            self.definition(id)
        }
    }

    /// A signal as an index. Braces keep it unsigned, and stop Icarus from giving a sum a carry.
    pub fn index(&self, id: SignalId) -> String {
        let value = self.value(id);
        if value.binding == Binding::Atom && !value.signed { value.text } else { format!("{{{value}}}") }
    }

    /// How a signal is computed.
    pub fn definition(&self, id: SignalId) -> Expression {
        let shape = self.netlist[id].shape;
        match self.netlist[id].op {
            Op::Const(ref bits) => literal(bits, shape),
            Op::Wire(source) => self.value(source),
            Op::Not(source) => self.inverse(source),
            Op::Binary(op, a, b) => self.binary(op, a, b, shape),
            Op::Reduce(op, source) => self.reduction("", op, source),
            Op::Mux { select, high, low } => {
                let (select, high, low) = (self.value(select), self.value(high), self.value(low));
                let text = format!("{} ? {} : {low}", select.at_least(Binding::Comparison), high.at_least(Binding::Or));
                Expression { text, binding: Binding::Choice, signed: high.signed && low.signed }
            }
            Op::Slice { source, low } => self.picked(source, low, shape.width),
            Op::Concat(_) | Op::Extend(_) => self.concatenation(id),
            Op::Select { index, .. } if let Some(word) = self.wires.indexed_word(self.netlist, id) => {
                Expression::unsigned(format!("{}[{}]", self.value(word), self.index(index)), Binding::Atom)
            }
            Op::Input | Op::Select { .. } | Op::Register { .. } | Op::ReadData(_) => unreachable!("these have names"),
        }
    }

    /// The bits of an identifier that nothing has read, as operands.
    pub fn unread(&self, id: SignalId) -> Vec<String> {
        let read = self.read.borrow().get(&id).cloned().unwrap_or(vec![false; self.netlist[id].shape.width as usize]);
        let runs = (0..).zip(read).chunk_by(|&(_, read)| read);
        let unread = runs.into_iter().filter(|(read, _)| !read).map(|(_, run)| run.map(|(bit, _)| bit).collect_vec());
        unread.map(|bits| self.picked(id, bits[0], bits.len() as u32).text).collect()
    }

    /// Runs `print` without counting what it reads.
    pub fn unseen<T>(&self, print: impl FnOnce() -> T) -> T {
        let read = self.read.take();
        (print(), self.read.replace(read)).0
    }

    /// `width` bits from `low` up of a signal that has an identifier, or is a slice of one.
    fn picked(&self, id: SignalId, low: u32, width: u32) -> Expression {
        let id = self.wires.resolve(id);
        let (node, name) = (&self.netlist[id], self.wires.names.get(&id));
        if let (None, &Op::Slice { source, low: base }) = (name, &node.op) {
            return self.picked(source, base + low, width);
        }
        let name = name.expect("what is indexed has a wire");
        let mut read = self.read.borrow_mut();
        read.entry(id).or_insert(vec![false; node.shape.width as usize])[low as usize..][..width as usize].fill(true);
        match width {
            _ if width == node.shape.width => {
                Expression { text: name.clone(), binding: Binding::Atom, signed: node.shape.signed }
            }
            1 => Expression::unsigned(format!("{name}[{low}]"), Binding::Atom),
            _ => Expression::unsigned(format!("{name}[{}:{low}]", low + width - 1), Binding::Atom),
        }
    }

    fn inverse(&self, id: SignalId) -> Expression {
        let id = self.wires.resolve(id);
        match (&self.netlist[id].op, self.wires.names.contains_key(&id)) {
            (&Op::Binary(BinaryOp::Eq, a, b), false) => self.comparison(a, "!=", b, None),
            (&Op::Binary(BinaryOp::Lt, a, b), false) => self.ordering(a, [">=", "<="], b),
            (&Op::Reduce(op, source), false) => self.reduction("~", op, source),
            _ if self.netlist[id].shape.width == 1 => {
                Expression::unsigned(format!("!{}", self.value(id).at_least(Binding::Atom)), Binding::Unary)
            }
            _ => {
                let value = self.value(id);
                Expression { text: format!("~{}", value.at_least(Binding::Atom)), binding: Binding::Unary, ..value }
            }
        }
    }

    /// It binds loosely, so that it is bracketed beside `&` and `|`.
    fn reduction(&self, inverted: &str, op: ReduceOp, source: SignalId) -> Expression {
        let symbol = match op {
            ReduceOp::And => "&",
            ReduceOp::Or => "|",
            ReduceOp::Xor => "^",
        };
        Expression::unsigned(
            format!("{inverted}{symbol}{}", self.value(source).at_least(Binding::Atom)),
            Binding::Choice,
        )
    }

    fn binary(&self, op: BinaryOp, a: SignalId, b: SignalId, shape: Shape) -> Expression {
        let (symbol, binding) = match op {
            BinaryOp::Eq => return self.comparison(a, "==", b, None),
            BinaryOp::Lt => return self.ordering(a, ["<", ">"], b),
            BinaryOp::And => ("&", Binding::And),
            BinaryOp::Or => ("|", Binding::Or),
            BinaryOp::Xor => ("^", Binding::Xor),
            BinaryOp::Add => ("+", Binding::Sum),
            BinaryOp::Sub => ("-", Binding::Sum),
            BinaryOp::Mul => ("*", Binding::Product),
            BinaryOp::Shl => ("<<", Binding::Shift),
            BinaryOp::Shr => (if shape.signed { ">>>" } else { ">>" }, Binding::Shift),
        };
        let (mut a, mut b) = (self.value(a), self.value(b));
        if op == BinaryOp::Mul || symbol == ">>>" {
            a = a.read_as(shape.signed);
            b = b.read_as(shape.signed && op == BinaryOp::Mul);
        }
        let bitwise = binding <= Binding::And;
        let operand = |operand: &Expression, chains: bool| {
            if chains && operand.binding == binding { operand.text.clone() } else { operand.at_least(Binding::Unary) }
        };
        let text = format!("{} {symbol} {}", operand(&a, bitwise || binding == Binding::Sum), operand(&b, bitwise));
        Expression { text, binding, signed: a.signed && (b.signed || binding == Binding::Shift) }
    }

    /// `a` against `b`, or the other way round with the second symbol, so that a constant comes last.
    fn ordering(&self, a: SignalId, [symbol, mirrored]: [&str; 2], b: SignalId) -> Expression {
        let signed = Some(self.netlist[a].shape.signed);
        match self.netlist[a].op {
            Op::Const(_) => self.comparison(b, mirrored, a, signed),
            _ => self.comparison(a, symbol, b, signed),
        }
    }

    fn comparison(&self, a: SignalId, symbol: &str, b: SignalId, signed: Option<bool>) -> Expression {
        let [a, b] = [a, b].map(|id| {
            let value = self.value(id);
            let signed = signed.unwrap_or(value.signed);
            value.read_as(signed).at_least(Binding::Unary)
        });
        Expression::unsigned(format!("{a} {symbol} {b}"), Binding::Comparison)
    }

    /// Parts side by side, with equal neighbours as one replication.
    fn concatenation(&self, id: SignalId) -> Expression {
        let mut runs = self.parts(id).into_iter().dedup_with_count().collect_vec();
        let run = |(count, part): (usize, String)| if count == 1 { part } else { format!("{{{count}{{{part}}}}}") };
        let text = match runs[..] {
            [(2.., _)] => run(runs.remove(0)),
            _ => format!("{{{}}}", runs.into_iter().map(run).join(", ")),
        };
        Expression::unsigned(text, Binding::Atom)
    }

    /// The parts of a concatenation or an extension, and of those inlined in it, the most significant first.
    fn parts(&self, id: SignalId) -> Vec<String> {
        let opened = |part: SignalId| {
            let part = self.wires.resolve(part);
            match self.netlist[part].op {
                Op::Concat(_) | Op::Extend(_) if !self.wires.names.contains_key(&part) => self.parts(part),
                _ => vec![self.value(part).text],
            }
        };
        match self.netlist[id].op {
            Op::Concat(ref parts) => parts.iter().rev().copied().flat_map(opened).collect(),
            Op::Extend(source) => {
                let narrow = self.netlist[source].shape;
                let extra = self.netlist[id].shape.width - narrow.width;
                let fill = match narrow.signed {
                    true => vec![self.picked(source, narrow.width - 1, 1).text; extra as usize],
                    false => vec![zero(Shape::unsigned(extra)).text],
                };
                [fill, opened(source)].concat()
            }
            _ => unreachable!("only those have parts"),
        }
    }
}

/// A sized zero.
pub fn zero(shape: Shape) -> Expression {
    literal(&BigUint::ZERO, shape)
}

/// A sized constant: decimal, unless it is long enough to be a pattern of bits.
pub fn literal(bits: &BigUint, shape: Shape) -> Expression {
    let (Shape { width, signed }, (sign, magnitude)) = (shape, shape.value_of(bits).into_parts());
    let s = if signed { "s" } else { "" };
    let (text, binding) = match sign {
        _ if width == 1 => (format!("1'{s}b{bits}"), Binding::Atom),
        _ if magnitude.bits() > 20 => (format!("{width}'{s}h{bits:x}"), Binding::Atom),
        Sign::Minus => (format!("-{width}'sd{magnitude}"), Binding::Unary),
        _ => (format!("{width}'{s}d{bits}"), Binding::Atom),
    };
    Expression { text, binding, signed }
}
