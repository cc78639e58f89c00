//! How good a model's outputs are. Each score is defined as scikit-learn defines it.

mod classes;
mod plot;
mod trajectory;

use anyhow::{Result, bail, ensure};
use ndarray::{Array2, Array3, ArrayView1, ArrayView2, ArrayView3, ArrayViewD, Axis, CowArray, Ix2, Zip};
use serde::Serialize;

pub use classes::ClassScores;
pub use plot::trajectories_svg;
pub use trajectory::{frechet, trajectory};

use crate::data::DataSet;
use crate::model::{Model, Outputs};

/// How far from one the shares of a label may add up to, since they are often saved rounded.
const SHARE_TOLERANCE: f32 = 0.02;

/// A model's outputs in one layout, whatever its source framework.
#[derive(Clone, Debug)]
pub struct Answers {
    /// `[inputs, steps, outputs]`.
    pub values: Array3<f32>,
    /// The largest output names a class.
    pub are_classes: bool,
    /// False where only the winner is known, and marked with a one.
    pub are_graded: bool,
    /// The model's own layout, and so that of its labels, is `[inputs, outputs, steps]`.
    pub channels_first: bool,
}

impl Answers {
    /// Rearranges what `model` gave.
    pub fn new(model: &Model, outputs: &Outputs) -> Result<Self> {
        let width = model.golden().output().channels();
        let layout = model.network.as_ref().map(|network| &network.layout);
        let channels_first = layout.is_some_and(|layout| layout.output_channels_first);
        let values = match outputs {
            Outputs::Reals(reals) => {
                let mut reals = reals.view();
                if channels_first && reals.ndim() == 3 {
                    reals.swap_axes(1, 2);
                }
                let count = reals.len_of(Axis(0));
                let values = reals.to_shape((count, reals.len() / (count * width).max(1), width))?.into_owned();
                if layout.is_some_and(|layout| layout.logarithm) { values.exp() } else { values }
            }
            // A Tsetlin core's last beat is the winner.
            Outputs::Classes(classes) => {
                let outputs = width - 1;
                Array3::from_shape_fn((classes.len(), 1, outputs), |(row, _, class)| {
                    f32::from(classes[row] == class as i64)
                })
            }
        };
        let are_classes = layout.is_none_or(|layout| layout.softmax);
        Ok(Self { values, are_classes, are_graded: matches!(outputs, Outputs::Reals(_)), channels_first })
    }

    /// The labels of `set` in the layout of these answers, if it has any.
    pub fn truth(&self, set: &DataSet) -> Result<Option<Truth>> {
        let Some(mut labels) = set.labels.as_ref().map(|labels| labels.view()) else { return Ok(None) };
        if self.channels_first && !set.windowed && labels.ndim() == 3 {
            labels.swap_axes(1, 2);
        }
        Truth::new(labels, self.values.dim()).map(Some)
    }

    /// The scores against `truth`. What a bare winner does not tell is left out.
    pub fn score(&self, truth: &Truth) -> Scores {
        let mut scores = Scores::new(self.values.view(), truth);
        if let Some(classes) = scores.classes.as_mut().filter(|_| !self.are_graded) {
            classes.auc.clear();
            scores.mean_absolute_error = None;
        }
        scores
    }
}

/// What a model should have given.
#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    /// `[inputs, steps, outputs]`. A class is a share of one.
    pub values: Array3<f32>,
    /// The values are shares of classes, not measurements.
    pub are_shares: bool,
}

impl Truth {
    /// Takes class indices, shares or measurements as the labels for outputs of shape `[inputs, steps, outputs]`.
    pub fn new(labels: ArrayViewD<f32>, shape: (usize, usize, usize)) -> Result<Self> {
        let (count, steps, outputs) = shape;
        let fits = |wanted: &[usize]| {
            labels.shape().iter().filter(|&&size| size != 1).eq(wanted.iter().filter(|&&size| size != 1))
        };
        if fits(&[count, steps, outputs]) {
            let values = labels.to_shape(shape)?.into_owned();
            let is_shares = |row: ArrayView1<f32>| {
                (row.sum() - 1.0).abs() <= SHARE_TOLERANCE && row.iter().all(|&share| share >= 0.0)
            };
            return Ok(Self { are_shares: outputs > 1 && values.rows().into_iter().all(is_shares), values });
        }
        if !fits(&[count, steps]) {
            let each = if steps == 1 { String::new() } else { format!(" at each of {steps} steps") };
            bail!(
                "the labels have shape {:?}, but the model gives {outputs} outputs{each} for {count} inputs; \
                 give a class index or {outputs} values for each",
                labels.shape()
            );
        }
        let mut values = Array3::zeros(shape);
        for (index, (&class, mut row)) in labels.iter().zip(values.rows_mut()).enumerate() {
            ensure!(
                class.fract() == 0.0 && (0.0..outputs as f32).contains(&class),
                "the label of input {} is {class}, but the model's classes are 0 to {}",
                index / steps,
                outputs - 1
            );
            row[class as usize] = 1.0;
        }
        Ok(Self { values, are_shares: true })
    }

