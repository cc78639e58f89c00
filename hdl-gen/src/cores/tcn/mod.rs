//! The streaming core for temporal convolutional networks.
//!
//! ```text
//!                        weights ──┐ a row a cycle
//!                                  ▼
//! sequencer ─► activations ─┬─► lanes ─► finisher ─► activations
//!                           ├─► pool ──────▲ ▲
//!                           └─► m_axis       └── s_axis
//! ```
//!
//! Each input step computes one new step of each layer, from the recent steps that the activation memory keeps. One
//! value is read in a cycle and goes to every lane, so one logarithm serves them all. Nothing in the pipeline stalls:
//! the compiler spaces the instructions so that no value is read before it is written.

mod arithmetic;
mod choose;
mod finisher;
mod jobs;
mod lanes;
mod loader;
mod plan;
mod pool;
mod ring;
mod schedule;
mod sequencer;
mod spacing;
mod stores;
mod tables;
mod ticks;
mod timeline;

use std::sync::Arc;

use anyhow::{Result, ensure};
use icelet_model::tcn::{Op, Program};
use plan::{Analysis, Plan};
pub use plan::{Choices, Weights};

use super::{Core, CoreOptions, INPUT, OUTPUT, Probe, SEQUENCES, described, weight_port};
use crate::build::{Design, Module, Shape};
use crate::device::Device;
use crate::ir::SignalId;
use crate::resources;

/// The most steps that a result may lie behind its input, or apart from the next. Planning takes time in proportion.
const MAX_WAIT: usize = 1 << 15;

/// The most lanes that can be asked for.
pub const MAX_LANES: usize = 64;
/// The most lanes that are chosen unasked.
const USUAL_LANES: usize = 16;
/// The share of the logic cells that a core with lanes of its own choice may take. The rest is for the link.
const CELL_SHARE: f64 = 0.75;

/// The core for a program, with the lanes and memories that suit the device and the rate.
pub fn build(program: &Program, options: &CoreOptions) -> Result<Core> {
    let (device, analysis) = (options.device, Arc::new(Analysis::new(program, options.device)?));
    let exit = analysis.timeline.exit;
    let longest = analysis.timeline.flush().max(exit.delay as usize).max(exit.extent.period as usize);
    ensure!(longest <= MAX_WAIT, "the network looks ahead or strides by {longest} steps; a core allows {MAX_WAIT}");
    let budget = options.rate.map(|rate| clock_hz(device) / rate);
    if let Some(lanes) = options.lanes {
        check_lanes(lanes)?;
        return assemble(choose::choose(&analysis, device, &[lanes], budget)?, options);
    }

    let by_dsps = analysis.arithmetic.code.is_none() && budget.is_none();
    let mut most = if by_dsps { analysis.arithmetic.dsp_lanes.max(1) } else { USUAL_LANES };
    loop {
        let plan = choose::choose(&analysis, device, &Vec::from_iter(1..=most), budget)?;
        most = plan.choices.lanes - 1;
        let core = assemble(plan, options)?;
        let cells = resources::estimate(&core.netlist).logic_cells as f64;
        if most == 0 || cells <= CELL_SHARE * device.capacity().logic_cells as f64 {
            return Ok(core);
        }
    }
}

/// The core for a program with exactly these choices, whether or not they fit the device.
pub fn build_with(program: &Program, options: &CoreOptions, choices: Choices) -> Result<Core> {
    check_lanes(choices.lanes)?;
    let longest = if choices.weights == Weights::Streamed { usize::from(u8::MAX) } else { 1 };
    ensure!((1..=longest).contains(&choices.block), "with those weights, a block has 1 to {longest} steps");
    assemble(Plan::new(&Arc::new(Analysis::new(program, options.device)?), choices)?, options)
}

fn check_lanes(lanes: usize) -> Result<()> {
    ensure!((1..=MAX_LANES).contains(&lanes), "a TCN core has 1 to {MAX_LANES} lanes, not {lanes}");
    Ok(())
}

fn clock_hz(device: Device) -> f64 {
    match device {
        Device::Up5k => 36e6,
        // Enough for the internal oscillator's 24 MHz at the top of its tolerance.
        Device::Ul640 => 27e6,
    }
}

fn assemble(plan: Plan, options: &CoreOptions) -> Result<Core> {
    let (program, facts) = (&plan.analysis.program, facts(&plan));
    let doc = format!(
        "A temporal convolutional network that streams: each input step computes one new step of each layer.\n\
         In: {}\nOut: {}\n{SEQUENCES}\n{}",
        described(&program.input, "a step"),
        described(&program.output, "a result"),
        facts.iter().map(|(name, value)| format!("  {name}: {value}")).collect::<Vec<_>>().join("\n")
    );
    let design = Design::new(&options.name, "core", doc);
    let (probe, multiplies) = connect(design.top(), &plan);
    Ok(Core {
        netlist: design.finish()?,
        device: options.device,
        design_clock_hz: clock_hz(options.device),
        input_channels: program.input.channels(),
        weights: (plan.choices.weights != Weights::BlockRam).then(|| loader::image(&plan)),
        probes: vec![probe],
        multiplies,
        facts,
        schedule: Box::new(plan),
    })
}

