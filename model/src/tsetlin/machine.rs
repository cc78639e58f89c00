//! The machine and its golden inference.

use anyhow::{Result, ensure};
use itertools::Itertools;
use ndarray::ArrayViewD;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use super::{
    Booleaniser, MAX_AUTOMATA, MAX_CLASSES, MAX_CLAUSES, MAX_FEATURES, MAX_WEIGHT, batch, literal_holds, split_literal,
};
use crate::golden::{BeatFormat, LayerSummary};
use crate::{Golden, fixed};

/// A conjunction of literals, and the votes that it casts when all are true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clause {
    /// The included literals, ascending: a feature's index, or for its negation that plus the number of features.
    pub literals: Vec<u32>,
    /// +1 or -1 in a plain machine.
    pub weight: i32,
}

impl Clause {
    /// Whether it can ever change a sum. An empty clause gives 0.
    pub fn counts(&self) -> bool {
        self.weight != 0 && !self.literals.is_empty()
    }

    /// Its output for `features` features packed eight to a byte.
    pub fn fires(&self, packed: &[u8], features: usize) -> bool {
        !self.literals.is_empty() && self.literals.iter().all(|&literal| literal_holds(packed, features, literal))
    }
}

/// A trained Tsetlin machine. One step of its input is one example; the answer is each class's sum, then the winner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Machine {
    booleaniser: Booleaniser,
    classes: Vec<Vec<Clause>>,
    threshold: Option<u32>,
    input: BeatFormat,
    output: BeatFormat,
}

/// Making one.
impl Machine {
    /// A machine of equally many clauses for each class. Sums are clamped to `threshold` before the winner is chosen.
    pub fn new(booleaniser: Booleaniser, classes: Vec<Vec<Clause>>, threshold: Option<u32>) -> Result<Self> {
        booleaniser.check()?;
        let (features, clauses) = (booleaniser.features(), classes.first().map_or(0, Vec::len));
        Self::check_shape(features, classes.len(), clauses)?;
        ensure!(classes.iter().all(|class| class.len() == clauses), "its classes differ in their number of clauses");
        ensure!(threshold != Some(0), "its threshold is 0; give one of at least 1, or none");
        for Clause { literals, weight } in classes.iter().flatten() {
            ensure!(weight.unsigned_abs() <= MAX_WEIGHT, "a clause has weight {weight}; the limit is ±{MAX_WEIGHT}");
            let inside = literals.last().is_none_or(|&last| (last as usize) < 2 * features);
            ensure!(inside && literals.is_sorted_by(|a, b| a < b), "a clause's literals are out of order or range");
        }
        // Empty clauses are counted too, as learning may fill them.
        let (least, most) = sum_range(classes.iter().map(|class| class.iter().map(|clause| clause.weight)));
        let bits = [least, most, classes.len() as i64 - 1].map(fixed::signed_bits).into_iter().fold(2, u32::max);
        ensure!(bits <= 32, "a class's weights add up to more than 32 bits");
        let (input, output) = (booleaniser.beat_format(), BeatFormat::uniform(classes.len() + 1, bits, 1.0));
        Ok(Self { booleaniser, classes, threshold, input, output })
    }

    /// Refuses a shape beyond the limits, before anything of that size is made.
    pub fn check_shape(features: usize, classes: usize, clauses: usize) -> Result<()> {
        ensure!((1..=MAX_FEATURES).contains(&features), "it has {features} features; use 1 to {MAX_FEATURES}");
        ensure!((1..=MAX_CLASSES).contains(&classes), "it has {classes} classes; use 1 to {MAX_CLASSES}");
        ensure!(
            (1..=MAX_CLAUSES).contains(&clauses.saturating_mul(classes)),
            "it has {clauses} clauses for each of {classes} classes; use 1 to {MAX_CLAUSES} in all"
        );
        let automata = (classes * clauses) as u64 * 2 * features as u64;
        ensure!(automata <= MAX_AUTOMATA, "it has {automata} automata; the limit is {MAX_AUTOMATA}");
        Ok(())
    }

