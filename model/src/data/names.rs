//! What a model remembers of its data.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// The user's names for channels and labels, and how a recording becomes inputs. Whatever is empty is not known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Names {
    /// The input channels, in order. In a recording, these are column headings.
    pub channels: Vec<String>,
    /// The outputs, in order.
    pub labels: Vec<String>,
    /// How a CSV recording is cut into labelled windows.
    pub recording: Recording,
}

/// How a CSV recording, with one sample a row, is cut into labelled windows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recording {
    /// The column that holds each sample's label.
    pub label_column: Option<String>,
    /// Instead of a label, the columns of numbers that the model should give at each sample.
    pub target_columns: Vec<String>,
    /// No window spans a change in any of these columns.
    pub segment_columns: Vec<String>,
    /// The column that names the animal or person. Without it, each file is one.
    pub group_column: Option<String>,
    /// Labels that count as another.
    pub merge: BTreeMap<String, String>,
    /// Labels whose samples are left out. No window spans them.
    pub drop: Vec<String>,
    /// The samples in a window.
    pub window: Option<usize>,
    /// The samples from one window's start to the next one's. Without it, windows follow each other.
    pub hop: Option<usize>,
    /// Samples that lack a value are left out, like dropped ones, rather than refused.
    pub skip_missing: bool,
    /// For a file whose own numbers leave that open. It belongs to the file, so no model remembers it.
    #[serde(skip)]
    pub decimal: Option<DecimalMark>,
}

/// What separates a number's whole part from its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl Names {
    /// These names, with each one that is not known taken from `other`.
    pub fn or(&self, other: &Self) -> Self {
        fn either<T: Clone + Default + PartialEq>(own: &T, other: &T) -> T {
            if *own == T::default() { other } else { own }.clone()
        }
        let (own, others) = (&self.recording, &other.recording);
        let recording = Recording {
            label_column: either(&own.label_column, &others.label_column),
            target_columns: either(&own.target_columns, &others.target_columns),
            segment_columns: either(&own.segment_columns, &others.segment_columns),
            group_column: either(&own.group_column, &others.group_column),
            merge: others.merge.clone().into_iter().chain(own.merge.clone()).collect(),
            drop: others.drop.iter().chain(&own.drop).unique().cloned().collect(),
            window: own.window.or(others.window),
            hop: own.hop.or(others.hop),
            skip_missing: own.skip_missing || others.skip_missing,
            decimal: own.decimal,
        };
        Self {
            channels: either(&self.channels, &other.channels),
            labels: either(&self.labels, &other.labels),
            recording,
        }
    }

    /// The name of one of `count` outputs: the user's, or else its index.
    pub fn label(&self, index: usize, count: usize) -> String {
        if self.labels.len() == count { self.labels[index].clone() } else { index.to_string() }
    }
}

/// One spelling for texts that a person takes to be the same: `Grazing` and ` grazing.`, or `7` and `7.0`.
pub fn fold(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\0' || c == '\u{feff}');
    match text.split_once(['.', ',']) {
        Some((whole, zeros)) if whole.parse::<i64>().is_ok() && zeros.len() < 3 && zeros.bytes().all(|b| b == b'0') => {
            whole
        }
        _ => text.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(text),
    }
    .to_owned()
}

/// A user's text in a message: short, on one line, and harmless to a terminal.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    format!("`{start}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}

/// The first of several such texts.
pub fn listed(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut texts = texts.into_iter().map(|text| quoted(text.as_ref()));
    match texts.by_ref().take(24).join(", ") {
        first if first.is_empty() => "none".into(),
        first if texts.next().is_some() => first + " and more",
        all => all,
    }
}
