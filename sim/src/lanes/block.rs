//! A block of instances, and the SIMD loops that play a tape on it.

use anyhow::{Result, ensure};
use icelet_hdl::ir::Shape;
use multiversion::multiversion;

use super::tape::{Step, Tape};
use crate::circuit::{Binary, Word, canonical};

/// The instances in a block: enough to hide the cost of decoding a step, and few enough to stay in the nearest cache.
pub const LANES: usize = 64;

/// A word of each instance.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i32; LANES]);

pub struct Block<'a> {
    /// At most [`LANES`]. The spare lanes repeat the last.
    inputs: &'a [&'a [i64]],
    slots: Vec<Lanes>,
    answers: Vec<Lanes>,
    /// Sums over the instances.
    pub counters: Vec<u64>,
}

impl<'a> Block<'a> {
    pub fn new(inputs: &'a [&'a [i64]], counters: usize) -> Self {
        Self { inputs, slots: Vec::new(), answers: Vec::new(), counters: vec![0; counters] }
    }

    pub fn play(&mut self, tape: &Tape) -> Result<()> {
        self.slots.resize(tape.slots, Lanes([0; LANES]));
        ensure!(play(self, tape), "a memory is misused");
        Ok(())
    }

    /// Each instance's output beats.
    pub fn outputs(&self, shape: Shape) -> impl Iterator<Item = Vec<i64>> {
        let beat = move |words: &[Lanes], lane: usize| {
            canonical(words.iter().rev().fold(0, |high, word| high << 32 | i64::from(word.0[lane] as u32)), shape)
        };
        let beats = self.answers.chunks(shape.width.div_ceil(32) as usize);
        (0..self.inputs.len()).map(move |lane| beats.clone().map(|words| beat(words, lane)).collect())
    }
}

#[inline(always)]
fn each(mut lane: impl FnMut(usize) -> i32) -> Lanes {
    let mut result = [0; LANES];
    for (at, word) in result.iter_mut().enumerate() {
        *word = lane(at);
    }
    Lanes(result)
}

/// Evaluates `$body` in a copy for each operator, where `$op` is a constant, so that each loop is vectorised.
macro_rules! for_operator {
    ($op:ident => $body:expr) => {
        for_operator!($op => $body; And Or Xor Add Sub Mul MulHigh Eq Ne Less Below Shl Shr Sar SignExtend)
    };
    ($op:ident => $body:expr; $($name:ident)*) => {
        match $op {
            $(Binary::$name => { let $op = Binary::$name; $body })*
        }
    };
}

/// Returns whether every check held.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2", "x86_64+sse4.1"))]
fn play(block: &mut Block, tape: &Tape) -> bool {
    let Block { inputs, slots, answers, counters } = block;
    let slots = slots.as_mut_slice();
    for &(result, step) in &tape.steps {
        let result = result as usize;
        match step {
            Step::Fill(word) => slots[result] = each(|_| word),
            Step::Input { beat, low } => {
                slots[result] = each(|at| (inputs[at.min(inputs.len() - 1)][beat as usize] >> low) as i32)
            }
            Step::Binary(op, a, b) => {
                let (Lanes(a), Lanes(b)) = (&slots[a as usize], &slots[b as usize]);
                for_operator!(op => slots[result] = each(|at| i32::apply(op, a[at], b[at])))
            }
            Step::With(op, a, k) => {
                let Lanes(a) = &slots[a as usize];
                for_operator!(op => slots[result] = each(|at| i32::apply(op, a[at], k)))
            }
            Step::Accumulate { base, factor, k } => {
                let (Lanes(base), Lanes(factor)) = (&slots[base as usize], &slots[factor as usize]);
                slots[result] = each(|at| base[at].wrapping_add(factor[at].wrapping_mul(k)));
            }
            Step::Mux { select, high, low } => {
                let [Lanes(select), Lanes(high), Lanes(low)] = [select, high, low].map(|slot| &slots[slot as usize]);
                slots[result] = each(|at| low[at] ^ (low[at] ^ high[at]) & select[at].wrapping_neg());
            }
            Step::Gather { table, index } => {
                let (table, Lanes(index)) = (&*tape.tables[table as usize], &slots[index as usize]);
                slots[result] = each(|at| table[index[at] as usize & (table.len() - 1)]);
            }
            Step::Output(word) => answers.push(slots[word as usize]),
            Step::Count { counter, bit } => {
                counters[counter as usize] += slots[bit as usize].0[..inputs.len()].iter().sum::<i32>() as u64
            }
            Step::Check(bit) if slots[bit as usize].0 != [0; LANES] => return false,
            Step::Check(_) => {}
        }
    }
    true
}
