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

/// A queue in block RAM, of a `depth` that is a power of two. It passes a beat every second cycle at most.
pub fn queue<'a>(parent: Module<'a>, name: &str, input: Stream<'a>, depth: usize) -> Stream<'a> {
    assert!(depth.is_power_of_two() && depth > 1, "a queue's addresses must wrap by themselves");
    let doc = format!(
        "Holds up to {depth} beats of a stream, and offers one more. A beat leaves three cycles after it came."
    );
    let m = parent.child_as("stream_queue", name, doc);
    let input = m.stream_in("in", input);
    let (shape, address) = (input.data.shape(), Shape::index(depth));
    let beats = m.ram("beats", Shape::unsigned(shape.width + 1), depth).doc("Each beat, under its tlast.");
    let offered = m.reg("offered", Shape::BIT).reset(0);
    let output = m.stream("out", beats.data().bits(..shape.width).wrap(shape), beats.data().msb(), offered);

    m.comment("Each pointer has a bit more than an address, which tells a full queue from an empty one.");
    let (has_room, has_beat) = (m.reg("has_room", Shape::BIT).reset(0), m.reg("has_beat", Shape::BIT).reset(0));
    let (writes, reads) = ((input.valid & has_room).named("writes"), (has_beat & !offered).named("reads"));
    let [written, read] =
        [("written", writes), ("read", reads)].map(|(name, step)| m.counter(name, 2 * depth, step).value);
    beats.write(writes, written.wrap(address), m.concat([input.data, input.last]));
    beats.read(reads, read.wrap(address));

    m.comment("The flags lag the pointers, so each rests for a cycle after its own side has moved.");
    has_room.next(!writes & (written ^ read).ne(depth));
    has_beat.next(!reads & written.ne(read));
    offered.next(offered.mux(!output.ready, has_beat));
    input.ready.drive(has_room);
    m.stream_out("out", output)
}
