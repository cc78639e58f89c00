//! A UART that answers bit for bit.

use super::{Bits, Reply, synchronise};
use crate::board::pads::{UART_RX, UART_TX};
use crate::board::{Clock, Protocol};
use crate::build::{Module, Shape, Signal};

/// The most that the length of a bit may be wrong by. Over nine and a half bits, that is a third of one.
const WORST_ERROR: f64 = 0.035;
const SHORTEST_BIT_CYCLES: f64 = 8.0;
const STOP_BIT: u32 = 9;

/// Whether whole cycles of `clock` come close enough to a bit. A measured bit can be a cycle out; a counted one leaves
/// half of the error to the host's clock.
pub fn can_time(baud: u32, clock: Clock) -> bool {
    let cycles = clock.slowest_hz() / f64::from(baud);
    let error = if clock.tolerance > 0.0 { 1.0 } else { 2.0 * (cycles - cycles.round()).abs() };
    cycles >= SHORTEST_BIT_CYCLES && error / cycles <= WORST_ERROR
}

pub fn build<'a>(top: Module<'a>, reply: Reply<'a>, protocol: Protocol, baud: u32, clock: Clock) -> Bits<'a> {
    let m = top.child(
        "uart",
        format!(
            "A UART at {baud} baud, 8N1. Each byte is answered while it arrives, half a bit behind, so the two \
             directions share one timer and the answer can never fall behind."
        ),
    );
    let rx = synchronise("rx", m.input("rx", top.pin_in(UART_RX, Shape::BIT)));
    let rx_before = m.delay("rx_before", rx);
    let (reply_bit, position) = (m.input("reply_bit", reply.bit), m.input("position", reply.position));
    let bit_cycles = bit_cycles(m, rx, clock.hz / f64::from(baud), clock.tolerance > 0.0);

    let busy = m.reg("busy", Shape::BIT);
    let timer = m.reg("timer", bit_cycles.shape());
    let middle = m.delay("middle", busy & timer.eq(2)).doc("The middle of a bit.");
    // Masks, not a multiplexer: yosys would turn its constants into sets and resets, which break the carry chain.
    let counting = (busy & !middle).named("counting").repeat(timer.width());
    timer.next(timer.wrapping_sub(1) & counting | busy.mux(bit_cycles, bit_cycles >> 1) & !counting);

    let index = m.reg("index", Shape::of(STOP_BIT));
    let (at_start, at_stop) = (m.delay("at_start", index.eq(0)), m.delay("at_stop", index.eq(STOP_BIT)));
    let spacing = m.reg("spacing", Shape::BIT).doc("tx, inverted so that it is high from power-up.");
    let in_frame = m.reg("in_frame", Shape::BIT);
    let all_ones = m.reg("all_ones", Shape::BIT);
    let frame_over = m.delay("frame_over", position.eq(8 * protocol.frame_bytes()) | position.eq(8) & all_ones);
    frame_over.doc("After its last byte, or after a filler.");

    m.when(!busy, || {
        busy.next(rx_before & !rx);
        index.next(0);
    })
    .or_when(middle, || {
        index.next(index.wrapping_add(1));
        m.when(at_start, || {
            m.comment("A start bit that is over by now was a glitch.");
            busy.next(!rx);
            spacing.next(!rx);
            in_frame.next(in_frame | !rx);
            all_ones.next(1);
        })
        .or_when(at_stop, || {
            busy.next(0);
            spacing.next(0);
            in_frame.next(!frame_over);
        })
        .otherwise(|| {
            spacing.next(!reply_bit);
            all_ones.next(all_ones & rx);
        });
    });

    top.pin_out(UART_TX, m.output("reply", !spacing));
    Bits {
        idle: m.output("idle", !in_frame),
        strobe: m.output("strobe", m.delay("strobe", middle & !at_start & !at_stop)),
        bit: m.output("bit", rx_before),
        msb_first: false,
    }
}

/// The length of a bit. An internal oscillator is too loose to count on, so then it is measured from the host's bits.
fn bit_cycles<'a>(uart: Module<'a>, rx: Signal<'a>, nominal: f64, measure: bool) -> Signal<'a> {
    let [shortest, usual, longest] = [0.7, 1.0, 1.35].map(|share| (share * nominal).round() as u64);
    if !measure {
        return uart.parameter("bit_cycles", usual, Shape::of(usual));
    }
    let m = uart.child(
        "bit_meter",
        "Measures each low pulse that can only be one bit long. Until the first, gives the nominal length.",
    );
    let rx = m.input("rx", rx);
    let low = m.reg("low_cycles", Shape::of(longest + 1));
    let (long_enough, too_long) = (m.reg("long_enough", Shape::BIT), m.reg("too_long", Shape::BIT));
    low.next(rx.mux(0, low.wrapping_add(1)));
    long_enough.next(!rx & (long_enough | low.eq(shortest)));
    too_long.next(!rx & (too_long | low.eq(longest)));
    let change =
        m.sample("change", rx & long_enough & !too_long, low ^ usual).doc("The bits that differ from nominal.");
    m.output("bit_cycles", change ^ usual)
}
