//! Batteryless operation: an SPI FRAM keeps the input and the finished classes through a loss of power.
//!
//! The FRAM holds two buffers, each an example, its number and its classes' sums, and one *mark*, which says which
//! buffer is live and how many of its sums are there. Nothing that the mark vouches for is ever overwritten, and the
//! mark changes in one byte, so power may fail at any moment. docs/batteryless.md describes what the host sees.

mod keeper;
mod port;

use anyhow::Result;
use icelet_base::fail;
use icelet_model::golden::Golden;

pub(super) use keeper::keeper;

use super::beat_bits;
use crate::cores::{Core, INPUT, SAVED};

/// The cycles in a period of the FRAM's clock.
const BIT_CYCLES: usize = 4;
/// Each buffer's share of a 64 Kbit FRAM.
const BUFFER_BYTES: usize = 4096;
/// The bits of the mark that count sums. The one above them names the live buffer.
const COUNT_BITS: u32 = 7;

/// Where things lie in each of the FRAM's buffers. Every word has its high byte first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FramLayout {
    /// The beats of an example.
    beats: usize,
    /// The bytes of a beat. The mark and the number are the low byte of a word as wide.
    beat_bytes: usize,
    classes: usize,
    /// The bytes of a sum: a power of two.
    sum_bytes: usize,
}

impl FramLayout {
    /// The layout for a core that can resume, and `None` for any other.
    pub(super) fn of(core: &Core, model: &dyn Golden) -> Result<Option<Self>> {
        if !core.resumes() {
            return Ok(None);
        }
        let bytes = |stream| beat_bits(core, stream).div_ceil(8) as usize;
        let (beats, classes) = (core.input_channels, model.output_beats(1) - 1);
        let layout = Self { beats, beat_bytes: bytes(INPUT), classes, sum_bytes: bytes(SAVED).next_power_of_two() };
        let (most, needed) = ((1 << COUNT_BITS) - 1, layout.buffer_bytes());
        if classes > most {
            fail!("--batteryless keeps count of at most {most} classes, and this machine has {classes}");
        }
        if needed > BUFFER_BYTES {
            fail!(
                "--batteryless has {BUFFER_BYTES} bytes for an example and its sums; these take {needed}. Use fewer inputs"
            );
        }
        Ok(Some(layout))
    }

    /// The bytes that are used of each buffer, counting the mark's place in both.
    pub fn buffer_bytes(self) -> usize {
        self.sums() + self.classes * self.sum_bytes
    }

    /// The most cycles that the FRAM adds to an example, beyond those in which the link brings it.
    pub fn cycles(self) -> u64 {
        const OPENING_BITS: usize = 40;
        let (transfers, words) = (2 * self.classes + 6, self.beats + 3 * self.classes + 4);
        let bytes = (self.beats + self.classes + 4) * self.beat_bytes + 2 * self.classes * self.sum_bytes;
        (BIT_CYCLES * (OPENING_BITS * transfers + 8 * bytes + 2 * words)) as u64
    }

    fn example(self) -> usize {
        self.beat_bytes
    }

    fn number(self) -> usize {
        self.example() + self.beats * self.beat_bytes
    }

    fn sums(self) -> usize {
        self.number() + self.beat_bytes
    }
}
