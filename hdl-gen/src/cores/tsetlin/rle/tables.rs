//! Where a lane's tables live: in block RAM while they fit, and otherwise in SPRAM that is loaded after a reset.

use itertools::Itertools;

use crate::blocks::spram::{self, spram};
use crate::build::{Module, Shape, Signal};
use crate::cores::weight_port;
use crate::device::{Device, block_rams};

/// The depths of a block RAM: at 16 bits wide, and at its narrowest.
const SHALLOWEST: usize = 256;
const DEEPEST: usize = 2048;

/// Read-only words of at most 16 bits.
pub struct Table {
    name: String,
    doc: &'static str,
    width: u32,
    words: Vec<u16>,
    /// The first of the SPRAMs that hold it, if any do.
    first_spram: Option<usize>,
}

impl Table {
    pub fn new(name: &str, doc: &'static str, width: u32, words: Vec<u16>) -> Self {
        Self { name: name.into(), doc, width, words, first_spram: None }
    }

    pub fn bytes(&self) -> usize {
        (self.words.len() * self.width as usize).div_ceil(8)
    }

    pub fn address_shape(&self) -> Shape {
        Shape::index(self.words.len())
    }

    /// The word at `address`, from the cycle after `enable` until the next read. Only the bank that holds it is enabled.
    pub fn read<'a>(&self, loader: &Loader<'a>, enable: Signal<'a>, address: Signal<'a>) -> Signal<'a> {
        let (m, shape, banks) = (address.module(), Shape::unsigned(self.width), self.banks());
        let bank = |(index, &(start, words)): (usize, &(usize, &[u16]))| {
            let name = if banks.len() == 1 { self.name.clone() } else { format!("{}_{index}", self.name) };
            let bits = if self.first_spram.is_some() { spram::DEPTH.ilog2() } else { Shape::index(words.len()).width };
            // The last bank takes every address from its start, as none past its end is read.
            let here = if index + 1 == banks.len() { address.ge(start) } else { (address >> bits).eq(start >> bits) };
            let (reads, address) = (enable & here, address.wrap(Shape::unsigned(bits)));
            let data = match (self.first_spram, loader.port) {
                (Some(first), Some(port)) => {
                    let writes = port.writes.bit((first + index) as u32);
                    spram(m, &name, reads | writes, writes, port.loading.mux(port.address, address), port.data)
                        .wrap(shape)
                }
                _ => m.memory(&name, shape, words.iter().copied()).doc(self.doc).read(reads, address),
            };
            (name, here, data)
        };
        let mut banks = banks.iter().enumerate().map(bank).collect_vec();
        let (.., last) = banks.pop().expect("a table has a word");
        let choose = |others, (name, here, data): (String, _, _)| {
            m.sample(&format!("{name}_chosen"), enable, here).mux(data, others)
        };
        banks.into_iter().rfold(last, choose)
    }

    /// Each bank's first address and words. Block RAM banks are as deep as they can be, in falling powers of two:
    /// block RAMs side by side need no multiplexer.
    fn banks(&self) -> Vec<(usize, &[u16])> {
        let (mut banks, mut start) = (Vec::new(), 0);
        while start < self.words.len() {
            let rest = &self.words[start..];
            let depth = match self.first_spram {
                Some(_) => spram::DEPTH,
                None if self.width <= 8 => rest.len(),
                None => DEEPEST.min(1 << rest.len().next_multiple_of(SHALLOWEST).ilog2()),
            };
            banks.push((start, &rest[..depth.min(rest.len())]));
            start += depth;
        }
        banks
    }

    fn block_rams(&self) -> usize {
        if self.first_spram.is_some() {
            0
        } else {
            self.banks().iter().map(|(_, words)| block_rams(self.width, words.len())).sum()
        }
    }
}

/// What writes the SPRAMs.
#[derive(Clone, Copy)]
struct WritePort<'a> {
    loading: Signal<'a>,
    /// A bit for each SPRAM.
    writes: Signal<'a>,
    address: Signal<'a>,
    data: Signal<'a>,
}

/// Fills the SPRAMs from the weight stream, one after another.
pub struct Loader<'a> {
    /// The words that it takes.
    pub image: Vec<u16>,
    /// Every table can be read.
    pub loaded: Signal<'a>,
    port: Option<WritePort<'a>>,
}

impl<'a> Loader<'a> {
    /// Moves the largest tables to SPRAM until the rest, and `other_rams`, fit the device's block RAM or no more can go.
    pub fn place(parent: Module<'a>, tables: &mut [&mut Table], device: Device, other_rams: usize) -> Self {
        let (capacity, mut image, mut depths) = (device.capacity(), Vec::new(), Vec::new());
        let mut rams = other_rams + tables.iter().map(|table| table.block_rams()).sum::<usize>();
        for table in tables.iter_mut().sorted_by_key(|table| std::cmp::Reverse(table.block_rams())) {
            if rams > capacity.ebr && depths.len() + table.words.len().div_ceil(spram::DEPTH) <= capacity.spram {
                rams -= table.block_rams();
                table.first_spram = Some(depths.len());
                depths.extend(table.words.chunks(spram::DEPTH).map(<[_]>::len));
                image.extend(&table.words);
            }
        }
        if depths.is_empty() {
            return Self { image, loaded: parent.constant(1, Shape::BIT), port: None };
        }

        let m = parent
            .child("loader", format!("After a reset, writes {} words into SPRAM, one a cycle at most.", image.len()));
        let words = m.stream_in("word", weight_port(parent));
        let target =
            m.reg("target", Shape::unsigned(depths.len() as u32)).reset(1).doc("A bit for the SPRAM that is filling.");
        let (loading, address) =
            (m.reg("loading", Shape::BIT).reset(1), m.reg("address", Shape::index(spram::DEPTH)).reset(0));
        let fills = |(index, depth): (u32, &usize)| target.bit(index) & address.eq(depth - 1);
        let fills = m.concat((0..).zip(&depths).map(fills).collect_vec()).any().named("fills");
        words.ready.drive(loading);
        m.when(words.fire(), || {
            address.next(fills.mux(0, address.wrapping_add(1)));
            m.when(fills, || {
                target.next((target << 1).wrap(target.shape()));
                loading.next(!target.msb());
            });
        });
        let port = WritePort {
            loading: m.output("loading", loading),
            writes: m.output("writes", target & words.valid.repeat(target.width())),
            address: m.output("address", address),
            data: m.output("data", words.data),
        };
        Self { image, loaded: !port.loading, port: Some(port) }
    }

    /// The loader as a lane with these tables sees it.
    pub fn inside<'t>(&self, m: Module<'a>, mut tables: impl Iterator<Item = &'t Table>) -> Self {
        let port = self.port.filter(|_| tables.any(|table| table.first_spram.is_some())).map(|port| WritePort {
            loading: m.input("loading", port.loading),
            writes: m.input("load_writes", port.writes),
            address: m.input("load_address", port.address),
            data: m.input("load_data", port.data),
        });
        Self { image: Vec::new(), loaded: self.loaded, port }
    }
}
