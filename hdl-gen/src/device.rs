//! The chips, and what they hold.

use serde::{Deserialize, Serialize};

/// An iCE40 that icelet designs for.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Device {
    /// iCE40 UltraPlus 5K.
    #[default]
    Up5k,
    /// iCE40 UltraLite 640.
    Ul640,
}

/// Amounts of a chip's parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resources {
    /// A LUT4, a carry and a flip-flop each.
    pub logic_cells: usize,
    /// Block RAMs of 4 kbit.
    pub ebr: usize,
    /// Single-port RAMs of 16K x 16.
    pub spram: usize,
    /// 16 x 16 multiply-accumulate blocks.
    pub dsp: usize,
}

impl Device {
    /// What the chip holds (Lattice FPGA-DS-02008 and FPGA-DS-02027).
    pub fn capacity(self) -> Resources {
        match self {
            Self::Up5k => Resources { logic_cells: 5280, ebr: 30, spram: 4, dsp: 8 },
            Self::Ul640 => Resources { logic_cells: 640, ebr: 14, spram: 0, dsp: 0 },
        }
    }

    /// Its name as Lattice writes it, without the family.
    pub fn title(self) -> String {
        self.to_string().to_uppercase()
    }

    /// Each part's name, how many are `needed`, and how many the chip has.
    pub fn usage(self, needed: Resources) -> impl Iterator<Item = (&'static str, usize, usize)> {
        needed.parts().into_iter().zip(self.capacity().parts()).map(|((part, needed), (_, held))| (part, needed, held))
    }

    /// A sentence for each part that `needed` has too many of. Empty if it fits.
    pub fn shortfalls(self, needed: Resources) -> Vec<String> {
        let over = self.usage(needed).filter(|(_, needed, held)| needed > held);
        over.map(|(part, needed, held)| format!("it needs {needed} {part}; the {} has {held}", self.title())).collect()
    }
}

impl Resources {
    /// Each amount beside its name.
    pub fn parts(self) -> [(&'static str, usize); 4] {
        [("logic cells", self.logic_cells), ("block RAMs", self.ebr), ("SPRAMs", self.spram), ("DSPs", self.dsp)]
    }
}

/// The block RAMs that a ROM of `depth` words of `width` bits takes.
pub fn block_rams(width: u32, depth: usize) -> usize {
    crate::resources::Tiling::new(width, depth, false).block_rams
}
