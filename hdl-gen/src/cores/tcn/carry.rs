//! Carries signals through pipeline stages and ports. A constant needs neither, so what a model does not use vanishes.

use crate::build::{Module, Signal};

/// `signal` as it was `cycles` cycles ago. It is now at `stage`.
pub fn delayed<'a>(name: &str, signal: Signal<'a>, stage: u32, cycles: u32) -> Signal<'a> {
    line(name, signal, stage, cycles, |register| register)
}

/// As [`delayed`], for a flag that a reset must clear.
pub fn delayed_flag<'a>(name: &str, flag: Signal<'a>, stage: u32, cycles: u32) -> Signal<'a> {
    line(name, flag, stage, cycles, |register| register.reset(false))
}

fn line<'a>(
    name: &str,
    signal: Signal<'a>,
    stage: u32,
    cycles: u32,
    dress: fn(Signal<'a>) -> Signal<'a>,
) -> Signal<'a> {
    let m = signal.module();
    let stages = (stage + 1..=stage + cycles).filter(|_| signal.constant_value().is_none());
    stages.fold(signal, |earlier, stage| dress(m.delay(&format!("{name}{stage}"), earlier)))
}

/// Brings a signal into `m`.
pub fn enter<'a>(m: Module<'a>, name: &str, signal: Signal<'a>) -> Signal<'a> {
    signal.constant_value().map_or_else(|| m.input(name, signal), |value| m.constant(value, signal.shape()))
}

/// Sends a signal out of `m`.
pub fn leave<'a>(m: Module<'a>, name: &str, signal: Signal<'a>) -> Signal<'a> {
    signal.constant_value().map_or_else(|| m.output(name, signal), |value| m.parent().constant(value, signal.shape()))
}
