//! One module's text: ports, declarations, logic, memories, instances and the clocked block.

use std::collections::HashMap;

use itertools::Itertools;

use super::Printed;
use super::expression::{Expressions, literal};
use super::layout::{self, INDENT, Row, WIDTH, code, table};
use super::wires::Wires;
use crate::ir::{Direction, Memory, Netlist, Op, Port, Scope, ScopeId, Shape, SignalId, Statement};

type Lines = Vec<String>;

/// A module's text on either side of its name.
pub struct Text {
    header: String,
    body: String,
}

impl Text {
    pub fn named(&self, module: &str) -> String {
        format!(
            "{}`default_nettype none\n\nmodule {module} {}\nendmodule\n\n`default_nettype wire\n",
            self.header, self.body
        )
    }
}

pub struct ModulePrinter<'a> {
    netlist: &'a Netlist,
    id: ScopeId,
    scope: &'a Scope,
    /// The signals that have an identifier, in settling order.
    named: Vec<SignalId>,
    printed: &'a HashMap<ScopeId, Printed>,
    expressions: Expressions<'a>,
}

impl<'a> ModulePrinter<'a> {
    pub fn new(
        netlist: &'a Netlist,
        id: ScopeId,
        signals: &[SignalId],
        printed: &'a HashMap<ScopeId, Printed>,
    ) -> Self {
        let wires = Wires::new(netlist, id, signals);
        let named = signals.iter().copied().filter(|id| wires.names.contains_key(id)).collect();
        Self { netlist, id, scope: &netlist[id], named, printed, expressions: Expressions::new(netlist, wires) }
    }

    pub fn has_clock_port(&self) -> bool {
        let clocked = self.named.iter().any(|&id| self.netlist[id].op.is_state())
            || !self.scope.properties.is_empty()
            || self.netlist.children(self.id).any(|child| !self.clock_pins(child).is_empty());
        clocked && self.scope.clock.is_none()
    }

    pub fn text(&self) -> Text {
        let mut sections = vec![self.parameters(), self.registers(), self.child_outputs()];
        sections.extend(self.logic());
        sections
            .extend(self.scope.clock.map(|clock| code(1, &format!("wire clk = {};", self.expressions.value(clock)))));
        sections.extend(self.memories().map(|memory| self.memory(memory)));
        sections.extend(self.netlist.children(self.id).map(|child| self.instance(child)));
        sections.extend([self.clocked_block(), self.outputs(), self.unused(), self.properties()]);
        sections.extend(self.memories().map(contents));
        let sections = sections.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n");
        let header = layout::comment(&self.scope.doc).map(|line| line + "\n").collect::<String>();
        Text {
            header: if header.is_empty() { header } else { header + "\n" },
            body: format!("(\n{}\n);\n\n{}", self.ports().join("\n"), sections.format("\n")),
        }
    }

    fn name(&self, id: SignalId) -> &str {
        &self.expressions.wires.names[&id]
    }

