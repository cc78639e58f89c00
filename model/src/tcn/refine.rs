//! Runs a sample of the calibration data through a program, layer by layer. On the way it fits each layer's weights and
//! bias to the values that really reach it, so that later layers make up for some of the errors of earlier ones.

use anyhow::Result;
use ndarray::{Array2, ArrayView2, ArrayView3, Axis, Zip, s};
use rayon::prelude::*;

use super::grid::Grid;
use super::infer::{input_sums, pool};
use super::quantise::{gains, round_bias};
use super::rounding::{Fit, MAX_INPUTS};
use super::stages::{Kind, Stage};
use super::{Filter, Finish, Multiplier, Op, Program};
use crate::fixed;
use crate::float::Network;
use crate::golden::{ErrorTally, LayerError};

/// About how many steps the sample has.
const SAMPLE_STEPS: usize = 4096;

/// For each input of the sample, the values of the layers so far.
type Values = Vec<Vec<Array2<i32>>>;

/// Fits the layers that have a stage in `stages`, and returns the errors that are left. Textbook products are not fitted.
pub fn refine(
    program: &mut Program,
    network: &Network,
    stages: &[Stage],
    calibration: ArrayView3<f32>,
) -> Result<Vec<LayerError>> {
    let (count, input_steps, _) = calibration.dim();
    let sample = calibration.slice(s![..;count.div_ceil(SAMPLE_STEPS.div_ceil(input_steps)), .., ..]);
    let (floats, extents, options) = (network.activations(sample)?, program.extents(), &program.options);
    let scales: Vec<_> = program.layers.iter().map(|layer| layer.scale.clone()).collect();
    let (mut values, mut errors): (Values, _) = (vec![Vec::new(); sample.dim().0], Vec::new());

    for (index, (layer, extent)) in program.layers.iter_mut().zip(extents).enumerate() {
        let steps = extent.steps(input_steps);
        let all_sums = |filter: &Filter| values.par_iter().map(|values| filter.sums(values, steps)).collect::<Vec<_>>();
        let sums = match (&mut layer.op, stages.get(index).map(|stage| &stage.kind)) {
            (Op::Input { gain, .. }, _) => {
                let beats = sample.outer_iter().map(|input| program.input.encode(input.iter().copied()));
                beats.map(|beats| input_sums(&program.input, *gain, &beats)).collect()
            }
            (Op::Pool { source, kind }, _) => {
                values.iter().map(|values| pool(*kind, values[*source].view()).mapv(i64::from)).collect()
            }
            (Op::Filter(filter), Some(Kind::Linear { source, conv, dense, .. }))
                if options.multiplier != Multiplier::Textbook =>
            {
                // What each sum and its bias should come to, a step to a row.
                let reals = conv.forward(floats[stages[*source].origin].view()).mapv(f64::from) - &layer.centre;
                let units = &layer.scale / filter.finish.shift.mapv(|shift| f64::from(shift).exp2());
                let wanted = (reals / units).into_shape_with_order((values.len() * steps, layer.scale.len()))?;
                if options.weight_fraction.is_none() {
                    let grid = Grid::new(options, *dense);
                    let gains = gains(conv, &scales[*source], &layer.scale, &filter.finish.shift);
                    fit_weights(filter, grid, &gains, &values, wanted.view());
                }
                let sums = all_sums(filter);
                fit_bias(&mut filter.finish, &sums, wanted.view());
                sums
            }
            (Op::Filter(filter), _) => all_sums(filter),
        };

        let mut tally = ErrorTally::default();
        for ((values, sums), floats) in values.iter_mut().zip(sums).zip(floats[layer.origin].outer_iter()) {
            values.push(Zip::indexed(&sums).and(floats).map_collect(|(_, channel), &sum, &float| {
                let unsaturated = layer.finish().map_or(sum, |finish| finish.unsaturated(channel, sum));
                let value = fixed::saturate(unsaturated, options.act_bits);
                tally.add(float, value as f64 * layer.scale[channel] + layer.centre[channel], value != unsaturated);
                value as i32
            }));
        }
        errors.push(tally.finish(&layer.name));
    }
    Ok(errors)
}

/// Chooses each output's weights, starting from its `gains`.
fn fit_weights(filter: &mut Filter, grid: Grid, gains: &[Vec<f64>], values: &Values, wanted: ArrayView2<f64>) {
    let (taps, inputs, outputs) = filter.weights.dim();
    let (filters, rows) = (outputs / filter.groups, wanted.nrows());
    for group in (0..filter.groups).filter(|_| taps * inputs <= MAX_INPUTS) {
        let mut samples = Vec::with_capacity(rows * taps * inputs);
        for (values, step, tap) in itertools::iproduct!(values, 0..rows / values.len(), &filter.taps) {
            match filter.row(*tap, step, values[tap.source].view()) {
                Some(row) => samples.extend(row[group * inputs..][..inputs].iter().map(|&value| f64::from(value))),
                None => samples.resize(samples.len() + inputs, 0.0),
            }
        }
        let fit = Fit::new(Array2::from_shape_vec((rows, taps * inputs), samples).expect("a row a step"));
        let own = group * filters..(group + 1) * filters;
        let chosen = fit.weights(grid, &gains[own.clone()], wanted.slice(s![.., own.clone()]));
        for (output, stored) in own.zip(chosen) {
            filter
                .weights
                .index_axis_mut(Axis(2), output)
                .into_iter()
                .zip(stored)
                .for_each(|(weight, stored)| *weight = stored);
        }
    }
}

/// Sets each bias so that the channel's mean, before its activation, is the float network's.
fn fit_bias(finish: &mut Finish, sums: &[Array2<i64>], wanted: ArrayView2<f64>) {
    for (channel, wanted) in wanted.columns().into_iter().enumerate() {
        let got: f64 = sums.iter().flat_map(|sums| sums.column(channel)).map(|&sum| sum as f64).sum();
        let (short, shift) = ((wanted.sum() - got) / wanted.len() as f64, finish.shift[channel]);
        finish.bias[channel] = round_bias(short / f64::from(shift).exp2(), shift);
    }
}
