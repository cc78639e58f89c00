//! Holds a flash image to the golden model, by running the chip that it configures.

use anyhow::Result;
use icelet_base::{Progress, Tool, fail};
use icelet_flow::Chip;
use icelet_sim::board::Target;
use icelet_sim::{Sources, Verilator};
use itertools::Itertools;
use serde::Serialize;

use crate::folder::Design;

/// What a build spends on its own check, in cycles times logic cells: some ten seconds of Verilator.
const QUICK_WORK: u64 = 10_000_000_000;
const QUICK_INPUTS: usize = 32;

/// What a flash image was put through.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Checked {
    /// The inputs that it answered as the golden model does.
    pub inputs: usize,
    /// The steps in all of them.
    pub steps: usize,
    /// The cycles that those took.
    pub cycles: u64,
}

/// Fails, as bad usage, unless the tools for [`check`] are there.
pub fn find_tools() -> Result<()> {
    [Tool::ICEUNPACK, Tool::ICEBOX_VLOG, Tool::VERILATOR].iter().try_for_each(|tool| tool.find().map(drop))
}

/// As many inputs as a design of `logic_cells` can be quickly checked on.
pub fn quick_inputs(design: &Design, logic_cells: usize) -> Vec<Vec<i64>> {
    let plan = &design.board.plan;
    let with_link = |steps: usize| (steps as f64 * plan.clock.hz / plan.steps_per_second) as u64;
    let cycles = |steps| design.core.schedule.cycles(steps).max(with_link(steps));
    design.test_inputs(QUICK_INPUTS, QUICK_WORK / logic_cells.max(1) as u64, cycles)
}

/// Compares every stored word of `image` with the design's. Then powers the chip up beside a flash that holds the
/// image, and sends it `inputs` through its pins.
pub fn check(design: &Design, image: &[u8], inputs: &[Vec<i64>], progress: &dyn Progress) -> Result<Checked> {
    let Design { model, core, board, .. } = design;
    progress.stage("unpacking the bitstream", None);
    let chip = Chip::unpack(image)?;
    chip.check_memories(&board.wrapper)?;
    if let Some(weights) = &board.plan.weights
        && !image.get(weights.offset..).is_some_and(|stored| stored.starts_with(&weights.bytes))
    {
        fail!("the flash image does not hold the model's weights at {:#x}", weights.offset);
    }

    progress.stage("compiling the bitstream", None);
    let sources = Sources { top: Chip::MODULE.into(), files: vec![("chip.v".into(), chip.verilog(&board.plan)?)] };
    let mut simulator = Verilator::new(&sources)?;
    progress.stage("running the bitstream", Some(inputs.len() as u64));
    let run = Target { plan: &board.plan, core, model: model.golden() }.simulate(
        &mut simulator,
        Some(image),
        inputs,
        progress,
    )?;

    for (input, (got, wanted)) in run.outputs.iter().zip_eq(model.infer(inputs)).enumerate() {
        if let Some((beat, pair)) =
            got.iter().zip_longest(&wanted).find_position(|pair| pair.clone().both().is_none_or(|(a, b)| a != b))
        {
            let [got, wanted] =
                <[_; 2]>::from(pair.left_and_right()).map(|value| value.map_or("nothing".into(), i64::to_string));
            fail!("input {input}, output beat {beat}: the bitstream gives {got}, and the golden model {wanted}");
        }
    }
    let steps = inputs.iter().map(|beats| beats.len() / core.input_channels).sum();
    Ok(Checked { inputs: inputs.len(), steps, cycles: run.cycles })
}
