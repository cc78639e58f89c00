//! The `learning` core: every automaton's state is in RAM, and labelled examples change them.
//!
//! It must equal [`Automata`] after every request. The states are loaded from the weight stream, so a reset returns
//! it to the machine that it was built from.

mod feedback;
mod sequencer;

use anyhow::Result;
use icelet_model::tsetlin::learning::{Automata, INCLUDING, WORD};
use icelet_model::tsetlin::{Machine, Rules};
use itertools::Itertools;

use super::ballot::ballot;
use super::intake::Arrival;
use super::{Body, Timetable, sum_shape};
use crate::blocks::memory::{Access, Write, ram, single_port};
use crate::blocks::spram;
use crate::build::{Module, Shape, Signal, Stream};
use crate::cores::weight_port;
use crate::device::Device;
use feedback::{Lesson, STATE_BITS, feedback, random_source, states};
use sequencer::{Events, Extent, Phase, Place};

/// A word is read, stepped and written back in two cycles, with no register between.
const CLOCK_HZ: f64 = 24e6;

/// The most words of states that stay in block RAM on a chip that has SPRAM: 16 block RAMs' worth.
const WORDS_IN_BLOCK_RAM: usize = 1024;

pub fn build<'a>(
    m: Module<'a>,
    machine: &Machine,
    bytes: Stream<'a>,
    device: Device,
    rules: Rules,
) -> Result<Body<'a>> {
    let extent = Extent {
        classes: machine.classes().len(),
        clauses: machine.clauses_per_class(),
        words: Automata::words_per_clause(machine),
    };
    let Extent { classes, clauses, words } = extent;
    if extent.all_words() > spram::DEPTH {
        icelet_base::fail!(
            "the learning core holds {} automata, and this machine needs {}; \
             use at most {} clauses a class, or fewer features",
            spram::DEPTH * WORD,
            extent.all_words() * WORD,
            spram::DEPTH / (classes * words)
        );
    }
    let image = starting_includes(&Automata::new(machine, rules)?);
    let at = Place::new(m, extent);
    let phase = at.phase;

    let loads = weight_port(m);
    let word_loaded = (phase.is(Phase::Load) & loads.valid).named("word_loaded");
    loads.ready.drive(phase.is(Phase::Load) & at.base.bit(0));
    let loaded_includes = at.base.bit(0).mux(loads.data.bits(8..), loads.data.bits(..8)).named("loaded_includes");
    let loaded = m
        .concat((0..WORD as u32).flat_map(|index| {
            [m.constant(INCLUDING - 1, Shape::unsigned(STATE_BITS - 1)), loaded_includes.bit(index)]
        }));

    let taking = m.wire("taking", Shape::BIT);
    let (arrival, example_complete) = Arrival::count(m, machine, bytes, taking);
    bytes.ready.drive(taking | phase.is(Phase::Command) | phase.is(Phase::Padding));

    m.comment("A word of states and the truth of its literals arrive a cycle after they are read.");
    let (scans, writes) = (phase.is(Phase::Scan).named("scans"), phase.is(Phase::Write).named("writes"));
    let reads = (scans | phase.is(Phase::Read)).named("reads");
    let stepped = m.wire("stepped", loaded.shape());
    let address = at.base.wrapping_add(at.word).named("address");
    let read = Access { enable: reads | phase.is(Phase::Fetch), address };
    let write = Write {
        enable: word_loaded | writes,
        address,
        data: phase.is(Phase::Load).mux(loaded, stepped).named("written"),
    };
    let in_spram = device.capacity().spram > 0 && extent.all_words() > WORDS_IN_BLOCK_RAM;
    let word = match in_spram {
        true => {
            let access = Access { enable: read.enable | write.enable, address };
            single_port("states", extent.all_words(), access, write.enable, write.data).named("states")
        }
        false => ram("states", "A byte for each automaton.", extent.all_words(), write, read),
    };
    let truth = (arrival.store(reads, at.word >> 1) ^ m.delay("negated", at.word.bit(0)).repeat(8)).named("truth");

    let includes = m.concat(states(word).map(Signal::msb)).named("includes");
    let scanned = m.delay("scanned", scans).reset(0);
    let clause_fails = (scanned & (includes & !truth).any()).named("clause_fails");
    let (standing, filled) =
        (m.reg("standing", Shape::BIT), m.reg("filled", Shape::BIT).doc("The clause includes a literal."));
    m.when(phase.is(Phase::Seek) | phase.is(Phase::Next), || {
        standing.next(1);
        filled.next(0);
    })
    .or_when(scanned, || {
        standing.next(standing & !clause_fails);
        filled.next(filled | includes.any());
    });

    m.comment("An empty clause fires only while it learns.");
    let (votes, draws) = ((phase.is(Phase::Next) & !at.feeding).named("votes"), phase.is(Phase::Draw).named("draws"));
    let fires = (standing & (filled | at.learning)).named("fires");
    let weight = clause_weight(machine, phase.is(Phase::Settle) | draws, at);
    let sum = m.reg("sum", sum_shape(machine));
    m.when(phase.is(Phase::Seek) & !at.feeding, || sum.next(0))
        .or_when(votes & fires, || sum.next(sum.wrapping_add(weight)));
    let outputs = m.ram("outputs", Shape::BIT, clauses).doc("Each clause's output, until its feedback.");
    outputs.write(votes & at.learning, at.clause, fires);
    let fired = outputs.read(draws, at.clause);

    m.comment(
        "A clause is chosen with a chance of (T - sum) / 2T for the label's class, and (T + sum) / 2T for its rival.",
    );
    let random = random_source(m, rules, draws | writes);
    let lot = m.sample(
        "lot",
        draws,
        (((random.bits(..16) * rules.threshold) >> 15) - rules.threshold)
            .wrap(Shape::between(-i64::from(rules.threshold), rules.threshold)),
    );
    let margin = m.sample("margin", draws, at.own.mux(-sum, sum));
    let type_one = (weight.msb() ^ at.own).named("type_one");
    let clause_chosen = (lot.lt(margin) & (type_one | fired)).named("clause_chosen");
    let real = (at.word >> 1).eq(words / 2 - 1).mux(u8::MAX >> (words / 2 * WORD - machine.features()), u8::MAX);
    stepped.drive(feedback(m, rules, word, Lesson { type_one, fired, truth, real, random }));

    let offers = phase.is(Phase::Offer).named("offers");
    let sums = m.stream("sum", sum, true, offers & !at.learning);
    let ballot = ballot(m, machine, sums, false);
    taking.drive(phase.is(Phase::Take) & !ballot.announcing);
    let sends = phase.is(Phase::Send).named("sends");
    let state = (at.sent.select(states(word)) ^ INCLUDING).as_signed().named("state");
    let last = ballot.answers.last
        | offers & at.learning & !at.own
        | sends & at.sent.all() & at.base.eq(extent.all_words() - 1);
    let answers =
        m.stream("answer", sends.mux(state, ballot.answers.data), last, ballot.answers.valid | offers | sends);
    ballot.answers.ready.drive(answers.ready);
    at.sequence(
        extent,
        Events { word_loaded, example_complete, bytes, clause_fails, clause_chosen, taken: answers.ready },
    );

    let (scan, feed) = (2 + clauses * (words + 2), 1 + clauses * (2 * words + 3));
    let memory = if in_spram { "SPRAM" } else { "block RAM" };
    Ok(Body {
        answers,
        weights: Some(image),
        probes: vec![ballot.probe],
        facts: vec![
            ("automata", format!("{} of {STATE_BITS} bits, in {memory}, {WORD} at a time", extent.all_words() * WORD)),
            ("rules", format!("threshold {}, specificity {}, seed {}", rules.threshold, rules.specificity, rules.seed)),
            ("learning", format!("at most {} cycles an example", 2 * (scan + feed))),
        ],
        design_clock_hz: CLOCK_HZ,
        timetable: Timetable {
            cycles: (classes * scan + 1) as u64,
            command_cycles: Some((2 * (scan + feed)).max(1 + (WORD + 1) * extent.all_words()) as u64),
            probed_clauses: Vec::new(),
        },
    })
}

/// The include bits, two words' to a beat.
fn starting_includes(automata: &Automata) -> Vec<u16> {
    let beat = |states: &[u8]| states.iter().rfold(0, |bits, &state| bits << 1 | u16::from(state >= INCLUDING));
    automata.states().chunks(2 * WORD).map(beat).collect()
}

/// The signed weight of the clause at `at`, from the cycle after `read`.
fn clause_weight<'a>(machine: &Machine, read: Signal<'a>, at: Place<'a>) -> Signal<'a> {
    let (m, weights) =
        (read.module(), || machine.classes().iter().map(|class| class.iter().map(|clause| clause.weight)));
    if weights().all(|class| class.zip([1, -1].into_iter().cycle()).all(|(weight, plain)| weight == plain)) {
        return m.concat([m.constant(1, Shape::BIT), at.clause.bit(0)]).as_signed().named("weight");
    }
    let (least, most) =
        weights().flatten().fold((-1, 0), |(least, most), weight| (weight.min(least), weight.max(most)));
    let padded = weights().flat_map(|class| class.pad_using(1 << at.clause.width(), |_| 0));
    m.memory("weights", Shape::between(least, most), padded)
        .doc("By class, then clause.")
        .read(read, m.concat([at.clause, at.class]))
}
