//! Quantisation-aware training: the golden arithmetic forward, and the float network's gradient straight through it.

use anyhow::{Context, Result, bail};
use icelet_base::Progress;
use icelet_model::float::{Activation, Network, softmax};
use icelet_model::score::{Scores, Truth, by_answer};
use icelet_model::{Integer, Model, recurrent, tcn};
use ndarray::{Array2, Array3, ArrayView2, ArrayView3, Axis};
use rayon::prelude::*;

use super::calibration;
use super::descent::Descent;
use crate::adam::Pace;
use crate::{Differentiable, Examples, Grade, Learner, Loss, Schedule};

/// What a quantised model learns from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr, serde::Serialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub enum Teacher {
    /// The examples' labels.
    Labels,
    /// Its own float network's outputs.
    Float,
}

/// Fine-tunes a quantised network. The model keeps its float network as it was, as the reference.
pub struct TuningLearner {
    descent: Descent,
    x: Array3<f32>,
    targets: Array3<f32>,
    loss: Loss,
    start: Model,
    ranges: Ranges,
    /// `None` until the first epoch, so that the model as it came is the one to beat.
    now: Option<Chip>,
    kept: Option<Chip>,
}

/// What stays fixed while the weights change.
enum Ranges {
    Recurrent(recurrent::Calibration, recurrent::Options),
    Tcn(tcn::Program),
}

/// The integer model of some weights.
#[derive(Clone)]
enum Chip {
    Recurrent(recurrent::Quantised),
    Tcn(tcn::Program),
}

impl Ranges {
    fn chip(&self, network: &Network) -> Result<Chip> {
        Ok(match self {
            Self::Recurrent(calibration, options) => Chip::Recurrent(calibration.quantise(network, options)?),
            Self::Tcn(program) => Chip::Tcn(program.requantise(network)?),
        })
    }
}

impl Chip {
    fn activations(&self, input: ArrayView2<f32>) -> Vec<Option<Array2<f32>>> {
        match self {
            Self::Recurrent(quantised) => quantised.activations(&quantised.program.input.encode(input.iter().copied())),
            Self::Tcn(program) => program.activations(&program.input.encode(input.iter().copied())),
        }
    }

    fn integer(&self) -> Integer {
        match self {
            Self::Recurrent(quantised) => Integer::Recurrent(quantised.program.clone()),
            Self::Tcn(program) => Integer::Tcn(program.clone()),
        }
    }
}

impl TuningLearner {
    /// Starts from a TCN's integer weights, or from a recurrent model's float ones, in the model's number formats.
    ///
    /// The rate is a share of each layer's typical weight, since imported layers have all kinds of scale.
    pub fn new(model: Model, examples: &Examples, teacher: Teacher, schedule: Schedule) -> Result<Self> {
        let network =
            model.network.as_ref().context("a Tsetlin machine is not quantised, so there is nothing to tune")?;
        let x = network.sequences(examples.x.view())?.as_standard_layout().into_owned();
        let float = Differentiable::new(network.clone(), x.dim().1)?.outputs(x.view());
        let (targets, loss) = lesson(network, float, &examples.truth, teacher);
        let (ranges, start) = match &model.integer {
            Integer::Recurrent(program) => {
                let sample = calibration(x.view());
                let calibration = recurrent::Calibration::new(network, sample.view())?;
                let calibration = calibration.despite_spikes(network, sample.view(), &program.options)?;
                (Ranges::Recurrent(calibration.without_samples(), program.options), network.clone())
            }
            Integer::Tcn(program) => (Ranges::Tcn(program.clone()), program.dequantise(network)?),
            Integer::Tsetlin(_) => bail!("a Tsetlin machine has no network"),
        };
        let descent = Descent::new(Differentiable::new(start, x.dim().1)?, x.dim().0, schedule, pace);
        Ok(Self { descent, x, targets, loss, start: model, ranges, now: None, kept: None })
    }

    fn reference(&self) -> &Network {
        self.start.network.as_ref().expect("checked at the start")
    }

