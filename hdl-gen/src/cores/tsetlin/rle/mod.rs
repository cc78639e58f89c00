//! The `rle` core: lanes that evaluate clauses straight from their run-length code, a class at a time.

mod decoder;
mod fields;
mod resume;
mod ring;
mod tables;

use icelet_model::tsetlin::Machine;
use icelet_model::tsetlin::plan::{Share, shares};
use itertools::Itertools;

use super::ballot::ballot;
use super::intake::{self, Arrival};
use super::{Body, Options, Timetable, sum_shape};
use crate::build::{Module, Shape, Signal, Stream};
use crate::cores::{CoreOptions, Probe};
use crate::device::block_rams;
use decoder::Decoder;
use resume::Resume;
use ring::Ring;
use tables::{Loader, Table};

const CLOCK_HZ: f64 = 48e6;

/// The most lanes that are chosen to meet a rate.
const MOST_LANES_FOR_A_RATE: usize = 16;

/// One way to evaluate a share of the clauses.
trait Lane {
    /// What it reads.
    fn tables(&mut self) -> Vec<&mut Table>;

    /// The most cycles from the end of an example to its start on the first class.
    fn start_cycles(&self) -> u64;

    /// For each class, the most cycles up to and including the one in which its sum is taken.
    fn class_cycles(&self) -> Vec<u64>;

    /// Builds it as a child of `parent`.
    fn build<'a>(&self, parent: Module<'a>, instance: &str, machine: &Machine, feed: Feed<'a, '_>) -> Tally<'a>;
}

const TAKEN: &str = "Its sum is taken, so it may go on to the next class.";

/// What a lane is given.
#[derive(Clone, Copy)]
struct Feed<'a, 'b> {
    /// Holds it at the start of its clauses.
    idle: Signal<'a>,
    taken: Signal<'a>,
    /// In a batteryless core, the class to start at. Such a lane is never told `taken`: it is idled after each class.
    class: Option<Signal<'a>>,
    arrival: Arrival<'a>,
    loader: &'b Loader<'a>,
}

/// What a lane gives.
struct Tally<'a> {
    sum: Signal<'a>,
    done: Signal<'a>,
    /// The outputs of its clauses, and which those are, if they come in a fixed order.
    clauses: Option<(Probe, Vec<(usize, usize)>)>,
}

impl<'a> Tally<'a> {
    /// Sends a lane's results out of it.
    fn of(sum: Signal<'a>, done: Signal<'a>) -> Self {
        let m = sum.module();
        Self {
            sum: m.output("sum", sum).doc("This lane's part of a class's sum."),
            done: m.output("done", done).doc("The sum is complete, and holds until it is taken."),
            clauses: None,
        }
    }
}

pub fn build<'a>(
    m: Module<'a>,
    machine: &Machine,
    bytes: Stream<'a>,
    core: &CoreOptions,
    options: &Options,
) -> Body<'a> {
    let mut lanes = choose_lanes(machine, core, options);
    let (count, cycles) = (lanes.len(), cycles(&lanes, options));
    let other_rams =
        count * block_rams(8, machine.features().div_ceil(8).next_power_of_two()) + intake::level_rams(machine);
    let mut tables = lanes.iter_mut().flat_map(|lane| lane.tables()).collect_vec();
    let table_bytes = tables.iter().map(|table| table.bytes()).sum::<usize>();
    let loader = Loader::place(m, &mut tables, core.device, other_rams);

    let busy = m.reg("busy", Shape::BIT).reset(0).doc("The lanes are working on an example.");
    let taken = m.wire("sum_taken", Shape::BIT);
    let (arrival, complete) = Arrival::count(m, machine, bytes, bytes.ready);
    let resume = options.batteryless.then(|| Resume::new(m, machine, taken));
    let idle = resume.map_or(m.reset() | !busy, |resume| m.reset() | !busy | resume.restarting).named("idle");
    let (class, goes_on) = resume.map_or((None, taken), |resume| (Some(resume.class), m.constant(0, Shape::BIT)));
    let feed = Feed { idle, taken: goes_on, class, arrival, loader: &loader };
    let tallies = lanes
        .iter()
        .enumerate()
        .map(|(index, lane)| lane.build(m, &format!("lane_{index}"), machine, feed))
        .collect_vec();

    let (sum, valid) =
        add_lanes(m, &tallies, resume.map_or(taken, |resume| taken | resume.restarting), sum_shape(machine));
    let ends = m.sample("ends", complete, bytes.last);
    let sums = match resume {
        Some(resume) => m.stream("sum", busy.mux(sum, resume.saved.data), ends | !busy, valid | resume.offered),
        None => m.stream("sum", sum, ends, valid),
    };
    taken.drive(sums.fire());
    let ballot = ballot(m, machine, sums, true);
    resume.inspect(|resume| resume.take_saved(!busy & !ballot.announcing, sums));
    bytes.ready.drive(!busy & !ballot.announcing & loader.loaded);
    m.when(complete, || busy.next(1)).or_when(taken & ballot.last_class, || busy.next(0));

    let (clause_probes, probed_clauses): (Vec<_>, _) = tallies.into_iter().filter_map(|tally| tally.clauses).unzip();
    let place = if loader.image.is_empty() {
        "block RAM".into()
    } else {
        format!("{} of them in SPRAM, from flash", 2 * loader.image.len())
    };
    let mut facts = vec![("lanes", count.to_string()), ("model", format!("{table_bytes} bytes; {place}"))];
    if options.batteryless {
        facts.push(("batteryless", "resumes at any class, from the sums on r_axis".into()));
    }
    if options.early_exit {
        let worst = cycles + intake::cycles(machine);
        facts.push((
            "early exit",
            format!("at a clause's first false literal; {worst} cycles if every literal is true"),
        ));
    }
    Body {
        answers: ballot.answers,
        weights: Some(loader.image).filter(|image| !image.is_empty()),
        probes: [vec![ballot.probe], clause_probes].concat(),
        facts,
        design_clock_hz: CLOCK_HZ,
        timetable: Timetable { cycles, command_cycles: None, probed_clauses },
    }
}