    /// A machine whose clauses each have about `literals` random literals, to size hardware before training.
    pub fn random(
        booleaniser: Booleaniser,
        classes: usize,
        clauses: usize,
        literals: usize,
        largest_weight: u16,
        seed: u64,
    ) -> Result<Self> {
        const MAX_INCLUDES: usize = 1 << 26;
        let (features, mut random) = (booleaniser.features(), ChaCha8Rng::seed_from_u64(seed));
        Self::check_shape(features, classes, clauses)?;
        let literals = literals.min(features);
        ensure!(classes * clauses * literals <= MAX_INCLUDES, "it would have more than {MAX_INCLUDES} includes");
        let mut clause = |index: usize| {
            let count = random.random_range(literals.div_ceil(2)..=literals * 3 / 2).min(features);
            let chosen = rand::seq::index::sample(&mut random, features, count).into_iter();
            let literals = chosen.map(|feature| (feature + features * usize::from(random.random::<bool>())) as u32);
            let (literals, magnitude) =
                (literals.sorted().collect(), i32::from(random.random_range(1..=largest_weight.max(1))));
            Clause { literals, weight: if index.is_multiple_of(2) { magnitude } else { -magnitude } }
        };
        let classes = (0..classes).map(|_| (0..clauses).map(&mut clause).collect()).collect();
        Self::new(booleaniser, classes, None)
    }

    /// A plain machine of empty clauses, for a learning core to start from.
    pub fn blank(booleaniser: Booleaniser, classes: usize, clauses: usize) -> Result<Self> {
        Self::random(booleaniser, classes, clauses, 0, 1, 0)
    }

    /// The same clauses behind another booleaniser, which must make as many features.
    pub fn with_booleaniser(self, booleaniser: Booleaniser) -> Result<Self> {
        let (made, wanted) = (booleaniser.features(), self.features());
        ensure!(made == wanted, "that booleanisation makes {made} features, but the machine has {wanted}");
        Self::new(booleaniser, self.classes, self.threshold)
    }

    /// The same machine with another clamp on its sums.
    pub fn with_threshold(self, threshold: Option<u32>) -> Result<Self> {
        Self::new(self.booleaniser, self.classes, threshold)
    }
}

/// Looking at one.
impl Machine {
    /// How values become features.
    pub fn booleaniser(&self) -> &Booleaniser {
        &self.booleaniser
    }

    /// The Boolean features in an input.
    pub fn features(&self) -> usize {
        self.booleaniser.features()
    }

    /// The clauses of each class.
    pub fn classes(&self) -> &[Vec<Clause>] {
        &self.classes
    }

    /// The clauses that each class has.
    pub fn clauses_per_class(&self) -> usize {
        self.classes[0].len()
    }

    /// The clamp on the sums.
    pub fn threshold(&self) -> Option<u32> {
        self.threshold
    }

    /// The included literals, over all clauses.
    pub fn includes(&self) -> usize {
        self.classes.iter().flatten().map(|clause| clause.literals.len()).sum()
    }

    /// The largest magnitude of a weight that counts, and at least 1.
    pub fn largest_weight(&self) -> u32 {
        let counting = self.classes.iter().flatten().filter(|clause| clause.counts());
        counting.map(|clause| clause.weight.unsigned_abs()).fold(1, u32::max)
    }
}

/// Running one.
impl Machine {
    /// The input beats for data that has one example per row of its first axis.
    pub fn encode(&self, data: ArrayViewD<f32>) -> Result<Vec<Vec<i64>>> {
        self.booleaniser.encode(data)
    }

    /// The winning class in the output beats for one example.
    pub fn class_of(output: &[i64]) -> i64 {
        output.last().copied().unwrap_or_default()
    }

    /// Each class's sum of votes, unclamped, for packed features.
    pub fn sums(&self, packed: &[u8]) -> Vec<i64> {
        let features = self.features();
        let vote = |clause: &Clause| if clause.fires(packed, features) { i64::from(clause.weight) } else { 0 };
        self.classes.iter().map(|class| class.iter().map(vote).sum()).collect()
    }

    /// The lowest of the classes whose clamped sum is greatest.
    pub fn winner(&self, sums: &[i64]) -> usize {
        let limit = self.threshold.map_or(i64::MAX, i64::from);
        sums.iter().position_min_by_key(|&&sum| -sum.clamp(-limit, limit)).expect("there is a class")
    }

