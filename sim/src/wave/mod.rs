//! Waveforms: VCD and FST files, with the golden model's values beside the hardware's, and a GTKWave layout.

mod file;
mod golden;
mod layout;
mod waveform;

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use icelet_base::{CheckFailed, Progress};
use icelet_hdl::cores::Core;
use icelet_hdl::ir::{Netlist, Op, SignalId};
use icelet_model::golden::Golden;
use itertools::Itertools;
pub use waveform::Waveform;

use self::file::{Format, Kind, Trace};
use crate::compare::{Comparer, Mismatch};
use crate::observed::Enough;
use crate::{Engine, Observed, Plan, Simulator, stream_through};

/// What a waveform is to hold.
#[derive(Clone, Debug)]
pub struct Wave {
    /// A `.vcd` or `.fst` file. The layout goes beside it as `.gtkw`, or as `.2.gtkw` if the user has edited that one.
    pub path: PathBuf,
    /// The inputs to send, one after another from power-up. The range may reach past the data's end.
    pub inputs: Range<usize>,
    /// The cycles to keep. Cycle 0 is the reset.
    pub cycles: Range<u64>,
    /// Patterns for the names or paths of the signals to keep, such as `u_mac.*`. With none, all are kept.
    /// Those that are compared with the golden model always are.
    pub signals: Vec<String>,
}

impl Wave {
    /// Every signal, in every cycle of the first input.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), inputs: 0..1, cycles: 0..u64::MAX, signals: Vec::new() }
    }

    /// Refuses a name that is not a waveform's, so that this can be said before a long run.
    pub fn check(&self) -> Result<()> {
        Format::of(&self.path).map(drop)
    }
}

/// What [`record`] wrote.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The cycles in the file.
    pub cycles: Range<u64>,
    /// The GTKWave layout. It opens on the first mismatch, if there is one.
    pub layout: PathBuf,
    /// The first value, up to the last of those cycles, that differs from the golden model's.
    pub mismatch: Option<Mismatch>,
    /// The hang or fault that ended the run early.
    pub failure: Option<String>,
}

/// Sends some of `inputs` through a core and writes their waveform.
pub fn record(
    core: &Core,
    golden: &dyn Golden,
    inputs: &[Vec<i64>],
    engine: Engine,
    wave: &Wave,
    progress: &dyn Progress,
) -> Result<Recording> {
    wave.check()?;
    let Range { start, end } = wave.inputs;
    ensure!(
        start < end.min(inputs.len()),
        "the waveform would start at input {start}, but the data has {}, numbered from 0",
        inputs.len()
    );
    let replay =
        Replay { core, golden, inputs: &inputs[start..end.min(inputs.len())], first: start, plan: &Plan::default() };
    replay.record(&mut *engine.visible(core, None)?, wave, None, progress)
}

/// A run that is watched in every cycle.
pub(crate) struct Replay<'a> {
    pub core: &'a Core,
    pub golden: &'a dyn Golden,
    pub inputs: &'a [Vec<i64>],
    /// The number that the user knows the first of `inputs` by.
    pub first: usize,
    pub plan: &'a Plan,
}

