//! The two tables that drive the core: the sequencer's instructions and the finisher's channels.

use icelet_model::fixed;
use icelet_model::tcn::{Finish, Layer};

use super::arithmetic::Method;
use super::jobs::{Action, Guard, Instruction, Job};
use super::packing::{Column, Table};
use super::plan::{Analysis, Choices, Weights};
use super::ring::Ring;

/// The sequencer's program.
pub fn instructions(analysis: &Analysis, jobs: &[Job], choices: Choices) -> Table {
    let each = jobs
        .iter()
        .flat_map(|job| job.run.iter().enumerate().map(move |(place, it)| (job, it, place + 1 == job.run.len())));
    let column = |field: &dyn Fn(&Job, &Instruction, bool) -> Option<usize>| -> Column {
        each.clone().map(|(job, instruction, last)| field(job, instruction, last).map(|value| value as i64)).collect()
    };
    let does = |action: Action| column(&|_, it, _| Some(usize::from(it.action == action)));
    let method = |job: &Job| analysis.arithmetic.methods[job.layer?];
    let streamed = choices.weights == Weights::Streamed;
    let sums = |job: &Job, tile: usize| job.multiplies().then(|| job.tiles[tile].len() - 1);
    Table::new(vec![
        ("receive", does(Action::Receive)),
        ("multiply", column(&|_, it, _| Some(it.multiplies().into()))),
        ("send", does(Action::Send)),
        ("gather", does(Action::Gather)),
        ("conclude", does(Action::Conclude)),
        ("collect", does(Action::Collect)),
        ("ends_run", column(&|_, _, last| Some(last.into()))),
        ("ends_sums", column(&|job, _, last| Some((last && job.multiplies()).into()))),
        ("exact", column(&|job, _, _| method(job).map(|method| (method == Method::Exact).into()))),
        ("needs_tile", column(&|job, _, _| streamed.then_some(job.layer.is_some().into()))),
        ("by_channel", column(&|job, it, _| (it.action != Action::Pause).then_some(job.by_channel.into()))),
        ("guarded", column(&|job, _, _| Some(job.guard.is_some().into()))),
        ("last_row", column(&|_, it, _| Some(it.rows - 1))),
        ("last_tile", column(&|job, _, _| Some(job.tiles.len() - 1))),
        ("last_lane", column(&|job, _, _| sums(job, 0).filter(|_| job.tiles.len() > 1))),
        ("last_tiles_last_lane", column(&|job, _, _| sums(job, job.tiles.len() - 1))),
        ("offset", column(&|_, it, _| it.offset)),
        ("from", column(&|_, it, _| it.window.map(|window| window.from as usize))),
        ("until", column(&|_, it, _| it.window.map(|window| window.until as usize))),
        // A guard names the stage that it leads to, and the end is no stage. Without guards, each job names its own.
        (
            "stage",
            column(&|job, it, _| match job.guard {
                Some(Guard::Stage(stage)) => Some(stage),
                Some(Guard::End) => (!streamed).then_some(0),
                None => (streamed && it.window.is_some()).then_some(job.stage),
            }),
        ),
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

        let column =
            |field: &dyn Fn((i64, u32, i64)) -> i64| channels.iter().map(|at| Some(field(finish(at)))).collect();
        let leak =
            |slope| analysis.arithmetic.leaks.iter().position(|&leak| leak == slope).map_or(0, |place| place + 1);
        let offset = |&(layer, channel): &(usize, usize)| Some((ring.offset(layer, 0) + channel) as i64);
        let table = Table::new(vec![
            ("bias", column(&|(bias, shift, _)| (i128::from(bias) << fraction >> shift) as i64)),
            ("shift", column(&|(_, shift, _)| (shift - least_shift).into())),
            ("rectify", column(&|(.., slope)| (slope == 0).into())),
            ("leak", column(&|(.., slope)| leak(slope) as i64)),
            ("offset", channels.iter().map(offset).collect()),
        ]);
        Self { table, least_shift, fraction }
    }
}
