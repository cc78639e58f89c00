//! Holding a core's netlist and its Verilog to the golden model, and to each other cycle for cycle.

mod report;
mod trial;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use icelet_base::{CheckFailed, Progress, Tool};
use icelet_hdl::cores::Core;
use icelet_model::golden::Golden;
use itertools::Itertools;
use rayon::prelude::*;
pub use report::{Check, Failure, Outcome, Report};

use self::trial::Trial;
use crate::stream::Transcript;
use crate::verilog::Verilated;
use crate::wave::Replay;
use crate::{Build, Engine, Icarus, Plan, Sim, Simulator, Sources, Verilator, Wave, stream};

/// The data is cut into streams of about this many cycles, which run on all threads and are quick to replay.
const STREAM_CYCLES: u64 = 2_000_000;
/// A stream has at least this many inputs, so that what one leaves behind can spoil the next.
const STREAM_INPUTS: usize = 4;
/// About how many cycles Icarus is given, and the most that it is given when even the shortest input takes longer.
const ICARUS_CYCLES: u64 = 20_000;
const ICARUS_MOST_CYCLES: u64 = 1_000_000;

/// What [`verify`] checks.
#[derive(Clone, Debug)]
pub struct Options {
    /// The Verilog to check in place of the core's own: edited files, or a synthesised netlist with the same ports.
    pub sources: Option<Sources>,
    /// Whether to run the Verilog in Verilator.
    pub verilator: bool,
    /// Whether to run it in Icarus as well, which is slow and so gets only the start of the first inputs.
    pub icarus: bool,
    /// The seed of the stalls.
    pub seed: u64,
    /// Where a failure leaves its waveform: a `.vcd` or `.fst` file.
    pub wave: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { sources: None, verilator: true, icarus: true, seed: 1, wave: None }
    }
}

/// Sends `inputs` through the core on each engine: back to back, and then with stalls and a reset in mid-run.
///
/// A mismatch, a hang or Verilog that does not compile is in the report; see [`Report::verdict`]. An error means bad
/// input or a missing tool.
pub fn verify(
    core: &Core,
    golden: &dyn Golden,
    inputs: &[Vec<i64>],
    options: &Options,
    progress: &dyn Progress,
) -> Result<Report> {
    ensure!(!inputs.is_empty(), "there are no inputs to verify with");
    let too_short = inputs.iter().position(|beats| golden.output_beats(beats.len() / core.input_channels) == 0);
    ensure!(too_short.is_none(), "input {} has too few time steps for the model to answer", too_short.unwrap_or(0));
    options.wave.iter().try_for_each(|path| Wave::new(path).check())?;
    let tools = [(options.verilator, Tool::VERILATOR), (options.icarus, Tool::IVERILOG), (options.icarus, Tool::VVP)];
    tools.iter().filter(|(needed, _)| *needed).try_for_each(|(_, tool)| tool.find().map(drop))?;

    let sources = options.sources.clone().unwrap_or_else(|| Sources::of(&core.netlist));
    let mut verifier = Verifier { core, golden, options, sources, progress, report: Report::default() };
    match verifier.check_all(inputs) {
        Err(error) if verifier.report.failure().is_none() => Err(error),
        _ => Ok(verifier.report),
    }
}

struct Verifier<'a> {
    core: &'a Core,
    golden: &'a dyn Golden,
    options: &'a Options,
    sources: Sources,
    progress: &'a dyn Progress,
    report: Report,
}

/// What a check gives if it could be made: its result and its cycles, or the failure.
type Finding<T> = Result<(T, u64), Failure>;

