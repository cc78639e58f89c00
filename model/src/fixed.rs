//! Fixed-point arithmetic: the one definition of rounding and of saturation.

/// The smallest and largest two's-complement values of `bits` bits.
#[inline]
pub const fn range(bits: u32) -> (i64, i64) {
    (i64::MIN >> (64 - bits), i64::MAX >> (64 - bits))
}

/// The nearest value that `bits` bits of two's complement hold.
#[inline]
pub fn saturate(value: i64, bits: u32) -> i64 {
    let (least, most) = range(bits);
    value.clamp(least, most)
}

/// Half of the last place that a right shift by `shift` keeps. Adding it first turns the shift into [`round`].
#[inline]
pub const fn half(shift: u32) -> i64 {
    (1 << shift) >> 1
}

/// `value / 2^shift`, to the nearest integer; halves go up.
#[inline]
pub const fn round(value: i64, shift: u32) -> i64 {
    (value + half(shift)) >> shift
}

/// The integer nearest to `real`; halves go up.
#[inline]
pub fn nearest(real: f64) -> i64 {
    (real + 0.5).floor() as i64
}

/// How many bits of two's complement hold `value`.
#[inline]
pub const fn signed_bits(value: i64) -> u32 {
    65 - (value ^ (value >> 63)).leading_zeros()
}
