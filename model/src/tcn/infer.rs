//! The golden model. Every layer's values are `[steps, channels]`.

use anyhow::Result;
use ndarray::{Array2, ArrayView2, Axis, Zip};

use super::{Filter, Finish, Layer, Op, Product, Program};
use crate::float::Pool;
use crate::golden::{BeatFormat, LayerSummary};
use crate::{Golden, fixed};

impl Golden for Program {
    fn input(&self) -> &BeatFormat {
        &self.input
    }

    fn output(&self) -> &BeatFormat {
        &self.output
    }

    fn output_beats(&self, steps: usize) -> usize {
        self.extents()[self.layers.len() - 1].steps(steps) * self.output.channels()
    }

    fn infer(&self, beats: &[i64]) -> Vec<i64> {
        self.values(beats)[self.layers.len() - 1].iter().map(|&value| value.into()).collect()
    }

    fn macs(&self, steps: usize) -> u64 {
        let layers = self.layers.iter().zip(self.extents());
        layers
            .filter_map(|(layer, extent)| Some(layer.weighted()?.weights.len() as u64 * extent.steps(steps) as u64))
            .sum()
    }

    fn layers(&self) -> Vec<LayerSummary> {
        self.layers.iter().map(|layer| self.summary(layer)).collect()
    }

    fn check(&self) -> Result<()> {
        super::check::program(self)
    }
}

impl Program {
    /// Every layer's values for one input.
    pub fn values(&self, beats: &[i64]) -> Vec<Array2<i32>> {
        let (steps, bits) = (beats.len() / self.input.channels(), self.options.act_bits);
        let mut values: Vec<Array2<i32>> = Vec::new();
        for (layer, extent) in self.layers.iter().zip(self.extents()) {
            values.push(match &layer.op {
                Op::Input { gain, finish } => finish.apply(&input_sums(&self.input, *gain, beats), bits),
                Op::Filter(filter) => filter.finish.apply(&filter.sums(&values, extent.steps(steps)), bits),
                Op::Pool { source, kind } => pool(*kind, values[*source].view()),
            });
        }
        values
    }

    /// The real meaning of one input's values, by the index of the float network's layer. It is `None` for a layer that
    /// was merged into a later one, as a convolution is into its ReLU, and the list ends with the last that has values.
    pub fn activations(&self, beats: &[i64]) -> Vec<Option<Array2<f32>>> {
        let mut reals = vec![None; self.layers.iter().map(|layer| layer.origin + 1).max().unwrap_or(0)];
        for (layer, values) in self.layers.iter().zip(self.values(beats)) {
            reals[layer.origin] =
                Some((values.mapv(f64::from) * &layer.scale + &layer.centre).mapv(|real| real as f32));
        }
        reals
    }

    fn summary(&self, layer: &Layer) -> LayerSummary {
        let (width, options) = (layer.width(), &self.options);
        let kind = match &layer.op {
            Op::Input { .. } => format!("input {width}"),
            Op::Pool { kind, .. } => format!("{kind:?} of {width}").to_lowercase(),
            Op::Filter(filter) if filter.is_sum() => format!("sum of {} x {width}", filter.taps.len()),
            Op::Filter(filter) => filter.description(),
        };
        let activation = match layer.finish().map_or(Finish::LINEAR, |finish| finish.slope) {
            Finish::LINEAR => "",
            0 => ", ReLU",
            _ => ", leaky ReLU",
        };
        let weights = match (layer.weighted().map(|filter| filter.product), options.weight_fraction) {
            (None, _) => String::new(),
            (Some(product), fraction) => format!(
                "{} weights{}, ",
                fraction.map_or(format!("{}-bit", options.weight_bits), |n| format!("({n},{})", options.weight_bits)),
                if product == Product::Exact { "" } else { " (Mitchell)" }
            ),
        };
        LayerSummary {
            name: layer.name.clone(),
            kind: kind + activation,
            weights: layer.stored_weights(),
            formats: format!("{weights}{}-bit values", options.act_bits),
        }
    }
}

pub(super) fn input_sums(format: &BeatFormat, gain: u32, beats: &[i64]) -> Array2<i64> {
    let channels = format.channels();
    let sum = |(step, channel)| fixed::saturate(beats[step * channels + channel], format.beat_bits()) << gain;
    Array2::from_shape_fn((beats.len() / channels, channels), sum)
}

pub(super) fn pool(kind: Pool, values: ArrayView2<i32>) -> Array2<i32> {
    let (steps, channels) = values.dim();
    Array2::from_shape_fn((steps.min(1), channels), |(_, channel)| {
        let series = values.index_axis(Axis(1), channel);
        match kind {
            Pool::Last => series[steps - 1],
            Pool::Max => series.fold(i32::MIN, |most, &value| most.max(value)),
            Pool::Mean => {
                let count = steps.min(Program::MEAN_STEPS);
                let sum: i64 = series.iter().take(count).map(|&value| i64::from(value)).sum();
                fixed::round((2 * sum).div_euclid(count as i64), 1) as i32
            }
        }
    })
}

impl Finish {
    pub(super) fn apply(&self, sums: &Array2<i64>, bits: u32) -> Array2<i32> {
        Zip::indexed(sums)
            .map_collect(|(_, channel), &sum| fixed::saturate(self.unsaturated(channel, sum), bits) as i32)
    }
}

impl Filter {
    fn description(&self) -> String {
        let (taps, inputs, outputs) = self.weights.dim();
        let shape = format!("{} -> {outputs}", inputs * self.groups);
        let dilation = self.taps.get(1).map_or(1, |second| second.offset - self.taps[0].offset);
        let details = [
            ("kernel", taps as i64),
            ("dilation", dilation),
            ("stride", self.stride as i64),
            ("groups", self.groups as i64),
        ];
        let details: String =
            details.iter().filter(|(_, n)| *n != 1).map(|(name, n)| format!(", {name} {n}")).collect();
        let dense = details.is_empty() && self.product == Product::Exact;
        format!("{} {shape}{details}", if dense { "dense" } else { "conv" })
    }
}
