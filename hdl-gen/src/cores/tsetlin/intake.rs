//! From input beats to stored features.

use icelet_model::Golden;
use icelet_model::tsetlin::plan::stored_levels;
use icelet_model::tsetlin::{Booleaniser, Machine};

use crate::build::{Module, Shape, Signal, Stream};
use crate::device::block_rams;

/// The most levels that are kept in logic rather than block RAM.
const LEVELS_IN_LOGIC: usize = 16;

/// Whether the core takes raw values.
pub fn compares(machine: &Machine) -> bool {
    matches!(machine.booleaniser(), Booleaniser::OnChip { .. })
}

/// The cycles that an example takes to come in.
pub fn cycles(machine: &Machine) -> u64 {
    (if compares(machine) { machine.features() + 1 } else { machine.input().channels() }) as u64
}

/// The block RAMs that hold the levels.
pub fn level_rams(machine: &Machine) -> usize {
    let Booleaniser::OnChip { format, levels } = machine.booleaniser() else { return 0 };
    let count = stored_levels(levels).len();
    if count > LEVELS_IN_LOGIC { block_rams(format.bits, count) } else { 0 }
}

/// The features, eight to a beat. With `commands`, whatever follows a sequence's first example passes unchanged.
pub fn feature_bytes<'a>(parent: Module<'a>, machine: &Machine, beats: Stream<'a>, commands: bool) -> Stream<'a> {
    let Booleaniser::OnChip { levels, .. } = machine.booleaniser() else {
        return Stream { data: beats.data.as_unsigned(), ..beats };
    };
    let (features, each, levels) = (levels.len(), levels.ncols(), stored_levels(levels));
    let m = parent.child(
        "booleanise",
        format!(
            "Compares each raw value with its levels ({each}), one a cycle: above a level is 1.\n\
                 An example takes {} cycles.",
            features + 1
        ),
    );
    let values = m.stream_in("value", beats);
    let full = m.reg("full", Shape::BIT).reset(0).doc("A byte is on offer.");
    let ends = m.reg("ends", Shape::BIT).doc("That byte ends its sequence.");
    let above = m.reg("above", Shape::BIT).doc("The latest comparison.");
    let (place, earlier) =
        (m.reg("place", Shape::index(8)).doc("Its bit of the byte."), m.reg("earlier", Shape::unsigned(8)));
    let byte = m.concat((0..8).map(|bit| place.eq(bit).mux(above, earlier.bit(bit)))).named("gathered");
    earlier.next(byte);
    let passing = if commands {
        m.reg("passing", Shape::BIT).reset(0).doc("The beats are a command.")
    } else {
        m.constant(0, Shape::BIT)
    };
    let through = passing & !full;
    let data = through.mux(values.data.bits(0..8), byte);
    let bytes = m.stream("byte", data, through.mux(values.last, ends), through.mux(values.valid, full));

    let primed = m.reg("primed", Shape::BIT).reset(0).doc("The first level has been fetched.");
    let step = (values.valid & bytes.ready & primed & !passing).named("step");
    let (feature, rank) = (m.reg("feature", Shape::index(features.max(8))).reset(0), m.counter("rank", each, step));
    let closes = (feature.eq(features - 1) | values.last & rank.is_last).named("closes");
    values.ready.drive(bytes.ready & passing.mux(!full, primed & rank.is_last));

    m.comment("Each level is fetched a cycle ahead.");
    let shared = levels.len() < features;
    let following = if shared { rank.is_last.mux(0, rank.value.wrapping_add(1)) } else { feature.wrapping_add(1) };
    let (fetches, index) = (!primed | step & !closes, primed.mux(following, 0).wrap(Shape::index(levels.len())));
    let level = if levels.len() > LEVELS_IN_LOGIC {
        m.memory("levels", values.data.shape(), levels).doc("Each value's levels in turn.").read(fetches, index)
    } else {
        m.sample("level", fetches, index.select(levels))
    };
    primed.next(!(step & closes));
    m.when(bytes.ready, || full.next(step & (closes | feature.bits(0..3).all())));
    m.when(step, || {
        above.next(values.data.gt(level));
        place.next(feature.bits(0..3));
        feature.next(closes.mux(0, feature.wrapping_add(1)));
        ends.next(values.last & rank.is_last);
    });
    if commands {
        m.when(values.fire() & (passing | closes), || passing.next(!values.last));
    }
    m.stream_out("byte", bytes)
}

/// The bytes of an example as they come in.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    /// A byte comes in this cycle.
    pub valid: Signal<'a>,
    /// Its place in the example.
    pub index: Signal<'a>,
    /// Its eight features.
    pub byte: Signal<'a>,
}

impl<'a> Arrival<'a> {
    /// Counts the `bytes` that pass while `taking`, and also returns a signal that is high with an example's last.
    /// `tlast` ends an example wherever it comes, so that one cut short cannot put later ones out of step.
    pub fn count(m: Module<'a>, machine: &Machine, bytes: Stream<'a>, taking: Signal<'a>) -> (Self, Signal<'a>) {
        let count = machine.features().div_ceil(8);
        let valid = (bytes.valid & taking).named("byte_arrives");
        let index = m.reg("byte_index", Shape::index(count)).reset(0);
        let complete = (valid & (index.eq(count - 1) | bytes.last)).named("example_complete");
        index.count(valid, complete);
        (Self { valid, index, byte: bytes.data }, complete)
    }

    /// Brings it into a child module.
    pub fn inside(self, m: Module<'a>) -> Self {
        Self {
            valid: m.input("byte_valid", self.valid),
            index: m.input("byte_index", self.index),
            byte: m.input("byte", self.byte),
        }
    }

    /// Keeps the example in a RAM, and returns the byte that was last read from it.
    pub fn store(self, read: Signal<'a>, index: Signal<'a>) -> Signal<'a> {
        let ram = read
            .module()
            .ram("features", Shape::unsigned(8), 1 << self.index.width())
            .doc("The example, eight features a word.");
        ram.write(self.valid, self.index, self.byte);
        ram.read(read, index.wrap(ram.address_shape()))
    }
}
