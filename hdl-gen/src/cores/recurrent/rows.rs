//! What turns each row's sum into its result: a bias, a shift, a width, a function and an address.

use icelet_model::fixed;
use icelet_model::recurrent::{Function, Program, Source};
use itertools::Itertools;

use super::layout::{Layout, Place};
use super::plan::{Plan, Work};
use crate::blocks::table::{Column, Table};
use crate::build::Shape;

struct Row<'a> {
    /// It includes the half that rounds.
    bias: i64,
    /// The most that the sum of products can be.
    bound: i64,
    shift: u32,
    bits: u32,
    function: Function,
    place: &'a Place,
    index: usize,
}

/// A record for each row, in the order that their sums end. A step begins at address 0.
pub struct Rows {
    pub rom: Table,
    /// The address at which a sequence begins.
    pub start: usize,
    /// The low bits of a sum that no bias reaches and every shift drops. Biases and shifts here leave them out.
    pub dropped: u32,
    /// What holds a sum with its bias.
    pub biased: Shape,
    /// The shifts that the field `shift` picks among.
    pub shifts: Vec<u32>,
    /// The widths that the field `width` picks among. The first is the input's.
    pub widths: Vec<u32>,
    /// Each bit of a biased sum that is the sign of some row's result. The field `narrow<bit>` is set in the rows where
    /// that bit or a lower one is.
    pub signs: Vec<u32>,
}

impl Rows {
    pub fn new(program: &Program, plan: &Plan, layout: &Layout) -> Self {
        let rows = plan.tasks().flat_map(|task| rows_of(program, layout, task.work)).collect_vec();
        let start = rows.len() - program.states.iter().map(|state| state.initial.len()).sum::<usize>();
        let dropped = rows.iter().map(|row| row.bias.trailing_zeros().min(row.shift)).min().unwrap_or(0);
        let widest = rows.iter().map(|row| fixed::signed_bits(row.bound + row.bias.abs())).max().unwrap_or(0);
        let biased = Shape::signed(widest.saturating_sub(dropped).max(2));

        let sign = |row: &Row| row.shift - dropped + row.bits - 1;
        let signs = rows.iter().map(sign).filter(|&sign| sign < biased.width - 1).sorted().dedup().collect_vec();
        let shifts = rows.iter().map(|row| row.shift - dropped).sorted().dedup().collect_vec();
        let stored = rows.iter().filter(|row| !row.function.uses_table()).map(|row| row.bits);
        let widths = [program.input.bits].into_iter().chain(stored).unique().collect_vec();
        let among = |list: &[u32], value: u32| list.iter().position(|&listed| listed == value).unwrap_or(0);

        let width = |row: &Row| if row.function.uses_table() { 0 } else { among(&widths, row.bits) };
        let flag = |name: &str, doc: &str, holds: &dyn Fn(&Row) -> bool| Column::new(name, doc, rows.iter().map(holds));
        let narrow = |&bit| {
            flag(&format!("narrow{bit}"), &format!("From bit {bit} up, the sum must be all sign."), &|row| {
                sign(row) <= bit
            })
        };
        let mut columns = vec![
            Column::new("bias", "It includes the half that rounds.", rows.iter().map(|row| row.bias >> dropped)),
            Column::new("address", "Where the result goes.", rows.iter().map(|row| row.place.words.start + row.index)),
            Column::new("shift", "Which shift it takes.", rows.iter().map(|row| among(&shifts, row.shift - dropped))),
            Column::new("width", "Which width it saturates at.", rows.iter().map(width)),
        ];
        columns.extend(signs.iter().map(narrow).chain([
            flag("is_relu", "A negative result becomes zero.", &|row| row.function == Function::Relu),
            flag("is_table", "It is a tanh or a sigmoid.", &|row| row.function.uses_table()),
            flag("is_sigmoid", "It is a sigmoid.", &|row| row.function == Function::Sigmoid),
            flag("is_value", "It goes to the RAM of values.", &|row| row.place.in_values),
            flag("is_gate", "It goes to the RAM of gates.", &|row| row.place.in_gates),
        ]));
        Self { start: start % rows.len(), rom: Table::new(columns), dropped, biased, shifts, widths, signs }
    }
}

fn rows_of<'a>(program: &Program, layout: &'a Layout, work: Work) -> Vec<Row<'a>> {
    let (index, initial) = match work {
        Work::Operation(index) => (index, None),
        Work::Initial(state) => (program.states[state].next, Some(&program.states[state].initial)),
        Work::Input | Work::Output | Work::Nothing => return Vec::new(),
    };
    let (operation, result) = (&program.operations[index], Source::Result(index));
    let (shift, place, bounds) = (operation.shift, layout.place(result), program.bounds(operation));
    let row = |index: usize| {
        let (bias, bound, bits, function) = match initial {
            Some(initial) => (i64::from(initial[index]) << shift, 0, program.bits(result), Function::Linear),
            None => (operation.bias[index] + fixed::half(shift), bounds[index], operation.bits, operation.function),
        };
        Row { bias, bound, shift, bits, function, place, index }
    };
    (0..operation.rows()).map(row).collect()
}
