//! The weights, in the order that the multiplier takes them: in block RAM, or in SPRAM that a stream loads.

use icelet_model::fixed;
use icelet_model::recurrent::Program;

use super::plan::ordered_terms;
use crate::blocks::memory::{Access, single_port};
use crate::build::{Module, Shape, Signal, Stream};
use crate::resources::Tiling;

/// Every weight of a program.
pub struct Weights {
    pub words: Vec<i16>,
    pub shape: Shape,
}

impl Weights {
    pub fn new(program: &Program) -> Self {
        let mut words: Vec<i16> = Vec::new();
        for (index, operation) in program.operations.iter().enumerate() {
            let terms = ordered_terms(program, index);
            words.extend((0..operation.rows()).flat_map(|row| terms.iter().flat_map(move |term| term.weights(row))));
        }
        let bits = words.iter().map(|&word| fixed::signed_bits(word.into())).fold(2, u32::max);
        Self { words, shape: Shape::signed(bits) }
    }

    /// How they would fill block RAM.
    pub fn tiling(&self) -> Tiling {
        Tiling::new(self.shape.width, self.words.len(), false)
    }

    /// Builds their memory, and returns the weight that `read` asked for a cycle ago. They begin again after `restart`.
    /// With a stream to `load` them from, also returns whether that is still going on.
    pub fn build<'a>(
        &self,
        parent: Module<'a>,
        read: Signal<'a>,
        restart: Signal<'a>,
        load: Option<Stream<'a>>,
    ) -> (Signal<'a>, Option<Signal<'a>>) {
        let (count, shape) = (self.words.len(), self.shape);
        let kept =
            if load.is_some() { "They are loaded into SPRAM after each reset." } else { "They are in block RAM." };
        let m =
            parent.child("weights", format!("{count} {shape} weights, in the order of use. {kept}\nLatency: 1 cycle."));
        let read = m.input("read", read);
        let restart =
            m.delay("restart", m.input("restart", restart)).doc("A step takes its input first, so there is time.");
        let pointer = m.reg("pointer", Shape::index(count));

        let Some(load) = load.map(|load| m.stream_in("load", load)) else {
            pointer.count(read, restart);
            let words = self.words.iter().copied();
            return (m.output("weight", m.memory("weights", shape, words).read(read, pointer)), None);
        };
        let loading = m.reg("loading", Shape::BIT).reset(1);
        load.ready.drive(loading);
        m.when(load.fire() & load.last, || loading.next(0));
        let access = (read | load.fire()).named("access");
        pointer.count(access, restart).reset(0);
        restart.reset(0);

        let access = Access { enable: access, address: pointer };
        let weight = single_port("weights", count, access, loading, load.data.wrap(shape)).as_signed();
        (m.output("weight", weight), Some(m.output("loading", loading)))
    }
}
