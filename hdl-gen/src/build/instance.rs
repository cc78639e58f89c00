//! Using a finished netlist inside another design.

use super::{Module, Signal, Stream, Value};
use crate::ir::{Direction, Netlist, Op, Port, ScopeId, SignalId};

/// A finished netlist inside a module. Every input must be connected; `rst` follows the module's reset unless it is.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    inside: Module<'a>,
    first_signal: u32,
}

impl<'a> Module<'a> {
    /// Places a copy of `netlist` in this module. Its modules print exactly as they do on their own.
    #[track_caller]
    pub fn instantiate(self, name: &str, netlist: &Netlist) -> Instance<'a> {
        let mut draft = self.draft();
        let host = &draft.netlist;
        let (first_signal, first_scope, first_memory) =
            (host.nodes.len() as u32, host.scopes.len() as u32, host.memories.len());
        let mut shift = |id: &mut SignalId| id.0 += first_signal;

        let Netlist { mut nodes, mut scopes, mut memories } = netlist.clone();
        for node in &mut nodes {
            node.scope.0 += first_scope;
            node.op.visit(&mut shift);
            if let Op::ReadData(memory) = &mut node.op {
                *memory += first_memory;
            }
        }
        for memory in &mut memories {
            memory.scope.0 += first_scope;
            for access in [&mut memory.read].into_iter().chain(&mut memory.write) {
                [&mut access.enable, &mut access.address, &mut access.data].into_iter().for_each(shift);
            }
        }
        for scope in &mut scopes {
            scope.embedded = true;
            scope.parent = Some(scope.parent.map_or(self.scope, |parent| ScopeId(parent.0 + first_scope)));
            scope
                .ports
                .iter_mut()
                .flat_map(|port| [&mut port.inner].into_iter().chain(&mut port.outer))
                .for_each(shift);
            scope.statements.iter_mut().for_each(|statement| statement.visit(&mut shift));
            scope.properties.iter_mut().map(|(_, holds)| holds).chain(&mut scope.clock).for_each(shift);
        }
        scopes[0].instance = draft.names(self.scope).fresh(&format!("u_{name}"), "");
        let ports = scopes[0].ports.clone();
        draft.netlist.nodes.extend(nodes);
        draft.netlist.memories.extend(memories);
        scopes.into_iter().for_each(|scope| _ = draft.add_scope(scope));
        drop(draft);

        let instance = Instance { inside: self.at(ScopeId(first_scope)), first_signal };
        for Port { name, direction, inner, .. } in ports {
            if direction == Direction::Output {
                instance.set_outer(&name, instance.inside.outside(&name, instance.inside.signal(inner)));
            } else {
                self.draft().undriven.insert(inner);
            }
        }
        instance
    }

    /// Gives an instance whose `rst` was left open the reset of the module around it.
    pub(super) fn close_instance(self) {
        let open = self.draft().scope(self.scope).port("rst").is_some_and(|port| port.outer.is_none());
        if open {
            Instance { inside: self, first_signal: 0 }.connect("rst", self.parent().reset());
        }
    }
}

impl<'a> Instance<'a> {
    /// Drives an input with a value that fits it.
    #[track_caller]
    pub fn connect(self, port: &str, value: impl Value<'a>) {
        let Some(Port { inner, .. }) = self.port(port, false) else { return };
        let value = value.in_module(self.inside.parent()).extend(self.inside.signal(inner).shape());
        let open = self.inside.draft().undriven.remove(&inner);
        self.inside.require(open, || format!("`{port}` is already driven"));
        self.inside.draft().node(inner).op = Op::Wire(value.id);
        self.set_outer(port, value);
    }

    /// An output, as the module around the instance sees it.
    #[track_caller]
    pub fn output(self, port: &str) -> Signal<'a> {
        let m = self.inside.parent();
        self.port(port, true).and_then(|port| port.outer).map_or(m.bit(false), |outer| m.signal(outer))
    }

    /// Sends a stream into the AXI4-Stream input `<prefix>_t*`. Its data is taken as bits, whatever its signedness.
    #[track_caller]
    pub fn send(self, prefix: &str, stream: Stream<'a>) {
        let data = format!("{prefix}_tdata");
        let signed = self.port(&data, false).is_some_and(|port| self.inside.signal(port.inner).shape().signed);
        self.connect(&data, if signed { stream.data.as_signed() } else { stream.data.as_unsigned() });
        self.connect(&format!("{prefix}_tlast"), stream.last);
        self.connect(&format!("{prefix}_tvalid"), stream.valid);
        stream.ready.drive(self.output(&format!("{prefix}_tready")));
    }

    /// The AXI4-Stream output `<prefix>_t*`.
    #[track_caller]
    pub fn receive(self, prefix: &str) -> Stream<'a> {
        let (data, last) = (self.output(&format!("{prefix}_tdata")), self.output(&format!("{prefix}_tlast")));
        let stream = self.inside.parent().stream(prefix, data, last, self.output(&format!("{prefix}_tvalid")));
        self.connect(&format!("{prefix}_tready"), stream.ready);
        stream
    }

    /// Where a signal of the original netlist is in the new one.
    pub fn locate(self, original: SignalId) -> SignalId {
        SignalId(original.0 + self.first_signal)
    }

    #[track_caller]
    fn port(self, name: &str, output: bool) -> Option<Port> {
        let port = self.inside.draft().scope(self.inside.scope).port(name).cloned();
        let port = port.filter(|port| (port.direction == Direction::Output) == output);
        self.inside
            .require(port.is_some(), || format!("there is no {} `{name}`", if output { "output" } else { "input" }));
        port
    }

    fn set_outer(self, name: &str, outer: Signal<'a>) {
        let mut draft = self.inside.draft();
        let ports = draft.scope(self.inside.scope).ports.iter_mut();
        ports.filter(|port| port.name == name).for_each(|port| port.outer = Some(outer.id));
    }
}
