//! The golden trainer: what the `learning` core's automata must equal after every example, and the beats that drive it.
//!
//! A request is one input sequence: an example's beats, and then perhaps a command.
//!
//! | Request | Answer |
//! |---|---|
//! | the example alone | each class's sum, then the winner, as from any other core |
//! | the example, then its label | the sums of its class and of a rival, before they learn from it |
//! | any example, then [`READ_BACK`] | every state, less 128, in the order of [`Automata::states`] |
//!
//! Beats after the command are ignored, so [`lesson`] and [`read_back`] pad a request to a whole number of steps,
//! from which a host can tell the length of the answer.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Clause, Machine, split_literal};
use crate::Golden;
use crate::golden::{BeatFormat, LayerSummary};

/// The command that asks for the states. Any other byte that is not a label does too.
pub const READ_BACK: i64 = -1;
/// The most classes, as a label is one byte.
pub const MAX_CLASSES: usize = 255;
/// The automata in a word: one byte of features, plain or negated.
pub const WORD: usize = 8;
/// The lowest state that includes its literal.
pub const INCLUDING: u8 = 128;
/// The shifts of the xorshift generator: left, right, left. Its period is 2^64 - 1.
pub const XORSHIFT: [u32; 3] = [13, 7, 17];

/// What a machine learns by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The sum at which a class stops learning from an example.
    pub threshold: u32,
    /// An automaton forgets with a chance of one in this. The higher, the longer the clauses.
    pub specificity: f64,
    /// The seed of every random choice.
    pub seed: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { threshold: 10, specificity: 4.0, seed: 1 }
    }
}

impl Rules {
    /// The largest threshold.
    pub const MAX_THRESHOLD: u32 = 1 << 15;
    /// The largest specificity.
    pub const MAX_SPECIFICITY: f64 = 256.0;

    /// Refuses rules out of range.
    pub fn check(self) -> Result<()> {
        let (Self { threshold, specificity, .. }, most) = (self, Self::MAX_SPECIFICITY);
        ensure!(
            (1..=Self::MAX_THRESHOLD).contains(&threshold),
            "the threshold is {threshold}; use 1 to {}",
            Self::MAX_THRESHOLD
        );
        ensure!((1.0..=most).contains(&specificity), "the specificity is {specificity}; use 1 to {most}");
        Ok(())
    }

    /// In hardware, an automaton forgets when its random byte is below this.
    pub fn forget_below(self) -> u32 {
        (256.0 / self.specificity).round() as u32
    }

    /// The hardware generator's first value, which is never zero.
    pub fn first_random(self) -> u64 {
        self.seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).max(1)
    }
}

/// The request to learn from an example's beats. It is two steps long.
pub fn lesson(example: &[i64], label: u8) -> Vec<i64> {
    let mut beats = [example, &[label.cast_signed().into()]].concat();
    beats.resize(2 * example.len(), 0);
    beats
}

/// The request for the states of a core that was built from `machine`. It is three steps long.
pub fn read_back(machine: &Machine) -> Vec<i64> {
    let mut beats = vec![0; 3 * machine.input().channels()];
    beats[machine.input().channels()] = READ_BACK;
    beats
}

/// A machine's automata. Its weights stay as they are.
#[derive(Clone, Debug)]
pub struct Automata {
    start: Machine,
    rules: Rules,
    states: Vec<u8>,
    random: u64,
    /// The rival is this many classes after the label, round and round.
    rival_distance: usize,
}

impl Automata {
    /// Automata that include what `start` does, in their last state. The others are one step short of including.
    pub fn new(start: &Machine, rules: Rules) -> Result<Self> {
        let classes = start.classes().len();
        rules.check()?;
        ensure!(
            (2..=MAX_CLASSES).contains(&classes),
            "the learning core takes 2 to {MAX_CLASSES} classes, not {classes}"
        );
        let per_clause = Self::words_per_clause(start) * WORD;
        let mut states = vec![INCLUDING - 1; classes * start.clauses_per_class() * per_clause];
        for (states, clause) in states.chunks_mut(per_clause).zip(start.classes().iter().flatten()) {
            clause.literals.iter().for_each(|&literal| states[place(start.features(), literal)] = u8::MAX);
        }
        Ok(Self { start: start.clone(), rules, states, random: rules.first_random(), rival_distance: 1 })
    }

    /// The words of automata in each of a machine's clauses.
    pub fn words_per_clause(machine: &Machine) -> usize {
        2 * machine.features().div_ceil(WORD)
    }

    /// The states: by class, then clause, then byte of features, its eight plain literals before their negations.
    pub fn states(&self) -> &[u8] {
        &self.states
    }

    /// The output beats for a request, learning from it if it has a label.
    pub fn answer(&mut self, request: &[i64]) -> Vec<i64> {
        let (example, command) = request.split_at(self.start.input().channels());
        let (packed, classes) = (self.start.booleaniser().features_of(example), self.start.classes().len());
        match command.first().map(|&beat| usize::from(beat as u8)) {
            None => self.start.answer((0..classes).map(|class| self.vote(class, &packed, false).1).collect()),
            Some(label) if label < classes => {
                let rival = (label + self.rival_distance) % classes;
                self.rival_distance = self.rival_distance % (classes - 1) + 1;
                vec![self.teach(label, true, &packed), self.teach(rival, false, &packed)]
            }
            Some(_) => self.states.iter().map(|&state| i64::from(state) - i64::from(INCLUDING)).collect(),
        }
    }

    /// The machine that the states stand for.
    pub fn machine(&self) -> Result<Machine> {
        self.machine_where(|place| self.states[place] >= INCLUDING)
    }

