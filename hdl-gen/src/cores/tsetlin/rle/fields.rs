//! The steps that both kinds of lane take: from a window of bits to a code, a distance, and a tested literal.

use icelet_model::tsetlin::codec::{END, SELECTOR_BITS, SKIP, WIDEST, Widths};

use super::super::intake::Arrival;
use crate::build::{Shape, Signal};

/// A sentence on the codes, for a lane's header.
pub fn described(Widths([first, second, third, widest]): Widths) -> String {
    format!("A code is a {SELECTOR_BITS}-bit selector and a payload of {first}, {second}, {third} or {widest} bits.")
}

/// The code that starts at bit `offset` of `window`, two cycles later. Bits past the window's top come from its bottom.
pub fn align<'a>(widths: Widths, window: Signal<'a>, offset: Signal<'a>) -> Signal<'a> {
    let (m, longest) = (window.module(), widths.length(WIDEST));
    let turned = |by: u32| {
        let end = by + longest + 3;
        let over = end.checked_sub(window.width()).filter(|&over| over > 0).map(|over| window.bits(..over));
        m.concat([window.bits(by..end.min(window.width()))].into_iter().chain(over))
    };
    let coarse = m.delay("coarse", offset.bits(2..).select((0..1 << offset.width()).step_by(4).map(turned)));
    let rest = m.delay("fine_offset", offset.bits(..2));
    m.delay("code", rest.select((0..4).map(|by| coarse.bits(by..by + longest))))
        .doc("A selector, and above it a payload.")
}

/// What a code says.
pub struct Fields<'a> {
    /// The distance, less the selector's [`base`].
    pub payload: Signal<'a>,
    /// There is an include at that distance.
    pub includes: Signal<'a>,
    /// It is the end code.
    pub ends: Signal<'a>,
}

/// Reads the payload of `code` as `selector` says.
pub fn fields<'a>(widths: Widths, code: Signal<'a>, selector: Signal<'a>) -> Fields<'a> {
    const _: () = assert!(SKIP == 0 && END == 1, "only the lowest bit tells the control codes apart");
    let bits = code.bits(SELECTOR_BITS..);
    let control = (selector.eq(WIDEST) & !bits.bits(1..).any()).named("control").doc("A skip or an end.");
    let mask = selector.select(widths.0.map(|width| (1u32 << width) - 1)).named("mask");
    Fields { payload: bits & mask | control << (widths.0[WIDEST] - 1), includes: !control, ends: control & bits.bit(0) }
}

/// What is added to a payload of this selector, modulo a clause's span.
pub fn base(widths: Widths, selector: Signal<'_>, position: Shape) -> Signal<'_> {
    selector.select((0..=WIDEST).map(|selector| widths.base(selector) % (1 << position.width))).named("selected_base")
}

/// The bits of a code of this selector.
pub fn length(widths: Widths, selector: Signal<'_>) -> Signal<'_> {
    selector.select((0..=WIDEST).map(|selector| widths.length(selector))).named("selected_length")
}

/// Whether the literal at `position` is true, in the cycle after `enable`.
pub fn literal_holds<'a>(arrival: Arrival<'a>, enable: Signal<'a>, position: Signal<'a>) -> Signal<'a> {
    let m = position.module();
    let (feature, negated) = (position.bits(..position.width() - 1), position.msb());
    let byte = arrival.store(enable, feature >> 3);
    let (bit, negated) = (m.delay("feature_bit", feature.bits(..3)), m.delay("negated", negated));
    (bit.select((0..8).map(|bit| byte.bit(bit))) ^ negated).named("literal_holds")
}
