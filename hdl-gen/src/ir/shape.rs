//! The width and signedness of a value.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// How many bits a value has, and whether they are two's complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// At least one.
    pub width: u32,
    /// Two's complement.
    pub signed: bool,
}

impl Shape {
    /// One unsigned bit.
    pub const BIT: Self = Self::unsigned(1);

    /// `width` unsigned bits.
    pub const fn unsigned(width: u32) -> Self {
        Self { width, signed: false }
    }

    /// `width` bits of two's complement.
    pub const fn signed(width: u32) -> Self {
        Self { width, signed: true }
    }

    /// The narrowest shape for an index below `count`.
    pub fn index(count: usize) -> Self {
        Self::of(count.saturating_sub(1))
    }

    /// The narrowest shape for `value`: unsigned unless it is negative.
    pub fn of(value: impl Into<BigInt>) -> Self {
        match value.into() {
            value if value.sign() == Sign::Minus => Self::signed((!value).bits() as u32 + 1),
            value => Self::unsigned(value.bits().max(1) as u32),
        }
    }

    /// The narrowest shape for everything from `least` to `most`.
    pub fn between(least: impl Into<BigInt>, most: impl Into<BigInt>) -> Self {
        Self::of(least).union(Self::of(most))
    }

    /// The narrowest shape that holds every value of both.
    pub fn union(self, other: Self) -> Self {
        let signed = self.signed || other.signed;
        let width = |shape: Self| shape.width + u32::from(signed && !shape.signed);
        Self { width: width(self).max(width(other)), signed }
    }

    /// Whether it holds every value of `other`.
    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The same signedness at another width.
    pub const fn with_width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    /// Its smallest value.
    pub fn least(self) -> BigInt {
        if self.signed { BigInt::from(-1) << (self.width - 1) } else { BigInt::ZERO }
    }

    /// Its largest value.
    pub fn most(self) -> BigInt {
        (BigInt::from(1) << (self.width - u32::from(self.signed))) - 1
    }

    /// The low `width` bits of `value`.
    pub fn bits_of(self, value: &BigInt) -> BigUint {
        (value & Self::unsigned(self.width).most()).into_parts().1
    }

    /// What `width` bits mean in this shape.
    pub fn value_of(self, bits: &BigUint) -> BigInt {
        let negative = self.signed && bits.bit(u64::from(self.width) - 1);
        BigInt::from(bits.clone()) - (BigInt::from(negative) << self.width)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}-bit", if self.signed { "signed" } else { "unsigned" }, self.width)
    }
}
