//! Comments, columns and long lines.

use itertools::Itertools;

use crate::ir::Shape;

/// Text, a line at a time.
pub type Lines = Vec<String>;

/// One level of indentation.
pub const INDENT: &str = "  ";

/// Where lines break.
pub const WIDTH: usize = 116;

/// Any text as one harmless line of a comment: it cannot end the comment, continue it, or speak to a tool.
fn remark(text: &str) -> String {
    let plain: String = text.chars().map(|c| if c.is_control() || c == '\\' { ' ' } else { c }).collect();
    let opening = plain.trim_start().to_lowercase();
    let is_pragma = ["verilator", "synopsys", "synthesis", "cadence", "pragma", "ambit"]
        .iter()
        .any(|tool| opening.starts_with(tool));
    format!("// {}{plain}", if is_pragma { "- " } else { "" }).trim_end().to_owned()
}

/// Any text as comment lines at `depth`.
pub fn comment(depth: usize, text: &str) -> Lines {
    let lines = text.lines().flat_map(|line| broken(line, WIDTH - "// ".len() - depth * INDENT.len(), ""));
    lines.map(|line| INDENT.repeat(depth) + &remark(&line)).collect()
}

/// `line`, broken at spaces to fit `width`. The lines after the first start with `indent`; prose has none.
fn broken(line: &str, width: usize, indent: &str) -> Lines {
    let (mut lines, mut rest, mut lead) = (Vec::new(), line, "");
    while lead.len() + rest.len() > width {
        let spaces = rest.match_indices(' ').map(|(at, _)| at).skip_while(|&at| rest[..at].trim().is_empty());
        let spaces = spaces.take_while(|&at| lead.len() + at <= width).collect_vec();
        // The best place is outside brackets, between terms, and late.
        let merit = |&&at: &&usize| {
            let (before, after) = (&rest[..at], &rest[at + 1..]);
            let depth = before.matches(['(', '{']).count() as isize - before.matches([')', '}']).count() as isize;
            let joint = if after.starts_with(": ") {
                2
            } else {
                usize::from(before.ends_with(',') || after.starts_with(['|', '&', '^', '?', '+', '*']))
            };
            if indent.is_empty() { (true, 0, 0) } else { (at > width / 3 && joint > 0, -depth, joint) }
        };
        let Some(&at) = spaces.iter().max_by_key(merit) else { break };
        lines.push(format!("{lead}{}", rest[..at].trim_end()));
        (rest, lead) = (&rest[at + 1..], indent);
    }
    lines.push(format!("{lead}{rest}"));
    lines
}

/// A line of code at `depth`, broken if it is long.
pub fn code(depth: usize, line: &str) -> Lines {
    broken(&format!("{}{line}", INDENT.repeat(depth)), WIDTH, &INDENT.repeat(depth + 2))
}

/// Statements at depth 2 as a clocked block, if there are any.
pub fn clocked(body: Lines) -> Lines {
    if body.is_empty() { body } else { [code(1, "always @(posedge clk) begin"), body, code(1, "end")].concat() }
}

/// The `signed` and the `[7:0]` of a declaration. Either may be empty.
pub fn sign_and_range(shape: Shape) -> [String; 2] {
    [
        if shape.signed { "signed".into() } else { String::new() },
        if shape.width > 1 { format!("[{}:0]", shape.width - 1) } else { String::new() },
    ]
}

/// A declaration, to be set in columns with its neighbours.
pub struct Row<'a> {
    /// What comes before the name, such as `wire`, `signed` and `[7:0]`.
    pub columns: Vec<String>,
    /// The name and the rest.
    pub rest: String,
    /// Its comment.
    pub doc: Option<&'a str>,
}

/// Declarations with their columns lined up. A comment follows its line where it fits, and otherwise goes above.
pub fn table(rows: &[Row]) -> Lines {
    let columns = rows.first().map_or(0, |row| row.columns.len());
    let widths =
        (0..columns).map(|column| rows.iter().map(|row| row.columns[column].len()).max().unwrap_or(0)).collect_vec();
    let line_of = |row: &Row| {
        let cells = row.columns.iter().zip(&widths).filter(|(_, width)| **width > 0);
        let cells =
            cells.map(
                |(cell, &width)| {
                    if cell.starts_with('[') { format!("{cell:>width$} ") } else { format!("{cell:width$} ") }
                },
            );
        format!("{}{}", cells.format(""), row.rest)
    };
    let trails =
        |row: &Row, column: usize| row.doc.is_some_and(|doc| !doc.contains('\n') && column + doc.len() + 7 <= WIDTH);
    let lengths = rows.iter().map(|row| (row, line_of(row).len()));
    let column = lengths
        .filter(|&(row, length)| length <= 60 && trails(row, length))
        .map(|(_, length)| length)
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    for row in rows {
        let line = line_of(row);
        match row.doc {
            Some(doc) if trails(row, column.max(line.len())) => {
                lines.push(format!("{INDENT}{line:column$}  {}", remark(doc)))
            }
            doc => lines.extend([comment(1, doc.unwrap_or("")), code(1, &line)].concat()),
        }
    }
    lines
}
