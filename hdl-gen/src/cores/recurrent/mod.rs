//! The recurrent core: one sequencer and one multiplier, which run any [`Program`] at a product a cycle.
//!
//! ```text
//!  sequencer --> weights --.
//!      |-------> gates ----+--> mac --> results --> values and gates
//!      '-------> values ---'               ^
//!                   '--> m_axis         s_axis
//! ```
//!
//! [`layout`] gives each vector its addresses, and [`plan`] orders the work. [`instructions`], [`rows`] and [`weights`]
//! turn that into the contents of three ROMs. [`sequencer`], [`mac`] and [`results`] are the logic.

mod instructions;
mod layout;
mod mac;
mod pipeline;
mod plan;
mod results;
mod rows;
mod sequencer;
mod weights;

use std::sync::Arc;

use anyhow::{Result, ensure};
use icelet_model::Golden;
use icelet_model::recurrent::{Operation, Program};

use self::instructions::Instructions;
use self::layout::Layout;
use self::mac::Operands;
use self::pipeline::Pipeline;
use self::plan::Plan;
use self::rows::Rows;
use self::sequencer::Status;
use self::weights::Weights;
use super::{
    Core, CoreOptions, Expected, INPUT, OUTPUT, Probe, SEQUENCES, Schedule, WeightImage, described, weight_port,
};
use crate::build::{Design, Module, Shape, Signal};
use crate::device::{self, Device};
use crate::resources::Tiling;

/// The UP5K's oscillator, and just under what its DSP is rated for.
const CLOCK_HZ: f64 = 48e6;
/// The most banks of weights that logic can choose among in the cycle before the multiplier.
const DIRECT_BANKS: usize = 2;

/// The core that computes `program`. Weights that outgrow block RAM go to SPRAM, on a chip that has it.
pub fn build(program: &Program, options: &CoreOptions) -> Result<Core> {
    program.check()?;
    let lanes = options.lanes.unwrap_or(1);
    ensure!(lanes == 1, "the recurrent core has one multiplier, so it cannot have {lanes} lanes");
    let compiled = Compiled::new(program, options.device);
    let design = Design::new(&options.name, "core", compiled.header());
    let (probe, multiplies) = compiled.connect(design.top());
    let (multiplies, facts) = (vec![multiplies.id()], compiled.facts());
    let words = compiled.weights.words.iter().map(|&word| word as u16);
    Ok(Core {
        netlist: design.finish()?,
        device: options.device,
        design_clock_hz: CLOCK_HZ,
        input_channels: program.input.channels(),
        weights: compiled.in_spram.then(|| WeightImage { words: words.collect(), streamed: false }),
        probes: vec![probe],
        multiplies,
        facts,
        schedule: Box::new(Timetable { program: program.clone(), plan: compiled.plan }),
    })
}

/// A program as the contents of the core's memories.
struct Compiled<'p> {
    program: &'p Program,
    layout: Layout,
    pipeline: Pipeline,
    plan: Plan,
    instructions: Instructions,
    rows: Rows,
    weights: Weights,
    in_spram: bool,
}

impl<'p> Compiled<'p> {
    fn new(program: &'p Program, device: Device) -> Self {
        let compile = |in_spram: bool| {
            let (layout, weights) = (Layout::new(program), Weights::new(program));
            let factor = layout.gates.iter().fold(weights.shape, |factor, gates| factor.union(gates.shape));
            let pipeline = Pipeline::new(device, factor, in_spram || weights.tiling().banks > DIRECT_BANKS);
            let plan = Plan::new(program, pipeline);
            let (instructions, rows) = (Instructions::new(program, &plan, &layout), Rows::new(program, &plan, &layout));
            Self { program, layout, pipeline, plan, instructions, rows, weights, in_spram }
        };
        let (in_block_ram, capacity) = (compile(false), device.capacity());
        if in_block_ram.block_rams() > capacity.ebr && capacity.spram > 0 { compile(true) } else { in_block_ram }
    }

    /// How many it takes with the weights among them.
    fn block_rams(&self) -> usize {
        let rams = [self.layout.values].into_iter().chain(self.layout.gates);
        rams.map(|ram| Tiling::new(ram.shape.width, ram.depth, true).block_rams).sum::<usize>()
            + device::block_rams(self.program.options.act_bits - 1, self.program.tanh.len())
            + self.instructions.rom.block_rams()
            + self.rows.rom.block_rams()
            + self.weights.tiling().block_rams
    }

