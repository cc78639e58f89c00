//! Brings weights in from outside, and lays out the words that it expects.
//!
//! A row is sent as whole 16-bit words, the lowest first. Weights that are loaded once are just their rows. Streamed
//! ones come tile by tile, each as two lists: its channels' entries for the finisher, then its rows of weights. A list
//! starts with its length less one.

use num_bigint::BigUint;
use strum::{IntoStaticStr, VariantArray};

use super::jobs::Job;
use super::plan::Plan;
use crate::blocks::memory::Write;
use crate::blocks::spram::WORD;
use crate::board::STREAMED_WORD_CYCLES;
use crate::build::{Module, Shape, Signal, Stream};
use crate::cores::WeightImage;

/// The cycles from a tile's last word to the first in which its rows can be issued.
pub const LATENCY: i64 = 2;

/// The words that a core with weights outside its block RAM takes.
pub fn image(plan: &Plan) -> WeightImage {
    let (mut words, mut channels) = (Vec::new(), plan.channels.table.words.as_slice());
    let mut list = |items: &[BigUint], bits: u32| {
        words.extend(plan.is_streamed().then(|| (items.len() - 1) as u16));
        for item in items {
            let halves = item.iter_u32_digits().flat_map(|digit| [digit as u16, (digit >> 16) as u16]);
            words.extend(halves.chain(std::iter::repeat(0)).take(words_of(bits)));
        }
    };
    for (job, tile) in plan.tiles() {
        let mut rows = plan.weight_rows(job, tile);
        if plan.is_streamed() {
            list(channels.split_off(..job.tiles[tile].len()).expect("an entry a channel"), plan.channels.table.width);
            rows.resize(rows.len().max(1), BigUint::ZERO);
        }
        list(&rows, plan.row_bits());
    }
    // Even a core without weights waits for the stream's last word.
    words.resize(words.len().max(1), 0);
    WeightImage { words, streamed: plan.is_streamed() }
}

/// The words of a streamed tile of a job.
pub fn tile_words(plan: &Plan, job: &Job, channels: usize) -> usize {
    2 + channels * words_of(plan.channels.table.width) + job.weight_rows().max(1) * words_of(plan.row_bits())
}

/// Fills the weight memory once after each reset. Returns its write port, and a flag for when it is full.
pub fn load<'a>(parent: Module<'a>, plan: &Plan, words: Stream<'a>) -> (Write<'a>, Signal<'a>) {
    let m = parent.child("loader", "Fills the weight memory after a reset. A row is whole words, the lowest first.");
    let (words, count) = (m.stream_in("words", words), words_of(plan.row_bits()));
    let ended = m.reg("ended", Shape::BIT).reset(false);
    words.ready.drive(!ended);
    m.when(words.fire() & words.last, || ended.next(true));

    let enable = m.delay("write", words.fire() & m.counter("word", count, words.fire()).is_last).reset(false);
    let address = m.counter("row", plan.depths().0.next_power_of_two(), enable).value;
    let write = Write { enable, address, data: newest(&recent(m, words, count), plan.row_bits()) };
    (write.through("weights", |name, it| m.output(name, it)), m.output("loaded", m.delay("loaded", ended).reset(false)))
}

/// The ports of the memories that streamed tiles fill.
pub struct Tiles<'a> {
    pub weights: Write<'a>,
    pub channels: Write<'a>,
    /// A whole tile waits for the sequencer.
    pub ready: Signal<'a>,
}

#[derive(Clone, Copy, PartialEq, VariantArray, IntoStaticStr)]
enum Part {
    ChannelCount,
    Channels,
    RowCount,
    Rows,
}