    /// Whether each step is a movement in a plane or in space.
    pub fn is_trajectory(&self) -> bool {
        !self.are_shares && matches!(self.values.dim(), (_, 2.., 2 | 3))
    }
}

/// How close outputs are to the truth. What does not apply is `None`, and is left out of JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    /// Where the truth is classes or their shares.
    #[serde(flatten)]
    pub classes: Option<ClassScores>,
    /// Over all values, unless the truth is shares and the outputs are logits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_absolute_error: Option<f64>,
    /// For measurements: the mean over the outputs of the share of variance that is explained.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r2: Option<f64>,
    /// For trajectories: the mean Fréchet distance to the true one, over that one's length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frechet: Option<f64>,
}

impl Scores {
    /// Scores outputs that have the truth's shape. Each step counts as one answer.
    pub fn new(outputs: ArrayView3<f32>, truth: &Truth) -> Self {
        let (given, wanted) = (by_answer(outputs), by_answer(truth.values.view()));
        let error = Zip::from(&given).and(&wanted).fold(0.0, |sum, &a, &b| sum + (f64::from(a) - f64::from(b)).abs());
        let error = error / outputs.len() as f64;
        let classes =
            as_classes(&given, &wanted, truth).map(|[given, wanted]| ClassScores::new(given.view(), wanted.view()));
        // No shares lie this far from other shares.
        let are_logits = truth.are_shares && error * given.ncols() as f64 > 2.0 + f64::from(SHARE_TOLERANCE);
        Self {
            mean_absolute_error: (!are_logits).then_some(error),
            r2: classes.is_none().then(|| r2(given.view(), wanted.view())),
            frechet: truth.is_trajectory().then(|| trajectory::mean_distance(outputs, truth.values.view())).flatten(),
            classes,
        }
    }

    /// The [`headline`](Self::headline) alone, which is much quicker.
    pub fn headline_of(outputs: ArrayView3<f32>, truth: &Truth) -> f64 {
        let (given, wanted) = (by_answer(outputs), by_answer(truth.values.view()));
        let Some([given, wanted]) = as_classes(&given, &wanted, truth) else { return r2(given.view(), wanted.view()) };
        let right = given.outer_iter().zip(wanted.outer_iter()).filter(|&(a, b)| winner(a) == winner(b)).count();
        right as f64 / given.nrows() as f64
    }

    /// The one figure to choose models by: the accuracy, or else R².
    pub fn headline(&self) -> f64 {
        self.classes.as_ref().map(|classes| classes.accuracy).or(self.r2).expect("one of the two is always there")
    }
}

/// Both with a column for each class, if the truth is classes. One probability against 0s and 1s makes two columns.
fn as_classes<'a>(given: &'a ByAnswer, wanted: &'a ByAnswer, truth: &Truth) -> Option<[ByAnswer<'a>; 2]> {
    let is_binary = given.ncols() == 1
        && wanted.iter().all(|&value| value == 0.0 || value == 1.0)
        && given.iter().all(|value| (0.0..=1.0).contains(value));
    let both = |yes: &ByAnswer| {
        Array2::from_shape_fn((yes.nrows(), 2), |(row, class)| [-1.0, 1.0][class] * (yes[(row, 0)] - 0.5)).into()
    };
    if is_binary {
        Some([given, wanted].map(both))
    } else {
        truth.are_shares.then(|| [given.view().into(), wanted.view().into()])
    }
}

/// `[answers, outputs]`.
type ByAnswer<'a> = CowArray<'a, f32, Ix2>;

/// `[inputs, steps, outputs]` as `[answers, outputs]`.
pub fn by_answer(values: ArrayView3<'_, f32>) -> ByAnswer<'_> {
    let (count, steps, outputs) = values.dim();
    let values = if values.is_standard_layout() {
        CowArray::from(values)
    } else {
        values.as_standard_layout().into_owned().into()
    };
    values.into_shape_with_order((count * steps, outputs)).expect("as many values, in standard order")
}

/// The index of the largest value; the lowest wins a tie.
pub fn winner(values: ArrayView1<f32>) -> usize {
    (1..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

/// R² of `[answers, outputs]`. An output whose truth never changes scores one if it is exact, and else zero.
pub fn r2(given: ArrayView2<f32>, wanted: ArrayView2<f32>) -> f64 {
    let of_output = |(given, wanted): (ArrayView1<f32>, ArrayView1<f32>)| {
        let mean = wanted.iter().map(|&value| f64::from(value)).sum::<f64>() / wanted.len() as f64;
        let spread: f64 = wanted.iter().map(|&value| (f64::from(value) - mean).powi(2)).sum();
        let error: f64 = given.iter().zip(wanted).map(|(&a, &b)| (f64::from(a) - f64::from(b)).powi(2)).sum();
        if spread > 0.0 { 1.0 - error / spread } else { f64::from(error == 0.0) }
    };
    given.columns().into_iter().zip(wanted.columns()).map(of_output).sum::<f64>() / wanted.ncols() as f64
}
