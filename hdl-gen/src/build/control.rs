//! Conditions, state machines and counters, and how they become each register's enable and next value.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use strum::VariantArray;

use super::names::identifier;
use super::{Module, Signal};
use crate::ir::{Meaning, Op, Shape, SignalId, Statement};

impl<'a> Module<'a> {
    /// Makes the [`next`](Signal::next) calls in `body` apply only in cycles where `condition` is high.
    #[track_caller]
    pub fn when(self, condition: Signal<'a>, body: impl FnOnce()) -> Branches<'a> {
        self.push(Statement::If { arms: Vec::new(), otherwise: Vec::new() });
        let index = self.draft().scope(self.scope).statements.len() - 1;
        Branches { module: self, index }.or_when(condition, body)
    }

    /// Starts a paragraph of statements, under a comment unless `text` is empty.
    pub fn comment(self, text: impl Into<String>) {
        self.push(Statement::Comment(text.into()));
    }

    /// A state machine over an enum that derives `strum`'s `VariantArray` and `IntoStaticStr`. It resets to the first
    /// variant.
    #[track_caller]
    pub fn fsm<S: Copy + PartialEq + VariantArray + Into<&'static str>>(self, name: &str) -> Fsm<'a, S> {
        let shape = Shape::index(S::VARIANTS.len());
        let names: Vec<String> = S::VARIANTS.iter().map(|&state| snake_case(state.into()).to_uppercase()).collect();
        let first = self.parameter(&names[0], 0, shape);
        for (code, name) in names.iter().enumerate().skip(1) {
            self.parameter(name, code, shape);
        }
        let state = self.reg(name, shape).reset(first);
        self.draft().node(state.id).meaning = Some(Meaning::States(names));
        Fsm { state, first: first.id, states: PhantomData }
    }

    /// Counts from 0 to `count - 1` and round again, one for each cycle in which `step` is high. It resets to 0.
    #[track_caller]
    pub fn counter(self, name: &str, count: usize, step: Signal<'a>) -> Counter<'a> {
        let value = self.reg(name, Shape::index(count)).reset(0);
        let is_last = value.eq(count - 1).named(&format!("{name}_is_last"));
        let wraps_by_itself = count == 1 << value.width();
        let next = if wraps_by_itself { value.wrapping_add(1) } else { is_last.mux(0, value.wrapping_add(1)) };
        self.when(step, || value.next(next));
        Counter { value, is_last }
    }

    pub(super) fn push(self, statement: Statement) {
        self.draft().scope(self.scope).statements.push(statement);
    }

    /// The statements that `body` makes.
    fn block(self, body: impl FnOnce()) -> Vec<Statement> {
        let outer = std::mem::take(&mut self.draft().scope(self.scope).statements);
        self.draft().scopes[self.scope.index()].enclosing.push(outer);
        body();
        let mut draft = self.draft();
        let outer = draft.scopes[self.scope.index()].enclosing.pop().expect("pushed above");
        std::mem::replace(&mut draft.scope(self.scope).statements, outer)
    }

    /// Ends the module: adds the reset as its last statement, and gives each register its enable and next value.
    pub(super) fn close(self) {
        if self.draft().scope(self.scope).embedded {
            return self.close_instance();
        }
        let resets = std::mem::take(&mut self.draft().scopes[self.scope.index()].reset_values);
        if !resets.is_empty() {
            let assign = |(register, value)| self.push(Statement::Assign { register, value });
            self.comment("");
            self.when(self.reset(), || resets.into_iter().for_each(assign));
        }
        let statements = std::mem::take(&mut self.draft().scope(self.scope).statements);
        let statements = self.decided(statements);
        for (register, Update { enable, value }) in self.updates(&statements) {
            self.draft().node(register).op = Op::Register { enable: enable.id, next: value.id };
        }
        self.draft().scope(self.scope).statements = statements;
    }

    /// A block without the arms that can never run, or the conditions that always hold.
    fn decided(self, block: Vec<Statement>) -> Vec<Statement> {
        let inside =
            |arms: Vec<(SignalId, Vec<Statement>)>| arms.into_iter().map(|(guard, body)| (guard, self.decided(body)));
        let known = |guard: SignalId| self.signal(guard).constant_value().map(|bit| bit.bit(0));
        let decide = |statement| match statement {
            Statement::If { arms, otherwise } => {
                let mut arms: Vec<_> = inside(arms).filter(|&(guard, _)| known(guard) != Some(false)).collect();
                let always = arms.iter().position(|&(guard, _)| known(guard) == Some(true));
                let otherwise =
                    always.map_or_else(|| self.decided(otherwise), |at| arms.split_off(at).swap_remove(0).1);
                if arms.is_empty() { otherwise } else { vec![Statement::If { arms, otherwise }] }
            }
            Statement::Case { subject, arms } => vec![Statement::Case { subject, arms: inside(arms).collect() }],
            plain => vec![plain],
        };
        block.into_iter().flat_map(decide).collect()
    }

    /// What a block of statements does to each register that it assigns.
    fn updates(self, block: &[Statement]) -> Updates<'a> {
        let mut updates = Updates::new();
        for statement in block {
            let later = match statement {
                &Statement::Assign { register, value } => {
                    Updates::from([(register, Update { enable: self.bit(true), value: self.signal(value) })])
                }
                Statement::If { arms, otherwise } => {
                    arms.iter().rfold(self.updates(otherwise), |rest, (guard, body)| {
                        either(self.signal(*guard), self.updates(body), rest)
                    })
                }
                Statement::Case { subject, arms } => arms.iter().rfold(Updates::new(), |rest, (code, body)| {
                    either(self.signal(*subject).eq(self.signal(*code)), self.updates(body), rest)
                }),
                Statement::Comment(_) => continue,
            };
            for (register, later) in later {
                let merged = updates.get(&register).map_or(later, |earlier| Update {
                    enable: earlier.enable | later.enable,
                    value: later.enable.mux(later.value, earlier.value),
                });
                updates.insert(register, merged);
            }
        }
        updates
    }
}

#[derive(Clone, Copy)]
struct Update<'a> {
    enable: Signal<'a>,
    value: Signal<'a>,
}

