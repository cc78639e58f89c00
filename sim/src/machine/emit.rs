//! A program's cycle loop as Cranelift instructions.
//!
//! A word is computed where it is first needed, so logic behind a low enable or an unchosen arm is jumped over.

use std::collections::BTreeSet;
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, MemFlagsData, Type, Value, types};
use cranelift_frontend::FunctionBuilder;

use super::Program;
use super::jit::{Call, DONE, UNSETTLED};
use super::order::{self, Group};
use crate::circuit::{Action, Binary, Circuit, Id, Op, Word};

/// Logic is jumped over if it takes at least this many operations.
fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

/// Logic that several branches need is repeated in each, until the code has grown by this factor.
const MAX_GROWTH: usize = 4;

/// Branches nest at most this deep.
const MAX_DEPTH: usize = 24;

const MEMORY: MemFlagsData = MemFlagsData::trusted();

/// Fills in the function that [`Compiled`](super::jit::Compiled) calls.
pub fn function<'a, W: Word>(
    mut code: FunctionBuilder<'a>,
    program: &Program<W>,
    low: Option<Id>,
) -> FunctionBuilder<'a> {
    let (circuit, places) = program.circuit.specialised(&program.effects, low);
    let entry = code.create_block();
    code.append_block_params_for_function_params(entry);
    code.switch_to_block(entry);
    let &[words, counters, call] = code.block_params(entry) else { unreachable!("the signature has three") };
    let mut emitter = Emitter {
        circuit: &circuit,
        offsets: &program.offsets,
        code,
        word: Type::int(W::BITS as u16).expect("32 or 64"),
        words,
        counters,
        call,
        known: vec![None; circuit.ops.len()],
        learnt: Vec::new(),
        certain: vec![false; circuit.ops.len()],
        depth: 0,
        budget: MAX_GROWTH * circuit.ops.len(),
    };
    let exports = program.exports.iter().copied().chain(program.reset).chain([program.circuit.status]);
    let exports: Vec<_> =
        exports.filter(|&id| program.circuit.is_logic(id)).map(|id| (id, places[id as usize])).collect();
    emitter.cycle_loop(low.map(|low| places[low as usize]), &exports);
    emitter.code.seal_all_blocks();
    emitter.code
}

struct Emitter<'a, 'b, W> {
    circuit: &'b Circuit<W>,
    offsets: &'b [usize],
    code: FunctionBuilder<'a>,
    word: Type,
    /// The function's three pointers.
    words: Value,
    counters: Value,
    call: Value,
    /// The words that have been computed on every path to here, and the order in which they were.
    known: Vec<Option<Value>>,
    learnt: Vec<Id>,
    /// The words that every cycle needs.
    certain: Vec<bool>,
    depth: usize,
    /// How many more operations may be emitted before branching stops.
    budget: usize,
}

impl<W: Word> Emitter<'_, '_, W> {
    /// `exports` are pairs of where a word is stored and which word it is.
    fn cycle_loop(&mut self, low: Option<Id>, exports: &[(Id, Id)]) {
        let groups = order::groups(self.circuit);
        self.mark_certain(&groups);
        let [head, done] = [(); 2].map(|()| self.code.create_block());
        let cycles = self.field(offset_of!(Call, cycles));
        self.code.ins().jump(head, &[cycles.into()]);

        self.code.switch_to_block(head);
        let left = self.code.append_block_param(head, types::I64);
        self.code.ins().store(MEMORY, left, self.call, offset_of!(Call, cycles) as i32);
        if let Some(low) = low {
            let resetting = self.condition(low);
            self.return_if(resetting, UNSETTLED, None);
        }
        let finished = self.code.ins().icmp_imm_s(IntCC::Equal, left, 0);
        self.leave_if(finished, done);
        self.scoped(|this| {
            let status = this.value(this.circuit.status);
            let [mask, before] = [offset_of!(Call, mask), offset_of!(Call, before)]
                .map(|field| this.code.ins().load(this.word, MEMORY, this.call, field as i32));
            let watched = this.code.ins().band(status, mask);
            let changed = this.code.ins().icmp(IntCC::NotEqual, watched, before);
            this.leave_if(changed, done);
            groups.iter().for_each(|group| this.group(group));
        });
        let left = self.field(offset_of!(Call, cycles));
        let left = self.code.ins().iadd_imm_s(left, -1);
        self.code.ins().jump(head, &[left.into()]);

        self.code.switch_to_block(done);
        self.certain.fill(false);
        for &(place, id) in exports {
            let value = self.value(id);
            self.store(place, value);
        }
        self.finish(DONE);
    }

