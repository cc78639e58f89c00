//! Designs, the limits on them, and the ones that no other beats.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Shape;

/// What a model costs as hardware.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// The counted energy for one input.
    pub energy_nj: f64,
    /// All of its core's memories.
    pub memory_bytes: u64,
    /// Whether it is estimated to fit the device.
    pub fits: bool,
}

impl Cost {
    /// That of a model for which no core can be made.
    pub const UNBUILDABLE: Self = Self { energy_nj: f64::INFINITY, memory_bytes: 0, fits: false };
}

/// A trained, quantised model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// Its shape, steps and formats, and the name of its file.
    pub name: String,
    /// Its shape.
    pub shape: Shape,
    /// The steps in an input.
    pub steps: usize,
    /// Its weight and activation bits, if it is a network.
    pub bits: Option<(u32, u32)>,
    /// The golden model's accuracy, or R², on the validation examples.
    pub score: f64,
    /// What it costs.
    pub cost: Cost,
}

/// What a design must meet, besides fitting its device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// The most energy for one input.
    pub energy_nj: Option<f64>,
    /// The least score.
    pub score: Option<f64>,
}

impl Limits {
    /// Whether the cost is allowed.
    pub fn afford(&self, cost: Cost) -> bool {
        cost.fits && self.energy_nj.is_none_or(|most| cost.energy_nj <= most)
    }

    /// Whether the design meets them all.
    pub fn allow(&self, design: &Design) -> bool {
        self.afford(design.cost) && self.score.is_none_or(|least| design.score >= least)
    }

    /// From a [`front`]: the cheapest design if a score is asked for, and else the most accurate.
    pub fn choose<'a>(&self, front: &[&'a Design]) -> Option<&'a Design> {
        let most_accurate = front.iter().min_by(|a, b| b.score.total_cmp(&a.score));
        if self.score.is_some() { front.first() } else { most_accurate }.copied()
    }
}

/// The designs that no other matches in score, energy and memory at once, from the least energy up.
pub fn front<'a>(designs: impl IntoIterator<Item = &'a Design>) -> Vec<&'a Design> {
    let order = |a: &&Design, b: &&Design| {
        let by_cost = a.cost.energy_nj.total_cmp(&b.cost.energy_nj).then(a.cost.memory_bytes.cmp(&b.cost.memory_bytes));
        by_cost.then(b.score.total_cmp(&a.score)).then(a.name.cmp(&b.name))
    };
    let mut front: Vec<&Design> = Vec::new();
    for design in designs.into_iter().sorted_by(order) {
        if !front
            .iter()
            .any(|cheaper| cheaper.score >= design.score && cheaper.cost.memory_bytes <= design.cost.memory_bytes)
        {
            front.push(design);
        }
    }
    front
}

/// A front as a table. `score_name` heads the column of scores.
pub fn front_csv(front: &[&Design], score_name: &str) -> String {
    let row = |Design { name, steps, bits, score, cost, .. }: &Design| {
        let bits = bits.map_or(",".into(), |(weight, activation)| format!("{weight},{activation}"));
        format!("models/{name}.icelet,{steps},{bits},{score},{},{}\n", cost.energy_nj, cost.memory_bytes)
    };
    let header = format!("model,steps,weight_bits,act_bits,{score_name},counted_nj,memory_bytes\n");
    header + &front.iter().copied().map(row).join("")
}