type Updates<'a> = BTreeMap<SignalId, Update<'a>>;

/// The updates of `taken` if `condition` is high, else those of `rest`.
fn either<'a>(condition: Signal<'a>, taken: Updates<'a>, mut rest: Updates<'a>) -> Updates<'a> {
    let mut updates = Updates::new();
    for (register, Update { enable, value }) in taken {
        let update = match rest.remove(&register) {
            Some(other) => {
                Update { enable: condition.mux(enable, other.enable), value: condition.mux(value, other.value) }
            }
            None => Update { enable: condition & enable, value },
        };
        updates.insert(register, update);
    }
    updates.extend(
        rest.into_iter().map(|(register, other)| (register, Update { enable: !condition & other.enable, ..other })),
    );
    updates
}

fn snake_case(camel: &str) -> String {
    identifier(&camel.chars().flat_map(|c| [c.is_uppercase().then_some('_'), Some(c)]).flatten().collect::<String>())
}

/// A [`when`](Module::when) that can take more arms.
pub struct Branches<'a> {
    module: Module<'a>,
    index: usize,
}

impl<'a> Branches<'a> {
    /// An arm for when no earlier one runs and `condition` is high.
    #[track_caller]
    pub fn or_when(self, condition: Signal<'a>, body: impl FnOnce()) -> Self {
        let arm = (self.module.bit(condition).id, self.module.block(body));
        if let Statement::If { arms, .. } = &mut self.module.draft().scope(self.module.scope).statements[self.index] {
            arms.push(arm);
        }
        self
    }

    /// An arm for when no other runs.
    pub fn otherwise(self, body: impl FnOnce()) {
        let body = self.module.block(body);
        if let Statement::If { otherwise, .. } =
            &mut self.module.draft().scope(self.module.scope).statements[self.index]
        {
            *otherwise = body;
        }
    }
}

/// A register that holds one of the variants of `S`.
#[derive(Clone, Copy)]
pub struct Fsm<'a, S> {
    /// The register.
    pub state: Signal<'a>,
    /// The first variant's constant. The others' follow it.
    first: SignalId,
    states: PhantomData<S>,
}

impl<'a, S: Copy + PartialEq + VariantArray> Fsm<'a, S> {
    /// Whether it is in `state`.
    #[track_caller]
    pub fn is(self, state: S) -> Signal<'a> {
        self.state.eq(self.code(state))
    }

    /// Moves to `state` at the clock edge.
    #[track_caller]
    pub fn goto(self, state: S) {
        self.state.next(self.code(state));
    }

    /// Says what happens in each state. Use a `match`, so that none is forgotten.
    pub fn cases(self, mut body: impl FnMut(S)) {
        let m = self.state.module;
        let arms = S::VARIANTS.iter().map(|&state| (self.code(state).id, m.block(|| body(state)))).collect();
        m.push(Statement::Case { subject: self.state.id, arms });
    }

    fn code(self, state: S) -> Signal<'a> {
        let index = S::VARIANTS.iter().position(|&variant| variant == state).expect("every variant is listed");
        self.state.module.signal(SignalId(self.first.0 + index as u32))
    }
}

/// See [`Module::counter`].
#[derive(Clone, Copy)]
pub struct Counter<'a> {
    /// The count, a register.
    pub value: Signal<'a>,
    /// High while the next step will wrap it to 0.
    pub is_last: Signal<'a>,
}
