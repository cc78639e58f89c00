//! Training Tsetlin machines.
//!
//! An example teaches its own class and one rival. Once those are drawn no class depends on another, so each class
//! runs its whole epoch as one task: its automata stay in cache, and the result is the same on any number of threads.

mod automata;
mod team;

use anyhow::{Result, ensure};
use icelet_base::Progress;
use icelet_model::tsetlin::{Booleaniser, Machine, Rules, literal_holds};
use ndarray::ArrayViewD;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use automata::Block;
use team::{Forgetting, Team};

/// How many lessons a class takes between two reports of progress.
const LESSONS_PER_REPORT: usize = 1024;

/// The machine to train, and how.
#[derive(Clone, Debug)]
pub struct Options {
    /// Clauses for each class. They vote for and against in turn.
    pub clauses: usize,
    /// The threshold, the specificity and the seed.
    pub rules: Rules,
    /// Each clause learns a whole-number weight.
    pub weighted: bool,
    /// The most literals that a clause may include.
    pub literal_budget: Option<usize>,
}

/// A machine in training.
pub struct Trainer {
    booleaniser: Booleaniser,
    options: Options,
    /// For each example, the literals that are false of it.
    absent: Vec<Block>,
    labels: Vec<usize>,
    teams: Vec<Team>,
    forgetting: Forgetting,
    random: ChaCha8Rng,
}

impl Trainer {
    /// Starts on `data`, which has one example per row, and a label below `classes` for each.
    pub fn new(
        booleaniser: Booleaniser,
        data: ArrayViewD<f32>,
        labels: &[usize],
        classes: usize,
        options: Options,
    ) -> Result<Self> {
        let features = booleaniser.features();
        Machine::check_shape(features, classes, options.clauses)?;
        options.rules.check()?;
        ensure!(classes >= 2, "the labels name only one class; a machine needs at least two to learn from");
        ensure!(options.literal_budget != Some(0), "a clause needs a budget of at least one literal");
        let inputs = booleaniser.encode(data)?;
        let labelled = labels.len() == inputs.len() && labels.iter().all(|&label| label < classes);
        ensure!(labelled, "give each of the {} examples a label below {classes}", inputs.len());

        let absent = inputs.par_iter().flat_map_iter(|beats| {
            let packed = booleaniser.features_of(beats);
            Block::pack(2 * features, |literal| !literal_holds(&packed, features, literal as u32))
        });
        let mut random = ChaCha8Rng::seed_from_u64(options.rules.seed);
        Ok(Self {
            absent: absent.collect(),
            labels: labels.to_vec(),
            teams: (0..classes).map(|_| Team::new(2 * features, &options, random.random())).collect(),
            forgetting: Forgetting::new(2 * features, options.rules.specificity, &mut random),
            booleaniser,
            options,
            random,
        })
    }

    /// The units of [`Progress`] in an epoch.
    pub fn epoch_units(&self) -> u64 {
        2 * self.labels.len() as u64
    }

    /// Learns from every example once, in a shuffled order.
    pub fn epoch(&mut self, progress: &dyn Progress) {
        let (classes, blocks) = (self.teams.len(), self.absent.len() / self.labels.len());
        let mut order: Vec<usize> = (0..self.labels.len()).collect();
        order.shuffle(&mut self.random);
        let mut lessons = vec![Vec::new(); classes];
        for example in order {
            let (label, absent) = (self.labels[example], &self.absent[example * blocks..][..blocks]);
            lessons[label].push((absent, true));
            lessons[(label + self.random.random_range(1..classes)) % classes].push((absent, false));
        }
        self.teams.par_iter_mut().zip(lessons).for_each(|(team, lessons)| {
            for lessons in lessons.chunks(LESSONS_PER_REPORT) {
                team::study(team, lessons, &self.options, &self.forgetting);
                progress.advance(lessons.len() as u64);
            }
        });
    }

    /// The machine as it now stands. Its sums are not clamped, which would only make ties.
    pub fn machine(&self) -> Result<Machine> {
        let classes = self.teams.iter().map(|team| team.clauses(self.options.literal_budget)).collect();
        Machine::new(self.booleaniser.clone(), classes, None)
    }
}