    /// The machine that a core's answer to [`READ_BACK`] stands for.
    pub fn machine_from(&self, answer: &[i64]) -> Result<Machine> {
        ensure!(answer.len() == self.states.len(), "{} states were read back, not {}", answer.len(), self.states.len());
        self.machine_where(|place| answer[place] >= 0)
    }

    fn machine_where(&self, includes: impl Fn(usize) -> bool) -> Result<Machine> {
        let (start, features) = (&self.start, self.start.features());
        let mut firsts = (0..).step_by(Self::words_per_clause(start) * WORD);
        let mut clause = |&Clause { weight, .. }: &Clause| {
            let first = firsts.next().expect("endless");
            let literals = (0..2 * features as u32).filter(|&literal| includes(first + place(features, literal)));
            Clause { literals: literals.collect(), weight }
        };
        let classes = start.classes().iter().map(|class| class.iter().map(&mut clause).collect()).collect();
        Machine::new(start.booleaniser().clone(), classes, start.threshold())
    }

    /// The output of each of a class's clauses, and their sum. An empty clause fires only while it is `learning`.
    fn vote(&self, class: usize, packed: &[u8], learning: bool) -> (Vec<bool>, i64) {
        let fires = |clause: usize| {
            let includes = self.states[self.span(class, clause)]
                .as_chunks::<WORD>()
                .0
                .iter()
                .map(|states| states.iter().rfold(0, |bits, &state| bits << 1 | u8::from(state >= INCLUDING)));
            let mut words = includes.clone().zip(literal_words(packed));
            words.all(|(includes, truth)| includes & !truth == 0)
                && (learning || includes.clone().any(|bits| bits != 0))
        };
        let outputs = (0..self.start.clauses_per_class()).map(fires).collect_vec();
        let votes = self.start.classes()[class].iter().zip(&outputs).filter(|(_, fired)| **fired);
        let sum = votes.map(|(clause, _)| i64::from(clause.weight)).sum();
        (outputs, sum)
    }

    /// Gives a class feedback on an example that is or is not its `own`, and returns its sum from before.
    fn teach(&mut self, class: usize, own: bool, packed: &[u8]) -> i64 {
        let ((outputs, sum), threshold) = (self.vote(class, packed, true), i64::from(self.rules.threshold));
        for (clause, fired) in outputs.into_iter().enumerate() {
            let draw = (i64::from(self.draw() as u16) * 2 * threshold) >> 16;
            let chosen = draw < threshold - if own { sum } else { -sum };
            let type_one = (self.start.classes()[class][clause].weight >= 0) == own;
            if chosen && (type_one || fired) {
                self.feed_back(self.span(class, clause).start, type_one, fired, packed);
            }
        }
        sum
    }

    /// Type I moves a clause that fired towards the true literals, and forgets the rest at random. Type II moves it
    /// towards the false ones.
    fn feed_back(&mut self, first: usize, type_one: bool, fired: bool, packed: &[u8]) {
        let (features, forget_below) = (self.start.features(), self.rules.forget_below());
        for (word, truth) in literal_words(packed).enumerate() {
            for (bit, chance) in self.draw().to_le_bytes().into_iter().enumerate() {
                let (state, holds) = (&mut self.states[first + word * WORD + bit], truth >> bit & 1 == 1);
                if fired && holds == type_one && word / 2 * WORD + bit < features {
                    *state = state.saturating_add(1);
                } else if type_one && u32::from(chance) < forget_below {
                    *state = state.saturating_sub(1);
                }
            }
        }
    }

    /// The generator's value; it then moves on.
    fn draw(&mut self) -> u64 {
        let (drawn, [first, second, third]) = (self.random, XORSHIFT);
        self.random ^= self.random << first;
        self.random ^= self.random >> second;
        self.random ^= self.random << third;
        drawn
    }

    fn span(&self, class: usize, clause: usize) -> std::ops::Range<usize> {
        let (index, length) =
            (class * self.start.clauses_per_class() + clause, Self::words_per_clause(&self.start) * WORD);
        index * length..(index + 1) * length
    }
}

/// The inputs are requests. Each call starts from these states, and leaves them as they are.
impl Golden for Automata {
    fn input(&self) -> &BeatFormat {
        self.start.input()
    }

    fn output(&self) -> &BeatFormat {
        self.start.output()
    }

    fn output_beats(&self, steps: usize) -> usize {
        match steps {
            0 | 1 => self.start.output_beats(steps),
            2 => 2,
            _ => self.states.len(),
        }
    }

    fn infer(&self, request: &[i64]) -> Vec<i64> {
        self.clone().answer(request)
    }

    /// Each request is answered with what the earlier ones taught.
    fn infer_many(&self, requests: &[Vec<i64>]) -> Vec<Vec<i64>> {
        let mut automata = self.clone();
        requests.iter().map(|request| automata.answer(request)).collect()
    }

    fn macs(&self, steps: usize) -> u64 {
        self.start.macs(steps)
    }

    fn layers(&self) -> Vec<LayerSummary> {
        self.start.layers()
    }

    fn check(&self) -> Result<()> {
        self.rules.check()
    }
}

/// The truth of the literals, a word at a time.
fn literal_words(packed: &[u8]) -> impl Iterator<Item = u8> {
    packed.iter().flat_map(|&byte| [byte, !byte])
}

/// Where a literal's automaton lies among its clause's.
fn place(features: usize, literal: u32) -> usize {
    let (feature, negated) = split_literal(features, literal);
    (feature / WORD * 2 + usize::from(negated)) * WORD + feature % WORD
}
