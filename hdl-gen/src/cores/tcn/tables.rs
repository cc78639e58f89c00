//! The two tables that drive the core: the sequencer's instructions and the finisher's channels.

use icelet_model::fixed;
use icelet_model::tcn::{Finish, Layer};

use super::arithmetic::Method;
use super::jobs::{Action, Guard, Instruction, Job};
use super::plan::{Analysis, Choices, Weights};
use super::ring::Ring;
use crate::blocks::table::{Column, Table};

/// The sequencer's program.
pub fn instructions(analysis: &Analysis, jobs: &[Job], choices: Choices) -> Table {
    let each = jobs
        .iter()
        .flat_map(|job| job.run.iter().enumerate().map(move |(place, it)| (job, it, place + 1 == job.run.len())));
    let column = |name, doc, field: &dyn Fn(&Job, &Instruction, bool) -> Option<usize>| {
        Column::sparse(name, doc, each.clone().map(|(job, instruction, last)| field(job, instruction, last)))
    };
    let does = |name, doc, action: Action| column(name, doc, &|_, it, _| Some(usize::from(it.action == action)));
    let windows = || each.clone().map(|(_, instruction, _)| instruction.window);
    let method = |job: &Job| analysis.arithmetic.methods[job.layer?];
    let streamed = choices.weights == Weights::Streamed;
    let sums = |job: &Job, tile: usize| job.multiplies().then(|| job.tiles[tile].len() - 1);
    // Without ticks past the input, only a window that ends before the input does makes any difference.
    let latest = if analysis.timeline.flush() + choices.block > 1 { i64::MAX } else { 0 };
    Table::new(vec![
        does("receive", "Each row takes an input beat.", Action::Receive),
        column("multiply", "Each row reads a value for the lanes.", &|_, it, _| Some(it.multiplies().into())),
        does("send", "Each row sends an output beat.", Action::Send),
        does("gather", "Each row reads a value for the pool.", Action::Gather),
        does("conclude", "The pool works out a channel's result.", Action::Conclude),
        does("collect", "The finisher takes that result.", Action::Collect),
        column("ends_run", "It is the last of its run.", &|_, _, last| Some(last.into())),
        column("ends_sums", "It completes the lanes' sums.", &|job, _, last| Some((last && job.multiplies()).into())),
        column("exact", "It is for the exact multipliers.", &|job, _, _| {
            method(job).map(|method| (method == Method::Exact).into())
        }),
        column("needs_tile", "It waits for streamed weights.", &|job, _, _| {
            streamed.then_some(job.layer.is_some().into())
        }),
        column("by_channel", "The tile picks the channel, and not the row.", &|job, it, _| {
            (it.action != Action::Pause).then_some(job.by_channel.into())
        }),
        column("guarded", "The pass ends here, unless `stage` has a tick.", &|job, _, _| {
            Some(job.guard.is_some().into())
        }),
        column("last_row", "The rows, less one.", &|_, it, _| Some(it.rows - 1)),
        column("last_tile", "The job's tiles, less one.", &|job, _, _| Some(job.tiles.len() - 1)),
        column("last_lane", "The lanes of a full tile, less one.", &|job, _, _| {
            sums(job, 0).filter(|_| job.tiles.len() > 1)
        }),
        column("last_tiles_last_lane", "Those of the last tile.", &|job, _, _| sums(job, job.tiles.len() - 1)),
        column("offset", "The first row's distance from the pointer.", &|_, it, _| it.offset),
        Column::sparse("from", "It has no effect before this age.", windows().map(|window| Some(window?.from))),
        Column::sparse(
            "until",
            "Nor after this many ticks past the input.",
            windows().map(|window| Some(window?.until.min(latest))),
        ),
        // A guard names the stage that it leads to, and the end is no stage. Without guards, each job names its own.
        column("stage", "Which rate of ticks it tests.", &|job, it, _| match job.guard {
            Some(Guard::Stage(stage)) => Some(stage),
            Some(Guard::End) => (!streamed).then_some(0),
            None => (streamed && it.window.is_some()).then_some(job.stage),
        }),
    ])
}

/// How each sum is finished and where it goes, in the order in which the sums come.
///
/// The finisher shifts a sum before it adds the bias, which keeps the table narrow. That rounds exactly as the golden
/// model does, because the shift keeps every fraction bit that any bias has.
pub struct Channels {
    pub table: Table,
    /// What is left out of every shift in the table.
    pub least_shift: u32,
    /// The fraction bits of a bias in the table.
    pub fraction: u32,
}

impl Channels {
    pub fn new(analysis: &Analysis, jobs: &[Job], ring: &Ring) -> Self {
        let layers = &analysis.program.layers;
        let shifts = layers.iter().filter_map(Layer::finish).flat_map(|finish| &finish.shift);
        let least_shift = u32::from(shifts.min().copied().unwrap_or(0));
        // A channel's bias with the half that rounds, its shift, and its slope. The pool's results have one fraction bit,
        // and come shifted left by `least_shift`.
        let finish = |&(layer, channel): &(usize, usize)| {
            let (bias, shift, slope) = layers[layer].finish().map_or((0, least_shift + 1, Finish::LINEAR), |finish| {
                (finish.bias[channel], finish.shift[channel].into(), finish.slope)
            });
            (bias + fixed::half(shift), shift, slope)
        };
        let of_job =
            |job: &'_ Job| itertools::iproduct!(job.layer, job.tiles.iter().cloned().flatten()).collect::<Vec<_>>();
        let channels: Vec<_> = jobs.iter().flat_map(of_job).collect();
        let fractions = channels.iter().map(finish).map(|(bias, shift, _)| shift.saturating_sub(bias.trailing_zeros()));
        let fraction = fractions.max().unwrap_or(0);

        let column = |name, doc, field: &dyn Fn((i64, u32, i64)) -> i64| {
            Column::new(name, doc, channels.iter().map(finish).map(field))
        };
        let leak =
            |slope| analysis.arithmetic.leaks.iter().position(|&leak| leak == slope).map_or(0, |place| place + 1);
        let offset = |&(layer, channel): &(usize, usize)| ring.offset(layer, 0) + channel;
        let table = Table::new(vec![
            column("bias", "It is added after the shift.", &|(bias, shift, _)| {
                (i128::from(bias) << fraction >> shift) as i64
            }),
            column("shift", "Beyond the shift that every sum takes.", &|(_, shift, _)| (shift - least_shift).into()),
            column("rectify", "A negative result becomes zero.", &|(.., slope)| (slope == 0).into()),
            column("leak", "Which slope a negative result takes, from 1.", &|(.., slope)| leak(slope) as i64),
            Column::new("offset", "The result's distance from the pointer.", channels.iter().map(offset)),
        ]);
        Self { table, least_shift, fraction }
    }
}
