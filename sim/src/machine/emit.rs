//! A clock edge as Cranelift instructions.
//!
//! A word is computed where it is first needed, so logic behind a low enable or an unchosen arm is jumped over.

use std::collections::BTreeSet;
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{BlockArg, InstBuilder, MemFlagsData, Type, Value, types};
use cranelift_frontend::FunctionBuilder;

use super::jit::Call;
use super::order::{self, Group};
use crate::circuit::{Action, Binary, Circuit, Effect, Id, Op, Word};

/// Logic is jumped over if it takes at least this many operations.
const WORTH_A_BRANCH: usize = 6;

/// A conjunction's operand is jumped over if it takes this many times the operations of the other, and one more.
const WORTH_A_GATE: usize = 4;

/// Logic that several branches need is repeated in each, until the code has grown by this factor.
const MAX_GROWTH: usize = 4;

/// Branches nest at most this deep.
const MAX_DEPTH: usize = 24;

pub const MEMORY: MemFlagsData = MemFlagsData::trusted();

/// The function's arguments.
#[derive(Clone, Copy)]
pub struct Pointers {
    pub words: Value,
    pub counters: Value,
    pub call: Value,
}

pub struct Emitter<'a, 'b, W> {
    pub code: &'b mut FunctionBuilder<'a>,
    pub circuit: &'b Circuit<W>,
    offsets: &'b [usize],
    pub word: Type,
    pub pointers: Pointers,
    /// The words that have been computed on every path to here, and the order in which they were.
    known: Vec<Option<Value>>,
    learnt: Vec<Id>,
    /// The words that every cycle needs.
    certain: Vec<bool>,
    depth: usize,
    /// How many more operations may be emitted before branching stops.
    budget: usize,
}

impl<'a, 'b, W: Word> Emitter<'a, 'b, W> {
    /// `offsets` are where the banks start among the words.
    pub fn new(
        code: &'b mut FunctionBuilder<'a>,
        circuit: &'b Circuit<W>,
        offsets: &'b [usize],
        pointers: Pointers,
    ) -> Self {
        let (word, count) = (Type::int(W::BITS as u16).expect("32 or 64"), circuit.ops.len());
        let (known, learnt, certain) = (vec![None; count], Vec::new(), vec![false; count]);
        Self { code, circuit, offsets, word, pointers, known, learnt, certain, depth: 0, budget: MAX_GROWTH * count }
    }

    /// Carries out all the circuit's effects.
    pub fn edge(&mut self) {
        let groups = order::groups(self.circuit);
        self.mark_certain();
        groups.iter().for_each(|group| self.group(group));
        self.certain.fill(false);
    }

