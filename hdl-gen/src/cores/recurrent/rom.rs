//! A ROM of records, whose fields are each as narrow as their values allow.

use itertools::Itertools;

use crate::build::{Module, Shape, Signal};
use crate::resources::Tiling;

/// The widest word of one memory.
const WORD_BITS: u32 = 64;

/// One value of every record.
struct Field {
    name: String,
    doc: String,
    values: Vec<i64>,
    shape: Shape,
}

/// Records under construction, a field at a time.
#[derive(Default)]
pub struct Rom {
    fields: Vec<Field>,
}

/// The fields of the record last read.
pub struct Record<'a>(Vec<(String, Signal<'a>)>);

impl Rom {
    /// Adds a field, with its value in each record. One that is the same in all takes no memory.
    pub fn field(&mut self, name: &str, doc: &str, values: impl IntoIterator<Item = impl TryInto<i64>>) {
        let values = values.into_iter().map(|value| value.try_into().ok().expect("a field fits 64 bits")).collect_vec();
        let (&least, &most) = values.iter().minmax().into_option().expect("there are records");
        self.fields.push(Field { name: name.into(), doc: doc.into(), values, shape: Shape::between(least, most) });
    }

    /// How many records there are.
    pub fn depth(&self) -> usize {
        self.fields[0].values.len()
    }

    /// The block RAMs that it takes.
    pub fn block_rams(&self) -> usize {
        self.tilings().map(|tiling| tiling.block_rams).sum()
    }

    /// Whether logic must choose among its block RAMs, which makes a record arrive late in its cycle.
    pub fn is_banked(&self) -> bool {
        self.tilings().any(|tiling| tiling.banks > 1)
    }

    fn tilings(&self) -> impl Iterator<Item = Tiling> {
        self.words().into_iter().map(|fields| Tiling::new(width(&fields), self.depth(), false))
    }

    /// Builds it. The record at `address` arrives a cycle after `enable`, and then holds.
    #[track_caller]
    pub fn read<'a>(
        &self,
        m: Module<'a>,
        name: &str,
        doc: &str,
        enable: Signal<'a>,
        address: Signal<'a>,
    ) -> Record<'a> {
        let constants = self.fields.iter().filter(|field| field.values.iter().all_equal());
        let mut record =
            constants.map(|field| (field.name.clone(), m.constant(field.values[0], field.shape))).collect_vec();
        for fields in self.words() {
            let word = |index: usize| {
                fields.iter().rfold(0, |above: u64, field| {
                    above.unbounded_shl(field.shape.width)
                        | field.values[index] as u64 & u64::MAX >> (64 - field.shape.width)
                })
            };
            let memory = m.memory(name, Shape::unsigned(width(&fields)), (0..self.depth()).map(word)).doc(doc);
            let (data, mut low) = (memory.read(enable, address), 0);
            for Field { name, doc, shape, .. } in fields {
                record.push((name.clone(), data.bits(low..low + shape.width).wrap(*shape).named(name).doc(doc)));
                low += shape.width;
            }
        }
        Record(record)
    }

    /// The fields that vary, in groups that fit a memory's word.
    fn words(&self) -> Vec<Vec<&Field>> {
        let mut words: Vec<Vec<&Field>> = Vec::new();
        for field in self.fields.iter().filter(|field| !field.values.iter().all_equal()) {
            match words.last_mut().filter(|word| width(word) + field.shape.width <= WORD_BITS) {
                Some(word) => word.push(field),
                None => words.push(vec![field]),
            }
        }
        words
    }
}

impl<'a> Record<'a> {
    /// The same record a cycle later, in registers whose names end with `stage`.
    #[track_caller]
    pub fn delayed(&self, stage: u32) -> Self {
        let delay = |name: &str, field: Signal<'a>| match field.constant_value() {
            Some(_) => field,
            None => field.module().delay(&format!("{name}_{stage}"), field),
        };
        Self(self.0.iter().map(|(name, field)| (name.clone(), delay(name, *field))).collect())
    }

    /// Removes the field of this name, and returns it.
    pub fn take(&mut self, name: &str) -> Signal<'a> {
        let field = self.get(name);
        self.0.retain(|(known, _)| known != name);
        field
    }

    /// The field of this name.
    pub fn get(&self, name: &str) -> Signal<'a> {
        self.0.iter().find(|(known, _)| known == name).unwrap_or_else(|| panic!("there is no field `{name}`")).1
    }
}

fn width(fields: &[&Field]) -> u32 {
    fields.iter().map(|field| field.shape.width).sum()
}