/// As many lanes as were asked for; or else the fewest that meet the rate at worst, or one.
fn choose_lanes(machine: &Machine, core: &CoreOptions, options: &Options) -> Vec<Box<dyn Lane>> {
    let lane = |share: &Share| -> Box<dyn Lane> {
        if options.early_exit {
            Box::new(Ring::new(machine, share))
        } else {
            Box::new(Decoder::new(machine, share, options.batteryless))
        }
    };
    let lanes = |count: usize| shares(machine, count.max(1)).iter().map(lane).collect_vec();
    match (core.lanes, core.rate) {
        (None, Some(rate)) => {
            let keeps_up =
                |lanes: &Vec<_>| (cycles(lanes, options) + intake::cycles(machine)) as f64 * rate <= CLOCK_HZ;
            (1..=MOST_LANES_FOR_A_RATE).map(lanes).find_or_last(keeps_up).expect("one lane is tried")
        }
        (count, _) => lanes(count.unwrap_or(1)),
    }
}

/// The most cycles from an example's last byte to the next one's first.
fn cycles(lanes: &[Box<dyn Lane>], options: &Options) -> u64 {
    const ANNOUNCING: u64 = 1;
    const COMPARING: u64 = 1;
    let adding = u64::from(lanes.len().next_power_of_two().ilog2());
    let slower = |a: Vec<u64>, b: Vec<u64>| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect();
    let classes = lanes.iter().map(|lane| lane.class_cycles()).reduce(slower).expect("there is a lane");
    let restarts = if options.batteryless { classes.len() as u64 - 1 } else { 0 };
    lanes[0].start_cycles()
        + restarts * (1 + lanes[0].start_cycles())
        + classes.into_iter().map(|cycles| cycles + adding + COMPARING).sum::<u64>()
        + ANNOUNCING
}

/// The lanes' total, and a signal that rises a cycle after it. Lanes hold their sums until `taken`, so the adders
/// need no enables.
fn add_lanes<'a>(m: Module<'a>, tallies: &[Tally<'a>], taken: Signal<'a>, shape: Shape) -> (Signal<'a>, Signal<'a>) {
    let mut sums = tallies.iter().map(|tally| tally.sum).collect_vec();
    let mut valid = m.concat(tallies.iter().map(|tally| tally.done)).all();
    while sums.len() > 1 {
        let add =
            |pair: &[Signal<'a>]| if let [a, b] = *pair { m.delay("subtotal", (a + b).wrap(shape)) } else { pair[0] };
        sums = sums.chunks(2).map(add).collect();
        valid = m.delay("subtotal_valid", valid & !taken).reset(0);
    }
    (sums[0], m.delay("sum_valid", valid & !taken).reset(0))
}
