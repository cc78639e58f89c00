//! From a float network to a [`Program`].

use anyhow::{Result, ensure};
use ndarray::{Array1, Array3, ArrayView3, Zip};

use super::grid::Grid;
use super::refine::refine;
use super::stages::{Kind, Stage, stages};
use super::{Filter, Finish, Layer, Op, Options, Product, Program, Tap, check, scales};
use crate::fixed;
use crate::float::{Conv, Network};
use crate::golden::{BeatFormat, LayerError};

/// How many bits a sum may be shifted beyond those of the largest weight. Finer weights would not show in the result.
const SPARE_SHIFT: i32 = 6;
/// The bits that a bias has below a value's last. More would add nothing but width to the core's table.
const BIAS_FRACTION: u8 = 2;

/// Quantises a network without recurrent layers. `calibration` is `[inputs, steps, channels]`.
pub fn quantise(
    network: &Network,
    calibration: ArrayView3<f32>,
    options: &Options,
) -> Result<(Program, Vec<LayerError>)> {
    options.check()?;
    let channels = network.widths()?[0];
    ensure!(!calibration.is_empty(), "the calibration data is empty");
    ensure!(calibration.dim().2 == channels, "the calibration data must have {channels} channels");
    let mut stages = stages(network)?;
    let raw_bits = raw_bits(calibration);
    let scales = scales::choose(network, &mut stages, calibration, raw_bits.is_some(), options)?;

    let (input, first) = input_layer(&stages[0], &scales[0], raw_bits, options);
    let later = (1..stages.len()).map(|index| layer(&stages, &scales, index, None, options));
    let last = &scales[stages.len() - 1];
    let zero = (-&stages[stages.len() - 1].centre / last).mapv(fixed::nearest).to_vec();
    let output = BeatFormat { bits: options.act_bits, scale: last.to_vec(), zero };
    let layers = [first].into_iter().chain(later).collect();
    let mut program = Program { options: options.clone(), input, output, layers };
    check::program(&program)?;

    let errors = refine(&mut program, network, &stages, calibration)?;
    check::program(&program)?;
    Ok((program, errors))
}

/// The bits of a beat, if the data is a sensor's raw counts.
fn raw_bits(calibration: ArrayView3<f32>) -> Option<u32> {
    let within = |least: f32, most: f32| calibration.iter().all(|x| x.fract() == 0.0 && (least..=most).contains(x));
    if within(-32768.0, 32767.0) { Some(16) } else { within(0.0, 65535.0).then_some(17) }
}

fn input_layer(stage: &Stage, scale: &Array1<f64>, raw_bits: Option<u32>, options: &Options) -> (BeatFormat, Layer) {
    let Kind::Input { gain, offset } = &stage.kind else { unreachable!("a checked network starts with its input") };
    // The raw values in one unit of the layer, and the layer's value for a raw zero.
    let (unit, offset) = (scale / gain.mapv(f64::from), (offset.mapv(f64::from) - &stage.centre) / scale);
    let format = match raw_bits {
        Some(bits) => BeatFormat::uniform(scale.len(), bits, 1.0),
        None => BeatFormat { bits: options.act_bits, scale: unit.to_vec(), zero: offset.mapv(fixed::nearest).to_vec() },
    };
    let drops = Array1::from_shape_fn(scale.len(), |channel| exponent(unit[channel] / format.scale[channel]));
    // Shifts like those of the filters keep the core's one shifter small.
    let (fewest, most) = drops.fold((i32::MAX, i32::MIN), |(fewest, most), &drop| (fewest.min(drop), most.max(drop)));
    let gain = (Grid::new(options, false).top() - most).max(-fewest).max(0);
    let shift = drops.mapv(|drop| (drop + gain) as u8);
    let left_over = offset - Array1::from_iter(format.zero.iter().map(|&zero| zero as f64));
    let op = Op::Input { gain: gain as u32, finish: finish(stage, &left_over, shift) };
    (
        format,
        Layer {
            name: stage.name.clone(),
            origin: stage.origin,
            scale: scale.clone(),
            centre: stage.centre.clone(),
            op,
        },
    )
}