    /// Builds the core in `m`. Returns where its results pass, and the bit that says when it multiplies.
    fn connect<'a>(&self, m: Module<'a>) -> (Probe, Signal<'a>) {
        let Self { program, ref layout, pipeline, .. } = *self;
        m.reset();
        let input = m.axis_in(INPUT, Shape::signed(program.input.beat_bits()));
        let output = m.stream_wires("answer", Shape::signed(program.output.beat_bits()));
        m.axis_out(OUTPUT, output);
        let load = self.in_spram.then(|| weight_port(m));

        let (loading, entry_is_busy) =
            (load.map(|_| m.wire("loading", Shape::BIT)), m.wire("entry_is_busy", Shape::BIT));
        let status = Status {
            loading,
            entry_is_busy,
            input_valid: input.valid,
            input_last: input.last,
            output_ready: output.ready,
        };
        let issue = sequencer::sequencer(m, &self.instructions, layout, program.head.is_none(), status);
        input.ready.drive(issue.input_ready);

        let (weight, is_loading) = self.weights.build(m, issue.weighted, issue.restart, load);
        loading.zip(is_loading).into_iter().for_each(|(wire, value)| wire.drive(value));
        let values = m.ram("values", layout.values.shape, layout.values.depth);
        let values = values.doc("The input, the states and other results. The lowest address bit is the bank.");
        let gates = layout.gates.map(|ram| m.ram("gates", ram.shape, ram.depth).doc("What multiplies other vectors."));
        let value = values.read(issue.value.enable, issue.value.address);
        let gate = gates.zip(issue.gate).map(|(gates, (read, _))| gates.read(read.enable, read.address));
        output.data.drive(value.wrap(Shape::signed(program.output.bits)));
        output.valid.drive(issue.output_valid);
        output.last.drive(issue.output_last);

        let sums = mac::mac(m, program, pipeline, self.rows.rom.is_banked(), &issue, Operands { value, weight, gate });
        let write = results::results(m, (program, layout, &self.rows), pipeline, &issue, sums, input);
        entry_is_busy.drive(write.entry_is_busy);
        for (ram, enable) in [(values, write.to_values)].into_iter().chain(gates.zip(write.to_gates)) {
            ram.write(enable, write.address.wrap(ram.address_shape()), write.data.wrap(ram.data().shape()));
        }
        (Probe { valid: write.computed.id(), value: write.data.id() }, issue.multiplies)
    }

    fn header(&self) -> String {
        let Program { input, output, head, .. } = self.program;
        let layers: String = self
            .program
            .layers
            .iter()
            .map(|layer| format!("  {}: {}\n", layer.name.escape_debug(), layer.kind))
            .collect();
        let when = if head.is_some() { "after a sequence's last step" } else { "at every step" };
        format!(
            "A recurrent network on one multiplier.\n{layers}\
             In: {}\nOut: {}\n{SEQUENCES}\nLatency: {}.",
            described(input, "a step"),
            described(output, when),
            self.latency()
        )
    }

    /// The cycles that a sequence takes, as a formula.
    fn latency(&self) -> String {
        const MANY: usize = 64;
        let step = self.plan.cycles(MANY + 1) - self.plan.cycles(MANY);
        let rest = self.plan.cycles(MANY) as i64 - MANY as i64 * step as i64;
        format!("{step} cycles a step, {} {} a sequence", if rest < 0 { "less" } else { "plus" }, rest.abs())
    }

    fn facts(&self) -> Vec<(String, String)> {
        let multiplier = if self.pipeline.dsp { "one SB_MAC16" } else { "one radix-4 Booth multiplier in logic" };
        let (factor, value) = (self.pipeline.factor.width, self.layout.values.shape.width);
        let memory = if self.in_spram { "SPRAM, loaded after a reset" } else { "block RAM" };
        let facts = [
            ("multiplier", format!("{multiplier}, {factor} x {value} bits")),
            ("accumulator", format!("{} bits", mac::accumulator(self.program).width)),
            ("weights", format!("{} of {} bits, in {memory}", self.weights.words.len(), self.weights.shape.width)),
            ("latency", self.latency()),
        ];
        facts.map(|(name, text)| (name.to_owned(), text)).into()
    }
}

struct Timetable {
    program: Program,
    plan: Plan,
}

impl Schedule for Timetable {
    fn cycles(&self, steps: usize) -> u64 {
        self.plan.cycles(steps)
    }

    fn expected(&self, beats: &[i64]) -> Vec<Vec<Expected>> {
        let names: Vec<Arc<str>> = self.program.layers.iter().map(|layer| layer.name.as_str().into()).collect();
        let named = |(index, operation): (usize, &Operation)| format!("v{index} = {}", operation.function).into();
        let operations: Vec<Arc<str>> = self.program.operations.iter().enumerate().map(named).collect();
        let mut expected = Vec::new();
        self.program.trace(beats, |step, operation, result| {
            let layer = &names[self.program.operations[operation].layer];
            expected.extend((0..).zip(result).map(|(unit, &value)| Expected {
                layer: layer.clone(),
                operation: Some(operations[operation].clone()),
                step,
                unit,
                value,
            }));
        });
        vec![expected]
    }
}
