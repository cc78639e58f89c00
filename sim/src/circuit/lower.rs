//! From a netlist to a circuit.

use icelet_hdl::ir::{self, BinaryOp, Direction, Netlist, Node, ReduceOp, Shape, SignalId};

use super::graph::Graph;
use super::wide::{word_shape, words_in};
use super::{Action, Binary, Circuit, Effect, Id, Word, canonical};

impl<W: Word> Circuit<W> {
    /// Lowers `netlist`, with a counter for each of the one-bit signals `counted`.
    pub fn new(netlist: &Netlist, counted: &[SignalId]) -> Self {
        let mut lowering = Lowering {
            netlist,
            graph: Graph::default(),
            signals: vec![Vec::new(); netlist.nodes.len()],
            effects: Vec::new(),
            faults: Vec::new(),
        };
        for (id, node) in netlist.signals().filter(|(_, node)| node.op.is_state() || node.op == ir::Op::Input) {
            let words = (0..words_in::<W>(node.shape.width)).map(|word| word_shape::<W>(node.shape, word));
            lowering.signals[id.index()] = words.map(|shape| lowering.graph.state(shape)).collect();
        }
        let state = lowering.graph.ops.len();
        for id in netlist.settling_order() {
            if lowering.signals[id.index()].is_empty() {
                lowering.signals[id.index()] = lowering.logic(&netlist[id]);
            }
        }
        netlist.memories.iter().for_each(|memory| lowering.checks(memory));
        let ports = netlist.memories.iter().flat_map(|memory| [Some(memory.read), memory.write]);
        let counted: Vec<_> = ports.map(|port| Some(port?.enable)).chain(counted.iter().copied().map(Some)).collect();
        for (counter, signal) in counted.iter().enumerate() {
            signal.inspect(|&signal| lowering.effect(signal, Action::Count { counter }));
        }
        netlist.signals().for_each(|(id, node)| lowering.register(id, node));
        netlist.memories.iter().for_each(|memory| lowering.memory(memory));

        let (flags, status) = lowering.status();

        let Lowering { graph: Graph { ops, ranges, banks, .. }, signals, effects, faults, .. } = lowering;
        Self { ops, ranges, state, effects, banks, faults, counters: counted.len(), signals, flags, status }
    }
}

struct Lowering<'a, W> {
    netlist: &'a Netlist,
    graph: Graph<W>,
    signals: Vec<Vec<Id>>,
    effects: Vec<Effect>,
    faults: Vec<String>,
}

