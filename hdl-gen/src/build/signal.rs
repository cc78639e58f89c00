//! Signals: naming them, and connecting wires and registers.

use num_bigint::BigInt;

use super::Module;
use crate::ir::{Meaning, Op, Shape, SignalId, Statement};

/// A value in a [`Module`].
#[derive(Clone, Copy)]
pub struct Signal<'a> {
    pub(super) module: Module<'a>,
    pub(super) id: SignalId,
}

/// A signal, or a number that becomes a constant of the narrowest shape that holds it.
pub trait Value<'a> {
    /// It as a signal of `module`.
    #[track_caller]
    fn in_module(self, module: Module<'a>) -> Signal<'a>;
}

impl<'a> Value<'a> for Signal<'a> {
    fn in_module(self, module: Module<'a>) -> Signal<'a> {
        let at_home = self.module.scope == module.scope;
        module.require(at_home, || format!("{} belongs to another module: pass it through a port", self.described()));
        self
    }
}

macro_rules! numbers_are_values {
    ($($number:ty)*) => {$(
        impl<'a> Value<'a> for $number {
            fn in_module(self, module: Module<'a>) -> Signal<'a> {
                let value = BigInt::from(self);
                module.constant(value.clone(), Shape::of(value))
            }
        }
    )*};
}
numbers_are_values!(bool u8 u16 i32 u32 i64 u64 usize BigInt);

impl<'a> Signal<'a> {
    /// Its place in the finished netlist.
    pub fn id(self) -> SignalId {
        self.id
    }

    /// The module that it belongs to.
    pub fn module(self) -> Module<'a> {
        self.module
    }

    /// Its width and signedness.
    pub fn shape(self) -> Shape {
        self.module.draft().node(self.id).shape
    }

    /// Its width.
    pub fn width(self) -> u32 {
        self.shape().width
    }

    /// Gives it a name in the Verilog and in waveforms. Name what a reader would want to see; the rest is inlined.
    #[track_caller]
    pub fn named(self, name: &str) -> Self {
        if self.is_named() || self.constant_value().is_some() {
            // Two names for the same bits of a word each show where those are.
            let op = Some(self.operator()).filter(|op| matches!(op, Op::Slice { .. })).unwrap_or(Op::Wire(self.id));
            return self.module.named_node(name, "", op, self.shape());
        }
        let mut draft = self.module.draft();
        let name = draft.names(self.module.scope).fresh(name, "");
        draft.node(self.id).name = Some(name);
        self
    }

    /// Puts a comment on its declaration. That of a child's output also goes on the child's port, and on any
    /// [`input`](Module::input) that it then feeds.
    pub fn doc(self, text: impl Into<String>) -> Self {
        let (text, port) = (text.into(), self.output_port());
        [self.id].into_iter().chain(port).for_each(|id| self.module.draft().node(id).doc = Some(text.clone()));
        self
    }

    /// Says that it stands for `scale` times its value, so that waveforms can show the real number.
    pub fn scaled(self, scale: f64) -> Self {
        self.module.draft().node(self.id).meaning = Some(Meaning::Fixed(scale));
        self
    }

    /// Connects a [`wire`](Module::wire), once. The value must fit it. A wire with no [`doc`](Self::doc) that only passes
    /// on a named signal loses its own name.
    #[track_caller]
    pub fn drive(self, value: impl Value<'a>) {
        let value = self.assignable(value);
        let conditional = !self.module.draft().scopes[self.module.scope.index()].enclosing.is_empty();
        self.module
            .require(!conditional, || "`drive` is not conditional: move it out of the `when`, and use `mux`".into());
        let open = self.operator() == Op::Input && self.module.draft().undriven.remove(&self.id);
        self.module.require(open, || format!("{} is already driven", self.described()));
        if open {
            let is_redundant = value.id != self.id && value.is_named() && value.constant_value().is_none();
            let mut draft = self.module.draft();
            let node = draft.node(self.id);
            node.op = Op::Wire(value.id);
            node.name.take_if(|_| is_redundant && node.doc.is_none() && node.meaning.is_none());
        }
    }

    /// Makes a register take `value` at the clock edge, in the cycles of the enclosing [`when`](Module::when).
    /// The value must fit it. A later `next` overrides an earlier one.
    #[track_caller]
    pub fn next(self, value: impl Value<'a>) {
        let value = self.register_value(value);
        self.module.push(Statement::Assign { register: self.id, value });
    }

    /// Makes a register count the cycles in which `step` is high, and go back to zero with `restart`.
    #[track_caller]
    pub fn count(self, step: Self, restart: Self) -> Self {
        self.module.when(restart, || self.next(0)).or_when(step, || self.next(self.wrapping_add(1)));
        self
    }

    /// Makes a register take `value` during the module's reset, whatever else it is given.
    #[track_caller]
    pub fn reset(self, value: impl Value<'a>) -> Self {
        let value = self.register_value(value);
        self.module.draft().scopes[self.module.scope.index()].reset_values.insert(self.id, value);
        self
    }

    /// Its value, if it is a constant.
    pub fn constant_value(self) -> Option<BigInt> {
        let mut draft = self.module.draft();
        let node = draft.node(self.id);
        if let Op::Const(bits) = &node.op { Some(node.shape.value_of(bits)) } else { None }
    }

    #[track_caller]
    fn register_value(self, value: impl Value<'a>) -> SignalId {
        let is_register = matches!(self.operator(), Op::Register { .. });
        self.module.require(is_register, || format!("{} is not a register", self.described()));
        self.module.draft().undriven.remove(&self.id);
        self.assignable(value).id
    }

    /// `value` in this signal's shape, which must hold it.
    #[track_caller]
    pub(super) fn assignable(self, value: impl Value<'a>) -> Self {
        value.in_module(self.module).extend(self.shape())
    }

    pub(super) fn operator(self) -> Op {
        self.module.draft().node(self.id).op.clone()
    }

    /// How it is computed, unless it has a name: simplifying must not reach through those.
    pub(super) fn anonymous_operator(self) -> Option<Op> {
        (!self.is_named()).then(|| self.operator())
    }

    /// The port that it comes from, if it is an output of a child that this design describes.
    pub(super) fn output_port(self) -> Option<SignalId> {
        let Op::Wire(source) = self.operator() else { return None };
        let netlist = &self.module.draft().netlist;
        let child = &netlist[netlist[source].scope];
        (child.parent == Some(self.module.scope) && !child.embedded).then_some(source)
    }

    pub(super) fn is_named(self) -> bool {
        self.module.draft().node(self.id).name.is_some()
    }

    pub(super) fn described(self) -> String {
        self.module.draft().node(self.id).name.as_ref().map_or("this expression".into(), |name| format!("`{name}`"))
    }
}
