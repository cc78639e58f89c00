//! Weights in the configuration flash, and the logic that reads them.
//!
//! The flash's clock is half the design's. Outputs change as it falls, and inputs are taken as it falls again, which
//! leaves the pads and the flash two whole cycles.

use super::Clock;
use super::pads::{self, FLASH_CS, FLASH_IO, FLASH_SCK};
use crate::blocks::stream;
use crate::build::{Module, Shape, Stream};
use crate::cores::WeightImage;
use crate::ir::Property;

/// Where the weights start: the first 64 KiB block after a UP5K's bitstream of 104,090 bytes.
pub const WEIGHTS_OFFSET: usize = 0x2_0000;
/// The cycles that a word of a streamed image takes.
pub const STREAMED_WORD_CYCLES: u64 = 8;
/// The cycles that a word takes when the image is loaded once.
pub const LOADED_WORD_CYCLES: u64 = 32;

/// The instructions of Winbond's W25Q flashes that the reader uses.
#[allow(missing_docs)]
pub mod instruction {
    pub const FAST_READ: u8 = 0x0b;
    pub const WRITE_STATUS_2: u8 = 0x31;
    pub const VOLATILE_WRITE_ENABLE: u8 = 0x50;
    pub const FAST_READ_QUAD: u8 = 0x6b;
    pub const WAKE: u8 = 0xab;
    pub const POWER_DOWN: u8 = 0xb9;
    /// The bit of status register 2 that turns quad mode on.
    pub const QUAD_ENABLE: u8 = 1 << 1;
}

/// The flash takes no instruction for this long after it is told to power down.
const POWER_DOWN_SECONDS: f64 = 3e-6;
/// The wait after waking it: what the iCE40's own loader allows.
const WAKE_SECONDS: f64 = 10e-6;
const SLOT_CYCLES: u64 = 16;

/// The weights as they lie in flash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlashWeights {
    /// Their address.
    pub offset: usize,
    /// Each word, the high byte first.
    pub bytes: Vec<u8>,
    /// They are read round and round over four lines, rather than once over one.
    pub streamed: bool,
}

impl FlashWeights {
    pub(super) fn new(image: &WeightImage) -> Self {
        let bytes = image.words.iter().flat_map(|word| word.to_be_bytes()).collect();
        Self { offset: WEIGHTS_OFFSET, bytes, streamed: image.streamed }
    }

    /// The whole flash image: `bitstream`, erased bytes up to the offset, then the weights.
    pub fn after(&self, bitstream: &[u8]) -> Vec<u8> {
        assert!(bitstream.len() <= self.offset, "no iCE40 that icelet designs for has so long a bitstream");
        [bitstream, &vec![0xff; self.offset - bitstream.len()], &self.bytes].concat()
    }

    /// The cycles that reading them once takes, waking the flash included.
    pub fn read_cycles(&self, clock: Clock) -> u64 {
        let word_cycles = if self.streamed { STREAMED_WORD_CYCLES } else { LOADED_WORD_CYCLES };
        self.script(clock).len() as u64 * SLOT_CYCLES + self.bytes.len() as u64 / 2 * word_cycles
    }

    /// Everything that happens on the wires after a reset.
    fn script(&self, clock: Clock) -> Vec<Slot> {
        use Slot::{Dummy, Gap, Halt, Read, Send};
        use instruction::*;
        let wait = |seconds| vec![Gap; clock.cycles_for(seconds).div_ceil(SLOT_CYCLES) as usize];
        let mut script = [wait(POWER_DOWN_SECONDS), vec![Send(WAKE)], wait(WAKE_SECONDS)].concat();
        if self.streamed {
            // The volatile copy of the bit takes effect at once, and does not wear the flash.
            script.extend([Send(VOLATILE_WRITE_ENABLE), Gap, Send(WRITE_STATUS_2), Send(QUAD_ENABLE), Gap]);
        }
        let [_, address @ ..] = (self.offset as u32).to_be_bytes();
        script.push(Send(if self.streamed { FAST_READ_QUAD } else { FAST_READ }));
        script.extend(address.map(Send));
        script.extend([Dummy, Read]);
        if !self.streamed {
            script.extend([Gap, Send(POWER_DOWN), Halt]);
        }
        script
    }
}

/// Eight periods of the flash's clock, except for `Read`, which lasts for the whole image.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Gap,
    Send(u8),
    Dummy,
    Read,
    Halt,
}

