//! A small core with a golden model: a weighted running sum, rounded and looked up in a table.

use anyhow::Result;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::cores::{Core, Expected, INPUT, OUTPUT, Probe, Schedule, WEIGHTS, WeightImage};
use icelet_model::fixed;
use icelet_model::golden::{BeatFormat, Golden, LayerSummary};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const TAPS: [i64; 5] = [3, -7, 20, 1, -12];

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
enum Phase {
    Load,
    Take,
    Fetch,
    Add,
    Look,
    Offer,
}

/// For each beat, adds its product with each of [`TAPS`] in turn to a sum that halves each time, and answers with a
/// table's entry for the sum.
#[derive(Clone)]
pub struct Toy(BeatFormat);

fn table(index: i64) -> i64 {
    (index * index * index) >> 9
}

impl Toy {
    pub fn new() -> Self {
        Self(BeatFormat::uniform(1, 8, 0.25))
    }

    /// The sum after each beat.
    fn sums(beats: &[i64]) -> impl Iterator<Item = i64> {
        beats.iter().scan(0, |sum, beat| {
            *sum = TAPS.iter().fold(*sum, |sum, tap| (sum >> 1) + tap * beat);
            Some(*sum)
        })
    }

    /// The core, with its taps in a ROM or `loaded` through the weight stream.
    pub fn core(&self, loaded: bool) -> Core {
        let design = Design::new("toy", "core", "A toy.");
        let top = design.top();
        let m = top.child("filter", "The filter.");
        let input = m.stream_in("sample", top.axis_in(INPUT, Shape::signed(8)));
        let phase = m.fsm::<Phase>("phase");
        let taps = m.memory("taps", Shape::signed(8), TAPS.map(|tap| if loaded { 0 } else { tap }));
        let mut ready = m.constant(1, Shape::BIT);
        if loaded {
            let weights = m.stream_in("weight", top.axis_in(WEIGHTS, Shape::unsigned(16)));
            weights.ready.drive(phase.is(Phase::Load));
            let filled = m.counter("filled", TAPS.len(), weights.fire());
            taps.write(weights.fire(), filled.value, weights.data.wrap(Shape::signed(8)));
            ready = weights.fire() & weights.last;
        }
        input.ready.drive(phase.is(Phase::Take));
        let (x, last) = (m.sample("x", input.fire(), input.data), m.sample("last", input.fire(), input.last));
        let tap = m.counter("tap", TAPS.len(), phase.is(Phase::Add));
        let weight = taps.read(phase.is(Phase::Fetch), tap.value);
        let sum = m.reg("sum", Shape::signed(18)).reset(0).scaled(0.25);
        let looking = phase.is(Phase::Look).named("looking");
        let entries = (0..64).map(|index| table(index << 58 >> 58));
        let address = sum.round(6).saturate(Shape::signed(6)).as_unsigned();
        let entry = m.memory("curve", Shape::signed(8), entries).read(looking, address);
        let output = m.stream("result", entry, last, phase.is(Phase::Offer));
        phase.cases(|state| match state {
            Phase::Load => _ = m.when(ready, || phase.goto(Phase::Take)),
            Phase::Take => _ = m.when(input.valid, || phase.goto(Phase::Fetch)),
            Phase::Fetch => phase.goto(Phase::Add),
            Phase::Add => {
                sum.next(((sum >> 1) + weight * x).wrap(sum.shape()));
                m.when(tap.is_last, || phase.goto(Phase::Look)).otherwise(|| phase.goto(Phase::Fetch));
            }
            Phase::Look => {
                m.when(last, || sum.next(0));
                phase.goto(Phase::Offer);
            }
            Phase::Offer => _ = m.when(output.ready, || phase.goto(Phase::Take)),
        });
        top.axis_out(OUTPUT, m.stream_out("result", output));
        let probes = vec![Probe { valid: looking.id(), value: sum.id() }];
        Core {
            netlist: design.finish().unwrap(),
            device: Default::default(),
            design_clock_hz: 48e6,
            input_channels: 1,
            weights: loaded.then(|| WeightImage { words: TAPS.map(|tap| tap as u16).into(), streamed: false }),
            probes,
            multiplies: Vec::new(),
            facts: Vec::new(),
            schedule: Box::new(self.clone()),
        }
    }
}

impl Schedule for Toy {
    fn cycles(&self, steps: usize) -> u64 {
        (steps * (2 * TAPS.len() + 3)) as u64
    }

    fn expected(&self, beats: &[i64]) -> Vec<Vec<Expected>> {
        let expected = |(step, value)| Expected { layer: "filter <1>".into(), operation: None, step, unit: 0, value };
        vec![Self::sums(beats).enumerate().map(expected).collect()]
    }
}

impl Golden for Toy {
    fn input(&self) -> &BeatFormat {
        &self.0
    }

    fn output(&self) -> &BeatFormat {
        &self.0
    }

    fn output_beats(&self, steps: usize) -> usize {
        steps
    }

    fn infer(&self, beats: &[i64]) -> Vec<i64> {
        Self::sums(beats).map(|sum| table(fixed::saturate(fixed::round(sum, 6), 6))).collect()
    }

    fn macs(&self, steps: usize) -> u64 {
        (steps * TAPS.len()) as u64
    }

    fn layers(&self) -> Vec<LayerSummary> {
        Vec::new()
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Random inputs of these lengths.
pub fn inputs(lengths: impl IntoIterator<Item = usize>) -> Vec<Vec<i64>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    lengths.into_iter().map(|steps| (0..steps).map(|_| random.random_range(-128..128)).collect()).collect()
}
