//! Latency and energy of a batteryless design under a square-wave supply.
//!
//! The whole top runs beside its host and FRAM, once on steady power and once through cuts. The difference is what a
//! cut costs. A spell that is long beside an input is simulated shorter, as more inputs in it add nothing new.

use std::iter::once;

use anyhow::{Result, ensure};
use icelet_base::{CheckFailed, Progress, fail};
use icelet_hdl::ir::Netlist;
use serde::Serialize;

use super::{Consumer, Technology};
use crate::Sim;
use crate::board::{Bench, Host, Spell, Target};

/// The inputs in each run.
const INPUTS: usize = 32;
/// A spell that holds more inputs than this, after the start-up, is simulated shorter.
const LONGEST_SPELL: f64 = 2.0;
/// Multiples of it spread evenly over an input, and so do the cuts that end the shortened spells.
const GOLDEN_RATIO: f64 = 1.618_033_988_75;
/// Outages cost nothing, so a short one stands for any.
const OUTAGE_CYCLES: u64 = 100;

/// A supply that is on for the first part of each period.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SquareWave {
    /// That part: above 0, and at most 100.
    pub duty_percent: f64,
    /// The period.
    pub period_s: f64,
}

/// A model estimate for inputs that follow each other with no pause.
#[derive(Clone, Debug, Serialize)]
pub struct Intermittent {
    /// The supply.
    #[serde(flatten)]
    pub wave: SquareWave,
    /// The mean time for an inference, outages included.
    pub latency_s: f64,
    /// The same on steady power.
    pub steady_latency_s: f64,
    /// The mean energy of an inference, with its share of the boots.
    pub energy_nj: f64,
    /// The time from the return of power until the chip is configured.
    pub boot_s: f64,
    /// The time that each cut costs beyond that: starting, reading back, and doing again what was lost.
    pub resume_s: f64,
    /// The parts of `energy_nj`, the largest first.
    pub consumers: Vec<Consumer>,
}

/// What a stretch of a run used.
#[derive(Clone, Copy)]
struct Use {
    cycles: f64,
    fram_clocks: f64,
    memory_pj: f64,
}

impl Use {
    fn combine(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            cycles: f(self.cycles, other.cycles),
            fram_clocks: f(self.fram_clocks, other.fram_clocks),
            memory_pj: f(self.memory_pj, other.memory_pj),
        }
    }
}

impl Technology {
    /// Runs the first few of `inputs` through `top`, a batteryless design, and prices them under `wave`.
    ///
    /// A supply whose spells are too short for any progress is a failed check.
    pub fn intermittent(
        &self,
        target: Target,
        top: &Netlist,
        inputs: &[Vec<i64>],
        wave: SquareWave,
        progress: &dyn Progress,
    ) -> Result<Intermittent> {
        ensure!(!inputs.is_empty(), "there is no input to count");
        let (inputs, hz) = (Vec::from_iter(inputs.iter().cycle().take(INPUTS).cloned()), target.plan.clock.hz);
        let (steady, boot_s) = (wave.duty_percent >= 100.0, self.boot_ms.value / 1e3);
        let on_s = wave.period_s * wave.duty_percent / 100.0;
        let on_cycles = (on_s - boot_s) * hz;
        let too_short = |what: &str| {
            format!("power is on for {:.4} ms at a time, too short {what}: raise --duty or --period", 1e3 * on_s)
        };
        if !steady && on_cycles < 1.0 {
            fail!("{}", too_short(&format!("to boot in {} ms", self.boot_ms.value)));
        }

        progress.stage("running the board", Some(if steady { INPUTS } else { 2 * INPUTS } as u64));
        let mut simulator = Sim::new(top);
        let mut host = Host::new(target, Bench::new(&mut simulator, target.plan, None)?, 0);
        host.start()?;
        let started = self.used(top, &host.wire);
        host.run(&inputs, progress)?;
        let ran = self.used(top, &host.wire);
        let each = ran.combine(started, |ran, started| (ran - started) / INPUTS as f64);

        let (mut cut, mut cuts_per_input) = (each.combine(each, |_, _| 0.0), 0.0);
        if !steady {
            let longest = started.cycles + LONGEST_SPELL * each.cycles;
            let shortened = move |count: u32| longest - (f64::from(count) * GOLDEN_RATIO).fract() * each.cycles;
            let spells = (0..).map(move |count| if on_cycles > longest { shortened(count) } else { on_cycles });
            host.wire.supply(once(0.0).chain(spells).map(|on| Spell { on: on as u64, off: OUTAGE_CYCLES }));
            // Every spell but a few must finish a class.
            let patience = 4 * (target.model.output_beats(1) + 8);
            host.outage_seconds = patience as f64 * (on_cycles.min(longest) + OUTAGE_CYCLES as f64) / hz;
            if let Err(error) = host.run(&inputs, progress) {
                let CheckFailed(_) = error.downcast()?;
                fail!("{}", too_short("to boot, resume and get further"));
            }
            let (through, cuts) = (self.used(top, &host.wire).combine(ran, |a, b| a - b), host.wire.cuts().len());
            cut = through.combine(each, |through, each| (through - INPUTS as f64 * each) / cuts as f64);
            cuts_per_input = each.cycles / (on_cycles - cut.cycles);
        }

        let all = each.combine(cut, |each, cut| each + cuts_per_input * cut);
        let flash_bits = target.plan.weights.as_ref().map_or(0, |weights| 8 * weights.bytes.len()) as f64;
        let parts = [
            ("boot", cuts_per_input * self.boot_nah.value * 3600.0 * self.supply_v.value),
            ("flash", cuts_per_input * flash_bits * self.flash_pj_per_bit.value / 1e3),
            ("FRAM", all.fram_clocks * self.fram_pj_per_clock.value / 1e3),
            ("clock", all.cycles * self.cycle_pj.value / 1e3),
            ("memories", all.memory_pj / 1e3),
            ("leakage", all.cycles / hz * self.leakage_nw(held_bits(top))),
        ];
        let mut consumers = Vec::from_iter(parts.map(|(name, nj)| Consumer { name: name.into(), nj }));
        consumers.retain(|part| part.nj > 0.0);
        consumers.sort_by(|a, b| b.nj.total_cmp(&a.nj));
        Ok(Intermittent {
            wave,
            latency_s: if steady { each.cycles / hz } else { cuts_per_input * wave.period_s },
            steady_latency_s: each.cycles / hz,
            energy_nj: consumers.iter().map(|part| part.nj).sum(),
            boot_s,
            resume_s: cut.cycles / hz,
            consumers,
        })
    }

    /// What has been used since `bench` began.
    fn used(&self, top: &Netlist, bench: &Bench) -> Use {
        let activity = bench.simulator().activity();
        let memories = top.memories.iter().zip(&activity.memories).map(|(memory, accesses)| {
            let pj = accesses.reads as f64 * self.read_pj_per_bit.value
                + accesses.writes as f64 * self.write_pj_per_bit.value;
            pj * f64::from(memory.shape.width)
        });
        Use {
            cycles: bench.powered_cycles() as f64,
            fram_clocks: bench.fram().map_or(0, |fram| fram.clocks) as f64,
            memory_pj: memories.sum(),
        }
    }
}

fn held_bits(top: &Netlist) -> usize {
    top.memories.iter().map(|memory| memory.shape.width as usize * memory.contents.len()).sum()
}
