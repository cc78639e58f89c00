//! A model's answers as CSV, under the user's names.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, Result};
use icelet_base::files::AtomicFile;

use super::DataSet;
use crate::score::{Answers, winner};

/// Text that a spreadsheet shows rather than runs: whatever starts like a formula gains a leading `'`.
pub fn csv_text(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) || text.starts_with(['\t', '\r']);
    if is_formula && text.parse::<i64>().is_err() { format!("'{text}").into() } else { text.into() }
}

/// Replaces `path` with a row for each answer: where its input is in `set`, the winning class, and each output.
pub fn write_csv(path: &Path, answers: &Answers, set: &DataSet) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    write(csv::Writer::from_writer(&mut file), answers, set)
        .with_context(|| format!("cannot write {}", path.display()))?;
    file.commit()
}

fn write(mut csv: csv::Writer<&mut AtomicFile>, answers: &Answers, set: &DataSet) -> Result<()> {
    let (_, steps, outputs) = answers.values.dim();
    let names: Vec<String> = (0..outputs).map(|output| csv_text(&set.names.label(output, outputs)).into()).collect();
    let files: Vec<String> = set.origins.files.iter().map(|file| csv_text(&file.to_string_lossy()).into()).collect();
    let has_class_labels = || answers.truth(set).ok().flatten().is_some_and(|truth| truth.are_shares);
    let are_classes =
        answers.are_classes || outputs > 1 && set.names.recording.label_column.is_some() || has_class_labels();

    let mut header = vec!["input"];
    header.extend(set.windowed.then_some(["file", "line"]).into_iter().flatten());
    header.extend((steps > 1).then_some("step"));
    header.extend(are_classes.then_some("class"));
    header.extend(names.iter().filter(|_| answers.are_graded).map(String::as_str));
    csv.write_record(header)?;

    for (input, answer) in answers.values.outer_iter().enumerate() {
        for (step, values) in answer.outer_iter().enumerate() {
            let mut row = vec![input.to_string()];
            if let Some(&(file, line)) = set.origins.starts.get(input) {
                row.extend([files[file].clone(), line.to_string()]);
            }
            row.extend((steps > 1).then(|| step.to_string()));
            row.extend(are_classes.then(|| names[winner(values)].clone()));
            row.extend(values.iter().filter(|_| answers.are_graded).map(f32::to_string));
            csv.write_record(row)?;
        }
    }
    Ok(csv.flush()?)
}
