//! Block RAMs and ROMs.

use super::{Module, Signal, Value};
use crate::ir::{self, Access, Op, Shape};

/// A memory with one clocked read port and at most one write port. See [`ir::Memory`] for its rules.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    data: Signal<'a>,
    index: usize,
}

impl<'a> Module<'a> {
    /// A memory of `depth` words that start at zero.
    #[track_caller]
    pub fn ram(self, name: &str, shape: Shape, depth: usize) -> Memory<'a> {
        self.memory(name, shape, std::iter::repeat_n(0, depth))
    }

    /// A memory that starts with `words`. It is a ROM unless it is given a write port.
    #[track_caller]
    pub fn memory(self, name: &str, shape: Shape, words: impl IntoIterator<Item = impl Into<i128>>) -> Memory<'a> {
        self.require(shape.width <= 64, || "a memory word has at most 64 bits".into());
        let shape = shape.with_width(shape.width.clamp(1, 64));
        let [least, most] = [shape.least(), shape.most()].map(|bound| i128::try_from(bound).expect("64 bits"));
        let words: Vec<i128> = words.into_iter().map(Into::into).collect();
        let misfit = words.iter().find(|word| !(least..=most).contains(word));
        self.require(misfit.is_none(), || format!("{} is not a {shape} word", misfit.unwrap_or(&0)));
        let mut contents: Vec<u64> = words.iter().map(|&word| word as u64 & u64::MAX >> (64 - shape.width)).collect();
        contents.resize(contents.len().max(2), 0);

        let index = self.draft().netlist.memories.len();
        let data = self.undriven(&format!("{name}_data"), "_q", Op::ReadData(index), shape);
        let read = Access { enable: data.id, address: data.id, data: data.id };
        let mut draft = self.draft();
        let name = draft.names(self.scope).fresh(name, "");
        draft.netlist.memories.push(ir::Memory {
            name,
            doc: None,
            scope: self.scope,
            shape,
            contents,
            read,
            write: None,
        });
        Memory { data, index }
    }
}

impl<'a> Memory<'a> {
    /// Says what it holds, in a comment on its declaration.
    pub fn doc(self, text: impl Into<String>) -> Self {
        self.data.module.draft().netlist.memories[self.index].doc = Some(text.into());
        self
    }

    /// The shape of its addresses.
    pub fn address_shape(self) -> Shape {
        Shape::index(self.data.module.draft().netlist.memories[self.index].contents.len())
    }

    /// The word last read. It can be used before [`read`](Self::read) is called.
    pub fn data(self) -> Signal<'a> {
        self.data
    }

    /// Connects the read port, and returns the word read: it arrives a cycle after `enable`, and then holds.
    /// An enclosing `when` has no effect on it.
    #[track_caller]
    pub fn read(self, enable: impl Value<'a>, address: impl Value<'a>) -> Signal<'a> {
        let (m, access) = (self.data.module, self.access(enable, address, self.data));
        let first = m.draft().undriven.remove(&self.data.id);
        m.require(first, || "a memory has one read port".into());
        m.draft().netlist.memories[self.index].read = access;
        self.data
    }

    /// Connects the write port. An enclosing `when` has no effect on it.
    #[track_caller]
    pub fn write(self, enable: impl Value<'a>, address: impl Value<'a>, data: impl Value<'a>) {
        let (m, access) = (self.data.module, self.access(enable, address, self.data.assignable(data)));
        let earlier = m.draft().netlist.memories[self.index].write.replace(access);
        m.require(earlier.is_none(), || "a memory has one write port".into());
    }

    #[track_caller]
    fn access(self, enable: impl Value<'a>, address: impl Value<'a>, data: Signal<'a>) -> Access {
        let m = self.data.module;
        Access {
            enable: m.bit(enable).id,
            address: address.in_module(m).extend(self.address_shape()).id,
            data: data.id,
        }
    }
}
