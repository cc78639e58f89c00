//! Carries signals through pipeline stages and ports. A constant needs neither, so what a model does not use vanishes.

use crate::build::{Module, Shape, Signal};

/// A bit that waits this long is easier to read as one shift register than as a register for each stage.
const LONG_WAIT: u32 = 3;

/// `signal` as it was `cycles` cycles ago. It is now at `stage`.
pub fn delayed<'a>(name: &str, signal: Signal<'a>, stage: u32, cycles: u32) -> Signal<'a> {
    line(name, signal, stage, cycles, |register| register)
}

/// As [`delayed`], for a flag that a reset must clear.
pub fn delayed_flag<'a>(name: &str, flag: Signal<'a>, stage: u32, cycles: u32) -> Signal<'a> {
    line(name, flag, stage, cycles, |register| register.reset(false))
}

/// A flag as it was `cycles` ago, and in each cycle between: index `n` is `n` cycles old. A reset clears them.
/// There are at least two cycles.
#[track_caller]
pub fn history<'a>(name: &str, flag: Signal<'a>, cycles: u32) -> Vec<Signal<'a>> {
    let older = shift_register(name, flag, cycles).reset(0);
    [flag].into_iter().chain((0..cycles).map(|age| older.bit(age))).collect()
}

fn line<'a>(
    name: &str,
    signal: Signal<'a>,
    stage: u32,
    cycles: u32,
    dress: fn(Signal<'a>) -> Signal<'a>,
) -> Signal<'a> {
    let (first, last) = (stage + 1, stage + cycles);
    if signal.constant_value().is_some() {
        signal
    } else if signal.shape() == Shape::BIT && cycles >= LONG_WAIT {
        dress(shift_register(&format!("{name}{first}_to_{last}"), signal, cycles)).msb().named(&format!("{name}{last}"))
    } else {
        (first..=last).fold(signal, |earlier, stage| dress(signal.module().delay(&format!("{name}{stage}"), earlier)))
    }
}

#[track_caller]
fn shift_register<'a>(name: &str, bit: Signal<'a>, cycles: u32) -> Signal<'a> {
    let older = bit.module().reg(name, Shape::unsigned(cycles));
    older.next(bit.module().concat([bit, older.bits(..cycles - 1)]));
    older
}

/// Brings a signal into `m`.
pub fn enter<'a>(m: Module<'a>, name: &str, signal: Signal<'a>) -> Signal<'a> {
    signal.constant_value().map_or_else(|| m.input(name, signal), |value| m.constant(value, signal.shape()))
}

/// Sends a signal out of `m`.
pub fn leave<'a>(m: Module<'a>, name: &str, signal: Signal<'a>) -> Signal<'a> {
    signal.constant_value().map_or_else(|| m.output(name, signal), |value| m.parent().constant(value, signal.shape()))
}