impl<W: Word> Lowering<'_, W> {
    fn words(&self, id: SignalId) -> Vec<Id> {
        self.signals[id.index()].clone()
    }

    /// A signal's words, extended above its width by `signed`.
    fn clean(&mut self, id: SignalId, signed: bool) -> Vec<Id> {
        self.graph.clean(&self.signals[id.index()], Shape { signed, ..self.netlist[id].shape })
    }

    /// A signal that fits a word, as an unsigned number.
    fn number(&mut self, id: SignalId) -> Id {
        self.clean(id, false)[0]
    }

    fn logic(&mut self, node: &Node) -> Vec<Id> {
        let (shape, count) = (node.shape, words_in::<W>(node.shape.width));
        match node.op {
            ir::Op::Const(ref bits) => {
                let word = |at: usize| (bits >> (at as u32 * W::BITS)).iter_u64_digits().next().unwrap_or(0) as i64;
                (0..count).map(|at| self.graph.constant(canonical(word(at), word_shape::<W>(shape, at)))).collect()
            }
            ir::Op::Wire(source) => self.words(source),
            ir::Op::Not(source) => {
                let ones = vec![self.graph.constant(-1); count];
                let ones = self.graph.clean(&ones, shape);
                self.graph.each(Binary::Xor, &self.words(source), &ones)
            }
            ir::Op::Binary(op, a, b) => self.binary(op, a, b, shape),
            ir::Op::Reduce(op, source) => vec![self.reduce(op, source)],
            ir::Op::Mux { select, high, low } => {
                let select = self.number(select);
                self.graph.mux_each(select, &self.words(high), &self.words(low))
            }
            ir::Op::Select { index, ref options } => {
                let (index, signals) = (self.number(index), &self.signals);
                let column = |at: usize| options.iter().map(|option| signals[option.index()][at]).collect::<Vec<_>>();
                (0..count).map(|at| self.graph.select(index, &column(at))).collect()
            }
            ir::Op::Slice { source, low } => {
                let spanned = &self.signals[source.index()][..words_in::<W>(low + shape.width)];
                self.graph.window(spanned, true, low.into(), count)
            }
            ir::Op::Concat(ref parts) => self.concatenate(parts, count),
            ir::Op::Extend(source) => {
                let signed = self.netlist[source].shape.signed;
                let source = self.clean(source, signed);
                self.graph.window(&source, signed, 0, count)
            }
            ir::Op::Input | ir::Op::Register { .. } | ir::Op::ReadData(_) => unreachable!("state has its words"),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: SignalId, right: SignalId, shape: Shape) -> Vec<Id> {
        let (a, b) = (self.words(left), self.words(right));
        match op {
            BinaryOp::And => self.graph.each(Binary::And, &a, &b),
            BinaryOp::Or => self.graph.each(Binary::Or, &a, &b),
            BinaryOp::Xor => self.graph.each(Binary::Xor, &a, &b),
            BinaryOp::Add => self.graph.ripple(Binary::Add, &a, &b),
            BinaryOp::Sub => self.graph.ripple(Binary::Sub, &a, &b),
            BinaryOp::Mul => self.graph.product(&a, &b),
            BinaryOp::Eq | BinaryOp::Lt => {
                let signed = self.netlist[left].shape.signed;
                let (a, b) = (self.clean(left, signed), self.clean(right, signed));
                vec![if op == BinaryOp::Eq { self.graph.equal(&a, &b) } else { self.graph.less(&a, &b, signed) }]
            }
            BinaryOp::Shl => {
                let amount = self.number(right);
                self.graph.shift(Binary::Shl, &a, amount)
            }
            BinaryOp::Shr => {
                let (a, amount) = (self.clean(left, shape.signed), self.number(right));
                self.graph.shift(if shape.signed { Binary::Sar } else { Binary::Shr }, &a, amount)
            }
        }
    }

    /// Takes a concatenation's parts one by one, which saves packing them.
    fn reduce(&mut self, op: ReduceOp, source: SignalId) -> Id {
        let Node { op: made, shape, .. } = &self.netlist[source];
        let (combine, parts) = match (op, made) {
            (_, &ir::Op::Wire(source)) => return self.reduce(op, source),
            (ReduceOp::And, ir::Op::Concat(parts)) => (Binary::And, parts),
            (ReduceOp::Or, ir::Op::Concat(parts)) => (Binary::Or, parts),
            _ => return self.graph.reduce(op, &self.words(source), shape.width),
        };
        let bits: Vec<Id> = parts.iter().map(|&part| self.reduce(op, part)).collect();
        self.graph.fold(combine, &bits)
    }

    fn concatenate(&mut self, parts: &[SignalId], count: usize) -> Vec<Id> {
        let (mut words, mut low) = (vec![self.graph.constant(0); count], 0);
        for (at, &part) in parts.iter().enumerate() {
            let bits = if at + 1 == parts.len() { self.words(part) } else { self.clean(part, false) };
            let high = low + self.netlist[part].shape.width;
            let spanned = &mut words[(low / W::BITS) as usize..words_in::<W>(high)];
            let placed = self.graph.window(&bits, false, -i64::from(low % W::BITS), spanned.len());
            spanned.copy_from_slice(&self.graph.each(Binary::Or, spanned, &placed));
            low = high;
        }
        words
    }

    /// Packs the first one-bit outputs into a word.
    fn status(&mut self) -> (Vec<SignalId>, Id) {
        let outputs = self.netlist.top().ports.iter().filter(|port| port.direction == Direction::Output);
        let flags = outputs.map(|port| port.inner).filter(|&id| self.netlist[id].shape.width == 1);
        let flags: Vec<_> = flags.take(W::BITS as usize).collect();
        let status = self.concatenate(&flags, 1)[0];
        (flags, status)
    }

    fn effect(&mut self, enable: SignalId, action: Action) {
        let enable = self.number(enable);
        if self.graph.constant_of(enable) != Some(0) {
            self.effects.push(Effect { enable, action });
        }
    }

    fn register(&mut self, id: SignalId, node: &Node) {
        let ir::Op::Register { enable, next } = node.op else { return };
        for (state, value) in self.words(id).into_iter().zip(self.clean(next, node.shape.signed)) {
            self.effect(enable, Action::Assign { state, value });
        }
    }

    fn memory(&mut self, memory: &ir::Memory) {
        for (at, state) in self.words(memory.read.data).into_iter().enumerate() {
            let (bank, shape) = (self.graph.banks.len(), word_shape::<W>(memory.shape, at));
            let word = |word: &u64| W::wrap(canonical((word >> (at as u32 * W::BITS)) as i64, shape));
            let mut contents: Vec<W> = memory.contents.iter().map(word).collect();
            contents.resize(1 << self.netlist[memory.read.address].shape.width, W::default());
            self.graph.banks.push(contents);

            let address = self.number(memory.read.address);
            self.effect(memory.read.enable, Action::Read { state, bank, address });
            if let Some(write) = memory.write {
                let (address, value) = (self.number(write.address), self.clean(write.data, shape.signed)[at]);
                self.effect(write.enable, Action::Write { bank, address, value });
            }
        }
    }

    fn checks(&mut self, memory: &ir::Memory) {
        let (name, depth) = (self.netlist.qualified(memory.scope, &memory.name), memory.contents.len());
        let last = self.graph.constant(depth as i64 - 1);
        for (port, verb) in [(Some(memory.read), "read"), (memory.write, "written")] {
            let Some(port) = port else { continue };
            let address = self.number(port.address);
            let beyond = self.graph.binary(Binary::Below, last, address);
            self.check(port, beyond, format!("memory `{name}` has {depth} words and is {verb} past its end"));
        }
        if let Some(write) = memory.write {
            let [reading, read, written] =
                [memory.read.enable, memory.read.address, write.address].map(|id| self.number(id));
            let same = self.graph.binary(Binary::Eq, read, written);
            let collides = self.graph.binary(Binary::And, reading, same);
            self.check(write, collides, format!("memory `{name}` is read and written in one cycle"));
        }
    }

    fn check(&mut self, port: ir::Access, broken: Id, fault: String) {
        if self.graph.constant_of(broken) != Some(0) {
            let address = self.number(port.address);
            self.effect(port.enable, Action::Check { broken, address, fault: self.faults.len() });
        }
        self.faults.push(fault);
    }
}
