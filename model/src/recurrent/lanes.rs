//! The golden arithmetic for many inputs at once, one in each SIMD lane. Tests hold it equal to the plain version.

use itertools::Itertools;
use multiversion::multiversion;
use multiversion::target::match_target;
use ndarray::Array2;

use super::{Function, Operation, Program, Source, Term};
use crate::{Golden, fixed};

/// Enough to hide a multiplier's latency, and few enough that the sums stay in registers.
const LANES: usize = 64;

/// One value of each input.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([i32; LANES]);

pub fn infer_many(program: &Program, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let mut machine = Machine::new(program);
    let mut answers = Vec::with_capacity(inputs.len());
    for group in inputs.chunk_by(|a, b| a.len() == b.len()).flat_map(|alike| alike.chunks(LANES)) {
        match &mut machine {
            Some(machine) if group.len() > 1 => answers.extend(machine.infer(group)),
            _ => answers.extend(group.iter().map(|beats| program.infer(beats))),
        }
    }
    answers
}

struct Machine<'a> {
    program: &'a Program,
    /// The tanh and the sigmoid, from the lowest index up. At this length, no 16-bit place needs a check.
    tables: [Box<[i16; 1 << 16]>; 2],
    /// For each operation, its matrices side by side, a [`pair`] of columns to a word.
    weights: Vec<Vec<i32>>,
    input: Vec<Lanes>,
    states: Vec<Vec<Lanes>>,
    results: Vec<Vec<Lanes>>,
}

impl<'a> Machine<'a> {
    /// A machine for `program`, if 32 bits hold every sum.
    fn new(program: &'a Program) -> Option<Self> {
        let narrow = |operation: &Operation| {
            let fits = |(bound, bias): (&i64, &i64)| bound + bias.abs() + fixed::half(operation.shift) < 1 << 31;
            program.bounds(operation).iter().zip(&operation.bias).all(fits)
        };
        let table = |function| {
            let (mut table, half) = (vec![0; 1 << 16], program.tanh.len() as i64);
            table.iter_mut().zip(-half..half).for_each(|(entry, index)| *entry = program.apply(function, index) as i16);
            table.try_into().expect("it has that length")
        };
        let weights = |operation: &Operation| {
            let row = |row| matrices(operation).flat_map(move |(_, weights)| weights.row(row)).chain([&0]).tuples();
            (0..operation.rows()).flat_map(row).map(|(&first, &second)| pair(first.into(), second.into())).collect()
        };
        let zeros = |source| vec![Lanes([0; LANES]); program.width(source)];
        program.operations.iter().all(narrow).then(|| Self {
            program,
            tables: [Function::Tanh, Function::Sigmoid].map(table),
            weights: program.operations.iter().map(weights).collect(),
            input: zeros(Source::Input),
            states: (0..program.states.len()).map(Source::State).map(zeros).collect(),
            results: (0..program.operations.len()).map(Source::Result).map(zeros).collect(),
        })
    }

    fn vector(&self, source: Source) -> &[Lanes] {
        match source {
            Source::Input => &self.input,
            Source::State(state) => &self.states[state],
            Source::Result(operation) => &self.results[operation],
        }
    }

    /// The answers to at most [`LANES`] inputs of one length.
    fn infer(&mut self, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
        let program = self.program;
        let (channels, steps) = (self.input.len(), inputs[0].len() / self.input.len());
        let mut answers = Vec::from_iter(inputs.iter().map(|_| Vec::with_capacity(program.output_beats(steps))));
        for (values, state) in self.states.iter_mut().zip(&program.states) {
            values.iter_mut().zip(&state.initial).for_each(|(values, &value)| values.0.fill(value.into()));
        }
        let ((least, most), mut paired) = (fixed::range(program.input.bits), Vec::new());
        for step in 0..steps {
            for (beat, Lanes(values)) in (step * channels..).zip(&mut self.input) {
                values
                    .iter_mut()
                    .zip(inputs)
                    .for_each(|(value, beats)| *value = beats[beat].max(least).min(most) as i32);
            }
            let answering = program.head.is_none() || step + 1 == steps;
            let operations = if answering { &program.operations } else { program.step_and_head().0 };
            for index in 0..operations.len() {
                let mut result = std::mem::take(&mut self.results[index]);
                compute(self, index, &mut paired, &mut result);
                self.results[index] = result;
            }
            for (lane, answer) in answers.iter_mut().enumerate().filter(|_| answering) {
                answer.extend(self.results[program.answer].iter().map(|values| i64::from(values.0[lane])));
            }
            for (values, state) in self.states.iter_mut().zip(&program.states) {
                std::mem::swap(values, &mut self.results[state.next]);
            }
        }
        answers
    }
}

