//! Prints a netlist as Verilog-2005, a file for each module. The same netlist always gives the same bytes.

mod expression;
mod layout;
mod memory;
mod module;
mod statements;
mod wires;

use std::collections::HashMap;

use crate::ir::{Netlist, ScopeId};

/// One module's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// The module's name, then `.v`.
    pub name: String,
    /// Its contents.
    pub text: String,
    /// It belongs to an [instantiated](crate::build::Module::instantiate) netlist, which gives the same file.
    pub embedded: bool,
}

/// Every module of a design, children before their parents.
pub fn print(netlist: &Netlist) -> Vec<File> {
    let mut printer = Printer::new(netlist);
    // Instantiated netlists go first, so that their modules keep the names that they have on their own.
    let scopes = (0..).map(ScopeId).zip(&netlist.scopes);
    for (id, _) in
        scopes.filter(|(_, scope)| scope.embedded && scope.parent.is_some_and(|parent| !netlist[parent].embedded))
    {
        printer.print(id);
    }
    printer.print(ScopeId::TOP);
    printer.files
}

/// What a parent needs to know of a printed child.
struct Printed {
    module: String,
    has_clock_port: bool,
}

struct Printer<'a> {
    netlist: &'a Netlist,
    /// Each scope's signals, in settling order.
    signals: Vec<Vec<crate::ir::SignalId>>,
    printed: HashMap<ScopeId, Printed>,
    files: Vec<File>,
}

impl<'a> Printer<'a> {
    fn new(netlist: &'a Netlist) -> Self {
        let mut signals = vec![Vec::new(); netlist.scopes.len()];
        netlist.settling_order().into_iter().for_each(|id| signals[netlist[id].scope.index()].push(id));
        Self { netlist, signals, printed: HashMap::new(), files: Vec::new() }
    }

    fn print(&mut self, id: ScopeId) {
        let scope = &self.netlist[id];
        if scope.primitive.is_some() || self.printed.contains_key(&id) {
            return;
        }
        self.netlist.children(id).for_each(|child| self.print(child));
        let module = module::ModulePrinter::new(self.netlist, id, &self.signals[id.index()], &self.printed);
        let (has_clock_port, text) = (module.has_clock_port(), module.text());
        let mut names =
            [scope.module.clone()].into_iter().chain((2..).map(|number| format!("{}{number}", scope.module)));
        let module = loop {
            let module = names.next().expect("numbers do not run out");
            let file = File { name: format!("{module}.v"), text: text.named(&module), embedded: scope.embedded };
            match self.files.iter().find(|earlier| earlier.name == file.name) {
                Some(earlier) if earlier.text != file.text => continue,
                Some(_) => {}
                None => self.files.push(file),
            }
            break module;
        };
        self.printed.insert(id, Printed { module, has_clock_port });
    }
}
