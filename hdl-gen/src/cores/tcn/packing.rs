//! Packs named columns of numbers into the words of a memory.

use num_bigint::BigUint;

use crate::build::{Shape, Signal};

/// A value for each word; `None` where any will do.
pub type Column = Vec<Option<i64>>;

/// Words made of fields. A field that never changes takes no bits, and neither does one that repeats another.
pub struct Table {
    pub words: Vec<BigUint>,
    pub width: u32,
    fields: Vec<(&'static str, Field)>,
}

#[derive(Clone, Copy)]
enum Field {
    Constant(i64),
    Stored { low: u32, shape: Shape },
}

impl Table {
    pub fn new(columns: Vec<(&'static str, Column)>) -> Self {
        let mut words = vec![BigUint::ZERO; columns[0].1.len()];
        let (mut stored, mut places): (Vec<Column>, Vec<_>) = (Vec::new(), Vec::new());
        for (name, column) in columns {
            let first = column.iter().flatten().next().copied().unwrap_or(0);
            let agrees = |other: &Column| other.iter().zip(&column).all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b));
            let place = if column.iter().flatten().all(|&value| value == first) {
                Err(first)
            } else if let Some(twin) = stored.iter().position(agrees) {
                stored[twin].iter_mut().zip(&column).for_each(|(known, more)| *known = known.or(*more));
                Ok(twin)
            } else {
                stored.push(column);
                Ok(stored.len() - 1)
            };
            places.push((name, place));
        }

        let (mut width, mut packed) = (0, Vec::new());
        for column in stored {
            let values = || column.iter().map(|value| value.unwrap_or(0));
            let shape = Shape::between(values().min().unwrap_or(0), values().max().unwrap_or(0));
            words.iter_mut().zip(values()).for_each(|(word, value)| *word |= shape.bits_of(&value.into()) << width);
            packed.push(Field::Stored { low: width, shape });
            width += shape.width;
        }
        let fields =
            places.into_iter().map(|(name, place)| (name, place.map_or_else(Field::Constant, |at| packed[at])));
        Self { words, width: width.max(1), fields: fields.collect() }
    }

    /// A field of `word`, under its own name.
    pub fn field<'a>(&self, word: Signal<'a>, name: &str) -> Signal<'a> {
        match self.fields.iter().find(|(known, _)| *known == name).expect("a field of this table").1 {
            Field::Constant(value) => word.module().constant(value, Shape::of(value)),
            Field::Stored { low, shape } => word.bits(low..low + shape.width).wrap(shape).named(name),
        }
    }

    /// A field that is 0 or 1.
    pub fn flag<'a>(&self, word: Signal<'a>, name: &str) -> Signal<'a> {
        self.field(word, name).bit(0)
    }
}