    fn mark_certain(&mut self, groups: &[Group]) {
        let always = groups
            .iter()
            .filter(|group| !self.circuit.is_logic(group.enable) && group.enable as usize >= self.circuit.state);
        let mut open: Vec<Id> = always.flat_map(|group| &group.effects).flat_map(|effect| effect.operands()).collect();
        open.extend(groups.iter().map(|group| group.enable).chain([self.circuit.status]));
        while let Some(id) = open.pop() {
            if !std::mem::replace(&mut self.certain[id as usize], true) {
                match self.circuit.op(id) {
                    Op::Mux { select, .. } => open.push(select),
                    op => open.extend(op.operands()),
                }
            }
        }
    }

    fn group(&mut self, group: &Group) {
        group.saved.iter().for_each(|&state| _ = self.value(state));
        if matches!(self.circuit.op(group.enable), Op::Const(_)) {
            return self.effects(group, None);
        }
        let needs: Vec<Id> = group.effects.iter().flat_map(|effect| effect.operands().split_off(1)).collect();
        let is_plain = |action| matches!(action, Action::Assign { .. } | Action::Count { .. });
        let logic = self.missing(&needs);
        if group.effects.iter().all(|effect| is_plain(effect.action))
            && logic.len() + 2 * group.effects.len() < knob("G", 4)
        {
            let enable = self.value(group.enable);
            return self.effects(group, Some(enable));
        }
        self.hoist(&needs, |this, id| this.budget > 0 && logic.contains(&id));
        let (skip, body) = (self.code.create_block(), self.code.create_block());
        self.branch(group.enable, body, skip);
        self.code.switch_to_block(body);
        self.scoped(|this| this.effects(group, None));
        self.code.ins().jump(skip, &[]);
        self.code.switch_to_block(skip);
    }

    /// Carries out a group's effects. With an `enable`, which only plain ones can have, it does so without a branch.
    fn effects(&mut self, group: &Group, enable: Option<Value>) {
        let mut updates = Vec::new();
        for effect in &group.effects {
            match effect.action {
                Action::Check { broken, address, fault } => {
                    let (address, broken) = (self.value(address), self.condition(broken));
                    self.return_if(broken, fault as i64, Some(address));
                }
                Action::Count { counter } => {
                    let count = self.code.ins().load(types::I64, MEMORY, self.counters, 8 * counter as i32);
                    let step = enable.unwrap_or_else(|| self.code.ins().iconst(types::I64, 1));
                    let step = self.widened(step);
                    let count = self.code.ins().iadd(count, step);
                    self.code.ins().store(MEMORY, count, self.counters, 8 * counter as i32);
                }
                Action::Assign { state, value } => {
                    let (value, old) = (self.value(value), enable.map(|enable| (enable, self.value(state))));
                    updates
                        .push((state, old.map_or(value, |(enable, old)| self.code.ins().select(enable, value, old))));
                }
                Action::Read { state, bank, address } => updates.push((state, self.look_up(bank, address))),
                Action::Write { bank, address, value } => {
                    let (value, (base, offset)) = (self.value(value), self.place_in(bank, address));
                    self.code.ins().store(MEMORY, value, base, offset);
                }
            }
        }
        updates.into_iter().for_each(|(state, value)| self.store(state, value));
    }

