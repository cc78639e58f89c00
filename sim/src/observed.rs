//! Looking at a design in every cycle, whoever drives it.

use anyhow::Result;

use crate::simulator::run_stepwise;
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
        run_stepwise(self, cycles, watched, |this| {
            (this.observer)(this.simulator, this.cycle)?;
            this.cycle += 1;
            this.simulator.tick()
        })
    }

    fn cut_power(&mut self) -> Result<()> {
        self.simulator.cut_power()
    }

    fn activity(&self) -> Activity {
        self.simulator.activity()
    }
}

/// The error with which an observer ends a run that has shown all it needs.
#[derive(Debug)]
pub(crate) struct Enough;

impl std::fmt::Display for Enough {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the run was ended early")
    }
}

impl std::error::Error for Enough {}
