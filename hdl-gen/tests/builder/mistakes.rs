use icelet_hdl::build::{Design, Module, Shape};

/// Asserts that `describe`, written on `line`, is refused with `words` and that line.
fn refused(line: u32, words: &str, describe: impl FnOnce(Module)) {
    let design = Design::new("test", "top", "");
    describe(design.top());
    let said = design.finish().expect_err(words).to_string();
    let place = format!("{}:{line}:", file!());
    assert!(said.contains(words) && said.starts_with(&place), "wanted `{words}` at {place}, got: {said}");
}

const BYTE: Shape = Shape::unsigned(8);

#[test]
fn narrowing_must_be_spelled_out() {
    refused(line!(), "does not fit unsigned 8-bit", |m| m.reg("r", BYTE).next(m.pin_in("x", BYTE) + 1));
    refused(line!(), "`x` is signed 4-bit", |m| m.wire("w", BYTE).drive(m.pin_in("x", Shape::signed(4))));
    refused(line!(), "256 is not a", |m| _ = m.constant(256, BYTE));
    refused(line!(), "300 is not a", |m| _ = m.memory("rom", BYTE, [1, 300]).read(true, 0));
    refused(line!(), "does not fit unsigned 2-bit", |m| _ = m.ram("ram", BYTE, 4).read(true, m.pin_in("x", BYTE)));
    refused(line!(), "one bit is needed", |m| _ = m.when(m.pin_in("x", BYTE), || ()));
    refused(line!(), "has no bits 4..9", |m| _ = m.pin_in("x", BYTE).bits(4..9));
}

#[test]
fn everything_has_one_driver() {
    refused(line!(), "nothing drives `w`", |m| _ = m.wire("w", BYTE));
    refused(line!(), "nothing drives `u_c.r_q`", |m| _ = m.child("c", "").reg("r", BYTE));
    refused(line!(), "`x` is already driven", |m| m.pin_in("x", BYTE).drive(1));
    refused(line!(), "is not a register", |m| m.pin_in("x", BYTE).next(1));
    refused(line!(), "not conditional", |m| _ = m.when(m.pin_in("x", Shape::BIT), || m.wire("w", BYTE).drive(1)));
}

#[test]
fn modules_meet_only_at_ports() {
    refused(line!(), "pass it through a port", |m| _ = m.child("c", "").delay("r", m.pin_in("x", BYTE)));
}

#[test]
fn a_loop_lists_its_signals() {
    refused(line!() + 1, "logic loops", |m| {
        let wire = m.wire("w", BYTE);
        wire.drive(wire.wrapping_add(1));
    });
}
