//! Packs named columns of numbers into the words of a memory.

use itertools::Itertools;
use num_bigint::BigUint;

use super::memory::{self, Access};
use super::pipeline::delayed;
use crate::build::{Shape, Signal};

/// One field's value in each word; `None` where any will do.
type Values = Vec<Option<i64>>;

/// One field of every word of a [`Table`].
pub struct Column {
    name: String,
    doc: String,
    values: Values,
}

impl Column {
    /// `doc` is the field's comment in the Verilog.
    pub fn new(name: &str, doc: &str, values: impl IntoIterator<Item = impl TryInto<i64>>) -> Self {
        Self::sparse(name, doc, values.into_iter().map(Some))
    }

    /// A column with `None` where any value will do.
    pub fn sparse(name: &str, doc: &str, values: impl IntoIterator<Item = Option<impl TryInto<i64>>>) -> Self {
        let values = values.into_iter().map(|value| Some(value?.try_into().ok().expect("a field fits 64 bits")));
        Self { name: name.into(), doc: doc.into(), values: values.collect() }
    }
}

/// Words made of fields. A field that never changes takes no bits, and neither does one that repeats another.
pub struct Table {
    pub words: Vec<BigUint>,
    pub width: u32,
    fields: Vec<Field>,
}

struct Field {
    name: String,
    doc: String,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Constant(i64),
    Stored { low: u32, shape: Shape },
}

impl Table {
    pub fn new(columns: Vec<Column>) -> Self {
        let mut words = vec![BigUint::ZERO; columns[0].values.len()];
        let mut stored: Vec<Values> = Vec::new();
        let mut places: Vec<(String, String, Result<usize, i64>)> = Vec::new();
        for Column { name, mut doc, values: column } in columns {
            let first = column.iter().flatten().next().copied().unwrap_or(0);
            let agrees = |other: &Values| other.iter().zip(&column).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b));
            let place = if column.iter().flatten().all(|&value| value == first) {
                Err(first)
            } else if let Some(twin) = stored.iter().position(agrees) {
                stored[twin].iter_mut().zip(&column).for_each(|(known, more)| *known = known.or(*more));
                let (first, ..) = places.iter().find(|(.., place)| *place == Ok(twin)).expect("it has a first name");
                doc += &format!(" It never disagrees with `{first}`.");
                Ok(twin)
            } else {
                stored.push(column);
                Ok(stored.len() - 1)
            };
            places.push((name, doc, place));
        }

        let (mut width, mut packed) = (0, Vec::new());
        for column in stored {
            let values = || column.iter().map(|value| value.unwrap_or(0));
            let shape = Shape::between(values().min().unwrap_or(0), values().max().unwrap_or(0));
            words.iter_mut().zip(values()).for_each(|(word, value)| *word |= shape.bits_of(&value.into()) << width);
            packed.push(Place::Stored { low: width, shape });
            width += shape.width;
        }
        let fields = places.into_iter().map(|(name, doc, place)| Field {
            name,
            doc,
            place: place.map_or_else(Place::Constant, |at| packed[at]),
        });
        Self { words, width: width.max(1), fields: fields.collect() }
    }

    /// How many words there are.
    pub fn depth(&self) -> usize {
        self.words.len()
    }

    /// The block RAMs that it takes as a ROM.
    pub fn block_rams(&self) -> usize {
        memory::block_rams(self.width, self.depth(), false)
    }

    /// Whether logic must choose among those, which makes a word arrive late in its cycle.
    pub fn is_banked(&self) -> bool {
        memory::tilings(self.width, self.depth(), false).any(|tiling| tiling.banks > 1)
    }

    /// Builds it as a ROM. A record arrives a cycle after its read, and then holds.
    pub fn read<'a>(&self, name: &str, doc: &str, read: Access<'a>) -> Record<'a> {
        let mut lows = self.fields.iter().filter_map(|field| match field.place {
            Place::Stored { low, .. } => Some(low),
            Place::Constant(_) => None,
        });
        let sharing = if lows.all_unique() { "" } else { " Fields that never disagree share their bits." };
        self.record(memory::rom(name, &format!("{doc}{sharing}"), self.width, &self.words, read))
    }

    /// The fields of one of its words, each under its own name.
    pub fn record<'a>(&self, word: Signal<'a>) -> Record<'a> {
        let signal = |Field { name, doc, place }: &Field| match *place {
            Place::Constant(value) => word.module().constant(value, Shape::of(value)),
            Place::Stored { low, shape } => word.bits(low..low + shape.width).wrap(shape).named(name).doc(doc),
        };
        Record(self.fields.iter().map(|field| (field.name.clone(), signal(field))).collect())
    }
}

/// The fields of one word of a [`Table`].
pub struct Record<'a>(Vec<(String, Signal<'a>)>);

impl<'a> Record<'a> {
    /// The field of this name.
    pub fn get(&self, name: &str) -> Signal<'a> {
        self.0.iter().find(|(known, _)| known == name).unwrap_or_else(|| panic!("there is no field `{name}`")).1
    }

    /// A field that is 0 or 1 wherever it matters.
    pub fn flag(&self, name: &str) -> Signal<'a> {
        self.get(name).bit(0)
    }

    /// Removes the field of this name, and returns it.
    pub fn take(&mut self, name: &str) -> Signal<'a> {
        let field = self.get(name);
        self.0.retain(|(known, _)| known != name);
        field
    }

    /// The same record a cycle after `stage`.
    pub fn delayed(&self, stage: u32) -> Self {
        Self(
            self.0.iter().map(|(name, field)| (name.clone(), delayed(&format!("{name}_"), *field, stage, 1))).collect(),
        )
    }
}