impl<'a> Verifier<'a> {
    /// Makes the checks in turn. The first that fails ends them with an error.
    fn check_all(&mut self, inputs: &[Vec<i64>]) -> Result<()> {
        let (core, golden) = (self.core, self.golden);
        let trial =
            |inputs, answers, first, plan| Trial { replay: Replay { core, golden, inputs, first, plan }, answers };
        let answers: Vec<_> = inputs.par_chunks(64).flat_map_iter(|inputs| golden.infer_many(inputs)).collect();
        let longest = inputs.iter().max_by_key(|beats| beats.len()).map_or(1, |beats| self.cycles(beats));
        let (length, plain) = (STREAM_INPUTS.max((STREAM_CYCLES / longest) as usize), Plan::default());
        let streams = inputs.chunks(length).zip(answers.chunks(length)).zip((0..).step_by(length));
        let streams = streams.map(|((inputs, answers), first)| trial(inputs, answers, first, &plain)).collect_vec();

        let few = streams[0].answers.len().min(if longest > STREAM_CYCLES { 2 } else { 64 });
        let rough = self.rough_plan(&inputs[0]);
        let stalled = [trial(&inputs[..few], &answers[..few], 0, &rough)];

        let sim = Sim::new(&core.netlist);
        let start_sim = || Ok(Box::new(sim.clone()) as Box<dyn Simulator>);
        let plain_reference = self.check(Engine::Sim, &streams, None, start_sim)?;
        let rough_reference = self.check(Engine::Sim, &stalled, None, start_sim)?;
        self.side_by_side(inputs, &answers)?;

        if self.options.verilator {
            let verilated = self
                .record("verilator, building", 0, |this| Ok(Ok((Verilated::new(&this.sources, Build::Quick)?, 0))))?;
            let start = || Ok(Box::new(Verilator::load(&verilated)?) as Box<dyn Simulator>);
            self.check(Engine::Verilator, &streams, Some(&plain_reference), start)?;
            self.check(Engine::Verilator, &stalled, Some(&rough_reference), start)?;
        }
        if self.options.icarus {
            let Some(inputs) = self.shortened(inputs) else {
                let reason = format!("the shortest input takes over {ICARUS_MOST_CYCLES} cycles, too many for Icarus");
                let outcome = Outcome::Skipped(reason);
                self.report.checks.push(Check { name: "icarus".into(), inputs: 0, cycles: 0, seconds: 0.0, outcome });
                return Ok(());
            };
            let (answers, rough, sources) =
                (golden.infer_many(&inputs), self.rough_plan(&inputs[0]), self.sources.clone());
            let short =
                [Trial { replay: Replay { core, golden, inputs: &inputs, first: 0, plan: &rough }, answers: &answers }];
            let reference = [short[0].run(&mut sim.clone(), None, &())?.0];
            self.check(Engine::Icarus, &short, Some(&reference), || {
                Ok(Box::new(Icarus::new(&sources, &core.netlist)?))
            })?;
        }
        Ok(())
    }

    /// Runs each trial on an instance of its own.
    fn check(
        &mut self,
        engine: Engine,
        trials: &[Trial],
        references: Option<&[Transcript]>,
        start: impl Fn() -> Result<Box<dyn Simulator>> + Sync,
    ) -> Result<Vec<Transcript>> {
        let manner = if trials[0].replay.plan.stalls.is_some() { "with stalls and a reset" } else { "back to back" };
        self.record(&format!("{engine}, {manner}"), trials.iter().map(|trial| trial.answers.len()).sum(), |this| {
            let mut transcripts = Vec::new();
            for round in trials.chunks(4 * rayon::current_num_threads()) {
                let run = |(at, trial): (usize, &Trial)| {
                    trial.run(&mut *start()?, references.map(|all| &all[transcripts.len() + at]), this.progress)
                };
                for (trial, result) in round.iter().zip(round.par_iter().enumerate().map(run).collect::<Vec<_>>()) {
                    match result? {
                        (transcript, None) => transcripts.push(transcript),
                        (_, Some(symptom)) => {
                            this.progress.stage("finding the first difference", None);
                            let visible = || engine.visible(this.core, Some(&this.sources));
                            return Ok(Err(trial.diagnose(symptom, visible, this.options.wave.as_deref())));
                        }
                    }
                }
            }
            let cycles = transcripts.iter().map(|transcript| transcript.cycles).sum();
            Ok(Ok((transcripts, cycles)))
        })
    }

