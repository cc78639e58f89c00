//! Finds a design's memory contents in the block RAMs of a bitstream.
//!
//! Synthesis is free to put any bit of a word in any block RAM. But whatever it chooses, each of a block RAM's 16
//! columns holds one bit of 256 evenly spaced words. So a memory is cut into such columns, and each is looked for.

use std::collections::HashMap;

use anyhow::Result;
use icelet_base::fail;
use icelet_hdl::ir::{Memory, Netlist};
use icelet_hdl::resources;
use itertools::{Itertools, iproduct};

use super::configuration::BlockRam;

const ROWS: usize = 256;
const COLUMNS: u32 = 16;

type Column = [u64; ROWS / 64];

/// How many times each column occurs.
type Columns = HashMap<Column, usize>;

/// `in_use` counts the block RAMs that are switched on. Synthesis may drop one whose data nothing reads.
pub fn check(netlist: &Netlist, block_rams: &[BlockRam], in_use: usize) -> Result<()> {
    let physical = |(ram, bit): (&BlockRam, u32)| column(ram.iter().map(|&word| word.into()), bit);
    let mut held: Columns = iproduct!(block_rams, 0..COLUMNS).map(physical).counts();
    let mut dropped = resources::estimate(netlist).ebr.saturating_sub(in_use) * COLUMNS as usize;
    for memory in netlist.memories.iter().filter(|memory| netlist.primitive_of(memory.scope).is_none()) {
        let missing = |wanted: &Columns| -> usize {
            wanted.iter().map(|(column, count)| count.saturating_sub(held.get(column).copied().unwrap_or(0))).sum()
        };
        let layouts = [1, 2, 4, 8].map(|spacing| columns(memory, spacing));
        let nearest = layouts.into_iter().min_by_key(missing).expect("four layouts");
        let lost = missing(&nearest);
        if lost > dropped {
            fail!(
                "the bitstream's block RAM has the wrong contents for `{}`: {lost} of its {} columns of {ROWS} bits differ",
                netlist.qualified(memory.scope, &memory.name),
                nearest.values().sum::<usize>()
            );
        }
        dropped -= lost;
        for (column, count) in nearest {
            held.entry(column).and_modify(|held| *held = held.saturating_sub(count));
        }
    }
    Ok(())
}

/// The columns that are not all zero, where a column holds every `spacing`th word.
fn columns(memory: &Memory, spacing: usize) -> Columns {
    let stored = memory.stored_bits();
    let bits = (0..memory.shape.width).filter(|bit| stored >> bit & 1 == 1);
    iproduct!(memory.contents.chunks(ROWS * spacing), 0..spacing, bits)
        .map(|(bank, first, bit)| column(bank.iter().copied().skip(first).step_by(spacing), bit))
        .filter(|column| *column != Column::default())
        .counts()
}

fn column(words: impl Iterator<Item = u64>, bit: u32) -> Column {
    let mut column = Column::default();
    words.take(ROWS).enumerate().for_each(|(row, word)| column[row / 64] |= (word >> bit & 1) << (row % 64));
    column
}
