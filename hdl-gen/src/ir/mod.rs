//! The netlist: what the builder makes, the printer prints and the simulator runs.
//!
//! It is flat. Every node belongs to a [`Scope`], which is one instance of a Verilog module, and values cross scopes
//! only through [`Op::Wire`] nodes that are listed as [`Port`]s. There is one clock. Every register and RAM word is
//! zero at power-up.

mod node;
mod order;
mod scope;
mod shape;

use std::ops::Index;

pub use node::{BinaryOp, Meaning, Node, Op, Origin, ReduceOp, SignalId};
pub use scope::{Direction, Port, Primitive, Property, Scope, ScopeId, Statement};
pub use shape::Shape;

/// A checked design: every wire is driven, every width agrees, and no logic loops.
#[derive(Clone, Debug, Default)]
pub struct Netlist {
    /// Indexed by [`SignalId`]. Some may feed nothing.
    pub nodes: Vec<Node>,
    /// Indexed by [`ScopeId`]. The first is the top, and parents come before their children.
    pub scopes: Vec<Scope>,
    /// Indexed by the number in [`Op::ReadData`].
    pub memories: Vec<Memory>,
}

/// A memory with one clocked read port and at most one write port, like the iCE40's block RAM.
///
/// An enabled access past the end is a design fault, and so is reading a word in the cycle that writes it.
#[derive(Clone, Debug)]
pub struct Memory {
    /// Unique within its scope.
    pub name: String,
    /// What it holds, in a line.
    pub doc: Option<String>,
    /// Where it is.
    pub scope: ScopeId,
    /// A word, of at most 64 bits.
    pub shape: Shape,
    /// The words at power-up; there are at least two.
    pub contents: Vec<u64>,
    /// When `enable` is high, `data` takes the addressed word at the clock edge. Otherwise it holds.
    pub read: Access,
    /// When `enable` is high, the addressed word takes `data` at the clock edge.
    pub write: Option<Access>,
}

/// A port of a [`Memory`].
#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// One bit.
    pub enable: SignalId,
    /// Just wide enough for the last word.
    pub address: SignalId,
    /// A word.
    pub data: SignalId,
}

impl Netlist {
    /// The outermost scope.
    pub fn top(&self) -> &Scope {
        &self.scopes[0]
    }

    /// The signal of a top-level port.
    pub fn port(&self, name: &str) -> Option<SignalId> {
        self.top().port(name).map(|port| port.inner)
    }

    /// Every node beside its id.
    pub fn signals(&self) -> impl Iterator<Item = (SignalId, &Node)> {
        (0..).map(SignalId).zip(&self.nodes)
    }

    /// The scopes directly inside `parent`.
    pub fn children(&self, parent: ScopeId) -> impl Iterator<Item = ScopeId> {
        (0..).map(ScopeId).zip(&self.scopes).filter(move |(_, scope)| scope.parent == Some(parent)).map(|(id, _)| id)
    }

    /// The instance names from below the top down to `scope`.
    pub fn path(&self, scope: ScopeId) -> Vec<&str> {
        let Some(parent) = self[scope].parent else { return Vec::new() };
        let mut path = self.path(parent);
        path.push(&self[scope].instance);
        path
    }

    /// A name in `scope` as Verilog reaches it from the top, such as `u_mac.sum_q`.
    pub fn qualified(&self, scope: ScopeId, name: &str) -> String {
        self.path(scope).into_iter().chain([name]).collect::<Vec<_>>().join(".")
    }

    /// The primitive that `scope` is, or is part of the behaviour of.
    pub fn primitive_of(&self, scope: ScopeId) -> Option<&Primitive> {
        self[scope].primitive.as_ref().or_else(|| self.primitive_of(self[scope].parent?))
    }
}

impl Index<SignalId> for Netlist {
    type Output = Node;

    fn index(&self, id: SignalId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl Index<ScopeId> for Netlist {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.index()]
    }
}
