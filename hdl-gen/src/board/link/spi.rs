//! SPI, sampled by the design's clock.

use super::{Bits, Reply, SPI_BIT_CYCLES, SPI_GAP_CYCLES, synchronise};
use crate::board::pads::{self, SPI_CS, SPI_MISO, SPI_MOSI, SPI_SCK};
use crate::build::{Module, Shape};

pub fn build<'a>(top: Module<'a>, reply: Reply<'a>) -> Bits<'a> {
    let [cs_n, sck, mosi] = [SPI_CS, SPI_SCK, SPI_MOSI].map(|name| top.pin_in(name, Shape::BIT));
    top.pin_out(&pads::output(SPI_MISO), reply.bit);
    top.pin_out(&pads::enable(SPI_MISO), !cs_n);

    let m = top.child(
        "spi",
        format!(
            "Brings SPI mode 0 into the design's clock. Each level of sck lasts at least {} cycles, \
             and cs_n stays high between frames for at least {SPI_GAP_CYCLES}.",
            SPI_BIT_CYCLES / 2
        ),
    );
    let idle = synchronise("cs_n", m.input("cs_n", cs_n));
    let sck = m.delay("sck", m.input("sck", sck));
    let rising =
        m.delay("rising", sck & !m.delay("sck_before", sck) & !idle).doc("Also the synchroniser's second stage.");
    // MOSI needs no synchroniser: it is read two to three cycles after the edge, while it is steady.
    Bits { idle: m.output("idle", idle), strobe: m.output("strobe", rising), bit: mosi, msb_first: true }
}
