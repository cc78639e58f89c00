//! Modules: their ports, children, wires and registers.

use std::cell::RefMut;
use std::panic::Location;

use num_bigint::BigInt;

use super::design::Draft;
use super::{Design, Signal, Value};
use crate::ir::{Direction, Op, Port, Primitive, Property, Scope, ScopeId, Shape, SignalId};

/// A module under construction. Its signals meet another module's only through ports.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    pub(super) design: &'a Design,
    pub(super) scope: ScopeId,
}

/// Hierarchy and ports.
impl<'a> Module<'a> {
    /// A module inside this one. `doc` heads its file.
    pub fn child(self, kind: &str, doc: impl Into<String>) -> Self {
        self.child_as(kind, kind, doc)
    }

    /// A child whose instance has a name of its own. Children of one kind that come out the same share one file.
    pub fn child_as(self, kind: &str, instance: &str, doc: impl Into<String>) -> Self {
        let mut draft = self.draft();
        let instance = draft.names(self.scope).fresh(&format!("u_{instance}"), "");
        let module = self.design.module_name(kind);
        let scope = Scope { module, instance, doc: doc.into(), parent: Some(self.scope), ..Scope::default() };
        self.at(draft.add_scope(scope))
    }

    /// A child that prints as an instance of a vendor `cell`, with its port names as given. What is built inside it is
    /// the cell's behaviour, which only the simulator sees.
    pub fn primitive(self, cell: &str, instance: &str, clock_pins: &[&str], parameters: &[(&str, String)]) -> Self {
        let child = self.child_as(cell, instance, "");
        self.draft().scope(child.scope).primitive = Some(Primitive {
            cell: cell.to_owned(),
            clock_pins: clock_pins.iter().map(|&pin| pin.to_owned()).collect(),
            parameters: parameters.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect(),
        });
        child
    }

    /// The module around this one.
    #[track_caller]
    pub fn parent(self) -> Self {
        let parent = self.draft().scope(self.scope).parent;
        self.require(parent.is_some(), || "the top module has no parent: use `pin_in` and `pin_out`".into());
        self.at(parent.unwrap_or(self.scope))
    }

    /// Brings a value of the parent in through the port `<name>_i`.
    #[track_caller]
    pub fn input(self, name: &str, value: impl Value<'a>) -> Signal<'a> {
        let outer = value.in_module(self.parent());
        let port =
            self.port(self.port_name(name, "_i"), Direction::Input, Op::Wire(outer.id), outer.shape(), Some(outer.id));
        let doc = outer.output_port().and_then(|source| self.draft().node(source).doc.clone());
        doc.map_or(port, |doc| port.doc(doc))
    }

    /// Sends a value out through the port `<name>_o`, and returns it as the parent sees it.
    #[track_caller]
    pub fn output(self, name: &str, value: impl Value<'a>) -> Signal<'a> {
        let value = value.in_module(self);
        let inner = self.port(self.port_name(name, "_o"), Direction::Output, Op::Wire(value.id), value.shape(), None);
        let outer = self.outside(name, inner);
        self.draft().scope(self.scope).ports.last_mut().expect("just added").outer = Some(outer.id);
        outer
    }

    /// An input of the top module, with exactly this name.
    #[track_caller]
    pub fn pin_in(self, name: &str, shape: Shape) -> Signal<'a> {
        self.port(self.pin_name(name), Direction::Input, Op::Input, shape, None)
    }

    /// An output of the top module, with exactly this name.
    #[track_caller]
    pub fn pin_out(self, name: &str, value: impl Value<'a>) -> Signal<'a> {
        let value = value.in_module(self);
        self.port(self.pin_name(name), Direction::Output, Op::Wire(value.id), value.shape(), None)
    }

    /// A two-way pin of a board's outermost wrapper, to hand to an I/O primitive.
    #[track_caller]
    pub fn pad(self, name: &str) -> Signal<'a> {
        self.port(self.pin_name(name), Direction::InOut, Op::Input, Shape::BIT, None)
    }

    /// Clocks this module from one of its own signals. Only a board's outermost wrapper does this.
    #[track_caller]
    pub fn clock_from(self, clock: Signal<'a>) {
        let clock = self.bit(clock);
        self.draft().scope(self.scope).clock = Some(clock.id);
    }

    /// The synchronous reset, active high. Unless [`reset_from`](Self::reset_from) gave one, it is the port `rst`.
    #[track_caller]
    pub fn reset(self) -> Signal<'a> {
        let (known, parent) = {
            let draft = self.draft();
            (draft.scopes[self.scope.index()].reset, draft.netlist[self.scope].parent)
        };
        match (known, parent) {
            (Some(id), _) => self.signal(id),
            (None, Some(parent)) => self.reset_from(self.at(parent).reset()),
            (None, None) => self.reset_from(self.port("rst".into(), Direction::Input, Op::Input, Shape::BIT, None)),
        }
    }

    /// Takes the reset from a signal of this module or of its parent. Children follow it.
    #[track_caller]
    pub fn reset_from(self, mut reset: Signal<'a>) -> Signal<'a> {
        if reset.module.scope != self.scope {
            let outer = self.parent().bit(reset).id;
            reset = self.port("rst".into(), Direction::Input, Op::Wire(outer), Shape::BIT, Some(outer));
        }
        let earlier = self.draft().scopes[self.scope.index()].reset.replace(reset.id);
        self.require(earlier.is_none(), || "the reset is already in use: call `reset_from` first".into());
        reset
    }
}

/// Wires, registers and constants.
impl<'a> Module<'a> {
    /// A wire that can be read now and [`drive`](Signal::drive)n later.
    #[track_caller]
    pub fn wire(self, name: &str, shape: Shape) -> Signal<'a> {
        self.undriven(name, "", Op::Input, shape)
    }

