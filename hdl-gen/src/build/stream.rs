//! Valid/ready streams.

use super::{Module, Signal, Value};
use crate::ir::Shape;

/// A stream with AXI4-Stream's rules: a beat passes when `valid` and `ready` are both high; `valid` never waits for
/// `ready`; and once it is high, it, `data` and `last` hold until the beat passes.
#[derive(Clone, Copy)]
pub struct Stream<'a> {
    /// The beat.
    pub data: Signal<'a>,
    /// The beat ends a sequence.
    pub last: Signal<'a>,
    /// A beat is on offer.
    pub valid: Signal<'a>,
    /// A wire for the receiver to [`drive`](Signal::drive).
    pub ready: Signal<'a>,
}

impl<'a> Stream<'a> {
    /// A beat passes in this cycle.
    #[track_caller]
    pub fn fire(self) -> Signal<'a> {
        self.valid & self.ready
    }

    /// Drives `sink`, a stream of wires from [`Module::stream_wires`], with this one.
    #[track_caller]
    pub fn connect(self, sink: Stream<'a>) {
        sink.data.drive(self.data);
        sink.last.drive(self.last);
        sink.valid.drive(self.valid);
        self.ready.drive(sink.ready);
    }
}

impl<'a> Module<'a> {
    /// A stream that this module offers.
    #[track_caller]
    pub fn stream(self, name: &str, data: Signal<'a>, last: impl Value<'a>, valid: impl Value<'a>) -> Stream<'a> {
        Stream {
            data,
            last: self.bit(last),
            valid: self.bit(valid),
            ready: self.wire(&format!("{name}_ready"), Shape::BIT),
        }
    }

    /// A stream of four wires, to be used before its sender exists.
    #[track_caller]
    pub fn stream_wires(self, name: &str, shape: Shape) -> Stream<'a> {
        let (last, valid) =
            (self.wire(&format!("{name}_last"), Shape::BIT), self.wire(&format!("{name}_valid"), Shape::BIT));
        self.stream(name, self.wire(&format!("{name}_data"), shape), last, valid)
    }

    /// Brings a stream of the parent in.
    #[track_caller]
    pub fn stream_in(self, name: &str, outer: Stream<'a>) -> Stream<'a> {
        let data = self.input(&format!("{name}_data"), outer.data);
        let last = self.input(&format!("{name}_last"), outer.last);
        let inner = self.stream(name, data, last, self.input(&format!("{name}_valid"), outer.valid));
        outer.ready.drive(self.output(&format!("{name}_ready"), inner.ready));
        inner
    }

    /// Sends a stream out, and returns it as the parent sees it.
    #[track_caller]
    pub fn stream_out(self, name: &str, inner: Stream<'a>) -> Stream<'a> {
        let data = self.output(&format!("{name}_data"), inner.data);
        let last = self.output(&format!("{name}_last"), inner.last);
        let outer = self.parent().stream(name, data, last, self.output(&format!("{name}_valid"), inner.valid));
        inner.ready.drive(self.input(&format!("{name}_ready"), outer.ready));
        outer
    }

    /// The top-level AXI4-Stream input `<prefix>_t*`.
    #[track_caller]
    pub fn axis_in(self, prefix: &str, shape: Shape) -> Stream<'a> {
        let data = self.pin_in(&format!("{prefix}_tdata"), shape);
        let last = self.pin_in(&format!("{prefix}_tlast"), Shape::BIT);
        let stream = self.stream(prefix, data, last, self.pin_in(&format!("{prefix}_tvalid"), Shape::BIT));
        self.pin_out(&format!("{prefix}_tready"), stream.ready);
        stream
    }

    /// Makes a stream the top-level AXI4-Stream output `<prefix>_t*`.
    #[track_caller]
    pub fn axis_out(self, prefix: &str, stream: Stream<'a>) {
        self.pin_out(&format!("{prefix}_tdata"), stream.data);
        self.pin_out(&format!("{prefix}_tlast"), stream.last);
        self.pin_out(&format!("{prefix}_tvalid"), stream.valid);
        stream.ready.drive(self.pin_in(&format!("{prefix}_tready"), Shape::BIT));
    }
}
