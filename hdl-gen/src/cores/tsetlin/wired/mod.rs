//! The `wired` core: every clause is logic.
//!
//! Sums leave one a cycle whatever is done, so the classes take turns at one adder tree. Each input of that tree is a
//! seat, which one clause of every class shares. A weighted clause has a seat for each set bit of its weight.

mod terms;

use std::collections::BTreeMap;

use icelet_model::tsetlin::{Machine, split_literal};
use itertools::Itertools;

use super::ballot::ballot;
use super::intake::Arrival;
use super::{Body, Timetable, sum_shape};
use crate::build::{Module, Shape, Signal, Stream};

/// The clauses spread over most of the chip, so their wires are long.
const CLOCK_HZ: f64 = 24e6;

/// The seats whose votes are worth 2^`place`, for or against.
struct Row<'a> {
    place: u32,
    against: bool,
    seats: Signal<'a>,
}

pub fn build<'a>(m: Module<'a>, machine: &Machine, bytes: Stream<'a>) -> Body<'a> {
    let classes = machine.classes().len();
    let turn = m.reg("turn", Shape::unsigned(classes as u32)).reset(0).doc("A bit for the class that is voting.");
    let voting = m.reg("voting", Shape::BIT).reset(0);
    let advance = m.wire("advance", Shape::BIT).doc("Low while a sum waits to be taken.");
    let (arrival, complete) = Arrival::count(m, machine, bytes, bytes.ready);
    bytes.ready.drive(!voting);
    m.when(complete, || {
        turn.next(1);
        voting.next(1);
    })
    .or_when(advance, || {
        turn.next((turn << 1).wrap(turn.shape()));
        m.when(turn.msb(), || voting.next(0));
    });

    let (rows, terms) = clauses(m, machine, arrival, turn);
    let seats: u32 = rows.iter().map(|row| row.seats.width()).sum();
    let ends = m.sample("ends", complete, bytes.last);
    let sums = count_votes(m, machine, &rows, advance, voting, ends);
    advance.drive(!sums.valid | sums.ready);
    let ballot = ballot(m, machine, sums, false);
    Body {
        answers: ballot.answers,
        weights: None,
        probes: vec![ballot.probe],
        facts: vec![
            ("clauses", format!("logic, with {terms} shared terms")),
            ("votes", format!("one tree of {seats} inputs, a class a cycle")),
        ],
        design_clock_hz: CLOCK_HZ,
        timetable: Timetable { cycles: classes as u64, ..Timetable::default() },
    }
}

/// The votes of the class whose `turn` it is, and the number of shared terms.
fn clauses<'a>(parent: Module<'a>, machine: &Machine, arrival: Arrival<'a>, turn: Signal<'a>) -> (Vec<Row<'a>>, usize) {
    let m =
        parent.child("clauses", "Holds an example, and gives the outputs of one class's clauses, in the same cycle.");
    let (shift, byte, turn) =
        (m.input("byte_valid", arrival.valid), m.input("byte", arrival.byte), m.input("turn", turn));
    let features = machine.features();
    let mut bytes = (0..features.div_ceil(8)).map(|index| m.reg(&format!("byte_{index}"), byte.shape())).collect_vec();
    bytes.push(byte);
    m.when(shift, || bytes.iter().tuple_windows().for_each(|(earlier, &later)| earlier.next(later)));

    let all = machine
        .classes()
        .iter()
        .enumerate()
        .flat_map(|(class, clauses)| clauses.iter().enumerate().map(move |(index, clause)| (class, index, clause)));
    let counting = all.filter(|(.., clause)| clause.counts()).collect_vec();
    let mut factors = counting.iter().map(|(.., clause)| clause.literals.clone()).collect_vec();
    let pairs = terms::share(&mut factors, 2 * features as u32);
    let factor = |terms: &[Signal<'a>], factor: u32| match (factor as usize).checked_sub(2 * features) {
        Some(term) => terms[term],
        None => {
            let (feature, negated) = split_literal(features, factor);
            let bit = bytes[feature / 8].bit(feature as u32 % 8);
            if negated { !bit } else { bit }
        }
    };
    let mut terms = Vec::new();
    for [a, b] in pairs {
        terms.push((factor(&terms, a) & factor(&terms, b)).named(&format!("term_{}", terms.len())));
    }

    let mut seated: BTreeMap<(u32, bool), Vec<Vec<Signal>>> = BTreeMap::new();
    for (&(class, index, clause), factors) in counting.iter().zip(&factors) {
        let factors = factors.iter().map(|&index| factor(&terms, index)).collect_vec();
        let output = m.concat(factors).all().named(&format!("class_{class}_clause_{index}"));
        for place in (0..i32::BITS).filter(|place| clause.weight.unsigned_abs() >> place & 1 == 1) {
            let row =
                seated.entry((place, clause.weight < 0)).or_insert_with(|| vec![Vec::new(); machine.classes().len()]);
            row[class].push(output & turn.bit(class as u32));
        }
    }
    let row = |((place, against), classes): ((u32, bool), Vec<Vec<Signal<'a>>>)| {
        let name = row_name(place, against);
        let seat = |seat: usize| {
            m.concat(classes.iter().filter_map(|votes| votes.get(seat).copied()))
                .any()
                .named(&format!("{name}_seat_{seat}"))
        };
        let seats = (0..classes.iter().map(Vec::len).fold(0, usize::max)).map(seat).collect_vec();
        Row { place, against, seats: m.output(&name, m.concat(seats)) }
    };
    (seated.into_iter().map(row).collect(), terms.len())
}