    fn memories(&self) -> impl Iterator<Item = &'a Memory> {
        self.netlist.memories.iter().filter(|memory| memory.scope == self.id)
    }

    fn is_port(&self, id: SignalId) -> bool {
        self.scope.ports.iter().any(|port| port.inner == id)
    }

    /// The declaration of a signal, with `tail` after its name.
    fn row(&self, keyword: &str, id: SignalId, tail: &str) -> Row<'a> {
        let node = &self.netlist[id];
        let [sign, range] = sign_and_range(node.shape);
        Row {
            columns: vec![keyword.into(), sign, range],
            rest: format!("{}{tail}", self.name(id)),
            doc: node.doc.as_deref(),
        }
    }

    fn ports(&self) -> Lines {
        let clock =
            Row { columns: vec!["input  wire".into(), String::new(), String::new()], rest: "clk,".into(), doc: None };
        let ports = reset_first(self.scope)
            .map(|port| self.row(&format!("{:6} wire", <&str>::from(port.direction)), port.inner, ","));
        let mut rows = self.has_clock_port().then_some(clock).into_iter().chain(ports).collect_vec();
        rows.last_mut().map(|last| last.rest.pop());
        table(&rows)
    }

    fn parameters(&self) -> Lines {
        let constants = self.named.iter().sorted().filter(|&&id| matches!(self.netlist[id].op, Op::Const(_)));
        table(
            &constants
                .map(|&id| self.row("localparam", id, &format!(" = {};", self.expressions.definition(id))))
                .collect_vec(),
        )
    }

    fn registers(&self) -> Lines {
        let rows = self.named.iter().sorted().filter_map(|&id| match self.netlist[id].op {
            Op::Register { .. } => Some(self.row("reg", id, &format!(" = {};", zero(self.netlist[id].shape)))),
            Op::ReadData(_) => Some(self.row("reg", id, ";")),
            _ => None,
        });
        table(&rows.collect_vec())
    }

    fn child_outputs(&self) -> Lines {
        let wires = self
            .named
            .iter()
            .sorted()
            .filter(|&&id| self.expressions.wires.from_ports.contains(&id) && !self.is_port(id));
        table(&wires.map(|&id| self.row("wire", id, ";")).collect_vec())
    }

    /// The wires and case tables, each after those that it reads.
    fn logic(&self) -> Vec<Lines> {
        let computed = self.named.iter().copied().filter(|&id| {
            let op = &self.netlist[id].op;
            !(op.is_state()
                || matches!(op, Op::Const(_))
                || self.expressions.wires.from_ports.contains(&id)
                || self.is_port(id))
        });
        let (mut sections, mut rows) = (Vec::new(), Vec::new());
        for id in computed {
            if let Op::Select { index, options } = &self.netlist[id].op {
                sections.extend([table(&std::mem::take(&mut rows)), self.case_table(id, *index, options)]);
            } else {
                rows.push(self.row("wire", id, &format!(" = {};", self.expressions.definition(id))));
            }
        }
        sections.push(table(&rows));
        sections
    }

    fn case_table(&self, id: SignalId, index: SignalId, options: &[SignalId]) -> Lines {
        let (&default, listed) = options.split_last().expect("a select has options");
        let arm = |label: String, option| {
            code(3, &format!("{label}: {} = {};", self.name(id), self.expressions.value(option)))
        };
        let is_rom = options.iter().all(|&option| matches!(self.netlist[option].op, Op::Const(_)));
        let style = if is_rom { "(* rom_style = \"logic\" *) " } else { "" };
        let mut lines = table(&[self.row("reg", id, ";")]);
        lines.extend(code(1, "always @*"));
        lines.extend(code(2, &format!("{style}case ({})", self.expressions.value(index))));
        for (&option, _) in
            listed.iter().zip(0..).unique_by(|(option, _)| **option).filter(|(option, _)| **option != default)
        {
            let codes = listed.iter().positions(|&other| other == option);
            lines.extend(arm(codes.map(|code| literal(&code.into(), self.netlist[index].shape)).join(", "), option));
        }
        lines.extend(arm("default".into(), default));
        lines.extend(code(2, "endcase"));
        lines
    }

    fn memory(&self, memory: &Memory) -> Lines {
        let Memory { name, read, .. } = memory;
        let value = |id| self.expressions.value(id);
        let guarded = |enable: SignalId, action: String| match &self.netlist[enable].op {
            Op::Const(bit) if bit.bit(0) => code(2, &action),
            _ => code(2, &format!("if ({}) {action}", value(enable))),
        };
        let attributes =
            if memory.write.is_some() { "ram_style = \"block\", no_rw_check" } else { "rom_style = \"block\"" };
        let declaration =
            ["reg".into()].into_iter().chain(sign_and_range(memory.shape)).filter(|word| !word.is_empty()).join(" ");
        let mut lines =
            layout::comment(memory.doc.as_deref().unwrap_or("")).map(|line| format!("{INDENT}{line}")).collect_vec();
        lines.extend(code(1, &format!("(* {attributes} *)")));
        lines.extend(code(1, &format!("{declaration} {name} [0:{}];", memory.contents.len() - 1)));
        lines.extend(code(1, "always @(posedge clk) begin"));
        if let Some(write) = memory.write {
            lines.extend(guarded(
                write.enable,
                format!("{name}[{}] <= {};", self.expressions.index(write.address), value(write.data)),
            ));
        }
        lines.extend(guarded(
            read.enable,
            format!("{} <= {name}[{}];", self.name(read.data), self.expressions.index(read.address)),
        ));
        lines.extend(code(1, "end"));
        // Block RAM has no initial read data, and synthesis would spend logic on giving it some.
        lines.push("`ifndef SYNTHESIS".into());
        lines.extend(code(1, &format!("initial {} = {};", self.name(read.data), zero(memory.shape))));
        lines.push("`endif".into());
        lines
    }

    fn clock_pins(&self, child: ScopeId) -> Vec<&str> {
        match &self.netlist[child].primitive {
            Some(primitive) => primitive.clock_pins.iter().map(String::as_str).collect(),
            None => self.printed[&child].has_clock_port.then_some("clk").into_iter().collect(),
        }
    }

    fn instance(&self, id: ScopeId) -> Lines {
        let child = &self.netlist[id];
        let mut lines = Vec::new();
        let opening = match &child.primitive {
            Some(primitive) if !primitive.parameters.is_empty() => {
                lines.extend(code(1, &format!("{} #(", primitive.cell)));
                lines.extend(connections(
                    primitive.parameters.iter().map(|(name, value)| (name.as_str(), value.clone())).collect(),
                ));
                ")"
            }
            Some(primitive) => &primitive.cell,
            None => &self.printed[&id].module,
        };
        let clocks = self.clock_pins(id).into_iter().map(|pin| (pin, "clk".to_owned()));
        let ports = reset_first(child).map(|port| {
            let outer = port.outer.expect("a child's ports are connected");
            let output = port.direction == Direction::Output;
            (
                port.name.as_str(),
                if output { self.name(outer).to_owned() } else { self.expressions.value(outer).to_string() },
            )
        });
        lines.extend(code(1, &format!("{opening} {} (", child.instance)));
        lines.extend(connections(clocks.chain(ports).collect()));
        lines.extend(code(1, ");"));
        lines
    }

    fn clocked_block(&self) -> Lines {
        let body = self.block(2, &self.scope.statements);
        if body.is_empty() { body } else { [code(1, "always @(posedge clk) begin"), body, code(1, "end")].concat() }
    }

    fn block(&self, depth: usize, block: &[Statement]) -> Lines {
        let value = |id: &SignalId| self.expressions.value(*id);
        let mut lines = Lines::new();
        for statement in &block.iter().cloned().coalesce(joined).collect_vec() {
            match statement {
                Statement::Assign { register, value } => lines.extend(code(depth, &self.assignment(*register, *value))),
                Statement::Comment(text) => {
                    lines.extend((!lines.is_empty()).then(String::new));
                    lines.extend(layout::comment(text).map(|line| INDENT.repeat(depth) + &line));
                }
                Statement::If { arms, otherwise } => {
                    for (index, (condition, body)) in arms.iter().enumerate() {
                        let lead = if index == 0 { "" } else { "else " };
                        lines.extend(self.arm(depth, &format!("{lead}if ({})", value(condition)), body));
                    }
                    if !otherwise.is_empty() {
                        lines.extend(self.arm(depth, "else", otherwise));
                    }
                }
                Statement::Case { subject, arms } => {
                    lines.extend(code(depth, &format!("case ({})", value(subject))));
                    lines.extend(
                        arms.iter().flat_map(|(code, body)| self.arm(depth + 1, &format!("{}:", value(code)), body)),
                    );
                    if arms.len() < 1 << self.netlist[*subject].shape.width {
                        lines.extend(code(depth + 1, "default: ;"));
                    }
                    lines.extend(code(depth, "endcase"));
                }
            }
        }
        lines
    }

    fn arm(&self, depth: usize, head: &str, body: &[Statement]) -> Lines {
        match *body {
            [] => code(depth, &format!("{head} ;")),
            [Statement::Assign { register, value }] => {
                code(depth, &format!("{head} {}", self.assignment(register, value)))
            }
            _ => [code(depth, &format!("{head} begin")), self.block(depth + 1, body), code(depth, "end")].concat(),
        }
    }

    fn assignment(&self, register: SignalId, value: SignalId) -> String {
        format!("{} <= {};", self.name(register), self.expressions.value(value))
    }

    fn outputs(&self) -> Lines {
        let outputs = self.scope.ports.iter().filter(|port| port.direction == Direction::Output).collect_vec();
        let width = outputs.iter().map(|port| port.name.len()).max().unwrap_or(0);
        let assign = |port: &&Port| {
            code(1, &format!("assign {:width$} = {};", port.name, self.expressions.definition(port.inner)))
        };
        outputs.iter().flat_map(assign).collect()
    }

    /// Tells lint that the bits which nothing reads are meant to be so. It must follow everything that reads.
    fn unused(&self) -> Lines {
        let is_output =
            |id| self.scope.ports.iter().any(|port| port.inner == id && port.direction == Direction::Output);
        let unread = self
            .named
            .iter()
            .sorted()
            .filter(|&&id| !is_output(id))
            .flat_map(|&id| self.expressions.unread(id))
            .join(", ");
        if unread.is_empty() { Vec::new() } else { code(1, &format!("wire unused = &{{1'b0, {unread}}};")) }
    }

    fn properties(&self) -> Lines {
        let check =
            |&(kind, holds): &(_, _)| code(2, &format!("{} ({});", <&str>::from(kind), self.expressions.value(holds)));
        let checks = self.expressions.unseen(|| self.scope.properties.iter().flat_map(check).collect_vec());
        let block = [
            vec!["`ifdef FORMAL".into()],
            code(1, "always @(posedge clk) begin"),
            checks,
            code(1, "end"),
            vec!["`endif".into()],
        ];
        if self.scope.properties.is_empty() { Vec::new() } else { block.concat() }
    }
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

