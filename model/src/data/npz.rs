//! NumPy's `.npz` archives. Entries are read only on demand, and never written to disk.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use ndarray::{Array1, ArrayD};
use zip::ZipArchive;

use super::names::listed;
use super::npy::{self, Contents};
use super::{DataSet, Real};

/// The names under which a data set keeps each of its parts, in any letter case.
const INPUTS: &[&str] = &["x", "arr_0"];
const LABELS: &[&str] = &["y", "labels", "arr_1"];
const GROUPS: &[&str] = &["groups", "group", "subject"];

/// An archive of named arrays.
pub struct Npz {
    path: PathBuf,
    archive: ZipArchive<BufReader<File>>,
    names: Vec<String>,
}

impl Npz {
    /// Reads the list of arrays.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let damaged = || format!("{} is cut short, damaged or not an .npz archive", path.display());
        let archive = ZipArchive::new(BufReader::new(file)).with_context(damaged)?;
        let names = archive.file_names().map_ok(|name| name.trim_end_matches(".npy").to_owned());
        let names: Vec<String> = names.try_collect().with_context(damaged)?;
        if names.iter().any(|name| name == "[Content_Types].xml" || name == "content.xml") {
            bail!("{} is a spreadsheet; save it as CSV", path.display());
        }
        Ok(Self { path: path.to_owned(), archive, names })
    }

    /// The names of its arrays.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The array of that name, if there is one.
    pub fn optional<T: Real>(&mut self, name: &str) -> Result<Option<ArrayD<T>>> {
        self.entry(&[name], |bytes| npy::numbers(bytes)).with_context(|| self.path.display().to_string())
    }

    /// The array of that name.
    pub fn array<T: Real>(&mut self, name: &str) -> Result<ArrayD<T>> {
        self.optional(name)?.with_context(|| format!("{}: {}", self.path.display(), self.lacks(name)))
    }

    /// The labels alone.
    pub(super) fn labels(&mut self) -> Result<ArrayD<f32>> {
        self.part(LABELS)
    }

    /// `x`, and those of `y`, `groups`, `channel_names` and `label_names` that are there.
    pub(super) fn data_set(&mut self) -> Result<DataSet> {
        let mut set = DataSet::new(self.part(INPUTS)?);
        set.names.channels = self.texts(&["channel_names"])?.unwrap_or_default();
        set.names.labels = self.texts(&["label_names"])?.unwrap_or_default();
        set.labels = self.entry(LABELS, |bytes| npy::read(bytes))?.map(|labels| match labels {
            Contents::Numbers(labels) => labels,
            Contents::Texts(labels) => {
                let (classes, names) = numbered(&labels);
                set.names.labels = names;
                classes.into_iter().map(|class| class as f32).collect::<Array1<_>>().into_dyn()
            }
        });
        if let Some(groups) = self.texts(GROUPS)? {
            let (groups, names) = numbered(&groups);
            (set.groups, set.group_names) = (Some(groups), names);
        }
        Ok(set)
    }

    /// The array with one of these names, or else the only array.
    fn part(&mut self, names: &[&str]) -> Result<ArrayD<f32>> {
        let only = self.names.iter().exactly_one().ok().cloned();
        let found = self.entry(&[names, only.as_deref().as_slice()].concat(), |bytes| npy::numbers(bytes))?;
        found.with_context(|| self.lacks(names[0]))
    }

    /// A list of names, which may be numbers.
    fn texts(&mut self, names: &[&str]) -> Result<Option<Vec<String>>> {
        Ok(self.entry(names, |bytes| npy::read::<f64>(bytes))?.map(|contents| match contents {
            Contents::Numbers(numbers) => numbers.iter().map(f64::to_string).collect(),
            Contents::Texts(texts) => texts,
        }))
    }

    fn entry<T>(&mut self, names: &[&str], read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<Option<T>> {
        let position = |wanted: &&str| self.names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let Some(index) = names.iter().find_map(position) else { return Ok(None) };
        let entry = self.archive.by_index(index).map_err(anyhow::Error::from);
        entry.and_then(|mut entry| read(&mut entry)).map(Some).with_context(|| format!("array `{}`", self.names[index]))
    }

    fn lacks(&self, name: &str) -> String {
        format!("it has no array named `{name}` (it has {})", listed(&self.names))
    }
}

/// Each text's index among the distinct texts, and those, sorted.
fn numbered(texts: &[String]) -> (Vec<usize>, Vec<String>) {
    let distinct: Vec<String> = texts.iter().unique().sorted().cloned().collect();
    (texts.iter().map(|text| distinct.partition_point(|other| other < text)).collect(), distinct)
}