fn row_name(place: u32, against: bool) -> String {
    format!("{}_{}", if against { "against" } else { "for" }, 1u32 << place)
}

/// Part of the sum: `value`, which is at most `most`, times 2^`place`.
#[derive(Clone, Copy)]
struct Part<'a> {
    value: Signal<'a>,
    most: u64,
    place: u32,
}

/// The sum of the rows, from a pipeline that moves with `advance`.
fn count_votes<'a>(
    parent: Module<'a>,
    machine: &Machine,
    rows: &[Row<'a>],
    advance: Signal<'a>,
    voting: Signal<'a>,
    ends: Signal<'a>,
) -> Stream<'a> {
    let m = parent.child(
        "votes",
        "Adds up one class's votes a cycle, in a pipelined tree.\n\
         A seat against counts when it is empty, and the total of those seats is taken off at the end.",
    );
    let (advance, mut valid, mut ends) = (m.input("advance", advance), m.input("valid", voting), m.input("ends", ends));
    let (mut parts, mut offset) = (Vec::new(), 0u64);
    for &Row { place, against, seats } in rows {
        let name = row_name(place, against);
        let seats = m.input(&name, seats);
        let seats = m.sample(&name, advance, if against { !seats } else { seats });
        parts.extend((0..seats.width()).map(|seat| Part { value: seats.bit(seat), most: 1, place }));
        offset += (u64::from(against) * u64::from(seats.width())) << place;
    }
    let sum = m.reg("sum", sum_shape(machine));
    m.when(advance, || {
        let mut stages = 2;
        while parts.len() > 1 {
            // One LUT for each bit of the result adds three single bits; anything wider goes in pairs.
            let group = if stages == 2 { 3 } else { 2 };
            let add = |(index, parts): (usize, &[Part<'a>])| {
                let place = parts[0].place;
                let most = parts.iter().map(|part| part.most << (part.place - place)).sum();
                let total = parts
                    .iter()
                    .map(|part| part.value << (part.place - place))
                    .reduce(|a, b| a + b)
                    .expect("a chunk has a part");
                Part {
                    value: m.delay(&format!("level_{}_part_{index}", stages - 1), total.wrap(Shape::of(most))),
                    most,
                    place,
                }
            };
            parts = parts.chunks(group).enumerate().map(add).collect();
            stages += 1;
        }
        let total = parts.first().map_or(m.constant(0, Shape::BIT), |part| part.value << part.place);
        sum.next((total - offset).wrap(sum.shape()));
        for stage in 0..stages {
            (valid, ends) =
                (m.delay(&format!("valid_{stage}"), valid).reset(0), m.delay(&format!("ends_{stage}"), ends));
        }
    });
    m.stream_out("sum", m.stream("sum", sum, ends, valid))
}
