//! Labelled inputs, and the parts that they are split into.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use icelet_model::Model;
use icelet_model::data::DataSet;
use icelet_model::score::{Answers, Scores, Truth, winner};
use itertools::Itertools;
use ndarray::{ArrayD, ArrayView3, ArrayViewD, Axis, Slice};

use crate::split;

/// The most classes that whole-number labels are taken to name.
const MAX_CLASSES: usize = 256;

/// What labels mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Task {
    /// Class indices, or a share for each class.
    Classes,
    /// Measurements.
    Values,
}

/// Inputs with the answers that a model should give.
#[derive(Clone, Debug)]
pub struct Examples {
    /// One input per row of the first axis, in the model's layout.
    pub x: ArrayD<f32>,
    /// The answers.
    pub truth: Truth,
    /// Inputs with the same number stay on one side of every split.
    pub groups: Vec<usize>,
}

impl Examples {
    /// For a new model, whose outputs follow from the labels. Without `task`, whole numbers and shares are classes.
    pub fn new(set: &DataSet, task: Option<Task>) -> Result<Self> {
        let labels = set.labels.as_ref().context(
            "it has no labels; give an .npz with `x` and `y`, a file with --labels, or a recording's --label-column",
        )?;
        let task = task.or((set.windowed && labels.ndim() == 3).then_some(Task::Values));
        let (count, steps, named) = (set.count(), set.x.shape()[1], set.names.labels.len());
        let are_whole = labels.iter().all(|&label| label >= 0.0 && label.fract() == 0.0);
        let width = if are_whole && task != Some(Task::Values) { None } else { Some(1) };
        let (steps, outputs) = match *labels.shape() {
            [_] | [_, 1] if !set.windowed => (1, width),
            [_, given] if given == steps && !set.windowed && !are_shares(labels.view())? => (steps, width),
            [_, outputs] => (1, Some(outputs)),
            [_, given, outputs] if given == steps || given == 1 => (given, Some(outputs)),
            _ => bail!(
                "its labels have shape {:?}; give them once an input, or at each of its {steps} steps",
                labels.shape()
            ),
        };
        let classes = (labels.fold(0.0, |most: f32, &label| most.max(label)) as usize).saturating_add(1).max(named);
        ensure!(
            outputs.is_some() || classes <= MAX_CLASSES,
            "its labels would name {classes} classes; if they are measurements, say --task values"
        );
        let mut truth = Truth::new(labels.view(), (count, steps, outputs.unwrap_or(classes)))?;
        let is_one_class = truth.values.dim().2 == 1 && (outputs.is_none() || set.windowed && labels.ndim() == 2);
        ensure!(!is_one_class, "its labels name only one class, so there is nothing to tell apart");
        ensure!(
            truth.are_shares || task != Some(Task::Classes),
            "its labels are neither class indices nor shares that add up to one"
        );
        truth.are_shares &= task != Some(Task::Values);
        Ok(Self::with_truth(set, truth))
    }

    /// The inputs of `set` with these answers.
    pub fn with_truth(set: &DataSet, truth: Truth) -> Self {
        let (count, x) = (set.count(), set.x.clone());
        match set.groups.as_ref().filter(|groups| !groups.iter().all_equal()) {
            None if !set.windowed => Self { x, truth, groups: (0..count).collect() },
            groups => {
                let whole = Self { x, truth, groups: groups.cloned().unwrap_or(vec![0; count]) };
                Self { groups: split::in_stretches(&whole.classes(), &whole.groups), ..whole }
            }
        }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.groups.len()
    }

