//! Picking, joining, resizing and choosing bits.

use std::ops::{BitAnd, BitOr, BitXor, Bound, Not, RangeBounds};

use num_bigint::BigInt;

use super::{Module, Signal, Value};
use crate::ir::{BinaryOp, Op, ReduceOp, Shape};

impl<'a> Signal<'a> {
    /// One bit; 0 is the least significant.
    #[track_caller]
    pub fn bit(self, index: u32) -> Self {
        self.bits(index..=index)
    }

    /// The most significant bit: the sign, if it has one.
    #[track_caller]
    pub fn msb(self) -> Self {
        self.bit(self.width() - 1)
    }

    /// Some of its bits, unsigned: `x.bits(4..8)` is Verilog's `x[7:4]`.
    #[track_caller]
    pub fn bits(self, range: impl RangeBounds<u32>) -> Self {
        let low = if let Bound::Included(&low) = range.start_bound() { low } else { 0 };
        let end = match range.end_bound() {
            Bound::Included(&high) => high + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.width(),
        };
        let inside = low < end && end <= self.width();
        self.module
            .require(inside, || format!("{} is {}, and has no bits {low}..{end}", self.described(), self.shape()));
        if inside { self.slice(low, Shape::unsigned(end - low)) } else { self }
    }

    /// The same bits, read as two's complement.
    #[track_caller]
    pub fn as_signed(self) -> Self {
        self.slice(0, Shape::signed(self.width()))
    }

    /// The same bits, read as unsigned.
    #[track_caller]
    pub fn as_unsigned(self) -> Self {
        self.slice(0, Shape::unsigned(self.width()))
    }

    /// The same value in a shape that holds it.
    #[track_caller]
    pub fn extend(self, shape: Shape) -> Self {
        let in_range = |value| (shape.least()..=shape.most()).contains(&value);
        let fits = self.constant_value().map_or(shape.holds(self.shape()), in_range);
        self.module.require(fits, || {
            format!(
                "{} is {} and does not fit {shape}: use `wrap`, `saturate` or `round`",
                self.described(),
                self.shape()
            )
        });
        self.wrap(shape)
    }

    /// The value modulo 2^width, in `shape`. Unnamed arithmetic is rebuilt at that width, with no spare carry.
    #[track_caller]
    pub fn wrap(self, shape: Shape) -> Self {
        use BinaryOp::{Add, And, Mul, Or, Sub, Xor};
        let m = self.module;
        if shape.width == self.width() {
            return self.slice(0, shape);
        }
        if let Some(value) = self.constant_value() {
            return m.op(Op::Const(shape.bits_of(&value)), shape);
        }
        let narrower = shape.width < self.width();
        match self.anonymous_operator() {
            Some(Op::Extend(source)) if narrower || self.shape().holds(m.signal(source).shape()) => {
                m.signal(source).wrap(shape)
            }
            Some(Op::Binary(op @ (Add | Sub | Mul | And | Or | Xor), a, b)) if narrower => {
                m.signal(a).binary(op, m.signal(b), shape)
            }
            Some(Op::Mux { select, high, low }) if narrower => {
                m.signal(select).mux(m.signal(high).wrap(shape), m.signal(low).wrap(shape))
            }
            _ if narrower => self.slice(0, shape),
            _ => m.op(Op::Extend(self.id), shape),
        }
    }

    /// `count` copies side by side.
    #[track_caller]
    pub fn repeat(self, count: u32) -> Self {
        self.module.concat(vec![self; count as usize])
    }

    /// Whether any bit is set.
    #[track_caller]
    pub fn any(self) -> Self {
        self.reduce(ReduceOp::Or)
    }

    /// Whether every bit is set.
    #[track_caller]
    pub fn all(self) -> Self {
        self.reduce(ReduceOp::And)
    }

    /// Whether an odd number of bits are set.
    #[track_caller]
    pub fn parity(self) -> Self {
        self.reduce(ReduceOp::Xor)
    }

    /// `high` if this one bit is set, else `low`.
    #[track_caller]
    pub fn mux(self, high: impl Value<'a>, low: impl Value<'a>) -> Self {
        let m = self.module;
        let (select, (high, low)) = (m.bit(self), high.in_module(m).unified(low));
        match select.constant_value() {
            Some(value) if value == BigInt::ZERO => low,
            None if high.id != low.id => m.op(Op::Mux { select: select.id, high: high.id, low: low.id }, high.shape()),
            _ => high,
        }
    }

    /// The option at this index, or the last for an index past it. Constant options make a table in logic.
    #[track_caller]
    pub fn select(self, options: impl IntoIterator<Item = impl Value<'a>>) -> Self {
        let (m, index) = (self.module, self.amount());
        let mut signals = Vec::new();
        for option in options.into_iter().take(1 << index.width()) {
            signals.push(option.in_module(m));
        }
        m.require(!signals.is_empty(), || "`select` needs an option".into());
        let Some(shape) = signals.iter().map(|option| option.shape()).reduce(Shape::union) else { return self };
        let options: Vec<_> = signals.iter().map(|option| option.wrap(shape).id).collect();
        match options[..] {
            [first, ..] if options.iter().all(|&option| option == first) => m.signal(first),
            [low, high] if index.width() == 1 => index.mux(m.signal(high), m.signal(low)),
            _ if let Some(at) = index.constant_value() => {
                m.signal(options[usize::try_from(at).unwrap_or(usize::MAX).min(options.len() - 1)])
            }
            _ => m.op(Op::Select { index: index.id, options }, shape),
        }
    }

