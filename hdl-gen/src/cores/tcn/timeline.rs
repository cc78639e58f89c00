//! When each step of each layer is computed.
//!
//! Time is counted in ticks: one for each input step, and a few more after the last to flush the layers that look ahead.
//! A layer computes its step `t` at tick `period × t + delay`, the first at which all that it reads exists.

use anyhow::{Result, ensure};
use icelet_model::float::Pool;
use icelet_model::tcn::{Extent, Op, Program, Tap};
use itertools::Itertools;

/// The ticks of a program's layers.
pub struct Timeline {
    /// The layers in the order in which they are computed: the rarer, the later.
    pub order: Vec<usize>,
    /// For each layer.
    pub layers: Vec<Timing>,
    /// The rates of the layers before any pooling. Each one's ticks are among those of the one before.
    pub rates: Vec<Rate>,
    /// When steps leave the convolutions, for the output or the pooling. It is late enough to know the last for what it is.
    pub exit: Timing,
}

/// The ticks that leave `phase` when divided by `period`.
#[derive(Clone, Copy, PartialEq)]
pub struct Rate {
    pub period: i64,
    pub phase: i64,
}

#[derive(Clone, Copy)]
pub struct Timing {
    pub extent: Extent,
    pub delay: i64,
    /// Its place in [`Timeline::rates`], or one past them for a layer that is computed once a sequence.
    pub stage: usize,
}

/// The ticks at which a step exists: from tick `from`, until `until` ticks after that of the last input step.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub from: i64,
    pub until: i64,
}

/// A step of a layer, some ticks after it was computed.
#[derive(Clone, Copy)]
pub struct Read {
    pub layer: usize,
    pub age: usize,
    /// Outside it, the step is padding.
    pub window: Window,
}

impl Timing {
    pub fn window(self) -> Window {
        Window { from: self.delay, until: self.delay - self.extent.lead }
    }
}

impl Timeline {
    pub fn new(program: &Program) -> Result<Self> {
        let extents = program.extents();
        let order =
            (0..extents.len()).sorted_by_key(|&index| (extents[index].pooled, extents[index].period)).collect_vec();
        let mut layers = extents.iter().map(|&extent| Timing { extent, delay: 0, stage: 0 }).collect_vec();
        let mut rates = vec![Rate { period: 1, phase: 0 }];

        for &index in order.iter().filter(|&&index| !extents[index].pooled) {
            let (layer, Extent { period, lead, .. }) = (&program.layers[index], extents[index]);
            let available = |tap: &Tap| layers[tap.source].delay + extents[tap.source].period * tap.offset;
            let rate = rates[rates.len() - 1];
            let delay = rate.first_from(layer.taps().iter().map(available).fold(lead.max(0), i64::max));
            ensure!(
                period % rate.period == 0,
                "layer `{}` advances every {period} steps beside one that does every {}; each must divide the next",
                layer.name,
                rate.period
            );
            if period != rate.period {
                rates.push(Rate { period, phase: delay % period });
            }
            layers[index] = Timing { extent: extents[index], delay, stage: rates.len() - 1 };
        }

        let last = layers[*order.iter().rfind(|&&index| !extents[index].pooled).expect("the input is not pooled")];
        let Extent { period, lead, .. } = last.extent;
        let exit = Timing { delay: rates[last.stage].first_from(last.delay.max(lead + period - 1)), ..last };
        for timing in layers.iter_mut().filter(|timing| timing.extent.pooled) {
            (timing.delay, timing.stage) = (exit.delay, rates.len());
        }
        Ok(Self { order, layers, rates, exit })
    }

    /// The ticks after that of the last input step.
    pub fn flush(&self) -> usize {
        self.exit.window().until as usize
    }

    /// What a tap reads for a layer with this timing. The last step of a layer is read where it already lies.
    pub fn read(&self, program: &Program, reader: Timing, tap: Tap) -> Read {
        let layer = match program.layers[tap.source].op {
            Op::Pool { source, kind: Pool::Last } => source,
            _ => tap.source,
        };
        let Timing { extent, delay, .. } = self.layers[layer];
        let from = reader.delay - extent.period * tap.offset;
        Read { layer, age: (from - delay) as usize, window: Window { from, until: from - extent.lead } }
    }

    /// The timing of the output stream.
    pub fn output(&self) -> Timing {
        self.layers.last().copied().filter(|last| last.extent.pooled).unwrap_or(self.exit)
    }

    /// Whether a stage's layers are computed at a tick of an input of `steps` steps.
    pub fn is_active(&self, stage: usize, tick: usize, steps: usize) -> bool {
        match self.rates.get(stage) {
            Some(rate) => tick as i64 % rate.period == rate.phase,
            None => self.step(self.exit, tick, steps).is_some_and(|step| step + 1 == self.exit.extent.steps(steps)),
        }
    }

    /// The step that a layer with this timing computes at a tick, if any.
    pub fn step(&self, timing: Timing, tick: usize, steps: usize) -> Option<usize> {
        let since = tick.checked_sub(timing.delay as usize).filter(|_| self.is_active(timing.stage, tick, steps))?;
        let step = if timing.extent.pooled { 0 } else { since / timing.extent.period as usize };
        (step < timing.extent.steps(steps)).then_some(step)
    }
}

impl Rate {
    fn first_from(self, tick: i64) -> i64 {
        tick + (self.phase - tick).rem_euclid(self.period)
    }
}