    /// The output beats for these sums.
    pub fn answer(&self, mut sums: Vec<i64>) -> Vec<i64> {
        sums.push(self.winner(&sums) as i64);
        sums
    }

    /// Seeded inputs for checks that have no data. Random bits would leave every long clause false, so each input is
    /// made to satisfy some clauses, and in every other input one of those then misses by a single literal.
    pub fn test_inputs(&self, count: usize, seed: u64) -> Vec<Vec<i64>> {
        let (features, mut random) = (self.features(), ChaCha8Rng::seed_from_u64(seed));
        let clauses = self.classes.iter().flatten().collect_vec();
        let input = |index: usize| {
            let (mut settled, tries) = (vec![None; features], random.random_range(1..=clauses.len().min(256)));
            let chosen = clauses.choose_multiple(&mut random, tries).collect_vec();
            for clause in &chosen {
                let wanted = || clause.literals.iter().map(|&literal| split_literal(features, literal));
                if wanted().all(|(feature, negated)| settled[feature] != Some(negated)) {
                    wanted().for_each(|(feature, negated)| settled[feature] = Some(!negated));
                }
            }
            if let Some(&literal) = chosen[0].literals.choose(&mut random).filter(|_| index % 2 == 1) {
                let (feature, negated) = split_literal(features, literal);
                settled[feature] = Some(negated);
            }
            let bits = settled.into_iter().map(|bit| bit.unwrap_or_else(|| random.random())).collect_vec();
            self.booleaniser.beats_near(&bits)
        };
        (0..count).map(input).collect()
    }
}

impl Golden for Machine {
    fn input(&self) -> &BeatFormat {
        &self.input
    }

    fn output(&self) -> &BeatFormat {
        &self.output
    }

    fn output_beats(&self, steps: usize) -> usize {
        steps * self.output.channels()
    }

    fn infer(&self, beats: &[i64]) -> Vec<i64> {
        let examples = beats.chunks_exact(self.input.channels());
        examples.flat_map(|example| self.answer(self.sums(&self.booleaniser.features_of(example)))).collect()
    }

    fn infer_many(&self, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
        let channels = self.input.channels();
        let examples = inputs.iter().flat_map(|beats| beats.chunks_exact(channels));
        let packed = examples.map(|example| self.booleaniser.features_of(example)).collect_vec();
        let mut answers = batch::sums(self, &packed).into_iter().map(|sums| self.answer(sums));
        inputs.iter().map(|beats| answers.by_ref().take(beats.len() / channels).flatten().collect()).collect()
    }

    fn macs(&self, _steps: usize) -> u64 {
        0
    }

    fn layers(&self) -> Vec<LayerSummary> {
        let layer = |name: &str, kind, weights, formats| LayerSummary { name: name.into(), kind, weights, formats };
        let (classes, clauses) = (self.classes.len(), self.clauses_per_class());
        let (weights, votes) = match self.largest_weight() {
            1 => (0, "votes of ±1".to_owned()),
            largest => (classes * clauses, format!("weights to ±{largest}")),
        };
        let clamp = self.threshold.map_or("unclamped".into(), |threshold| format!("clamped to ±{threshold}"));
        let booleaniser = &self.booleaniser;
        vec![
            layer("features", format!("{} -> {}", booleaniser.values(), self.features()), 0, booleaniser.to_string()),
            layer("clauses", format!("{classes} classes x {clauses}"), self.includes(), "run-length coded".into()),
            layer("votes", format!("winner of {classes}"), weights, format!("{votes}, {clamp}")),
        ]
    }

    /// [`Machine::new`] has checked everything, and reading a file goes through it.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// The least and the most that any class's weights can add up to.
fn sum_range(classes: impl Iterator<Item = impl Iterator<Item = i32>>) -> (i64, i64) {
    let range =
        |(least, most): (i64, i64), weight: i32| (least + i64::from(weight.min(0)), most + i64::from(weight.max(0)));
    classes.map(|weights| weights.fold((0, 0), range)).fold((0, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)))
}
