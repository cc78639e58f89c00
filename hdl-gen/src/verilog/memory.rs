//! A block RAM: its declaration, its ports, and its contents at power-up.

use itertools::Itertools;

use super::expression::{Expressions, zero};
use super::layout::{INDENT, Lines, WIDTH, clocked, code, comment, sign_and_range};
use crate::ir::{Memory, Op, SignalId};

/// The most words in one `initial` block.
const BLOCK_WORDS: usize = 256;

/// The memory and its ports.
pub fn declaration(memory: &Memory, expressions: &Expressions) -> Lines {
    let Memory { name, read, write, shape, .. } = memory;
    let access = |enable: SignalId, action: String| match &expressions.netlist[enable].op {
        Op::Const(bit) if bit.bit(0) => code(2, &action),
        _ => code(2, &format!("if ({}) {action}", expressions.value(enable))),
    };
    let (data, word) = (expressions.name(read.data), |address| format!("{name}[{}]", expressions.index(address)));
    let writing = write
        .map(|write| access(write.enable, format!("{} <= {};", word(write.address), expressions.value(write.data))));
    let attributes = match write {
        Some(_) => "(* ram_style = \"block\", no_rw_check *)  // No word is read in the cycle that writes it.",
        None => "(* rom_style = \"block\" *)",
    };
    let kind = ["reg".into()].into_iter().chain(sign_and_range(*shape)).filter(|word| !word.is_empty()).join(" ");
    [
        comment(1, memory.doc.as_deref().unwrap_or("")),
        code(1, attributes),
        code(1, &format!("{kind} {name} [0:{}];", memory.contents.len() - 1)),
        clocked(
            [writing.unwrap_or_default(), access(read.enable, format!("{data} <= {};", word(read.address)))].concat(),
        ),
        vec!["`ifndef SYNTHESIS".into()],
        code(1, &format!("initial {data} = {};  // On the chip, this would cost logic.", zero(*shape))),
        vec!["`endif".into()],
    ]
    .concat()
}

/// Its contents at power-up.
pub fn contents(memory: &Memory) -> Lines {
    let Memory { name, shape, contents, .. } = memory;
    let depth = contents.len();
    if contents.iter().all(|&word| word == 0) {
        let each = format!("for (word_index = {}; word_index >= 0; word_index = word_index - 1)", depth - 1);
        return [
            code(1, &format!("initial begin : clear_{name}")),
            code(2, "integer word_index;"),
            code(2, &format!("{each} {name}[word_index] = {};", zero(*shape))),
            code(1, "end"),
        ]
        .concat();
    }
    let (places, digits) = ((depth - 1).to_string().len(), shape.width.div_ceil(4) as usize);
    let assignment = |(at, word)| format!("{name}[{at:places$}] = {}'h{word:0digits$x};", shape.width);
    let words = contents.iter().enumerate().map(assignment).collect_vec();
    let per_line = 1 << ((WIDTH - 4) / (words[0].len() + 1)).max(1).ilog2();
    let block = |words: &[String]| {
        let rows = words.chunks(per_line).map(|row| INDENT.repeat(2) + &row.join(" "));
        code(1, "initial begin").into_iter().chain(rows).chain(code(1, "end")).collect_vec()
    };
    let why = if depth > BLOCK_WORDS { ", in several blocks because Yosys is slow to read a long one" } else { "" };
    let heading = comment(1, &format!("The contents of `{name}`{why}."));
    heading.into_iter().chain(words.chunks(BLOCK_WORDS).flat_map(block)).collect()
}
