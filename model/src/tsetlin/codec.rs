//! The run-length code for include bits.
//!
//! Each clause owns 2^[`position_bits`] positions: the features in the lower half and their negations in the upper.
//! Clauses lie end to end, and a code gives the distance from one include to the next. A code is a 2-bit selector and
//! a payload of one of four widths, which are chosen for each stream. Bits fill 16-bit words from the lowest.
//!
//! A code's selector can be that of the code [`Stream::lead`] places later, so that a decoder knows each length in
//! time to take a code in every cycle. Such a stream starts with that many blank codes of selector 0.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::split_literal;

/// The bits of a selector.
pub const SELECTOR_BITS: u32 = 2;
/// The widest payload. With its selector it fills a word, so a decoder never needs two new words in a cycle.
pub const MAX_PAYLOAD_BITS: u32 = 14;
/// The selector of the widest payload.
pub const WIDEST: usize = 3;
/// The widest payload's value for [`Code::Skip`].
pub const SKIP: u64 = 0;
/// The widest payload's value for [`Code::End`].
pub const END: u64 = 1;

/// What a skip costs beside its bits when widths are chosen, in bits: it takes a decoder a cycle.
const SKIP_PENALTY: u64 = 32;

/// The bits of a position within a clause: those of a feature's index, and one for negation.
pub fn position_bits(features: usize) -> u32 {
    features.max(8).next_power_of_two().ilog2() + 1
}

/// A literal's position within its clause.
pub fn position(features: usize, literal: u32) -> u64 {
    let (feature, negated) = split_literal(features, literal);
    u64::from(negated) << (position_bits(features) - 1) | feature as u64
}

/// What a stream is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// Moves on by this many positions, and includes the literal there.
    Include(u64),
    /// Moves on by [`Widths::skip`] positions, within a run too long for one code.
    Skip,
    /// Ends a group of clauses. The next group starts from just before its first clause.
    End,
}

/// The bits of payload for each selector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Widths(pub [u32; 4]);

impl Widths {
    /// What is added to a payload to give its distance. The three narrow ranges follow each other from 1; the widest
    /// payload is the distance itself.
    pub fn base(self, selector: usize) -> u64 {
        if selector == WIDEST { 0 } else { 1 + self.0[..selector].iter().map(|&width| 1 << width).sum::<u64>() }
    }

    /// The positions that [`Code::Skip`] moves on by.
    pub fn skip(self) -> u64 {
        1 << (self.0[WIDEST] - 1)
    }

    /// The bits of a code that has this selector.
    pub fn length(self, selector: usize) -> u32 {
        SELECTOR_BITS + self.0[selector]
    }

    /// The widths that code these distances in the fewest bits, with a penalty on skips.
    fn best(distances: impl Iterator<Item = u64>, position_bits: u32) -> Self {
        let counts = distances.counts();
        let best_under = |widest: u32| {
            let widths = Self([0, 0, 0, widest]);
            let (mut within, mut skips) = (vec![0; 1 << widest], 0);
            for (&distance, &count) in &counts {
                let (needed, rest) = widths.split(distance);
                skips += needed * count as u64;
                within[rest as usize] += count as u64;
            }
            (1..within.len()).for_each(|distance| within[distance] += within[distance - 1]);
            let cost = |widths: Self| {
                let up_to = |last: u64| within[(last as usize).min(within.len() - 1)];
                let ends = [0, 1, 2].map(|selector| up_to(widths.base(selector) + (1 << widths.0[selector]) - 1));
                let counts = [0, ends[0], ends[1], ends[2], up_to(u64::MAX)].into_iter().tuple_windows();
                let bits = counts.zip(widths.0).map(|((start, end), width)| (end - start) * u64::from(width));
                bits.sum::<u64>() + skips * (u64::from(widths.length(WIDEST)) + SKIP_PENALTY)
            };
            let narrow = (0..widest).combinations_with_replacement(3);
            narrow
                .map(|narrow| Self([narrow[0], narrow[1], narrow[2], widest]))
                .map(|widths| (cost(widths), widths.0))
                .min()
        };
        Self((2..=position_bits.min(MAX_PAYLOAD_BITS)).filter_map(best_under).min().expect("there is a width").1)
    }

    /// The skips that a distance needs, and what is left for its own code.
    fn split(self, distance: u64) -> (u64, u64) {
        let skips = distance.saturating_sub(2 * self.skip() - 1).div_ceil(self.skip());
        (skips, distance - skips * self.skip())
    }

    /// A code's selector and payload.
    fn fields(self, code: Code) -> (usize, u64) {
        match code {
            Code::Skip => (WIDEST, SKIP),
            Code::End => (WIDEST, END),
            Code::Include(distance) => {
                let holds = |&selector: &usize| distance < self.base(selector) + (1 << self.0[selector]);
                let selector = (0..WIDEST).find(holds).unwrap_or(WIDEST);
                (selector, distance - self.base(selector))
            }
        }
    }
}

impl Code {
    fn distance(&self) -> Option<u64> {
        if let Self::Include(distance) = *self { Some(distance) } else { None }
    }
}

