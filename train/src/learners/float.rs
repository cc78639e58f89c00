//! Training a new network in floating point.

use anyhow::{Result, bail, ensure};
use icelet_base::Progress;
use icelet_model::float::{CellKind, Layer, Network, Op, Pool};
use icelet_model::score::Scores;
use icelet_model::{Formats, Model};
use ndarray::{Array1, Array3, ArrayView3, Axis};

use super::descent::Descent;
use crate::adam::Pace;
use crate::{Differentiable, Examples, Grade, Learner, Loss, Schedule};

/// About how many time steps a quantiser is shown.
const CALIBRATION_STEPS: usize = 1 << 15;

/// The share of the rate at which a simple RNN learns. At the full rate, deep ones often fall into chaos.
const UNGATED_RATE: f32 = 0.4;

/// Trains a network on standardised inputs and targets. Both scalings end up inside the model, which takes raw data.
pub struct FloatLearner<'a> {
    descent: Descent,
    x: ArrayView3<'a, f32>,
    targets: Array3<f32>,
    /// What turns an output into the labels' units.
    units: Moments,
    loss: Loss,
    formats: Formats,
    kept: Network,
}

/// Each channel's mean and standard deviation.
struct Moments {
    mean: Array1<f32>,
    spread: Array1<f32>,
}

impl Moments {
    /// A channel that never changes has a spread of one.
    fn of(values: ArrayView3<f32>) -> Self {
        let channels = || values.axis_iter(Axis(2));
        let mean_of = |channel: &ndarray::ArrayView2<f32>, f: &dyn Fn(f64) -> f64| {
            channel.iter().map(|&value| f(value.into())).sum::<f64>() / channel.len() as f64
        };
        let mean: Array1<f32> = channels().map(|channel| mean_of(&channel, &|value| value) as f32).collect();
        let spread = channels().zip(&mean).map(|(channel, &mean)| {
            let spread = mean_of(&channel, &|value| (value - f64::from(mean)).powi(2)).sqrt() as f32;
            if spread > 1e-30 { spread } else { 1.0 }
        });
        Self { spread: spread.collect(), mean }
    }

    fn standardised(&self, values: &Array3<f32>) -> Array3<f32> {
        (values - &self.mean) / &self.spread
    }
}

impl<'a> FloatLearner<'a> {
    /// Starts from `network`, which ends with a dense layer. It gains or loses its pool to answer as often as the labels.
    pub fn new(mut network: Network, examples: &'a Examples, schedule: Schedule, formats: Formats) -> Result<Self> {
        let (x, truth) = (examples.sequences()?, &examples.truth);
        ensure!(
            matches!(network.layers.last(), Some(Layer { op: Op::Dense(_), .. })),
            "the network must end with a dense layer"
        );
        fit_pool(&mut network, truth.values.dim().1 > 1)?;
        let inputs = Moments::of(x);
        network.normalise_input(&inputs.mean.to_vec(), &inputs.spread.to_vec())?;
        network.layout.softmax = truth.are_shares;
        let outputs = truth.values.dim().2;
        let (loss, units) = match truth.are_shares {
            true => (Loss::CrossEntropy, Moments { mean: Array1::zeros(outputs), spread: Array1::ones(outputs) }),
            false => (Loss::Squared { variance: 1.0 }, Moments::of(truth.values.view())),
        };
        let is_ungated = |layer: &Layer| matches!(&layer.op, Op::Recurrent(cell) if cell.kind() == Some(CellKind::Rnn));
        let pace = Pace { factor: if network.layers.iter().any(is_ungated) { UNGATED_RATE } else { 1.0 }, until: 1.0 };
        let descent = Descent::new(Differentiable::new(network.clone(), x.dim().1)?, x.dim().0, schedule, |_, _| pace);
        let mut learner =
            Self { descent, x, targets: units.standardised(&truth.values), units, loss, formats, kept: network };
        learner.keep()?;
        Ok(learner)
    }
}

impl Learner for FloatLearner<'_> {
    fn epoch_units(&self) -> u64 {
        self.x.dim().0 as u64
    }

    fn epoch(&mut self, progress: &dyn Progress) -> Result<()> {
        let examples = (self.x.view(), self.targets.view());
        self.descent.epoch(progress, |network, rows| Ok(network.gradient(examples, rows, self.loss, None)))
    }

    fn grade(&self, examples: &Examples) -> Result<Grade> {
        let outputs = self.descent.network.outputs(examples.sequences()?);
        let loss = self.loss.mean(outputs.view(), self.units.standardised(&examples.truth.values).view());
        let outputs = outputs * &self.units.spread + &self.units.mean;
        Ok(Grade { score: Scores::headline_of(outputs.view(), &examples.truth), loss })
    }

    fn keep(&mut self) -> Result<()> {
        self.kept = self.descent.network.network();
        if let Some(Layer { op: Op::Dense(last), .. }) = self.kept.layers.last_mut() {
            last.weights *= &self.units.spread.view().insert_axis(Axis(1));
            last.bias = &last.bias * &self.units.spread + &self.units.mean;
        }
        Ok(())
    }

    fn kept(&self) -> Result<Model> {
        Model::quantise(self.kept.clone(), calibration(self.x).view(), &self.formats)
    }
}

/// Some of `[inputs, steps, channels]` to quantise by: an even spread, and those with each channel's extremes.
pub fn calibration(x: ArrayView3<f32>) -> Array3<f32> {
    let (count, steps, _) = x.dim();
    let mut rows: Vec<usize> = (0..count).step_by((count * steps).div_ceil(CALIBRATION_STEPS)).collect();
    for channel in x.axis_iter(Axis(2)) {
        let extremes = itertools::Itertools::position_minmax(channel.iter()).into_option();
        rows.extend(extremes.into_iter().flat_map(|(least, most)| [least / steps, most / steps]));
    }
    rows.sort_unstable();
    rows.dedup();
    x.select(Axis(0), &rows)
}

/// Takes the pool out of a network that must answer at every step, or puts a mean before the head of one that must not.
fn fit_pool(network: &mut Network, every_step: bool) -> Result<()> {
    let layers = &mut network.layers;
    match (layers.iter().position(|layer| matches!(layer.op, Op::Pool(_))), every_step) {
        (Some(pool), true) => {
            let source = layers.remove(pool).sources[0];
            for read in layers.iter_mut().flat_map(|layer| &mut layer.sources).filter(|read| **read >= pool) {
                *read = if *read == pool { source } else { *read - 1 };
            }
        }
        (None, false) => {
            let Some(head) = layers.iter().position(|layer| matches!(layer.op, Op::Dense(_))) else {
                bail!("the network has no head")
            };
            let sources = std::mem::replace(&mut layers[head].sources, vec![head]);
            layers[head + 1..].iter_mut().flat_map(|layer| &mut layer.sources).for_each(|read| *read += 1);
            layers.insert(head, Layer { name: "pool".into(), sources, op: Op::Pool(Pool::Mean) });
        }
        _ => {}
    }
    Ok(())
}
