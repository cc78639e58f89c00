//! Where each vector of a program lives in the core's two RAMs.
//!
//! A product needs two operands in a cycle, so gates have a RAM of their own. Both RAMs have two banks, which swap at
//! every step: results go to one while the other still holds the previous step's states. A vector starts at a multiple
//! of a power of two that its width fits in, so an index joins its base with an OR and not an adder.

use std::ops::Range;

use icelet_model::recurrent::{Program, Source};
use itertools::Itertools;

use crate::build::Shape;

/// A vector's addresses within a bank.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub words: Range<usize>,
    /// It is in the RAM of values.
    pub in_values: bool,
    /// It is in the RAM of gates, at the same addresses.
    pub in_gates: bool,
    /// The operations during which it must be kept.
    life: Range<usize>,
}

/// One RAM.
#[derive(Clone, Copy, Debug)]
pub struct Ram {
    /// What holds any of its vectors' values.
    pub shape: Shape,
    /// The words of both banks.
    pub depth: usize,
}

/// The places of a program's vectors.
pub struct Layout {
    /// The input's, then each operation's.
    places: Vec<Place>,
    /// The index in `places` of each state.
    states: Vec<usize>,
    pub values: Ram,
    /// There is none if the program has no products.
    pub gates: Option<Ram>,
}

impl Layout {
    pub fn new(program: &Program) -> Self {
        let sources =
            [Source::Input].into_iter().chain((0..program.operations.len()).map(Source::Result)).collect_vec();
        let states = program.states.iter().map(|state| state.next + 1).collect_vec();
        let index = |source| index(&states, source);

        let forever = 0..usize::MAX;
        let mut places = (0..sources.len()).map(|n| Place { life: n.max(1) - 1..n, ..Place::default() }).collect_vec();
        for (time, operation) in program.operations.iter().enumerate() {
            for term in &operation.terms {
                places[index(term.source())].in_values = true;
                term.gate().into_iter().for_each(|gate| places[index(gate)].in_gates = true);
                for source in [term.source()].into_iter().chain(term.gate()) {
                    places[index(source)].life.end = time + 1;
                }
            }
        }
        let answer = &mut places[index(Source::Result(program.answer))];
        (answer.in_values, answer.life.end) = (true, forever.end);
        states.iter().chain(&[0]).for_each(|&kept| places[kept].life = forever.clone());

        for (index, &source) in sources.iter().enumerate() {
            let (earlier, [place, ..]) = places.split_at_mut(index) else { unreachable!("one place for each source") };
            place.in_values |= !place.in_gates;
            place.words = first_fit(place, program.width(source), earlier);
        }
        let ram = |holds: fn(&Place) -> bool| {
            let held = || places.iter().zip(&sources).filter(|(place, _)| holds(place));
            let bits = held().map(|(_, &source)| program.bits(source)).max()?;
            Some(Ram { shape: Shape::signed(bits), depth: 2 * held().map(|(place, _)| place.words.end).max()? })
        };
        let (values, gates) = (ram(|place| place.in_values).expect("the answer is"), ram(|place| place.in_gates));
        Self { places, states, values, gates }
    }

    /// Where `source` is. The input starts at address 0.
    pub fn place(&self, source: Source) -> &Place {
        &self.places[index(&self.states, source)]
    }

    /// What holds the values of both RAMs.
    pub fn word(&self) -> Shape {
        self.gates.iter().fold(self.values.shape, |word, gates| word.union(gates.shape))
    }

    /// What addresses both RAMs. Its lowest bit is the bank.
    pub fn address(&self) -> Shape {
        Shape::index(self.gates.iter().fold(self.values.depth.max(4), |depth, gates| depth.max(gates.depth)))
    }
}

fn index(states: &[usize], source: Source) -> usize {
    match source {
        Source::Input => 0,
        Source::State(state) => states[state],
        Source::Result(operation) => operation + 1,
    }
}

/// The lowest aligned `width` words that none of the `earlier` vectors holds while `place` needs them.
fn first_fit(place: &Place, width: usize, earlier: &[Place]) -> Range<usize> {
    let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    let shares_ram = |other: &Place| (other.in_values && place.in_values) || (other.in_gates && place.in_gates);
    let rivals = earlier.iter().filter(|other| shares_ram(other) && overlap(&other.life, &place.life)).collect_vec();
    let mut candidates = (0..).step_by(width.next_power_of_two()).map(|start| start..start + width);
    candidates.find(|words| !rivals.iter().any(|other| overlap(&other.words, words))).expect("addresses do not end")
}
