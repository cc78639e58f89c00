//! The tape: what a stretch of cycles does to the data, as straight-line steps on lanes.

use std::sync::Arc;

use crate::circuit::{Binary, Word};

/// A word across all instances.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The same in each.
    Known(i32),
    /// A [`Slot`] of the tape before, or else the result of a step of the one being recorded.
    Lanes(u32),
}

/// Where a block keeps a word of each of its instances.
pub type Slot = u32;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Fill(i32),
    /// 32 bits of an input beat, from bit `low` up.
    Input {
        beat: u32,
        low: u32,
    },
    Binary(Binary, Slot, Slot),
    /// With a constant on the right.
    With(Binary, Slot, i32),
    /// `base + factor × k`, the step that most of a network's cycles come to.
    Accumulate {
        base: Slot,
        factor: Slot,
        k: i32,
    },
    Mux {
        select: Slot,
        high: Slot,
        low: Slot,
    },
    Gather {
        table: u32,
        index: Slot,
    },
    /// The next 32 bits of the answer.
    Output(Slot),
    /// Adds a bit to a counter.
    Count {
        counter: u32,
        bit: Slot,
    },
    /// A memory is misused if the bit is set.
    Check(Slot),
}

impl Step {
    fn visit(&mut self, f: impl FnMut(&mut Slot)) {
        match self {
            Self::Fill(_) | Self::Input { .. } => {}
            Self::With(_, a, _) | Self::Gather { index: a, .. } => [a].into_iter().for_each(f),
            Self::Output(a) | Self::Count { bit: a, .. } | Self::Check(a) => [a].into_iter().for_each(f),
            Self::Binary(_, a, b) | Self::Accumulate { base: a, factor: b, .. } => [a, b].into_iter().for_each(f),
            Self::Mux { select, high, low } => [select, high, low].into_iter().for_each(f),
        }
    }

    fn has_effect(self) -> bool {
        matches!(self, Self::Output(_) | Self::Count { .. } | Self::Check(_))
    }
}

/// A tape that is ready to play. It finds the slots as the one before left them.
#[derive(Default)]
pub struct Tape {
    /// Each step, beside the slot for its result.
    pub steps: Vec<(Slot, Step)>,
    pub slots: usize,
    /// Their lengths are powers of two.
    pub tables: Vec<Arc<[i32]>>,
}

/// A tape being recorded. Until it is cut, operands are the numbers in [`Term::Lanes`].
#[derive(Default)]
pub struct Draft {
    steps: Vec<Step>,
    /// The slots of the tape before. The steps' results are numbered on from here.
    carried: u32,
    tables: Vec<Arc<[i32]>>,
}

impl Draft {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub fn push(&mut self, step: Step) -> Term {
        self.steps.push(step);
        Term::Lanes(self.carried + self.steps.len() as u32 - 1)
    }

    /// A term as an operand.
    pub fn lanes(&mut self, term: Term) -> Slot {
        match term {
            Term::Lanes(number) => number,
            Term::Known(word) => {
                self.steps.push(Step::Fill(word));
                self.carried + self.steps.len() as u32 - 1
            }
        }
    }

    #[inline]
    pub fn binary(&mut self, op: Binary, a: Term, b: Term) -> Term {
        use Binary::*;
        match (a, b) {
            (Term::Known(a), Term::Known(b)) => Term::Known(i32::apply(op, a, b)),
            (Term::Known(k), Term::Lanes(a)) if op.commutes() => self.with(op, a, k),
            (Term::Lanes(a), Term::Known(k)) => self.with(op, a, k),
            (Term::Lanes(a), Term::Lanes(b)) if op == Add => match [a, b].map(|number| self.step_of(number)) {
                [_, Some(Step::With(Mul, factor, k))] => self.push(Step::Accumulate { base: a, factor, k }),
                [Some(Step::With(Mul, factor, k)), _] => self.push(Step::Accumulate { base: b, factor, k }),
                _ => self.push(Step::Binary(op, a, b)),
            },
            (a, Term::Lanes(b)) => {
                let a = self.lanes(a);
                self.push(Step::Binary(op, a, b))
            }
        }
    }

    #[inline]
    fn with(&mut self, op: Binary, a: Slot, k: i32) -> Term {
        use Binary::*;
        match (op, k) {
            (Or | Xor | Add | Sub | Shl | Shr | Sar, 0) | (Mul, 1) | (And, -1) => Term::Lanes(a),
            (And | Mul | MulHigh | Below, 0) | (Or, -1) => Term::Known(k),
            _ => self.push(Step::With(op, a, k)),
        }
    }

    fn step_of(&self, number: u32) -> Option<Step> {
        Some(self.steps[number.checked_sub(self.carried)? as usize])
    }

    pub fn mux(&mut self, select: Term, high: Term, low: Term) -> Term {
        match select {
            Term::Known(0) => low,
            Term::Lanes(select) if high != low => {
                let (high, low) = (self.lanes(high), self.lanes(low));
                self.push(Step::Mux { select, high, low })
            }
            _ => high,
        }
    }

    pub fn gather(&mut self, words: &Arc<[i32]>, index: Slot) -> Term {
        let table = self.tables.iter().rposition(|table| Arc::ptr_eq(table, words)).unwrap_or_else(|| {
            self.tables.push(words.clone());
            self.tables.len() - 1
        });
        self.push(Step::Gather { table: table as u32, index })
    }

    /// Ends the tape: drops the steps that reach neither an effect nor one of the terms that `kept` visits, gives the
    /// rest as few slots as will do, and renumbers the kept terms for the next tape.
    pub fn cut(&mut self, tape: &mut Tape, mut kept: impl FnMut(&mut dyn FnMut(&mut u32))) {
        const UNUSED: u32 = 0;
        let carried = self.carried as usize;
        // For each number, one more than the index of the last step that needs it.
        let mut last_use = vec![UNUSED; carried + self.steps.len()];
        kept(&mut |&mut number| last_use[number as usize] = u32::MAX);
        for (at, step) in self.steps.iter_mut().enumerate().rev() {
            if last_use[carried + at] != UNUSED || step.has_effect() {
                step.visit(|&mut number| last_use[number as usize] = last_use[number as usize].max(at as u32 + 1));
            }
        }

        let mut slot_of: Vec<Slot> = (0..last_use.len() as Slot).collect();
        let mut free: Vec<Slot> = (0..self.carried).filter(|&slot| last_use[slot as usize] == UNUSED).collect();
        tape.steps.clear();
        tape.tables = std::mem::take(&mut self.tables);
        for (at, mut step) in self.steps.drain(..).enumerate() {
            if last_use[carried + at] == UNUSED && !step.has_effect() {
                continue;
            }
            step.visit(|operand| {
                let number = std::mem::replace(operand, slot_of[*operand as usize]) as usize;
                if last_use[number] == at as u32 + 1 {
                    last_use[number] = UNUSED;
                    free.push(*operand);
                }
            });
            let slot = if step.has_effect() { Some(0) } else { free.pop() }.unwrap_or_else(|| {
                self.carried += 1;
                self.carried - 1
            });
            slot_of[carried + at] = slot;
            tape.steps.push((slot, step));
        }
        tape.slots = self.carried as usize;
        kept(&mut |number| *number = slot_of[*number as usize]);
    }
}
