//! A model's answers to data: written to a file, scored beside the float network's, and drawn.

use std::fmt::{self, Display};
use std::path::Path;

use anyhow::{Context, Result};
use icelet_base::files;
use icelet_model::data::{self, DataSet, Names};
use icelet_model::score::{self, Answers, Scores, Truth};
use icelet_model::{Model, Outputs, attachment};
use icelet_train::Examples;
use itertools::Itertools;
use serde::Serialize;

use crate::terminal::table;

/// Why there is no plot.
pub const NOT_TRAJECTORIES: &str =
    "only trajectories can be drawn: that takes labels of two or three values at every step";

/// Replaces `path` with the answers: as CSV or `.npz` if its name ends so, and else as `.npy`.
pub fn write(path: &Path, model: &Model, set: &DataSet, outputs: &Outputs) -> Result<()> {
    let npy = || match outputs {
        Outputs::Reals(reals) => attachment::npy_bytes(reals),
        Outputs::Classes(classes) => attachment::npy_bytes(classes),
    };
    match files::extension(path).as_str() {
        "csv" => data::write_csv(path, &Answers::new(model, outputs)?, set),
        "npz" => files::write(path, attachment::npz_bytes([("y.npy".into(), npy()?)])?),
        _ => files::write(path, npy()?),
    }
}

/// Replaces `path` with an SVG of trajectories beside the truth. `float` is the float network's answers.
pub fn draw(path: &Path, model: &Model, set: &DataSet, outputs: &Outputs, float: Option<&Outputs>) -> Result<()> {
    let svg = trajectories(model, set, outputs, float)?;
    files::write(path, svg.context(NOT_TRAJECTORIES)?)
}

/// The text of that SVG, if the labels are trajectories.
pub fn trajectories(
    model: &Model,
    set: &DataSet,
    outputs: &Outputs,
    float: Option<&Outputs>,
) -> Result<Option<String>> {
    let answers = Answers::new(model, outputs)?;
    let truth = answers.truth(set)?.filter(|truth| truth.is_trajectory());
    let float = float.map(|float| Answers::new(model, float)).transpose()?;
    let float = float.as_ref().map(|float| float.values.view());
    Ok(truth.map(|truth| score::trajectories_svg(truth.values.view(), answers.values.view(), float)))
}

/// An accuracy as a percentage, or an R² as it is.
pub fn headline(score: f64, is_accuracy: bool) -> String {
    if is_accuracy { format!("{:.2}%", 100.0 * score) } else { format!("{score:.4}") }
}

/// Scores, for the terminal and for JSON.
#[derive(Clone, Debug, Serialize)]
pub struct ScoreReport {
    /// Of the answers that were asked for.
    #[serde(flatten)]
    pub scores: Scores,
    /// Of the float network, where those answers are the quantised model's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub float: Option<Scores>,
    /// The classes' names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<String>,
}

impl ScoreReport {
    /// Scores `outputs`, and `float` beside them, if the data has labels.
    pub fn new(model: &Model, set: &DataSet, outputs: &Outputs, float: Option<&Outputs>) -> Result<Option<Self>> {
        let answers = Answers::new(model, outputs)?;
        let Some(truth) = answers.truth(set)? else { return Ok(None) };
        Self::against(&truth, &set.names, model, &answers, float).map(Some)
    }

    /// Runs the golden model and the float network on the examples, and scores both.
    pub fn measure(model: &Model, examples: &Examples) -> Result<Self> {
        let float = model.network.is_some().then(|| model.infer_float(examples.x.view())).transpose()?;
        Self::against(&examples.truth, &model.names, model, &examples.answers(model)?, float.as_ref())
    }

    fn against(
        truth: &Truth,
        names: &Names,
        model: &Model,
        answers: &Answers,
        float: Option<&Outputs>,
    ) -> Result<Self> {
        let scores = answers.score(truth);
        let float = float.map(|float| Answers::new(model, float)).transpose()?.map(|float| float.score(truth));
        let count = scores.classes.as_ref().map_or(0, |classes| classes.confusion.len());
        Ok(Self { scores, float, classes: (0..count).map(|class| names.label(class, count)).collect() })
    }

    /// Each score's name, its value, and the float network's if there is one.
    pub fn beside_float(&self) -> Vec<[String; 3]> {
        let floats: std::collections::HashMap<_, _> = self.float.iter().flat_map(|float| self.rows(float)).collect();
        let rows = self.rows(&self.scores).into_iter();
        rows.map(|(name, value)| [name.clone(), value, floats.get(&name).cloned().unwrap_or_default()]).collect()
    }

    /// Each score's name and value.
    fn rows(&self, scores: &Scores) -> Vec<(String, String)> {
        let figure = |name: &str, value: Option<f64>| value.map(|value| (name.to_owned(), format!("{value:.4}")));
        let classes = scores.classes.as_ref();
        let accuracy = classes.map(|classes| ("accuracy".into(), headline(classes.accuracy, true)));
        let areas = classes.iter().flat_map(|classes| &classes.auc).zip(&self.classes);
        let rows = [
            accuracy,
            figure("R²", scores.r2),
            figure("Fréchet distance / length", scores.frechet),
            figure("mean absolute error", scores.mean_absolute_error),
            figure("Matthews correlation", classes.map(|classes| classes.matthews)),
        ];
        rows.into_iter().chain(areas.map(|(&area, class)| figure(&format!("AUC, {class}"), area))).flatten().collect()
    }

    fn confusion(&self, f: &mut fmt::Formatter, title: &str, scores: &Scores) -> fmt::Result {
        let Some(classes) = &scores.classes else { return Ok(()) };
        let most = classes.confusion.iter().flatten().max().map_or(1, |most| most.to_string().len());
        let width = |name: &String| name.chars().count().max(most);
        let line = |cells: Vec<String>| {
            cells.iter().zip(&self.classes).map(|(cell, name)| format!("{cell:>0$}", width(name))).join("  ")
        };
        let counts = classes.confusion.iter().map(|row| line(row.iter().map(u64::to_string).collect()));
        let rows = self.classes.iter().cloned().zip(counts).map(|(class, counts)| [class, counts]);
        let rows = [[String::new(), line(self.classes.clone())]].into_iter().chain(rows);
        write!(f, "\n{title} (a row for each true class, a column for each answer):\n{}", table(None, rows))
    }
}

impl Display for ScoreReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rows = self.rows(&self.scores).into_iter();
        let Some(float) = &self.float else {
            f.write_str(&table(None, rows.map(|(name, value)| [name, value])))?;
            return self.confusion(f, "Confusion", &self.scores);
        };
        f.write_str(&table(Some(["", "quantised", "float"]), self.beside_float()))?;
        self.confusion(f, "Confusion, quantised", &self.scores)?;
        self.confusion(f, "Confusion, float", float)
    }
}
