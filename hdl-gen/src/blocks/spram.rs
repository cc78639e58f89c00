//! The UP5K's SB_SPRAM256KA.

use crate::build::{Module, Shape, Signal};

/// The words in one SPRAM.
pub const DEPTH: usize = 16_384;

/// A word.
pub const WORD: Shape = Shape::unsigned(16);

/// One SPRAM, which in a cycle with `enable` high reads or, with `write` high too, writes. Narrower addresses and data
/// are extended.
///
/// The word read arrives a cycle later, and holds until the next access. On the chip it is undefined after a write, and
/// so are words that were never written: the bitstream does not load them.
#[track_caller]
pub fn spram<'a>(
    parent: Module<'a>,
    name: &str,
    enable: Signal<'a>,
    write: Signal<'a>,
    address: Signal<'a>,
    data: Signal<'a>,
) -> Signal<'a> {
    let m = parent.primitive("SB_SPRAM256KA", name, &["CLOCK"], &[]);
    let address = m.input("ADDRESS", address.extend(Shape::index(DEPTH)));
    let data = m.input("DATAIN", data.extend(data.shape().with_width(WORD.width))).as_unsigned();
    let (enable, write) = (m.input("CHIPSELECT", enable), m.input("WREN", write));
    m.input("MASKWREN", 0b1111);
    m.input("STANDBY", false);
    m.input("SLEEP", false);
    // This pin is active low.
    m.input("POWEROFF", true);

    let words = m.ram("words", WORD, DEPTH);
    words.write(enable & write, address, data);
    m.output("DATAOUT", words.read(enable & !write, address))
}