    /// Gives each input an instance of its own, as `run` does.
    fn side_by_side(&mut self, inputs: &[Vec<i64>], answers: &[Vec<i64>]) -> Result<()> {
        self.record("sim, side by side", inputs.len(), |this| {
            let Self { core, golden, .. } = *this;
            let run =
                stream(core, inputs, Engine::Sim, &Plan { side_by_side: true, ..Plan::default() }, this.progress)?;
            let Some(first) = run.outputs.iter().zip(answers).position(|(output, answer)| output != answer) else {
                return Ok(Ok(((), run.cycles)));
            };
            let replay = Replay { core, golden, inputs: &inputs[first..=first], first, plan: &Plan::default() };
            let trial = Trial { replay, answers: &answers[first..=first] };
            Ok(Err(match trial.run(&mut Sim::new(&core.netlist), None, &())?.1 {
                Some(symptom) => {
                    trial.diagnose(symptom, || Engine::Sim.visible(core, None), this.options.wave.as_deref())
                }
                None => Failure { symptom: format!("input {first} is wrong only in SIMD lanes"), ..Failure::default() },
            }))
        })
    }

    /// Makes a check and puts it in the report. One that fails is also an error.
    fn record<T>(&mut self, name: &str, inputs: usize, check: impl FnOnce(&Self) -> Result<Finding<T>>) -> Result<T> {
        self.progress.stage(name, (inputs > 0).then_some(inputs as u64));
        let began = Instant::now();
        let finding = match check(self) {
            Ok(finding) => finding,
            Err(error) => Err(Failure { symptom: error.downcast::<CheckFailed>()?.0, ..Failure::default() }),
        };
        let (result, cycles, outcome) = match finding {
            Ok((result, cycles)) => (Some(result), cycles, Outcome::Passed),
            Err(failure) => (None, 0, Outcome::Failed(Box::new(failure))),
        };
        let seconds = began.elapsed().as_secs_f64();
        self.report.checks.push(Check { name: name.into(), inputs, cycles, seconds, outcome });
        result.ok_or_else(|| CheckFailed(name.into()).into())
    }

    /// The cycles that an input is scheduled to take.
    fn cycles(&self, beats: &[i64]) -> u64 {
        self.core.schedule.cycles(beats.len() / self.core.input_channels).max(1)
    }

    /// Stalls, and a reset somewhere in the middle of the first input.
    fn rough_plan(&self, first: &[i64]) -> Plan {
        let (seed, cycles) = (self.options.seed, self.cycles(first));
        let loading = self.core.weights.iter().filter(|image| !image.streamed).map(|image| image.words.len() as u64);
        let reset_after = 3 * loading.sum::<u64>() + cycles / 4 + seed.wrapping_mul(7919) % cycles.div_ceil(2);
        Plan { stalls: Some(seed), reset_after: Some(reset_after), ..Plan::default() }
    }

    /// The first two inputs, cut to the steps that Icarus has time for.
    fn shortened(&self, inputs: &[Vec<i64>]) -> Option<Vec<Vec<i64>>> {
        let channels = self.core.input_channels;
        let loading = self.core.weights.as_ref().map_or(0, |image| image.words.len() as u64);
        let cut = |beats: &Vec<i64>| {
            let answered = (1..=beats.len() / channels).filter(|&steps| self.golden.output_beats(steps) > 0);
            let mut starts = answered.map(|steps| &beats[..steps * channels]);
            let shortest = starts.next().filter(|start| self.cycles(start) + 3 * loading <= ICARUS_MOST_CYCLES / 3)?;
            Some(starts.take_while(|start| self.cycles(start) <= ICARUS_CYCLES / 3).last().unwrap_or(shortest).to_vec())
        };
        inputs.iter().take(2).map(cut).collect()
    }
}