    /// Both values in the narrowest shape that holds them.
    #[track_caller]
    pub(super) fn unified(self, other: impl Value<'a>) -> (Self, Self) {
        let other = other.in_module(self.module);
        let shape = self.shape().union(other.shape());
        (self.wrap(shape), other.wrap(shape))
    }

    /// Itself, as the amount of a shift or an index.
    #[track_caller]
    pub(super) fn amount(self) -> Self {
        let fits = Shape::unsigned(32).holds(self.shape());
        self.module.require(fits, || format!("{} must be unsigned and at most 32 bits here", self.described()));
        self.wrap(Shape::unsigned(self.width().min(32)))
    }

    /// A bitwise or arithmetic operator at `shape`, with constants and identities folded.
    #[track_caller]
    pub(super) fn binary(self, op: BinaryOp, other: Self, shape: Shape) -> Self {
        use BinaryOp::{Add, And, Mul, Or, Sub, Xor};
        let (a, b) = (self.wrap(shape), other.wrap(shape));
        if let (Some(a), Some(b)) = (a.constant_value(), b.constant_value()) {
            let value = match op {
                And => a & b,
                Or => a | b,
                Xor => a ^ b,
                Add => a + b,
                Sub => a - b,
                Mul => a * b,
                _ => unreachable!("comparisons and shifts are built elsewhere"),
            };
            return self.module.op(Op::Const(shape.bits_of(&value)), shape);
        }
        let is = |signal: Self, value: i32| signal.operator() == Op::Const(shape.bits_of(&value.into()));
        for (kept, constant) in [(a, b), (b, a)].into_iter().take(if op == Sub { 1 } else { 2 }) {
            match op {
                Or | Xor | Add | Sub if is(constant, 0) => return kept,
                And if is(constant, -1) => return kept,
                And | Mul if is(constant, 0) => return constant,
                Or if is(constant, -1) => return constant,
                _ => {}
            }
        }
        self.module.op(Op::Binary(op, a.id, b.id), shape)
    }

    /// The bits from `low` up, as `shape`. It reaches through unnamed plumbing to where they come from.
    #[track_caller]
    pub(super) fn slice(self, low: u32, shape: Shape) -> Self {
        let m = self.module;
        if shape == self.shape() {
            return self;
        }
        if let Op::Const(bits) = self.operator() {
            return m.op(Op::Const(shape.bits_of(&(bits >> low).into())), shape);
        }
        let parts = match self.anonymous_operator() {
            Some(Op::Slice { source, low: base }) => return m.signal(source).slice(base + low, shape),
            Some(Op::Wire(source) | Op::Extend(source)) => vec![source],
            Some(Op::Concat(parts)) => parts,
            _ => Vec::new(),
        };
        let (mut start, end, mut pieces) = (0, low + shape.width, Vec::new());
        for part in parts.into_iter().map(|part| m.signal(part)) {
            let (from, to) = (low.max(start), end.min(start + part.width()));
            if (from, to) == (low, end) {
                return part.slice(low - start, shape);
            }
            pieces.extend((from < to).then(|| (part, from - start..to - start)));
            start += part.width();
        }
        if end <= start && shape.width < self.width() {
            return m.concat(pieces.into_iter().map(|(part, bits)| part.bits(bits))).slice(0, shape);
        }
        m.op(if shape.width == self.width() { Op::Wire(self.id) } else { Op::Slice { source: self.id, low } }, shape)
    }

    #[track_caller]
    fn reduce(self, op: ReduceOp) -> Self {
        if self.width() == 1 { self.as_unsigned() } else { self.module.op(Op::Reduce(op, self.id), Shape::BIT) }
    }
}

impl<'a> Module<'a> {
    /// Signals side by side, **the least significant first**, unsigned.
    #[track_caller]
    pub fn concat(self, parts: impl IntoIterator<Item = Signal<'a>>) -> Signal<'a> {
        let (mut ids, mut width, mut constant) = (Vec::new(), 0, Some(BigInt::ZERO));
        for part in parts {
            let part = part.in_module(self);
            constant = constant.zip(part.as_unsigned().constant_value()).map(|(low, bits)| low + (bits << width));
            width += part.width();
            match part.anonymous_operator() {
                Some(Op::Concat(inner)) => ids.extend(inner),
                _ => ids.push(part.id),
            }
        }
        match (constant, &ids[..]) {
            (Some(value), _) => self.constant(value, Shape::unsigned(width)),
            (None, &[only]) => self.signal(only).as_unsigned(),
            (None, _) => self.op(Op::Concat(ids), Shape::unsigned(width)),
        }
    }
}

impl Not for Signal<'_> {
    type Output = Self;

    #[track_caller]
    fn not(self) -> Self {
        match (self.constant_value(), self.anonymous_operator()) {
            (Some(value), _) => self.module.op(Op::Const(self.shape().bits_of(&!value)), self.shape()),
            (None, Some(Op::Not(source))) => self.module.signal(source),
            _ => self.module.op(Op::Not(self.id), self.shape()),
        }
    }
}

macro_rules! bitwise {
    ($($name:ident $method:ident $op:ident),*) => {$(
        /// The narrower operand is extended, by its own signedness. To gate a word with a bit, use `mux` or `repeat`.
        impl<'a, V: Value<'a>> $name<V> for Signal<'a> {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: V) -> Self {
                let (a, b) = self.unified(other);
                a.binary(BinaryOp::$op, b, a.shape())
            }
        }
    )*};
}
bitwise!(BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor);
