//! The cores for Tsetlin machines.
//!
//! All three take an example through the same intake and answer through the same ballot. They differ in how the
//! clauses between those are held: as a compressed stream, as logic, or as automata that can still learn.

mod ballot;
mod intake;
mod learning;
mod rle;
mod wired;

use anyhow::{Result, ensure};
use icelet_model::Golden;
use icelet_model::tsetlin::{Machine, Rules};

use super::{Core, CoreOptions, Expected, INPUT, OUTPUT, Probe, Schedule, WeightImage};
use crate::build::{Design, Shape, Stream};

/// How a core holds its clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// As run lengths, decoded an include a cycle in each lane.
    #[default]
    Rle,
    /// As logic, for the lowest latency.
    Wired,
    /// As automata in RAM, which learn from labelled examples: see [`icelet_model::tsetlin::learning`].
    Learning,
}

/// Which core to build.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// How it holds its clauses.
    pub kind: Kind,
    /// An `rle` core leaves a clause at its first false literal, so its cycles depend on the input.
    pub early_exit: bool,
    /// An `rle` core can start at any class: see [`SAVED`](super::SAVED).
    pub batteryless: bool,
    /// What a `learning` core learns by.
    pub rules: Rules,
}

/// The core for `machine`.
pub fn build(machine: &Machine, core: &CoreOptions, options: &Options) -> Result<Core> {
    let kind = options.kind;
    ensure!(kind == Kind::Rle || !options.early_exit, "--early-exit is for the rle core, not the {kind} core");
    ensure!(kind == Kind::Rle || !options.batteryless, "--batteryless is for the rle core, not the {kind} core");
    ensure!(kind == Kind::Rle || core.lanes.unwrap_or(1) == 1, "--lanes is for the rle core, not the {kind} core");
    let design = Design::new(&core.name, "core", header(machine, kind));
    let m = design.top();
    let beats = m.axis_in(INPUT, Shape::signed(machine.input().beat_bits()));
    let bytes = intake::feature_bytes(m, machine, beats, kind == Kind::Learning);
    let Body { answers, weights, probes, mut facts, design_clock_hz, timetable } = match kind {
        Kind::Rle => rle::build(m, machine, bytes, core, options),
        Kind::Wired => wired::build(m, machine, bytes),
        Kind::Learning => learning::build(m, machine, bytes, core.device, options.rules)?,
    };
    m.axis_out(OUTPUT, Stream { data: answers.data.extend(Shape::signed(machine.output().beat_bits())), ..answers });
    let bound = if options.early_exit { "at most " } else { "" };
    design.add_to_header(&format!("An example takes {bound}{} cycles.", intake::cycles(machine) + timetable.cycles));
    facts.insert(0, ("core", kind.to_string()));
    Ok(Core {
        netlist: design.finish()?,
        device: core.device,
        design_clock_hz,
        input_channels: machine.input().channels(),
        weights: weights.map(|words| WeightImage { words, streamed: false }),
        probes,
        multiplies: Vec::new(),
        facts: facts.into_iter().map(|(name, fact)| (name.to_owned(), fact)).collect(),
        schedule: Box::new(Pace { machine: machine.clone(), timetable }),
    })
}

/// What lies between a core's intake and its output port.
struct Body<'a> {
    answers: Stream<'a>,
    weights: Option<Vec<u16>>,
    /// The class sums, and then one for each of [`Timetable::probed_clauses`].
    probes: Vec<Probe>,
    facts: Vec<(&'static str, String)>,
    design_clock_hz: f64,
    timetable: Timetable,
}

#[derive(Default)]
struct Timetable {
    /// The cycles for each example, beside those of the intake.
    cycles: u64,
    /// Set if a sequence longer than one step is a command: the most cycles that one takes.
    command_cycles: Option<u64>,
    /// For each probe of clause outputs, the class and index of those that pass it.
    probed_clauses: Vec<Vec<(usize, usize)>>,
}

struct Pace {
    machine: Machine,
    timetable: Timetable,
}

impl Schedule for Pace {
    fn cycles(&self, steps: usize) -> u64 {
        let (Timetable { cycles, command_cycles, .. }, intake) = (&self.timetable, intake::cycles(&self.machine));
        match command_cycles {
            Some(command_cycles) if steps > 1 => steps as u64 * intake + command_cycles,
            _ => steps as u64 * (intake + cycles),
        }
    }

    fn expected(&self, beats: &[i64]) -> Vec<Vec<Expected>> {
        let (machine, probed) = (&self.machine, &self.timetable.probed_clauses);
        let mut expected = vec![Vec::new(); 1 + probed.len()];
        let examples = beats.chunks_exact(machine.input().channels());
        if examples.len() > 1 && self.timetable.command_cycles.is_some() {
            return expected;
        }
        let votes: std::sync::Arc<str> = "votes".into();
        let classes: Vec<std::sync::Arc<str>> =
            (0..machine.classes().len()).map(|class| format!("clauses of class {class}").into()).collect();
        for (step, example) in examples.enumerate() {
            let packed = machine.booleaniser().features_of(example);
            let sums = machine.sums(&packed).into_iter().enumerate();
            expected[0].extend(sums.map(|(unit, value)| Expected {
                layer: votes.clone(),
                operation: None,
                step,
                unit,
                value,
            }));
            for (expected, clauses) in expected[1..].iter_mut().zip(probed) {
                expected.extend(clauses.iter().map(|&(class, unit)| {
                    let value = machine.classes()[class][unit].fires(&packed, machine.features()).into();
                    Expected { layer: classes[class].clone(), operation: None, step, unit, value }
                }));
            }
        }
        expected
    }
}

/// The shape that holds every class's sum, and every class's index.
fn sum_shape(machine: &Machine) -> Shape {
    Shape::signed(machine.output().bits)
}

fn header(machine: &Machine, kind: Kind) -> String {
    let (classes, clauses, beats) = (machine.classes().len(), machine.clauses_per_class(), machine.input().channels());
    let takes = if intake::compares(machine) { "one raw value each" } else { "eight features each, lowest bit first" };
    format!(
        "A Tsetlin machine ({kind} core): {} features, {classes} classes of {clauses} clauses, {} includes.\n\
         In: an example is {beats} beats, {takes}.\n\
         Out: each class's sum of votes, unclamped, and then the winning class.",
        machine.features(),
        machine.includes()
    )
}
