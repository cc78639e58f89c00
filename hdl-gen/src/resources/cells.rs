//! Counts logic cells with a rough technology mapping: one greedy pass over the bits, in place of yosys's many.

use std::collections::HashMap;

use itertools::{Itertools, izip};

use super::Tiling;
use crate::ir::{BinaryOp, Direction, Memory, Netlist, Op, ReduceOp, ScopeId, SignalId};

/// The logic cells that `netlist` should pack into.
pub fn count(netlist: &Netlist) -> usize {
    let mut mapper = Mapper::new(netlist);
    for id in netlist.settling_order() {
        mapper.bits[id.index()] = mapper.map(id);
    }
    mapper.close_loops();
    let outputs = netlist.top().ports.iter().filter(|port| port.direction == Direction::Output).map(|port| port.inner);
    let roots = outputs.flat_map(|id| &mapper.bits[id.index()]).chain(mapper.hard_blocks.values());
    mapper.cells_behind(roots.copied().collect())
}

/// An index into [`Mapper::cells`].
type Bit = usize;
const ZERO: Bit = 0;
const ONE: Bit = 1;

/// What computes a bit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cell {
    /// Something outside the fabric, with the bits that it reads.
    Hard(Vec<Bit>),
    /// A function of at most four bits.
    Lut(Vec<Bit>),
    /// A step of a carry chain, with the LUT beside it. It reads two operand bits and the step before.
    Carry([Bit; 3]),
    /// A flip-flop: its data, its enable, and whatever resets it.
    Flop(Vec<Bit>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gate {
    Not,
    And,
    Or,
    Xor,
    Mux,
}

struct Mapper<'a> {
    netlist: &'a Netlist,
    cells: Vec<Cell>,
    /// Each signal's bits, the least significant first.
    bits: Vec<Vec<Bit>>,
    /// The gates made so far, so that each is made once.
    gates: HashMap<(Gate, Vec<Bit>), Bit>,
    /// For a gate that forces a constant: when, which, and its value otherwise. A flip-flop's reset can do its job.
    forced: HashMap<Bit, [Bit; 3]>,
    /// A cell that stands for each primitive.
    hard_blocks: HashMap<ScopeId, Bit>,
    /// A cell that stands for the ports of each memory.
    memory_ports: Vec<(&'a Memory, Bit)>,
}

impl<'a> Mapper<'a> {
    fn new(netlist: &'a Netlist) -> Self {
        let mut mapper = Self {
            netlist,
            cells: vec![Cell::Hard(Vec::new()); 2],
            bits: vec![Vec::new(); netlist.nodes.len()],
            gates: HashMap::new(),
            forced: HashMap::new(),
            hard_blocks: HashMap::new(),
            memory_ports: Vec::new(),
        };
        for (id, _) in (0..).map(ScopeId).zip(&netlist.scopes).filter(|(_, scope)| scope.primitive.is_some()) {
            let block = mapper.add(Cell::Hard(Vec::new()));
            mapper.hard_blocks.insert(id, block);
        }
        mapper
    }

    fn add(&mut self, cell: Cell) -> Bit {
        self.cells.push(cell);
        self.cells.len() - 1
    }

    fn map(&mut self, id: SignalId) -> Vec<Bit> {
        let (node, netlist) = (&self.netlist[id], self.netlist);
        let width = node.shape.width as usize;
        if matches!(node.op, Op::Input | Op::Register { .. }) || netlist.primitive_of(node.scope).is_some() {
            return (0..width).map(|_| self.add(Cell::Hard(Vec::new()))).collect();
        }
        let operands = node.op.operands().iter().map(|id| self.bits[id.index()].clone()).collect_vec();
        let sign = |bits: &[Bit], signed: bool| if signed { bits[bits.len() - 1] } else { ZERO };
        match (&node.op, &operands[..]) {
            (Op::Const(value), _) => (0..width as u64).map(|bit| Bit::from(value.bit(bit))).collect(),
            (&Op::ReadData(memory), _) => self.read(&netlist.memories[memory]),
            (Op::Wire(_) | Op::Concat(_), parts) => parts.concat(),
            (Op::Slice { low, .. }, [source]) => source[*low as usize..][..width].to_vec(),
            (&Op::Extend(narrow), [bits]) => {
                bits.iter().copied().pad_using(width, |_| sign(bits, netlist[narrow].shape.signed)).collect()
            }
            (Op::Not(_), [bits]) => self.invert(bits),
            (Op::Mux { .. }, [select, high, low]) => self.choose(select[0], high, low),
            (Op::Select { .. }, [index, options @ ..]) => self.select(index, options),
            (Op::Reduce(ReduceOp::And, _), [bits]) => vec![self.reduce(Gate::And, bits.clone())],
            (Op::Reduce(ReduceOp::Or, _), [bits]) => vec![self.reduce(Gate::Or, bits.clone())],
            (Op::Reduce(ReduceOp::Xor, _), [bits]) => vec![self.reduce(Gate::Xor, bits.clone())],
            (&Op::Binary(op, ..), [a, b]) => self.binary(op, a, b, sign(a, node.shape.signed)),
            _ => unreachable!("an operator has the operands that it names"),
        }
    }

    /// The read data of a memory: its banks, and the logic that chooses between them.
    fn read(&mut self, memory: &'a Memory) -> Vec<Bit> {
        let (banks, stored) = (Tiling::of(memory).banks, memory.stored_bits());
        let ports = self.add(Cell::Hard(Vec::new()));
        self.memory_ports.push((memory, ports));
        let bank = (0..banks.next_power_of_two().ilog2()).map(|_| self.add(Cell::Flop(vec![ports]))).collect_vec();
        let mut bit = |at: u32| match stored >> at & 1 {
            0 => (memory.contents[0] >> at & 1) as Bit,
            _ => self.add(Cell::Hard(vec![ports])),
        };
        let words = (0..banks).map(|_| (0..memory.shape.width).map(&mut bit).collect()).collect_vec();
        self.select(&bank, &words)
    }

    fn binary(&mut self, op: BinaryOp, a: &[Bit], b: &[Bit], sign: Bit) -> Vec<Bit> {
        let mut bitwise = |gate| izip!(a, b).map(|(&a, &b)| self.gate(gate, &[a, b])).collect_vec();
        match op {
            BinaryOp::And => bitwise(Gate::And),
            BinaryOp::Or => bitwise(Gate::Or),
            BinaryOp::Xor => bitwise(Gate::Xor),
            BinaryOp::Eq => {
                let differences = bitwise(Gate::Xor);
                let differ = self.reduce(Gate::Or, differences);
                self.invert(&[differ])
            }
            BinaryOp::Add => self.sum(a, b, ZERO),
            BinaryOp::Sub | BinaryOp::Lt => {
                let inverted = self.invert(b);
                let difference = self.sum(a, &inverted, ONE);
                if op == BinaryOp::Sub { difference } else { self.invert(&difference[a.len() - 1..]) }
            }
            BinaryOp::Mul => b.iter().enumerate().fold(vec![ZERO; a.len()], |total, (place, &digit)| {
                let row = a[..a.len() - place].iter().map(|&bit| self.gate(Gate::And, &[bit, digit])).collect_vec();
                self.sum(&total, &[vec![ZERO; place], row].concat(), ZERO)
            }),
            BinaryOp::Shl | BinaryOp::Shr => b.iter().enumerate().fold(a.to_vec(), |bits, (stage, &select)| {
                let moved = |at: usize| match op {
                    BinaryOp::Shl => at.checked_sub(1 << stage).map_or(ZERO, |from| bits[from]),
                    _ => bits.get(at + (1 << stage)).copied().unwrap_or(sign),
                };
                self.choose(select, &(0..bits.len()).map(moved).collect_vec(), &bits)
            }),
        }
    }

    fn sum(&mut self, a: &[Bit], b: &[Bit], mut carry: Bit) -> Vec<Bit> {
        let step = |(&a, &b): (&Bit, &Bit)| match [a, b, carry] {
            // Where two of the three are the same constant, that is the carry and the third is the sum.
            [same @ (ZERO | ONE), twin, third]
            | [same @ (ZERO | ONE), third, twin]
            | [third, same @ (ZERO | ONE), twin]
                if same == twin =>
            {
                carry = same;
                third
            }
            inputs => {
                carry = self.add(Cell::Carry(inputs));
                carry
            }
        };
        izip!(a, b).map(step).collect()
    }

    fn invert(&mut self, bits: &[Bit]) -> Vec<Bit> {
        bits.iter().map(|&bit| self.gate(Gate::Not, &[bit])).collect()
    }

    fn choose(&mut self, select: Bit, high: &[Bit], low: &[Bit]) -> Vec<Bit> {
        izip!(high, low).map(|(&high, &low)| self.gate(Gate::Mux, &[select, high, low])).collect()
    }

    fn select(&mut self, index: &[Bit], options: &[Vec<Bit>]) -> Vec<Bit> {
        let Some((&top, rest)) = index.split_last().filter(|_| options.len() > 1) else { return options[0].clone() };
        let half = 1 << rest.len();
        let low = self.select(rest, &options[..half.min(options.len())]);
        let high = self.select(rest, &options[half.min(options.len() - 1)..]);
        self.choose(top, &high, &low)
    }

    fn reduce(&mut self, gate: Gate, mut bits: Vec<Bit>) -> Bit {
        while bits.len() > 1 {
            let fold = |four: &[Bit]| four[1..].iter().fold(four[0], |folded, &bit| self.gate(gate, &[folded, bit]));
            bits = bits.chunks(4).map(fold).collect();
        }
        bits[0]
    }

    fn gate(&mut self, gate: Gate, operands: &[Bit]) -> Bit {
        match (gate, operands) {
            (Gate::Not, &[constant @ (ZERO | ONE)]) => return constant ^ 1,
            (Gate::And, [ZERO, _] | [_, ZERO]) => return ZERO,
            (Gate::Or, [ONE, _] | [_, ONE]) => return ONE,
            (Gate::And, &[ONE, bit] | &[bit, ONE])
            | (Gate::Or | Gate::Xor, &[ZERO, bit] | &[bit, ZERO])
            | (Gate::Mux, &[ONE, bit, _] | &[ZERO, _, bit] | &[bit, ONE, ZERO]) => return bit,
            (Gate::Xor, &[ONE, bit] | &[bit, ONE]) | (Gate::Mux, &[bit, ZERO, ONE]) => {
                return self.gate(Gate::Not, &[bit]);
            }
            (Gate::And | Gate::Or, &[a, b]) | (Gate::Mux, &[_, a, b]) if a == b => return a,
            _ => {}
        }
        let key = (gate, operands.to_vec());
        if let Some(&made) = self.gates.get(&key) {
            return made;
        }
        let lut = self.add(Cell::Lut(self.cover(operands)));
        if let (Gate::Mux, &[select, value @ (ZERO | ONE), otherwise] | &[select, otherwise, value @ (ZERO | ONE)]) =
            (gate, operands)
        {
            self.forced.insert(lut, [select, value, otherwise]);
        }
        self.gates.insert(key, lut);
        lut
    }

    /// The inputs of a LUT that takes in as many of its operands' own LUTs as it has room for.
    fn cover(&self, operands: &[Bit]) -> Vec<Bit> {
        let inputs = |&operand: &Bit| match &self.cells[operand] {
            Cell::Lut(inputs) => inputs.clone(),
            _ => vec![operand],
        };
        let operands = operands.iter().filter(|&&bit| bit > ONE).sorted_by_key(|bit| inputs(bit).len()).collect_vec();
        let absorbing = |count: usize| {
            let (absorbed, kept) = operands.split_at(count);
            absorbed.iter().flat_map(|bit| inputs(bit)).chain(kept.iter().map(|&&bit| bit)).unique().collect_vec()
        };
        (0..=operands.len()).rev().map(absorbing).find(|cover| cover.len() <= 4).expect("at most three operands")
    }

    /// Gives the flip-flops, memories and primitives their inputs, now that every signal has its bits.
    fn close_loops(&mut self) {
        let netlist = self.netlist;
        let bits_of =
            |ids: Vec<SignalId>| Cell::Hard(ids.iter().flat_map(|id| self.bits[id.index()].clone()).collect());
        for (&scope, &block) in &self.hard_blocks {
            let inputs = netlist[scope].ports.iter().filter(|port| port.direction == Direction::Input);
            self.cells[block] = bits_of(inputs.filter_map(|port| port.outer).collect());
        }
        for &(memory, ports) in &self.memory_ports {
            let write = memory.write.iter().flat_map(|write| [write.enable, write.address, write.data]);
            self.cells[ports] = bits_of(write.chain([memory.read.enable, memory.read.address]).collect());
        }
        let mut flops = HashMap::new();
        for (id, node) in netlist.signals().filter(|(_, node)| netlist.primitive_of(node.scope).is_none()) {
            let Op::Register { enable, next } = node.op else { continue };
            for (&flop, &next) in izip!(&self.bits[id.index()], &self.bits[next.index()]) {
                let mut inputs = vec![next, self.bits[enable.index()][0]];
                let reset_value = self.forced.get(&next).map(|gate| gate[1]);
                while let Some(&[reset, _, data]) =
                    self.forced.get(&inputs[0]).filter(|gate| Some(gate[1]) == reset_value)
                {
                    inputs[0] = data;
                    inputs.push(reset);
                }
                // Synthesis drops a flip-flop that stays zero, and merges twins.
                self.cells[flop] = match *flops.entry(inputs.clone()).or_insert(flop) {
                    _ if next == ZERO => Cell::Hard(Vec::new()),
                    first if first == flop => Cell::Flop(inputs),
                    first => Cell::Hard(vec![first]),
                };
            }
        }
    }

    /// The logic cells that `roots` depend on. A flip-flop shares the cell of a LUT that nothing else reads, and so
    /// does a gate that fits beside the sum that only it reads.
    fn cells_behind(&self, mut pending: Vec<Bit>) -> usize {
        let mut readers = vec![0; self.cells.len()];
        while let Some(bit) = pending.pop() {
            readers[bit] += 1;
            if readers[bit] == 1 {
                pending.extend(match &self.cells[bit] {
                    Cell::Hard(inputs) | Cell::Lut(inputs) | Cell::Flop(inputs) => &inputs[..],
                    Cell::Carry(inputs) => inputs,
                });
            }
        }
        let live = || self.cells.iter().zip(&readers).filter(|(_, readers)| **readers > 0).map(|(cell, _)| cell);
        let mut sum_readers = readers.clone();
        for cell in live() {
            if let &Cell::Carry([_, _, before]) = cell {
                sum_readers[before] -= 1;
            }
        }
        let is_private = |bit: Bit| sum_readers[bit] == 1;
        let joins_sum = |inputs: &[Bit], sum: Bit| match &self.cells[sum] {
            Cell::Carry(addends) if is_private(sum) => {
                inputs.iter().chain(addends).filter(|&&bit| bit > ONE && bit != sum).unique().count() <= 4
            }
            _ => false,
        };
        let own_cell = |cell: &&Cell| match cell {
            Cell::Hard(_) => false,
            Cell::Flop(inputs) => {
                !is_private(inputs[0]) || matches!(self.cells[inputs[0]], Cell::Hard(_) | Cell::Flop(_))
            }
            Cell::Lut(inputs) => !inputs.iter().any(|&input| joins_sum(inputs, input)),
            Cell::Carry(_) => true,
        };
        live().filter(own_cell).count()
    }
}
