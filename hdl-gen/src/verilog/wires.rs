//! Decides which signals of a module get a wire of their own, and what it is called.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::build::names::Names;
use crate::ir::{BinaryOp, Direction, Netlist, Op, ScopeId, Shape, SignalId, Statement};

/// An expression with more leaves than this is too long to inline.
const MAX_INLINE_LEAVES: usize = 12;

/// An expression that is used twice is repeated if it has at most this many leaves and no arithmetic.
const MAX_REPEATED_LEAVES: usize = 3;

/// The identifiers of one module.
pub struct Wires {
    /// The identifier of each signal that is not inlined. Several signals may share one.
    pub names: HashMap<SignalId, String>,
    /// Signals that only pass another on, and the one that they stand for.
    pub aliases: HashMap<SignalId, SignalId>,
    /// The signals that come from ports of this module or of its children.
    pub from_ports: HashSet<SignalId>,
}

impl Wires {
    /// `signals` are those of `scope`, in settling order.
    pub fn new(netlist: &Netlist, scope: ScopeId, signals: &[SignalId]) -> Self {
        let ports = |scope: ScopeId, output: bool| {
            netlist[scope].ports.iter().filter(move |port| (port.direction == Direction::Output) == output)
        };
        let from_children = netlist.children(scope).flat_map(|child| ports(child, true)).filter_map(|port| port.outer);
        let from_ports: HashSet<_> = ports(scope, false).map(|port| port.inner).chain(from_children).collect();
        let mut wires = Self { names: HashMap::new(), aliases: HashMap::new(), from_ports };

        let mut taken = Names::default();
        let memories = netlist.memories.iter().filter(|memory| memory.scope == scope).map(|memory| &memory.name);
        let instances = netlist.children(scope).map(|child| &netlist[child].instance);
        let authors = signals.iter().filter_map(|&id| netlist[id].name.as_ref());
        authors.chain(memories).chain(instances).for_each(|name| _ = taken.take(name));

        for &id in signals {
            match (&netlist[id].name, &netlist[id].op) {
                (Some(name), _) => _ = wires.names.insert(id, name.clone()),
                (None, &Op::Wire(source)) => _ = wires.aliases.insert(id, wires.resolve(source)),
                (None, _) => {}
            }
        }
        let uses = wires.uses(netlist, scope, signals);
        let mut leaves = HashMap::new();
        for &id in signals {
            let Some(usage) = uses.get(&id).filter(|_| !wires.names.contains_key(&id)) else { continue };
            let (node, operands) = (&netlist[id], wires.operands(netlist, id));
            let is_case = matches!(node.op, Op::Select { .. }) && wires.indexed_word(netlist, id).is_none();
            let size = operands.iter().dedup().map(|operand| leaves.get(operand).unwrap_or(&1)).sum::<usize>().max(1);
            let needs_wire = match node.op {
                Op::Const(_) => false,
                Op::Select { .. } if !is_case => usage.indexed,
                Op::Select { .. } | Op::Binary(BinaryOp::Mul, ..) => true,
                Op::Binary(BinaryOp::Shr, ..) if node.shape.signed => true,
                Op::Binary(BinaryOp::Add | BinaryOp::Sub, ..) if usage.count > 1 => true,
                _ => usage.indexed || size > if usage.count > 1 { MAX_REPEATED_LEAVES } else { MAX_INLINE_LEAVES },
            };
            let has_readers_name = usage.count == 1 && usage.is_whole_value && !usage.indexed && !is_case;
            if needs_wire && !has_readers_name {
                let role = if usage.is_next_value { "d" } else { role(&node.op) };
                wires.names.insert(id, taken.fresh(&format!("{}_{role}", usage.user), ""));
            } else {
                leaves.insert(id, size);
            }
        }
        wires
    }

    /// The signal that `id` stands for.
    pub fn resolve(&self, id: SignalId) -> SignalId {
        self.aliases.get(&id).copied().unwrap_or(id)
    }

    /// If a select picks among all the bits of one identifier in order, that signal.
    pub fn indexed_word(&self, netlist: &Netlist, id: SignalId) -> Option<SignalId> {
        let Op::Select { index, ref options } = netlist[id].op else { return None };
        let Op::Slice { source: word, .. } = netlist[options[0]].op else { return None };
        let is_bit = |(low, &option): (u32, &SignalId)| netlist[option].op == Op::Slice { source: word, low };
        let is_whole = [1 << netlist[index].shape.width, netlist[word].shape.width as usize] == [options.len(); 2];
        let is_plain = netlist[id].shape == Shape::BIT && netlist[word].name.is_some();
        (is_plain && is_whole && (0..).zip(options).all(is_bit)).then_some(word)
    }

