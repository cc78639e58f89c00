//! Batteryless designs, whole, beside a host and an FRAM, while their power comes and goes.

use std::iter::{repeat, repeat_with};

use anyhow::Result;
use icelet_hdl::board::{BoardDesign, BoardOptions, ClockChoice, LinkKind, pads};
use icelet_hdl::cores::tsetlin::{Options, build};
use icelet_hdl::cores::{Core, CoreOptions};
use icelet_hdl::ir::Op;
use icelet_model::Golden;
use icelet_model::tsetlin::{Booleaniser, Machine};
use icelet_sim::board::{Bench, Cut, Fm25, FramPins, Host, Spell, Target, Wire};
use icelet_sim::{Observed, Plan, Sim, Sources, lint, stream_through};
use itertools::Itertools;
use rand::Rng;

use crate::firmware::Firmware;
use crate::machines::{self, seeded};

/// The cycles of the longest spell: enough to start, repeat an answer and do a whole input of the small machine.
const LONGEST_SPELL: u64 = 12_000;

struct Rig {
    machine: Machine,
    core: Core,
    design: BoardDesign,
}

impl Rig {
    fn new(machine: Machine, early_exit: bool, lanes: usize, board: &BoardOptions) -> Self {
        let options = Options { batteryless: true, early_exit, ..Options::default() };
        let core = build(&machine, &CoreOptions { lanes: Some(lanes), ..CoreOptions::default() }, &options).unwrap();
        let design = BoardDesign::new(&core, &machine, [7; 32], board).unwrap();
        Self { machine, core, design }
    }

    fn random(classes: usize, clauses: usize) -> Self {
        let machine = Machine::random(Booleaniser::Given { features: 24 }, classes, clauses, 3, 9, 1).unwrap();
        Self::new(machine, false, 1, &BoardOptions { clock: ClockChoice::Board, ..BoardOptions::default() })
    }

    fn small() -> Self {
        Self::random(3, 24)
    }

    fn target(&self) -> Target<'_> {
        Target { plan: &self.design.plan, core: &self.core, model: &self.machine }
    }

    fn host<'a>(&'a self, simulator: &'a mut Sim) -> Host<'a, Bench<'a>> {
        Host::new(self.target(), Bench::new(simulator, &self.design.plan, None).unwrap(), 0)
    }

    /// Ties the last signal that has this name to zero.
    fn plant(&mut self, name: &str) {
        let named = self.design.top.signals().filter(|(_, node)| node.name.as_deref() == Some(name));
        let signal = named.last().unwrap().0;
        self.design.top.nodes[signal.index()].op = Op::Const(0u8.into());
    }

    /// Sends inputs until power has been cut so often, and compares the answers with those on steady power.
    fn through_cuts(&self, cuts: usize) -> Result<Tally> {
        let inputs = self.machine.test_inputs(50, 1);
        let uninterrupted = self.host(&mut Sim::new(&self.design.top)).run(&inputs, &())?;
        assert_eq!(uninterrupted, self.machine.infer_many(&inputs));
        assert!(uninterrupted.iter().unique().count() > 25, "a stale answer must not pass for the right one");

        let mut simulator = Sim::new(&self.design.top);
        let mut host = self.host(&mut simulator);
        host.wire.supply(spells(1));
        host.outage_seconds = 1.0;
        let mut wrong = 0;
        while host.wire.cuts().len() < cuts {
            wrong +=
                host.run(&inputs, &())?.iter().zip_eq(&uninterrupted).filter(|(got, wanted)| got != wanted).count();
        }
        let (resent, dropped) = (host.numbering.resent, host.numbering.dropped);
        Ok(Tally { cuts: host.wire.cuts().into(), wrong, resent, dropped })
    }
}

struct Tally {
    cuts: Vec<Cut>,
    wrong: usize,
    resent: usize,
    dropped: usize,
}

fn spells(seed: u64) -> impl Iterator<Item = Spell> {
    let mut random = seeded(seed);
    repeat_with(move || Spell { on: random.random_range(1..=LONGEST_SPELL), off: random.random_range(1..=600) })
}

#[test]
fn each_answer_comes_once_and_right_through_ten_thousand_cuts() {
    let Tally { cuts, wrong, resent, dropped } = Rig::small().through_cuts(10_000).unwrap();
    let count = |holds: fn(&Cut) -> bool| cuts.iter().filter(|cut| holds(cut)).count();
    let (writing, marking) = (count(|cut| cut.writing_at.is_some()), count(|cut| cut.writing_at == Some(0)));
    let resuming = count(|cut| cut.resuming);
    println!(
        "{} cuts: {writing} inside a write, {marking} of them the mark's; {resuming} while resuming; \
         {resent} inputs sent again; {dropped} answers dropped",
        cuts.len()
    );
    assert_eq!(wrong, 0);
    assert!(writing >= 200 && marking >= 30 && resuming >= 200 && resent >= 200 && dropped >= 200);
}

