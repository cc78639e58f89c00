//! Inputs with what is known about them.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use ndarray::{ArrayD, Axis};

use super::Names;
use super::names::{fold, listed};

/// What DATA holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataSet {
    /// One input per row of the first axis, in standard memory order. There is at least one, and all is finite.
    pub x: ArrayD<f32>,
    /// One row per input: a class index, a share for each class, or the values that the model should give.
    pub labels: Option<ArrayD<f32>>,
    /// For each input, the index in `group_names` of the animal or person that it comes from.
    pub groups: Option<Vec<usize>>,
    /// The animals or people.
    pub group_names: Vec<String>,
    /// For a model to remember.
    pub names: Names,
    /// The inputs are windows of a recording, and so `[inputs, steps, channels]` whatever the model's own layout.
    pub windowed: bool,
    /// Where each such window starts.
    pub origins: Origins,
    /// What the user should hear of the reading, such as how many samples were left out.
    pub remarks: Vec<String>,
}

/// Where windows start in their recordings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origins {
    /// The recordings.
    pub files: Vec<PathBuf>,
    /// For each window, the index of its file and the line of its first sample.
    pub starts: Vec<(usize, u32)>,
}

impl DataSet {
    /// Inputs of which nothing more is known.
    pub fn new(x: ArrayD<f32>) -> Self {
        Self { x, ..Self::default() }
    }

    /// How many inputs there are.
    pub fn count(&self) -> usize {
        self.x.shape()[0]
    }

    /// Gives the inputs labels, in place of any that they had.
    pub fn set_labels(&mut self, labels: ArrayD<f32>) -> Result<()> {
        let (shape, count) = (labels.shape(), self.count());
        ensure!(
            shape.first() == Some(&count) && !labels.is_empty(),
            "there are {count} inputs, but the labels have shape {shape:?}; give one label per input"
        );
        self.labels = Some(labels);
        Ok(())
    }

    /// Refuses an empty or uneven set, and adds the names that were known before it was read.
    pub(super) fn checked(mut self, asked: &Names, remembered: &Names) -> Result<Self> {
        let shape = self.x.shape();
        ensure!(!self.x.is_empty(), "it holds no data: its shape is {shape:?}");
        ensure!(shape.len() >= 2, "its shape is {shape:?}; give one input per row of the first axis, even for one");
        if let Some(labels) = self.labels.take() {
            self.set_labels(labels)?;
        }
        if let Some(groups) = &self.groups {
            ensure!(groups.len() == self.count(), "there are {} inputs, but {} groups", self.count(), groups.len());
        }
        let known = asked.or(remembered);
        self.order_classes(&known.labels)?;
        let (own, wanted) = (&self.names.channels, &remembered.channels);
        ensure!(
            own == wanted || !own.iter().sorted().eq(wanted.iter().sorted()),
            "its channels are {own:?}, but the model takes them in the order {wanted:?}"
        );
        self.names = known.or(&self.names);
        Ok(self)
    }

    /// Renumbers classes that the file names in an order of its own, or of which it has only some.
    fn order_classes(&mut self, wanted: &[String]) -> Result<()> {
        let own = &self.names.labels;
        let Some(labels) = self.labels.as_mut().filter(|_| !own.is_empty() && !wanted.is_empty()) else {
            return Ok(());
        };
        let place = |name: &String| {
            let found = wanted.iter().position(|other| fold(other) == fold(name));
            found.with_context(|| format!("its label `{name}` is not among {}", listed(wanted)))
        };
        let places: Vec<usize> = own.iter().map(place).try_collect()?;
        if labels.ndim() == 1 {
            let named = |&class: &f32| class.fract() == 0.0 && (0.0..places.len() as f32).contains(&class);
            ensure!(labels.iter().all(named), "it has classes beyond its {} label names", places.len());
            labels.mapv_inplace(|class| places[class as usize] as f32);
        } else if labels.shape().last() == Some(&places.len()) {
            let (last, mut shape) = (Axis(labels.ndim() - 1), labels.shape().to_vec());
            shape[last.0] = wanted.len();
            let mut ordered = ArrayD::zeros(shape);
            labels
                .axis_iter(last)
                .zip(places)
                .for_each(|(own, place)| ordered.index_axis_mut(last, place).assign(&own));
            *labels = ordered;
        }
        Ok(())
    }
}
