//! The `learning` core: every automaton's state is in RAM, and labelled examples change them.
//!
//! It must equal [`Automata`] after every request. The states are loaded from the weight stream, so a reset returns
//! it to the machine that it was built from.

mod feedback;

use anyhow::Result;
use icelet_model::tsetlin::learning::{Automata, INCLUDING, WORD};
use icelet_model::tsetlin::{Machine, Rules};
use itertools::Itertools;

use super::ballot::ballot;
use super::intake::Arrival;
use super::{Body, Timetable, sum_shape, weight_port};
use crate::blocks::spram::{self, spram};
use crate::build::{Fsm, Module, Shape, Signal, Stream};
use crate::device::Device;
use feedback::{Lesson, STATE_BITS, feedback, random_source, states};

/// A word is read, stepped and written back in two cycles, with no register between.
const CLOCK_HZ: f64 = 24e6;

/// The most words of states that stay in block RAM on a chip that has SPRAM: 16 block RAMs' worth.
const WORDS_IN_BLOCK_RAM: usize = 1024;

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
enum Phase {
    /// Write the starting states.
    Load,
    /// Take an example.
    Take,
    /// Take its label, or the command to read back.
    Command,
    /// Drop the beats after the command.
    Padding,
    /// Go to a class's first clause.
    Seek,
    /// Read a clause's words, until one has a false literal.
    Scan,
    /// Wait for the last word.
    Settle,
    /// Fetch a clause's weight and output, and draw its lot.
    Draw,
    /// Decide whether it gets feedback.
    Choose,
    /// Read a word, and then write it back stepped.
    Read,
    Write,
    /// Count the clause's vote if it was scanned, and go to the next.
    Next,
    /// Offer the class's sum.
    Offer,
    /// Read a word, and then send its states.
    Fetch,
    Send,
}

/// How many there are of each thing.
#[derive(Clone, Copy)]
struct Extent {
    classes: usize,
    clauses: usize,
    /// In one clause.
    words: usize,
}

impl Extent {
    fn all_words(self) -> usize {
        self.classes * self.clauses * self.words
    }
}

/// The registers that say where the core is.
#[derive(Clone, Copy)]
struct Place<'a> {
    phase: Fsm<'a, Phase>,
    class: Signal<'a>,
    clause: Signal<'a>,
    word: Signal<'a>,
    /// The address of the clause's first word.
    base: Signal<'a>,
    /// The example has a label.
    learning: Signal<'a>,
    /// The class is the label's, not its rival.
    own: Signal<'a>,
    /// The class has voted, and is taking feedback.
    feeding: Signal<'a>,
    /// Which state of the word is being read back.
    sent: Signal<'a>,
}

/// What the sequencer waits for.
struct Events<'a> {
    word_loaded: Signal<'a>,
    example_complete: Signal<'a>,
    bytes: Stream<'a>,
    clause_fails: Signal<'a>,
    clause_chosen: Signal<'a>,
    /// The beat on offer is taken.
    taken: Signal<'a>,
}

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
            "the learning core holds {} automata, and this machine needs {}; use at most {} clauses a class, or fewer features",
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
    let access = Access {
        read: reads | phase.is(Phase::Fetch),
        write: word_loaded | writes,
        address: at.base.wrapping_add(at.word).named("address"),
        data: phase.is(Phase::Load).mux(loaded, stepped).named("written"),
    };
    let in_spram = device.capacity().spram > 0 && extent.all_words() > WORDS_IN_BLOCK_RAM;
    let word = state_memory(m, extent.all_words(), in_spram, access);
    let truth = (arrival.store(reads, at.word >> 1) ^ m.delay("negated", at.word.bit(0)).repeat(8)).named("truth");

    let includes = m.concat(states(word).map(Signal::msb)).named("includes");
    let scanned = m.delay("scanned", scans).reset(0);
    let clause_fails = (scanned & (includes & !truth).any()).named("clause_fails");
    let (standing, filled) =
        (m.reg("standing", Shape::BIT), m.reg("filled", Shape::BIT).doc("the clause includes a literal"));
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
    let outputs = m.ram("outputs", Shape::BIT, clauses).doc("each clause's output, until its feedback");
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

impl<'a> Place<'a> {
    fn new(m: Module<'a>, extent: Extent) -> Self {
        Self {
            phase: m.fsm("phase"),
            class: m.reg("class", Shape::index(extent.classes)),
            clause: m.reg("clause", Shape::index(extent.clauses)),
            word: m.reg("word", Shape::index(extent.words)).reset(0),
            base: m
                .reg("base", Shape::index(extent.all_words()))
                .reset(0)
                .doc("the address of the clause's first word"),
            learning: m.reg("learning", Shape::BIT).doc("the example has a label"),
            own: m.reg("own", Shape::BIT).doc("the class is the label's, not its rival"),
            feeding: m.reg("feeding", Shape::BIT).reset(0).doc("the class has voted, and is taking feedback"),
            sent: m.reg("sent", Shape::index(WORD)).reset(0),
        }
    }