impl<'a> Replay<'a> {
    pub fn comparer(&self, simulator: &dyn Simulator) -> Result<Comparer<'a>> {
        Comparer::new(simulator, self.core, self.golden, self.inputs, self.first)
    }

    /// Runs until `observer` says [`Enough`]. Returns the failed check that ended the run, if one did.
    pub fn watch(
        &self,
        simulator: &mut dyn Simulator,
        progress: &dyn Progress,
        mut observer: impl FnMut(&mut dyn Simulator, u64) -> Result<()>,
    ) -> Result<Option<String>> {
        let mut observed = Observed::new(simulator, |simulator, cycle| observer(simulator, cycle));
        match stream_through(&mut observed, self.core, self.inputs, self.plan, progress) {
            Err(error) if !error.is::<Enough>() => Ok(Some(error.downcast::<CheckFailed>()?.0)),
            _ => Ok(None),
        }
    }

    /// Writes the waveform, and a layout that opens on `mark` or else on the first mismatch.
    pub fn record(
        &self,
        simulator: &mut dyn Simulator,
        wave: &Wave,
        mark: Option<u64>,
        progress: &dyn Progress,
    ) -> Result<Recording> {
        let (netlist, mut comparer, mut end) = (&self.core.netlist, self.comparer(simulator)?, 0);
        let compared = comparer.tracks.iter().map(|track| track.signal).collect_vec();
        let expected = golden::traces(&comparer.tracks);
        let mut waveform = Waveform::with_extra(&wave.path, netlist, simulator, &wave.signals, &compared, expected)?;
        let failure = self.watch(simulator, progress, |simulator, cycle| {
            ensure!(cycle < wave.cycles.end, Enough);
            comparer.observe(simulator, cycle);
            end = cycle + 1;
            if cycle >= wave.cycles.start {
                waveform.sample_with(simulator, cycle, golden::values(&comparer, cycle))?;
            }
            Ok(())
        })?;
        let cycles = wave.cycles.start..end;
        ensure!(!cycles.is_empty(), "the waveform would start at cycle {}, but the run has {end} cycles", cycles.start);

        let traces = std::mem::take(&mut waveform.traces);
        waveform.finish()?;
        let mismatch = comparer.first_mismatch.as_ref().map(|mismatch| mismatch.cycle);
        let mark = mark.or(mismatch.filter(|cycle| cycles.contains(cycle))).unwrap_or(cycles.start);
        let groups = groups(netlist, &traces, &comparer, !wave.signals.is_empty());
        let layout = layout::write(&wave.path, &groups, cycles.start, mark)?;
        Ok(Recording { cycles, layout, mismatch: comparer.first_mismatch, failure })
    }
}

/// The layout's rows: each compared signal above its expected value, then the states and the ports, and then the rest
/// if the user has `chosen` the signals. The first mismatch comes first, with the module that drives it.
fn groups<'a>(
    netlist: &Netlist,
    traces: &'a [Trace],
    comparer: &Comparer,
    chosen: bool,
) -> Vec<(String, Vec<&'a Trace>)> {
    let path = |trace: &Trace| trace.scope[1..].iter().chain([&trace.name]).join(".");
    let mut rest = traces.iter().collect_vec();
    let mut group = |heading: &str, wanted: &dyn Fn(&Trace) -> bool| {
        (heading.to_owned(), rest.extract_if(.., |trace| wanted(trace)).collect_vec())
    };
    let suspect = comparer.first_mismatch.as_ref().map(|mismatch| mismatch.signal.as_str());
    let mut groups = vec![group("time", &|trace| trace.name == "clk" || trace.scope == [golden::SCOPE])];
    for track in comparer.tracks.iter().sorted_by_key(|track| Some(&*track.name) != suspect) {
        let is_actual =
            |trace: &Trace| path(trace).strip_prefix(&track.name).is_some_and(|end| ["", "_real"].contains(&end));
        groups.push(group(&track.name, &|trace| is_actual(trace) || trace.scope == golden::scope_of(track)));
        if Some(&*track.name) == suspect {
            let module = netlist.path(netlist[driver(netlist, track.signal)].scope);
            let is_inside = |trace: &Trace| trace.scope[0] != golden::SCOPE && trace.scope[1..] == module;
            let is_compared = |trace: &Trace| comparer.tracks.iter().any(|track| track.name == path(trace));
            groups.push(group(module.last().unwrap_or(&"core"), &|trace| is_inside(trace) && !is_compared(trace)));
        }
    }
    groups.push(group("states", &|trace| matches!(trace.kind, Kind::Text(_))));
    groups.push(group("ports", &|trace| {
        trace.scope.len() == 1 && (trace.name == "rst" || trace.name.contains("_axis_t"))
    }));
    groups.push(group("signals", &|_| chosen));
    groups
}

/// The node that computes a signal, behind any ports and names.
fn driver(netlist: &Netlist, signal: SignalId) -> SignalId {
    if let Op::Wire(source) = netlist[signal].op { driver(netlist, source) } else { signal }
}
