//! The arithmetic of training, on [`LANES`] sequences side by side.
//!
//! Every product is fused and every sum has a fixed order, so results do not depend on the processor's vector width.

use std::ops::{Deref, DerefMut};

use icelet_model::float::Activation;
use multiversion::multiversion;

/// The sequences that are computed together.
pub const LANES: usize = 16;
/// The lanes in one AVX register.
const HALF: usize = LANES / 2;
/// The matrix rows that are computed together. Every vector is padded to a multiple of this.
pub const ROWS: usize = 4;
/// Smaller gradients count as zero, since subnormal numbers are very slow on some processors.
const NEGLIGIBLE: f32 = 1e-20;

/// One channel of each sequence.
pub type Lanes = [f32; LANES];

/// Zeroed [`Lanes`], each in one cache line.
#[derive(Default)]
pub struct Buffer {
    values: Vec<f32>,
    start: usize,
    length: usize,
}

impl Buffer {
    pub fn new(length: usize) -> Self {
        let values = vec![0.0; (length + 1) * LANES];
        Self { start: values.as_ptr().align_offset(size_of::<Lanes>()).min(LANES), values, length }
    }
}

impl Deref for Buffer {
    type Target = [Lanes];

    fn deref(&self) -> &[Lanes] {
        &self.values[self.start..].as_chunks().0[..self.length]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [Lanes] {
        &mut self.values[self.start..].as_chunks_mut().0[..self.length]
    }
}

/// A matrix in the order that [`multiply`] reads it: [`ROWS`] rows at a time, column by column.
pub struct Packed {
    panels: Vec<[f32; ROWS]>,
    columns: usize,
}

impl Packed {
    pub fn new(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        let panel = |(first, column): (usize, usize)| {
            std::array::from_fn(|row| if first + row < rows { entry(first + row, column) } else { 0.0 })
        };
        Self { panels: itertools::iproduct!((0..rows).step_by(ROWS), 0..columns).map(panel).collect(), columns }
    }
}

/// `y += matrix x`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn multiply(y: &mut [Lanes], matrix: &Packed, x: &[Lanes]) {
    for (y, panel) in y.as_chunks_mut::<ROWS>().0.iter_mut().zip(matrix.panels.chunks_exact(matrix.columns)) {
        let mut sums = *y;
        for (weights, x) in panel.iter().zip(x) {
            for row in 0..ROWS {
                for lane in 0..LANES {
                    sums[row][lane] = weights[row].mul_add(x[lane], sums[row][lane]);
                }
            }
        }
        *y = sums;
    }
}

/// Vectors of `width` channels that start `stride` apart.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub values: &'a [Lanes],
    pub width: usize,
    pub stride: usize,
}

/// `y xᵀ`, summed over lanes and steps, as `[y.width, x.width]`. Both widths are padded.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn outer(y: Series<'_>, x: Series<'_>) -> Vec<f32> {
    let mut products = vec![0.0; y.width * x.width];
    for top in (0..y.width).step_by(ROWS) {
        for left in (0..x.width).step_by(2) {
            let mut sums = [[[0.0f32; HALF]; 2]; ROWS];
            for (y, x) in y.values[top..].chunks(y.stride).zip(x.values[left..].chunks(x.stride)) {
                let (y, x) = (halves(&y[..ROWS]), halves(&x[..2]));
                for row in 0..ROWS {
                    for column in 0..2 {
                        let (a, b, c, d) = (y[2 * row], x[2 * column], y[2 * row + 1], x[2 * column + 1]);
                        sums[row][column] = fused(c, d, fused(a, b, sums[row][column]));
                    }
                }
            }
            // Left in sight, the sums across lanes would lead the compiler to vectorise the loop above along rows.
            for (row, sums) in std::hint::black_box(sums).iter().enumerate() {
                for (column, [a, b, c, d, e, f, g, h]) in sums.iter().enumerate() {
                    products[(top + row) * x.width + left + column] = ((a + e) + (c + g)) + ((b + f) + (d + h));
                }
            }
        }
    }
    products
}

#[inline(always)]
fn halves(values: &[Lanes]) -> &[[f32; HALF]] {
    values.as_flattened().as_chunks().0
}

/// `a b + sum`.
#[inline(always)]
fn fused(a: [f32; HALF], b: [f32; HALF], mut sum: [f32; HALF]) -> [f32; HALF] {
    for lane in 0..HALF {
        sum[lane] = a[lane].mul_add(b[lane], sum[lane]);
    }
    sum
}

/// Each channel's sum over lanes and steps.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn channel_sums(values: &[Lanes], width: usize) -> Vec<f32> {
    let mut sums = vec![[0.0; LANES]; width];
    for step in values.chunks_exact(width) {
        update(&mut sums, step, step, |sum, value, _| sum + value);
    }
    sums.iter().map(|lanes| lanes.iter().sum()).collect()
}

/// `y = f(y, a, b)`, element by element.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn update(y: &mut [Lanes], a: &[Lanes], b: &[Lanes], f: impl Fn(f32, f32, f32) -> f32) {
    for ((y, &a), &b) in y.as_flattened_mut().iter_mut().zip(a.as_flattened()).zip(b.as_flattened()) {
        *y = f(*y, a, b);
    }
}

/// `y = f(x)`.
pub fn apply(y: &mut [Lanes], x: &[Lanes], f: Activation) {
    match f {
        Activation::Tanh => update(
            y,
            x,
            x,
            #[inline(always)]
            |_, x, _| tanh(x),
        ),
        Activation::Sigmoid => update(
            y,
            x,
            x,
            #[inline(always)]
            |_, x, _| tanh(0.5 * x).mul_add(0.5, 0.5),
        ),
        Activation::Relu => update(y, x, x, |_, x, _| Activation::Relu.apply(x)),
        _ => update(y, x, x, |_, x, _| f.apply(x)),
    }
}

/// Adds to the gradient of `x` what comes back through `y = f(x)`.
pub fn apply_backward(of_x: &mut [Lanes], of_y: &[Lanes], x: &[Lanes], y: &[Lanes], f: Activation) {
    macro_rules! with_slope {
        ($at:ident => $slope:expr) => {
            update(of_x, of_y, $at, |sum, gradient, $at| {
                sum + if gradient.abs() < NEGLIGIBLE { 0.0 } else { gradient * $slope }
            })
        };
    }
    match f {
        Activation::Tanh => with_slope!(y => 1.0 - y * y),
        Activation::Sigmoid => with_slope!(y => y - y * y),
        Activation::HardSigmoid { alpha, .. } => with_slope!(y => if 0.0 < y && y < 1.0 { alpha } else { 0.0 }),
        Activation::Relu => with_slope!(y => if y > 0.0 { 1.0 } else { 0.0 }),
        Activation::LeakyRelu { slope } => with_slope!(x => if x < 0.0 { slope } else { 1.0 }),
    }
}

/// The hyperbolic tangent to about 1e-7, from `2^t` with no call and no branch.
#[inline(always)]
fn tanh(x: f32) -> f32 {
    /// Adding this leaves a small number's nearest integer in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let t = x.clamp(-10.0, 10.0) * (2.0 * std::f32::consts::LOG2_E);
    let rounded = t + ROUNDER;
    let u = (t - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let mut series = 1.0f32 / 720.0;
    for coefficient in [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series.mul_add(u, coefficient);
    }
    let power = f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23));
    (power - 1.0) / (power + 1.0)
}