fn matrices(operation: &Operation) -> impl Iterator<Item = (Source, &Array2<i16>)> {
    operation.terms.iter().filter_map(|term| match term {
        Term::Matrix { source, weights } => Some((*source, weights)),
        _ => None,
    })
}

/// Two 16-bit values in one word.
#[inline(always)]
fn pair(low: i32, high: i32) -> i32 {
    low & 0xffff | high << 16
}

/// Runs one operation. No sum can overflow; saying that they wrap lets this vectorise in builds that check.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn compute(machine: &Machine, index: usize, paired: &mut Vec<Lanes>, result: &mut [Lanes]) {
    let (operation, one) = (&machine.program.operations[index], machine.program.one() as i32);
    let columns = matrices(operation).flat_map(|(source, _)| machine.vector(source));
    paired.clear();
    for (low, high) in columns.chain([&Lanes([0; LANES])]).tuples() {
        paired.push(*low);
        paired.last_mut().expect("just pushed").update(|lane, low| pair(low, high.0[lane]));
    }

    let (least, most) = fixed::range(operation.bits);
    let (least, most) = (if operation.function == Function::Relu { 0 } else { least as i32 }, most as i32);
    for (row, (result, bias)) in result.iter_mut().zip(&operation.bias).enumerate() {
        let mut sums = Lanes([(bias + fixed::half(operation.shift)) as i32; LANES]);
        for (values, &weights) in paired.iter().zip(&machine.weights[index][row * paired.len()..]) {
            // The compiler does not find the instruction that multiplies pairs and adds them.
            // SAFETY: each arm is compiled only for a processor that has its instructions, and casts between equal sizes.
            let products: [i32; LANES] = match_target! {
                "x86_64+avx512bw" => unsafe {
                    use std::arch::x86_64::{__m512i, _mm512_madd_epi16, _mm512_set1_epi32};
                    let mut vectors = std::mem::transmute::<[i32; LANES], [__m512i; 4]>(values.0);
                    for vector in &mut vectors {
                        *vector = _mm512_madd_epi16(*vector, _mm512_set1_epi32(weights));
                    }
                    std::mem::transmute::<[__m512i; 4], [i32; LANES]>(vectors)
                },
                "x86_64+avx2" => unsafe {
                    use std::arch::x86_64::{__m256i, _mm256_madd_epi16, _mm256_set1_epi32};
                    let mut vectors = std::mem::transmute::<[i32; LANES], [__m256i; 8]>(values.0);
                    for vector in &mut vectors {
                        *vector = _mm256_madd_epi16(*vector, _mm256_set1_epi32(weights));
                    }
                    std::mem::transmute::<[__m256i; 8], [i32; LANES]>(vectors)
                },
                _ => values.0.map(|values| {
                    (i32::from(values as i16) * i32::from(weights as i16)).wrapping_add((values >> 16) * (weights >> 16))
                }),
            };
            sums.update(|lane, sum| sum.wrapping_add(products[lane]));
        }
        for term in &operation.terms {
            match *term {
                Term::Matrix { .. } => {}
                Term::Diagonal { source, ref weights } => {
                    let (values, weight) = (&machine.vector(source)[row].0, i32::from(weights[row]));
                    sums.update(|lane, sum| sum.wrapping_add(values[lane].wrapping_mul(weight)));
                }
                Term::Product { source, gate, less_one } => {
                    let (values, gates) = (&machine.vector(source)[row].0, &machine.vector(gate)[row].0);
                    let less = if less_one { one } else { 0 };
                    sums.update(|lane, sum| {
                        sum.wrapping_add(values[lane].wrapping_mul(gates[lane].wrapping_sub(less)))
                    });
                }
            }
        }
        sums.update(|_, sum| (sum >> operation.shift).max(least).min(most));
        if operation.function.uses_table() {
            let table = &machine.tables[usize::from(operation.function == Function::Sigmoid)];
            sums.update(|_, index| index.wrapping_sub(least));
            result.update(|lane, _| table[usize::from(sums.0[lane] as u16)].into());
        } else {
            *result = sums;
        }
    }
}

impl Lanes {
    #[inline(always)]
    fn update(&mut self, change: impl Fn(usize, i32) -> i32) {
        for lane in 0..LANES {
            self.0[lane] = change(lane, self.0[lane]);
        }
    }
}
