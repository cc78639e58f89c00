//! Simplifying a circuit for the cycles in which one bit, such as the reset, is low.

use super::graph::Graph;
use super::{Circuit, Effect, Id, Op, Word};

impl<W: Word> Circuit<W> {
    /// The circuit with only `effects`, where the users of `low` see 0; and each word's place in it, which for `low`
    /// is its true value. State and banks keep their numbers, but the banks' contents are left out.
    pub fn specialised(&self, effects: &[Effect], low: Option<Id>) -> (Self, Vec<Id>) {
        let mut graph = Graph::<W>::default();
        let mut places: Vec<Id> = self.ranges[..self.state].iter().map(|&range| graph.push(Op::State, range)).collect();
        let zero = graph.constant(0);
        let seen = |places: &[Id], id: Id| if Some(id) == low { zero } else { places[id as usize] };
        for (&op, &range) in self.ops.iter().zip(&self.ranges).skip(self.state) {
            let seen = |id| seen(&places, id);
            places.push(match op {
                Op::State => unreachable!("state comes first"),
                Op::Const(word) => graph.constant(word.into()),
                Op::Binary(op, a, b) => graph.binary(op, seen(a), seen(b)),
                Op::Mux { select, high, low } => graph.mux(seen(select), seen(high), seen(low)),
                Op::Table { bank, index } => graph.push(Op::Table { bank, index: seen(index) }, range),
            });
        }
        let mut effects = effects.to_vec();
        effects.iter_mut().for_each(|effect| effect.visit(|id| *id = seen(&places, *id)));
        effects.retain(|effect| effect.enable != zero);
        let circuit = Self {
            ops: graph.ops,
            ranges: graph.ranges,
            state: self.state,
            effects,
            banks: Vec::new(),
            faults: Vec::new(),
            counters: self.counters,
            signals: Vec::new(),
            flags: Vec::new(),
            status: seen(&places, self.status),
        };
        (circuit, places)
    }
}
