//! Picks the lanes, and where the weights and activations go.

use std::sync::Arc;

use anyhow::Result;
use icelet_base::fail;
use itertools::Itertools;

use super::plan::{Analysis, Choices, Plan, Weights};
use crate::board::STREAMED_WORD_CYCLES;
use crate::device::Device;

/// The share of their cycles in which lanes should multiply.
const BUSY: f64 = 0.85;
/// How near to the best a design must come, when fewer lanes would do or no design keeps them busy.
const NEAR: f64 = 0.9;
/// The share of a rate's cycles that a core should take if it can. The rest is for the link, and for boards with
/// slower clocks.
const BUDGET_SHARE: f64 = 0.5;
/// The most ticks in a block. Each adds twice its length to the latency: once to arrive, once to be computed.
const MAX_BLOCK: usize = 32;
/// The block RAMs that a core with streamed weights leaves to the board, to queue the input that arrives meanwhile.
const QUEUE_BLOCK_RAMS: usize = 3;

/// The best plan with one of these numbers of lanes. `budget` is the most cycles that a step may take.
///
/// Weights stay as near as they can. With a budget, the fewest lanes that meet it win; without, the fastest that stay
/// busy. If nothing fits the device, the plan is the one with the fewest lanes, so that its shortfall can be reported.
pub fn choose(analysis: &Arc<Analysis>, device: Device, lanes: &[usize], budget: Option<f64>) -> Result<Plan> {
    let places: &[Weights] = if device.capacity().spram > 0 {
        &[Weights::BlockRam, Weights::Spram, Weights::Streamed]
    } else {
        &[Weights::BlockRam]
    };
    let mut fewest_cycles = None;
    for &weights in places {
        let plans = lanes.iter().filter_map(|&lanes| fitting(analysis, device, lanes, weights));
        let plans = plans.map(|plan| (plan.cycles_per_step(), plan)).collect_vec();
        let Some(fastest) = plans.iter().map(|(cycles, _)| *cycles).reduce(f64::min) else { continue };
        fewest_cycles = Some(fewest_cycles.map_or(fastest, |known: f64| known.min(fastest)));

        let busiest = plans.iter().map(|(_, plan)| plan.busy()).fold(0.0, f64::max);
        let busy = if busiest >= BUSY { BUSY } else { busiest * NEAR };
        let mut plans = plans.into_iter();
        let chosen = match budget {
            Some(budget) => plans.find(|(cycles, _)| *cycles <= fastest.max(budget * BUDGET_SHARE).min(budget)),
            None if weights == Weights::Streamed => plans.find(|(cycles, _)| cycles * NEAR <= fastest),
            None => plans.filter(|(_, plan)| plan.busy() >= busy).min_by(|a, b| a.0.total_cmp(&b.0)),
        };
        if let Some((_, plan)) = chosen {
            return Ok(plan);
        }
    }
    if let (Some(budget), Some(cycles)) = (budget, fewest_cycles) {
        let device = device.title();
        fail!(
            "that rate leaves {budget:.0} cycles a step, but the fastest core that fits the {device} takes {cycles:.0}"
        );
    }
    let weights = places[places.len() - 1];
    Plan::new(analysis, Choices { lanes: lanes[0], weights, block: 1, single_port: weights == Weights::Streamed })
}

/// The fastest plan with these lanes and weights whose memories fit the device.
fn fitting(analysis: &Arc<Analysis>, device: Device, lanes: usize, weights: Weights) -> Option<Plan> {
    // In a block as long as a row takes to arrive, neither the lanes nor the stream wait for the other.
    let row_cycles = (lanes * analysis.arithmetic.weight_bits() as usize).div_ceil(16) * STREAMED_WORD_CYCLES as usize;
    let (longest, spared) =
        if weights == Weights::Streamed { (row_cycles.min(MAX_BLOCK), QUEUE_BLOCK_RAMS) } else { (1, 0) };
    let blocks = std::iter::successors(Some(longest), |&block| (block > 1).then(|| block * 3 / 4));
    let choices = blocks.cartesian_product([false, true]).map(|(block, single_port)| Choices {
        lanes,
        weights,
        block,
        single_port,
    });
    choices.filter_map(|choices| Plan::new(analysis, choices).ok()).find(|plan| {
        let mut used = plan.memories();
        used.ebr += spared;
        device.shortfalls(used).is_empty()
    })
}
