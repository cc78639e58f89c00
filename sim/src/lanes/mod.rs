//! Many inputs at once, each through an instance of its own.
//!
//! Inputs of one length share their control: the same handshakes, addresses and enables in every cycle. So control
//! runs once, while a [`Recorder`] notes what it does to the data as a straight-line [`tape`]. The tape, less all that
//! never reaches an output, then runs over blocks of inputs in SIMD lanes. If control turns out to depend on the data,
//! each input runs on its own instead.

mod block;
mod recorder;
mod split;
mod tape;

use std::sync::OnceLock;

use anyhow::Result;
use icelet_base::Progress;
use icelet_hdl::cores::Core;
use itertools::Itertools;
use rayon::prelude::*;

use self::block::{Block, LANES};
use self::recorder::Recorder;
pub use self::split::Split;
use crate::stream::Bench;
use crate::{Plan, Run, Sim, stream_through};

/// Recording a tape takes about as long as running this many inputs on their own.
const RECORDING_COST: usize = 16;

/// About the most memory that the instances of one pass take.
const PASS_BYTES: usize = 512 << 20;

/// See [`Plan::side_by_side`].
pub fn side_by_side(core: &Core, inputs: &[Vec<i64>], plan: &Plan, progress: &dyn Progress) -> Result<Run> {
    let (split, sim) = (OnceLock::new(), OnceLock::new());
    let is_steady = plan.stalls.is_none() && plan.reset_after.is_none();
    let fewest = (RECORDING_COST * rayon::current_num_threads()).min(LANES);
    let (mut total, mut alone) = (Run { outputs: vec![Vec::new(); inputs.len()], ..Run::default() }, Vec::new());

    let by_length = (0..inputs.len()).sorted_by_key(|&at| inputs[at].len()).collect_vec();
    for alike in by_length.chunk_by(|&a, &b| inputs[a].len() == inputs[b].len()) {
        if !is_steady || alike.len() < fewest {
            alone.extend(alike);
            continue;
        }
        let split: &Split = split.get_or_init(|| Split::new(&core.netlist, &plan.counted));
        let most = (PASS_BYTES / (size_of::<i32>() * split.data_words.max(1))).max(LANES);
        for pass in alike.chunks(alike.len().div_ceil(alike.len().div_ceil(most))) {
            // Whatever goes wrong in lanes, a fault or data in control, is for the plain simulator to handle.
            match in_lanes(core, split, &pass.iter().map(|&at| &*inputs[at]).collect_vec(), progress) {
                Ok(run) => total.absorb(run, pass),
                Err(_) => alone.extend(pass),
            }
        }
    }

    let on_its_own = |&at: &usize| {
        let mut sim = sim.get_or_init(|| Sim::counting(&core.netlist, &plan.counted)).clone();
        let mut bench = Bench::new(&mut sim, core, plan)?;
        bench.first_input = at;
        bench.run(&inputs[at..=at], progress)
    };
    for round in alone.chunks(16 * rayon::current_num_threads()) {
        for (run, &at) in round.par_iter().map(on_its_own).collect::<Vec<_>>().into_iter().zip(round) {
            total.absorb(run?, &[at]);
        }
    }
    Ok(total)
}

/// Runs inputs of one length together.
fn in_lanes(core: &Core, split: &Split, inputs: &[&[i64]], progress: &dyn Progress) -> Result<Run> {
    let (count, beats) = (inputs.len() as u64, inputs[0].len());
    let (scheduled, mut reported) = (core.schedule.cycles(beats / core.input_channels).max(1), 0);
    let mut report = |cycles: u64| {
        let done = (count * cycles.min(scheduled)) / scheduled;
        progress.advance(done - std::mem::replace(&mut reported, done));
    };
    let mut blocks = inputs.chunks(LANES).map(|inputs| Block::new(inputs, split.counters())).collect_vec();
    let mut recorder = Recorder::new(&core.netlist, split, |tape, cycles| {
        report(cycles);
        blocks.par_iter_mut().try_for_each(|block| block.play(tape))
    })?;
    // The bench sends each beat's number in place of its value.
    let shared = stream_through(&mut recorder, core, &[(1..=beats as i64).collect()], &Plan::default(), &())?;
    recorder.finish()?;
    report(scheduled);

    let mut activity = shared.activity.combine(&shared.activity, |each, _| each * count);
    for block in &blocks {
        activity =
            activity.combine(&crate::Activity::from_counters(&block.counters, activity.memories.len()), |a, b| a + b);
    }
    Ok(Run {
        outputs: blocks.iter().flat_map(|block| block.outputs(split.output_shape)).collect(),
        cycles: shared.cycles * count,
        activity,
        loading_cycles: shared.loading_cycles * count,
        in_lanes: inputs.len(),
    })
}

impl Run {
    /// Adds a run of the inputs at `places`.
    fn absorb(&mut self, part: Run, places: &[usize]) {
        places.iter().zip(part.outputs).for_each(|(&at, output)| self.outputs[at] = output);
        self.activity =
            if self.cycles == 0 { part.activity } else { self.activity.combine(&part.activity, |a, b| a + b) };
        self.cycles += part.cycles;
        self.loading_cycles += part.loading_cycles;
        self.in_lanes += part.in_lanes;
    }
}
