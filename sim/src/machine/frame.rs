//! The loop around a program's cycles: counting them, choosing the code for each, and leaving.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, types};
use cranelift_frontend::FunctionBuilder;

use super::Program;
use super::emit::{Emitter, MEMORY, Pointers};
use super::jit::{Call, DONE, UNSETTLED};
use crate::circuit::{Effect, Id, Word};

/// Fills in the function that [`Compiled`](super::jit::Compiled) calls. It stops at any cycle in which `low` is 1, and
/// has a quicker loop for the cycles in which state keeps to `habits`.
pub fn function<W: Word>(code: &mut FunctionBuilder, program: &Program<W>, low: Option<Id>, habits: &[(Id, W)]) {
    let [entry, choose, general, quick, done] = [(); 5].map(|()| code.create_block());
    code.append_block_params_for_function_params(entry);
    code.switch_to_block(entry);
    let &[words, counters, call] = code.block_params(entry) else { unreachable!("the signature has three") };
    let pointers = Pointers { words, counters, call };
    let resume = if habits.is_empty() { choose } else { code.create_block() };
    let was_habitual = code.ins().load(types::I8, MEMORY, call, offset_of!(Call, was_habitual) as i32);
    code.ins().brif(was_habitual, resume, &[], choose, &[]);

    let low_assumed = Vec::from_iter(low.map(|low| (low, W::default())));
    let (circuit, places) = program.circuit.specialised(&program.effects, &low_assumed);
    let mut emitter = Emitter::new(code, &circuit, &program.offsets, pointers);
    emitter.code.switch_to_block(choose);
    emitter.choose(habits, if habits.is_empty() { general } else { quick }, general);
    emitter.code.switch_to_block(general);
    emitter.cycle(low.map(|low| places[low as usize]), done);
    emitter.code.ins().jump(choose, &[]);

    emitter.code.switch_to_block(done);
    let exports = program.exports.iter().copied().chain(program.reset).chain([program.circuit.status]);
    for id in exports.filter(|&id| program.circuit.is_logic(id)) {
        let value = emitter.value(places[id as usize]);
        emitter.store(id, value);
    }
    emitter.finish(DONE);

    if !habits.is_empty() {
        let (circuit, places) = program.circuit.specialised(&program.effects, &[habits, &low_assumed].concat());
        let mut emitter = Emitter::new(code, &circuit, &program.offsets, pointers);
        let changed_by = |effects: &[Effect]| -> (Vec<_>, Vec<_>) {
            habits.iter().partition(|&&(id, _)| effects.iter().any(|effect| effect.target() == Some(id)))
        };
        let ((changing, _), (_, inputs)) = (changed_by(&circuit.effects), changed_by(&program.effects));
        let done_quickly = emitter.code.create_block();
        emitter.code.switch_to_block(resume);
        emitter.choose(&inputs, quick, general);
        emitter.code.switch_to_block(quick);
        emitter.cycle(low.map(|low| places[low as usize]), done_quickly);
        emitter.choose(&changing, quick, general);

        code.switch_to_block(done_quickly);
        let yes = code.ins().iconst(types::I8, 1);
        code.ins().store(MEMORY, yes, call, offset_of!(Call, is_habitual) as i32);
        code.ins().jump(done, &[]);
    }
    code.seal_all_blocks();
}

impl<W: Word> Emitter<'_, '_, W> {
    /// Goes to `quick` if these words of state have these values.
    fn choose(&mut self, habits: &[(Id, W)], quick: Block, general: Block) {
        let mut differences = Vec::new();
        for &(id, word) in habits {
            let value = self.load(id);
            let usual = (word != W::default()).then(|| self.constant(word));
            differences.push(usual.map_or(value, |usual| self.code.ins().bxor(value, usual)));
            if let [a, b] = differences[..] {
                differences = vec![self.code.ins().bor(a, b)];
            }
        }
        match differences.pop() {
            Some(broken) => self.code.ins().brif(broken, general, &[], quick, &[]),
            None => self.code.ins().jump(quick, &[]),
        };
    }

    /// One clock edge, unless it is time to leave.
    fn cycle(&mut self, low: Option<Id>, done: Block) {
        let call = self.pointers.call;
        self.scoped(|this| {
            if let Some(low) = low {
                let resetting = this.condition(low);
                this.return_if(resetting, UNSETTLED, None);
            }
            let left = this.code.ins().load(types::I64, MEMORY, call, offset_of!(Call, cycles) as i32);
            let finished = this.code.ins().icmp_imm_s(IntCC::Equal, left, 0);
            this.leave_if(finished, done);

            let status = this.value(this.circuit.status);
            let [mask, before] = [offset_of!(Call, mask), offset_of!(Call, before)]
                .map(|field| this.code.ins().load(this.word, MEMORY, call, field as i32));
            let watched = this.code.ins().band(status, mask);
            let changed = this.code.ins().icmp(IntCC::NotEqual, watched, before);
            this.leave_if(changed, done);
            this.edge();
        });
        let left = self.code.ins().load(types::I64, MEMORY, call, offset_of!(Call, cycles) as i32);
        let left = self.code.ins().iadd_imm_s(left, -1);
        self.code.ins().store(MEMORY, left, call, offset_of!(Call, cycles) as i32);
    }

    fn leave_if(&mut self, condition: cranelift_codegen::ir::Value, target: Block) {
        let next = self.code.create_block();
        self.code.ins().brif(condition, target, &[], next, &[]);
        self.code.switch_to_block(next);
    }
}
