//! A search's folder. Each heat is written once and in one step, so any number of processes may share it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use icelet_base::files;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Design, Entrant, Limits, Plan};

/// The most bytes in one of the folder's records, and in one of its models.
const MAX_RECORD: u64 = 1 << 24;
const MAX_MODEL: u64 = 1 << 28;
const AGENDA: &str = "search.json";

/// What a search was asked, and the heats that follow from that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agenda {
    /// What was asked.
    pub plan: Plan,
    /// The entrants of each heat.
    pub heats: Vec<Vec<Entrant>>,
}

/// What came of one heat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    /// For each entrant, the epochs that it ran and its best score in floating point.
    pub results: Vec<(usize, f64)>,
    /// The winner at each of the formats that no other of its formats beats.
    pub designs: Vec<Design>,
}

/// The folder.
pub struct Store {
    folder: PathBuf,
    /// Its search.
    pub agenda: Agenda,
}

impl Store {
    /// Opens the search in `folder`, which must be of this plan, or starts one there with the heats that `draw` gives.
    pub fn resume_or_start(
        folder: &Path,
        plan: &Plan,
        draw: impl FnOnce() -> Result<Vec<Vec<Entrant>>>,
    ) -> Result<Self> {
        if !folder.join(AGENDA).exists() {
            let is_hidden = |entry: &std::fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
            let is_used = folder.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| !is_hidden(&entry)));
            // Another shard may have started in between.
            ensure!(
                !is_used || folder.join(AGENDA).exists(),
                "{} holds other files; choose a new or empty folder",
                folder.display()
            );
            let agenda = Agenda { plan: plan.clone(), heats: draw()? };
            if !folder.join(AGENDA).exists() {
                write(&folder.join(AGENDA), &agenda)?;
            }
        }
        let store = Self::open(folder)?;
        let differing = differences(&store.agenda.plan, plan)?;
        ensure!(
            differing.is_empty(),
            "{} holds a search with other settings ({differing}); choose another folder",
            folder.display()
        );
        Ok(store)
    }

    /// Opens the search in `folder`.
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self { folder: folder.to_owned(), agenda: read(&folder.join(AGENDA))? })
    }

    /// Copies in the heats that another folder of the same search has, and this one lacks.
    pub fn merge(&self, other: &Self) -> Result<()> {
        let is_same =
            self.agenda.heats == other.agenda.heats && differences(&self.agenda.plan, &other.agenda.plan)?.is_empty();
        ensure!(is_same, "{} is not a part of the same search", other.folder.display());
        for index in self.missing().into_iter().filter(|&index| other.heat_path(index).exists()) {
            let heat = other.heat(index)?;
            for design in &heat.designs {
                files::write(&self.model_path(design), files::read(&other.model_path(design), MAX_MODEL)?)?;
            }
            self.finish(index, &heat)?;
        }
        Ok(())
    }

    /// The heats that are not done.
    pub fn missing(&self) -> Vec<usize> {
        (0..self.agenda.heats.len()).filter(|&index| !self.heat_path(index).exists()).collect()
    }

    /// The designs of every heat, all of which must be done.
    pub fn designs(&self) -> Result<Vec<Design>> {
        (0..self.agenda.heats.len()).map(|index| Ok(self.heat(index)?.designs)).flatten_ok().collect()
    }

    /// Where a design's model is.
    pub fn model_path(&self, design: &Design) -> PathBuf {
        self.folder.join("models").join(format!("{}.icelet", design.name))
    }

    /// Records a heat whose models are saved.
    pub(super) fn finish(&self, index: usize, heat: &Heat) -> Result<()> {
        write(&self.heat_path(index), heat)
    }

    fn heat(&self, index: usize) -> Result<Heat> {
        let (path, heat) = (self.heat_path(index), read::<Heat>(&self.heat_path(index))?);
        let is_plain = |design: &Design| design.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        ensure!(heat.designs.iter().all(is_plain), "{} is damaged; remove it and search again", path.display());
        Ok(heat)
    }

    fn heat_path(&self, index: usize) -> PathBuf {
        self.folder.join("heats").join(format!("{index:03}.json"))
    }
}

/// The names of the settings that differ. The least score is not among them, since no heat depends on it.
fn differences(held: &Plan, asked: &Plan) -> Result<String> {
    let asked = Plan { limits: Limits { score: held.limits.score, ..asked.limits }, ..asked.clone() };
    let (held, asked) = (serde_json::to_value(held)?, serde_json::to_value(asked)?);
    let differing = asked.as_object().into_iter().flatten().filter(|(key, value)| held[key.as_str()] != **value);
    Ok(differing.map(|(key, _)| key).join(", "))
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = files::read(path, MAX_RECORD)?;
    serde_json::from_slice(&bytes).with_context(|| format!("{} is damaged; remove it and search again", path.display()))
}

fn write(path: &Path, record: &impl Serialize) -> Result<()> {
    files::write(path, serde_json::to_string_pretty(record)? + "\n")
}