/// The slots of a streamed image's script that repeat: a gap, the instruction, its address, a dummy and the data.
const ROUND_SLOTS: usize = 7;

/// Adds the flash's pins and their reader to a top module. After each reset it starts from the first word.
pub fn reader<'a>(top: Module<'a>, weights: &FlashWeights, clock: Clock) -> Stream<'a> {
    let (words, script) = (weights.bytes.len() / 2, weights.script(clock));
    let how = match weights.streamed {
        true => format!("round and round over four lines, one every {STREAMED_WORD_CYCLES} cycles"),
        false => format!("once, one every {LOADED_WORD_CYCLES} cycles, and powers it down again"),
    };
    let m = top.child(
        "flash_reader",
        format!("Wakes the flash, reads {words} words from address {:#x} {how}. A stall stops sck.", weights.offset),
    );
    let pins = [pads::input(FLASH_IO[0]), FLASH_IO[1].into(), FLASH_IO[2].into(), FLASH_IO[3].into()];
    let pins: Vec<_> =
        pins[..if weights.streamed { 4 } else { 2 }].iter().map(|pin| top.pin_in(pin, Shape::BIT)).collect();
    let lines = m.input("data", if weights.streamed { top.concat(pins) } else { pins[1] });

    m.comment("The script: what the next slot of eight sck periods does.");
    let slot = m.reg("slot", Shape::index(script.len())).reset(0);
    let column = |name: &str, of: fn(Slot) -> u8| {
        m.delay(
            &format!("next_{name}"),
            slot.select(script.iter().map(|&slot| of(slot))).named(&format!("script_{name}")),
        )
    };
    let flag = |name: &str, of: fn(Slot) -> u8| (m.reg(name, Shape::BIT).reset(0), column(name, of));
    let flags @ [(selected, _), (driving, _), (reading, next_reading), (halted, _)] = [
        flag("selected", |slot| u8::from(!matches!(slot, Slot::Gap | Slot::Halt))),
        flag("driving", |slot| u8::from(matches!(slot, Slot::Send(_)))),
        flag("reading", |slot| u8::from(slot == Slot::Read)),
        flag("halted", |slot| u8::from(slot == Slot::Halt)),
    ];
    let next_byte = column("byte", |slot| if let Slot::Send(byte) = slot { byte } else { 0 });
    let after_slot = match weights.streamed {
        true => next_reading.mux(script.len() - ROUND_SLOTS, slot.wrapping_add(1)),
        false => slot.wrapping_add(1),
    };

    let sck = m.reg("sck", Shape::BIT).reset(0);
    let periods = m.reg("periods", Shape::unsigned(4)).reset(1).doc("Of sck, until the slot or word ends.");
    let sending = m.reg("sending", Shape::unsigned(8));
    let word = m.reg("word", Shape::unsigned(16));
    let full = m.reg("full", Shape::BIT).reset(0);
    let index = m.reg("index", Shape::index(words));
    let at_last = m.delay("at_last", index.eq(words - 1));
    let ending = m.delay("ending", periods.eq(0)).reset(0);
    let word_done = (sck & ending & reading).named("word_done");
    let stream = m.stream("word", word, m.sample("last", word_done, at_last), full);

    m.comment("Everything moves as sck falls.");
    sck.next(!sck & !halted & (!full | stream.ready));
    m.when(sck, || {
        let word_periods = 16 / lines.width();
        word.next(m.concat([lines, word.bits(..16 - lines.width())]));
        sending.next((sending << 1).wrap(sending.shape()));
        m.when(!ending, || periods.next(periods.wrapping_sub(1)))
            .or_when(reading & !at_last, || periods.next(word_periods - 1))
            .otherwise(|| {
                periods.next(next_reading.mux(word_periods - 1, 7));
                flags.iter().for_each(|(flag, next)| flag.next(*next));
                sending.next(next_byte);
                slot.next(after_slot);
            });
    });
    full.next(word_done | full & !stream.ready);
    m.when(!reading, || index.next(0)).or_when(full & stream.ready, || index.next(index.wrapping_add(1)));

    m.property(Property::Assert, !(full & sck));

    top.pin_out(FLASH_CS, m.output("cs_n", !selected));
    top.pin_out(FLASH_SCK, m.output("sck", sck));
    top.pin_out(&pads::output(FLASH_IO[0]), m.output("command", sending.msb()));
    top.pin_out(&pads::enable(FLASH_IO[0]), m.output("command_enable", driving));
    m.stream_out("word", stream::register(m, "buffer", stream))
}
