//! Machine words, and the one definition of what each operator does to them.

use std::fmt::Debug;
use std::hash::Hash;

use icelet_hdl::ir::Shape;

/// An operator on two words. Comparisons give 0 or 1, and shifts take their amount modulo the word's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    /// The upper word of the unsigned product.
    MulHigh,
    Eq,
    Ne,
    /// Less than, signed.
    Less,
    /// Less than, unsigned.
    Below,
    Shl,
    /// Shifts in zeros.
    Shr,
    /// Shifts in the sign.
    Sar,
    /// Replaces this many of the top bits with copies of the bit below them.
    SignExtend,
}

impl Binary {
    pub fn commutes(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor | Self::Add | Self::Mul | Self::MulHigh | Self::Eq | Self::Ne)
    }
}

/// What a circuit computes with: `i64` one stream at a time, `i32` in SIMD lanes.
pub trait Word: Copy + Debug + Default + Eq + Hash + Into<i64> {
    const BITS: u32;

    /// The low bits of `value`.
    fn wrap(value: i64) -> Self;

    fn apply(op: Binary, a: Self, b: Self) -> Self;

    /// It as an address, or as a condition that is 0 or 1.
    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

macro_rules! word {
    ($signed:ty, $unsigned:ty, $double:ty) => {
        impl Word for $signed {
            const BITS: u32 = <$signed>::BITS;

            #[inline(always)]
            fn wrap(value: i64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn apply(op: Binary, a: Self, b: Self) -> Self {
                let (unsigned_a, unsigned_b, amount) = (a as $unsigned, b as $unsigned, b as u32);
                match op {
                    Binary::And => a & b,
                    Binary::Or => a | b,
                    Binary::Xor => a ^ b,
                    Binary::Add => a.wrapping_add(b),
                    Binary::Sub => a.wrapping_sub(b),
                    Binary::Mul => a.wrapping_mul(b),
                    Binary::MulHigh => ((unsigned_a as $double).wrapping_mul(unsigned_b.into()) >> Self::BITS) as Self,
                    Binary::Eq => (a == b).into(),
                    Binary::Ne => (a != b).into(),
                    Binary::Less => (a < b).into(),
                    Binary::Below => (unsigned_a < unsigned_b).into(),
                    Binary::Shl => a.wrapping_shl(amount),
                    Binary::Shr => unsigned_a.wrapping_shr(amount) as Self,
                    Binary::Sar => a.wrapping_shr(amount),
                    Binary::SignExtend => a.wrapping_shl(amount).wrapping_shr(amount),
                }
            }
        }
    };
}
word!(i32, u32, u64);
word!(i64, u64, u128);

/// The low bits of `bits` as a value of `shape`. A shape of 64 bits or more keeps them all.
#[inline]
pub fn canonical(bits: i64, shape: Shape) -> i64 {
    let spare = 64u32.saturating_sub(shape.width);
    i64::apply(if shape.signed { Binary::Sar } else { Binary::Shr }, bits << spare, spare.into())
}