    fn model(&self, chip: Option<&Chip>) -> Model {
        Model { integer: chip.map_or_else(|| self.start.integer.clone(), Chip::integer), ..self.start.clone() }
    }
}

impl Learner for TuningLearner {
    fn epoch_units(&self) -> u64 {
        self.x.dim().0 as u64
    }

    fn epoch(&mut self, progress: &dyn Progress) -> Result<()> {
        self.descent.epoch(progress, |network, rows| {
            let chip = self.ranges.chip(&network.network())?;
            Ok(network.gradient(
                (self.x.view(), self.targets.view()),
                rows,
                self.loss,
                Some(&|input| chip.activations(input)),
            ))
        })?;
        self.now = Some(self.ranges.chip(&self.descent.network.network())?);
        Ok(())
    }

    fn grade(&self, examples: &Examples) -> Result<Grade> {
        let (model, truth) = (self.model(self.now.as_ref()), &examples.truth);
        let beats = model.infer(&model.encode(examples.x.view())?);
        let reals = beats.par_iter().flat_map_iter(|beats| model.golden().output().decode(beats)).collect();
        let outputs = Array3::from_shape_vec(truth.values.dim(), reals)?;
        let loss = self.loss.mean(outputs.view(), truth.values.view());
        let outputs = if self.loss == Loss::Logistic { probabilities(outputs) } else { outputs };
        Ok(Grade { score: Scores::headline_of(outputs.view(), truth), loss })
    }

    fn starts_trained(&self) -> bool {
        true
    }

    fn keep(&mut self) -> Result<()> {
        self.kept = self.now.clone();
        Ok(())
    }

    fn kept(&self) -> Result<Model> {
        let (mut model, sample) = (self.model(self.kept.as_ref()), calibration(self.x.view()));
        match &self.kept {
            Some(Chip::Recurrent(quantised)) => model.errors = quantised.errors(self.reference(), sample.view())?,
            Some(Chip::Tcn(program)) => model.errors = program.errors(self.reference(), sample.view())?,
            None => {}
        }
        Ok(model)
    }
}

/// A weight on the edge between two integers flips to and fro for ever, and the largest do the most harm. So weights
/// are fixed in turn from the largest down, while the smaller ones and the biases make up for them.
fn pace(magnitude: f32, rank: f32) -> Pace {
    Pace { factor: magnitude, until: 0.05 + 0.9 * rank }
}

/// The targets and the loss, given the float network's outputs.
fn lesson(network: &Network, float: Array3<f32>, truth: &Truth, teacher: Teacher) -> (Array3<f32>, Loss) {
    if network.layout.sigmoid {
        return (if teacher == Teacher::Labels { truth.values.clone() } else { probabilities(float) }, Loss::Logistic);
    }
    let squared = |targets: ArrayView3<f32>| Loss::Squared {
        variance: by_answer(targets)
            .var_axis(Axis(0), 0.0)
            .mean()
            .filter(|variance| variance.is_normal())
            .unwrap_or(1.0),
    };
    let mut shares = float.clone();
    shares.rows_mut().into_iter().for_each(|logits| _ = softmax(logits));
    // With no softmax in the model, its outputs for classes are either logits or the shares themselves.
    let error = |outputs: &Array3<f32>| (outputs - &truth.values).mapv(f32::abs).sum();
    let are_logits =
        network.layout.softmax || teacher == Teacher::Labels && truth.are_shares && error(&shares) < error(&float);
    let targets = match teacher {
        Teacher::Labels => truth.values.clone(),
        Teacher::Float if are_logits => shares,
        Teacher::Float => float,
    };
    let loss = if are_logits { Loss::CrossEntropy } else { squared(targets.view()) };
    (targets, loss)
}

/// What the host makes of the outputs of a model that ends in a sigmoid.
fn probabilities(logits: Array3<f32>) -> Array3<f32> {
    logits.mapv_into(|logit| Activation::Sigmoid.apply(logit))
}
