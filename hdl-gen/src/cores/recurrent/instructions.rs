//! The plan as the sequencer's instructions: one for each term of a row.

use icelet_model::recurrent::{Program, Source, Term};
use itertools::Itertools;

use super::layout::Layout;
use super::plan::{Plan, Task, Work, columns, ordered_terms};
use crate::blocks::table::{Column, Table};

/// What the sequencer does for some cycles of each row.
#[derive(Clone, Copy)]
struct Instruction<'a> {
    work: Work,
    term: Option<&'a Term>,
    rows: usize,
    columns: usize,
    /// It is the row's last, and the next row begins at the instruction with this address.
    repeats_from: Option<usize>,
}

/// The sequencer's program. A step begins at address 0.
pub struct Instructions {
    pub rom: Table,
    /// The address at which a sequence begins.
    pub start: usize,
    /// The most rows of any instruction.
    pub rows: usize,
    /// The most columns of any instruction.
    pub columns: usize,
    /// A line for each instruction.
    pub listing: String,
}

impl Instructions {
    pub fn new(program: &Program, plan: &Plan, layout: &Layout) -> Self {
        let mut list = Vec::new();
        let [head, start, end] = [&plan.step, &plan.head, &plan.start].map(|tasks| {
            tasks.iter().for_each(|task| append(&mut list, program, task));
            list.len()
        });
        let source = |each: &Instruction| match each.work {
            Work::Output => Some(Source::Result(program.answer)),
            _ => each.term.map(Term::source),
        };
        let gate = |each: &Instruction| each.term.and_then(Term::gate);
        let base = |source: Option<Source>| source.map_or(0, |source| layout.place(source).words.start);
        let is_state = |source| matches!(source, Some(Source::State(_)));
        let next = |address: usize| (address + 1) % end;

        let again = list.iter().enumerate().map(|(address, each)| each.repeats_from.unwrap_or(next(address)));
        let flag = |name, doc, holds: &dyn Fn(&Instruction) -> bool| Column::new(name, doc, list.iter().map(holds));
        let rom = Table::new(vec![
            flag("is_input", "Each row takes a beat.", &|each| each.work == Work::Input),
            flag("is_output", "Each row sends a beat.", &|each| each.work == Work::Output),
            flag("is_weighted", "Each cycle multiplies by a weight.", &|each| {
                each.term.is_some() && gate(each).is_none()
            }),
            flag("is_gated", "Each row multiplies by a gate.", &|each| gate(each).is_some()),
            flag("less_one", "1.0 is taken from the gate.", &|each| {
                matches!(each.term, Some(Term::Product { less_one: true, .. }))
            }),
            flag("by_column", "The column picks the value, and not the row.", &|each| {
                matches!(each.term, Some(Term::Matrix { .. }))
            }),
            flag("value_is_state", "The value is the previous step's.", &|each| is_state(source(each))),
            flag("gate_is_state", "The gate is the previous step's.", &|each| is_state(gate(each))),
            flag("ends_row", "It is the row's last instruction.", &|each| each.repeats_from.is_some()),
            flag("ends_sum", "It ends a row that has a result.", &|each| {
                each.repeats_from.is_some() && matches!(each.work, Work::Operation(_) | Work::Initial(_))
            }),
            flag("one_column", "It takes one cycle.", &|each| each.columns == 1),
            flag("one_row", "There is one row.", &|each| each.rows == 1),
            Column::new(
                "ends_step",
                "A step follows, unless the sequence is over.",
                (1..=end).map(|n| n == head || n == end),
            ),
            Column::new(
                "column_before_last",
                "The columns, less two.",
                list.iter().map(|each| each.columns.saturating_sub(2)),
            ),
            Column::new("row_before_last", "The rows, less two.", list.iter().map(|each| each.rows.saturating_sub(2))),
            Column::new("value_base", "Where the values begin.", list.iter().map(source).map(base)),
            Column::new("gate_base", "Where the gates begin.", list.iter().map(gate).map(base)),
            Column::new("onward", "The next instruction in the last row.", (0..end).map(next)),
            Column::new("again", "The next instruction in any other row.", again),
        ]);

        let line = |(address, each): (usize, &Instruction)| {
            let part = [(0, "step"), (start, "start"), (head, "head")].into_iter().find(|part| part.0 == address);
            format!("  {address:3} {:5} {}", part.map_or("", |part| part.1), each.describe(program))
        };
        let listing = list.iter().enumerate().map(line).join("\n");
        let (rows, columns) = list.iter().fold((1, 1), |most, each| (each.rows.max(most.0), each.columns.max(most.1)));
        Self { rom, start, rows, columns, listing }
    }
}

fn append<'a>(list: &mut Vec<Instruction<'a>>, program: &'a Program, &Task { work, rows, wait, .. }: &Task) {
    if wait > 0 {
        list.push(Instruction { work: Work::Nothing, term: None, rows: 1, columns: wait, repeats_from: None });
    }
    let (first, plain) = (list.len(), Instruction { work, term: None, rows, columns: 1, repeats_from: None });
    if let Work::Operation(operation) = work {
        let terms = ordered_terms(program, operation).into_iter();
        list.extend(terms.map(|term| Instruction { term: Some(term), columns: columns(term), ..plain }));
    } else {
        list.push(plain);
    }
    list.last_mut().expect("a task has an instruction").repeats_from = Some(first);
}

impl Instruction<'_> {
    /// Operation `n` gives the vector `vn`, and `vn'` is what it gave at the previous step.
    fn describe(&self, program: &Program) -> String {
        let name = |source| match (program.producer(source), source) {
            (None, _) => "x".into(),
            (Some(operation), Source::State(_)) => format!("v{operation}'"),
            (Some(operation), _) => format!("v{operation}"),
        };
        let Self { rows, columns, .. } = self;
        let (index, term) = match (self.work, self.term) {
            (Work::Operation(index), Some(term)) => (index, term),
            (Work::Input, _) => return format!("take x[{rows}]"),
            (Work::Output, _) => return format!("send v{}[{rows}]", program.answer),
            (Work::Initial(state), _) => {
                return format!("set v{}[{rows}] to its initial value", program.states[state].next);
            }
            _ => return format!("wait {columns}"),
        };
        let factor = match *term {
            Term::Matrix { .. } => format!("W[{rows}x{columns}]"),
            Term::Diagonal { .. } => format!("w[{rows}] *"),
            Term::Product { gate, less_one: true, .. } => format!("({} - 1) *", name(gate)),
            Term::Product { gate, .. } => format!("{} *", name(gate)),
        };
        let (operation, added) = (&program.operations[index], format!("sum += {factor} {}", name(term.source())));
        let layer = program.layers[operation.layer].name.escape_debug();
        match self.repeats_from {
            Some(_) => format!("{added:26} v{index} = {}(sum >> {}), in {layer}", operation.function, operation.shift),
            None => added,
        }
    }
}
