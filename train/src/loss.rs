//! What training makes small.

use icelet_model::float::{Activation, softmax};
use ndarray::{ArrayView2, ArrayView3, ArrayViewMut2, Zip};

/// How far one input's outputs are from its targets, as a mean over its steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// The cross-entropy of the outputs' softmax against shares. A class is a share of one.
    CrossEntropy,
    /// The cross-entropy of each output's sigmoid against a probability.
    Logistic,
    /// The mean squared difference, over `variance`.
    Squared { variance: f32 },
}

impl Loss {
    /// The loss of one input's `[steps, outputs]`, which become its gradient.
    pub fn differentiate(self, mut outputs: ArrayViewMut2<f32>, targets: ArrayView2<f32>) -> f64 {
        let (steps, count) = (outputs.nrows() as f32, outputs.len() as f32);
        let mut loss = 0.0;
        match self {
            Self::Squared { variance } => Zip::from(outputs).and(targets).for_each(|output, &target| {
                let error = *output - target;
                loss += f64::from(error * error / (variance * count));
                *output = 2.0 * error / (variance * count);
            }),
            Self::Logistic => Zip::from(outputs).and(targets).for_each(|logit, &target| {
                loss += f64::from((logit.max(0.0) - *logit * target + (-logit.abs()).exp().ln_1p()) / count);
                *logit = (Activation::Sigmoid.apply(*logit) - target) / count;
            }),
            Self::CrossEntropy => {
                for (mut logits, shares) in outputs.outer_iter_mut().zip(targets.outer_iter()) {
                    softmax(logits.view_mut());
                    let all = shares.sum();
                    Zip::from(logits).and(shares).for_each(|given, &share| {
                        loss -= f64::from(share * given.max(f32::MIN_POSITIVE).ln() / steps);
                        *given = (all * *given - share) / steps;
                    });
                }
            }
        }
        loss
    }

    /// The mean over `[inputs, steps, outputs]`.
    pub fn mean(self, outputs: ArrayView3<f32>, targets: ArrayView3<f32>) -> f64 {
        let mut outputs = outputs.to_owned();
        let each = outputs.outer_iter_mut().zip(targets.outer_iter());
        each.map(|(outputs, targets)| self.differentiate(outputs, targets)).sum::<f64>() / targets.dim().0 as f64
    }
}
