//! The one test bench that drives every engine. It acts only in cycles where a handshake can change.

use anyhow::{Result, ensure};
use icelet_base::{Progress, fail};
use icelet_hdl::cores::{Core, INPUT, OUTPUT, WEIGHTS};

use super::channel::{Channel, Source, Stalls, port};
use super::{Plan, Run};
use crate::{Activity, Pin, Simulator};

/// A core hangs if an answer takes this many times its scheduled cycles and [`SLACK`] more, not counting stalls.
const PATIENCE: u64 = 3;
const SLACK: u64 = 2000;

/// A beat that passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beat {
    pub cycle: u64,
    pub value: i64,
    pub last: bool,
}

/// What passed a core's ports since its last reset. Cycles count from power-up.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// The cycle in which each input beat was taken.
    pub taken: Vec<u64>,
    pub given: Vec<Beat>,
    /// The clock edges so far.
    pub cycles: u64,
}

pub struct Bench<'a> {
    simulator: &'a mut dyn Simulator,
    core: &'a Core,
    plan: &'a Plan,
    reset: Pin,
    input: Channel,
    output: Channel,
    weights: Option<Channel>,
    /// The number that the user knows the first input by.
    pub first_input: usize,
    pub transcript: Transcript,
    pub hung: bool,
}

impl<'a> Bench<'a> {
    pub fn new(simulator: &'a mut dyn Simulator, core: &'a Core, plan: &'a Plan) -> Result<Self> {
        let channel = |prefix| Channel::find(simulator, &core.netlist, prefix);
        let (input, output) = (channel(INPUT)?, channel(OUTPUT)?);
        let weights = core.weights.as_ref().map(|_| channel(WEIGHTS)).transpose()?;
        let reset = port(simulator, &core.netlist, "rst")?;
        Ok(Self {
            simulator,
            core,
            plan,
            reset,
            input,
            output,
            weights,
            first_input: 0,
            transcript: Transcript::default(),
            hung: false,
        })
    }

    /// Carries out the plan.
    pub fn run(&mut self, inputs: &[Vec<i64>], progress: &dyn Progress) -> Result<Run> {
        ensure!(inputs.iter().all(|beats| !beats.is_empty()), "an input has no time steps");
        if let Some(cycles) = self.plan.reset_after {
            self.attempt(inputs, cycles, &())?;
        }
        self.attempt(inputs, u64::MAX, progress)
    }

    fn reset(&mut self) -> Result<()> {
        let valids = [self.input].into_iter().chain(self.weights).map(|channel| channel.valid);
        valids.chain([self.output.ready]).for_each(|pin| self.simulator.set(pin, 0));
        self.transcript = Transcript { cycles: self.transcript.cycles, ..Transcript::default() };
        self.simulator.set(self.reset, 1);
        self.transcript.cycles += self.simulator.run(1, &[])?;
        self.simulator.set(self.reset, 0);
        Ok(())
    }