    fn operands(&self, netlist: &Netlist, id: SignalId) -> Vec<SignalId> {
        let operands = match (&netlist[id].op, self.indexed_word(netlist, id)) {
            _ if self.from_ports.contains(&id) => Vec::new(),
            (&Op::Select { index, .. }, Some(word)) => vec![word, index],
            (op, _) => op.operands(),
        };
        operands.into_iter().map(|operand| self.resolve(operand)).collect()
    }

    /// How each signal that the module's text needs is used.
    fn uses<'a>(&self, netlist: &'a Netlist, scope: ScopeId, signals: &[SignalId]) -> HashMap<SignalId, Usage<'a>> {
        let mut uses: HashMap<SignalId, Usage> = HashMap::new();
        let note = |uses: &mut HashMap<_, _>, id: SignalId, user: &'a str, indexed: bool, is_whole_value: bool| {
            let first = Usage { count: 0, indexed, is_whole_value, is_next_value: false, user };
            let usage = uses.entry(self.resolve(id)).or_insert(first);
            *usage = Usage { count: usage.count + 1, indexed: usage.indexed || indexed, user, ..*usage };
        };
        let stem = |id: SignalId| netlist[id].name.as_deref().map(without_suffix);
        let mut root = |id: SignalId, user: &'a str| note(&mut uses, id, user, false, false);

        let mut assigned = Vec::new();
        each_value(&netlist[scope].statements, &mut |value, register, is_assigned| {
            assigned.extend(is_assigned.then(|| self.resolve(value)));
            root(value, register.and_then(stem).unwrap_or("when"))
        });
        netlist[scope]
            .properties
            .iter()
            .map(|&(_, holds)| holds)
            .chain(netlist[scope].clock)
            .for_each(|id| root(id, "check"));
        for port in netlist.children(scope).flat_map(|child| &netlist[child].ports) {
            port.outer.into_iter().for_each(|outer| root(outer, without_suffix(&port.name)));
        }
        for memory in netlist.memories.iter().filter(|memory| memory.scope == scope) {
            let accesses = [memory.read].into_iter().chain(memory.write);
            accesses
                .flat_map(|access| [access.enable, access.address, access.data])
                .for_each(|id| root(id, &memory.name));
        }
        for &id in signals.iter().rev() {
            let Some(user) = stem(id).or(uses.get(&id).map(|usage| usage.user)) else { continue };
            let indexed = match netlist[id].op {
                Op::Slice { .. } => true,
                Op::Extend(source) => netlist[source].shape.signed && !self.is_slice(netlist, source),
                _ => false,
            };
            let mut operands = self.operands(netlist, id);
            operands.dedup();
            let is_whole_value = matches!(netlist[id].op, Op::Wire(_));
            operands.into_iter().for_each(|operand| note(&mut uses, operand, user, indexed, is_whole_value));
        }
        for value in assigned {
            uses.entry(value).and_modify(|usage| usage.is_next_value = usage.count == 1);
        }
        uses
    }

    fn is_slice(&self, netlist: &Netlist, id: SignalId) -> bool {
        matches!(netlist[self.resolve(id)].op, Op::Slice { .. })
    }
}

#[derive(Clone, Copy)]
struct Usage<'a> {
    count: usize,
    /// Some of its bits are picked out, which Verilog can do only to an identifier.
    indexed: bool,
    /// It is all that a named wire is given.
    is_whole_value: bool,
    /// It is all that a register is given, and nothing else reads it.
    is_next_value: bool,
    /// A named signal that it feeds.
    user: &'a str,
}

/// Calls `f` on each value and condition, with a register that it is for, and whether that takes it.
fn each_value(block: &[Statement], f: &mut impl FnMut(SignalId, Option<SignalId>, bool)) {
    for statement in block {
        match statement {
            &Statement::Assign { register, value } => f(value, Some(register), true),
            Statement::If { arms, .. } | Statement::Case { arms, .. } => {
                for (guard, body) in arms {
                    let first = body.iter().find_map(|statement| match *statement {
                        Statement::Assign { register, .. } => Some(register),
                        _ => None,
                    });
                    f(*guard, first, false);
                    each_value(body, f);
                }
            }
            Statement::Comment(_) => {}
        }
        if let Statement::If { otherwise, .. } = statement {
            each_value(otherwise, f);
        }
    }
}

fn without_suffix(name: &str) -> &str {
    ["_q", "_i", "_o"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

/// A word for what an operator gives.
fn role(op: &Op) -> &'static str {
    match op {
        Op::Binary(BinaryOp::Add, ..) => "sum",
        Op::Binary(BinaryOp::Sub, ..) => "difference",
        Op::Binary(BinaryOp::Mul, ..) => "product",
        Op::Binary(BinaryOp::Shl | BinaryOp::Shr, ..) => "shifted",
        Op::Binary(BinaryOp::Eq | BinaryOp::Lt, ..) | Op::Reduce(..) => "test",
        Op::Mux { .. } | Op::Select { .. } => "choice",
        Op::Concat(_) | Op::Slice { .. } | Op::Extend(_) => "bits",
        _ => "term",
    }
}
