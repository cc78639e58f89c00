use icelet_base::{Tool, files, tools};
use icelet_hdl::build::{Design, Module, Shape, Stream};
use icelet_hdl::ir::Netlist;
use icelet_hdl::verilog;

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
enum Phase {
    Take,
    Drain,
    OfferSum,
}

/// A dot product with a ROM, which uses most of what the printer can print.
fn dot<'a>(parent: Module<'a>, name: &str, x: Stream<'a>) -> Stream<'a> {
    let m = parent.child_as(
        "dot",
        name,
        "Multiplies five beats by five weights.\nThe sum follows two cycles after the last.",
    );
    let x = m.stream_in("x", x);
    let index = m.counter("index", 5, x.fire());
    let weight =
        m.memory("weights", Shape::signed(6), [3, -32, 31, 0, 7]).doc("One for each beat.").read(x.fire(), index.value);
    let held = m.sample("held", x.fire(), x.data);
    let live = m.delay("live", x.fire()).reset(0);
    let total = m.reg("total", Shape::signed(17)).reset(0).doc("Cannot overflow.");
    let phase = m.fsm::<Phase>("phase");
    let gain = index.value.select([1, 2, 2, 3]).named("gain");
    let y = m.stream(
        "y",
        total.shift_right(gain).round(3).saturate(Shape::signed(8)).named("result"),
        true,
        phase.is(Phase::OfferSum),
    );

    m.comment("Each product arrives a cycle after its beat.");
    m.when(live, || total.next(total.wrapping_add(held * weight)));
    phase.cases(|state| match state {
        Phase::Take => _ = m.when(x.fire() & index.is_last, || phase.goto(Phase::Drain)),
        Phase::Drain => phase.goto(Phase::OfferSum),
        Phase::OfferSum => {
            m.when(y.ready, || {
                total.next(0);
                phase.goto(Phase::Take);
            });
        }
    });
    x.ready.drive(phase.is(Phase::Take));
    m.stream_out("y", y)
}

fn chain() -> Netlist {
    let design = Design::new("test", "chain", "Two dot products in a row.");
    let m = design.top();
    m.axis_out("out", dot(m, "second", dot(m, "first", m.axis_in("in", Shape::signed(8)))));
    design.finish().unwrap()
}

fn assert_tools_accept(netlist: &Netlist) {
    let folder = files::Scratch::new().unwrap();
    let printed = verilog::print(netlist);
    printed.iter().for_each(|file| files::write(&folder.path().join(&file.name), &file.text).unwrap());
    for (tool, options) in [(Tool::VERILATOR, ["--lint-only", "-Wall"]), (Tool::IVERILOG, ["-g2005", "-tnull"])] {
        let names = printed.iter().map(|file| &file.name);
        tools::run(tool.command().unwrap().current_dir(folder.path()).args(options).args(names)).unwrap();
    }
}

#[test]
fn the_text_is_as_reviewed() {
    let files = verilog::print(&chain());
    assert_eq!(files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>(), ["test_dot.v", "test_chain.v"]);
    assert!(files[0].text == include_str!("test_dot.v"), "the printer now gives:\n{}", files[0].text);
    assert_tools_accept(&chain());
}

#[test]
fn plumbing_prints_as_a_person_would_write_it() {
    let design = Design::new("test", "top", "");
    let m = design.top();
    let (byte, index) = (m.pin_in("x", Shape::unsigned(8)), m.pin_in("index", Shape::unsigned(3)));
    let early = m.wire("early", byte.shape());
    m.pin_out("picked", index.select((0..8).map(|bit| byte.bit(bit))));
    m.pin_out("moved", (early << 3).wrap(byte.shape()));
    m.pin_out("filled", byte.msb().as_signed().extend(Shape::signed(4)));
    m.pin_out("clear", byte.msb().eq(0));
    early.drive(byte);
    let netlist = design.finish().unwrap();
    let text = &verilog::print(&netlist)[0].text;
    let lines = ["picked = x[index];", "moved  = {x[4:0], 3'd0};", "filled = {4{x[7]}};", "clear  = !x[7];"];
    assert!(lines.iter().all(|line| text.contains(line)) && !text.contains("early"), "{text}");
    assert_tools_accept(&netlist);
}

#[test]
fn an_instantiated_netlist_prints_as_it_does_alone() {
    let design = Design::new("test", "top", "");
    let m = design.top();
    let inner = m.instantiate("chain", &chain());
    inner.send("in", m.axis_in("in", Shape::unsigned(8)));
    m.axis_out("out", inner.receive("out"));
    let other = m.child("dot", "Shares a name with a module of the chain.");
    let scratch = other.ram("scratch", Shape::BIT, 300);
    let address = other.input("address", m.pin_in("address", Shape::unsigned(8)));
    scratch.write(address.bit(0), address, address.parity());
    m.pin_out("flag", other.output("flag", scratch.read(!address.bit(0), address)));
    let top = design.finish().unwrap();

    let (embedded, own): (Vec<_>, Vec<_>) = verilog::print(&top).into_iter().partition(|file| file.embedded);
    assert!(embedded.iter().map(|file| &file.text).eq(verilog::print(&chain()).iter().map(|file| &file.text)));
    assert_eq!(own.iter().map(|file| file.name.as_str()).collect::<Vec<_>>(), ["test_dot2.v", "test_top.v"]);
    assert_tools_accept(&top);
}

#[test]
fn users_text_stays_text() {
    let texts =
        ["module", "9 lives", "größe", "a\nendmodule // */", "verilator lint_off", "ends in \\", "", "clk", "`define"];
    let design = Design::new("test", "top", texts.join("\n"));
    let m = design.top();
    let mut value = m.pin_in("x", Shape::unsigned(4));
    for text in texts {
        let child = m.child(text, text);
        value = child.output(text, (!child.delay(text, child.input(text, value)).doc(text)).named(text).doc(text));
    }
    m.pin_out("y", value);
    assert_tools_accept(&design.finish().unwrap());
}