/// Builds the top module. Returns the probe on the activation memory's write port, and the lanes' multiply flags.
fn connect(m: Module, plan: &Plan) -> (Probe, Vec<SignalId>) {
    let Analysis { program, arithmetic, .. } = &*plan.analysis;
    let input = m.axis_in(INPUT, Shape::signed(program.input.beat_bits()));
    let (never, wire) = (m.constant(0, Shape::BIT), |name| m.wire(name, Shape::BIT));
    let clash = if plan.choices.single_port { wire("clash") } else { never };

    let (mut hold, mut fill, mut tiles) = (clash, None, None);
    if plan.choices.weights != Weights::BlockRam {
        let words = weight_port(m);
        if plan.is_streamed() {
            let (used, done) = (wire("tile_used"), wire("tile_done"));
            let streamed = loader::stream(m, plan, words, used, done);
            (fill, tiles) = (Some(streamed.weights), Some((streamed, used, done)));
        } else {
            let (write, loaded) = loader::load(m, plan, words);
            (fill, hold) = (Some(write), clash | !loaded);
        }
    }

    let out_ready = wire("out_ready");
    let tile_ready = tiles.as_ref().map_or(never, |(streamed, ..)| streamed.ready);
    let waits = sequencer::Inputs { in_valid: input.valid, in_last: input.last, out_ready, hold, tile_ready };
    let control = sequencer::build(m, plan, waits);
    input.ready.drive(control.in_ready);

    let (value, weights) = (m.wire("value", arithmetic.value), m.wire("weights", Shape::unsigned(plan.row_bits())));
    let lanes = lanes::build(m, plan, control.row, value, weights);
    weights.drive(stores::weights(m, plan, lanes.fetch, control.pass_ends, fill));

    let Op::Input { gain, .. } = program.layers[0].op else { unreachable!("a checked program starts with its input") };
    let pooled = plan.analysis.pool().map(|pool| pool::build(m, pool, control.row, value, control.new_sequence));
    let injected = pooled
        .map_or(input.data << gain, |it| control.collect.mux(it << plan.channels.least_shift, input.data << gain));
    let sources = finisher::Inputs {
        sums: lanes.sums,
        inject: control.inject,
        injected,
        inject_last: control.inject_last,
        inject_live: control.row.live,
        pointer: control.pointer,
        pass_ends: control.pass_ends,
        fill: tiles.as_ref().map(|(streamed, ..)| streamed.channels),
    };
    let finished = finisher::build(m, plan, sources);
    value.drive(stores::activations(m, plan, finished.write, control.read));
    if plan.choices.single_port {
        clash.drive(finished.clash);
    }
    if let Some(((_, used, done), tile_done)) = tiles.zip(finished.tile_done) {
        used.drive(control.tile_used);
        done.drive(tile_done);
    }

    let output =
        m.stream(OUTPUT, value.extend(Shape::signed(program.output.beat_bits())), control.out_last, control.out_valid);
    out_ready.drive(output.ready);
    m.axis_out(OUTPUT, output);
    let probe = Probe { valid: finished.write.enable.id(), value: finished.write.data.id() };
    (probe, lanes.multiplies.iter().map(|flag| flag.id()).collect())
}

fn facts(plan: &Plan) -> Vec<(String, String)> {
    let (Analysis { timeline, arithmetic, .. }, Choices { lanes, block, .. }) = (&*plan.analysis, plan.choices);
    let exact = arithmetic.exact_lanes(lanes);
    let on_dsps = exact.min(arithmetic.dsp_lanes);
    let multipliers = [
        (arithmetic.code.map_or(0, |_| lanes), "Mitchell"),
        (on_dsps, "exact on DSPs"),
        (exact - on_dsps, "exact by Booth"),
    ];
    let multipliers = multipliers.iter().filter(|(count, _)| *count > 0).map(|(count, kind)| format!("{count} {kind}"));
    let weights = match plan.choices.weights {
        Weights::BlockRam => "in block RAM".to_owned(),
        Weights::Spram => "in SPRAM, loaded after a reset".to_owned(),
        Weights::Streamed => format!("streamed, each fetch used for a block of {block} steps"),
    };
    let ring = format!("{} words of {}", plan.ring.depth, if plan.choices.single_port { "SPRAM" } else { "block RAM" });
    let cycles = format!("{:.0} cycles", plan.cycles_per_step() * block as f64);
    let wait = match timeline.exit.delay as usize + block - 1 {
        0 => cycles,
        steps => format!("up to {steps} steps of look-ahead, then {cycles}"),
    };
    let wait = if plan.analysis.pool().is_some() { format!("{wait}, from a sequence's last step") } else { wait };
    [
        ("lanes", format!("{lanes}, busy in {:.1}% of cycles", 100.0 * plan.busy())),
        ("multipliers", multipliers.collect::<Vec<_>>().join(", ")),
        ("weights", weights),
        ("activations", ring),
        ("cycles a step", format!("{:.0}", plan.cycles_per_step())),
        ("latency", wait),
    ]
    .map(|(name, value)| (name.to_owned(), value))
    .into()
}
