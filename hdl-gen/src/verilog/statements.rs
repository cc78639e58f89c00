//! The statements of a clocked block, with the author's structure and comments.

use itertools::Itertools;

use super::expression::Expressions;
use super::layout::{Lines, code, comment};
use crate::ir::{SignalId, Statement};

/// The statements, indented by `depth`.
pub fn block(expressions: &Expressions, depth: usize, statements: &[Statement]) -> Lines {
    let value = |id: &SignalId| expressions.value(*id);
    let mut lines = Lines::new();
    for statement in &statements.iter().cloned().coalesce(joined).collect_vec() {
        match statement {
            &Statement::Assign { register, value } => {
                lines.extend(code(depth, &assignment(expressions, register, value)))
            }
            Statement::Comment(text) => {
                lines.extend((!lines.is_empty()).then(String::new));
                lines.extend(comment(depth, text));
            }
            Statement::If { arms, otherwise } => {
                let tested = arms.iter().map(|(condition, body)| (format!("if ({})", value(condition)), body));
                let rest = Some((String::new(), otherwise)).filter(|_| !otherwise.is_empty());
                for (index, (test, body)) in tested.chain(rest).enumerate() {
                    let follows_block = index > 0 && lines.pop_if(|line| line.trim() == "end").is_some();
                    let lead = if follows_block {
                        "end else"
                    } else if index > 0 {
                        "else"
                    } else {
                        ""
                    };
                    lines.extend(arm(expressions, depth, format!("{lead} {test}").trim(), body));
                }
            }
            Statement::Case { subject, arms } => {
                lines.extend(code(depth, &format!("case ({})", value(subject))));
                for (label, body) in arms {
                    lines.extend(arm(expressions, depth + 1, &format!("{}:", value(label)), body));
                }
                if arms.len() < 1 << expressions.netlist[*subject].shape.width {
                    lines.extend(code(depth + 1, "default: ;"));
                }
                lines.extend(code(depth, "endcase"));
            }
        }
    }
    lines
}

/// Each register that the statements assign, beside the number of comments before its first assignment.
pub fn paragraphs(statements: &[Statement]) -> Vec<(SignalId, usize)> {
    let (mut found, mut paragraph) = (Vec::new(), 0);
    let mut pending = statements.iter().rev().collect_vec();
    while let Some(statement) = pending.pop() {
        match statement {
            &Statement::Assign { register, .. } => found.push((register, paragraph)),
            Statement::Comment(_) => paragraph += 1,
            Statement::If { arms, otherwise } => {
                pending.extend(arms.iter().flat_map(|(_, body)| body).chain(otherwise).rev());
            }
            Statement::Case { arms, .. } => pending.extend(arms.iter().flat_map(|(_, body)| body).rev()),
        }
    }
    found.into_iter().unique_by(|&(register, _)| register).collect()
}

fn arm(expressions: &Expressions, depth: usize, head: &str, body: &[Statement]) -> Lines {
    match *body {
        [] => code(depth, &format!("{head} ;")),
        [Statement::Assign { register, value }] => {
            code(depth, &format!("{head} {}", assignment(expressions, register, value)))
        }
        _ => [code(depth, &format!("{head} begin")), block(expressions, depth + 1, body), code(depth, "end")].concat(),
    }
}

fn assignment(expressions: &Expressions, register: SignalId, value: SignalId) -> String {
    format!("{} <= {};", expressions.name(register), expressions.value(value))
}

/// Two plain `if`s on one condition, as one.
fn joined(first: Statement, second: Statement) -> Result<Statement, (Statement, Statement)> {
    let plain = |statement: &Statement| match statement {
        Statement::If { arms, otherwise } if arms.len() == 1 && otherwise.is_empty() => Some(arms[0].clone()),
        _ => None,
    };
    match plain(&first).zip(plain(&second)) {
        Some(((condition, body), (same, more))) if condition == same => {
            Ok(Statement::If { arms: vec![(condition, [body, more].concat())], otherwise: Vec::new() })
        }
        _ => Err((first, second)),
    }
}