fn reset_first(scope: &Scope) -> impl Iterator<Item = &Port> {
    scope.ports.iter().sorted_by_key(|port| port.name != "rst")
}

fn sign_and_range(shape: Shape) -> [String; 2] {
    [
        if shape.signed { "signed".into() } else { String::new() },
        if shape.width > 1 { format!("[{}:0]", shape.width - 1) } else { String::new() },
    ]
}

fn zero(shape: Shape) -> String {
    literal(&0u8.into(), shape).to_string()
}

fn connections(pairs: Vec<(&str, String)>) -> Lines {
    let width = pairs.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let comma = |index: usize| if index + 1 < pairs.len() { "," } else { "" };
    pairs
        .iter()
        .enumerate()
        .flat_map(|(index, (name, value))| code(2, &format!(".{name:width$} ({value}){}", comma(index))))
        .collect()
}

/// A memory's contents at power-up.
fn contents(memory: &Memory) -> Lines {
    let Memory { name, shape, contents, .. } = memory;
    let last = contents.len() - 1;
    if contents.iter().all(|&word| word == 0) {
        let clear = format!(
            "for (word_index = {last}; word_index >= 0; word_index = word_index - 1) {name}[word_index] = {};",
            zero(*shape)
        );
        return [
            code(1, &format!("initial begin : clear_{name}")),
            code(2, "integer word_index;"),
            code(2, &clear),
            code(1, "end"),
        ]
        .concat();
    }
    let (places, digits) = (last.to_string().len(), shape.width.div_ceil(4) as usize);
    let words = contents
        .iter()
        .enumerate()
        .map(|(at, word)| format!("{name}[{at:places$}] = {}'h{word:0digits$x};", shape.width))
        .collect_vec();
    let per_line = 1 << ((WIDTH - 4) / (words[0].len() + 1)).max(1).ilog2();
    // Yosys takes time in the square of a block's length.
    let block = |words: &[String]| {
        let rows = words.chunks(per_line).map(|row| INDENT.repeat(2) + &row.join(" "));
        code(1, "initial begin").into_iter().chain(rows).chain(code(1, "end")).collect_vec()
    };
    words.chunks(256).flat_map(block).collect()
}
