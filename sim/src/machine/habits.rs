//! Learns which bits of state nearly always have one value, such as those of an idle link or a finished start-up.
//! Compiled code then gets a second loop in which they are constants, and which it takes whenever they agree.

use itertools::Itertools;

use crate::circuit::{Circuit, Id, Word};

/// The cycles before the first lesson, and the factor between each lesson and the next.
const FIRST_LESSON: u64 = 1 << 20;
const GROWTH: u64 = 4;

/// The samples of state that a lesson takes, and how many of them may break its habits.
const SAMPLES: u64 = 256;
const EXCEPTIONS: usize = 32;

/// Samples of an instance's state.
#[derive(Clone)]
pub struct Habits<W> {
    /// The cycle of the next sample, and of the next lesson.
    pub due: u64,
    lesson: u64,
    samples: Vec<Vec<W>>,
}

impl<W: Word> Habits<W> {
    pub fn new() -> Self {
        Self { due: FIRST_LESSON / SAMPLES, lesson: FIRST_LESSON, samples: Vec::new() }
    }

    /// Takes a sample. After the last of a lesson, it returns words and the values that they nearly always all have.
    pub fn sample(&mut self, circuit: &Circuit<W>, words: &[W]) -> Option<Vec<(Id, W)>> {
        self.samples.push(words[..circuit.state].to_vec());
        // Uneven gaps cannot fall into step with the design.
        self.due += self.lesson / SAMPLES - (self.samples.len() as u64).pow(2) % 251;
        if self.due < self.lesson {
            return None;
        }
        self.lesson = self.lesson.saturating_mul(GROWTH);
        let samples = std::mem::take(&mut self.samples);
        let habit = |id: Id| {
            let values = samples.iter().map(|sample| sample[id as usize]);
            let median = values.clone().sorted_by_key(|&word| word.into()).nth(samples.len() / 2)?;
            Some((id, median, values.positions(|word| word != median).collect_vec()))
        };
        let habits = (0..circuit.state as Id).filter(|&id| circuit.is_narrow(id)).filter_map(habit);
        let (mut exceptions, mut kept) = (Vec::new(), Vec::new());
        for (id, word, breaks) in habits.sorted_by_key(|(.., breaks)| breaks.len()) {
            let together = exceptions.iter().copied().merge(breaks).dedup().collect_vec();
            if together.len() <= EXCEPTIONS {
                exceptions = together;
                kept.push((id, word));
            }
        }
        Some(kept)
    }
}
