//! Turning any text into identifiers that every Verilog tool takes.

use std::collections::HashSet;

/// The reserved words of IEEE 1800, since Verilator reads `.v` files as SystemVerilog, and the names of its
/// built-in classes.
const RESERVED: &str = "accept_on alias always always_comb always_ff always_latch and assert assign assume automatic \
    before begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez cell chandle checker class clocking \
    cmos config const constraint context continue cover covergroup coverpoint cross deassign default defparam design \
    disable dist do edge else end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup \
    endinterface endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable endtask enum \
    event eventually expect export extends extern final first_match for force foreach forever fork forkjoin function \
    generate genvar global highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include \
    initial inout input inside instance int integer interconnect interface intersect join join_any join_none large let \
    liblist library local localparam logic longint macromodule mailbox matches medium modport module nand negedge nettype \
    new nexttime nmos nor noshowcancelled not notif0 notif1 null or output package packed parameter pmos posedge \
    primitive priority process program property protected pull0 pull1 pulldown pullup pulsestyle_ondetect \
    pulsestyle_onevent pure rand randc randcase randsequence rcmos real realtime ref reg reject_on release repeat \
    restrict return rnmos rpmos rtran rtranif0 rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared \
    semaphore sequence shortint shortreal showcancelled signed small soft solve specify specparam static string strong \
    strong0 strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table tagged task this throughout time \
    timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union unique unique0 \
    unsigned until until_with untyped use uwire var vectored virtual void wait wait_order wand weak weak0 weak1 while \
    wildcard wire with within wor xnor xor bool wone wreal";

/// The longest identifier made from a user's text.
const MAX_LENGTH: usize = 64;

/// The words of `text`, joined by underscores.
pub fn identifier(text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_");
    name.truncate(MAX_LENGTH);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert(0, 'n');
    }
    if RESERVED.split(' ').any(|word| word == name) {
        name.push('_');
    }
    name
}

/// The identifiers that one module has given out.
#[derive(Clone, Debug)]
pub struct Names(HashSet<String>);

impl Default for Names {
    /// With those that the printer uses.
    fn default() -> Self {
        Self(["clk", "rst", "unused", "word_index"].map(String::from).into())
    }
}

impl Names {
    /// A new identifier: `stem`, a number if need be, then `suffix`.
    pub fn fresh(&mut self, stem: &str, suffix: &str) -> String {
        let stem = identifier(stem);
        let stem = if suffix.is_empty() { &stem } else { stem.trim_end_matches('_') };
        let numbered = (2..).map(|number| format!("{stem}{number}{suffix}"));
        let mut candidates = [format!("{stem}{suffix}")].into_iter().chain(numbered);
        candidates.find(|name| self.0.insert(name.clone())).expect("numbers do not run out")
    }

    /// Takes exactly `name`. Returns whether it was free.
    pub fn take(&mut self, name: &str) -> bool {
        self.0.insert(name.to_owned())
    }
}
