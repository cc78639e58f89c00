//! Sampling a design's named signals into a file.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use icelet_hdl::ir::{Meaning, Netlist, Shape, SignalId};
use itertools::Itertools;
use wildmatch::WildMatch;

use super::file::{Kind, Trace, Value, WaveFile};
use crate::simulator::visible_signals;
use crate::{Pin, Simulator};

/// The nanoseconds that a cycle takes in a waveform, whatever the real clock.
pub const PERIOD: u64 = 10;

/// A VCD or FST file of any design in any simulator, with the design's hierarchy and names. Cycle `n` begins at
/// `10 n` ns. A state register also shows as `<name>_name`, and a fixed-point signal as `<name>_real`.
pub struct Waveform {
    file: WaveFile,
    cannot_write: String,
    /// The clock, then each signal followed by its meaning, then any that the caller supplies.
    pub(super) traces: Vec<Trace>,
    signals: Vec<(Pin, bool, Shown)>,
    /// The cycle after the latest sample.
    end: Option<u64>,
}

/// What is shown beside a signal's bits.
enum Shown {
    Nothing,
    Real(f64),
    Name(Vec<Arc<str>>),
}

impl Waveform {
    /// Starts a `.vcd` or `.fst` file of the signals whose paths match any of `patterns`, in which `*` and `?` are
    /// wildcards. With no patterns, it takes all.
    pub fn create(path: &Path, netlist: &Netlist, simulator: &dyn Simulator, patterns: &[String]) -> Result<Self> {
        Self::with_extra(path, netlist, simulator, patterns, &[], Vec::new())
    }

    /// Like [`create`](Self::create), with signals that are `kept` whatever the patterns, and rows of the caller's.
    pub(super) fn with_extra(
        path: &Path,
        netlist: &Netlist,
        simulator: &dyn Simulator,
        patterns: &[String],
        kept: &[SignalId],
        extra: Vec<Trace>,
    ) -> Result<Self> {
        let scope = |path: Vec<&str>| [&*netlist.top().module].into_iter().chain(path).map_into().collect_vec();
        let mut traces = vec![Trace { scope: scope(Vec::new()), name: "clk".into(), kind: Kind::Bits(Shape::BIT) }];
        let mut signals = Vec::new();
        for (id, pin) in chosen(netlist, simulator, patterns, kept)? {
            let node = &netlist[id];
            let mut trace = |suffix, kind| {
                let name = format!("{}{suffix}", node.name.as_deref().unwrap_or_default());
                traces.push(Trace { scope: scope(netlist.path(node.scope)), name, kind });
            };
            trace("", Kind::Bits(node.shape.with_width(pin.width)));
            let shown = match node.meaning.as_ref().filter(|_| pin.width <= 64) {
                None => Shown::Nothing,
                Some(&Meaning::Fixed(scale)) => {
                    trace("_real", Kind::Real);
                    Shown::Real(scale)
                }
                Some(Meaning::States(names)) => {
                    trace("_name", Kind::Text(names.iter().map(String::len).max().unwrap_or(1)));
                    Shown::Name(names.iter().map(|name| name.as_str().into()).collect())
                }
            };
            signals.push((pin, node.shape.signed, shown));
        }
        traces.extend(extra);
        let cannot_write = format!("cannot write {}", path.display());
        Ok(Self { file: WaveFile::create(path, &traces)?, cannot_write, traces, signals, end: None })
    }

    /// Records a cycle, which must be later than those before it. Call it just before the cycle's clock edge, as
    /// [`Observed`](crate::Observed) does.
    pub fn sample(&mut self, simulator: &mut dyn Simulator, cycle: u64) -> Result<()> {
        self.sample_with(simulator, cycle, Vec::new())
    }

    pub(super) fn sample_with(&mut self, simulator: &mut dyn Simulator, cycle: u64, extra: Vec<Value>) -> Result<()> {
        let mut values = Vec::with_capacity(self.traces.len());
        values.push(Value::Word(1));
        for &(pin, signed, ref shown) in &self.signals {
            let bits = simulator.get(pin);
            values.push(if pin.width > 64 { Value::Wide(simulator.get_wide(pin)) } else { Value::Word(bits) });
            values.extend(match shown {
                Shown::Nothing => None,
                Shown::Real(scale) => Some(Value::Real(scale * pin.value_of(bits, signed) as f64)),
                Shown::Name(names) => Some(names.get(bits as usize).cloned().map_or(Value::Unknown, Value::Text)),
            });
        }
        self.end = Some(cycle + 1);
        let write = || {
            self.file.advance(cycle * PERIOD)?;
            values.into_iter().chain(extra).enumerate().try_for_each(|(trace, value)| self.file.set(trace, value))?;
            self.file.advance(cycle * PERIOD + PERIOD / 2)?;
            self.file.set(0, Value::Word(0))
        };
        write().with_context(|| self.cannot_write.clone())
    }

    /// Puts the file in its place. Without this call, nothing is left.
    pub fn finish(mut self) -> Result<()> {
        let end = self.end.context("no cycle was recorded").context(self.cannot_write.clone())?;
        self.file.advance(end * PERIOD).and_then(|()| self.file.finish()).context(self.cannot_write)
    }
}

/// The signals that the simulator has and that are `kept` or match a pattern, in the order of their scopes.
fn chosen(
    netlist: &Netlist,
    simulator: &dyn Simulator,
    patterns: &[String],
    kept: &[SignalId],
) -> Result<Vec<(SignalId, Pin)>> {
    let found =
        visible_signals(netlist).filter_map(|(id, path)| Some((id, simulator.find(&path)?, path))).collect_vec();
    let top = &netlist.top().module;
    let matches = |pattern: &String, path: &str| {
        let pattern = WildMatch::new(pattern);
        [path, &format!("{top}.{path}"), path.rsplit('.').next().unwrap_or(path)]
            .iter()
            .any(|name| pattern.matches(name))
    };
    let is_idle = |pattern: &&String| *pattern != "clk" && !found.iter().any(|(.., path)| matches(pattern, path));
    if let Some(pattern) = patterns.iter().find(is_idle) {
        let scopes = found.iter().filter_map(|(.., path)| path.rsplit_once('.')).map(|(scope, _)| scope).unique();
        let examples = scopes.take(6).map(|scope| format!("`{scope}.*`, ")).join("");
        bail!("no signal matches `{pattern}`: try a pattern such as {examples}`*_axis_*`");
    }
    let wanted = found
        .iter()
        .filter(|(id, _, path)| patterns.is_empty() || kept.contains(id) || patterns.iter().any(|p| matches(p, path)));
    Ok(wanted.map(|&(id, pin, _)| (id, pin)).sorted_by_cached_key(|&(id, _)| netlist.path(netlist[id].scope)).collect())
}
