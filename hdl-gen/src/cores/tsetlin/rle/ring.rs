//! The early-exit lane: it leaves a clause at its first false literal.
//!
//! A literal's result is known several cycles after its code is fetched, and most clauses fail within two or three
//! literals. So the pipeline is a ring in which each stage holds another clause. A clause tests one literal a turn, and
//! when it fails or ends the next clause takes its place, with no cycle lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use icelet_model::tsetlin::codec::{Code, SELECTOR_BITS, Stream, Widths, position, position_bits};
use icelet_model::tsetlin::plan::Share;
use icelet_model::tsetlin::{Clause, Machine};
use itertools::Itertools;

use super::super::sum_shape;
use super::fields::{self, Fields};
use super::tables::{Loader, Table};
use super::{Feed, Lane, TAKEN, Tally, resume};
use crate::build::{Module, Shape, Signal};

/// The stages of the ring.
const STAGES: u64 = 6;

pub struct Ring {
    widths: Widths,
    /// The stream's even and odd words, so that any code can be read in one cycle. For each clause it holds the
    /// distances after the first literal, and an end code.
    banks: [Table; 2],
    /// For each clause a [`Slot`] and a bit that marks its class's last, in columns of 16 bits.
    index: Vec<Table>,
    /// The shapes of those fields, lowest first.
    entry: [Shape; 4],
    /// For each clause of each class, its turns if it does not fail.
    turns: Vec<Vec<u64>>,
}

/// A clause on its way round.
#[derive(Clone, Copy)]
struct Slot<'a> {
    /// The bit at which its next code starts.
    pointer: Signal<'a>,
    position: Signal<'a>,
    weight: Signal<'a>,
}

impl<'a> Slot<'a> {
    fn delayed(self, stage: &str) -> Self {
        let delay = |name: &str, field: Signal<'a>| field.module().delay(&format!("{stage}_{name}"), field);
        Self {
            pointer: delay("pointer", self.pointer),
            position: delay("position", self.position),
            weight: delay("weight", self.weight),
        }
    }
}

impl Ring {
    /// `share` has each class's longest clauses first, so that the ring empties quickly at the end of a class.
    pub fn new(machine: &Machine, share: &Share) -> Self {
        let (features, idle) = (machine.features(), Clause { literals: vec![0], weight: 0 });
        let classes = share.iter().zip(machine.classes()).map(|(indices, class)| match indices[..] {
            [] => vec![&idle],
            _ => indices.iter().map(|&index| &class[index]).collect(),
        });
        let classes = classes.collect_vec();
        let clause_codes = |clause: &&Clause| {
            let places = clause.literals.iter().map(|&literal| position(features, literal));
            places.tuple_windows().map(|(from, to)| Code::Include(to - from)).chain([Code::End]).collect_vec()
        };
        let stream = Stream::pack(features, &classes.iter().flatten().flat_map(clause_codes).collect_vec(), 0);
        let codes = stream.codes(classes.iter().map(Vec::len).sum()).expect("it was just packed");
        let mut coded = codes.split_inclusive(|&(_, code)| code == Code::End);

        let mut words = stream.words;
        words.resize(words.len().next_multiple_of(2) + 2, 0);
        let largest = i64::from(machine.largest_weight());
        let pointer = Shape::index(16 * words.len());
        let entry = [pointer, Shape::unsigned(position_bits(features)), Shape::between(-largest, largest), Shape::BIT];
        let (mut entries, mut turns) = (Vec::new(), vec![Vec::new(); classes.len()]);
        for (class, turns) in classes.iter().zip(&mut turns) {
            for ((index, clause), codes) in class.iter().enumerate().zip(coded.by_ref().take(class.len())) {
                let fields = [
                    codes[0].0 as u128,
                    position(features, clause.literals[0]).into(),
                    clause.weight as u128,
                    (index + 1 == class.len()).into(),
                ];
                let add =
                    |bits: u128, (field, shape): (u128, Shape)| bits << shape.width | field & ((1 << shape.width) - 1);
                entries.push(fields.into_iter().zip(entry).rfold(0, add));
                turns.push(codes.len() as u64);
            }
        }
        // The index is read ahead.
        entries.extend([0, 0]);

        let width: u32 = entry.iter().map(|shape| shape.width).sum();
        let column = |low: u32| {
            let words = entries.iter().map(|entry| (entry >> low) as u16).collect();
            Table::new(&format!("index_{}", low / 16), "Part of each clause's entry.", (width - low).min(16), words)
        };
        let bank = |(first, name): (usize, &str)| {
            Table::new(
                name,
                "Every other word of the run-length stream.",
                16,
                words[first..].iter().copied().step_by(2).collect(),
            )
        };
        let index = (0..width).step_by(16).map(column).collect();
        Self { widths: stream.widths, banks: [(0, "even"), (1, "odd")].map(bank), index, entry, turns }
    }

