//! Looking at a design in every cycle, whoever drives it.

use anyhow::Result;

use crate::{Activity, Pin, Simulator};

/// A simulator that calls `observer` just before each clock edge, with logic settled and the number of earlier edges.
pub struct Observed<'a, S: ?Sized, F> {
    simulator: &'a mut S,
    observer: F,
    cycle: u64,
}

impl<'a, S: Simulator + ?Sized, F: FnMut(&mut S, u64) -> Result<()>> Observed<'a, S, F> {
    /// An error from `observer` ends the run.
    pub fn new(simulator: &'a mut S, observer: F) -> Self {
        Self { simulator, observer, cycle: 0 }
    }
}

impl<S: Simulator + ?Sized, F: FnMut(&mut S, u64) -> Result<()>> Simulator for Observed<'_, S, F> {
    fn find(&self, name: &str) -> Option<Pin> {
        self.simulator.find(name)
    }

    fn set_word(&mut self, pin: Pin, word: usize, bits: u64) {
        self.simulator.set_word(pin, word, bits);
    }

    fn get_word(&mut self, pin: Pin, word: usize) -> u64 {
        self.simulator.get_word(pin, word)
    }

    fn run(&mut self, cycles: u64, watched: &[Pin]) -> Result<u64> {
        let before: Vec<u64> = watched.iter().map(|&pin| self.get(pin)).collect();
        for done in 1..=cycles {
            (self.observer)(self.simulator, self.cycle)?;
            self.simulator.tick()?;
            self.cycle += 1;
            if watched.iter().zip(&before).any(|(&pin, &before)| self.get(pin) != before) {
                return Ok(done);
            }
        }
        Ok(cycles)
    }

    fn activity(&self) -> Activity {
        self.simulator.activity()
    }
}
