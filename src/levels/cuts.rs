//! Holds a batteryless design to the golden model while its power comes and goes.

use std::time::Instant;

use anyhow::Result;
use icelet_base::{Progress, fail};
use icelet_hdl::cores::Core;
use icelet_model::Model;
use icelet_sim::Sim;
use icelet_sim::board::Target;
use icelet_sim::verify::Check;

use crate::options::hardware::Hardware;

/// Each input takes a board, a host and a few restarts, so only the first so many are sent.
const MOST_INPUTS: usize = 64;

/// Runs the board's top, as icelet makes it, through cuts at seeded cycles.
pub fn check(
    model: &Model,
    hardware: &Hardware,
    core: &Core,
    inputs: &[Vec<i64>],
    seed: u64,
    progress: &dyn Progress,
) -> Result<Check> {
    let (design, inputs) = (hardware.design(model, core)?, &inputs[..inputs.len().min(MOST_INPUTS)]);
    let (target, began) = (Target { plan: &design.plan, core, model: model.golden() }, Instant::now());
    progress.stage("cutting the power", Some(inputs.len() as u64));
    let result =
        target.simulate_with_cuts(&mut Sim::new(&design.top), inputs, seed, progress).and_then(|(run, cuts)| {
            if let Some(input) = run.outputs.iter().zip(model.infer(inputs)).position(|(got, wanted)| *got != wanted) {
                fail!("input {input}: through power cuts, the answer differs from the golden model's");
            }
            Ok((format!("sim of the board, through {cuts} power cuts"), run.cycles))
        });
    let (name, cycles) = result.as_ref().map_or(("sim of the board, through power cuts".into(), 0), Clone::clone);
    let outcome = super::outcome(result)?;
    Ok(Check { name, inputs: inputs.len(), cycles, seconds: began.elapsed().as_secs_f64(), outcome })
}
