//! Memories of any width and depth.

use num_bigint::BigUint;

use super::spram;
use crate::build::{Memory, Shape, Signal};
use crate::resources::Tiling;

/// The widest word of one of the netlist's memories.
const PART_BITS: u32 = 64;

/// A port of a memory.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub enable: Signal<'a>,
    pub address: Signal<'a>,
}

/// A write to a memory.
#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub enable: Signal<'a>,
    pub address: Signal<'a>,
    pub data: Signal<'a>,
}

impl<'a> Write<'a> {
    /// Passes its signals through `port`, which is given each one's name.
    pub fn through(self, name: &str, port: impl Fn(&str, Signal<'a>) -> Signal<'a>) -> Self {
        Self {
            enable: port(&format!("{name}_write"), self.enable),
            address: port(&format!("{name}_address"), self.address),
            data: port(&format!("{name}_data"), self.data),
        }
    }
}

/// Reads a block RAM that the bitstream fills.
pub fn rom<'a>(name: &str, doc: &str, width: u32, words: &[BigUint], read: Access<'a>) -> Signal<'a> {
    let m = read.enable.module();
    m.concat(parts(width).map(|(low, bits)| {
        let part = |word: &BigUint| (word >> low).iter_u64_digits().next().unwrap_or(0) & u64::MAX >> (64 - bits);
        read.of(m.memory(name, Shape::unsigned(bits), words.iter().map(part)).doc(doc))
    }))
}

/// Reads a block RAM that has a write port of its own.
pub fn ram<'a>(name: &str, doc: &str, depth: usize, write: Write<'a>, read: Access<'a>) -> Signal<'a> {
    let m = read.enable.module();
    m.concat(parts(write.data.width()).map(|(low, bits)| {
        let memory = m.ram(name, Shape::unsigned(bits), depth).doc(doc);
        memory.write(write.enable, write.address, write.data.bits(low..low + bits));
        read.of(memory)
    }))
}

/// SPRAMs side by side for the width of `data`, and in banks for `depth`. Together they act as one [`spram`](spram::spram).
pub fn single_port<'a>(
    name: &str,
    depth: usize,
    access: Access<'a>,
    writes: Signal<'a>,
    data: Signal<'a>,
) -> Signal<'a> {
    let (m, width) = (data.module(), data.width());
    let (inside, banks) = (Shape::index(spram::DEPTH), depth.div_ceil(spram::DEPTH));
    let bank = access.address >> inside.width;
    let word = |index: usize| {
        let enable = if banks > 1 { access.enable & bank.eq(index) } else { access.enable };
        m.concat((0..width).step_by(spram::WORD.width as usize).map(|low| {
            let data = data.bits(low..width.min(low + spram::WORD.width));
            spram::spram(m, name, enable, writes, access.address.wrap(inside), data).bits(..data.width())
        }))
    };
    let words: Vec<_> = (0..banks).map(word).collect();
    if banks > 1 { m.sample(&format!("{name}_bank"), access.enable, bank).select(words) } else { words[0] }
}

/// The block RAMs of a [`rom`] or a [`ram`].
pub fn block_rams(width: u32, depth: usize, writable: bool) -> usize {
    tilings(width, depth, writable).map(|tiling| tiling.block_rams).sum()
}

/// How each part of such a memory's word lies in block RAMs.
pub fn tilings(width: u32, depth: usize, writable: bool) -> impl Iterator<Item = Tiling> {
    parts(width).map(move |(_, bits)| Tiling::new(bits, depth, writable))
}

/// The SPRAMs of a [`single_port`] memory.
pub fn sprams(width: u32, depth: usize) -> usize {
    width.div_ceil(spram::WORD.width) as usize * depth.div_ceil(spram::DEPTH)
}

impl<'a> Access<'a> {
    fn of(self, memory: Memory<'a>) -> Signal<'a> {
        memory.read(self.enable, self.address.wrap(memory.address_shape()))
    }
}

/// The lowest bit and the width of each part of a word.
fn parts(width: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..width).step_by(PART_BITS as usize).map(move |low| (low, PART_BITS.min(width - low)))
}