    fn value(&mut self, id: Id) -> Value {
        if let Some(value) = self.known[id as usize] {
            return value;
        }
        self.budget = self.budget.saturating_sub(self.circuit.is_logic(id).into());
        let value = match self.circuit.op(id) {
            Op::Const(word) => {
                return self.code.ins().iconst(self.word, word.into() & (u64::MAX >> (64 - W::BITS)) as i64);
            }
            Op::State => self.code.ins().load(self.word, MEMORY, self.words, Self::bytes(id as usize)),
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
        if exclusive.len() < knob("M", 5) || self.budget == 0 || self.depth >= MAX_DEPTH {
            let (high, low, select) = (self.value(high), self.value(low), self.condition(select));
            return self.code.ins().select(select, high, low);
        }
        self.hoist(&[high, low], |_, id| exclusive.contains(&id));
        let [if_high, if_low, join] = [(); 3].map(|()| self.code.create_block());
        self.branch(select, if_high, if_low);
        for (block, arm) in [(if_high, high), (if_low, low)] {
            self.code.switch_to_block(block);
            let value = self.scoped(|this| this.value(arm));
            self.code.ins().jump(join, &[BlockArg::Value(value)]);
        }
        self.code.switch_to_block(join);
        self.code.append_block_param(join, self.word)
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
    fn hoist(&mut self, roots: &[Id], deferred: impl Fn(&Self, Id) -> bool) {
        let (mut seen, mut open) = (BTreeSet::new(), roots.to_vec());
        while let Some(id) = open.pop() {
            if !self.circuit.is_logic(id) || !seen.insert(id) {
            } else if deferred(self, id) {
                open.extend(self.circuit.op(id).operands());
            } else {
                self.value(id);
            }
        }
    }

    /// Emits code that only some paths reach, and then forgets the words that it computed.
    fn scoped<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let learnt = self.learnt.len();
        self.depth += 1;
        let result = emit(self);
        self.depth -= 1;
        self.learnt.drain(learnt..).for_each(|id| self.known[id as usize] = None);
        result
    }

    /// A bit as something to branch on, which for a comparison needs no word.
    fn condition(&mut self, id: Id) -> Value {
        match (self.circuit.op(id), self.known[id as usize]) {
            (Op::Binary(op, a, b), None) if let Some(comparison) = comparison(op) => {
                let (a, b) = (self.value(a), self.value(b));
                self.code.ins().icmp(comparison, a, b)
            }
            _ => self.value(id),
        }
    }

    fn branch(&mut self, bit: Id, if_high: Block, if_low: Block) {
        let condition = self.condition(bit);
        self.code.ins().brif(condition, if_high, &[], if_low, &[]);
    }

    fn leave_if(&mut self, condition: Value, target: Block) {
        let next = self.code.create_block();
        self.code.ins().brif(condition, target, &[], next, &[]);
        self.code.switch_to_block(next);
    }

    fn return_if(&mut self, condition: Value, answer: i64, address: Option<Value>) {
        let (exit, next) = (self.code.create_block(), self.code.create_block());
        self.code.set_cold_block(exit);
        self.code.ins().brif(condition, exit, &[], next, &[]);
        self.code.switch_to_block(exit);
        if let Some(address) = address.map(|address| self.widened(address)) {
            self.code.ins().store(MEMORY, address, self.call, offset_of!(Call, address) as i32);
        }
        self.finish(answer);
        self.code.switch_to_block(next);
    }

    fn finish(&mut self, answer: i64) {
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
        (self.code.ins().iadd(self.words, bytes), Self::bytes(self.offsets[bank]))
    }

    fn widened(&mut self, value: Value) -> Value {
        if self.code.func.dfg.value_type(value) == types::I64 {
            value
        } else {
            self.code.ins().uextend(types::I64, value)
        }
    }

    fn store(&mut self, id: Id, value: Value) {
        self.code.ins().store(MEMORY, value, self.words, Self::bytes(id as usize));
    }

    fn field(&mut self, offset: usize) -> Value {
        self.code.ins().load(types::I64, MEMORY, self.call, offset as i32)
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
