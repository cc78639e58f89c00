//! Refusing a [`Program`] that no quantiser would make, before anything indexes or multiplies with it.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{Function, Operation, Program, Source, Term};
use crate::fixed::signed_bits;

/// The widest value that a program stores: an operand of the iCE40's multiplier.
pub const MAX_BITS: u32 = 16;
/// The most that an operation shifts.
pub const MAX_SHIFT: u32 = 30;
/// The widest bias.
pub const MAX_BIAS_BITS: u32 = 48;

pub fn program(program: &Program) -> Result<()> {
    let Program { options, input, output, operations, states, tanh, answer, .. } = program;
    options.check()?;
    input.check()?;
    output.check()?;
    ensure!((2..=MAX_BITS).contains(&input.bits), "the input has {} bits", input.bits);
    ensure!(tanh.iter().all(|&entry| (0..program.one()).contains(&entry.into())), "the tanh table is out of range");

    let in_step = program.head.unwrap_or(operations.len());
    ensure!(in_step <= operations.len() && *answer < operations.len(), "the head or the answer is missing");
    ensure!(states.iter().all(|state| state.next < in_step), "a state is not computed at every step");
    ensure!(states.iter().map(|state| state.next).all_unique(), "two states share an operation");
    for (index, each) in operations.iter().enumerate() {
        operation(program, index, each).with_context(|| format!("operation {index}"))?;
    }
    for (index, state) in states.iter().enumerate() {
        let fits = |&value: &i16| signed_bits(value.into()) <= program.bits(Source::State(index));
        let whole = state.initial.len() == program.width(Source::State(index));
        ensure!(whole && state.initial.iter().all(fits), "state {index} does not fit its operation");
    }
    let answer = Source::Result(*answer);
    ensure!(
        (output.channels(), output.bits) == (program.width(answer), program.bits(answer)),
        "the output's format does not fit the answer"
    );
    Ok(())
}

fn operation(program: &Program, index: usize, operation: &Operation) -> Result<()> {
    let Operation { layer, terms, bias, shift, bits, function } = operation;
    let rows = operation.rows();
    ensure!(*layer < program.layers.len(), "it belongs to no layer");
    ensure!(rows > 0 && !terms.is_empty(), "it is empty");
    ensure!(*shift <= MAX_SHIFT && (2..=MAX_BITS).contains(bits), "it shifts by {shift} to {bits} bits");
    ensure!(bias.iter().all(|&bias| signed_bits(bias) <= MAX_BIAS_BITS), "a bias is out of range");
    ensure!(!function.uses_table() || program.tanh.len() == 1 << (bits - 1), "it does not fit the tanh table");

    let width = |source| match source {
        Source::State(state) if state >= program.states.len() => None,
        Source::Result(earlier) if earlier >= index => None,
        _ => Some(program.width(source)),
    };
    for term in terms {
        let fits = match *term {
            Term::Matrix { source, ref weights } => width(source).is_some_and(|width| weights.dim() == (rows, width)),
            Term::Diagonal { source, ref weights } => width(source) == Some(rows) && weights.len() == rows,
            Term::Product { source, gate, less_one } => {
                width(source) == Some(rows) && width(gate) == Some(rows) && (!less_one || is_fraction(program, gate))
            }
        };
        ensure!(fits, "a term does not fit its operands");
    }
    Ok(())
}

/// Whether every value of `source` lies from zero to just below [`Program::one`].
fn is_fraction(program: &Program, source: Source) -> bool {
    let Source::Result(operation) = source else { return false };
    matches!(program.operations[operation].function, Function::Sigmoid | Function::Relu)
        && program.bits(source) == program.options.act_bits
}
