//! `verify` on a sound core, and on planted faults.

use icelet_base::CheckFailed;
use icelet_base::files::Scratch;
use icelet_hdl::cores::{Core, Schedule};
use icelet_sim::verify::{Failure, Options, Outcome, Report, verify};
use icelet_sim::{Simulator, Sources, Verilator, lint};

use crate::toy::{TAPS, Toy, inputs};

fn verified(core: &Core, options: &Options) -> Report {
    verify(core, &Toy::new(), &inputs([6, 1, 9, 4]), options, &()).unwrap()
}

/// The toy's Verilog with one piece of text replaced.
fn edited(from: &str, to: &str) -> Sources {
    let mut sources = Sources::of(&Toy::new().core(true).netlist);
    assert_eq!(sources.files[0].1.matches(from).count(), 1, "{}", sources.files[0].1);
    sources.files[0].1 = sources.files[0].1.replace(from, to);
    sources
}

/// The check that fails on edited Verilog, and why.
fn failure(from: &str, to: &str, options: Options) -> (String, Failure) {
    let report = verified(&Toy::new().core(true), &Options { sources: Some(edited(from, to)), ..options });
    assert!(report.verdict().unwrap_err().is::<CheckFailed>());
    report.failure().map(|(check, failure)| (check.name.clone(), failure.clone())).unwrap()
}

/// Icarus builds in an instant, so most faults are planted for it.
fn in_icarus() -> Options {
    Options { verilator: false, ..Options::default() }
}

#[test]
fn a_sound_core_passes_every_check() {
    let report = verified(&Toy::new().core(true), &Options::default());
    report.verdict().unwrap();
    assert_eq!(report.checks.iter().filter(|check| check.outcome == Outcome::Passed && check.cycles > 0).count(), 6);
    assert!(report.junit("toy").contains(r#"<testsuite name="toy" tests="7" failures="0""#));
}

#[test]
fn a_fault_in_edited_verilog_is_traced_to_its_layer() {
    let folder = Scratch::new().unwrap();
    let options = Options { wave: Some(folder.path().join("fault.vcd")), ..Options::default() };
    let (check, failure) = failure("} + {{2{", "} - {{2{", options);
    let (mismatch, first) = (failure.mismatch.unwrap(), &inputs([6])[0]);
    assert_eq!(check, "verilator, back to back");
    assert_eq!((mismatch.input, mismatch.cycle, &*mismatch.layer, mismatch.step), (0, 17, "filter <1>", 0));
    assert_eq!(mismatch.expected, Toy::new().expected(first)[0][0].value);
    assert_eq!(mismatch.actual, TAPS.iter().fold(0, |sum, tap| (sum >> 1) - tap * first[0]));

    let wave = crate::waves::Vcd::read(&failure.wave.unwrap());
    assert_eq!(wave.number("toy_core.u_filter.sum_q", 17), mismatch.actual);
    assert_eq!(wave.number("golden.u_filter_sum_q.expected", 17), mismatch.expected);
    assert_eq!([16, 17].map(|cycle| wave.at("golden.differs", cycle)), ["0", "1"]);
    let layout = std::fs::read_to_string(failure.layout.unwrap()).unwrap();
    assert!(layout.contains(" 170 -1") && layout.contains("toy_core.u_filter.x_q[7:0]"), "{layout}");
}

#[test]
fn a_fault_in_the_netlist_is_found_and_reaches_junit_as_text() {
    let mut core = Toy::new().core(false);
    core.netlist.memories[0].contents[4] = 12;
    let report = verified(&core, &Options::default());
    let (check, failure) = report.failure().unwrap();
    assert_eq!((&*check.name, &*failure.mismatch.as_ref().unwrap().signal), ("sim, back to back", "u_filter.sum_q"));
    let junit = report.junit("a\u{1}\"b");
    assert!(
        junit.contains("failures=\"1\"") && junit.contains("filter &lt;1&gt;") && junit.contains("a?&quot;b"),
        "{junit}"
    );
}

#[test]
fn a_hang_names_the_value_that_never_came() {
    let (_, failure) = failure("FETCH: phase_q <= ADD;", "FETCH: ;", in_icarus());
    let text = failure.to_string();
    assert!(text.contains("hangs") && text.contains("never comes: input 0, layer `filter <1>`, step 0"), "{text}");
}

#[test]
fn right_values_in_the_wrong_cycles_fail() {
    let late = "FETCH: begin : late reg seen; seen <= seen !== 1'b1; if (seen === 1'b1) phase_q <= ADD; end";
    let (_, failure) = failure("FETCH: phase_q <= ADD;", late, in_icarus());
    assert!(failure.mismatch.is_none() && failure.symptom.contains("in sim"), "{failure}");
}

#[test]
fn a_missing_reset_fails() {
    let (_, failure) = failure("phase_q <= LOAD;", "", in_icarus());
    assert!(failure.to_string().contains("starts again with a reset"), "{failure}");
}

#[test]
fn an_unknown_output_fails_in_icarus() {
    let (_, failure) = failure("= curve_data_q;", "= 8'bx;", in_icarus());
    assert!(failure.symptom.contains("`m_axis_tdata` is x or z"), "{failure}");
}

#[test]
fn verilog_that_does_not_compile_or_that_stops_fails() {
    for options in [Options::default(), in_icarus()] {
        let (_, failure) = failure("endmodule", "", options);
        assert!(failure.symptom.contains("does not compile") && failure.symptom.contains(".v:"), "{failure}");
    }
    let (_, failure) = failure("endmodule", "always @(posedge clk) if (looking) $finish;\nendmodule", in_icarus());
    assert!(failure.symptom.contains("ended the simulation"), "{failure}");
}

#[test]
fn logic_that_never_settles_and_a_loop_that_never_ends_fail_in_verilator() {
    let design = "module stuck(input wire clk, input wire ring, input wire spin, output wire y, output reg [7:0] z);
        reg [3:0] i;
        assign y = ring & !y;
        always @(posedge clk) for (i = 0; i <= {4{spin}}; i = i + 1) z = 3 * z + i;
        endmodule";
    let sources = Sources { top: "stuck".into(), files: vec![("stuck.v".into(), design.into())] };
    for (pin, complaint) in [("ring", "did not converge"), ("spin", "a loop that does not end")] {
        let mut verilator = Verilator::new(&sources).unwrap();
        verilator.tick().unwrap();
        verilator.set(verilator.pin(pin).unwrap(), 1);
        let error = verilator.tick().unwrap_err();
        assert!(error.is::<CheckFailed>() && error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn lint_catches_an_unused_wire() {
    let error = lint(&edited("endmodule", "wire spare = looking;\nendmodule")).unwrap_err();
    assert!(error.is::<CheckFailed>() && error.to_string().contains("spare"), "{error}");
}
