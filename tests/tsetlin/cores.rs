//! The `rle` and `wired` cores against the golden model.

use icelet_hdl::cores::tsetlin::{Kind, Options, build};
use icelet_hdl::cores::{Core, CoreOptions};
use icelet_model::Golden;
use icelet_model::tsetlin::{Booleaniser, Clause, Machine};
use icelet_sim::{Engine, Observed, Plan, Sim, Sources, lint, stream, stream_through};

use crate::machines;

/// Each inference core: its kind, whether it exits early, and its lanes.
const VARIANTS: [(Kind, bool, usize); 6] = [
    (Kind::Rle, false, 1),
    (Kind::Rle, false, 3),
    (Kind::Rle, true, 1),
    (Kind::Rle, true, 2),
    (Kind::Wired, false, 1),
    (Kind::Learning, false, 1),
];

fn core(machine: &Machine, (kind, early_exit, lanes): (Kind, bool, usize)) -> Core {
    let core = CoreOptions { lanes: Some(lanes), ..CoreOptions::default() };
    build(machine, &core, &Options { kind, early_exit, ..Options::default() }).unwrap()
}

fn golden(machine: &Machine, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
    inputs.iter().map(|beats| machine.infer(beats)).collect()
}

/// The cycles that one more input adds to a run.
fn period(core: &Core, input: &[i64]) -> u64 {
    let [two, three] = [2, 3]
        .map(|count| stream(core, &vec![input.to_vec(); count], Engine::Sim, &Plan::default(), &()).unwrap().cycles);
    three - two
}

#[test]
fn every_core_equals_golden_through_stalls_and_a_reset() {
    for seed in 0..48 {
        let machine = machines::any(seed, 1);
        for variant in VARIANTS.into_iter().filter(|&(kind, ..)| kind != Kind::Learning || machine.classes().len() > 1)
        {
            let (core, mut inputs) = (core(&machine, variant), machine.test_inputs(6, seed));
            if variant.0 != Kind::Learning {
                inputs.push(inputs[..3].concat());
            }
            let rough = Plan {
                stalls: Some(seed),
                reset_after: Some(seed * 37 % (2 * core.schedule.cycles(1))),
                ..Plan::default()
            };
            for plan in [Plan::default(), rough] {
                let run = stream(&core, &inputs, Engine::Sim, &plan, &())
                    .unwrap_or_else(|error| panic!("seed {seed}, {variant:?}: {error:#}"));
                assert_eq!(run.outputs, golden(&machine, &inputs), "seed {seed}, {variant:?}");
            }
        }
    }
}

#[test]
fn batched_inference_equals_plain_inference() {
    for seed in 0..24 {
        let machine = machines::any(seed, 1);
        let inputs = machine.test_inputs([1, 63, 257][seed as usize % 3], seed);
        assert_eq!(machine.infer_many(&inputs), golden(&machine, &inputs), "seed {seed}");
    }
}

#[test]
fn the_schedule_is_exact_when_every_literal_is_true() {
    for seed in 0..12 {
        let machine = machines::any(seed, 2);
        let features = machine.features() as u32;
        let negations = |clause: &Clause| Clause {
            literals: clause.literals.iter().copied().filter(|&literal| literal >= features).collect(),
            ..*clause
        };
        let classes = machine.classes().iter().map(|class| class.iter().map(negations).collect()).collect();
        let machine = Machine::new(machine.booleaniser().clone(), classes, None).unwrap();
        let lowest = if matches!(machine.booleaniser(), Booleaniser::OnChip { .. }) {
            -1 << (machine.input().bits - 1)
        } else {
            0
        };
        for variant in VARIANTS {
            let core = core(&machine, variant);
            assert_eq!(
                period(&core, &vec![lowest; core.input_channels]),
                core.schedule.cycles(1),
                "seed {seed}, {variant:?}"
            );
        }
    }
}

#[test]
fn a_lane_takes_a_cycle_an_include_and_early_exit_under_half() {
    let machine = machines::random(784, 10, 100, 6, 1);
    let (includes, input) = (machine.includes() as u64, &machine.test_inputs(1, 1)[0]);
    let [one, three, early, _, wired] =
        std::array::from_fn(|variant| period(&core(&machine, VARIANTS[variant]), input));
    assert!(one <= includes + 200 && three <= includes / 3 + 250, "{includes} includes take {one} and {three} cycles");
    assert!(2 * early <= one, "early exit takes {early} cycles of {one}");
    assert_eq!(wired, 98 + 10);
}

