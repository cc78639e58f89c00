//! The default lane: it takes a code in every cycle, whatever the input, and none between clauses.

use icelet_model::tsetlin::Machine;
use icelet_model::tsetlin::codec::{Code, SELECTOR_BITS, Stream, position_bits};
use icelet_model::tsetlin::plan::{LEAD, Program, Share};

use super::super::sum_shape;
use super::fields::{self, Fields};
use super::resume::pointer;
use super::tables::Table;
use super::{Feed, Lane, TAKEN, Tally};
use crate::build::{Module, Shape, Signal};
use crate::cores::Probe;

/// The cycles after the start in which the window fills, and until the first code and the first real code are aligned.
const FILLED: u32 = 3;
const FIRST_CODE: u32 = FILLED + 3;
const FIRST_REAL_CODE: u32 = FIRST_CODE + LEAD as u32;
/// The cycles from an aligned code to its vote being added.
const CODE_TO_VOTE: u32 = 7;

pub struct Decoder {
    program: Program,
    runs: Table,
    magnitudes: Option<Table>,
    /// The codes of each class.
    class_codes: Vec<u64>,
    /// The word at which each class starts, in a batteryless core.
    starts: Vec<usize>,
}

/// A clause's end or a group's, as it moves down the pipeline.
#[derive(Clone, Copy)]
struct Marks<'a> {
    includes: Signal<'a>,
    ends: Signal<'a>,
}

impl<'a> Marks<'a> {
    fn delayed(self, stage: &str) -> Self {
        let delay = |name: &str, mark: Signal<'a>| mark.module().delay(&format!("{stage}_{name}"), mark).reset(0);
        Self { includes: delay("includes", self.includes), ends: delay("ends", self.ends) }
    }
}

impl Decoder {
    pub fn new(machine: &Machine, share: &Share, batteryless: bool) -> Self {
        let classes = machine.classes().len();
        let mut program = Program::new(machine, share, 0..classes);
        let codes = program.stream.codes(2 * classes).expect("it was just encoded");
        let groups: Vec<_> = codes.split_inclusive(|&(_, code)| code == Code::End).collect();
        let class_codes = groups.chunks(2).map(|groups| (groups[0].len() + groups[1].len()) as u64).collect();
        let mut starts = Vec::new();
        if batteryless {
            // Each class is a stream of its own, with the zeros that the pipeline drains into.
            let (widths, mut words) = (program.stream.widths, Vec::new());
            for class in groups.chunks(2) {
                let codes = Vec::from_iter(class.concat().into_iter().map(|(_, code)| code));
                starts.push(words.len());
                words.extend(Stream::pack_as(widths, &codes, LEAD).words);
                words.resize(words.len() + (LEAD * widths.length(0) as usize).div_ceil(16), 0);
            }
            program.stream.words = words;
        }
        let runs = Table::new("runs", "The run-length stream.", 16, program.padded_words());
        let magnitudes = (!program.magnitudes.is_empty()).then(|| {
            Table::new(
                "magnitudes",
                "Each clause's weight, without its sign.",
                program.magnitude_bits(),
                program.magnitudes.clone(),
            )
        });
        Self { program, runs, magnitudes, class_codes, starts }
    }