    /// The inputs of a new network: `[inputs, steps, channels]`, or `[inputs, steps]` as one channel.
    pub fn sequences(&self) -> Result<ArrayView3<'_, f32>> {
        let x = if self.x.ndim() == 2 { self.x.view().insert_axis(Axis(2)) } else { self.x.view() };
        let shape = self.x.shape();
        x.into_dimensionality().ok().with_context(|| format!("its shape is {shape:?}, not [inputs, steps, channels]"))
    }

    /// Each input's main class. All measurements are one class.
    fn classes(&self) -> Vec<usize> {
        let main = |shares: ndarray::ArrayView2<f32>| {
            if self.truth.are_shares { winner(shares.sum_axis(Axis(0)).view()) } else { 0 }
        };
        self.truth.values.outer_iter().map(main).collect()
    }

    /// Each input's class and how many classes there are, for a model that can learn nothing else.
    pub fn one_class_each(&self) -> Result<(Vec<usize>, usize)> {
        let (_, steps, classes) = self.truth.values.dim();
        ensure!(
            self.truth.are_shares && steps == 1,
            "a Tsetlin machine learns one class for each input, and these labels are not that"
        );
        Ok((self.classes(), classes))
    }

    /// The inputs in `rows`.
    pub fn select(&self, rows: &[usize]) -> Self {
        let truth = Truth { values: self.truth.values.select(Axis(0), rows), are_shares: self.truth.are_shares };
        Self { x: self.x.select(Axis(0), rows), truth, groups: rows.iter().map(|&row| self.groups[row]).collect() }
    }

    /// The last `steps` steps of each input, and of each answer that comes at every step.
    pub fn last_steps(mut self, steps: usize) -> Result<Self> {
        let given = self.x.shape()[1];
        ensure!(steps <= given, "its inputs have {given} steps, fewer than the {steps} that are asked for");
        let last = Slice::from(given - steps..);
        if steps < given {
            self.x = self.x.slice_axis(Axis(1), last).to_owned();
            if self.truth.values.dim().1 == given {
                self.truth.values = self.truth.values.slice_axis(Axis(1), last).to_owned();
            }
        }
        Ok(self)
    }

    /// About `count` of the inputs, evenly spread.
    pub fn sample(&self, count: usize) -> Self {
        self.select(&Vec::from_iter((0..self.count()).step_by(self.count().div_ceil(count))))
    }

    /// Sets aside the groups that another split of the same source does.
    pub fn hold_out_like(&self, other: &Split) -> Split {
        let held: HashSet<usize> = other.validation.iter().flat_map(|examples| &examples.groups).copied().collect();
        self.split(&Vec::from_iter(self.groups.iter().map(|group| usize::from(held.contains(group)))), 1)
    }

    /// Sets aside about `share` of the inputs for validation, in whole groups and with the classes in proportion.
    pub fn hold_out(&self, share: f64, seed: u64) -> Split {
        self.split(&split::hold_out(&self.classes(), &self.groups, share, seed), 1)
    }

    /// `count` splits, in each of which another part is set aside.
    pub fn folds(&self, count: usize, seed: u64) -> Result<impl Iterator<Item = Split>> {
        let folds = split::assign(&self.classes(), &self.groups, &vec![1.0 / count as f64; count], seed);
        ensure!(folds.contains(&(count - 1)), "it has too few inputs or groups for {count} folds");
        Ok((0..count).map(move |fold| self.split(&folds, fold)))
    }

    /// The golden model's answers.
    pub fn answers(&self, model: &Model) -> Result<Answers> {
        Answers::new(model, &model.answer(self.x.view(), &())?)
    }

    /// The golden model's scores.
    pub fn score(&self, model: &Model) -> Result<Scores> {
        Ok(self.answers(model)?.score(&self.truth))
    }

    fn split(&self, parts: &[usize], held: usize) -> Split {
        let (validation, training): (Vec<usize>, Vec<usize>) = (0..self.count()).partition(|&row| parts[row] == held);
        Split {
            training: self.select(&training),
            validation: (!validation.is_empty()).then(|| self.select(&validation)),
        }
    }
}

/// Examples to learn from, and others to choose by.
#[derive(Clone, Debug)]
pub struct Split {
    /// To learn from.
    pub training: Examples,
    /// To choose by.
    pub validation: Option<Examples>,
}

impl Split {
    /// What models are chosen by: the validation examples, or else the only ones.
    pub fn judged(&self) -> &Examples {
        self.validation.as_ref().unwrap_or(&self.training)
    }
}

fn are_shares(labels: ArrayViewD<f32>) -> Result<bool> {
    Ok(Truth::new(labels.view(), (labels.shape()[0], 1, labels.shape()[1]))?.are_shares)
}
