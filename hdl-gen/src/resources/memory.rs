//! How yosys spreads a memory over block RAMs.

use crate::ir::Memory;

/// What yosys's `memory_libmap` charges for a block RAM, in multiplexer inputs.
const BLOCK_RAM_COST: usize = 128;

/// A memory cut into banks of equal depth, which lie side by side in block RAMs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The block RAMs.
    pub block_rams: usize,
    /// The banks that logic must choose between.
    pub banks: usize,
}

impl Tiling {
    /// The tiling of a memory of the netlist. A ROM does not store bits that are the same in every word.
    pub fn of(memory: &Memory) -> Self {
        Self::new(memory.stored_bits().count_ones(), memory.contents.len(), memory.write.is_some())
    }

    /// The tiling of `depth` words of `width` bits.
    pub fn new(width: u32, depth: usize, writable: bool) -> Self {
        let width = width as usize;
        let in_words_of = |bits: usize| {
            let banks = depth.div_ceil(4096 / bits);
            Self { block_rams: (banks * width).div_ceil(bits), banks }
        };
        let cost = |tiling: &Self| {
            let write_enables = if writable && tiling.banks > 1 { tiling.banks } else { 0 };
            tiling.block_rams * BLOCK_RAM_COST + tiling.banks.saturating_sub(1) * width + write_enables
        };
        [2, 4, 8, 16].map(in_words_of).into_iter().min_by_key(cost).expect("four ratios")
    }
}

impl Memory {
    /// A mask of the bits of a word that can differ from word to word.
    pub fn stored_bits(&self) -> u64 {
        match self.write {
            Some(_) => u64::MAX >> (64 - self.shape.width),
            None => self.contents.iter().fold(0, |varying, word| varying | (word ^ self.contents[0])),
        }
    }
}
