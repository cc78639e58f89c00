//! The power-on delay, which borrows the link's shift register as its counter.
//!
//! With feedback, the register steps through 32,767 values. A few of its bits are enough to tell a late one from all
//! those before it, so the delay costs three cells rather than fifteen.

use crate::build::Signal;

/// The bits of the register that take part.
pub const WIDTH: u32 = 15;

/// The next bit to shift in: x^15 + x^14 + 1, inverted so that it leaves zero.
pub fn feedback(register: Signal<'_>) -> Signal<'_> {
    !(register.bit(WIDTH - 1) ^ register.bit(WIDTH - 2))
}

/// A test of the register that first holds after at least `cycles`, and how many it takes.
pub fn elapsed(register: Signal<'_>, cycles: u64) -> (Signal<'_>, u64) {
    let step = |value: &u32| Some((value << 1 | !(value >> (WIDTH - 1) ^ value >> (WIDTH - 2)) & 1) % (1 << WIDTH));
    let values: Vec<u32> = std::iter::successors(Some(0), step).take((1 << WIDTH) - 1).collect();
    let first_new_pattern = |width: u32| {
        let mut seen = vec![false; 1 << width];
        let patterns = (0..).zip(values.iter().map(|value| value % (1 << width)));
        let mut new = patterns.filter(|&(_, pattern)| !std::mem::replace(&mut seen[pattern as usize], true));
        new.find(|&(cycle, _)| cycle >= cycles).map(|(cycle, pattern)| (register.bits(..width).eq(pattern), cycle))
    };
    (1..=WIDTH).find_map(first_new_pattern).expect("no clock is fast enough to outrun the register")
}
