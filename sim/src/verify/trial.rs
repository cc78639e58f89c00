//! One stream of inputs through one instance: judging it, and tracing a failure back to where it began.

use std::path::Path;

use anyhow::{Result, ensure};
use icelet_base::{CheckFailed, Progress};

use super::Failure;
use crate::observed::Enough;
use crate::stream::{Bench, Transcript};
use crate::wave::Replay;
use crate::{Simulator, Wave};

/// The cycles that a failure's waveform holds before and after it.
const CYCLES_BEFORE: u64 = 2000;
const CYCLES_AFTER: u64 = 100;

pub struct Trial<'a> {
    pub replay: Replay<'a>,
    /// The golden model's answers.
    pub answers: &'a [Vec<i64>],
}

/// Something wrong at a core's ports.
pub struct Symptom {
    cycle: u64,
    text: String,
    /// Nothing more happened after it.
    hang: bool,
}

impl Trial<'_> {
    /// Runs a simulator and holds it to the golden model and, cycle for cycle, to any `reference`.
    pub fn run(
        &self,
        simulator: &mut dyn Simulator,
        reference: Option<&Transcript>,
        progress: &dyn Progress,
    ) -> Result<(Transcript, Option<Symptom>)> {
        let mut bench = Bench::new(simulator, self.replay.core, self.replay.plan)?;
        bench.first_input = self.replay.first;
        let stopped = bench.run(self.replay.inputs, progress).err().map(|error| error.downcast::<CheckFailed>());
        let (transcript, hang) = (bench.transcript, bench.hung);
        let stopped = stopped.transpose()?.map(|failed| Symptom { cycle: transcript.cycles, text: failed.0, hang });
        let symptom = self.wrong_beat(&transcript).or(stopped);
        let symptom = symptom.or_else(|| reference.and_then(|reference| self.wrong_cycle(&transcript, reference)));
        Ok((transcript, symptom))
    }

    /// Each expected output beat's input, place, value and `tlast`.
    fn expected_beats(&self) -> impl Iterator<Item = (usize, usize, i64, bool)> {
        (self.replay.first..).zip(self.answers).flat_map(|(input, answer)| {
            answer.iter().enumerate().map(move |(at, &value)| (input, at, value, at + 1 == answer.len()))
        })
    }

    fn wrong_beat(&self, transcript: &Transcript) -> Option<Symptom> {
        self.expected_beats().zip(&transcript.given).find_map(|((input, at, value, last), beat)| {
            let fault = match beat.last {
                _ if beat.value != value => format!("expected {value}, actual {}", beat.value),
                actual if actual != last => format!("expected tlast {}, actual {}", u8::from(last), u8::from(actual)),
                _ => return None,
            };
            let text = format!("input {input}, cycle {}, output beat {at}: {fault}", beat.cycle);
            Some(Symptom { cycle: beat.cycle, text, hang: false })
        })
    }

    fn wrong_cycle(&self, transcript: &Transcript, reference: &Transcript) -> Option<Symptom> {
        let sent = (self.replay.first..).zip(self.replay.inputs);
        let sent = sent.flat_map(|(input, beats)| (0..beats.len()).map(move |at| (input, "input", at)));
        let taken = sent.zip(reference.taken.iter().copied().zip(transcript.taken.iter().copied()));
        let given =
            reference.given.iter().zip(&transcript.given).map(|(expected, actual)| (expected.cycle, actual.cycle));
        let given = self.expected_beats().map(|(input, at, ..)| (input, "output", at)).zip(given);
        let late = taken.chain(given).filter(|(_, (expected, actual))| expected != actual);
        let ((input, side, at), (expected, actual)) =
            late.min_by_key(|&(_, (expected, actual))| expected.min(actual))?;
        let text = format!("input {input}: {side} beat {at} passes in cycle {actual}, but in cycle {expected} in sim");
        Some(Symptom { cycle: expected.min(actual), text, hang: false })
    }

    /// Replays the trial on simulators that show inner signals: once to find the first difference, and once to record it.
    pub fn diagnose(
        &self,
        symptom: Symptom,
        visible: impl Fn() -> Result<Box<dyn Simulator>>,
        wave: Option<&Path>,
    ) -> Failure {
        let Replay { first, plan, .. } = self.replay;
        let mut failure = Failure { symptom: symptom.text.clone(), ..Failure::default() };
        failure.notes.extend((first > 0).then(|| format!("cycles count from the reset before input {first}")));
        if let Some((seed, cycles)) = plan.stalls.zip(plan.reset_after) {
            failure.notes.push(format!(
                "the stalls have seed {seed}, and the run starts again with a reset in cycle {}",
                cycles + 1
            ));
        }
        let mut trace = || {
            let cycle = self.locate(&mut *visible()?, &symptom, &mut failure)?;
            if let Some(path) = wave {
                let wave =
                    Wave { cycles: cycle.saturating_sub(CYCLES_BEFORE)..cycle + CYCLES_AFTER, ..Wave::new(path) };
                failure.layout = Some(self.replay.record(&mut *visible()?, &wave, Some(cycle), &())?.layout);
                failure.wave = Some(wave.path);
            }
            anyhow::Ok(())
        };
        if let Err(error) = trace() {
            failure.notes.push(format!("there is no waveform: {error:#}"));
        }
        failure
    }

    /// Finds the cycle that is most worth looking at.
    fn locate(&self, simulator: &mut dyn Simulator, symptom: &Symptom, failure: &mut Failure) -> Result<u64> {
        let (mut comparer, mut seen) = (self.replay.comparer(simulator)?, 0);
        self.replay.watch(simulator, &(), |simulator, cycle| {
            comparer.observe(simulator, cycle);
            seen = cycle;
            ensure!(
                comparer.first_mismatch.is_none() && (symptom.hang || cycle < symptom.cycle + CYCLES_AFTER),
                Enough
            );
            Ok(())
        })?;
        failure.mismatch = comparer.first_mismatch;
        if let Some(mismatch) = &failure.mismatch {
            return Ok(mismatch.cycle);
        }
        let awaited = comparer.tracks.iter().find_map(|track| track.coming.front());
        let awaited = awaited.map(|(input, next)| {
            format!("input {input}, layer `{}`, step {}, unit {}", next.layer, next.step, next.unit)
        });
        if symptom.hang {
            failure.notes.extend(awaited.map(|awaited| {
                format!("all is right up to cycle {}; then this never comes: {awaited}", comparer.last_passed)
            }));
            return Ok(comparer.last_passed);
        }
        Ok(symptom.cycle.min(seen))
    }
}
