//! Stages for valid/ready streams.

use crate::build::{Module, Shape, Stream};

/// Holds one beat, so that no path runs through it in either direction. It passes a beat every second cycle at most.
pub fn register<'a>(parent: Module<'a>, name: &str, input: Stream<'a>) -> Stream<'a> {
    let m =
        parent.child_as("stream_register", name, "Holds one beat of a stream. A beat leaves a cycle after it came.");
    let input = m.stream_in("in", input);
    let full = m.reg("full", Shape::BIT).reset(0);
    let output = m.stream("out", m.sample("data", !full, input.data), m.sample("last", !full, input.last), full);
    full.next(full.mux(!output.ready, input.valid));
    input.ready.drive(!full);
    m.stream_out("out", output)
}
