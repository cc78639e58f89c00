//! Counting what a core does, in all and for each layer.

use std::sync::Arc;

use anyhow::{Result, ensure};
use icelet_base::Progress;
use icelet_hdl::cores::{Core, WEIGHTS};
use icelet_hdl::ir::{Memory, SignalId};
use itertools::Itertools;
use serde::Serialize;

use crate::lanes::Split;
use crate::{Accesses, Activity, Engine, Observed, Plan, Sim, Simulator, stream, stream_through};

/// The bits in a beat of the weight stream.
const FLASH_WORD_BITS: u32 = 16;

/// The inputs that are run when their values cannot matter: enough to spread the cost of filling the pipeline.
const ALIKE_INPUTS: usize = 16;

/// The bench starts with this many.
const RESET_CYCLES: u64 = 1;

/// What a core does for one input: the mean over the inputs that it was run on. Loading weights at boot is left out.
#[derive(Clone, Debug, Serialize)]
pub struct Counts {
    /// The whole core's work.
    pub total: Work,
    /// The same, split among the layers.
    pub layers: Vec<(String, Work)>,
}

/// Events that cost energy.
#[derive(Clone, Debug, Serialize)]
pub struct Work {
    /// Clock cycles.
    pub cycles: f64,
    /// Pairs of operands that the multipliers took.
    pub multiplies: f64,
    /// Every memory of the netlist, then the flash if weights stream from it.
    pub memories: Vec<Traffic>,
}

/// The use of one memory.
#[derive(Clone, Debug, Serialize)]
pub struct Traffic {
    /// Its path in the Verilog, or `flash`.
    pub name: String,
    /// The bits in a word.
    pub width: u32,
    /// Its words.
    pub depth: usize,
    /// Words read.
    pub reads: f64,
    /// Words written.
    pub writes: f64,
    /// It is the flash.
    #[serde(skip)]
    pub off_chip: bool,
}

/// Runs `inputs` through the core and counts. If the netlist shows that they must all count alike, a few stand for all.
///
/// The totals are exact. They are split among the layers as the first input's events are: an event belongs to the
/// layer whose result is the next to pass the core's first probe.
pub fn count(core: &Core, inputs: &[Vec<i64>], progress: &dyn Progress) -> Result<Counts> {
    ensure!(!inputs.is_empty(), "there is no input to count");
    let counted: Vec<SignalId> = core.multiplies.iter().copied().chain(flash_reads(core)).collect();
    let are_alike = inputs.len() > ALIKE_INPUTS
        && inputs.iter().map(Vec::len).all_equal()
        && Split::new(&core.netlist, &counted).counts_ignore_values(&core.netlist);
    let (inputs, skipped) = inputs.split_at(if are_alike { ALIKE_INPUTS } else { inputs.len() });
    progress.advance(skipped.len() as u64);
    let plan = Plan { counted, ..Plan::default() };
    let run = stream(core, inputs, Engine::Sim, &plan, progress)?;
    let totals: Vec<f64> = events(run.cycles, &run.activity).map(|count| count / inputs.len() as f64).collect();

    let layers = split(core, &inputs[..1], &plan, run.loading_cycles)?;
    let sums: Vec<f64> = (0..totals.len()).map(|event| layers.iter().map(|(_, counts)| counts[event]).sum()).collect();
    let scaled = |counts: &[f64]| -> Vec<f64> {
        let share =
            |event: usize| if sums[event] > 0.0 { counts[event] / sums[event] } else { 1.0 / layers.len() as f64 };
        (0..totals.len()).map(|event| totals[event] * share(event)).collect()
    };
    let layers = layers.iter().map(|(name, counts)| (name.to_string(), work(core, &scaled(counts)))).collect();
    Ok(Counts { total: work(core, &totals), layers })
}

/// The signal that is high for each streamed word, given that the bench always has one on offer.
fn flash_reads(core: &Core) -> Option<SignalId> {
    core.weights.as_ref().filter(|image| image.streamed).and(core.netlist.port(&format!("{WEIGHTS}_tready")))
}

/// Every count in one row: the cycles, each memory's reads and writes, then the counted signals.
fn events(cycles: u64, activity: &Activity) -> impl Iterator<Item = f64> {
    let ports = activity.memories.iter().flat_map(|&Accesses { reads, writes }| [reads, writes]);
    [cycles].into_iter().chain(ports).chain(activity.high.iter().copied()).map(|count| count as f64)
}

/// A row of [`events`] under its names.
fn work(core: &Core, events: &[f64]) -> Work {
    let (ports, signals) = events[1..].split_at(2 * core.netlist.memories.len());
    let (multiplies, flash_reads) = signals.split_at(core.multiplies.len());
    let on_chip =
        core.netlist.memories.iter().zip(ports.chunks(2)).map(|(Memory { name, scope, shape, contents, .. }, port)| {
            Traffic {
                name: core.netlist.qualified(*scope, name),
                width: shape.width,
                depth: contents.len(),
                reads: port[0],
                writes: port[1],
                off_chip: false,
            }
        });
    let flash = core.weights.iter().zip(flash_reads).map(|(image, &reads)| Traffic {
        name: "flash".into(),
        width: FLASH_WORD_BITS,
        depth: image.words.len(),
        reads,
        writes: 0.0,
        off_chip: true,
    });
    Work {
        cycles: events[0],
        multiplies: multiplies.iter().fold(0.0, |sum, count| sum + count),
        memories: on_chip.chain(flash).collect(),
    }
}

/// Each layer's row of [`events`] for one input.
fn split(core: &Core, input: &[Vec<i64>], plan: &Plan, loading_cycles: u64) -> Result<Vec<(Arc<str>, Vec<f64>)>> {
    let expected = core.schedule.expected(&input[0]).into_iter().next().unwrap_or_default();
    let mut results = expected.into_iter().map(|expected| expected.layer).peekable();
    let mut current = results.peek().cloned().unwrap_or("core".into());
    let mut layers: Vec<(Arc<str>, Vec<f64>)> = Vec::new();
    let (mut before, mut cycles) = (Vec::new(), 0);

    // Gives `layer` all that has happened since the last call.
    let mut credit = |layer: Option<&Arc<str>>, cycle: u64, sim: &Sim| {
        let now: Vec<f64> = events(cycle, &sim.activity()).collect();
        if let Some(layer) = layer {
            let index = layers.iter().position(|(name, _)| name == layer).unwrap_or_else(|| {
                layers.push((layer.clone(), vec![0.0; now.len()]));
                layers.len() - 1
            });
            itertools::izip!(&mut layers[index].1, &now, &before).for_each(|(sum, now, before)| *sum += now - before);
        }
        before = now;
    };
    let mut sim = Sim::counting(&core.netlist, &plan.counted);
    let mut observed = Observed::new(&mut sim, |sim: &mut Sim, cycle| {
        if cycle == RESET_CYCLES + loading_cycles {
            credit(None, cycle, sim);
        }
        if let Some(next) = results.peek().filter(|&next| *next != current) {
            credit(Some(&std::mem::replace(&mut current, next.clone())), cycle, sim);
        }
        if core.probes.first().is_some_and(|probe| sim.peek(probe.valid) != 0) {
            results.next();
        }
        cycles = cycle + 1;
        Ok(())
    });
    stream_through(&mut observed, core, input, plan, &())?;
    credit(Some(&current), cycles, &sim);
    Ok(layers)
}