    /// The register `<name>_q`. It holds unless a [`next`](Signal::next) runs, and has no reset until given one.
    #[track_caller]
    pub fn reg(self, name: &str, shape: Shape) -> Signal<'a> {
        let hold = self.constant(0, Shape::BIT).id;
        self.undriven(name, "_q", Op::Register { enable: hold, next: hold }, shape)
    }

    /// A register that takes `value` in every cycle, or in those of the enclosing [`when`](Self::when).
    #[track_caller]
    pub fn delay(self, name: &str, value: impl Value<'a>) -> Signal<'a> {
        let value = value.in_module(self);
        let register = self.reg(name, value.shape());
        register.next(value);
        register
    }

    /// A register that takes `value` when `enable` is high.
    #[track_caller]
    pub fn sample(self, name: &str, enable: Signal<'a>, value: impl Value<'a>) -> Signal<'a> {
        let value = value.in_module(self);
        let register = self.reg(name, value.shape());
        let value = register.assignable(value);
        self.when(enable, || register.next(value));
        register
    }

    /// A constant, which must fit `shape`.
    #[track_caller]
    pub fn constant(self, value: impl Into<BigInt>, shape: Shape) -> Signal<'a> {
        self.op(self.literal(&value.into(), shape), shape)
    }

    /// A constant that prints as a `localparam`.
    #[track_caller]
    pub fn parameter(self, name: &str, value: impl Into<BigInt>, shape: Shape) -> Signal<'a> {
        self.named_node(&name.to_uppercase(), "", self.literal(&value.into(), shape), shape)
    }

    /// Adds a formal property of a one-bit signal. It prints under `` `ifdef FORMAL ``.
    #[track_caller]
    pub fn property(self, kind: Property, holds: Signal<'a>) {
        let holds = self.bit(holds).id;
        self.draft().scope(self.scope).properties.push((kind, holds));
    }
}

impl<'a> Module<'a> {
    pub(super) fn draft(self) -> RefMut<'a, Draft> {
        self.design.draft.borrow_mut()
    }

    pub(super) fn at(self, scope: ScopeId) -> Self {
        Self { scope, ..self }
    }

    pub(super) fn signal(self, id: SignalId) -> Signal<'a> {
        Signal { module: self, id }
    }

    /// Records a mistake unless `holds`.
    #[track_caller]
    pub(super) fn require(self, holds: bool, mistake: impl FnOnce() -> String) {
        if !holds {
            let mistake = (Location::caller(), mistake());
            self.draft().mistakes.push(mistake);
        }
    }

    /// `value`, which must be one bit of this module.
    #[track_caller]
    pub(super) fn bit(self, value: impl Value<'a>) -> Signal<'a> {
        let value = value.in_module(self);
        self.require(value.width() == 1, || format!("one bit is needed here, but this is {}", value.shape()));
        value.wrap(Shape::BIT)
    }

    /// The node that computes `op`: an earlier one, if there is one.
    #[track_caller]
    pub(super) fn op(self, op: Op, shape: Shape) -> Signal<'a> {
        let mut draft = self.draft();
        let key = (self.scope, op, shape);
        if let Some(&id) = draft.shared.get(&key) {
            return self.signal(id);
        }
        let id = draft.add_node(self.scope, key.1.clone(), shape, None);
        draft.shared.insert(key, id);
        self.signal(id)
    }

    #[track_caller]
    pub(super) fn named_node(self, name: &str, suffix: &str, op: Op, shape: Shape) -> Signal<'a> {
        let mut draft = self.draft();
        let name = draft.names(self.scope).fresh(name, suffix);
        self.signal(draft.add_node(self.scope, op, shape, Some(name)))
    }

    #[track_caller]
    pub(super) fn undriven(self, name: &str, suffix: &str, op: Op, shape: Shape) -> Signal<'a> {
        let signal = self.named_node(name, suffix, op, shape);
        self.draft().undriven.insert(signal.id);
        signal
    }

    /// The parent's wire for an output port of this module.
    #[track_caller]
    pub(super) fn outside(self, name: &str, port: Signal<'a>) -> Signal<'a> {
        let instance = self.draft().scope(self.scope).instance.clone();
        let name = format!("{}_{}", instance.trim_start_matches("u_"), name.to_lowercase());
        self.parent().named_node(&name, "", Op::Wire(port.id), port.shape())
    }

    #[track_caller]
    fn literal(self, value: &BigInt, shape: Shape) -> Op {
        let fits = shape.width > 0 && (shape.least()..=shape.most()).contains(value);
        self.require(fits, || format!("{value} is not a {shape} value"));
        Op::Const(shape.bits_of(value))
    }

    #[track_caller]
    fn port(self, name: String, direction: Direction, op: Op, shape: Shape, outer: Option<SignalId>) -> Signal<'a> {
        let mut draft = self.draft();
        let inner = draft.add_node(self.scope, op, shape, Some(name.clone()));
        draft.scope(self.scope).ports.push(Port { name, direction, inner, outer });
        self.signal(inner)
    }

    fn port_name(self, name: &str, suffix: &str) -> String {
        let mut draft = self.draft();
        let suffix = if draft.scope(self.scope).primitive.is_some() { "" } else { suffix };
        draft.names(self.scope).fresh(name, suffix)
    }

    #[track_caller]
    fn pin_name(self, name: &str) -> String {
        let free = self.draft().names(self.scope).take(name);
        self.require(free, || format!("the name `{name}` is taken"));
        self.require(self.scope == ScopeId::TOP, || "only the top module has pins: use `input` and `output`".into());
        name.to_owned()
    }
}
