//! The golden arithmetic for many inputs at once, one in each SIMD lane. Tests hold it equal to the plain version.

use itertools::izip;
use multiversion::multiversion;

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
    tanh: Vec<i32>,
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
        let zeros = |source| vec![Lanes([0; LANES]); program.width(source)];
        program.operations.iter().all(narrow).then(|| Self {
            program,
            tanh: program.tanh.iter().map(|&value| value.into()).collect(),
            input: zeros(Source::Input),
            states: (0..program.states.len()).map(Source::State).map(zeros).collect(),
            results: (0..program.operations.len()).map(Source::Result).map(zeros).collect(),
        })
    }

    /// The answers to at most [`LANES`] inputs of one length.
    fn infer(&mut self, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
        let program = self.program;
        let (channels, steps) = (self.input.len(), inputs[0].len() / self.input.len());
        let mut answers = vec![Vec::new(); inputs.len()];
        for (values, state) in self.states.iter_mut().zip(&program.states) {
            values.iter_mut().zip(&state.initial).for_each(|(values, &value)| values.0.fill(value.into()));
        }
        for step in 0..steps {
            for (beat, Lanes(values)) in (step * channels..).zip(&mut self.input) {
                for (value, beats) in values.iter_mut().zip(inputs) {
                    *value = fixed::saturate(beats[beat], program.input.bits) as i32;
                }
            }
            let answering = program.head.is_none() || step + 1 == steps;
            let operations = if answering { &program.operations } else { program.step_and_head().0 };
            for (index, operation) in operations.iter().enumerate() {
                let mut result = std::mem::take(&mut self.results[index]);
                compute(self, operation, &mut result);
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

    fn vector(&self, source: Source) -> &[Lanes] {
        match source {
            Source::Input => &self.input,
            Source::State(state) => &self.states[state],
            Source::Result(operation) => &self.results[operation],
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn compute(machine: &Machine, operation: &Operation, result: &mut [Lanes]) {
    for (sums, bias) in result.iter_mut().zip(&operation.bias) {
        sums.0 = [(bias + fixed::half(operation.shift)) as i32; LANES];
    }
    for term in &operation.terms {
        let source = machine.vector(term.source());
        match *term {
            Term::Matrix { ref weights, .. } => {
                let weights = weights.as_standard_layout();
                let rows = weights.as_slice().expect("a standard layout").chunks_exact(source.len());
                for (sums, row) in result.iter_mut().zip(rows) {
                    let mut held = *sums;
                    for (values, &weight) in source.iter().zip(row) {
                        held.add_products(values, |_| weight.into());
                    }
                    *sums = held;
                }
            }
            Term::Diagonal { ref weights, .. } => {
                for (sums, values, &weight) in izip!(&mut *result, source, weights) {
                    sums.add_products(values, |_| weight.into());
                }
            }
            Term::Product { gate, less_one, .. } => {
                let less = if less_one { machine.program.one() as i32 } else { 0 };
                for (sums, values, gates) in izip!(&mut *result, source, machine.vector(gate)) {
                    sums.add_products(values, |lane| gates.0[lane].wrapping_sub(less));
                }
            }
        }
    }

    let (least, most) = fixed::range(operation.bits);
    let (least, most) = (if operation.function == Function::Relu { 0 } else { least as i32 }, most as i32);
    let one = machine.program.one() as i32;
    for Lanes(values) in result {
        for value in values.iter_mut() {
            *value = (*value >> operation.shift).max(least).min(most);
        }
        if let Some(last) = machine.tanh.len().checked_sub(1).filter(|_| operation.function.uses_table()) {
            for value in values.iter_mut() {
                // The mask changes no place, and spares a check of each.
                let sign = *value >> 31;
                *value = (machine.tanh[(*value ^ sign) as usize & last] ^ sign).wrapping_sub(sign);
            }
        }
        if operation.function == Function::Sigmoid {
            values.iter_mut().for_each(|value| *value = one.wrapping_add(*value) >> 1);
        }
    }
}

impl Lanes {
    /// The sums cannot overflow, and saying that they wrap lets this vectorise in builds that check.
    #[inline(always)]
    fn add_products(&mut self, values: &Self, factor: impl Fn(usize) -> i32) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(values.0[lane].wrapping_mul(factor(lane)));
        }
    }
}
