//! The core against the golden model and against its own schedule.

use icelet_hdl::cores::tcn::{self, Choices, Weights};
use icelet_hdl::cores::{Core, CoreOptions};
use icelet_hdl::device::Device;
use icelet_hdl::resources::estimate;
use icelet_model::Golden;
use icelet_model::float::Pool;
use icelet_model::tcn::{Architecture, Options, Padding, Program};
use icelet_sim::{Engine, Observed, Plan, Run, Sim, Sources, lint, stream, stream_through};
use rand::Rng;

use crate::networks::{Maker, mitchell};

struct Case {
    name: String,
    program: Program,
    core: Core,
    maker: Maker,
}

impl Case {
    /// Any network, in any formats, on any of the cores.
    fn random(seed: u64) -> Self {
        let mut maker = Maker::new(seed);
        let (network, options) = (maker.network(), maker.options());
        let weights = maker.pick(&[Weights::BlockRam, Weights::BlockRam, Weights::Spram, Weights::Streamed]);
        let block = if weights == Weights::Streamed { maker.pick(&[1, 2, 3, 8]) } else { 1 };
        let choices = Choices { lanes: maker.pick(&[1, 1, 2, 3, 4, 9]), weights, block, single_port: maker.0.random() };
        let device = maker.pick(&[Device::Up5k, Device::Up5k, Device::Ul640]);
        let name = format!("seed {seed}, {options:?}, {choices:?}, {device}");
        let program = maker.program(&network, &options);
        let core = tcn::build_with(&program, &CoreOptions { device, ..CoreOptions::default() }, choices);
        Self { core: core.unwrap_or_else(|error| panic!("{name}: {error:#}")), name, program, maker }
    }

    /// The core that is chosen for a network.
    fn chosen(architecture: &Architecture, options: &Options, core: &CoreOptions) -> Self {
        let mut maker = Maker::new(1);
        let program = maker.program(&architecture.network(1), options);
        Self { name: format!("{architecture:?}"), core: tcn::build(&program, core).unwrap(), program, maker }
    }

    /// An input that is `more` steps longer than the shortest with an answer.
    fn input(&mut self, more: usize, size: f32) -> Vec<i64> {
        let fewest = (1..).find(|&steps| self.program.output_beats(steps) > 0).unwrap();
        self.maker.beats(&self.program, fewest + more, size)
    }

    /// Streams `inputs`, and holds the answers to the golden model's.
    fn matches(&self, inputs: &[Vec<i64>], engine: Engine, plan: &Plan) -> Run {
        let run =
            stream(&self.core, inputs, engine, plan, &()).unwrap_or_else(|error| panic!("{}: {error:#}", self.name));
        assert_eq!(run.outputs, self.program.infer_many(inputs), "{}", self.name);
        run
    }

    fn fact(&self, name: &str) -> &str {
        &self.core.facts.iter().find(|(known, _)| known == name).unwrap().1
    }

    fn cycles_per_step(&self) -> f64 {
        (self.core.schedule.cycles(2048) - self.core.schedule.cycles(1024)) as f64 / 1024.0
    }
}

#[test]
fn every_network_matches_on_every_core_through_stalls_and_resets() {
    for seed in 0..150 {
        let mut case = Case::random(seed);
        let inputs = [(13, 1.0), (0, 1.0), (1, 1.0), (6, 40.0)].map(|(more, size)| case.input(more, size));
        let cycles = case.matches(&inputs, Engine::Sim, &Plan::default()).cycles;
        let reset_after = Some(case.maker.0.random_range(1..cycles));
        case.matches(&inputs[1..], Engine::Sim, &Plan { stalls: Some(seed), reset_after, ..Plan::default() });
    }
}

#[test]
fn the_schedule_is_exact_and_the_probe_shows_every_result() {
    for seed in 1000..1080 {
        let mut case = Case::random(seed);
        let input = case.input(seed as usize % 7, 1.0);
        let Case { name, core, program, .. } = &case;
        let (mut sim, mut seen, mut starts, mut taken) = (Sim::new(&core.netlist), Vec::new(), Vec::new(), 0usize);
        let [valid, ready] = ["s_axis_tvalid", "s_axis_tready"].map(|port| core.netlist.port(port).unwrap());
        let mut observed = Observed::new(&mut sim, |sim: &mut Sim, cycle| {
            seen.extend((sim.peek(core.probes[0].valid) == 1).then(|| sim.peek(core.probes[0].value)));
            if sim.peek(valid) & sim.peek(ready) == 1 {
                starts.extend(taken.is_multiple_of(input.len()).then_some(cycle));
                taken += 1;
            }
            Ok(())
        });
        stream_through(&mut observed, core, &vec![input.clone(); 3], &Plan::default(), &()).unwrap();
        let expected: Vec<_> = core.schedule.expected(&input)[0].iter().map(|each| each.value).collect();
        assert_eq!(seen[..2 * expected.len()], expected.repeat(2), "{name}");
        assert_eq!(starts[2] - starts[1], core.schedule.cycles(input.len() / program.input.channels()), "{name}");
    }
}