    /// Says what happens in each phase.
    fn sequence(self, extent: Extent, on: Events<'a>) {
        let (Self { phase, class, clause, word, base, learning, own, feeding, sent }, m) = (self, self.class.module());
        let Extent { classes, clauses, words } = extent;
        let dumping = m.reg("dumping", Shape::BIT).doc("the command is to read the states back");
        let distance =
            m.reg("rival_distance", class.shape()).reset(1).doc("the rival is this many classes after the label");
        let (last_word, last_of_all) =
            (word.eq(words - 1).named("last_word"), base.eq(extent.all_words() - 1).named("last_of_all"));
        let count = |register: Signal<'a>| register.next(register.wrapping_add(1));
        let branch = |condition: Signal<'a>, then: Phase, otherwise: Phase| {
            m.when(condition, || phase.goto(then)).otherwise(|| phase.goto(otherwise))
        };
        phase.cases(|now| match now {
            Phase::Load => {
                _ = m.when(on.word_loaded, || {
                    count(base);
                    m.when(last_of_all, || phase.goto(Phase::Take));
                })
            }
            Phase::Take => {
                [class, learning, dumping].into_iter().for_each(|register| register.next(0));
                m.when(on.example_complete, || branch(on.bytes.last, Phase::Seek, Phase::Command));
            }
            Phase::Command => {
                _ = m.when(on.bytes.valid, || {
                    own.next(1);
                    m.when(on.bytes.data.lt(classes), || {
                        class.next(on.bytes.data.wrap(class.shape()));
                        learning.next(1);
                    })
                    .otherwise(|| dumping.next(1));
                    branch(on.bytes.last, Phase::Seek, Phase::Padding);
                })
            }
            Phase::Padding => _ = m.when(on.bytes.valid & on.bytes.last, || phase.goto(Phase::Seek)),
            Phase::Seek => {
                base.next(class.select((0..classes).map(|class| class * clauses * words)));
                clause.next(0);
                m.when(dumping, || phase.goto(Phase::Fetch)).otherwise(|| branch(feeding, Phase::Draw, Phase::Scan));
            }
            Phase::Scan => {
                count(word);
                m.when(last_word | on.clause_fails, || phase.goto(Phase::Settle));
            }
            Phase::Settle => phase.goto(Phase::Next),
            Phase::Draw => phase.goto(Phase::Choose),
            Phase::Choose => branch(on.clause_chosen, Phase::Read, Phase::Next),
            Phase::Read => phase.goto(Phase::Write),
            Phase::Write => {
                count(word);
                branch(last_word, Phase::Next, Phase::Read);
            }
            Phase::Next => {
                word.next(0);
                count(clause);
                base.next(base.wrapping_add(words));
                m.when(clause.eq(clauses - 1), || {
                    feeding.next(learning & !feeding);
                    branch(learning & !feeding, Phase::Seek, Phase::Offer);
                })
                .otherwise(|| branch(feeding, Phase::Draw, Phase::Scan));
            }
            Phase::Offer => {
                _ = m.when(on.taken, || {
                    let onward = (class + learning.mux(distance, 1)).named("onward");
                    class.next(onward.ge(classes).mux(onward - classes, onward).wrap(class.shape()));
                    own.next(0);
                    m.when(learning & !own, || {
                        distance.next(distance.eq(classes - 1).mux(1, distance.wrapping_add(1)))
                    });
                    branch(learning.mux(own, class.ne(classes - 1)), Phase::Seek, Phase::Take);
                })
            }
            Phase::Fetch => phase.goto(Phase::Send),
            Phase::Send => {
                _ = m.when(on.taken, || {
                    count(sent);
                    m.when(sent.all(), || {
                        count(base);
                        branch(last_of_all, Phase::Take, Phase::Fetch);
                    });
                })
            }
        });
    }
}

/// The include bits, two words' to a beat.
fn starting_includes(automata: &Automata) -> Vec<u16> {
    let beat = |states: &[u8]| states.iter().rfold(0, |bits, &state| bits << 1 | u16::from(state >= INCLUDING));
    automata.states().chunks(2 * WORD).map(beat).collect()
}

/// One read or one write a cycle.
struct Access<'a> {
    read: Signal<'a>,
    write: Signal<'a>,
    address: Signal<'a>,
    data: Signal<'a>,
}

/// The word last read from the states.
fn state_memory<'a>(m: Module<'a>, depth: usize, in_spram: bool, access: Access<'a>) -> Signal<'a> {
    let Access { read, write, address, data } = access;
    if in_spram {
        let address = address.extend(Shape::index(spram::DEPTH));
        let part = |low: u32| {
            spram(m, &format!("states_{}", low / 16), read | write, write, address, data.bits(low..low + 16))
        };
        return m.concat((0..data.width()).step_by(16).map(part).collect_vec()).named("states");
    }
    let ram = m.ram("states", data.shape(), depth).doc("a byte for each automaton");
    ram.write(write, address, data);
    ram.read(read, address)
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
        .doc("by class, then clause")
        .read(read, m.concat([at.clause, at.class]))
}
