//! CSV recordings with one sample a row, cut into windows that are labelled with the share of each behaviour.

mod labels;
mod number;
mod table;
mod windows;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use csv::ByteRecord;
use itertools::Itertools;

use super::names::{fold, quoted};
use super::source::Bytes;
use super::{MAX_VALUES, Names};
use labels::Spellings;
use number::Numbers;
use table::{Row, Table};

/// The headings that are taken as the label and the segment column when none is named.
const USUAL_LABEL: &str = "label";
const USUAL_SEGMENT: &str = "segment";

/// Gathers the samples of one or more recordings.
pub struct Reader<'a> {
    asked: &'a Names,
    names: Names,
    files: Vec<PathBuf>,
    /// For each sample, its channels and then its targets.
    values: Vec<f32>,
    /// For each sample, its line.
    lines: Vec<u32>,
    /// For each sample, its label's number in `spellings`. Empty if there is no label column.
    labels: Vec<u32>,
    spellings: Spellings,
    groups: Spellings,
    stretches: Vec<Stretch>,
    /// Whether there are labels, and how many targets, as the first file has it.
    truth: Option<(bool, usize)>,
    incomplete: usize,
    remarks: Vec<String>,
}

/// Samples that follow each other with no break, up to the next stretch's start.
struct Stretch {
    start: usize,
    file: usize,
    /// A number in `Reader::groups`.
    group: u32,
}

/// Where one file has what is needed.
struct Columns {
    /// The channels and then the targets.
    values: Vec<usize>,
    label: Option<usize>,
    group: Option<usize>,
    /// The segment and group columns.
    breaks: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(asked: &'a Names, remembered: &Names) -> Self {
        Self {
            asked,
            names: asked.or(remembered),
            files: Vec::new(),
            values: Vec::new(),
            lines: Vec::new(),
            labels: Vec::new(),
            spellings: Spellings::default(),
            groups: Spellings::default(),
            stretches: Vec::new(),
            truth: None,
            incomplete: 0,
            remarks: Vec::new(),
        }
    }

    /// Reads one more file.
    pub fn add(&mut self, path: &Path, bytes: Bytes) -> Result<()> {
        let mut table = Table::open(bytes, &self.names.channels)?;
        let columns = self.columns(&table, path)?;
        let mut numbers = Numbers::new(self.names.recording.decimal, table.separator);
        let (mut row, mut previous) = (ByteRecord::new(), ByteRecord::new());
        let (mut unbroken, first) = (false, self.lines.len());
        loop {
            match table.next(&mut row)? {
                Row::End => break,
                Row::Header => unbroken = false,
                Row::Sample => {
                    let start = self.lines.len();
                    let complete = self.sample(&row, &table, &columns, &mut numbers, (path, start == first))?;
                    let same = |&column: &usize| same_text(&row[column], &previous[column]);
                    if complete && !(unbroken && columns.breaks.iter().all(same)) {
                        let file = path.as_os_str().to_string_lossy();
                        let group = columns.group.map_or(file.as_bytes(), |column| &row[column]);
                        let group = self.groups.number(group, String::new);
                        let group = group.with_context(|| format!("line {}, the group", table.line()))?;
                        self.stretches.push(Stretch { start, file: self.files.len(), group });
                    }
                    unbroken = complete;
                    std::mem::swap(&mut row, &mut previous);
                }
            }
        }
        ensure!(self.lines.len() > first, "it has a header, but no complete sample below it");
        self.files.push(path.to_owned());
        numbers.finish()
    }

    /// Keeps a row's values and label. Returns false for one that lacks a value and may be skipped.
    fn sample(
        &mut self,
        row: &ByteRecord,
        table: &Table,
        columns: &Columns,
        numbers: &mut Numbers,
        (path, is_first): (&Path, bool),
    ) -> Result<bool> {
        let (line, start) = (table.line(), self.values.len());
        let place = |column: usize| format!("line {line}, column {}", quoted(table.heading(column)));
        let units = if is_first { "; if that row holds units, remove it" } else { "" };
        ensure!(start < MAX_VALUES, "line {line} is beyond the limit of {MAX_VALUES} values; split the recording");
        self.values.try_reserve(columns.values.len()).with_context(|| format!("no memory for line {line}"))?;
        for &column in &columns.values {
            match numbers.parse(&row[column], line) {
                Ok(Some(value)) => self.values.push(value),
                Ok(None) if self.names.recording.skip_missing => {
                    self.values.truncate(start);
                    self.incomplete += 1;
                    return Ok(false);
                }
                Ok(None) => {
                    bail!(
                        "{}: the value is missing; fill it in, or leave such rows out with --skip-missing{units}",
                        place(column)
                    )
                }
                Err(error) => bail!("{}: {error}{units}", place(column)),
            }
        }
        if let Some(column) = columns.label {
            let label = self.spellings.number(&row[column], || format!("{}, line {line}", path.display()));
            self.labels.push(label.with_context(|| place(column))?);
        }
        self.lines.push(line.try_into().context("it has too many lines")?);
        Ok(true)
    }

    /// Finds the columns in one file, and settles the usual ones for the model to remember.
    fn columns(&mut self, table: &Table, path: &Path) -> Result<Columns> {
        let (names, asked) = (&mut self.names, &self.asked.recording);
        ensure!(!names.channels.is_empty(), "name the input columns with --channels; {}", table.describe());
        let mut values: Vec<usize> =
            names.channels.iter().map(|name| table.column(name, "--channels")).try_collect()?;
        ensure!(values.iter().all_unique(), "--channels names a column twice");

        let recording = &mut names.recording;
        let usual = |name: &str| -> Result<_> {
            let found = table.optional(name)?.filter(|column| !values.contains(column));
            Ok(found.map(|column| table.heading(column).to_owned()))
        };
        if recording.label_column.is_none() && recording.target_columns.is_empty() {
            recording.label_column = usual(USUAL_LABEL)?;
        }
        if recording.segment_columns.is_empty() {
            recording.segment_columns.extend(usual(USUAL_SEGMENT)?);
        }

        let mut find = |names: &[String], is_asked: bool, option: &str| -> Result<Vec<usize>> {
            let mut found = Vec::new();
            for name in names {
                match table.optional(name)? {
                    None if !is_asked => {
                        self.remarks.push(format!("{} has no column {}", path.display(), quoted(name)))
                    }
                    _ => found.push(table.column(name, option)?),
                }
            }
            Ok(found)
        };
        let label = find(recording.label_column.as_slice(), asked.label_column.is_some(), "--label-column")?.pop();
        let group = find(recording.group_column.as_slice(), asked.group_column.is_some(), "--group")?.pop();
        let mut breaks = find(&recording.segment_columns, !asked.segment_columns.is_empty(), "--segment")?;
        let mut targets = find(&recording.target_columns, !asked.target_columns.is_empty(), "--targets")?;
        if targets.len() < recording.target_columns.len() {
            targets.clear();
        }
        let truth = (label.is_some(), targets.len());
        ensure!(*self.truth.get_or_insert(truth) == truth, "only some of the recordings have labels; read them apart");
        breaks.extend(group);
        values.extend(targets);
        Ok(Columns { values, label, group, breaks })
    }
}

fn same_text(one: &[u8], other: &[u8]) -> bool {
    one == other || fold(&String::from_utf8_lossy(one)) == fold(&String::from_utf8_lossy(other))
}
