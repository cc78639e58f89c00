//! A core with a golden model, for any beat widths, pace and source of weights.

use anyhow::Result;
use icelet_hdl::board::{BoardDesign, BoardOptions, ClockChoice, LinkKind};
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::cores::{Core, Expected, INPUT, OUTPUT, Schedule, WEIGHTS, WeightImage};
use icelet_model::golden::{BeatFormat, Golden, LayerSummary};
use icelet_sim::board::{BoardRun, Target};
use icelet_sim::{Sim, Simulator};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
enum Phase {
    Load,
    Take,
    Think,
    Offer,
}

/// Mixes each beat into a state, thinks for a while, and answers with `copies` beats of that state. It also mixes in
/// all its weights: once after a reset to make the starting state, or for every beat if they are streamed.
#[derive(Clone)]
pub struct Mixer {
    pub input: BeatFormat,
    pub output: BeatFormat,
    pub think: usize,
    pub copies: usize,
    pub weights: Option<WeightImage>,
}

const STATE_BITS: u32 = 32;

fn mix(state: u32, value: i64) -> u32 {
    state.rotate_left(5).wrapping_add(value as u32)
}

impl Mixer {
    pub fn new(input_bits: u32, output_bits: u32) -> Self {
        let [input, output] = [input_bits, output_bits].map(|bits| BeatFormat::uniform(1, bits, 1.0));
        Self { input, output, think: 3, copies: 1, weights: None }
    }

    pub fn with_weights(self, count: usize, streamed: bool) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(count as u64);
        Self { weights: Some(WeightImage { words: (0..count).map(|_| random.random()).collect(), streamed }), ..self }
    }

    fn words(&self, streamed: bool) -> &[u16] {
        self.weights.as_ref().filter(|image| image.streamed == streamed).map_or(&[], |image| &image.words)
    }

    pub fn core(&self) -> Core {
        let design = Design::new("mixer", "core", "A core for tests.");
        let m = design.top();
        let input = m.axis_in(INPUT, Shape::signed(self.input.bits));
        let phase = m.fsm::<Phase>("phase");
        let [start, state] = ["start", "state"].map(|name| m.reg(name, Shape::unsigned(STATE_BITS)).reset(0));
        let mixed = |value| m.concat([state.bits(STATE_BITS - 5..), state.bits(..STATE_BITS - 5)]).wrapping_add(value);
        let mut loaded = m.constant(1, Shape::BIT);
        let mut thought = m.counter("thought", self.think, phase.is(Phase::Think)).is_last;
        if let Some(image) = &self.weights {
            let weights = m.axis_in(WEIGHTS, Shape::unsigned(16));
            weights.ready.drive(phase.is(if image.streamed { Phase::Think } else { Phase::Load }));
            m.when(weights.fire(), || {
                state.next(mixed(weights.data));
                if !image.streamed {
                    start.next(mixed(weights.data));
                }
            });
            *(if image.streamed { &mut thought } else { &mut loaded }) = weights.fire() & weights.last;
        }
        input.ready.drive(phase.is(Phase::Take));
        let last = m.sample("last", input.fire(), input.last);
        let fired = m.wire("fired", Shape::BIT);
        let copy = m.counter("copy", self.copies, fired);
        let data = (state ^ copy.value).wrap(Shape::signed(self.output.bits));
        let output = m.stream("result", data, last & copy.is_last, phase.is(Phase::Offer));
        fired.drive(output.fire());
        phase.cases(|now| match now {
            Phase::Load => _ = m.when(loaded, || phase.goto(Phase::Take)),
            Phase::Take => {
                m.when(input.valid, || {
                    state.next(mixed(input.data));
                    phase.goto(Phase::Think);
                });
            }
            Phase::Think => _ = m.when(thought, || phase.goto(Phase::Offer)),
            Phase::Offer => {
                m.when(output.ready & copy.is_last, || {
                    m.when(last, || state.next(start));
                    phase.goto(Phase::Take);
                });
            }
        });
        m.axis_out(OUTPUT, output);
        Core {
            netlist: design.finish().unwrap(),
            device: Default::default(),
            design_clock_hz: 48e6,
            input_channels: 1,
            weights: self.weights.clone(),
            probes: Vec::new(),
            multiplies: Vec::new(),
            facts: Vec::new(),
            schedule: Box::new(self.clone()),
        }
    }

    /// Random inputs of these lengths, rich in extreme values.
    pub fn inputs(&self, lengths: impl IntoIterator<Item = usize>) -> Vec<Vec<i64>> {
        let (mut random, most) = (ChaCha8Rng::seed_from_u64(1), (1 << (self.input.bits - 1)) - 1);
        let mut beat = move || [most, !most, -1, random.random_range(!most..=most)][random.random_range(0..8).min(3)];
        lengths.into_iter().map(|steps| (0..steps).map(|_| beat()).collect()).collect()
    }

    pub fn on_board(&self, options: &BoardOptions) -> Rig {
        let core = self.core();
        Rig { design: BoardDesign::new(&core, self, FINGERPRINT, options).unwrap(), core, model: self.clone() }
    }
}

