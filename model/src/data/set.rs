//! Inputs with what is known about them.

use anyhow::{Result, ensure};
use ndarray::ArrayD;

use super::Names;

/// What DATA holds.
#[derive(Clone, Debug, PartialEq)]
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
}

impl DataSet {
    /// Inputs of which nothing more is known.
    pub fn new(x: ArrayD<f32>) -> Self {
        Self { x, labels: None, groups: None, group_names: Vec::new(), names: Names::default(), windowed: false }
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
    pub(super) fn checked(mut self, known: &Names) -> Result<Self> {
        let shape = self.x.shape();
        ensure!(!self.x.is_empty(), "it holds no data: its shape is {shape:?}");
        ensure!(shape.len() >= 2, "its shape is {shape:?}; give one input per row of the first axis, even for one");
        if let Some(labels) = self.labels.take() {
            self.set_labels(labels)?;
        }
        if let Some(groups) = &self.groups {
            ensure!(groups.len() == self.count(), "there are {} inputs, but {} groups", self.count(), groups.len());
        }
        let either = |own: Vec<String>, known: &[String]| if own.is_empty() { known.to_vec() } else { own };
        self.names = Names {
            channels: either(self.names.channels, &known.channels),
            labels: either(self.names.labels, &known.labels),
            recording: known.recording.clone(),
        };
        Ok(self)
    }
}