    fn mark_certain(&mut self) {
        let needs = |effect: &Effect| match self.circuit.op(effect.enable) {
            Op::Const(_) => effect.operands(),
            _ => vec![effect.enable],
        };
        let mut open: Vec<Id> = self.circuit.effects.iter().flat_map(needs).collect();
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut self.certain[id as usize], true) {
                match self.circuit.op(id) {
                    Op::Mux { select, .. } => open.push(select),
                    Op::Binary(Binary::And, a, b) if self.circuit.is_bit(a) || self.circuit.is_bit(b) => {}
                    op => open.extend(op.operands()),
                }
            }
        }
    }

    fn group(&mut self, group: &Group) {
        let enable = group.effects[0].enable;
        group.saved.iter().for_each(|&state| _ = self.value(state));
        if matches!(self.circuit.op(enable), Op::Const(_)) {
            return self.effects(group, None);
        }
        let needs: Vec<Id> = group.effects.iter().flat_map(|effect| effect.operands().split_off(1)).collect();
        let is_plain = |action| matches!(action, Action::Assign { .. } | Action::Count { .. });
        let logic = self.missing(&needs);
        if group.effects.iter().all(|effect| is_plain(effect.action))
            && logic.len() + 2 * group.effects.len() < WORTH_A_BRANCH
        {
            let enable = self.value(enable);
            return self.effects(group, Some(enable));
        }
        let deferrable = self.budget > 0;
        self.hoist(&needs, |id| deferrable && logic.contains(&id));
        let (skip, body) = (self.code.create_block(), self.code.create_block());
        let enabled = self.condition(enable);
        self.code.ins().brif(enabled, body, &[], skip, &[]);
        self.code.switch_to_block(body);
        self.scoped(|this| this.effects(group, None));
        self.code.ins().jump(skip, &[]);
        self.code.switch_to_block(skip);
    }

    /// Carries out a group's effects. With an `enable`, which only plain ones can have, it does so without a branch.
    fn effects(&mut self, group: &Group, enable: Option<Value>) {
        let singly = group.effects.iter().map(|&effect| vec![effect]).collect();
        for Group { effects, saved } in order::ordered(self.circuit, singly) {
            saved.iter().for_each(|&state| _ = self.value(state));
            match effects[0].action {
                Action::Check { broken, address, fault } => {
                    let (address, broken) = (self.value(address), self.condition(broken));
                    self.return_if(broken, fault as i64, Some(address));
                }
                Action::Count { counter } => {
                    let count = self.code.ins().load(types::I64, MEMORY, self.pointers.counters, 8 * counter as i32);
                    let step = enable.unwrap_or_else(|| self.code.ins().iconst(types::I64, 1));
                    let step = self.widened(step);
                    let count = self.code.ins().iadd(count, step);
                    self.code.ins().store(MEMORY, count, self.pointers.counters, 8 * counter as i32);
                }
                Action::Assign { state, value } => {
                    let (value, old) = (self.value(value), enable.map(|enable| (enable, self.value(state))));
                    let value = old.map_or(value, |(enable, old)| self.code.ins().select(enable, value, old));
                    self.store(state, value);
                }
                Action::Read { state, bank, address } => {
                    let value = self.look_up(bank, address);
                    self.store(state, value);
                }
                Action::Write { bank, address, value } => {
                    let (value, (base, offset)) = (self.value(value), self.place_in(bank, address));
                    self.code.ins().store(MEMORY, value, base, offset);
                }
            }
        }
    }

    pub fn value(&mut self, id: Id) -> Value {
        if let Some(value) = self.known[id as usize] {
            return value;
        }
        self.budget = self.budget.saturating_sub(self.circuit.is_logic(id).into());
        let value = match self.circuit.op(id) {
            Op::Const(word) => return self.constant(word),
            Op::State => self.load(id),
            Op::Binary(Binary::And, a, b) if let Some((gate, gated)) = self.gate(a, b) => self.gated(gate, gated),
            Op::Binary(op, a, b) => self.binary(op, a, b),
            Op::Mux { select, high, low } => self.mux(select, high, low),
            Op::Table { bank, index } => self.look_up(bank as usize, index),
        };
        self.known[id as usize] = Some(value);
        self.learnt.push(id);
        value
    }

    fn binary(&mut self, op: Binary, left: Id, right: Id) -> Value {
        let (a, b) = (self.value(left), self.value(right));
        if let Some(comparison) = comparison(op) {
            let bit = self.code.ins().icmp(comparison, a, b);
            return self.code.ins().uextend(self.word, bit);
        }
        let ins = self.code.ins();
        match op {
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::Add => ins.iadd(a, b),
            Binary::Sub => ins.isub(a, b),
            Binary::Mul => ins.imul(a, b),
            Binary::MulHigh => ins.umulhi(a, b),
            Binary::Shl => ins.ishl(a, b),
            Binary::Shr => ins.ushr(a, b),
            Binary::Sar => ins.sshr(a, b),
            Binary::SignExtend => {
                let raised = ins.ishl(a, b);
                self.code.ins().sshr(raised, b)
            }
            Binary::Eq | Binary::Ne | Binary::Less | Binary::Below => unreachable!("these are comparisons"),
        }
    }

    fn mux(&mut self, select: Id, high: Id, low: Id) -> Value {
        let (for_high, for_low) = (self.missing(&[high]), self.missing(&[low]));
        let exclusive = &for_high ^ &for_low;
        if exclusive.len() < WORTH_A_BRANCH || !self.may_branch() {
            let (high, low, select) = (self.value(high), self.value(low), self.condition(select));
            return self.code.ins().select(select, high, low);
        }
        self.hoist(&[high, low], |id| exclusive.contains(&id));
        let select = self.condition(select);
        self.either(select, high, Some(low))
    }

    /// A conjunction's operands as a cheap word and a costly bit, if they are such.
    fn gate(&self, a: Id, b: Id) -> Option<(Id, Id)> {
        if !(self.circuit.is_bit(a) || self.circuit.is_bit(b)) || !self.may_branch() {
            return None;
        }
        let mut costs = [a, b].map(|id| (self.missing(&[id]).len(), id));
        costs.sort();
        let [(cheap, gate), (costly, gated)] = costs;
        let pays = costly >= WORTH_A_GATE * (cheap + 1) && costly >= 2 * WORTH_A_BRANCH;
        (pays && self.circuit.is_bit(gated)).then_some((gate, gated))
    }

    fn gated(&mut self, gate: Id, gated: Id) -> Value {
        let logic = self.missing(&[gated]);
        self.hoist(&[gated], |id| logic.contains(&id));
        let gate = self.value(gate);
        let bit = self.code.ins().band_imm_u(gate, 1);
        self.either(bit, gated, None)
    }

    /// Computes only the arm that `select` chooses. `low` is 0 if there is none.
    fn either(&mut self, select: Value, high: Id, low: Option<Id>) -> Value {
        let [if_high, if_low, join] = [(); 3].map(|()| self.code.create_block());
        self.code.ins().brif(select, if_high, &[], if_low, &[]);
        for (block, arm) in [(if_high, Some(high)), (if_low, low)] {
            self.code.switch_to_block(block);
            let value =
                self.scoped(|this| arm.map(|arm| this.value(arm)).unwrap_or_else(|| this.constant(W::default())));
            self.code.ins().jump(join, &[BlockArg::Value(value)]);
        }
        self.code.switch_to_block(join);
        self.code.append_block_param(join, self.word)
    }

    fn may_branch(&self) -> bool {
        self.budget > 0 && self.depth < MAX_DEPTH
    }

    /// The logic behind `roots` that is neither known nor needed anyway.
    fn missing(&self, roots: &[Id]) -> BTreeSet<Id> {
        let (mut missing, mut open) = (BTreeSet::new(), roots.to_vec());
        while let Some(id) = open.pop() {
            let is_missing =
                self.circuit.is_logic(id) && self.known[id as usize].is_none() && !self.certain[id as usize];
            if is_missing && missing.insert(id) {
                open.extend(self.circuit.op(id).operands());
            }
        }
        missing
    }

    /// Computes, ahead of a branch, the logic that `roots` need apart from what is to be `deferred` into it.
    fn hoist(&mut self, roots: &[Id], deferred: impl Fn(Id) -> bool) {
        let (mut seen, mut open) = (BTreeSet::new(), roots.to_vec());
        while let Some(id) = open.pop() {
            if !self.circuit.is_logic(id) || !seen.insert(id) {
            } else if deferred(id) {
                open.extend(self.circuit.op(id).operands());
            } else {
                self.value(id);
            }
        }
    }

    /// Emits code that only some paths reach, and then forgets the words that it computed.
    pub fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let learnt = self.learnt.len();
        self.depth += 1;
        let result = emit(self);
        self.depth -= 1;
        self.learnt.drain(learnt..).for_each(|id| self.known[id as usize] = None);
        result
    }

    /// A bit as something to branch on, which for a comparison needs no word.
    pub fn condition(&mut self, id: Id) -> Value {
        match (self.circuit.op(id), self.known[id as usize]) {
            (Op::Binary(op, a, b), None) if let Some(comparison) = comparison(op) => {
                let (a, b) = (self.value(a), self.value(b));
                self.code.ins().icmp(comparison, a, b)
            }
            _ => self.value(id),
        }
    }

    pub fn return_if(&mut self, condition: Value, answer: i64, address: Option<Value>) {
        let (exit, next) = (self.code.create_block(), self.code.create_block());
        self.code.set_cold_block(exit);
        self.code.ins().brif(condition, exit, &[], next, &[]);
        self.code.switch_to_block(exit);
        if let Some(address) = address.map(|address| self.widened(address)) {
            self.code.ins().store(MEMORY, address, self.pointers.call, offset_of!(Call, address) as i32);
        }
        self.finish(answer);
        self.code.switch_to_block(next);
    }

    pub fn finish(&mut self, answer: i64) {
        let answer = self.code.ins().iconst(types::I64, answer);
        self.code.ins().return_(&[answer]);
    }

    fn look_up(&mut self, bank: usize, index: Id) -> Value {
        let (base, offset) = self.place_in(bank, index);
        self.code.ins().load(self.word, MEMORY, base, offset)
    }

    /// Where a bank's word is. The mask keeps the code within the bank, whatever the circuit computes.
    fn place_in(&mut self, bank: usize, index: Id) -> (Value, i32) {
        let index = self.value(index);
        let index = self.code.ins().band_imm_u(index, (self.offsets[bank + 1] - self.offsets[bank] - 1) as i64);
        let index = self.widened(index);
        let bytes = self.code.ins().ishl_imm_u(index, i64::from(size_of::<W>().ilog2()));
        (self.code.ins().iadd(self.pointers.words, bytes), Self::bytes(self.offsets[bank]))
    }

    fn widened(&mut self, value: Value) -> Value {
        if self.code.func.dfg.value_type(value) == types::I64 {
            value
        } else {
            self.code.ins().uextend(types::I64, value)
        }
    }

    pub fn store(&mut self, id: Id, value: Value) {
        self.code.ins().store(MEMORY, value, self.pointers.words, Self::bytes(id as usize));
    }

    pub fn load(&mut self, id: Id) -> Value {
        self.code.ins().load(self.word, MEMORY, self.pointers.words, Self::bytes(id as usize))
    }

    pub fn constant(&mut self, word: W) -> Value {
        self.code.ins().iconst(self.word, word.into() & (u64::MAX >> (64 - W::BITS)) as i64)
    }

    fn bytes(words: usize) -> i32 {
        i32::try_from(words * size_of::<W>()).expect("no iCE40 design has 2 GiB of state")
    }
}

fn comparison(op: Binary) -> Option<IntCC> {
    match op {
        Binary::Eq => Some(IntCC::Equal),
        Binary::Ne => Some(IntCC::NotEqual),
        Binary::Less => Some(IntCC::SignedLessThan),
        Binary::Below => Some(IntCC::UnsignedLessThan),
        _ => None,
    }
}