pub const FINGERPRINT: [u8; 32] = *b"\x9c\x31\xe6\x5a is all of it that counts...";

/// Both links, with a UART fast enough to simulate quickly.
pub fn links() -> [BoardOptions; 2] {
    let spi = BoardOptions { clock: ClockChoice::Board, ..BoardOptions::default() };
    [spi.clone(), BoardOptions { link: LinkKind::Uart, baud: Some(1_500_000), ..spi }]
}

pub struct Rig {
    pub model: Mixer,
    pub core: Core,
    pub design: BoardDesign,
}

impl Rig {
    pub fn target(&self) -> Target<'_> {
        Target { plan: &self.design.plan, core: &self.core, model: &self.model }
    }

    pub fn simulator(&self) -> Sim {
        Sim::new(&self.design.top)
    }

    /// Runs inputs of these lengths on `simulator`, and holds the answers to the golden model's.
    pub fn check_on(&self, simulator: &mut dyn Simulator, lengths: &[usize]) -> BoardRun {
        let inputs = self.model.inputs(lengths.iter().copied());
        let run = self.target().simulate(simulator, None, &inputs, &()).unwrap();
        assert_eq!(run.outputs, self.model.infer_many(&inputs), "over {}", self.design.plan.link);
        run
    }

    pub fn check(&self, lengths: &[usize]) -> BoardRun {
        self.check_on(&mut self.simulator(), lengths)
    }
}

impl Schedule for Mixer {
    fn cycles(&self, steps: usize) -> u64 {
        let streaming = self.words(true).len() * 8;
        (steps * (1 + self.copies + if streaming > 0 { streaming + 112 } else { self.think })) as u64
    }

    fn expected(&self, _: &[i64]) -> Vec<Vec<Expected>> {
        Vec::new()
    }
}

impl Golden for Mixer {
    fn input(&self) -> &BeatFormat {
        &self.input
    }

    fn output(&self) -> &BeatFormat {
        &self.output
    }

    fn output_beats(&self, steps: usize) -> usize {
        steps * self.copies
    }

    fn infer(&self, beats: &[i64]) -> Vec<i64> {
        let weigh = |state, streamed| self.words(streamed).iter().fold(state, |state, &word| mix(state, word.into()));
        let states = beats.iter().scan(weigh(0, false), |state, &beat| {
            *state = weigh(mix(*state, beat), true);
            Some(*state)
        });
        let spare = 64 - self.output.bits;
        states
            .flat_map(|state| (0..self.copies as u32).map(move |copy| i64::from(state ^ copy) << spare >> spare))
            .collect()
    }

    fn macs(&self, _: usize) -> u64 {
        0
    }

    fn layers(&self) -> Vec<LayerSummary> {
        Vec::new()
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }
}
