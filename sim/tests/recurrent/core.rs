//! The core against the golden model and against its own schedule.

use icelet_hdl::cores::{Core, CoreOptions, recurrent};
use icelet_hdl::device::Device;
use icelet_model::Golden;
use icelet_model::float::CellKind;
use icelet_model::recurrent::{Options, Program, Scheme, quantise};
use icelet_sim::{Engine, Observed, Plan, Run, Sim, Sources, lint, stream, stream_through};
use rand::Rng;

use crate::networks::{Case, Maker, cases};
use crate::quantiser::{beats, options, stack};

fn build(program: &Program, device: Device) -> Core {
    recurrent::build(program, &CoreOptions { device, ..CoreOptions::default() }).unwrap()
}

/// Streams `inputs`, and holds the answers to the golden model's.
fn matches(name: &str, program: &Program, core: &Core, inputs: &[Vec<i64>], engine: Engine, plan: &Plan) -> Run {
    let run = stream(core, inputs, engine, plan, &()).unwrap_or_else(|error| panic!("{name}: {error:#}"));
    assert_eq!(run.outputs, program.infer_many(inputs), "{name}");
    run
}

/// Sequences of 12, 1, 2 and 12 steps. The last is far out of range.
fn varied(program: &Program, data: &ndarray::Array3<f32>) -> Vec<Vec<i64>> {
    let mut inputs = beats(program, data)[..3].to_vec();
    (1..3).for_each(|steps| inputs[steps].truncate(steps * program.input.channels()));
    inputs.push(beats(program, &(data * 40.0)).swap_remove(3));
    inputs
}

#[test]
fn every_network_matches_at_any_width_through_stalls_and_resets() {
    let mut random = Maker::new(7).0;
    for (seed, (channels, width)) in (0..).zip([(1, 1), (3, 2), (2, 4), (5, 3), (3, 9), (17, 8)]) {
        for Case { name, network, data } in cases(seed, channels, width) {
            let mut bits =
                || [4, 16, random.random_range(4..=16), random.random_range(4..=16)][random.random_range(0..4)];
            let (options, device) = (options(bits(), bits()), [Device::Up5k, Device::Ul640][random.random_range(0..2)]);
            let options = Options { scheme: if seed == 3 { Scheme::Affine } else { options.scheme }, ..options };
            let name = format!("{name}, {channels} -> {width}, {options:?}, {device}");
            let (program, _) = quantise(&network, data.view(), &options).unwrap();
            let (core, inputs) = (build(&program, device), varied(&program, &data));
            let cycles = matches(&name, &program, &core, &inputs, Engine::Sim, &Plan::default()).cycles;
            let rough =
                Plan { stalls: Some(seed), reset_after: Some(random.random_range(1..cycles)), ..Plan::default() };
            matches(&name, &program, &core, &inputs, Engine::Sim, &rough);
        }
    }
}

#[test]
fn the_schedule_is_exact_and_the_probe_shows_every_result() {
    for (seed, (channels, width)) in (0..).zip([(1, 1), (9, 3), (3, 11)]) {
        for Case { name, network, data } in cases(seed, channels, width) {
            let (program, _) = quantise(&network, data.view(), &Options::default()).unwrap();
            let core = build(&program, Device::Up5k);
            for steps in [1, 5] {
                let input = beats(&program, &data)[0][..steps * network.inputs()].to_vec();
                let (mut sim, mut seen, probe) = (Sim::new(&core.netlist), Vec::new(), core.probes[0]);
                let mut observed = Observed::new(&mut sim, |sim: &mut Sim, _| {
                    seen.extend((sim.peek(probe.valid) == 1).then(|| sim.peek(probe.value)));
                    Ok(())
                });
                let two = stream_through(&mut observed, &core, &vec![input.clone(); 2], &Plan::default(), &()).unwrap();
                let expected: Vec<_> = core.schedule.expected(&input)[0].iter().map(|each| each.value).collect();
                assert_eq!(seen, expected.repeat(2), "{name}");
                let three = matches(name, &program, &core, &vec![input; 3], Engine::Sim, &Plan::default());
                assert_eq!(three.cycles - two.cycles, core.schedule.cycles(steps), "{name}, {width} wide");
            }
        }
    }
}

#[test]
fn a_reset_in_any_cycle_gives_a_clean_start() {
    let program = stack(CellKind::Gru, 1, 2, Options::default());
    let (core, inputs) = (build(&program, Device::Up5k), beats(&program, &Maker::new(1).data(2, 2, 3)));
    for cycle in 1..core.schedule.cycles(2) + 20 {
        let plan = Plan { reset_after: Some(cycle), ..Plan::default() };
        matches(&format!("cycle {cycle}"), &program, &core, &inputs, Engine::Sim, &plan);
    }
}

#[test]
fn control_does_not_depend_on_data_so_inputs_run_side_by_side() {
    let program = stack(CellKind::Lstm, 1, 3, Options::default());
    let (core, inputs) = (build(&program, Device::Up5k), beats(&program, &Maker::new(1).data(64, 3, 3)));
    let plan = Plan { side_by_side: true, ..Plan::default() };
    assert_eq!(matches("LSTM", &program, &core, &inputs, Engine::Sim, &plan).in_lanes, inputs.len());
}

#[test]
fn the_multiplier_is_nearly_always_busy() {
    use CellKind::{Gru, Lstm, Rnn};
    for (kind, layers, width, bound) in
        [(Rnn, 4, 13, 1.01), (Rnn, 1, 13, 1.05), (Gru, 1, 11, 1.02), (Lstm, 1, 11, 1.04)]
    {
        let program = stack(kind, layers, width, Options::default());
        let rate = build(&program, Device::Up5k).schedule.cycles(35) as f64 / program.macs(35) as f64;
        assert!((1.0..bound).contains(&rate), "{kind} {layers}x{width}: {rate}");
    }
}

#[test]
fn weights_beyond_block_ram_are_loaded_into_spram() {
    let program = stack(CellKind::Gru, 4, 52, options(9, 9));
    let (core, inputs) = (build(&program, Device::Up5k), beats(&program, &Maker::new(1).data(2, 2, 3)));
    let needed = icelet_hdl::resources::estimate(&core.netlist);
    assert_eq!((needed.spram, Device::Up5k.shortfalls(needed)), (4, vec![]));
    let rough = Plan { stalls: Some(1), reset_after: Some(500), ..Plan::default() };
    for engine in [Engine::Sim, Engine::Verilator] {
        matches("GRU 4x52", &program, &core, &inputs, engine, &rough);
    }
    lint(&Sources::of(&core.netlist)).unwrap();
}

#[test]
fn the_verilog_is_clean_and_agrees_cycle_for_cycle() {
    for (index, Case { name, network, data }) in cases(1, 1, 1).into_iter().chain(cases(2, 3, 5)).enumerate() {
        let (program, _) = quantise(&network, data.view(), &Options::default()).unwrap();
        let core = build(&program, [Device::Up5k, Device::Ul640][index % 2]);
        lint(&Sources::of(&core.netlist)).unwrap_or_else(|error| panic!("{name}: {error:#}"));
        if name == "started" {
            let (inputs, plan) = (varied(&program, &data), Plan { stalls: Some(3), ..Plan::default() });
            let cycles = |engine| matches(name, &program, &core, &inputs, engine, &plan).cycles;
            assert_eq!(cycles(Engine::Sim), cycles(Engine::Verilator));
        }
    }
}
