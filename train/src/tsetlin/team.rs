//! One class's clauses, and the feedback that they learn from.

use std::cmp::Reverse;

use icelet_model::tsetlin::{Clause, MAX_WEIGHT};
use itertools::{Itertools, izip};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Options;
use super::automata::{Block, Depths, ones};

/// Random bits, each set with a chance of one in the specificity. Drawing them afresh would take most of the training
/// time, so each feedback reads a long pool from a random bit onwards.
pub struct Forgetting {
    pool: Vec<u64>,
}

impl Forgetting {
    /// The words at which a reading can start.
    const STARTS: usize = 2048;

    pub fn new(literals: usize, specificity: f64, random: &mut impl Rng) -> Self {
        let bits = literals + 64 * Self::STARTS + 2 * Block::BITS;
        Self {
            pool: Block::pack(bits, |_| random.random_bool(1.0 / specificity))
                .into_iter()
                .flat_map(|block| block.0)
                .collect(),
        }
    }

    /// The bits for each block of one feedback.
    #[inline(always)]
    fn draw(&self, random: &mut impl Rng) -> impl Iterator<Item = Block> {
        let start = random.next_u32() as usize;
        let (words, turn) = (self.pool[start / 64 % Self::STARTS..].as_chunks::<4>().0, start as u32 % 64);
        words.iter().map(move |words| Block(words.map(|word| word.rotate_left(turn))))
    }
}

/// The automata and weights of one class.
pub struct Team {
    /// The literals that exist, for one clause.
    real: Vec<Block>,
    /// Each clause's blocks in turn.
    includes: Vec<Block>,
    depths: Vec<Depths>,
    weights: Vec<i32>,
    random: ChaCha8Rng,
}

/// An example's false literals, and whether it is of the team's class.
pub type Lesson<'a> = (&'a [Block], bool);

/// Gives a team feedback on each lesson.
#[multiversion::multiversion(targets = "simd")]
pub fn study(team: &mut Team, lessons: &[Lesson], options: &Options, forgetting: &Forgetting) {
    let (blocks, threshold) = (team.real.len(), i64::from(options.rules.threshold));
    let (mut fired, mut draws) = (vec![false; team.weights.len()], vec![0u16; team.weights.len()]);
    let mut up = vec![Block::NONE; blocks];
    for &(absent, own) in lessons {
        let mut sum = 0;
        for (fired, includes, &weight) in izip!(&mut fired, team.includes.chunks_exact(blocks), &team.weights) {
            let mut failed = Block::NONE;
            for (&include, &absent) in includes.iter().zip(absent) {
                failed = failed | include & absent;
            }
            // An empty clause fires while it learns.
            *fired = failed.is_empty();
            sum += i64::from(*fired) * i64::from(weight);
        }
        let shortfall = threshold - (if own { sum } else { -sum }).clamp(-threshold, threshold);
        if shortfall == 0 {
            continue;
        }
        let chance = (shortfall << 16) / (2 * threshold);
        team.random.fill(&mut draws[..]);
        for clause in 0..draws.len() {
            if i64::from(draws[clause]) >= chance {
                continue;
            }
            if (team.weights[clause] > 0) == own {
                team.recognise(clause, fired[clause], absent, &mut up, options, forgetting);
            } else if fired[clause] {
                team.reject(clause, absent);
            }
        }
    }
}

impl Team {
    pub fn new(literals: usize, options: &Options, seed: u64) -> Self {
        let real = Block::pack(literals, |_| true);
        Self {
            includes: vec![Block::NONE; options.clauses * real.len()],
            depths: vec![Depths::UNDECIDED; options.clauses * real.len()],
            weights: [1, -1].into_iter().cycle().take(options.clauses).collect(),
            real,
            random: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    /// Its clauses. One that is over the budget keeps the literals that it is surest of.
    pub fn clauses(&self, budget: Option<usize>) -> Vec<Clause> {
        let blocks = self.real.len();
        let clause = |(includes, depths, &weight): (&[Block], &[Depths], &i32)| {
            let surest = ones(includes)
                .sorted_by_key(|literal| Reverse(depths[literal / Block::BITS].of(literal % Block::BITS)));
            Clause {
                literals: surest.take(budget.unwrap_or(usize::MAX)).map(|literal| literal as u32).sorted().collect(),
                weight,
            }
        };
        izip!(self.includes.chunks(blocks), self.depths.chunks(blocks), &self.weights).map(clause).collect()
    }

    /// Type I feedback. A clause that fired moves towards the example's true literals; the rest are forgotten at
    /// random. A clause over its budget only forgets.
    #[inline(always)]
    fn recognise(
        &mut self,
        clause: usize,
        fired: bool,
        absent: &[Block],
        up: &mut [Block],
        options: &Options,
        forgetting: &Forgetting,
    ) {
        let room = options.literal_budget.filter(|_| fired).map(|budget| budget.checked_sub(self.size(clause)));
        let learns = fired && room != Some(None);
        let kept = if learns { !Block::NONE } else { Block::NONE };
        for (up, &real, &absent) in izip!(&mut *up, &self.real, absent) {
            *up = kept & real & !absent;
        }
        if let Some(Some(room)) = room {
            self.ration(clause, up, room);
        }
        let span = self.span(clause);
        let (includes, depths) = (&mut self.includes[span.clone()], &mut self.depths[span]);
        for (include, depths, &up, &absent, forget) in
            izip!(includes, depths, &*up, absent, forgetting.draw(&mut self.random))
        {
            depths.step(include, up, forget & (absent | !kept));
        }
        let weight = &mut self.weights[clause];
        if options.weighted && fired && weight.unsigned_abs() < MAX_WEIGHT {
            *weight += weight.signum();
        }
    }

    /// Type II feedback. A clause that fired moves towards the literals that would have stopped it.
    #[inline(always)]
    fn reject(&mut self, clause: usize, absent: &[Block]) {
        let span = self.span(clause);
        for (include, depths, &up) in izip!(&mut self.includes[span.clone()], &mut self.depths[span], absent) {
            depths.step(include, up, Block::NONE);
        }
        let weight = &mut self.weights[clause];
        if weight.abs() > 1 {
            *weight -= weight.signum();
        }
    }

    /// Of the steps `up` that would include a new literal, keeps at most `room`, chosen at random.
    #[inline(always)]
    fn ration(&mut self, clause: usize, up: &mut [Block], room: usize) {
        let span = self.span(clause);
        let mut waiting = Vec::new();
        for (index, (up, &include, depths)) in
            izip!(&mut *up, &self.includes[span.clone()], &self.depths[span]).enumerate()
        {
            let entering = *up & !include & depths.at_edge();
            *up = *up ^ entering;
            if room > 0 && !entering.is_empty() {
                waiting.extend(ones(&[entering]).map(|bit| index * Block::BITS + bit));
            }
        }
        for _ in 0..room.min(waiting.len()) {
            let literal = waiting.swap_remove(self.random.random_range(..waiting.len()));
            up[literal / Block::BITS].0[literal / 64 % 4] |= 1 << (literal % 64);
        }
    }

    #[inline(always)]
    fn size(&self, clause: usize) -> usize {
        self.includes[self.span(clause)].iter().map(|block| block.count()).sum()
    }

    #[inline(always)]
    fn span(&self, clause: usize) -> std::ops::Range<usize> {
        clause * self.real.len()..(clause + 1) * self.real.len()
    }
}
