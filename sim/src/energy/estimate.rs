//! From counts to energy and power.

use icelet_hdl::cores::Core;
use serde::Serialize;

use super::{Counts, Technology, Traffic, Work};

/// What a model estimate needs to know beside the counts.
#[derive(Clone, Copy, Debug)]
pub struct Conditions {
    /// The width of a multiplier's wider operand.
    pub operand_bits: u32,
    /// The time from one input to the next, for which the chip leaks.
    pub seconds_per_input: f64,
}

/// A model estimate of the energy for one input.
#[derive(Clone, Debug, Serialize)]
pub struct Estimate {
    /// Dynamic and static together.
    pub counted_nj: f64,
    /// Accesses, multiplies and clock cycles.
    pub dynamic_nj: f64,
    /// Leakage between one input and the next.
    pub static_nj: f64,
    /// The mean power.
    pub power_nw: f64,
    /// The name of the memory or other part that takes the most.
    pub largest_consumer: String,
    /// Clock cycles.
    pub cycles: f64,
    /// Multiplies.
    pub multiplies: f64,
    /// Each memory.
    pub memories: Vec<MemoryEnergy>,
    /// Every part that takes any, the largest first. They sum to `counted_nj`.
    pub consumers: Vec<Consumer>,
    /// Each layer. They sum to `dynamic_nj`.
    pub layers: Vec<LayerEnergy>,
}

/// A memory's use, and what it costs.
#[derive(Clone, Debug, Serialize)]
pub struct MemoryEnergy {
    /// Its counts.
    #[serde(flatten)]
    pub traffic: Traffic,
    /// The bits read and written.
    pub bits: f64,
    /// Their energy.
    pub nj: f64,
}

/// A part that takes energy.
#[derive(Clone, Debug, Serialize)]
pub struct Consumer {
    /// A memory's name, `multipliers`, `clock` or `leakage`.
    pub name: String,
    /// Its energy.
    pub nj: f64,
}

/// A layer's share of the work.
#[derive(Clone, Debug, Serialize)]
pub struct LayerEnergy {
    /// The user's name for it.
    pub name: String,
    /// Its counts.
    #[serde(flatten)]
    pub work: Work,
    /// Their energy.
    pub nj: f64,
}

impl Traffic {
    /// The bits read and written.
    pub fn bits(&self) -> f64 {
        (self.reads + self.writes) * f64::from(self.width)
    }
}

impl Technology {
    /// What `counts` of `core` cost in this technology.
    pub fn estimate(&self, core: &Core, counts: &Counts, conditions: Conditions) -> Estimate {
        let dsps = core
            .netlist
            .scopes
            .iter()
            .flat_map(|scope| &scope.primitive)
            .filter(|cell| cell.cell == "SB_MAC16")
            .count();
        let multiply =
            if dsps >= core.multiplies.len() { &self.dsp_multiply_pj_per_bit } else { &self.logic_multiply_pj_per_bit };
        let consumers = |work: &Work| -> Vec<Consumer> {
            let memories = work.memories.iter().map(|memory| (memory.name.as_str(), self.access_nj(memory)));
            let multipliers =
                ("multipliers", work.multiplies * multiply.value * f64::from(conditions.operand_bits) / 1e3);
            let parts = memories.chain([multipliers, ("clock", work.cycles * self.cycle_pj.value / 1e3)]);
            parts.map(|(name, nj)| Consumer { name: name.into(), nj }).collect()
        };
        let dynamic_nj = |work: &Work| consumers(work).iter().map(|part| part.nj).sum::<f64>();

        let Counts { total, layers } = counts;
        let held_bits: usize = total
            .memories
            .iter()
            .filter(|memory| !memory.off_chip)
            .map(|memory| memory.width as usize * memory.depth)
            .sum();
        let static_nj = self.leakage_nw(held_bits) * conditions.seconds_per_input;
        let counted_nj = dynamic_nj(total) + static_nj;

        let mut parts = consumers(total);
        parts.push(Consumer { name: "leakage".into(), nj: static_nj });
        parts.sort_by(|a, b| b.nj.total_cmp(&a.nj));
        let largest_consumer = parts[0].name.clone();
        parts.retain(|part| part.nj > 0.0);
        let memory = |traffic: &Traffic| MemoryEnergy {
            traffic: traffic.clone(),
            bits: traffic.bits(),
            nj: self.access_nj(traffic),
        };
        Estimate {
            counted_nj,
            dynamic_nj: dynamic_nj(total),
            static_nj,
            power_nw: counted_nj / conditions.seconds_per_input,
            largest_consumer,
            cycles: total.cycles,
            multiplies: total.multiplies,
            memories: total.memories.iter().map(memory).collect(),
            consumers: parts,
            layers: layers
                .iter()
                .map(|(name, work)| LayerEnergy { name: name.clone(), work: work.clone(), nj: dynamic_nj(work) })
                .collect(),
        }
    }

    /// The leakage of a chip whose memories hold so many bits.
    pub(super) fn leakage_nw(&self, held_bits: usize) -> f64 {
        self.static_nw.value + self.static_nw_per_kbit.value * held_bits.div_ceil(1024) as f64
    }

    fn access_nj(&self, memory: &Traffic) -> f64 {
        let read = if memory.off_chip { &self.flash_pj_per_bit } else { &self.read_pj_per_bit };
        (memory.reads * read.value + memory.writes * self.write_pj_per_bit.value) * f64::from(memory.width) / 1e3
    }
}