/// A layer after the input, with each weight rounded to the nearest. Without a `shift`, each output takes the finest.
pub(super) fn layer(
    stages: &[Stage],
    scales: &[Array1<f64>],
    index: usize,
    shift: Option<Array1<u8>>,
    options: &Options,
) -> Layer {
    let (stage, scale) = (&stages[index], &scales[index]);
    let op = match &stage.kind {
        Kind::Input { .. } => unreachable!("a checked network has one input"),
        Kind::Pool { source, kind } => Op::Pool { source: *source, kind: *kind },
        Kind::Sum(terms) => {
            let bias = terms.iter().fold(-&stage.centre, |bias, &term| bias + &stages[term].centre);
            Op::Filter(sum(stage, terms, &(bias / scale), scales, scale, options))
        }
        Kind::Linear { source, conv, dense, .. } => {
            let grid = Grid::new(options, *dense);
            let shift = shift.unwrap_or_else(|| shifts(conv, &scales[*source], scale, grid, options));
            let gains = gains(conv, &scales[*source], scale, &shift);
            let (outputs, kernel, inputs) = conv.weights.dim();
            let bias = centred_bias(conv, &stages[*source].centre, &stage.centre);
            let tap =
                |tap: usize| Tap { source: *source, offset: (tap * conv.dilation) as i64 - conv.pad_before as i64 };
            Op::Filter(Filter {
                taps: (0..kernel).map(tap).collect(),
                stride: conv.stride,
                trim: conv.span() as i64 - 1 - (conv.pad_before + conv.pad_after) as i64,
                groups: conv.groups,
                weights: Array3::from_shape_fn((kernel, inputs, outputs), |(tap, input, output)| {
                    grid.nearest(gains[output][tap * inputs + input])
                }),
                product: grid.product(),
                finish: finish(stage, &(bias / scale), shift),
            })
        }
    };
    Layer { name: stage.name.clone(), origin: stage.origin, scale: scale.clone(), centre: stage.centre.clone(), op }
}

/// A convolution's bias, between values that count from their channels' centres.
pub(super) fn centred_bias(conv: &Conv, source: &Array1<f64>, centre: &Array1<f64>) -> Array1<f64> {
    let centres = |output| scales::unit_effects(conv, source, output).sum::<f64>();
    conv.bias.mapv(f64::from) + Array1::from_shape_fn(centre.len(), centres) - centre
}

/// For each output, the shift at which its weights fill the grid, or are in the format that was asked for.
fn shifts(conv: &Conv, source: &Array1<f64>, scale: &Array1<f64>, grid: Grid, options: &Options) -> Array1<u8> {
    let typical = scales::typical(source);
    Array1::from_shape_fn(scale.len(), |output| {
        let largest = scales::unit_effects(conv, source, output).fold(0.0, |most, effect| effect.abs().max(most));
        let shift = match options.weight_fraction {
            Some(fraction) => fraction as i32 + exponent(scale[output] / typical),
            None => ((grid.largest() / (largest / scale[output])).log2().floor() as i32).min(grid.top() + SPARE_SHIFT),
        };
        shift.clamp(0, u8::MAX.into()) as u8
    })
}

/// For each output, its unrounded weights on the grid's scale.
pub(super) fn gains(conv: &Conv, source: &Array1<f64>, scale: &Array1<f64>, shift: &Array1<u8>) -> Vec<Vec<f64>> {
    let of_output = |output: usize| {
        let gain = |effect: f64| effect / scale[output] * f64::from(shift[output]).exp2();
        scales::unit_effects(conv, source, output).map(gain).collect()
    };
    (0..scale.len()).map(of_output).collect()
}

/// A filter whose weights are the powers of two that bring its terms to one scale.
fn sum(
    stage: &Stage,
    terms: &[usize],
    bias: &Array1<f64>,
    scales: &[Array1<f64>],
    scale: &Array1<f64>,
    options: &Options,
) -> Filter {
    let exponent = |term: usize, channel: usize| exponent(scales[term][channel] / scale[channel]);
    let top = Grid::new(options, false).top();
    let shift = Array1::from_shape_fn(scale.len(), |channel| {
        let exponents = terms.iter().map(|&term| exponent(term, channel));
        (top - exponents.clone().max().unwrap_or(0)).max(-exponents.min().unwrap_or(0)).max(0) as u8
    });
    Filter {
        taps: terms.iter().map(|&source| Tap { source, offset: 0 }).collect(),
        stride: 1,
        trim: 0,
        groups: scale.len(),
        weights: Array3::from_shape_fn((terms.len(), 1, scale.len()), |(term, _, channel)| {
            f64::from(exponent(terms[term], channel) + i32::from(shift[channel])).exp2() as i32
        }),
        product: Product::Exact,
        finish: finish(stage, bias, shift),
    }
}

/// `bias` is in units of the layer's values.
fn finish(stage: &Stage, bias: &Array1<f64>, shift: Array1<u8>) -> Finish {
    let bias = Zip::from(bias).and(&shift).map_collect(|&bias, &shift| round_bias(bias, shift));
    Finish { bias, shift, slope: fixed::nearest(f64::from(stage.slope) * Finish::LINEAR as f64) }
}

/// A bias in units of the layer's values, as it is added to a sum that is then shifted.
pub(super) fn round_bias(bias: f64, shift: u8) -> i64 {
    let fraction = shift.min(BIAS_FRACTION);
    fixed::nearest(bias * f64::from(fraction).exp2()).saturating_mul(2i64.saturating_pow((shift - fraction).into()))
}

fn exponent(power_of_two: f64) -> i32 {
    power_of_two.log2().round() as i32
}
