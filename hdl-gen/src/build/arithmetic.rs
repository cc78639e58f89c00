//! Arithmetic that loses nothing, comparisons, and the explicit ways to narrow.

use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

use num_bigint::BigInt;

use super::{Signal, Value};
use crate::ir::{BinaryOp, Op, Shape};

impl<'a> Signal<'a> {
    /// The sum, wrapped to this signal's shape.
    #[track_caller]
    pub fn wrapping_add(self, other: impl Value<'a>) -> Self {
        self.binary(BinaryOp::Add, other.in_module(self.module), self.shape())
    }

    /// The difference, wrapped to this signal's shape.
    #[track_caller]
    pub fn wrapping_sub(self, other: impl Value<'a>) -> Self {
        self.binary(BinaryOp::Sub, other.in_module(self.module), self.shape())
    }

    /// The nearest value that `shape` holds, as [`icelet_model::fixed::saturate`] defines it.
    #[track_caller]
    pub fn saturate(self, shape: Shape) -> Self {
        if shape.holds(self.shape()) {
            return self.wrap(shape);
        }
        let m = self.module;
        let (least, most) = (m.constant(shape.least(), shape), m.constant(shape.most(), shape));
        let kept = shape.width - u32::from(shape.signed);
        if kept >= self.width() {
            return self.msb().mux(least, self.wrap(shape));
        }
        let (dropped, low) = (self.bits(kept..), self.slice(0, shape));
        match (self.shape().signed, shape.signed) {
            (true, true) => (dropped.all() | !dropped.any()).mux(low, self.msb().mux(least, most)),
            (true, false) => self.msb().mux(least, dropped.any().mux(most, low)),
            (false, _) => dropped.any().mux(most, low),
        }
    }

    /// The value over 2^`shift`, to the nearest integer, as [`icelet_model::fixed::round`] defines it.
    #[track_caller]
    pub fn round(self, shift: u32) -> Self {
        if shift == 0 { self } else { (self + (BigInt::from(1) << (shift - 1))) >> shift }
    }

    /// Shifts left by a signal, within this signal's width.
    #[track_caller]
    pub fn shift_left(self, amount: Signal<'a>) -> Self {
        self.shift(BinaryOp::Shl, amount)
    }

    /// Shifts right by a signal, keeping the sign if there is one.
    #[track_caller]
    pub fn shift_right(self, amount: Signal<'a>) -> Self {
        self.shift(BinaryOp::Shr, amount)
    }

    /// Whether the values are equal.
    #[track_caller]
    pub fn eq(self, other: impl Value<'a>) -> Self {
        let other = other.in_module(self.module);
        let ((least, most), (other_least, other_most)) = (self.bounds(), other.bounds());
        if most < other_least || other_most < least {
            return self.module.bit(false);
        }
        match other.anonymous_operator() {
            Some(Op::Const(_)) if least == most => self.module.bit(true),
            Some(Op::Const(bit)) if self.shape() == Shape::BIT => {
                if bit.bit(0) {
                    self
                } else {
                    !self
                }
            }
            _ => self.compare(BinaryOp::Eq, other),
        }
    }

    /// Whether the values differ.
    #[track_caller]
    pub fn ne(self, other: impl Value<'a>) -> Self {
        !self.eq(other)
    }

    /// Whether this value is less.
    #[track_caller]
    pub fn lt(self, other: impl Value<'a>) -> Self {
        let other = other.in_module(self.module);
        let ((least, most), (other_least, other_most)) = (self.bounds(), other.bounds());
        if most < other_least || least >= other_most {
            return self.module.bit(most < other_least);
        }
        self.compare(BinaryOp::Lt, other)
    }

    /// Whether this value is less or equal.
    #[track_caller]
    pub fn le(self, other: impl Value<'a>) -> Self {
        !self.gt(other)
    }

    /// Whether this value is greater.
    #[track_caller]
    pub fn gt(self, other: impl Value<'a>) -> Self {
        other.in_module(self.module).lt(self)
    }

    /// Whether this value is greater or equal.
    #[track_caller]
    pub fn ge(self, other: impl Value<'a>) -> Self {
        !self.lt(other)
    }

    /// The least and most that it can be.
    fn bounds(self) -> (BigInt, BigInt) {
        self.constant_value().map_or((self.shape().least(), self.shape().most()), |value| (value.clone(), value))
    }

    #[track_caller]
    fn compare(self, op: BinaryOp, other: Self) -> Self {
        let (a, b) = self.unified(other);
        self.module.op(Op::Binary(op, a.id, b.id), Shape::BIT)
    }

    #[track_caller]
    fn shift(self, op: BinaryOp, amount: Self) -> Self {
        let amount = amount.in_module(self.module).amount();
        self.module.op(Op::Binary(op, self.id, amount.id), self.shape())
    }
}

impl<'a, V: Value<'a>> Add<V> for Signal<'a> {
    type Output = Self;

    #[track_caller]
    fn add(self, other: V) -> Self {
        let other = other.in_module(self.module);
        let shape = self.shape().union(other.shape());
        self.binary(BinaryOp::Add, other, shape.with_width(shape.width + 1))
    }
}

/// The difference is signed.
impl<'a, V: Value<'a>> Sub<V> for Signal<'a> {
    type Output = Self;

    #[track_caller]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "a difference is one bit wider")]
    fn sub(self, other: V) -> Self {
        let other = other.in_module(self.module);
        self.binary(BinaryOp::Sub, other, Shape::signed(self.shape().union(other.shape()).width + 1))
    }
}

impl<'a, V: Value<'a>> Mul<V> for Signal<'a> {
    type Output = Self;

    #[track_caller]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "a product's width is the sum of its operands'")]
    fn mul(self, other: V) -> Self {
        let other = other.in_module(self.module);
        let shape = self.shape().union(other.shape()).with_width(self.width() + other.width());
        self.binary(BinaryOp::Mul, other, shape)
    }
}

impl Neg for Signal<'_> {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        0.in_module(self.module) - self
    }
}

/// Appends zeros, so the result is wider.
impl Shl<u32> for Signal<'_> {
    type Output = Self;

    #[track_caller]
    fn shl(self, places: u32) -> Self {
        if places == 0 {
            return self;
        }
        let shifted = self.module.concat([self.module.constant(0, Shape::unsigned(places)), self]);
        shifted.slice(0, self.shape().with_width(shifted.width()))
    }
}

/// Drops low bits, so the result is narrower and rounded down.
impl Shr<u32> for Signal<'_> {
    type Output = Self;

    #[track_caller]
    fn shr(self, places: u32) -> Self {
        if places >= self.width() && !self.shape().signed {
            return self.module.bit(false);
        }
        let low = places.min(self.width() - 1);
        self.slice(low, self.shape().with_width(self.width() - low))
    }
}
