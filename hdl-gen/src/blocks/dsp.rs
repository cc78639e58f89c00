//! The UP5K's SB_MAC16.

use crate::build::{Module, Shape, Signal};

/// The cycles from the operands of [`multiply`] to their product.
pub const LATENCY: u32 = 3;

const OPERAND: Shape = Shape::signed(16);

/// `a × b`, [`LATENCY`] cycles later. Each must fit 16 bits of two's complement.
///
/// The block's input, partial-product and output registers are all in use. The open tools do not time paths inside
/// it, so none may start or end outside it.
#[track_caller]
pub fn multiply<'a>(parent: Module<'a>, name: &str, a: Signal<'a>, b: Signal<'a>) -> Signal<'a> {
    let set = [
        "A_SIGNED",
        "B_SIGNED",
        "A_REG",
        "B_REG",
        "TOP_8x8_MULT_REG",
        "BOT_8x8_MULT_REG",
        "PIPELINE_16x16_MULT_REG1",
        "PIPELINE_16x16_MULT_REG2",
    ];
    let outputs = ["TOPOUTPUT_SELECT", "BOTOUTPUT_SELECT"].map(|name| (name, "2'b11".to_owned()));
    let parameters: Vec<_> = set.into_iter().map(|name| (name, "1'b1".to_owned())).chain(outputs).collect();
    let m = parent.primitive("SB_MAC16", name, &["CLK"], &parameters);

    let (left, right) = (m.input("A", a.extend(OPERAND)), m.input("B", b.extend(OPERAND)));
    m.input("CE", true);
    for unused in ["C", "D"] {
        m.input(unused, parent.constant(0, Shape::unsigned(16)));
    }
    let halves = ["IRST", "ORST", "OLOAD", "ADDSUB", "OHOLD"].map(|pin| [format!("{pin}TOP"), format!("{pin}BOT")]);
    let others = ["AHOLD", "BHOLD", "CHOLD", "DHOLD", "CI", "ACCUMCI", "SIGNEXTIN"];
    for unused in halves.iter().flatten().map(String::as_str).chain(others) {
        m.input(unused, false);
    }

    let partial = m.delay("partial", m.delay("left", left) * m.delay("right", right));
    let product = m.output("O", m.delay("product", partial));
    for unused in ["CO", "ACCUMCO", "SIGNEXTOUT"] {
        m.output(unused, false);
    }
    let signed_width = |operand: Signal| operand.shape().union(Shape::signed(1)).width;
    product.wrap(Shape::signed(signed_width(a) + signed_width(b)))
}