/// Fills one half of the buffers while the core works from the other. `used` and `done` say that the sequencer, and
/// later the finisher, are through with a tile.
pub fn stream<'a>(parent: Module<'a>, plan: &Plan, words: Stream<'a>, used: Signal<'a>, done: Signal<'a>) -> Tiles<'a> {
    let doc = format!(
        "Fills one half of the weight and channel buffers with the next tile, while the core works from the other.\n\
         A tile is two lists, its channels and its rows, each led by its length less one. An item is whole words,\n\
         the lowest first. It takes a word every {STREAMED_WORD_CYCLES} cycles at most, as a quad SPI flash gives them."
    );
    let m = parent.child("loader", doc);
    let (words, used, done) = (m.stream_in("words", words), m.input("tile_used", used), m.input("tile_done", done));
    let ((rows, channels), counts) = (plan.depths(), [plan.channels.table.width, plan.row_bits()].map(words_of));
    let longest = counts[0].max(counts[1]);
    let (recent, got) = (recent(m, words, longest), m.delay("got", words.fire()).reset(false));

    let part = m.fsm::<Part>("part");
    let (word, item) = (m.reg("word", Shape::index(longest)), m.reg("item", Shape::index(rows.max(channels) / 2)));
    let last_item = m.reg("last_item", item.shape());
    let [channel_whole, row_whole] =
        [(Part::Channels, counts[0], "channel_whole"), (Part::Rows, counts[1], "row_whole")]
            .map(|(list, count, name)| (got & part.is(list) & word.eq(count - 1)).named(name));
    let list_ends = m.delay("item_is_last", item.eq(last_item));
    let begin = |list| {
        last_item.next(recent[0].wrap(item.shape()));
        [word, item].into_iter().for_each(|it| it.next(0));
        part.goto(list);
    };
    let go_on = |whole, following| {
        word.next(word.wrapping_add(1));
        m.when(whole, || {
            word.next(0);
            item.next(item.wrapping_add(1));
            m.when(list_ends, || part.goto(following));
        });
    };
    m.when(got, || {
        part.cases(|state| match state {
            Part::ChannelCount => begin(Part::Channels),
            Part::Channels => go_on(channel_whole, Part::RowCount),
            Part::RowCount => begin(Part::Rows),
            Part::Rows => go_on(row_whole, Part::ChannelCount),
        });
    });

    let filled = (row_whole & list_ends).named("filled");
    let tiles = |name: &str, doc: &str, leaves: Signal<'a>| {
        let count = m.reg(name, Shape::of(2)).reset(0).doc(doc);
        m.when(filled ^ leaves, || count.next(filled.mux(count.wrapping_add(1), count.wrapping_sub(1))));
        count
    };
    let (waiting, held) =
        (tiles("waiting", "Tiles not yet issued.", used), tiles("held", "Tiles not yet finished.", done));
    let rest = m.reg("rest", Shape::index(STREAMED_WORD_CYCLES as usize)).reset(0);
    m.when(words.fire(), || rest.next(STREAMED_WORD_CYCLES - 1))
        .or_when(rest.any(), || rest.next(rest.wrapping_sub(1)));
    words.ready.drive(!rest.any() & !held.msb());

    let half = m.counter("half", 2, filled).value;
    let port = |name: &str, enable, depth: usize, bits| {
        let address = m.concat([item.wrap(Shape::index(depth / 2)), half]);
        Write { enable, address, data: newest(&recent, bits) }.through(name, |name, it| m.output(name, it))
    };
    Tiles {
        weights: port("weights", row_whole, rows, plan.row_bits()),
        channels: port("channels", channel_whole, channels, plan.channels.table.width),
        ready: m.output("tile_ready", waiting.any()),
    }
}

/// The last `count` words taken, the newest first.
fn recent<'a>(m: Module<'a>, words: Stream<'a>, count: usize) -> Vec<Signal<'a>> {
    let shift = |newer: &mut Signal<'a>, age| {
        *newer = m.sample(&format!("recent{age}"), words.fire(), *newer);
        Some(*newer)
    };
    (0..count).scan(words.data, shift).collect()
}

/// The item of `bits` bits whose last word has just come.
fn newest<'a>(recent: &[Signal<'a>], bits: u32) -> Signal<'a> {
    recent[0].module().concat(recent[..words_of(bits)].iter().rev().copied()).bits(..bits)
}

fn words_of(bits: u32) -> usize {
    bits.div_ceil(WORD.width) as usize
}
