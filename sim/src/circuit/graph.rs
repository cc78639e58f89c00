//! Builds word operations, sharing equal ones and simplifying with the range of each word.

use std::collections::HashMap;

use icelet_hdl::ir::Shape;

use super::{Binary, Id, Op, Word};

/// The least and the most that a word can be, read as signed.
pub type Range = (i128, i128);

#[derive(Default)]
pub struct Graph<W> {
    pub ops: Vec<Op<W>>,
    pub banks: Vec<Vec<W>>,
    pub ranges: Vec<Range>,
    shared: HashMap<Op<W>, Id>,
}

impl<W: Word> Graph<W> {
    const ANY: Range = (-1 << (W::BITS - 1), (1 << (W::BITS - 1)) - 1);

    /// A new word of state that holds a value of `shape`.
    pub fn state(&mut self, Shape { width, signed }: Shape) -> Id {
        let range = match signed {
            _ if width >= W::BITS => Self::ANY,
            true => (-1 << (width - 1), (1 << (width - 1)) - 1),
            false => (0, (1 << width) - 1),
        };
        self.push(Op::State, range)
    }

    pub fn constant(&mut self, value: i64) -> Id {
        let word = W::wrap(value);
        self.share(Op::Const(word), (word.into().into(), word.into().into()))
    }

    pub fn constant_of(&self, id: Id) -> Option<i64> {
        if let Op::Const(word) = self.op(id) { Some(word.into()) } else { None }
    }

    /// `a op b` for a constant `b`.
    pub fn with(&mut self, op: Binary, a: Id, b: impl Into<i64>) -> Id {
        let b = self.constant(b.into());
        self.binary(op, a, b)
    }

    /// The low `shape.width` bits of a word, extended by the shape's signedness.
    pub fn extend(&mut self, id: Id, shape: Shape) -> Id {
        match shape.signed {
            _ if shape.width >= W::BITS => id,
            true => self.with(Binary::SignExtend, id, W::BITS - shape.width),
            false => self.with(Binary::And, id, ((1u64 << shape.width) - 1) as i64),
        }
    }

    pub fn binary(&mut self, op: Binary, mut a: Id, mut b: Id) -> Id {
        let order = |id| (self.constant_of(id).is_some(), id);
        if op.commutes() && order(a) > order(b) {
            (a, b) = (b, a);
        }
        let simpler = match (self.op(a), self.constant_of(b)) {
            (Op::Const(a), Some(b)) => Some(self.constant(W::apply(op, a, W::wrap(b)).into())),
            (_, Some(b)) => self.simplify(op, a, b),
            _ if a == b && matches!(op, Binary::And | Binary::Or) => Some(a),
            _ if a == b && matches!(op, Binary::Xor | Binary::Sub | Binary::Ne) => Some(self.constant(0)),
            _ if a == b && op == Binary::Eq => Some(self.constant(1)),
            _ => self.absorbed(op, a, b),
        };
        simpler.unwrap_or_else(|| match self.range_of(op, a, b) {
            (least, most) if least == most => self.constant(least as i64),
            range => self.share(Op::Binary(op, a, b), range),
        })
    }

    /// `high` if `select`, which is 0 or 1, is 1.
    pub fn mux(&mut self, select: Id, high: Id, low: Id) -> Id {
        if let Some(bit) = self.constant_of(select) {
            return if bit == 1 { high } else { low };
        }
        if let Some((Binary::Xor, inverse, 1)) = self.with_constant(select) {
            return self.mux(inverse, low, high);
        }
        let given = |id: Id, chosen: bool| match self.op(id) {
            Op::Mux { select: inner, high, low } if inner == select => [low, high][usize::from(chosen)],
            _ => id,
        };
        let (high, low) = (given(high, true), given(low, false));
        match (self.constant_of(high), self.constant_of(low)) {
            _ if high == low => high,
            (Some(0), Some(1)) => self.with(Binary::Xor, select, 1),
            (_, Some(0)) if self.is_bit(high) => self.binary(Binary::And, select, high),
            (Some(1), _) if self.is_bit(low) => self.binary(Binary::Or, select, low),
            _ => {
                let (a, b) = (self.range(high), self.range(low));
                self.share(Op::Mux { select, high, low }, (a.0.min(b.0), a.1.max(b.1)))
            }
        }
    }

