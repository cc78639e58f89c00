//! The block between the link and a core that can resume. It alone talks to the FRAM.

use super::port::{Request, port};
use super::{BUFFER_BYTES, COUNT_BITS, FramLayout};
use crate::blocks::stream;
use crate::board::pads::{FRAM_CS, FRAM_MISO, FRAM_MOSI, FRAM_SCK};
use crate::build::{Instance, Module, Shape, Signal, Stream};
use crate::cores::{INPUT, OUTPUT, SAVED};

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
enum Phase {
    /// Reads the mark.
    Recall,
    /// Tells the host the live buffer's number.
    Acknowledge,
    /// Starts a pass of the core: one that computes, or one that answers once every sum is saved.
    Choose,
    /// Gives the core the saved sums.
    Replay,
    /// Gives the core the example.
    Feed,
    /// Writes a new sum, after those that the mark counts.
    Save,
    /// Writes the mark.
    Commit,
    /// Takes the winner, which ends a pass.
    Winner,
    /// Writes the next example and its number into the other buffer.
    Receive,
    /// An input had the wrong length. Only a reset leads on.
    Stuck,
}

/// Adds the FRAM's pins and the keeper to a top module. Takes the host's beats, and returns those for the host.
pub fn keeper<'a>(top: Module<'a>, layout: FramLayout, from_host: Stream<'a>, core: Instance<'a>) -> Stream<'a> {
    use Phase::*;
    let FramLayout { beats, classes, .. } = layout;
    let m = top.child(
        "keeper",
        format!(
            "Keeps the input, and each class's sum as it comes, in an FRAM, and goes on from there after a reset.\n\
             In: an example's {beats} beats, then its number, with tlast.\n\
             Out, after a reset and after each input: the number that the FRAM holds, then that example's answer."
        ),
    );
    let (input, result) = (m.stream_in("host", from_host), m.stream_in("result", core.receive(OUTPUT)));
    let miso = m.input("miso", top.pin_in(FRAM_MISO, Shape::BIT));
    let phase = m.fsm::<Phase>("phase");
    let among = |phases: &[Phase]| m.concat(phases.iter().map(|&one| phase.is(one))).any();

    let live = m.reg("live", Shape::BIT).doc("The buffer that the mark names.");
    let saved = m.reg("saved", Shape::of(classes)).doc("The sums that the mark counts.");
    let complete = m.delay("complete", saved.eq(classes));
    let answering = m.reg("answering", Shape::BIT).doc("This pass of the core is for the host.");
    let place = m.reg("place", Shape::of(classes.max(beats + 1))).doc("Of this word in its burst, from 1.");
    let burst_ends = phase.is(Replay).mux(place.eq(saved), phase.is(Feed).mux(place.eq(beats), place.eq(beats + 1)));
    let at_last = m.delay("at_last", burst_ends | !among(&[Replay, Feed, Receive]));

    m.comment("What to ask of the FRAM. A request waits a cycle, for the registers here to follow the phase.");
    let (asking, asked) = (m.reg("asking", Shape::BIT).reset(0), m.reg("asked", Shape::BIT).reset(0));
    let at_mark = among(&[Recall, Commit]).named("at_mark");
    let buffer = m.delay("buffer", !at_mark & (live ^ phase.is(Receive)));
    let next_sum = (saved << layout.sum_bytes.ilog2()) + layout.sums();
    let offsets = [(Acknowledge, layout.number()), (Replay, layout.sums())];
    let offset =
        offsets.iter().fold(at_mark.mux(0, layout.example()), |other, &(one, at)| phase.is(one).mux(at, other));
    let offset = m.delay("offset", phase.is(Save).mux(next_sum, offset).wrap(Shape::index(BUFFER_BYTES)));
    let [beat, sum] = [layout.beat_bytes, layout.sum_bytes].map(|bytes| Shape::unsigned(8 * bytes as u32));
    let raised = |word: Signal<'a>, shape: Shape| word.wrap(shape) << (beat.width.max(sum.width) - shape.width);
    let mark = m.concat([saved.extend(Shape::unsigned(COUNT_BITS)), live]).named("mark");
    let narrow = phase.is(Commit).mux(mark, input.data);
    let request = Request {
        valid: asking,
        writes: m.delay("writes", among(&[Save, Commit, Receive])),
        address: m.concat([offset, buffer]),
        top_bit: m.delay("of_sums", among(&[Replay, Save])).mux(sum.width - 1, beat.width - 1),
        data: phase.is(Save).mux(raised(result.data, sum), raised(narrow, beat)),
        last: at_last,
    };
    let port = port(m, request, miso);
    let wants = phase.is(Save).mux(result.valid, phase.is(Receive).mux(input.valid, !among(&[Choose, Winner, Stuck])));
    asking.next(wants & !asked & !port.accepts);
    input.ready.drive(phase.is(Receive) & port.accepts);
    let input_ended = m.sample("input_ended", port.accepts, input.last);

    m.comment("Where each word goes.");
    let passed = m.reg("passed", Shape::BIT).reset(0).doc("The word has been read or written.");
    let example = m.stream("example", port.word.wrap(input.data.shape()), at_last, passed & phase.is(Feed));
    let sums = m.stream("sum", port.word.wrap(result.data.shape()), false, passed & phase.is(Replay));
    let (acknowledges, relays) = (phase.is(Acknowledge), among(&[Replay, Winner]).named("relays"));
    let data = acknowledges.mux(port.word.bits(..8).as_signed(), result.data);
    let answer = m.stream("answer", data, phase.is(Winner), acknowledges & passed | relays & answering & result.valid);
    result.ready.drive(relays.mux(answer.ready | !answering, phase.is(Save) & port.accepts));
    let taken = phase.is(Feed).mux(example.ready, phase.is(Replay).mux(sums.ready, answer.ready | !acknowledges));
    let done = m.delay("done", passed & taken).reset(0).doc("The word has gone where it belongs.");
    passed.next(passed.mux(!taken, asked & port.resting & !done));
    asked.next(asked.mux(!done, port.accepts));
    m.when(among(&[Choose, Winner]) | done & at_last, || place.next(1))
        .or_when(done, || place.next(place.wrapping_add(1)));

    let finished = (done & at_last).named("finished");
    phase.cases(|now| match now {
        Recall => {
            _ = m.when(finished, || {
                m.comment("An FRAM that was never written may hold anything.");
                let count = port.word.bits(..COUNT_BITS);
                saved.next(count.ge(classes).mux(classes, count.wrap(saved.shape())));
                live.next(port.word.bit(COUNT_BITS));
                phase.goto(Acknowledge);
            })
        }
        Acknowledge => _ = m.when(finished, || phase.goto(Choose)),
        Choose => {
            answering.next(complete);
            m.when(saved.any(), || phase.goto(Replay)).otherwise(|| phase.goto(Feed));
        }
        Replay => _ = m.when(finished, || m.when(answering, || phase.goto(Winner)).otherwise(|| phase.goto(Feed))),
        Feed => _ = m.when(finished, || phase.goto(Save)),
        Save => {
            _ = m.when(finished, || {
                saved.next(saved.wrapping_add(1));
                phase.goto(Commit);
            })
        }
        Commit => {
            _ = m.when(finished, || {
                m.when(complete, || phase.goto(Winner))
                    .or_when(saved.any(), || phase.goto(Save))
                    .otherwise(|| phase.goto(Recall));
            })
        }
        Winner => {
            _ = m.when(result.fire(), || m.when(answering, || phase.goto(Receive)).otherwise(|| phase.goto(Choose)))
        }
        Receive => {
            _ = m.when(done & (at_last ^ input_ended), || phase.goto(Stuck)).or_when(finished, || {
                live.next(!live);
                saved.next(0);
                phase.goto(Commit);
            })
        }
        Stuck => m.comment("The mark stays as it was."),
    });

    for (pad, (name, pin)) in
        [FRAM_CS, FRAM_SCK, FRAM_MOSI].into_iter().zip(["cs_n", "sck", "mosi"].into_iter().zip(port.pins))
    {
        top.pin_out(pad, m.output(name, pin));
    }
    core.send(INPUT, m.stream_out("example", example));
    core.send(SAVED, m.stream_out("sum", sums));
    m.stream_out("answer", stream::register(m, "answer", answer))
}
