//! The hierarchy, and the statements that the printer keeps from the author.

use super::SignalId;

/// A [`Scope`] of a netlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub u32);

impl ScopeId {
    /// The outermost scope.
    pub const TOP: Self = Self(0);

    /// Its place in [`Netlist::scopes`](super::Netlist::scopes).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One instance of a module.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The module's name. The printer numbers modules that share a name but differ.
    pub module: String,
    /// The instance's name, unique within its parent.
    pub instance: String,
    /// The module's header comment.
    pub doc: String,
    /// The scope around it.
    pub parent: Option<ScopeId>,
    /// Every port but the clock.
    pub ports: Vec<Port>,
    /// How its registers change, as the author wrote it. [`Op::Register`](super::Op::Register) says the same.
    pub statements: Vec<Statement>,
    /// What formal proofs check.
    pub properties: Vec<(Property, SignalId)>,
    /// The signal that clocks it, in a board's outermost wrapper. Otherwise the clock is a port.
    pub clock: Option<SignalId>,
    /// Set if it prints as an instance of a vendor cell. Its contents are then that cell's behaviour.
    pub primitive: Option<Primitive>,
    /// It came from another netlist, which prints its own files.
    pub embedded: bool,
}

impl Scope {
    /// The port of this name.
    pub fn port(&self, name: &str) -> Option<&Port> {
        self.ports.iter().find(|port| port.name == name)
    }
}

/// Where a value enters or leaves a scope.
#[derive(Clone, Debug)]
pub struct Port {
    /// Its name in Verilog.
    pub name: String,
    /// Which way the value goes.
    pub direction: Direction,
    /// The signal inside the scope.
    pub inner: SignalId,
    /// The signal in the parent. The top has none.
    pub outer: Option<SignalId>,
}

/// Which way a port's value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    /// Into the scope.
    Input,
    /// Out of it.
    Output,
    /// A pad of a board's outermost wrapper, which only an I/O primitive may touch.
    InOut,
}

/// A vendor cell.
#[derive(Clone, Debug, Default)]
pub struct Primitive {
    /// Names, and values as Verilog literals.
    pub parameters: Vec<(String, String)>,
    /// The pins that take the clock.
    pub clock_pins: Vec<String>,
    /// The cell's name, such as `SB_MAC16`.
    pub cell: String,
}

/// What a formal proof does with a one-bit signal in every cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Property {
    /// Proves that it is high.
    Assert,
    /// Takes it to be high.
    Assume,
    /// Finds a way to make it high.
    Cover,
}

/// Part of a clocked block. Where two assignments to a register both run, the later wins.
#[derive(Clone, Debug)]
pub enum Statement {
    /// The register takes the value at the clock edge.
    Assign { register: SignalId, value: SignalId },
    /// Runs the first arm whose one-bit condition is set, or else `otherwise`.
    If { arms: Vec<(SignalId, Vec<Statement>)>, otherwise: Vec<Statement> },
    /// Runs the arm whose constant equals `subject`, if any does.
    Case { subject: SignalId, arms: Vec<(SignalId, Vec<Statement>)> },
    /// A comment on the statements that follow.
    Comment(String),
}

impl Statement {
    /// Calls `f` on every signal that it mentions, at any depth.
    pub fn visit(&mut self, f: &mut impl FnMut(&mut SignalId)) {
        let arms = match self {
            Self::Assign { register, value } => return [register, value].into_iter().for_each(f),
            Self::Comment(_) => return,
            Self::If { arms, otherwise } => {
                otherwise.iter_mut().for_each(|statement| statement.visit(f));
                arms
            }
            Self::Case { subject, arms } => {
                f(subject);
                arms
            }
        };
        for (guard, body) in arms {
            f(guard);
            body.iter_mut().for_each(|statement| statement.visit(f));
        }
    }
}