    /// The option at an unsigned index, or the last for an index past it.
    pub fn select(&mut self, index: Id, options: &[Id]) -> Id {
        let last = options.len() - 1;
        let inside = self.with(Binary::Below, index, last as i64 + 1);
        let words: Option<Vec<_>> = options.iter().map(|&option| self.constant_of(option)).collect();
        let Some(mut words) = words.filter(|_| last > 1) else {
            let chosen = self.mux_tree(index, options);
            return self.mux(inside, chosen, options[last]);
        };
        let index = match self.range(index) {
            (least, _) if self.constant_of(index).is_some() => return options[(least as usize).min(last)],
            (0.., most) if most < 4 * words.len() as i128 => {
                words.resize(most as usize + 1, words[last]);
                index
            }
            _ => {
                let last = self.constant(last as i64);
                self.mux(inside, index, last)
            }
        };
        let range = words.iter().fold((i128::MAX, i128::MIN), |(a, b), &word| (a.min(word.into()), b.max(word.into())));
        words.resize(words.len().next_power_of_two(), 0);
        self.banks.push(words.into_iter().map(W::wrap).collect());
        self.push(Op::Table { bank: self.banks.len() as u32 - 1, index }, range)
    }

    fn mux_tree(&mut self, index: Id, options: &[Id]) -> Id {
        let Some(bit) = (options.len() - 1).checked_ilog2() else { return options[0] };
        let (low, high) = options.split_at(1 << bit);
        let (select, high, low) = (self.bit(index, bit), self.mux_tree(index, high), self.mux_tree(index, low));
        self.mux(select, high, low)
    }

    /// One bit of a word, as 0 or 1.
    pub fn bit(&mut self, id: Id, bit: u32) -> Id {
        let shifted = self.with(Binary::Sar, id, bit);
        self.with(Binary::And, shifted, 1)
    }

    /// `a op b`, if that is a conjunction or disjunction that one of them already is. `b` is the later.
    fn absorbed(&self, op: Binary, a: Id, b: Id) -> Option<Id> {
        match (op, self.op(b)) {
            (Binary::And | Binary::Or, Op::Binary(inner @ (Binary::And | Binary::Or), x, y)) if x == a || y == a => {
                Some(if inner == op { b } else { a })
            }
            _ => None,
        }
    }

    /// A cheaper form of `a op k`, if there is one.
    fn simplify(&mut self, op: Binary, a: Id, k: i64) -> Option<Id> {
        use Binary::*;
        let ((least, most), bits) = (self.range(a), i64::from(W::BITS));
        Some(match (op, self.with_constant(a), k) {
            (Or | Xor | Add | Sub | Shl | Shr | Sar, _, 0) | (Mul, _, 1) | (And, _, -1) => a,
            (And | Mul | MulHigh | Below, _, 0) | (Or, _, -1) => self.constant(k),
            (Or, _, 1) if self.is_bit(a) => self.constant(1),
            (And, ..) if least >= 0 && ones_over(most) & !i128::from(k) == 0 => a,
            (And | Or | Xor | Add, Some((inner, x, j)), _) if inner == op => {
                self.with(op, x, W::apply(op, W::wrap(j), W::wrap(k)))
            }
            (And, Some((SignExtend, x, spare)), 0..) if k >> (bits - spare) == 0 => self.with(And, x, k),
            (Xor, Some((Eq, x, j)), 1) => self.with(Ne, x, j),
            (Xor, Some((Ne, x, j)), 1) => self.with(Eq, x, j),
            (Eq, _, 1) | (Ne, _, 0) if self.is_bit(a) => a,
            (Eq, _, 0) | (Ne, _, 1) if self.is_bit(a) => self.with(Xor, a, 1),
            (Shr, ..) if least >= 0 => self.with(Sar, a, k),
            (Shl | Sar, Some((inner, x, j)), _) if inner == op && j + k < bits => self.with(op, x, j + k),
            (SignExtend, ..) if least >= Self::ANY.0 >> k && most <= Self::ANY.1 >> k => a,
            (SignExtend, Some((SignExtend, x, spare)), _) if spare <= k => self.with(SignExtend, x, k),
            (SignExtend, Some((And, x, mask)), _) if i64::from(mask.trailing_ones()) >= bits - k => {
                self.with(SignExtend, x, k)
            }
            _ => return None,
        })
    }

