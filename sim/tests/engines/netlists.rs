//! Every engine on random netlists. `ICELET_SEEDS=N` multiplies the number of netlists by N.

use icelet_base::CheckFailed;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::ir::{Direction, Netlist};
use icelet_sim::{Engine, Icarus, Plan, Sim, Simulator, Sources, Verilator, lint, stream};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::random::{self, RandomCore, awkward};

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("ICELET_SEEDS").map_or(1, |factor| factor.parse().unwrap())
}

/// Drives the simulators alike, with resets and with runs of several cycles, and compares every output.
fn in_lockstep(netlist: &Netlist, seed: u64, simulators: &mut [&mut dyn Simulator]) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let outputs: Vec<_> = netlist.top().ports.iter().filter(|port| port.direction == Direction::Output).collect();
    let flags: Vec<_> = outputs.iter().filter(|port| netlist[port.inner].shape.width == 1).collect();
    for round in 0..40 {
        let (reset, valid) = (round == 0 || random.random_ratio(1, 16), random.random_ratio(7, 8));
        let inputs =
            [("rst", reset.into()), ("s_axis_tvalid", valid.into()), ("s_axis_tdata", awkward(&mut random) as u64)];
        let (cycles, watched) = (random.random_range(1..4), &flags[random.random_range(0..flags.len())].name);
        let step = |simulator: &mut &mut dyn Simulator| {
            inputs.iter().for_each(|&(name, bits)| simulator.set(simulator.pin(name).unwrap(), bits));
            let values: Vec<_> =
                outputs.iter().map(|port| simulator.get_wide(simulator.pin(&port.name).unwrap())).collect();
            (values, simulator.run(cycles, &[simulator.pin(watched).unwrap()]).unwrap())
        };
        let seen: Vec<_> = simulators.iter_mut().map(step).collect();
        for (engine, (values, edges)) in seen.iter().enumerate() {
            for ((port, value), first) in outputs.iter().zip(values).zip(&seen[0].0) {
                assert_eq!(value, first, "seed {seed}, round {round}, engine {engine}, {}", port.name);
            }
            assert_eq!(*edges, seen[0].1, "seed {seed}, round {round}, engine {engine}");
        }
    }
}

#[test]
fn each_operator_obeys_unbounded_arithmetic() {
    for seed in seeds(60) {
        let RandomCore { core, laws, .. } = random::core(seed, 100);
        let (netlist, mut random) = (&core.netlist, ChaCha8Rng::seed_from_u64(seed));
        let mut sim = Sim::new(netlist);
        sim.set(sim.pin("s_axis_tvalid").unwrap(), 1);
        for _ in 0..30 {
            sim.set(sim.pin("s_axis_tdata").unwrap(), awkward(&mut random) as u64);
            for law in &laws {
                let mut value =
                    |id: icelet_hdl::ir::SignalId| netlist[id].shape.value_of(&sim.get_wide(sim.pin_of(id)));
                let (operands, actual, node) = (law.operands.map(&mut value), value(law.result), &netlist[law.result]);
                let expected = node.shape.value_of(&node.shape.bits_of(&(law.value)(operands.each_ref())));
                assert_eq!(actual, expected, "seed {seed}: {} of {operands:?}", node.origin);
            }
            sim.tick().unwrap();
        }
    }
}

#[test]
fn compiled_code_equals_the_interpreter() {
    for seed in seeds(25) {
        let RandomCore { core, bits, .. } = random::core(seed, 20 + 10 * (seed % 8) as usize);
        let mut interpreted = Sim::counting(&core.netlist, &bits);
        let mut compiled = Sim::counting(&core.netlist, &bits).compiled();
        in_lockstep(&core.netlist, seed, &mut [&mut interpreted, &mut compiled]);
        assert_eq!(interpreted.activity(), compiled.activity(), "seed {seed}");
    }
}