    /// The stream's codes, one a cycle, each with its own selector; and whether they have begun.
    fn codes<'a>(&self, run: Signal<'a>, feed: Feed<'a, '_>) -> (Signal<'a>, Signal<'a>, Signal<'a>) {
        let (m, widths) = (run.module(), self.program.stream.widths);
        let age = m
            .reg("age", Shape::unsigned(FIRST_REAL_CODE))
            .reset(0)
            .doc("Bit n is set from n + 1 cycles after the start.");
        let after = |cycles: u32| age.bit(cycles - 1);
        age.next(m.concat([m.constant(1, Shape::BIT), age.bits(..FIRST_REAL_CODE - 1)]));

        m.comment("A window of two words slides along the stream.");
        let slide = m.reg("slide", Shape::BIT).reset(0);
        let address = pointer(m, "address", self.runs.address_shape(), feed.class, &self.starts);
        let word = self.runs.read(feed.loader, slide & run, address);
        let (high, low) = (m.reg("high", word.shape()), m.reg("low", word.shape()));
        m.when(slide, || {
            address.next(address.wrapping_add(1));
            high.next(word);
            low.next(high);
        });

        m.comment(format!(
            "Each code carries the selector of the code {LEAD} later, so only this addition is in a loop."
        ));
        let (offset, length) = (m.reg("offset", Shape::unsigned(4)), m.reg("length", Shape::unsigned(5)));
        let reach = (offset + length).wrap(Shape::unsigned(5)).named("reach");
        slide.next(reach.msb() | !after(FILLED));
        offset.next(after(FILLED).mux(reach.bits(..4), 0));
        let code = fields::align(widths, m.concat([low, high]).named("window"), m.delay("window_offset", offset));
        let carried = after(FIRST_CODE).mux(code.bits(..SELECTOR_BITS), 0).named("carried_selector");
        length.next(fields::length(widths, carried));
        let selector = (1..=LEAD).fold(carried, |selector, age| m.delay(&format!("selector_{age}"), selector));
        (code, selector, after(FIRST_REAL_CODE).named("live"))
    }

    /// Builds the pipeline, and returns the sum, a signal that is high as a class's last vote is added, and the probe.
    fn pipeline<'a>(&self, machine: &Machine, run: Signal<'a>, feed: Feed<'a, '_>) -> (Signal<'a>, Signal<'a>, Probe) {
        let (m, widths) = (run.module(), self.program.stream.widths);
        let shape = Shape::unsigned(position_bits(machine.features()));
        let (code, selector, live) = self.codes(run, feed);

        m.comment("A code's distance moves the position on. A carry out of it starts the next clause.");
        let Fields { payload, includes, ends } = fields::fields(widths, code, selector);
        let (payload, base) = (m.delay("payload", payload), m.delay("base", fields::base(widths, selector, shape)));
        let marks = Marks { includes: includes & live, ends: ends & live }.delayed("payload");
        let distance = m.delay("distance", (payload + base).wrap(shape));
        let rewinds = m.delay("rewinds", marks.ends | !m.delay("payload_live", live).reset(0)).reset(1);
        let marks = marks.delayed("distance");
        let position = m.reg("position", shape).doc("A feature, and above it whether it is negated.");
        let moved = (position + distance).named("moved");
        position.next(rewinds.mux(shape.most(), moved.wrap(shape)));
        let parts = m.delay("position_parts", moved.msb() | rewinds).doc("The clause before this code is complete.");
        let marks = marks.delayed("position");

        m.comment("Test the literal.");
        let holds = fields::literal_holds(feed.arrival, marks.includes & run, position);
        let (marks, parts) = (marks.delayed("feature"), m.delay("feature_parts", parts));
        let fails = m.delay("fails", marks.includes & !holds);
        let (marks, parts) = (marks.delayed("test"), m.delay("test_parts", parts));

        m.comment("A clause fires if it has a literal and none fails.");
        let (open, standing) = (m.reg("open", Shape::BIT).reset(0), m.reg("standing", Shape::BIT));
        open.next(marks.includes | open & !parts);
        standing.next(!fails & (standing | parts));
        let closes = (parts & open & run).named("clause_closes");
        let (fired, group_ends) =
            (m.delay("fired", closes & standing).reset(0), m.delay("group_ends", marks.ends).reset(0));
        let magnitude = self.magnitudes.as_ref().map_or(m.constant(1, Shape::BIT), |table| {
            let first = |class| self.program.clauses.partition_point(|clause| clause.0 < class);
            let starts = Vec::from_iter((0..self.class_codes.len()).map(first));
            let clause = pointer(m, "clause", table.address_shape(), feed.class, &starts);
            m.when(closes, || clause.next(clause.wrapping_add(1)));
            table.read(feed.loader, closes & standing, clause)
        });

        m.comment("A class's first group votes for it, and its second against: those are inverted, with a carry in.");
        let against = m.reg("against", Shape::BIT).reset(0);
        against.next(against ^ group_ends);
        let signed = m.concat([magnitude ^ against.repeat(magnitude.width()), against]).as_signed();
        let vote = m.delay("vote", fired.mux(signed, 0)).reset(0);
        let sum = m.reg("sum", sum_shape(machine)).reset(0);
        let with_carry = |word: Signal<'a>| m.concat([vote.msb(), word.wrap(sum.shape())]);
        sum.next(with_carry(sum).wrapping_add(with_carry(vote)).named("total").bits(1..).as_signed());
        let class_ends = m.delay("class_ends", group_ends & against).reset(0);
        (sum, class_ends, Probe { valid: closes.id(), value: standing.id() })
    }
}

impl Lane for Decoder {
    fn tables(&mut self) -> Vec<&mut Table> {
        [&mut self.runs].into_iter().chain(&mut self.magnitudes).collect()
    }

    fn start_cycles(&self) -> u64 {
        (FIRST_REAL_CODE + CODE_TO_VOTE).into()
    }

    fn class_cycles(&self) -> Vec<u64> {
        self.class_codes.iter().map(|codes| codes + 1).collect()
    }

    fn build<'a>(&self, parent: Module<'a>, instance: &str, machine: &Machine, feed: Feed<'a, '_>) -> Tally<'a> {
        let doc = format!(
            "Evaluates {} clauses from their run-length stream, a code a cycle, and stops after each class until \
             its sum is taken.\n{}\nThe pipeline fills in {} cycles.",
            self.program.clauses.len(),
            fields::described(self.program.stream.widths),
            self.start_cycles()
        );
        let m = parent.child_as("decoder", instance, doc);
        m.reset_from(feed.idle);
        let loader = feed.loader.inside(m, [&self.runs].into_iter().chain(&self.magnitudes));
        let feed = Feed {
            taken: m.input("taken", feed.taken).doc(TAKEN),
            arrival: feed.arrival.inside(m),
            loader: &loader,
            ..feed
        };
        let feed = Feed { class: feed.class.map(|class| m.input("class", class)), ..feed };
        let run = m.reg("run", Shape::BIT).reset(1).doc("Low while a class's sum is on offer.");
        let mut built = None;
        m.when(run, || {
            let &mut (_, class_ends, _) = built.insert(self.pipeline(machine, run, feed));
            run.next(!class_ends);
        });
        let (sum, _, probe) = built.expect("`when` runs its body");
        m.when(feed.taken, || {
            run.next(1);
            sum.next(0);
        });
        Tally { clauses: Some((probe, self.program.clauses.clone())), ..Tally::of(sum, !run) }
    }
}
