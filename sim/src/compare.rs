//! Follows a running core, and holds each value at its probes and its output to the golden model's.

use std::collections::VecDeque;
use std::fmt;

use anyhow::Result;
use icelet_hdl::cores::{Core, Expected, INPUT, OUTPUT};
use icelet_hdl::ir::{Meaning, Shape, SignalId};
use icelet_model::golden::{BeatFormat, Golden};
use itertools::Itertools;
use serde::Serialize;

use crate::stream::Channel;
use crate::{Pin, Simulator};

/// A value that differs from the golden model's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mismatch {
    /// The input's place in the data.
    pub input: usize,
    /// The clock edges before it, as in the waveform.
    pub cycle: u64,
    /// The user's name for the layer.
    pub layer: String,
    /// Which of a recurrent layer's vectors, as the sequencer's listing names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operation: Option<String>,
    /// The time step.
    pub step: usize,
    /// The unit, channel or clause within the layer.
    pub unit: usize,
    /// The path of the signal that carries it.
    pub signal: String,
    /// The golden model's value.
    pub expected: i64,
    /// The hardware's.
    pub actual: i64,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, cycle, layer, operation, step, unit, signal, expected, actual } = self;
        let operation = operation.as_ref().map_or(String::new(), |operation| format!(" ({operation})"));
        write!(f, "input {input}, cycle {cycle}, layer `{layer}`{operation}, step {step}, unit {unit}: ")?;
        write!(f, "expected {expected}, actual {actual} on `{signal}`")
    }
}

/// A place where values pass: a probe, or the output stream.
pub(crate) struct Track {
    pub signal: SignalId,
    pub name: String,
    pub shape: Shape,
    /// What its values stand for, if that is known.
    pub format: Option<BeatFormat>,
    /// Which of the core's probes it is.
    probe: Option<usize>,
    /// A value passes when all of these are high.
    conditions: Vec<Pin>,
    value: Pin,
    /// The values still to come for the inputs that have begun, each beside its input.
    pub coming: VecDeque<(usize, Expected)>,
    /// The hardware's value for the first of them, in the cycle in which it passes.
    pub passing: Option<i64>,
    pub differs: bool,
}

pub(crate) struct Comparer<'a> {
    core: &'a Core,
    golden: &'a dyn Golden,
    inputs: &'a [Vec<i64>],
    /// The number that the user knows the first of `inputs` by.
    first: usize,
    reset: Pin,
    source: Channel,
    /// How many inputs have begun, and how many have been taken whole.
    begun: usize,
    taken: usize,
    /// The channel of the next input beat, and its real value while it is on offer.
    channel: usize,
    pub offered: Option<f64>,
    /// The probes that the simulator can see, then the output.
    pub tracks: Vec<Track>,
    pub first_mismatch: Option<Mismatch>,
    /// The latest cycle in which a value passed.
    pub last_passed: u64,
}

impl<'a> Comparer<'a> {
    pub fn new(
        simulator: &dyn Simulator,
        core: &'a Core,
        golden: &'a dyn Golden,
        inputs: &'a [Vec<i64>],
        first: usize,
    ) -> Result<Self> {
        let netlist = &core.netlist;
        let name = |id: SignalId| Some(netlist.qualified(netlist[id].scope, netlist[id].name.as_ref()?));
        let track = |probe, signal, conditions| {
            let name = name(signal)?;
            let (value, coming) = (simulator.find(&name)?, VecDeque::new());
            let shape = netlist[signal].shape;
            let format = match (probe, &netlist[signal].meaning) {
                (None, _) => Some(golden.output().clone()),
                (_, &Some(Meaning::Fixed(scale))) => Some(BeatFormat::uniform(1, shape.width, scale)),
                _ => None,
            };
            Some(Track { signal, name, shape, format, probe, conditions, value, coming, passing: None, differs: false })
        };
        let probes = core.probes.iter().enumerate();
        let probes =
            probes.filter_map(|(at, probe)| track(Some(at), probe.value, vec![simulator.find(&name(probe.valid)?)?]));
        let sink = Channel::find(simulator, netlist, OUTPUT)?;
        let output =
            netlist.port(&format!("{OUTPUT}_tdata")).and_then(|data| track(None, data, vec![sink.valid, sink.ready]));
        Ok(Self {
            core,
            golden,
            inputs,
            first,
            reset: simulator.pin("rst")?,
            source: Channel::find(simulator, netlist, INPUT)?,
            begun: 0,
            taken: 0,
            channel: 0,
            offered: None,
            tracks: probes.chain(output).collect(),
            first_mismatch: None,
            last_passed: 0,
        })
    }

    /// Looks at one cycle. It must see them all.
    pub fn observe(&mut self, simulator: &mut dyn Simulator, cycle: u64) {
        let resets = simulator.get(self.reset) == 1;
        for track in &mut self.tracks {
            track.coming.drain(..if resets { track.coming.len() } else { track.passing.is_some().into() });
            (track.passing, track.differs) = (None, false);
        }
        self.offered = None;
        if resets {
            (self.begun, self.taken, self.channel) = (0, 0, 0);
            return;
        }
        if simulator.get(self.source.valid) == 1 {
            if self.begun == self.taken {
                self.begin();
            }
            let (format, (beat, last)) = (self.golden.input(), self.source.beat(simulator));
            self.offered = Some(format.real(self.channel, beat));
            if simulator.get(self.source.ready) == 1 {
                self.taken += usize::from(last);
                self.channel = if last { 0 } else { (self.channel + 1) % format.channels() };
            }
        }
        for track in &mut self.tracks {
            let Some(&(input, ref expected)) = track.coming.front() else { continue };
            if track.conditions.iter().all(|&pin| simulator.get(pin) == 1) {
                let actual = track.value.value_of(simulator.get(track.value), track.shape.signed);
                (track.passing, track.differs, self.last_passed) = (Some(actual), actual != expected.value, cycle);
                if track.differs && self.first_mismatch.is_none() {
                    let Expected { ref layer, ref operation, step, unit, value: expected } = *expected;
                    let (layer, signal) = (layer.to_string(), track.name.clone());
                    let operation = operation.as_deref().map(String::from);
                    self.first_mismatch =
                        Some(Mismatch { input, cycle, layer, operation, step, unit, signal, expected, actual });
                }
            }
        }
    }

    /// Queues what the golden model expects of the next input.
    fn begin(&mut self) {
        let (beats, input) = (&self.inputs[self.begun], self.first + self.begun);
        let any_probe = self.tracks.iter().any(|track| track.probe.is_some());
        let mut probed = if any_probe { self.core.schedule.expected(beats) } else { Vec::new() };
        let mut answer = self.answer(beats);
        for track in &mut self.tracks {
            let values = track.probe.map_or(Some(&mut answer), |probe| probed.get_mut(probe));
            track.coming.extend(values.into_iter().flat_map(std::mem::take).map(|expected| (input, expected)));
        }
        self.begun += 1;
    }

    fn answer(&self, beats: &[i64]) -> Vec<Expected> {
        let layer: std::sync::Arc<str> = self.golden.layers().pop().map_or("output".into(), |layer| layer.name.into());
        let places = (0..).cartesian_product(0..self.golden.output().channels());
        let expected = |((step, unit), value)| Expected { layer: layer.clone(), operation: None, step, unit, value };
        places.zip(self.golden.infer(beats)).map(expected).collect()
    }
}
