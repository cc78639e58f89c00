//! Mitchell's multiplication (IRE Transactions on Electronic Computers, 1962).
//!
//! It takes the logarithm of `2^k (1 + f)` to be `k + f`, adds two such logarithms, and converts back along the same
//! straight line. The product is exact when either operand is a power of two, and otherwise short by at most a ninth.

use std::f64::consts::LN_2;

/// Mitchell's product of two integers of up to 26 bits each.
///
/// ```
/// assert_eq!(icelet_model::tcn::mitchell::product(-3, 3), -8);
/// ```
pub fn product(a: i64, b: i64) -> i64 {
    if a == 0 || b == 0 { 0 } else { real_product(a as f64, b as f64) as i64 }
}

/// Mitchell's product of two reals that are not zero. A float's bits are its sign and its Mitchell logarithm.
#[inline]
pub(super) fn real_product(a: f64, b: f64) -> f64 {
    f64::from_bits(a.to_bits().wrapping_add(b.to_bits()).wrapping_sub(1f64.to_bits()))
}

/// What multiplying by `weight` scales a value by on average, over values whose logarithms are evenly spread.
pub fn mean_gain(weight: f64) -> f64 {
    if weight == 0.0 {
        return 0.0;
    }
    let power = weight.abs().log2().floor().exp2().copysign(weight);
    let (f, u) = (weight / power - 1.0, 3.0 - weight / power);
    // Against a value `1 + g`, the product is short by `f g` until `f + g` carries, and then by `(1 - f)(1 - g)`.
    let before_carry = f * (u.ln() + 1.0 / u - 1.0);
    let after_carry = (1.0 - f) * (u.ln() + 2.0 / u - 1.0 - LN_2);
    weight - power * (before_carry + after_carry) / LN_2
}

/// The weight whose [`mean_gain`] is `gain`.
pub fn weight_for(gain: f64) -> f64 {
    (0..4).fold(gain, |weight, _| weight + gain - mean_gain(weight))
}