/// Coded includes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream {
    /// The payloads' widths.
    pub widths: Widths,
    /// How many codes ahead of its payload a selector lies.
    pub lead: usize,
    /// The bits.
    pub words: Vec<u16>,
}

impl Stream {
    /// Codes groups of clauses, each clause an ascending list of literals.
    pub fn encode<'a>(
        features: usize,
        groups: impl IntoIterator<Item = impl IntoIterator<Item = &'a [u32]>>,
        lead: usize,
    ) -> Self {
        let (mut codes, span) = (Vec::new(), 1 << position_bits(features));
        for group in groups {
            let mut previous = span - 1;
            for (start, literals) in (1..).map(|clause| clause * span).zip(group) {
                for place in literals.iter().map(|&literal| start + position(features, literal)) {
                    codes.push(Code::Include(place - previous));
                    previous = place;
                }
            }
            codes.push(Code::End);
        }
        Self::pack(features, &codes, lead)
    }

    /// Chooses widths for includes and ends, puts skips before the includes that need them, and packs the bits.
    pub fn pack(features: usize, codes: &[Code], lead: usize) -> Self {
        Self::pack_as(Widths::best(codes.iter().filter_map(Code::distance), position_bits(features)), codes, lead)
    }

    /// Like [`pack`](Self::pack), with these widths.
    pub fn pack_as(widths: Widths, codes: &[Code], lead: usize) -> Self {
        let mut fields = vec![(0, 0); lead];
        for &code in codes {
            let (skips, rest) = code.distance().map(|distance| widths.split(distance)).unzip();
            fields.extend((0..skips.unwrap_or(0)).map(|_| widths.fields(Code::Skip)));
            fields.push(widths.fields(rest.map_or(code, Code::Include)));
        }
        let (mut words, mut pending, mut held) = (Vec::new(), 0u64, 0);
        for (index, &(selector, payload)) in fields.iter().enumerate() {
            let carried = fields.get(index + lead).map_or(0, |&(selector, _)| selector as u64);
            pending |= (payload << SELECTOR_BITS | carried) << held;
            held += widths.length(selector);
            if held >= 16 {
                words.push(pending as u16);
                (pending, held) = (pending >> 16, held - 16);
            }
        }
        words.extend((held > 0).then_some(pending as u16));
        Self { widths, lead, words }
    }

    /// The codes up to the end of the `groups`th group, each with the bit at which it starts.
    pub fn codes(&self, groups: usize) -> Result<Vec<(usize, Code)>> {
        let Self { widths, lead, ref words } = *self;
        let valid = widths.0.iter().all(|&width| width <= widths.0[WIDEST]);
        ensure!(valid && (2..=MAX_PAYLOAD_BITS).contains(&widths.0[WIDEST]), "its payload widths are {:?}", widths.0);
        let word = |index: usize| u64::from(words.get(index).copied().unwrap_or(0));
        let (mut selectors, mut codes, mut bit, mut ended) = (vec![0; lead], Vec::new(), 0, 0);
        while ended < groups {
            let window = (word(bit / 16) | word(bit / 16 + 1) << 16) >> (bit % 16);
            selectors.push(window as usize & WIDEST);
            let selector = selectors[selectors.len() - 1 - lead];
            let code = match (selector, window >> SELECTOR_BITS & ((1 << widths.0[selector]) - 1)) {
                (WIDEST, SKIP) => Code::Skip,
                (WIDEST, END) => Code::End,
                (_, payload) => Code::Include(widths.base(selector) + payload),
            };
            if selectors.len() > 2 * lead {
                codes.push((bit, code));
            }
            ended += usize::from(code == Code::End);
            bit += widths.length(selector) as usize;
            ensure!(bit <= 16 * words.len(), "it ends within group {ended} of {groups}");
        }
        ensure!(bit.div_ceil(16) == words.len(), "it goes on after its last group, at word {}", bit.div_ceil(16));
        Ok(codes)
    }

    /// The literals of each clause of each group, given how many clauses each group has.
    pub fn decode(&self, features: usize, group_sizes: &[usize]) -> Result<Vec<Vec<Vec<u32>>>> {
        let mut groups = group_sizes.iter().map(|&clauses| vec![Vec::new(); clauses]).collect_vec();
        let (span, mut group) = (1u64 << position_bits(features), 0);
        let mut place = span - 1;
        for (bit, code) in self.codes(groups.len())? {
            match code {
                Code::Skip => place += self.widths.skip(),
                Code::End => (group, place) = (group + 1, span - 1),
                Code::Include(distance) => {
                    place += distance;
                    let (clause, feature) = ((place / span - 1) as usize, (place % (span / 2)) as usize);
                    ensure!(feature < features, "the code at bit {bit} names feature {feature} of {features}");
                    let Some(literals) = groups[group].get_mut(clause) else {
                        bail!("the code at bit {bit} runs past the {} clauses of group {group}", group_sizes[group]);
                    };
                    literals.push((feature + if place % span >= span / 2 { features } else { 0 }) as u32);
                }
            }
        }
        Ok(groups)
    }
}
