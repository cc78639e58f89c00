//! Cuts the gathered samples into windows.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use ndarray::{Array2, Array3, ArrayView2, s};

use super::labels::Classes;
use super::{Reader, Stretch};
use crate::data::{DataSet, MAX_VALUES, Origins};

impl Reader<'_> {
    /// The windows of every file that was added.
    pub fn finish(mut self) -> Result<DataSet> {
        let window = self.names.recording.window.context("give the samples in one input with --window")?;
        let hop = self.names.recording.hop.unwrap_or(window);
        ensure!(window > 0 && hop > 0, "a window and a hop are at least one sample long");
        let classes = self.classes()?;
        let runs = self.runs(classes.as_ref());
        let (channels, width) = (self.names.channels.len(), self.values.len() / self.lines.len());

        let starts_in = |run: &Range<usize>| (run.start..(run.end + 1).saturating_sub(window)).step_by(hop);
        let count: usize = runs.iter().map(|(run, _)| starts_in(run).len()).sum();
        let longest = runs.iter().map(|(run, _)| run.len()).max().unwrap_or(0);
        ensure!(count > 0, "no window of {window} samples fits: the longest unbroken stretch has {longest}");
        let per_window = (window * width).max(classes.as_ref().map_or(0, |classes| classes.names.len()));
        ensure!(
            count.saturating_mul(per_window) <= MAX_VALUES,
            "{count} windows of {window} samples are beyond the limit of {MAX_VALUES} values; use a longer --hop"
        );
        let starts =
            runs.iter().flat_map(|(run, stretch)| starts_in(run).map(move |start| (start, *stretch))).collect_vec();

        let samples = ArrayView2::from_shape((self.lines.len(), width), &self.values)?;
        let cut = |columns: Range<usize>| {
            let mut windows = Array3::zeros((count, window, columns.len()));
            for (mut each, &(start, _)) in windows.outer_iter_mut().zip(&starts) {
                each.assign(&samples.slice(s![start..start + window, columns.clone()]));
            }
            windows.into_dyn()
        };
        let mut set = DataSet { windowed: true, ..DataSet::new(cut(0..channels)) };
        let (group_names, group_of) = self.groups.groups();
        set.group_names = group_names;
        set.groups = Some(starts.iter().map(|(_, stretch)| group_of[stretch.group as usize]).collect());
        let origins = starts.iter().map(|&(start, stretch)| (stretch.file, self.lines[start])).collect();

        let unlabelled = self.lines.len() - runs.iter().map(|(run, _)| run.len()).sum::<usize>();
        if width > channels {
            set.labels = Some(cut(channels..width));
            self.names.labels = self.names.recording.target_columns.clone();
        } else if let Some(classes) = classes {
            let mut shares = Array2::<f32>::zeros((count, classes.names.len()));
            for (mut shares, &(start, _)) in shares.outer_iter_mut().zip(&starts) {
                let labels = self.labels[start..start + window].iter();
                labels.filter_map(|&label| classes.of[label as usize]).for_each(|class| shares[class] += 1.0);
            }
            set.labels = Some((shares / window as f32).into_dyn());
            self.names.labels = classes.names;
        }
        for (left_out, why) in [(unlabelled, "whose label is dropped or empty"), (self.incomplete, "that lack a value")]
        {
            self.remarks.extend((left_out > 0).then(|| format!("left out {left_out} samples {why}")));
        }
        let origins = Origins { files: self.files, starts: origins };
        Ok(DataSet { names: self.names, origins, remarks: self.remarks, ..set })
    }

    fn classes(&self) -> Result<Option<Classes>> {
        self.spellings.check_asked(self.asked)?;
        (!self.spellings.is_blank()).then(|| self.spellings.classes(&self.names)).transpose()
    }

    /// The stretches, parted where samples are left out.
    fn runs(&self, classes: Option<&Classes>) -> Vec<(Range<usize>, &Stretch)> {
        let kept = |&sample: &usize| classes.is_none_or(|classes| classes.of[self.labels[sample] as usize].is_some());
        let ends = self.stretches.iter().skip(1).map(|next| next.start).chain([self.lines.len()]);
        let mut runs = Vec::new();
        for (stretch, end) in self.stretches.iter().zip(ends) {
            let mut from = stretch.start;
            while let Some(start) = (from..end).find(kept) {
                from = (start..end).find(|sample| !kept(sample)).unwrap_or(end);
                runs.push((start..from, stretch));
            }
        }
        runs
    }
}
