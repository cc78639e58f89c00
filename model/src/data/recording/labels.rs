//! From the texts in a column to classes or groups.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use crate::data::Names;
use crate::data::names::{fold, listed, quoted};

/// The most different texts in a column of labels or groups.
const MAX_TEXTS: usize = 1 << 16;
/// The most classes that are taken from a recording unasked.
const MAX_CLASSES: usize = 256;

/// The different texts of a column, numbered as they come.
#[derive(Default)]
pub struct Spellings {
    numbers: HashMap<Vec<u8>, u32>,
    all: Vec<Spelling>,
    latest: u32,
}

struct Spelling {
    bytes: Vec<u8>,
    text: String,
    folded: String,
    count: usize,
    /// Where it first stands.
    place: String,
}

/// What becomes of each spelling of a label.
pub struct Classes {
    pub names: Vec<String>,
    /// By spelling. `None` is a sample to leave out.
    pub of: Vec<Option<usize>>,
}

impl Spellings {
    /// Counts one use of a text, and returns its number.
    pub fn number(&mut self, bytes: &[u8], place: impl FnOnce() -> String) -> Result<u32> {
        if self.all.get(self.latest as usize).is_none_or(|latest| latest.bytes != bytes) {
            self.latest = match self.numbers.get(bytes) {
                Some(&number) => number,
                None => self.add(bytes, place())?,
            };
        }
        self.all[self.latest as usize].count += 1;
        Ok(self.latest)
    }

    fn add(&mut self, bytes: &[u8], place: String) -> Result<u32> {
        ensure!(self.all.len() < MAX_TEXTS, "it has more than {MAX_TEXTS} different texts; is it the right column?");
        let text = str::from_utf8(bytes).ok().context("the text is not UTF-8; save the file as CSV in UTF-8")?;
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\0').to_owned();
        ensure!(text.len() <= 1024 && !text.contains('\n'), "{} is not one short line of text", quoted(&text));
        self.numbers.insert(bytes.to_vec(), self.all.len() as u32);
        self.all.push(Spelling { bytes: bytes.to_vec(), folded: fold(&text), text, count: 0, place });
        Ok(self.all.len() as u32 - 1)
    }

    /// Whether no cell holds anything.
    pub fn is_blank(&self) -> bool {
        self.all.iter().all(|spelling| spelling.text.is_empty())
    }

    /// The different groups, and each spelling's index among them.
    pub fn groups(&self) -> (Vec<String>, Vec<usize>) {
        let distinct = self.all.iter().unique_by(|spelling| &spelling.folded).collect_vec();
        let index: HashMap<_, _> = distinct.iter().enumerate().map(|(index, first)| (&first.folded, index)).collect();
        (
            distinct.iter().map(|first| first.text.clone()).collect(),
            self.all.iter().map(|one| index[&one.folded]).collect(),
        )
    }

    /// Refuses a label that the user asks to merge or drop and that is nowhere, since that is a typing slip.
    pub fn check_asked(&self, asked: &Names) -> Result<()> {
        let targets = asked.recording.merge.values().map(|name| fold(name)).collect_vec();
        for name in asked.recording.merge.keys().chain(&asked.recording.drop) {
            let folded = fold(name);
            if !targets.contains(&folded) && !self.all.iter().any(|spelling| spelling.folded == folded) {
                let present = self.all.iter().map(|spelling| &spelling.text).unique().sorted();
                bail!("no sample has the label {} (--merge, --drop); the labels are {}", quoted(name), listed(present));
            }
        }
        Ok(())
    }

    /// Merges and drops labels. The classes are `names.labels`, or else those that are left, in order.
    pub fn classes(&self, names: &Names) -> Result<Classes> {
        let merge: HashMap<_, _> = names.recording.merge.iter().map(|(from, to)| (fold(from), to)).collect();
        for (from, to) in &names.recording.merge {
            let onward = merge.get(&fold(to)).is_some_and(|next| fold(next) != fold(to));
            ensure!(
                !onward,
                "--merge turns {} into {}, which is itself merged; name the last",
                quoted(from),
                quoted(to)
            );
        }
        let dropped = names.recording.drop.iter().map(|name| fold(name)).chain([String::new()]).collect_vec();
        let kept = |spelling: &Spelling| {
            let name = merge.get(&spelling.folded).map_or(&spelling.text, |&name| name);
            (!dropped.contains(&spelling.folded) && !dropped.contains(&fold(name))).then(|| name.clone())
        };
        let classes = if names.labels.is_empty() {
            let commonest_first = self.all.iter().sorted_by_key(|spelling| Reverse(spelling.count));
            let found = commonest_first.filter_map(kept).unique_by(|name| fold(name));
            let found = found.sorted_by_cached_key(|name| (fold(name).parse::<i64>().ok(), fold(name))).collect_vec();
            ensure!(
                found.len() <= MAX_CLASSES,
                "it has {} different labels; for a column of measurements, use --targets",
                found.len()
            );
            found
        } else {
            names.labels.clone()
        };
        let index: HashMap<_, _> = classes.iter().enumerate().map(|(index, name)| (fold(name), index)).collect();
        ensure!(index.len() == classes.len(), "--classes names a class twice");
        let class = |spelling: &Spelling| {
            let known = |name: String| {
                index.get(&fold(&name)).copied().with_context(|| {
                    let (name, classes) = (quoted(&name), listed(&classes));
                    format!("the label {name} ({}) is not among {classes}; use --merge or --drop", spelling.place)
                })
            };
            kept(spelling).map(known).transpose()
        };
        Ok(Classes { of: self.all.iter().map(class).try_collect()?, names: classes })
    }
}
