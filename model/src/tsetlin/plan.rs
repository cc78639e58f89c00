//! A machine as the `rle` core stores it, and how that size compares with other codings.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::codec::Stream;
use super::{Clause, Machine};

/// How many codes ahead of its payload a selector lies in a lane's stream: the length of the decoder's loop.
pub const LEAD: usize = 4;

/// The clauses that one lane evaluates: for each class, their indices. Clauses that never vote are in no lane.
pub type Share = Vec<Vec<usize>>;

/// Deals each class's clauses to `lanes` lanes, longest first, each to the lane with the fewest includes so far.
pub fn shares(machine: &Machine, lanes: usize) -> Vec<Share> {
    let mut shares = vec![vec![Vec::new(); machine.classes().len()]; lanes];
    for (class, clauses) in machine.classes().iter().enumerate() {
        let mut loads = vec![0; lanes];
        for index in
            clauses.iter().positions(Clause::counts).sorted_by_key(|&index| Reverse(clauses[index].literals.len()))
        {
            let lane = loads.iter().position_min().expect("there is a lane");
            loads[lane] += clauses[index].literals.len();
            shares[lane][class].push(index);
        }
    }
    shares
}

/// What one decoder reads.
#[derive(Clone, Debug)]
pub struct Program {
    /// Two groups for each class: the clauses that vote for it, then those that vote against.
    pub stream: Stream,
    /// The class and index of each clause, in the stream's order.
    pub clauses: Vec<(usize, usize)>,
    /// The magnitude of each clause's weight, in the stream's order. Empty for a plain machine.
    pub magnitudes: Vec<u16>,
}

impl Program {
    /// Codes the clauses of `share`, for some classes.
    pub fn new(machine: &Machine, share: &Share, classes: std::ops::Range<usize>) -> Self {
        let clause = |&(class, index): &(usize, usize)| &machine.classes()[class][index];
        let group = |(class, in_favour): (usize, bool)| {
            let members = share[class].iter().map(|&index| (class, index));
            // In this order, a clause's first include is at most one clause's span after the last one before it.
            let members = members.filter(|member| (clause(member).weight > 0) == in_favour);
            members.sorted_by_key(|member| Reverse(clause(member).literals[0])).collect_vec()
        };
        let groups = classes.cartesian_product([true, false]).map(group).collect_vec();
        let literals = groups.iter().map(|group| group.iter().map(|member| &clause(member).literals[..]));
        let (stream, clauses) = (Stream::encode(machine.features(), literals, LEAD), groups.concat());
        let weighted = machine.largest_weight() > 1;
        let magnitudes = clauses.iter().filter(|_| weighted).map(|member| clause(member).weight.unsigned_abs() as u16);
        Self { stream, magnitudes: magnitudes.collect(), clauses }
    }

    /// The stream's words, and then the zeros that a decoder reads ahead into while its pipeline drains.
    pub fn padded_words(&self) -> Vec<u16> {
        const CODES_IN_FLIGHT: usize = 14;
        const WORDS_IN_FLIGHT: usize = 3;
        let spare = (CODES_IN_FLIGHT * self.stream.widths.length(0) as usize).div_ceil(16) + WORDS_IN_FLIGHT;
        self.stream.words.iter().copied().chain(std::iter::repeat_n(0, spare)).collect()
    }

    /// The bits of the largest magnitude.
    pub fn magnitude_bits(&self) -> u32 {
        self.magnitudes.iter().max().map_or(0, |largest| largest.ilog2() + 1)
    }
}

/// The levels that a core holds: one value's if all values share them, else each value's in turn.
pub fn stored_levels(levels: &ndarray::Array2<i32>) -> Vec<i32> {
    let count = if levels.rows().into_iter().all_equal() { levels.ncols() } else { levels.len() };
    levels.iter().copied().take(count).collect()
}

/// The size of a machine in several codings. The last three leave out the weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Sizes {
    /// The included literals.
    pub includes: usize,
    /// Every model byte that a one-lane `rle` core reads: the runs, the weights and any levels.
    pub stream_bytes: usize,
    /// Of those, the clause weights.
    pub weight_bytes: usize,
    /// Plain run lengths, of excludes and includes in turn, at 16 bits each.
    pub plain_runs_bytes: usize,
    /// A bit for each automaton.
    pub bitmap_bytes: usize,
    /// 16 bits for each include.
    pub include_list_bytes: usize,
}

impl Sizes {
    /// Measures a machine.
    pub fn of(machine: &Machine) -> Self {
        let program = Program::new(machine, &shares(machine, 1)[0], 0..machine.classes().len());
        let weight_bytes = (program.magnitudes.len() * program.magnitude_bits() as usize).div_ceil(8);
        let level_bytes = match machine.booleaniser() {
            super::Booleaniser::OnChip { format, levels } => stored_levels(levels).len() * format.bits as usize / 8,
            _ => 0,
        };
        let automata = machine.classes().len() * machine.clauses_per_class() * 2 * machine.features();
        Self {
            includes: machine.includes(),
            stream_bytes: 2 * program.padded_words().len() + weight_bytes + level_bytes,
            weight_bytes,
            plain_runs_bytes: 2 * plain_runs(machine, automata),
            bitmap_bytes: automata.div_ceil(8),
            include_list_bytes: 2 * machine.includes(),
        }
    }

    /// Each coding's name beside its bytes.
    pub fn rows(self) -> [(&'static str, usize); 4] {
        [
            ("icelet's stream, weights included", self.stream_bytes),
            ("plain run lengths, 16 bits each", self.plain_runs_bytes),
            ("16 bits an include", self.include_list_bytes),
            ("bitmap", self.bitmap_bytes),
        ]
    }
}

/// How many 16-bit lengths code all the include bits as one sequence. An empty run joins the parts of a longer one.
fn plain_runs(machine: &Machine, automata: usize) -> usize {
    let clauses = machine.classes().iter().flatten().zip((0..).step_by(2 * machine.features()));
    let includes =
        clauses.flat_map(|(clause, start)| clause.literals.iter().map(move |&literal| start + literal as usize));
    let blocks =
        includes.map(|place| (place, place + 1)).coalesce(|a, b| if a.1 == b.0 { Ok((a.0, b.1)) } else { Err((a, b)) });
    let edges = [0].into_iter().chain(blocks.flat_map(|(start, end)| [start, end])).chain([automata]);
    edges.tuple_windows().map(|(start, end)| 2 * (end - start).div_ceil(u16::MAX.into()).max(1) - 1).sum()
}
