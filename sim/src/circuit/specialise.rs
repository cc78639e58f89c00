//! Simplifying a circuit for the cycles in which some words, such as the reset, have known values.

use super::graph::Graph;
use super::{Action, Circuit, Effect, Id, Op, Word};

impl<W: Word> Circuit<W> {
    /// The circuit with only `effects`, where the users of each `assumed` word see the value beside it; and each
    /// word's place in it, which gives its true value. State and banks keep their numbers, without their contents.
    pub fn specialised(&self, effects: &[Effect], assumed: &[(Id, W)]) -> (Self, Vec<Id>) {
        let mut graph = Graph::<W>::default();
        let mut places: Vec<Id> = self.ranges[..self.state].iter().map(|&range| graph.push(Op::State, range)).collect();
        let mut stand_ins = vec![None; self.ops.len()];
        assumed.iter().for_each(|&(id, word)| stand_ins[id as usize] = Some(graph.constant(word.into())));
        let seen = |places: &[Id], id: Id| stand_ins[id as usize].unwrap_or(places[id as usize]);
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
        let zero = graph.constant(0);
        let mut effects = effects.to_vec();
        effects.iter_mut().for_each(|effect| effect.visit(|id| *id = seen(&places, *id)));
        effects.retain(|effect| match effect.action {
            _ if effect.enable == zero => false,
            Action::Check { broken, .. } => broken != zero,
            Action::Assign { state, value } => value != seen(&places, state),
            _ => true,
        });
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
