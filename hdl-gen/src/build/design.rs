//! A design under construction, and the checks that finish it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::Location;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::Module;
use super::names::{Names, identifier};
use crate::ir::{Netlist, Node, Op, Origin, Scope, ScopeId, Shape, SignalId, Statement};

/// A design under construction. Describe it through [`top`](Self::top), then [`finish`](Self::finish) it.
pub struct Design {
    pub(super) prefix: String,
    pub(super) draft: RefCell<Draft>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub netlist: Netlist,
    /// Beside `netlist.scopes`.
    pub scopes: Vec<ScopeDraft>,
    /// Wires, registers and memory read data that nothing has been connected to yet.
    pub undriven: BTreeSet<SignalId>,
    /// Operators by what they compute, so that each is built once.
    pub shared: HashMap<(ScopeId, Op, Shape), SignalId>,
    pub mistakes: Vec<(Origin, String)>,
}

#[derive(Default)]
pub(super) struct ScopeDraft {
    pub names: Names,
    pub reset: Option<SignalId>,
    pub reset_values: BTreeMap<SignalId, SignalId>,
    /// The blocks that enclose the one being written, which is the scope's `statements`.
    pub enclosing: Vec<Vec<Statement>>,
}

impl Design {
    /// Starts a design whose top module is `<prefix>_<kind>`. Every module in it takes that prefix.
    pub fn new(prefix: &str, kind: &str, doc: impl Into<String>) -> Self {
        let design = Self { prefix: prefix.to_owned(), draft: RefCell::default() };
        let module = design.module_name(kind);
        let top = Scope { instance: module.clone(), module, doc: doc.into(), ..Scope::default() };
        design.draft.borrow_mut().add_scope(top);
        design
    }

    /// Adds a line to the top module's header.
    pub fn add_to_header(&self, line: &str) {
        self.draft.borrow_mut().netlist.scopes[0].doc += &format!("\n{line}");
    }

    /// The outermost module.
    pub fn top(&self) -> Module<'_> {
        Module { design: self, scope: ScopeId::TOP }
    }

    /// The netlist, or every mistake in the description with the line of Rust that made it.
    pub fn finish(self) -> Result<Netlist> {
        let scopes = self.draft.borrow().scopes.len() as u32;
        for scope in (0..scopes).rev() {
            Module { design: &self, scope: ScopeId(scope) }.close();
        }
        let Draft { netlist, undriven, mut mistakes, .. } = self.draft.into_inner();
        let described = |id: SignalId| {
            netlist.qualified(netlist[id].scope, netlist[id].name.as_deref().unwrap_or("(an expression)"))
        };
        mistakes.extend(undriven.iter().map(|&id| (netlist[id].origin, format!("nothing drives `{}`", described(id)))));
        if let Err(ring) = netlist.order_or_loop() {
            let lines = ring.iter().map(|&id| format!("\n  {}: {}", netlist[id].origin, described(id))).join("");
            mistakes.push((netlist[ring[0]].origin, format!("logic loops; put a register among these:{lines}")));
        }
        if !mistakes.is_empty() {
            bail!("{}", mistakes.iter().map(|(origin, mistake)| format!("{origin}: {mistake}")).unique().join("\n"));
        }
        Ok(netlist)
    }

    pub(super) fn module_name(&self, kind: &str) -> String {
        identifier(&format!("{}_{kind}", self.prefix))
    }
}

impl Draft {
    pub fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.netlist.scopes.push(scope);
        self.scopes.push(ScopeDraft::default());
        ScopeId(self.scopes.len() as u32 - 1)
    }

    #[track_caller]
    pub fn add_node(&mut self, scope: ScopeId, op: Op, mut shape: Shape, name: Option<String>) -> SignalId {
        if shape.width == 0 {
            self.mistakes.push((Location::caller(), "a signal needs at least one bit".into()));
            shape.width = 1;
        }
        self.netlist.nodes.push(Node { op, shape, scope, name, doc: None, meaning: None, origin: Location::caller() });
        SignalId(self.netlist.nodes.len() as u32 - 1)
    }

    pub fn node(&mut self, id: SignalId) -> &mut Node {
        &mut self.netlist.nodes[id.index()]
    }

    pub fn scope(&mut self, id: ScopeId) -> &mut Scope {
        &mut self.netlist.scopes[id.index()]
    }

    pub fn names(&mut self, scope: ScopeId) -> &mut Names {
        &mut self.scopes[scope.index()].names
    }
}