#[test]
fn lanes_equal_single_instances() {
    for seed in seeds(25) {
        let (RandomCore { core, bits, .. }, mut random) = (random::core(seed, 70), ChaCha8Rng::seed_from_u64(seed));
        // The longer inputs take several tapes.
        let (count, steps) = (70, if seed % 8 == 0 { 150 } else { 12 });
        let inputs: Vec<Vec<i64>> = (0..count).map(|_| (0..steps).map(|_| awkward(&mut random)).collect()).collect();
        let plan = Plan { side_by_side: true, counted: bits, ..Plan::default() };
        let together = stream(&core, &inputs, Engine::Sim, &plan, &()).unwrap();
        let sim = Sim::counting(&core.netlist, &plan.counted);
        let alone =
            |input: &[Vec<i64>]| icelet_sim::stream_through(&mut sim.clone(), &core, input, &plan, &()).unwrap();
        let alone: Vec<_> = inputs.chunks(1).map(alone).collect();

        assert_eq!(together.in_lanes, count, "seed {seed}");
        assert!(together.outputs.iter().eq(alone.iter().flat_map(|run| &run.outputs)), "seed {seed}");
        assert_eq!(together.cycles, alone.iter().map(|run| run.cycles).sum::<u64>());
        for (at, &high) in together.activity.high.iter().enumerate() {
            assert_eq!(high, alone.iter().map(|run| run.activity.high[at]).sum::<u64>(), "seed {seed}");
        }
        for (at, memory) in together.activity.memories.iter().enumerate() {
            let each = alone.iter().map(|run| run.activity.memories[at]);
            assert_eq!((memory.reads, memory.writes), each.fold((0, 0), |(r, w), m| (r + m.reads, w + m.writes)));
        }
    }
}

#[test]
fn icarus_equals_sim() {
    for seed in seeds(8) {
        let netlist = random::core(seed, 100).core.netlist;
        let mut icarus = Icarus::new(&Sources::of(&netlist), &netlist).unwrap();
        in_lockstep(&netlist, seed, &mut [&mut Sim::new(&netlist), &mut icarus]);
    }
}

#[test]
fn verilator_equals_sim_and_finds_no_lint() {
    for seed in seeds(1) {
        let netlist = random::core(seed, 150).core.netlist;
        let sources = Sources::of(&netlist);
        lint(&sources).unwrap();
        let (mut sim, mut verilator) = (Sim::new(&netlist).compiled(), Verilator::new(&sources).unwrap());
        in_lockstep(&netlist, seed, &mut [&mut sim, &mut verilator]);

        // A long idle stretch teaches the simulator habits, which the next rounds break.
        for simulator in [&mut sim as &mut dyn Simulator, &mut verilator] {
            ["rst", "s_axis_tvalid"].iter().for_each(|name| simulator.set(simulator.pin(name).unwrap(), 0));
            simulator.run(1 << 20, &[]).unwrap();
        }
        in_lockstep(&netlist, seed + 1, &mut [&mut sim, &mut verilator]);
    }
}

#[test]
fn a_misused_memory_is_a_failed_check() {
    let design = Design::new("faulty", "ram", "");
    let m = design.top();
    let [read, written] = ["read", "written"].map(|name| m.pin_in(name, Shape::unsigned(3)));
    let ram = m.ram("ram", Shape::unsigned(3), 6);
    ram.write(true, written, written);
    m.pin_out("data", ram.read(true, read));
    let netlist = design.finish().unwrap();

    let faults =
        [(6, 0, "is read past its end, at address 6"), (0, 7, "is written past"), (2, 2, "in one cycle, at address 2")];
    for (read, written, fault) in faults {
        for mut sim in [Sim::new(&netlist), Sim::new(&netlist).compiled()] {
            let pins = ["read", "written"].map(|name| sim.pin(name).unwrap());
            sim.set(pins[0], 1);
            sim.run(3, &[]).unwrap();
            pins.into_iter().zip([read, written]).for_each(|(pin, address)| sim.set(pin, address));
            let CheckFailed(message) = sim.run(5, &[]).unwrap_err().downcast().unwrap();
            assert!(message.starts_with("cycle 3: memory `ram`") && message.contains(fault), "{message}");
        }
    }
}
