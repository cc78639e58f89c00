//! What a model remembers of its data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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
}
