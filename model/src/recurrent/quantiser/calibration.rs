//! What the float network's values look like on real data.

use anyhow::{Result, ensure};
use ndarray::{Array1, Array2, ArrayView3, Axis, Zip};

use super::graph::{Graph, INPUT, Node};
use super::lower::Lowering;
use super::{Options, Quantised};
use crate::float::Network;

/// About how many moments of the data are kept to guide the rounding of weights.
const SAMPLES: usize = 2048;
/// The inputs that run through the float network together.
const BATCH: usize = 256;

/// The range of every value in a network, measured once. It can then quantise that network at any widths, and again
/// as training changes its weights.
#[derive(Clone, Debug)]
pub struct Calibration {
    pub(super) ranges: Vec<Range>,
    /// What the input's format must hold. It may leave out spikes.
    pub(super) input: Range,
    /// For each node, `[moments, width]`. The moments are the same for all.
    pub(super) samples: Option<Vec<Array2<f32>>>,
    /// Every input value is a whole number.
    pub(super) whole: bool,
}

/// The least and the most that each channel of a value was seen to be.
#[derive(Clone, Debug)]
pub(super) struct Range {
    pub low: Array1<f64>,
    pub high: Array1<f64>,
}

impl Calibration {
    /// Runs `network` over `data`, which is `[inputs, steps, channels]`.
    pub fn new(network: &Network, data: ArrayView3<f32>) -> Result<Self> {
        let graph = Graph::new(network)?;
        let (count, steps, channels) = data.dim();
        ensure!(count > 0 && steps > 0, "the calibration data is empty");
        let wanted = network.inputs();
        ensure!(channels == wanted, "the calibration data has {channels} channels, and the network takes {wanted}");

        let unseen = |&width| Range {
            low: Array1::from_elem(width, f64::INFINITY),
            high: Array1::from_elem(width, f64::NEG_INFINITY),
        };
        let mut ranges: Vec<Range> = graph.widths.iter().map(unseen).collect();
        let mut samples: Vec<Array2<f32>> = graph.widths.iter().map(|&width| Array2::zeros((0, width))).collect();
        let (stride, mut moment) = ((count * steps).div_ceil(SAMPLES), 0);
        for batch in data.axis_chunks_iter(Axis(0), BATCH) {
            graph.cell.forward(batch, |values| {
                for ((values, range), samples) in values.iter().zip(&mut ranges).zip(&mut samples) {
                    for (input, row) in values.outer_iter().enumerate() {
                        range.include(row.as_standard_layout().as_slice().expect("a standard layout"));
                        if (input + moment) % stride == 0 {
                            samples.push_row(row).expect("the node's width");
                        }
                    }
                }
                moment += 1;
            });
        }
        if let Some(node) = ranges.iter().position(|range| !range.peak().is_finite()) {
            let name = &network.layers[graph.layer_of[node]].name;
            anyhow::bail!("layer `{name}` gives values that are not finite on the calibration data");
        }
        Ok(Self {
            input: ranges[INPUT].clone(),
            ranges,
            samples: Some(samples),
            whole: data.iter().all(|value| value.fract() == 0.0),
        })
    }

    /// Keeps only the ranges. Each weight is then rounded on its own, which is quicker and a little less accurate.
    pub fn without_samples(self) -> Self {
        Self { samples: None, ..self }
    }

    /// The integer model of the network that was measured, or of one that differs from it only in its weights.
    pub fn quantise(&self, network: &Network, options: &Options) -> Result<Quantised> {
        options.check()?;
        let graph = Graph::new(network)?;
        let alike = graph.widths.iter().copied().eq(self.ranges.iter().map(|range| range.low.len()));
        ensure!(alike, "the calibration is of another network");
        let quantised = Lowering::new(network, &graph, self, *options).finish();
        crate::Golden::check(&quantised.program)?;
        Ok(quantised)
    }

    /// Some values of `node`, as `[moments, width]`.
    pub(super) fn samples(&self, node: Node) -> Option<Array2<f64>> {
        self.samples.as_ref().map(|samples| samples[node].mapv(f64::from))
    }
}

impl Range {
    fn include(&mut self, values: &[f32]) {
        Zip::from(&mut self.low).and(&mut self.high).and(values).for_each(|low, high, &value| {
            let value = if value.is_nan() { f64::INFINITY } else { value.into() };
            (*low, *high) = (low.min(value), high.max(value));
        });
    }

    /// The largest magnitude in any channel.
    pub fn peak(&self) -> f64 {
        self.low.iter().chain(&self.high).fold(0.0, |peak, value| value.abs().max(peak))
    }
}