    /// Resets the core and sends it the inputs, for at most `limit` cycles.
    fn attempt(&mut self, inputs: &[Vec<i64>], limit: u64, progress: &dyn Progress) -> Result<Run> {
        self.reset()?;
        let (core, seed, released) = (self.core, self.plan.stalls, self.transcript.cycles);
        let steps = inputs.iter().map(Vec::len).max().unwrap_or(0).div_ceil(core.input_channels).max(1);
        let (scheduled, words) =
            (core.schedule.cycles(steps), core.weights.as_ref().map_or(&[][..], |image| &image.words));
        let patience = PATIENCE * (scheduled + words.len() as u64) + SLACK;
        let long_wait = 2 * scheduled / steps as u64 + 64;

        let beats = inputs.iter().flat_map(|beats| framed(beats));
        let mut input = Source::new(self.input, beats, Stalls::new(seed, 0, 8 * core.input_channels, long_wait));
        let mut weights =
            self.weights.map(|channel| Source::new(channel, framed(words).cycle(), Stalls::new(seed, 1, 256, 64)));
        let mut sink = Stalls::new(seed, 2, 16, long_wait);

        // Weights that are loaded once go in first, so that they are not counted. Under stalls they race the inputs.
        let loads = seed.is_none() && core.weights.as_ref().is_some_and(|image| !image.streamed);
        let mut unloaded = if loads { words.len() } else { 0 };
        let mut start: (u64, Activity) = (released, self.simulator.activity());

        let (stop, mut deadline, mut answered) = (released.saturating_add(limit), released + patience, 0);
        // The cycles for which the next output beat is to be kept waiting, and that beat once it has been seen.
        let (mut hold, mut held) = (sink.wait(), None);
        let mut watched = Vec::new();
        while answered < inputs.len() && self.transcript.cycles < stop {
            let (simulator, cycle) = (&mut *self.simulator, self.transcript.cycles);
            if cycle >= deadline {
                self.hung = true;
                let input = self.first_input + answered;
                fail!(
                    "the core hangs: input {input} has no whole answer by cycle {cycle}, though it should take \
                     {scheduled} cycles; {} beats have gone in and {} have come out",
                    self.transcript.taken.len(),
                    self.transcript.given.len()
                );
            }
            if unloaded == 0 {
                input.offer(simulator, cycle);
            }
            weights.iter_mut().for_each(|weights| weights.offer(simulator, cycle));
            simulator.set(self.output.ready, (hold == 0).into());

            let offered = (simulator.get(self.output.valid) == 1).then(|| self.output.beat(simulator));
            if held.is_some() && offered != held {
                fail!("cycle {cycle}: an output beat changed or vanished while it waited for `{OUTPUT}_tready`");
            }
            let given = offered.filter(|_| hold == 0);
            let (takes_input, takes_weight) =
                (input.passes(simulator), weights.as_ref().is_some_and(|weights| weights.passes(simulator)));

            let mut wake = deadline.min(stop);
            watched.clear();
            if given.is_some() || takes_input || takes_weight {
                wake = cycle + 1;
            } else {
                watched.push(self.output.valid);
                for source in [&input].into_iter().chain(&weights) {
                    watched.extend(source.offering.then_some(source.channel.ready));
                    wake = if source.from > cycle { wake.min(source.from) } else { wake };
                }
                wake = if offered.is_some() { wake.min(cycle + hold) } else { wake };
            }
            let edges = simulator.run(wake - cycle, &watched)?;
            self.transcript.cycles += edges;

            if takes_input {
                self.transcript.taken.push(cycle);
                deadline += input.advance(simulator, self.transcript.cycles);
            }
            if let Some(weights) = weights.as_mut().filter(|_| takes_weight) {
                deadline += weights.advance(simulator, self.transcript.cycles);
                if unloaded == 1 {
                    start = (self.transcript.cycles, simulator.activity());
                }
                unloaded = unloaded.saturating_sub(1);
            }
            if let Some((value, last)) = given {
                self.transcript.given.push(Beat { cycle, value, last });
                (hold, held) = (sink.wait(), None);
                if last {
                    (answered, deadline) = (answered + 1, self.transcript.cycles.max(input.from) + patience);
                    progress.advance(1);
                }
            } else if offered.is_some() {
                (hold, held, deadline) = (hold - edges, offered, deadline + edges);
            }
        }
        let answers = self.transcript.given.split_inclusive(|beat| beat.last);
        Ok(Run {
            outputs: answers.map(|beats| beats.iter().map(|beat| beat.value).collect()).collect(),
            cycles: self.transcript.cycles - start.0,
            activity: self.simulator.activity().combine(&start.1, |now, before| now - before),
            loading_cycles: start.0 - released,
            in_lanes: 0,
        })
    }
}

/// Each value, and whether it is the last.
fn framed<T: Copy + Into<i64>>(values: &[T]) -> impl Iterator<Item = (i64, bool)> + Clone {
    values.iter().enumerate().map(|(at, &value)| (value.into(), at + 1 == values.len()))
}
