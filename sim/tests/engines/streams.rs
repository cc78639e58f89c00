//! Streaming inputs through a core.

use icelet_base::CheckFailed;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::cores::{Core, INPUT, OUTPUT};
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

#[test]
fn side_by_side_keeps_the_order_of_inputs_of_mixed_lengths() {
    let (toy, inputs) = (Toy::new(), inputs((0..150).map(|at| if at % 50 == 7 { 2 } else { 5 + at % 2 })));
    let run =
        stream(&toy.core(true), &inputs, Engine::Sim, &Plan { side_by_side: true, ..Plan::default() }, &()).unwrap();
    assert_eq!(run.outputs, toy.infer_many(&inputs));
    let beats = inputs.concat().len() as u64;
    assert_eq!((run.in_lanes, run.cycles, run.loading_cycles), (147, 13 * beats, 5 * 150));
    assert_eq!(run.activity.memories[0], Accesses { reads: 5 * beats, writes: 0 });
}

#[test]
fn control_that_depends_on_the_data_runs_one_input_at_a_time() {
    // It drops negative beats, other than the last.
    let design = Design::new("toy", "core", "");
    let m = design.top();
    let input = m.axis_in(INPUT, Shape::signed(8));
    let valid = m.delay("valid", input.valid & (input.last | !input.data.msb())).reset(0);
    input.ready.drive(true);
    m.axis_out(OUTPUT, m.stream("kept", m.delay("data", input.data), m.delay("last", input.last), valid));
    let (core, inputs) = (Core { netlist: design.finish().unwrap(), ..Toy::new().core(false) }, inputs([6; 70]));

    let run = stream(&core, &inputs, Engine::Sim, &Plan { side_by_side: true, ..Plan::default() }, &()).unwrap();
    let kept = |beats: &Vec<i64>| beats[..5].iter().filter(|&&beat| beat >= 0).chain(&beats[5..]).copied().collect();
    assert_eq!((run.outputs, run.in_lanes), (inputs.iter().map(kept).collect(), 0));

    // It also ignores `m_axis_tready`.
    let error = stream(&core, &inputs, Engine::Sim, &Plan { stalls: Some(1), ..Plan::default() }, &()).unwrap_err();
    assert!(error.is::<CheckFailed>() && error.to_string().contains("changed or vanished"), "{error}");
}
