//! Where each layer's steps lie in the activation memory.
//!
//! All the layers' ring buffers share one ring of columns, and one pointer, which moves on a column at each tick. So a
//! step of a given age is always at the same distance from the pointer, and no buffer needs a pointer of its own.
//!
//! A layer needs a column for each tick of history, and room for the new columns of a block of ticks. Once its readers
//! are done, its oldest columns are free, and a later layer that lies just below it puts its new ones there.

use icelet_model::float::Pool;
use icelet_model::tcn::{Op, Program, Tap};

use super::timeline::{Read, Timeline};

/// The layout of the activation memory.
pub struct Ring {
    /// The words in a column.
    pub pitch: usize,
    /// The words in the memory, a power of two.
    pub depth: usize,
    /// For each layer, the column of its newest step.
    newest: Vec<usize>,
}

/// Layers that hand the same room on to each other, the first on top.
struct Chain {
    layers: Vec<usize>,
    /// The columns that a new step covers. Only a layer without history can cover more than one.
    span: usize,
    /// The place in the order after which the room is free.
    free_after: usize,
}

impl Ring {
    pub fn new(program: &Program, timeline: &Timeline, block: usize) -> Self {
        let count = program.layers.len();
        let (mut history, mut last_read) = (vec![0; count], vec![0; count]);
        let mut note = |place: usize, Read { layer, age, .. }| {
            (history[layer], last_read[layer]) = (age.max(history[layer]), place);
        };
        for (place, &index) in timeline.order.iter().enumerate() {
            program.layers[index]
                .taps()
                .into_iter()
                .for_each(|tap| note(place, timeline.read(program, timeline.layers[index], tap)));
        }
        note(count, timeline.read(program, timeline.output(), Tap { source: count - 1, offset: 0 }));

        let width = |index: usize| program.layers[index].width();
        let lasting = (0..count).filter(|&index| history[index] > 0 || block > 1);
        let pitch = lasting.map(width).max().unwrap_or(1);

        let mut chains: Vec<Chain> = Vec::new();
        for (place, &index) in timeline.order.iter().enumerate() {
            if matches!(program.layers[index].op, Op::Pool { kind: Pool::Last, .. }) {
                continue;
            }
            let (span, free_after) = (width(index).div_ceil(pitch), last_read[index]);
            match chains.iter_mut().find(|chain| chain.free_after < place && (chain.span > 1) == (span > 1)) {
                Some(chain) => {
                    chain.layers.push(index);
                    (chain.span, chain.free_after) = (chain.span.max(span), free_after);
                }
                None => chains.push(Chain { layers: vec![index], span, free_after }),
            }
        }

        let (mut newest, mut columns) = (vec![0; count], 0);
        for chain in chains {
            for &index in chain.layers.iter().rev() {
                columns += history[index];
                newest[index] = columns;
            }
            columns += chain.span * block;
        }
        Self { pitch, depth: (columns * pitch).next_power_of_two().max(2), newest }
    }

    /// How far from the pointer the first channel of a layer's step is, `age` ticks after it was computed.
    pub fn offset(&self, layer: usize, age: usize) -> usize {
        (self.newest[layer] - age) * self.pitch
    }
}
