//! Every engine on random netlists. `ICELET_SEEDS=N` multiplies the number of netlists by N.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use icelet_base::CheckFailed;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::ir::{BinaryOp, Direction, Netlist, Node, Op, ReduceOp, SignalId};
use icelet_sim::{Engine, Icarus, Plan, Sim, Simulator, Sources, Verilator, lint, stream};
use itertools::{Itertools, iproduct};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;

use crate::random::{self, RandomCore, SWEPT, awkward};

/// The sweep of every operator and then `count` random cores of up to so many `operators`, each beside its seed.
fn cores(count: u64, operators: usize) -> impl Iterator<Item = (u64, RandomCore)> {
    let count = count * std::env::var("ICELET_SEEDS").map_or(1, |factor| factor.parse().unwrap());
    let random = (1..=count).map(move |seed| (seed, random::core(seed, operators >> ((seed - 1) % 3))));
    [(0, random::sweep(0, &SWEPT))].into_iter().chain(random)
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

/// A node's operator, if it has one and no operand is constant.
fn operator(netlist: &Netlist, node: &Node) -> Option<String> {
    let name = match node.op {
        Op::Const(_) | Op::Input | Op::Wire(_) => return None,
        Op::Binary(op, ..) => format!("{op:?}"),
        Op::Reduce(op, _) => format!("Reduce{op:?}"),
        ref op => format!("{op:?}").split(['(', ' ']).next()?.into(),
    };
    node.op.operands().iter().all(|&id| !matches!(netlist[id].op, Op::Const(_))).then_some(name)
}

#[test]
fn the_sweep_has_every_operator_at_every_awkward_width() {
    let netlist = random::sweep(0, &SWEPT).core.netlist;
    let mut found = HashSet::new();
    for node in &netlist.nodes {
        let first = node.op.operands().first().map(|&id| netlist[id].shape);
        let shapes = match node.op {
            Op::Binary(BinaryOp::Eq | BinaryOp::Lt, ..) | Op::Reduce(..) | Op::Extend(_) | Op::Concat(_) => first,
            _ => Some(node.shape),
        };
        found.extend(operator(&netlist, node).zip(shapes));
    }
    let binary = BinaryOp::VARIANTS.iter().map(|op| format!("{op:?}"));
    let reduce = ReduceOp::VARIANTS.iter().map(|op| format!("Reduce{op:?}"));
    let others = ["Not", "Mux", "Select", "Slice", "Concat", "Extend", "Register", "ReadData"].map(String::from);
    let shapes = iproduct!(SWEPT, [false, true]).map(|(width, signed)| Shape { width, signed });
    // A product and what is reduced have at least two bits, and a memory's word at most 64.
    let can_be = |(name, shape): &(String, Shape)| {
        !matches!((&**name, shape.width), ("Mul" | "ReduceAnd" | "ReduceOr" | "ReduceXor", 1) | ("ReadData", 65..))
    };
    let wanted = iproduct!(binary.chain(reduce).chain(others), shapes).filter(can_be);
    assert_eq!(wanted.filter(|wanted| !found.contains(wanted)).collect_vec(), []);
}

#[test]
fn a_wrong_operator_is_caught_at_every_awkward_width() {
    use BinaryOp::*;
    let swaps = [
        (And, Or),
        (Or, Xor),
        (Xor, And),
        (Add, Or),
        (Sub, Or),
        (Mul, And),
        (Eq, Lt),
        (Lt, Eq),
        (Shl, Shr),
        (Shr, Shl),
    ];
    // One bit is shifted out whichever way it goes, so the sweep is of the wider ones.
    for &width in &SWEPT[1..] {
        let RandomCore { core, laws, .. } = random::sweep(0, &[width]);
        let sound = Sim::new(&core.netlist);
        for (right, wrong) in swaps {
            let mut faulty = core.netlist.clone();
            let is_right = |id: SignalId| matches!(faulty[id].op, Op::Binary(op, ..) if op == right);
            let planted = laws.iter().map(|law| law.result).rfind(|&id| is_right(id)).unwrap();
            if let Op::Binary(op, ..) = &mut faulty.nodes[planted.index()].op {
                *op = wrong;
            }
            let compare = || in_lockstep(&faulty, 0, &mut [&mut sound.clone(), &mut Sim::new(&faulty)]);
            assert!(catch_unwind(AssertUnwindSafe(compare)).is_err(), "{wrong:?} for {right:?} at {width} bits");
        }
    }
}

#[test]
fn each_operator_obeys_unbounded_arithmetic() {
    for (seed, RandomCore { core, laws, .. }) in cores(60, 150) {
        let (netlist, mut random) = (&core.netlist, ChaCha8Rng::seed_from_u64(seed));
        let mut sim = Sim::new(netlist);
        sim.set(sim.pin("s_axis_tvalid").unwrap(), 1);
        for _ in 0..if seed == 0 { 500 } else { 30 } {
            sim.set(sim.pin("s_axis_tdata").unwrap(), awkward(&mut random) as u64);
            for law in &laws {
                let mut value = |id: SignalId| netlist[id].shape.value_of(&sim.get_wide(sim.pin_of(id)));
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
    for (seed, RandomCore { core, bits, .. }) in cores(25, 100) {
        let mut interpreted = Sim::counting(&core.netlist, &bits);
        let mut compiled = Sim::counting(&core.netlist, &bits).compiled();
        in_lockstep(&core.netlist, seed, &mut [&mut interpreted, &mut compiled]);
        assert_eq!(interpreted.activity(), compiled.activity(), "seed {seed}");
    }
}

#[test]
fn lanes_equal_single_instances() {
    for (seed, RandomCore { core, bits, .. }) in cores(25, 100) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        // The longer inputs take several tapes.
        let (count, steps) = (70, if seed % 8 == 1 { 150 } else { 12 });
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
    for (seed, random) in cores(8, 150) {
        let netlist = random.core.netlist;
        let mut icarus = Icarus::new(&Sources::of(&netlist), &netlist).unwrap();
        in_lockstep(&netlist, seed, &mut [&mut Sim::new(&netlist), &mut icarus]);
    }
}

#[test]
fn every_operator_is_printed_without_lint() {
    lint(&Sources::of(&random::sweep(0, &SWEPT).core.netlist)).unwrap();
}

#[test]
fn verilator_equals_sim() {
    for (seed, random) in cores(1, 150) {
        let netlist = random.core.netlist;
        let sources = Sources::of(&netlist);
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
