//! Chooses what one unit of each layer's channels stands for, from the ranges seen on the calibration data.

use anyhow::{Result, ensure};
use ndarray::{Array1, ArrayView3, Axis, Zip};
use rayon::prelude::*;

use super::Options;
use super::grid::Grid;
use super::stages::{Kind, Stage};
use crate::fixed;
use crate::float::{Conv, Network};

/// How far beyond its calibration range a channel can go before it saturates.
const HEADROOM: f64 = 1.5;
/// A channel's range is at least this share of its layer's, since a quiet channel may wake on other data.
const QUIETEST: f64 = 0.125;
/// The most that the scales of layers that are added to each other differ by, as a power of two.
const SPREAD: i32 = 3;
/// The most bits that raw counts are shifted left by.
const MAX_GAIN: f64 = 8.0;
/// How many steps of calibration data a thread takes at a time.
const CHUNK_STEPS: usize = 1024;

/// Each stage's scales. With `raw` counts in, the input's are powers of two of a count.
pub fn choose(
    network: &Network,
    stages: &[Stage],
    calibration: ArrayView3<f32>,
    raw: bool,
    options: &Options,
) -> Result<Vec<Array1<f64>>> {
    let families = families(stages);
    let ranges = ranges(network, stages, calibration)?;
    let mut least: Vec<_> = ranges.iter().map(|range| least_scales(range, options)).collect();
    let spread = f64::from(SPREAD.min(Grid::new(options, false).top())).exp2();
    for (member, &family) in families.iter().enumerate() {
        for relative in (0..stages.len()).filter(|&other| families[other] == family) {
            let bound = least_scales(&ranges[relative], options) / spread;
            least[member].zip_mut_with(&bound, |scale, &bound| *scale = scale.max(bound));
        }
    }

    let mut scales: Vec<Array1<f64>> = Vec::new();
    for ((stage, mut least), family) in stages.iter().zip(least).zip(families) {
        let mut unit = scales.get(family).cloned();
        match &stage.kind {
            Kind::Input { gain, .. } if raw => {
                least.zip_mut_with(gain, |scale, &gain| *scale = scale.max(f64::from(gain) / MAX_GAIN.exp2()));
                unit = Some(gain.mapv(f64::from));
            }
            Kind::Linear { source, conv, dense } => {
                let bound = unshifted_scales(conv, &scales[*source], *dense, options);
                least.zip_mut_with(&bound, |scale, &bound| *scale = scale.max(bound));
            }
            Kind::Pool { source, .. } => least = scales[*source].clone(),
            _ => {}
        }
        let unit = unit.or(options.weight_fraction.map(|_| Array1::ones(least.len())));
        scales.push(unit.map_or(least.clone(), |unit| {
            Zip::from(&unit).and(&least).map_collect(|unit, least| unit * ((least / unit).log2() - 1e-9).ceil().exp2())
        }));
    }
    Ok(scales)
}

/// For each stage, the first of those that it is added to or pooled from. Their scales differ by powers of two.
fn families(stages: &[Stage]) -> Vec<usize> {
    let mut families: Vec<usize> = (0..stages.len()).collect();
    for (index, stage) in stages.iter().enumerate() {
        let relatives = match &stage.kind {
            Kind::Sum(terms) => terms,
            Kind::Pool { source, .. } => std::slice::from_ref(source),
            _ => continue,
        };
        for &relative in relatives {
            let pair = [families[relative], families[index]];
            families
                .iter_mut()
                .filter(|family| pair.contains(family))
                .for_each(|family| *family = pair[0].min(pair[1]));
        }
    }
    families
}

/// The largest size of each stage's channels.
fn ranges(network: &Network, stages: &[Stage], calibration: ArrayView3<f32>) -> Result<Vec<Array1<f32>>> {
    let of_chunk = |chunk: ArrayView3<f32>| -> Result<Vec<Array1<f32>>> {
        let values = network.activations(chunk)?;
        let of_stage = |stage: &Stage| {
            let values = &values[stage.origin];
            ensure!(
                values.iter().all(|value| value.is_finite()),
                "layer `{}` overflows or is not a number",
                stage.name
            );
            Ok(values
                .axis_iter(Axis(2))
                .map(|channel| channel.fold(0.0, |most, value| value.abs().max(most)))
                .collect())
        };
        stages.iter().map(of_stage).collect()
    };
    let widest = |mut ranges: Vec<Array1<f32>>, more: Vec<Array1<f32>>| {
        ranges.iter_mut().zip(&more).for_each(|(range, more)| range.zip_mut_with(more, |a, &b| *a = a.max(b)));
        Ok(ranges)
    };
    let chunks: Vec<_> = calibration.axis_chunks_iter(Axis(0), CHUNK_STEPS.div_ceil(calibration.dim().1)).collect();
    chunks.into_par_iter().map(of_chunk).try_reduce_with(widest).expect("the calibration data is not empty")
}

/// The finest scales that hold a layer's ranges. A fixed format has one for the whole layer.
fn least_scales(ranges: &Array1<f32>, options: &Options) -> Array1<f64> {
    let widest = Some(f64::from(ranges.fold(0.0, |most, &range| range.max(most)))).filter(|&range| range > 0.0);
    let share = if options.weight_fraction.is_some() { 1.0 } else { QUIETEST };
    let least = widest.unwrap_or(1.0) * share;
    ranges.mapv(|range| f64::from(range).max(least) * HEADROOM / fixed::range(options.act_bits).1 as f64)
}

/// The scales at which a filter's sums would need no shift. Finer ones would not hold its weights.
fn unshifted_scales(conv: &Conv, source: &Array1<f64>, dense: bool, options: &Options) -> Array1<f64> {
    let largest = Grid::new(options, dense).largest();
    Array1::from_shape_fn(conv.bias.len(), |output| match options.weight_fraction {
        Some(fraction) => typical(source) / f64::from(1 << fraction),
        None => unit_effects(conv, source, output).fold(0.0, |most, effect| effect.abs().max(most)) / largest,
    })
}

/// What one unit of each input adds to an output, tap by tap.
pub fn unit_effects<'a>(conv: &'a Conv, source: &'a Array1<f64>, output: usize) -> impl Iterator<Item = f64> + 'a {
    let (outputs, _, inputs) = conv.weights.dim();
    let first = output / (outputs / conv.groups) * inputs;
    let weights = conv.weights.index_axis(Axis(0), output).into_iter().enumerate();
    weights.map(move |(index, &weight)| f64::from(weight) * source[first + index % inputs])
}

/// The geometric mean of a layer's scales.
pub fn typical(scales: &Array1<f64>) -> f64 {
    (scales.iter().map(|scale| scale.log2()).sum::<f64>() / scales.len() as f64).exp2()
}
