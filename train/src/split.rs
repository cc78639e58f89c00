//! Stratified splits that keep groups whole.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use ndarray::{Array1, Array2};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// The stretches of a group that is cut. They are long, so that neighbouring windows mostly stay on one side.
const STRETCHES: usize = 40;

/// The groups, with those cut into stretches that are mostly of classes which no other has. A lone recording is such a
/// group, and so is a file for each class: whole, it could be either learnt or tested, but not both.
pub fn in_stretches(classes: &[usize], groups: &[usize]) -> Vec<usize> {
    let holders = classes.iter().zip(groups).unique().counts_by(|(class, _)| class);
    let mut cut = vec![0; groups.len()];
    for (group, inputs) in (0..groups.len()).into_group_map_by(|&input| groups[input]) {
        let own = inputs.iter().filter(|&&input| holders[&classes[input]] == 1).count();
        let stretches = if 2 * own > inputs.len() { STRETCHES } else { 1 };
        for (place, &input) in inputs.iter().enumerate() {
            cut[input] = group * STRETCHES + place * stretches / inputs.len();
        }
    }
    cut
}

/// For each input, 1 if it is among the `share` that is set aside, and else 0. No class is left without an example.
pub fn hold_out(classes: &[usize], groups: &[usize], share: f64, seed: u64) -> Vec<usize> {
    let parts = assign(classes, groups, &[1.0 - share, share], seed);
    let mut taught: HashSet<usize> = parts.iter().positions(|&part| part == 0).map(|input| classes[input]).collect();
    let needed: HashSet<usize> =
        classes.iter().zip(groups).filter(|&(&class, _)| taught.insert(class)).map(|(_, &group)| group).collect();
    parts.iter().zip(groups).map(|(&part, group)| if needed.contains(group) { 0 } else { part }).collect()
}

/// For each input, its part. Each part gets about its share of every class, and no group is in two.
///
/// Groups are dealt from the largest down, each to the part that it leaves closest to its shares. While there are
/// groups enough, no part with a share stays empty. A part that then lacks a class trades a group for one that has it.
pub fn assign(classes: &[usize], groups: &[usize], shares: &[f64], seed: u64) -> Vec<usize> {
    let members = (0..groups.len()).into_group_map_by(|&input| groups[input]);
    let mut members = members.into_values().sorted().collect_vec();
    members.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    members.sort_by_key(|inputs| Reverse(inputs.len()));

    let mut totals = Array1::<f64>::zeros(classes.iter().max().map_or(0, |most| most + 1));
    classes.iter().for_each(|&class| totals[class] += 1.0);
    let due = Array2::from_shape_fn((shares.len(), totals.len()), |(part, class)| shares[part] * totals[class]);
    let mut deal = Deal { held: Array2::zeros(due.dim()), due, groups: Vec::new() };

    let open = shares.iter().positions(|&share| share > 0.0).collect_vec();
    let mut empty = open.clone();
    for (dealt, inputs) in members.iter().enumerate() {
        let counts = inputs.iter().map(|&input| classes[input]).sorted().dedup_with_count();
        let choices = if members.len() - dealt <= empty.len() { &empty } else { &open };
        let part = deal.add(counts.map(|(count, class)| (class, count as f64)).collect(), choices);
        empty.retain(|&other| other != part);
    }
    iproduct!(open, 0..totals.len()).for_each(|(part, class)| deal.supply(part, class));

    let mut parts = vec![0; groups.len()];
    members.iter().zip(&deal.groups).for_each(|(inputs, group)| inputs.iter().for_each(|&at| parts[at] = group.part));
    parts
}

/// The groups that are dealt so far, and the inputs that each part holds and should hold of each class.
struct Deal {
    groups: Vec<Group>,
    held: Array2<f64>,
    due: Array2<f64>,
}

struct Group {
    /// The classes that it has, each with its number of inputs.
    counts: Vec<(usize, f64)>,
    part: usize,
}

impl Deal {
    /// Gives a group to the one of `choices` whose chi-squared distance from its due grows least.
    fn add(&mut self, counts: Vec<(usize, f64)>, choices: &[usize]) -> usize {
        let harm = |part: usize| -> f64 {
            let of_class = |&(class, more)| (2.0 * self.held[[part, class]] + more) * more / self.due[[part, class]];
            counts.iter().map(of_class).sum()
        };
        let part = *choices.iter().min_by(|&&a, &&b| harm(a).total_cmp(&harm(b))).expect("some part has a share");
        counts.iter().for_each(|&(class, more)| self.held[[part, class]] += more);
        self.groups.push(Group { counts, part });
        part
    }

    /// If `part` lacks `class`, makes the best trade that brings it, unless every trade leaves as much lacking.
    fn supply(&mut self, part: usize, class: usize) {
        if self.held[[part, class]] > 0.0 || self.due[[part, class]] < 1.0 {
            return;
        }
        let givers = self.groups.iter().positions(|group| group.counts.iter().any(|&(own, _)| own == class));
        let takers = self.groups.iter().positions(|group| group.part == part).collect_vec();
        let trades = givers.cartesian_product(takers).collect_vec().into_iter().map(|(a, b)| {
            self.trade(a, b);
            let misfit = self.misfit();
            self.trade(a, b);
            (misfit, a, b)
        });
        let best = trades.min_by(|a, b| a.partial_cmp(b).expect("counts are numbers"));
        if let Some((_, a, b)) = best.filter(|((lacking, _), ..)| *lacking < self.misfit().0) {
            self.trade(a, b);
        }
    }

    fn trade(&mut self, a: usize, b: usize) {
        for (at, to) in [(a, self.groups[b].part), (b, self.groups[a].part)] {
            let Group { counts, part } = &mut self.groups[at];
            for &(class, count) in &*counts {
                self.held[[*part, class]] -= count;
                self.held[[to, class]] += count;
            }
            *part = to;
        }
    }

    /// The inputs that are due to parts which have none of their class, and the chi-squared distance from what is due.
    fn misfit(&self) -> (f64, f64) {
        let pairs = || self.held.iter().zip(&self.due).filter(|&(_, &due)| due > 0.0);
        let lacking = pairs().filter(|&(&held, _)| held == 0.0).map(|(_, due)| due).sum();
        (lacking, pairs().map(|(held, due)| (held - due).powi(2) / due).sum())
    }
}
