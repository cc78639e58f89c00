//! What each counted event costs.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use icelet_base::files;
use icelet_hdl::cores::Core;
use serde::{Deserialize, Serialize};

const SHIPPED: [(&str, &str); 2] =
    [("45nm", include_str!("../../technologies/45nm.toml")), ("ice40", include_str!("../../technologies/ice40.toml"))];

/// A figure, and where it comes from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Constant {
    /// In the unit that its name gives.
    #[serde(deserialize_with = "cost")]
    pub value: f64,
    /// Who measured or assumed it.
    pub source: String,
}

/// A technology file. A constant that it leaves out is zero.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Technology {
    /// What it describes.
    pub name: String,
    /// What its totals do not include.
    pub leaves_out: String,
    /// The supply, to turn energy into charge.
    pub supply_v: Constant,
    /// Reading a bit of an on-chip memory.
    pub read_pj_per_bit: Constant,
    /// Writing one.
    pub write_pj_per_bit: Constant,
    /// Reading a bit of the flash.
    pub flash_pj_per_bit: Constant,
    /// A multiply-accumulate in logic, for each bit of the wider operand.
    pub logic_multiply_pj_per_bit: Constant,
    /// The same in a DSP.
    pub dsp_multiply_pj_per_bit: Constant,
    /// A clock cycle in which the core works.
    pub cycle_pj: Constant,
    /// The chip's leakage.
    pub static_nw: Constant,
    /// The leakage of each 1,024 bits of on-chip memory.
    pub static_nw_per_kbit: Constant,
    /// The time from power to the end of configuration.
    pub boot_ms: Constant,
    /// The charge that takes from the supply.
    pub boot_nah: Constant,
    /// A clock of a batteryless design's FRAM.
    pub fram_pj_per_clock: Constant,
}

impl Technology {
    /// `45nm`, or `ice40` for a core that has neither memory nor multiplier, which are all that `45nm` prices.
    pub fn usual_for(core: &Core) -> Result<Self> {
        Self::named(if core.netlist.memories.is_empty() && core.multiplies.is_empty() { "ice40" } else { "45nm" })
    }

    /// The shipped technology `45nm` or `ice40`, or else the file at that path.
    pub fn named(name: &str) -> Result<Self> {
        let text = match SHIPPED.iter().find(|(shipped, _)| shipped.eq_ignore_ascii_case(name)) {
            Some((_, text)) => text.as_bytes().to_vec(),
            None => files::read(Path::new(name), 1 << 20).context("a technology is `45nm`, `ice40` or a TOML file")?,
        };
        let technology: Self = toml::from_slice(&text).with_context(|| format!("{name} is not a technology file"))?;
        ensure!(technology.supply_v.value > 0.0, "{name}: give `supply_v` a value above zero, and a source");
        Ok(technology)
    }
}

fn cost<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let value = f64::deserialize(deserializer)?;
    (value.is_finite() && value >= 0.0).then_some(value).ok_or(serde::de::Error::custom("give a number, zero or above"))
}
