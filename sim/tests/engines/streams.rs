//! Streaming inputs through a core.

use icelet_model::golden::Golden;
use icelet_sim::{Accesses, Engine, Plan, Sources, lint, stream};

use crate::toy::{Toy, inputs};

#[test]
fn engines_agree_with_the_golden_model_and_cycle_for_cycle() {
    let (toy, inputs) = (Toy::new(), inputs([1, 9, 4, 30]));
    let core = toy.core(true);
    lint(&Sources::of(&core.netlist)).unwrap();
    for plan in [Plan::default(), Plan { stalls: Some(3), reset_after: Some(40), ..Plan::default() }] {
        let [sim, verilator] =
            [Engine::Sim, Engine::Verilator].map(|engine| stream(&core, &inputs, engine, &plan, &()).unwrap());
        assert_eq!(sim.outputs, toy.infer_many(&inputs));
        assert_eq!((&sim.outputs, sim.cycles), (&verilator.outputs, verilator.cycles));
        assert_eq!(sim.cycles > 44 * 13, plan.stalls.is_some());
    }
}

#[test]
fn counts_are_exact_and_leave_out_the_loading() {
    let core = Toy::new().core(true);
    let plan = Plan { counted: vec![core.probes[0].valid], ..Plan::default() };
    let run = stream(&core, &inputs([3, 4]), Engine::Sim, &plan, &()).unwrap();
    assert_eq!((run.cycles, run.loading_cycles), (7 * 13, 5));
    assert_eq!(run.activity.memories, [Accesses { reads: 35, writes: 0 }, Accesses { reads: 7, writes: 0 }]);
    assert_eq!(run.activity.high, [7]);
}