#[test]
fn the_cuts_catch_a_single_buffer() {
    let mut rig = Rig::small();
    rig.plant("buffer_q");
    assert!(rig.through_cuts(1000).unwrap().wrong > 0);
}

#[test]
fn spells_shorter_than_an_inference_still_finish_it() {
    let rig = Rig::random(6, 640);
    let (inputs, on) = (rig.machine.test_inputs(3, 2), 9000);
    assert!(rig.core.schedule.cycles(1) > on && rig.core.weights.is_none());
    let mut simulator = Sim::new(&rig.design.top);
    let mut host = rig.host(&mut simulator);
    host.wire.supply(repeat(Spell { on, off: 50 }));
    host.outage_seconds = 0.1;
    assert_eq!(host.run(&inputs, &()).unwrap(), rig.machine.infer_many(&inputs));
}

#[test]
fn any_machine_resumes_on_either_link_from_any_fram() {
    for seed in 0..24 {
        let board = match seed % 6 {
            0 => BoardOptions { link: LinkKind::Uart, baud: Some(3_000_000), ..BoardOptions::default() },
            _ => BoardOptions::default(),
        };
        let rig = Rig::new(machines::any(seed, 1), seed % 5 < 2, 1 + seed as usize % 3, &board);
        let mut inputs = rig.machine.test_inputs(8, seed);
        inputs.push(inputs[..2].concat());
        let golden = Vec::from_iter(inputs.iter().map(|beats| rig.machine.infer(beats)));
        let mut simulator = Sim::new(&rig.design.top);
        let (run, cuts) = rig.target().simulate_with_cuts(&mut simulator.clone(), &inputs, seed, &()).unwrap();
        assert!(cuts > 0 && run.outputs == golden, "seed {seed}");

        let mut host = rig.host(&mut simulator);
        seeded(seed).fill(&mut host.wire.fram_mut().unwrap().contents[..]);
        assert_eq!(host.run(&inputs, &()).unwrap(), golden, "seed {seed}");
    }
}

#[test]
fn the_core_alone_keeps_its_probes_and_schedule_and_the_top_is_clean() {
    for seed in 0..24 {
        let Rig { machine, core, design } =
            Rig::new(machines::any(seed, 1), false, 1 + seed as usize % 3, &BoardOptions::default());
        let input = machine.test_inputs(1, seed).remove(0);
        let (fresh, mut seen) = (Sim::new(&core.netlist), vec![Vec::new(); core.probes.len()]);
        let mut simulator = fresh.clone();
        let mut observed = Observed::new(&mut simulator, |simulator, _| {
            for (probe, seen) in core.probes.iter().zip(&mut seen) {
                seen.extend((simulator.peek(probe.valid) != 0).then(|| simulator.peek(probe.value)));
            }
            Ok(())
        });
        stream_through(&mut observed, &core, std::slice::from_ref(&input), &Plan::default(), &()).unwrap();
        let expected = core.schedule.expected(&input).into_iter();
        assert_eq!(
            seen,
            expected.map(|probe| probe.iter().map(|one| one.value).collect_vec()).collect_vec(),
            "seed {seed}"
        );

        let [two, three] = [2, 3].map(|count| {
            stream_through(&mut fresh.clone(), &core, &vec![input.clone(); count], &Plan::default(), &())
                .unwrap()
                .cycles
        });
        assert_eq!(three - two, core.schedule.cycles(1), "seed {seed}");
        if seed < 4 {
            lint(&Sources::of(&design.top)).unwrap();
        }
    }
}

#[test]
fn a_model_in_spram_is_loaded_again_after_each_cut() {
    let machine = machines::random(784, 4, 450, 20, 200);
    let rig = Rig::new(machine, false, 1, &BoardOptions::default());
    assert!(rig.design.plan.weights.is_some());
    let inputs = rig.machine.test_inputs(3, 1);
    let mut simulator = Sim::new(&rig.design.top);
    let mut host = rig.host(&mut simulator);
    host.start().unwrap();
    host.wire.supply([25_000, 100_000].into_iter().map(|on| Spell { on, off: 50 }));
    host.outage_seconds = 0.1;
    assert_eq!(host.run(&inputs, &()).unwrap(), rig.machine.infer_many(&inputs));
    assert_eq!(host.wire.cuts().len(), 2);
}

/// A wire that changes one bit of one numbered transfer on its way to the chip.
struct Noisy<'a> {
    bench: Bench<'a>,
    countdown: i32,
    bit: usize,
}

