//! The `learning` core against the golden trainer.

use icelet_hdl::cores::tsetlin::{Kind, Options, build};
use icelet_hdl::cores::{Core, CoreOptions};
use icelet_model::Golden;
use icelet_model::tsetlin::learning::{Automata, lesson, read_back};
use icelet_model::tsetlin::{Booleaniser, Machine, Rules};
use icelet_sim::{Engine, Plan, stream};
use rand::Rng;

use crate::machines::{self, accuracy, parity_task, seeded};

fn core(machine: &Machine, rules: Rules) -> anyhow::Result<Core> {
    build(machine, &CoreOptions::default(), &Options { kind: Kind::Learning, rules, ..Options::default() })
}

/// Lessons with random labels, each followed by a read-back and a plain inference.
fn requests(machine: &Machine, count: usize, seed: u64) -> Vec<Vec<i64>> {
    let mut random = seeded(seed);
    let three = |example: Vec<i64>| {
        [lesson(&example, random.random_range(0..machine.classes().len() as u8)), read_back(machine), example]
    };
    machine.test_inputs(count, seed).into_iter().flat_map(three).collect()
}

#[test]
fn states_equal_the_golden_trainers_after_every_example() {
    for seed in 0..24 {
        let machine = machines::any(seed, 2);
        let rules = Rules {
            threshold: [1, 3, 10, 500, 32_768][seed as usize % 5],
            specificity: [1.0, 2.5, 256.0][seed as usize % 3],
            seed,
        };
        let (core, requests) = (core(&machine, rules).unwrap(), requests(&machine, 6, seed));
        let plan =
            Plan { stalls: (machine.features() <= 9).then_some(seed), reset_after: Some(97 * seed), ..Plan::default() };
        let run = stream(&core, &requests, Engine::Sim, &plan, &()).unwrap();
        assert!(run.outputs == Automata::new(&machine, rules).unwrap().infer_many(&requests), "seed {seed}");
    }
}

#[test]
fn states_stop_at_both_ends() {
    let (machine, rules) = (machines::random(3, 2, 2, 0, 1), Rules { threshold: 500, specificity: 1.0, seed: 1 });
    let requests = [vec![lesson(&[0b101], 0); 400], vec![read_back(&machine)]].concat();
    let run = stream(&core(&machine, rules).unwrap(), &requests, Engine::Sim, &Plan::default(), &()).unwrap();
    assert!(run.outputs == Automata::new(&machine, rules).unwrap().infer_many(&requests));
    assert!([-128, 127].iter().all(|end| run.outputs[400].contains(end)));
}

#[test]
fn states_in_spram_equal_the_golden_trainers_under_verilator() {
    let (machine, rules) = (machines::random(377, 2, 12, 2, 1), Rules::default());
    let (core, requests) = (core(&machine, rules).unwrap(), requests(&machine, 8, 1));
    assert!(core.facts.iter().any(|(_, fact)| fact.contains("SPRAM")));
    let run = stream(&core, &requests, Engine::Verilator, &Plan::default(), &()).unwrap();
    assert!(run.outputs == Automata::new(&machine, rules).unwrap().infer_many(&requests));
    assert!(run.outputs != Automata::new(&machine, Rules { seed: 2, ..rules }).unwrap().infer_many(&requests));
}

#[test]
fn the_core_learns_a_task_and_its_states_read_back_as_a_machine() {
    let (blank, rules) = (
        Machine::blank(Booleaniser::Given { features: 12 }, 4, 20).unwrap(),
        Rules { threshold: 3, specificity: 2.5, seed: 1 },
    );
    let (x, y) = parity_task(6000, 1);
    let examples = blank.encode(x.view().into_dyn()).unwrap();
    let lessons = examples.iter().zip(&y).map(|(example, &label)| lesson(example, label as u8));
    let requests = Vec::from_iter(lessons.chain([read_back(&blank)]));
    let run = stream(&core(&blank, rules).unwrap(), &requests, Engine::Sim, &Plan::default(), &()).unwrap();

    let (automata, states) = (Automata::new(&blank, rules).unwrap(), run.outputs.last().unwrap());
    assert!(run.outputs == automata.infer_many(&requests));
    assert!(accuracy(&automata.machine_from(states).unwrap(), &parity_task(500, 2)) >= 0.95);
}

#[test]
fn a_machine_too_large_for_the_chip_is_refused_with_a_remedy() {
    let error = core(&machines::random(784, 10, 50, 2, 1), Rules::default()).err().unwrap();
    assert!(error.is::<icelet_base::CheckFailed>() && error.to_string().contains("at most 8 clauses"), "{error}");
}
