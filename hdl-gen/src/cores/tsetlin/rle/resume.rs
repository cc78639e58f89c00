//! What lets a batteryless core start at any class: a port for the sums before it, and lanes that start each class anew.

use icelet_model::Golden;
use icelet_model::tsetlin::Machine;

use super::super::sum_shape;
use crate::build::{Module, Shape, Signal, Stream};
use crate::cores::SAVED;

#[derive(Clone, Copy)]
pub struct Resume<'a> {
    /// The class whose sum is due.
    pub class: Signal<'a>,
    /// Idles the lanes for the cycle after a sum.
    pub restarting: Signal<'a>,
    /// The saved sums.
    pub saved: Stream<'a>,
    /// One of them is offered to the ballot, which has had a cycle to compare it.
    pub offered: Signal<'a>,
}

impl<'a> Resume<'a> {
    /// `taken` is high as the ballot takes any sum.
    pub fn new(m: Module<'a>, machine: &Machine, taken: Signal<'a>) -> Self {
        let saved = m.axis_in(SAVED, Shape::signed(machine.output().beat_bits()));
        Self {
            class: m.counter("class", machine.classes().len(), taken).value,
            restarting: m.delay("restarting", taken),
            saved: Stream { data: saved.data.wrap(sum_shape(machine)), ..saved },
            offered: m.reg("saved_offered", Shape::BIT).reset(0).doc("A saved sum is on offer."),
        }
    }

    /// Passes the saved sums on as the ballot's `sums`, while the core is `free`.
    pub fn take_saved(self, free: Signal<'a>, sums: Stream<'a>) {
        self.offered.next(self.offered.mux(!sums.ready, self.saved.valid & free));
        self.saved.ready.drive(self.offered & sums.ready);
    }
}

/// A register of a lane that addresses a table: it starts from 0, or from that class's one of `starts`.
pub fn pointer<'a>(m: Module<'a>, name: &str, shape: Shape, class: Option<Signal<'a>>, starts: &[usize]) -> Signal<'a> {
    let pointer = m.reg(name, shape);
    match class {
        Some(class) => pointer.reset(class.select(starts.iter().copied()).wrap(shape).named(&format!("first_{name}"))),
        None => pointer.reset(0),
    }
}
