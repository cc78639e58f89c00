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
/// A quiet channel may wake on other data, so its range is raised to this share of its layer's.
const QUIETEST: f64 = 0.7;
/// The most that the scales of layers that are added to each other differ by, as a power of two.
const SPREAD: i32 = 3;
/// The most bits that raw counts are shifted left by.
const MAX_GAIN: f64 = 10.0;
/// How many steps of calibration data a thread takes at a time.
const CHUNK_STEPS: usize = 1024;

/// Each stage's scales. It also sets their centres. With `raw` counts in, the input's are powers of two of a count.
pub fn choose(
    network: &Network,
    stages: &mut [Stage],
    calibration: ArrayView3<f32>,
    raw: bool,
    options: &Options,
) -> Result<Vec<Array1<f64>>> {
    let families = families(stages);
    let ranges = centre(stages, &extremes(network, stages, calibration)?);
    let needed = ranges.iter().zip(influences(stages, &ranges));
    let needed: Vec<_> = needed.map(|(ranges, influence)| least_scales(ranges, &influence, options)).collect();
    let mut least = needed.clone();
    let spread = f64::from(SPREAD.min(Grid::new(options, false).top())).exp2();
    for (member, &family) in families.iter().enumerate() {
        for relative in (0..stages.len()).filter(|&other| families[other] == family) {
            least[member].zip_mut_with(&needed[relative], |scale, &other| *scale = scale.max(other / spread));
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
            Kind::Linear { source, conv, dense, .. } => {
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
    for (stage, scale) in stages.iter_mut().zip(&scales) {
        stage.centre = (&stage.centre / scale).round() * scale;
    }
    Ok(scales)
}

/// Centres the channels that lie far from zero, as a pressure does, where biases can make up for it: not after an
/// activation, nor before padding. Returns how far each channel goes from its centre.
fn centre(stages: &mut [Stage], extremes: &[Array1<Extremes>]) -> Vec<Array1<f32>> {
    let mut movable: Vec<bool> = stages.iter().map(|stage| stage.slope == 1.0).collect();
    for (index, stage) in stages.iter().enumerate().rev() {
        match &stage.kind {
            Kind::Linear { source, conv, .. } => movable[*source] &= conv.pad_before + conv.pad_after == 0,
            Kind::Pool { source, .. } => movable[*source] &= movable[index],
            _ => {}
        }
    }
    let middle = |(least, most): Extremes| {
        let (middle, width) = ((f64::from(least) + f64::from(most)) / 2.0, f64::from(most - least));
        if middle.abs() > width && width > 0.0 { middle } else { 0.0 }
    };
    let range =
        |&(least, most): &Extremes, &centre: &f64| (f64::from(most) - centre).max(centre - f64::from(least)) as f32;
    let of_stage = |index: usize| {
        match stages[index].kind {
            Kind::Pool { source, .. } => stages[index].centre = stages[source].centre.clone(),
            _ if movable[index] => stages[index].centre = extremes[index].mapv(middle),
            _ => {}
        }
        Zip::from(&extremes[index]).and(&stages[index].centre).map_collect(range)
    };
    (0..extremes.len()).map(of_stage).collect()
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

/// The smallest and the largest value of a channel.
type Extremes = (f32, f32);

fn extremes(network: &Network, stages: &[Stage], calibration: ArrayView3<f32>) -> Result<Vec<Array1<Extremes>>> {
    let union = |a: Extremes, b: Extremes| (a.0.min(b.0), a.1.max(b.1));
    let of_chunk = |chunk: ArrayView3<f32>| -> Result<Vec<Array1<Extremes>>> {
        let values = network.activations(chunk)?;
        let of_stage = |stage: &Stage| {
            let values = &values[stage.origin];
            ensure!(
                values.iter().all(|value| value.is_finite()),
                "layer `{}` overflows or is not a number",
                stage.name
            );
            let channels = values.axis_iter(Axis(2));
            Ok(channels
                .map(|channel| channel.fold((f32::MAX, f32::MIN), |so_far, &it| union(so_far, (it, it))))
                .collect())
        };
        stages.iter().map(of_stage).collect()
    };
    let widest = |mut known: Vec<Array1<Extremes>>, more: Vec<Array1<Extremes>>| {
        known.iter_mut().zip(&more).for_each(|(known, more)| known.zip_mut_with(more, |a, &b| *a = union(*a, b)));
        Ok(known)
    };
    let chunks: Vec<_> = calibration.axis_chunks_iter(Axis(0), CHUNK_STEPS.div_ceil(calibration.dim().1)).collect();
    chunks.into_par_iter().map(of_chunk).try_reduce_with(widest).expect("the calibration data is not empty")
}

/// Roughly how far the outputs move, each against its own range, when a stage's channel moves by one.
fn influences(stages: &[Stage], ranges: &[Array1<f32>]) -> Vec<Array1<f64>> {
    let mut squares: Vec<Array1<f64>> = ranges.iter().map(|ranges| Array1::zeros(ranges.len())).collect();
    let last = stages.len() - 1;
    squares[last] = ranges[last].mapv(|range| if range > 0.0 { f64::from(range).powi(-2) } else { 0.0 });
    for (index, stage) in stages.iter().enumerate().rev() {
        let own = squares[index].clone();
        match &stage.kind {
            Kind::Input { .. } => {}
            Kind::Pool { source, .. } => squares[*source] += &own,
            Kind::Sum(terms) => terms.iter().for_each(|&term| squares[term] += &own),
            Kind::Linear { source, conv, .. } => {
                let (outputs, _, inputs) = conv.weights.dim();
                for ((output, _, input), &weight) in conv.weights.indexed_iter() {
                    let channel = output / (outputs / conv.groups) * inputs + input;
                    squares[*source][channel] += f64::from(weight).powi(2) * own[output];
                }
            }
        }
    }
    squares.iter().map(|squares| squares.sqrt()).collect()
}

/// The finest scales that hold a layer's ranges. A fixed format has one for the whole layer.
///
/// A quiet channel with much influence, as a batch norm makes of one that is nearly dead, is raised less. Its weights
/// would otherwise dwarf the others in every sum that reads it.
fn least_scales(ranges: &Array1<f32>, influences: &Array1<f64>, options: &Options) -> Array1<f64> {
    let ranges = ranges.mapv(f64::from);
    let largest =
        |values: &Array1<f64>| Some(values.fold(0.0, |most, value| value.max(most))).filter(|&most| most > 0.0);
    let (widest, strongest) =
        (largest(&ranges).unwrap_or(1.0), largest(&(&ranges * influences)).unwrap_or(f64::INFINITY));
    Zip::from(&ranges).and(influences).map_collect(|range, influence| {
        let least =
            if options.weight_fraction.is_some() { widest } else { QUIETEST * widest.min(strongest / influence) };
        range.max(least) * HEADROOM / fixed::range(options.act_bits).1 as f64
    })
}

/// The scales at which a filter's sums would need no shift. Finer ones would not hold its weights.
fn unshifted_scales(conv: &Conv, source: &Array1<f64>, dense: bool, options: &Options) -> Array1<f64> {
    let largest = Grid::new(options, dense).largest();
    Array1::from_shape_fn(conv.bias.len(), |output| match options.weight_fraction {
        Some(fraction) => typical(source) / f64::from(1 << fraction),
        None => unit_effects(conv, source, output).fold(0.0, |most, effect| effect.abs().max(most)) / largest,
    })
}

/// What the value in `source` for each input adds to an output, tap by tap.
pub fn unit_effects<'a>(conv: &'a Conv, source: &'a Array1<f64>, output: usize) -> impl Iterator<Item = f64> + 'a {
    let (first, inputs) = (first_input(conv, output), conv.weights.dim().2);
    let weights = conv.weights.index_axis(Axis(0), output).into_iter().enumerate();
    weights.map(move |(index, &weight)| f64::from(weight) * source[first + index % inputs])
}

/// The first channel of the group that an output reads.
pub fn first_input(conv: &Conv, output: usize) -> usize {
    let (outputs, _, inputs) = conv.weights.dim();
    output / (outputs / conv.groups) * inputs
}

/// The geometric mean of a layer's scales.
pub fn typical(scales: &Array1<f64>) -> f64 {
    (scales.iter().map(|scale| scale.log2()).sum::<f64>() / scales.len() as f64).exp2()
}