#[test]
fn streams_in_several_banks_and_in_spram_equal_golden() {
    for (clauses, in_spram) in [(70, false), (450, true)] {
        let machine = machines::random(784, 4, clauses, 20, 200);
        let inputs = machine.test_inputs(2, 1);
        for variant in &VARIANTS[..4] {
            let core = core(&machine, *variant);
            assert_eq!(core.weights.is_some(), in_spram);
            let plan = Plan { stalls: Some(1), reset_after: Some(500), ..Plan::default() };
            assert_eq!(
                stream(&core, &inputs, Engine::Sim, &plan, &()).unwrap().outputs,
                golden(&machine, &inputs),
                "{variant:?}"
            );
        }
    }
}

#[test]
fn the_decoder_crosses_runs_longer_than_any_code() {
    let clause = |literals: &[u32], weight| Clause { literals: literals.to_vec(), weight };
    let classes =
        vec![vec![clause(&[0, 39_999], 1), clause(&[19_999], -2)], vec![clause(&[20_000], 4), clause(&[1, 16_385], 8)]];
    let machine = Machine::new(Booleaniser::Given { features: 20_000 }, classes, None).unwrap();
    let inputs = machine.test_inputs(6, 1);
    for variant in [VARIANTS[0], VARIANTS[2]] {
        assert_eq!(
            stream(&core(&machine, variant), &inputs, Engine::Sim, &Plan::default(), &()).unwrap().outputs,
            golden(&machine, &inputs)
        );
    }
}

#[test]
fn a_core_with_one_literal_changed_is_caught() {
    let machine = machines::random(784, 3, 10, 30, 1);
    let mut classes = machine.classes().to_vec();
    let literals = &mut classes[1][4].literals;
    literals[0] += 784;
    literals.sort();
    let planted = Machine::new(machine.booleaniser().clone(), classes, None).unwrap();
    let inputs = machine.test_inputs(64, 1);
    let run = stream(&core(&planted, VARIANTS[0]), &inputs, Engine::Sim, &Plan::default(), &()).unwrap();
    assert_ne!(run.outputs, golden(&machine, &inputs));
}

#[test]
fn probes_see_what_the_schedule_expects() {
    for (seed, variant) in (0..18).zip(VARIANTS.into_iter().cycle()) {
        let machine = machines::any(seed, 2);
        let (core, inputs) = (core(&machine, variant), machine.test_inputs(1, seed));
        let (mut sim, mut seen) = (Sim::new(&core.netlist), vec![Vec::new(); core.probes.len()]);
        let mut observed = Observed::new(&mut sim, |sim, _| {
            for (probe, seen) in core.probes.iter().zip(&mut seen) {
                if sim.peek(probe.valid) != 0 {
                    seen.push(sim.peek(probe.value));
                }
            }
            Ok(())
        });
        stream_through(&mut observed, &core, &inputs, &Plan::default(), &()).unwrap();
        let expected = core
            .schedule
            .expected(&inputs[0])
            .into_iter()
            .map(|values| Vec::from_iter(values.iter().map(|expected| expected.value)));
        assert_eq!(seen, Vec::from_iter(expected), "seed {seed}, {variant:?}");
    }
}

#[test]
fn the_verilog_is_clean_and_equals_golden() {
    for (seed, variant) in (0..24).zip(VARIANTS.into_iter().cycle()) {
        let machine = machines::any(seed + seed / 6, 2);
        lint(&Sources::of(&core(&machine, variant).netlist))
            .unwrap_or_else(|error| panic!("seed {seed}, {variant:?}: {error:#}"));
    }
    let machine = machines::random(784, 4, 450, 20, 200);
    let (core, inputs) = (core(&machine, VARIANTS[0]), machine.test_inputs(3, 1));
    lint(&Sources::of(&core.netlist)).unwrap();
    let plan = Plan { stalls: Some(1), ..Plan::default() };
    assert_eq!(stream(&core, &inputs, Engine::Verilator, &plan, &()).unwrap().outputs, golden(&machine, &inputs));
}