    fn range_of(&self, op: Binary, a: Id, b: Id) -> Range {
        let ((a0, a1), (b0, b1)) = (self.range(a), self.range(b));
        let corners = |f: fn(i128, i128) -> i128| {
            let corners = [f(a0, b0), f(a0, b1), f(a1, b0), f(a1, b1)];
            (corners.into_iter().fold(i128::MAX, i128::min), corners.into_iter().fold(i128::MIN, i128::max))
        };
        let (unsigned, is_amount) = (a0 >= 0 && b0 >= 0, b0 >= 0 && b1 < W::BITS.into());
        let ones = ones_over(a1.max(b1).max(!a0).max(!b0));
        let range = match op {
            Binary::And if unsigned => (0, a1.min(b1)),
            Binary::And if a0 >= 0 || b0 >= 0 => (0, if a0 >= 0 { a1 } else { b1 }),
            Binary::And | Binary::Or | Binary::Xor => (if unsigned { 0 } else { !ones }, ones),
            Binary::Add => (a0 + b0, a1 + b1),
            Binary::Sub => (a0 - b1, a1 - b0),
            Binary::Mul => corners(|a, b| a * b),
            Binary::MulHigh if unsigned => (0, (a1 * b1) >> W::BITS),
            Binary::Less | Binary::Below if op == Binary::Less || unsigned => ((a1 < b0).into(), (a0 < b1).into()),
            Binary::Eq | Binary::Ne | Binary::Below => (0, 1),
            Binary::Shl if is_amount => corners(|a, b| a << b),
            Binary::Sar if is_amount => corners(|a, b| a >> b),
            Binary::Sar => (a0.min(0), a1.max(0)),
            Binary::Shr if a0 >= 0 => (0, a1),
            Binary::Shr if is_amount => (0, ((1 << W::BITS) - 1) >> b0),
            Binary::SignExtend if is_amount => (Self::ANY.0 >> b0, Self::ANY.1 >> b0),
            _ => Self::ANY,
        };
        if range.0 >= Self::ANY.0 && range.1 <= Self::ANY.1 { range } else { Self::ANY }
    }

    /// The parts of a word that is an operator with a constant on its right.
    fn with_constant(&self, id: Id) -> Option<(Binary, Id, i64)> {
        let Op::Binary(op, a, b) = self.op(id) else { return None };
        Some((op, a, self.constant_of(b)?))
    }

    fn op(&self, id: Id) -> Op<W> {
        self.ops[id as usize]
    }

    fn range(&self, id: Id) -> Range {
        self.ranges[id as usize]
    }

    fn is_bit(&self, id: Id) -> bool {
        matches!(self.range(id), (0.., ..=1))
    }

    fn share(&mut self, op: Op<W>, range: Range) -> Id {
        if let Some(&id) = self.shared.get(&op) {
            return id;
        }
        self.shared.insert(op, self.ops.len() as Id);
        self.push(op, range)
    }

    pub fn push(&mut self, op: Op<W>, range: Range) -> Id {
        self.ops.push(op);
        self.ranges.push(range);
        self.ops.len() as Id - 1
    }
}

/// The least number of the form 2^n - 1 that is not below `value`, which is not negative.
fn ones_over(value: i128) -> i128 {
    (value as u128 + 1).next_power_of_two() as i128 - 1
}