#[test]
fn a_reset_in_any_cycle_gives_a_clean_start() {
    let architecture =
        Architecture { filters: 2, dilations: vec![1], pool: Some(Pool::Mean), ..Architecture::default() };
    let mut case = Case::chosen(&architecture, &mitchell(), &CoreOptions { lanes: Some(2), ..CoreOptions::default() });
    let inputs = [case.input(0, 1.0)];
    for cycle in 1..case.core.schedule.cycles(1) {
        case.matches(&inputs, Engine::Sim, &Plan { reset_after: Some(cycle), ..Plan::default() });
    }
}

#[test]
fn the_verilog_is_clean_and_agrees_cycle_for_cycle() {
    for seed in 0..24 {
        let mut case = Case::random(seed);
        lint(&Sources::of(&case.core.netlist)).unwrap_or_else(|error| panic!("{}: {error:#}", case.name));
        // Icarus also shows whether anything unknown, such as SPRAM that was never written, reaches an answer.
        let (inputs, plan) = ([case.input(2, 1.0), case.input(0, 1.0)], Plan { stalls: Some(seed), ..Plan::default() });
        let cycles = case.matches(&inputs, Engine::Sim, &plan).cycles;
        if cycles < 3000 {
            assert_eq!(case.matches(&inputs, Engine::Icarus, &plan).cycles, cycles, "{}", case.name);
        }
    }
}

#[test]
fn the_lanes_that_are_chosen_stay_busy() {
    for (filters, padding, options) in
        itertools::iproduct!([16, 17, 24, 32, 48], [Padding::Same, Padding::Causal], [Options::default(), mitchell()])
    {
        let case = Case::chosen(
            &Architecture { filters, padding, ..Architecture::default() },
            &options,
            &CoreOptions::default(),
        );
        let busy = case.program.macs(1) as f64 / case.cycles_per_step() / case.core.multiplies.len() as f64;
        assert!((0.85..1.0).contains(&busy) && case.core.multiplies.len() > 1, "{}: {:?}", case.name, case.core.facts);
        assert_eq!(Device::Up5k.shortfalls(estimate(&case.core.netlist)), [""; 0], "{}", case.name);
    }
}

#[test]
fn a_rate_gets_the_fewest_lanes_that_keep_up_with_ease() {
    let at = |rate| CoreOptions { rate: Some(rate), ..CoreOptions::default() };
    let [slow, fast] = [100.0, 7500.0].map(|rate| Case::chosen(&Architecture::default(), &mitchell(), &at(rate)));
    assert_eq!([slow.core.multiplies.len(), fast.core.multiplies.len()], [1, 2]);
    assert!(fast.core.design_clock_hz / fast.cycles_per_step() >= 2.0 * 7500.0);
    let refusal = tcn::build(&slow.program, &at(1e6)).err().unwrap().to_string();
    assert!(refusal.contains("leaves 36 cycles a step"), "{refusal}");
}

#[test]
fn the_papers_network_keeps_up_with_the_pen() {
    let architecture = Architecture { steps: 16, ..Architecture::paper(49).unwrap() };
    let mut case = Case::chosen(&architecture, &mitchell(), &CoreOptions::default());
    assert_eq!(case.fact("weights"), "streamed, each fetch used for a block of 32 steps");
    assert_eq!(Device::Up5k.shortfalls(estimate(&case.core.netlist)), [""; 0]);
    let step = case.cycles_per_step() / case.core.design_clock_hz;
    // A step waits for its 24 steps of look-ahead and for the rest of their block, which is then computed.
    assert!(step < 1.0 / 400.0 && (24.0 + 31.0) / 400.0 + 32.0 * step < 0.25, "{step} s a step");
    let inputs = [case.input(7, 1.0)];
    case.matches(&inputs, Engine::Sim, &Plan::default());
}