impl Wire for Noisy<'_> {
    fn exchange(&mut self, bytes: &[u8], frame_bytes: usize) -> Result<Vec<u8>> {
        let mut bytes = bytes.to_vec();
        bytes[self.bit / 8] ^= u8::from(self.countdown == 0) << (self.bit % 8);
        self.countdown -= 1;
        self.bench.exchange(&bytes, frame_bytes)
    }

    fn rest(&mut self, seconds: f64) -> Result<()> {
        self.bench.rest(seconds)
    }

    fn now(&self) -> f64 {
        self.bench.now()
    }
}

#[test]
fn a_damaged_input_is_never_answered() {
    let rig = Rig::small();
    let (inputs, fresh) = (rig.machine.test_inputs(2, 3), Sim::new(&rig.design.top));
    for (countdown, bit) in (0..14).cartesian_product([0, 1, 2, 16, 19]) {
        let mut simulator = fresh.clone();
        let bench = Bench::new(&mut simulator, &rig.design.plan, None).unwrap();
        let mut host = Host::new(rig.target(), Noisy { bench, countdown: -1, bit }, 1);
        host.start().unwrap();
        host.wire.countdown = countdown;
        assert_eq!(host.run(&inputs, &()).unwrap(), rig.machine.infer_many(&inputs), "frame {countdown}, bit {bit}");
        assert_eq!(host.recoveries, 1);
    }
}

#[test]
fn the_fram_stores_whole_bytes_and_forgets_its_write_enable() {
    let (mut fram, mut now) = (Fm25::default(), 0.0);
    let mut send = |fram: &mut Fm25, bytes: &[u8], bits: usize| -> Result<()> {
        let bits = (0..bits).map(|at| bytes[at / 8] << (at % 8) & 0x80 != 0);
        let edges = bits.flat_map(|data| [false, true].map(|sck| FramPins { selected: true, sck, data }));
        [FramPins::default()].into_iter().chain(edges).try_for_each(|pins| {
            now += 1e-6;
            fram.step(now, pins).map(drop)
        })
    };
    send(&mut fram, &[6], 8).unwrap();
    send(&mut fram, &[2, 0, 5, 0xab, 0xcd], 39).unwrap();
    assert_eq!(fram.writing_at(), Some(6));
    fram.lose_power();
    assert_eq!(fram.contents[4..7], [0, 0xab, 0]);
    assert!(send(&mut fram, &[2], 8).unwrap_err().to_string().contains("no write enable"));
}

/// Runs firmware that uses the C driver. Returns its exit status and its answers.
fn firmware(rig: &Rig, inputs: &[Vec<i64>], bench: &mut Bench) -> (Option<i32>, Vec<Vec<i64>>) {
    let driver = icelet::driver::files("icelet", &rig.design.plan, &rig.core, &rig.machine.clone().into()).unwrap();
    let chip = |sent: Vec<u8>| (bench.now() < 2.0).then(|| bench.exchange(&sent, sent.len()).unwrap());
    let (status, report) = Firmware::compile(include_str!("batteryless.c"), driver).run(inputs.concat(), chip);
    (status, report.lines().map(|line| line.split(' ').map(|beat| beat.parse().unwrap()).collect()).collect())
}

#[test]
fn the_c_driver_gives_each_answer_once_through_cuts() {
    let rig = Rig::small();
    let (inputs, mut simulator) = (rig.machine.test_inputs(270, 4), Sim::new(&rig.design.top));
    let mut bench = Bench::new(&mut simulator, &rig.design.plan, None).unwrap();
    bench.supply(spells(2));
    assert_eq!(firmware(&rig, &inputs, &mut bench), (Some(0), rig.machine.infer_many(&inputs)));
    assert!(bench.cuts().len() > inputs.len() / 2);
}

#[test]
fn both_hosts_name_an_fram_that_is_not_there() {
    const NO_FRAM: i32 = 5;
    let mut rig = Rig::small();
    let clock = rig.design.top.port(pads::FRAM_SCK).unwrap();
    rig.design.top.nodes[clock.index()].op = Op::Const(0u8.into());
    let (inputs, mut simulator) = (rig.machine.test_inputs(1, 1), Sim::new(&rig.design.top));
    let error = rig.host(&mut simulator.clone()).run(&inputs, &()).unwrap_err();
    assert!(error.to_string().contains("FRAM does not keep"), "{error}");
    let mut bench = Bench::new(&mut simulator, &rig.design.plan, None).unwrap();
    assert_eq!(firmware(&rig, &inputs, &mut bench), (Some(NO_FRAM), Vec::new()));
}