    /// The entry of the next clause to start, which moves on at `fetch`; and whether it is its class's last.
    fn next_clause<'a>(
        &self,
        loader: &Loader<'a>,
        fetch: Signal<'a>,
        class: Option<Signal<'a>>,
    ) -> (Slot<'a>, Signal<'a>) {
        let m = fetch.module();
        let starts = self.turns.iter().scan(0, |next, class| Some(std::mem::replace(next, *next + class.len())));
        let address = resume::pointer(m, "clause", self.index[0].address_shape(), class, &starts.collect_vec());
        m.when(fetch, || address.next(address.wrapping_add(1)));
        let entry =
            m.concat(self.index.iter().map(|column| column.read(loader, fetch, address)).collect_vec()).named("entry");
        let mut low = 0;
        let [pointer, position, weight, last] = self.entry.map(|shape| {
            low += shape.width;
            entry.bits(low - shape.width..low).wrap(shape)
        });
        (Slot { pointer, position, weight }, last.named("entry_is_last"))
    }
}

impl Lane for Ring {
    fn tables(&mut self) -> Vec<&mut Table> {
        self.banks.iter_mut().chain(&mut self.index).collect()
    }

    fn start_cycles(&self) -> u64 {
        1
    }

    /// No clause failing is the worst case: one that ends sooner cannot make a later one start later.
    fn class_cycles(&self) -> Vec<u64> {
        let class = |turns: &Vec<u64>| {
            let (mut free_at, mut end): (BinaryHeap<_>, _) = ((0..STAGES).map(Reverse).collect(), 0);
            for turns in turns {
                let mut first_free = free_at.peek_mut().expect("there is a stage");
                first_free.0 += turns * STAGES;
                end = first_free.0.max(end);
            }
            end + 2
        };
        self.turns.iter().map(class).collect()
    }

    fn build<'a>(&self, parent: Module<'a>, instance: &str, machine: &Machine, feed: Feed<'a, '_>) -> Tally<'a> {
        let (widths, [pointer, position, weight, _]) = (self.widths, self.entry);
        let doc = format!(
            "Evaluates clauses from their run-length stream, and leaves each at its first false literal.\n\
             {STAGES} clauses go round a ring, each testing one literal a turn.\n{}",
            fields::described(widths)
        );
        let m = parent.child_as("ring", instance, doc);
        m.reset_from(feed.idle);
        let loader = feed.loader.inside(m, self.banks.iter().chain(&self.index));
        let (taken, arrival) = (m.input("taken", feed.taken).doc(TAKEN), feed.arrival.inside(m));
        let live = ["fetch", "read", "window", "coarse", "code"]
            .map(|stage| m.reg(&format!("{stage}_live"), Shape::BIT).reset(0));

        m.comment("Fetch the literal to test, and the two words that hold the clause's next code.");
        let first = Slot {
            pointer: m.reg("fetch_pointer", pointer),
            position: m.reg("fetch_position", position),
            weight: m.reg("fetch_weight", weight),
        };
        let tests = m.reg("fetch_tests", Shape::BIT).doc("Low after a skip.");
        let word = first.pointer.bits(4..);
        let [even, odd] = [(&self.banks[0], word + 1), (&self.banks[1], word)]
            .map(|(bank, word)| bank.read(&loader, live[0], (word >> 1).wrap(bank.address_shape())));
        let holds = fields::literal_holds(arrival, live[0] & tests, first.position);
        let slot = first.delayed("read");
        live[1].next(live[0]);

        m.comment("A clause whose literal is false goes no further.");
        live[2].next(live[1] & (holds | !m.delay("read_tests", tests)));
        let (slot, window) = (slot.delayed("window"), m.delay("window", m.concat([even, odd])));
        let code = fields::align(widths, window, slot.pointer.bits(..5));
        let slot = slot.delayed("coarse").delayed("code");
        live[3].next(live[2]);
        live[4].next(live[3]);

        m.comment("A clause that reaches its end code fires.");
        let selector = code.bits(..SELECTOR_BITS).named("selector");
        let Fields { payload, includes, ends } = fields::fields(widths, code, selector);
        let pointer = slot.pointer.wrapping_add(fields::length(widths, selector));
        let slot =
            Slot { pointer, position: slot.position.wrapping_add(fields::base(widths, selector, position)), ..slot }
                .delayed("moved");
        let (payload, includes) = (m.delay("payload", payload), m.delay("includes", includes));
        let (fired, free) = (m.delay("fired", live[4] & ends).reset(0), m.delay("free", !live[4] | ends).reset(1));
        let sum = m.reg("sum", sum_shape(machine)).reset(0);
        m.when(taken, || sum.next(0)).or_when(fired, || sum.next(sum.wrapping_add(slot.weight)));

        m.comment("A free place goes to the class's next clause.");
        let (primed, dealing) = (
            m.delay("primed", true).reset(0),
            m.reg("dealing", Shape::BIT).reset(0).doc("The class has clauses left to start."),
        );
        let starts = (free & dealing).named("starts");
        let class = feed.class.map(|class| m.input("class", class));
        let (next, is_last) = self.next_clause(&loader, (starts | !primed & !m.reset()).named("next_entry"), class);
        first.pointer.next(free.mux(next.pointer, slot.pointer));
        first.position.next(free.mux(next.position, slot.position.wrapping_add(payload)));
        first.weight.next(free.mux(next.weight, slot.weight));
        tests.next(free | includes);
        live[0].next(!free | dealing);
        m.when(taken | !primed, || dealing.next(1)).or_when(starts & is_last, || dealing.next(0));
        let done = m.delay("done", primed & !dealing & !taken & free & !m.concat(live).any()).reset(0);
        Tally::of(sum, done)
    }
}
