//! Stratified splits that keep groups whole.

use std::cmp::Reverse;

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// For each input, its part. Each part gets about its share of every class, and no group is in two.
///
/// Groups are dealt from the largest down, each to the part that it leaves closest to its shares. While there are
/// groups enough, no part with a share stays empty.
pub fn assign(classes: &[usize], groups: &[usize], shares: &[f64], seed: u64) -> Vec<usize> {
    let mut totals = vec![0.0; classes.iter().max().map_or(0, |most| most + 1)];
    classes.iter().for_each(|&class| totals[class] += 1.0);
    let members = (0..groups.len()).into_group_map_by(|&input| groups[input]);
    let mut members = members.into_values().sorted().collect_vec();
    members.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    members.sort_by_key(|inputs| Reverse(inputs.len()));

    let open = shares.iter().positions(|&share| share > 0.0).collect_vec();
    let (mut parts, mut sizes) = (vec![0; groups.len()], vec![0; shares.len()]);
    let mut counts = vec![vec![0.0; totals.len()]; shares.len()];
    for (dealt, inputs) in members.iter().enumerate() {
        let brought = inputs.iter().map(|&input| classes[input]).sorted().dedup_with_count().collect_vec();
        // The growth of the part's chi-squared distance from its shares.
        let harm = |&part: &usize| -> f64 {
            let of_class = |&(more, class): &(usize, usize)| {
                (2.0 * counts[part][class] + more as f64) * more as f64 / (shares[part] * totals[class])
            };
            brought.iter().map(of_class).sum()
        };
        let empty = open.iter().copied().filter(|&part| sizes[part] == 0).collect_vec();
        let choices = if members.len() - dealt <= empty.len() { &empty } else { &open };
        let part = *choices.iter().min_by(|a, b| harm(a).total_cmp(&harm(b))).expect("some part has a share");
        brought.iter().for_each(|&(more, class)| counts[part][class] += more as f64);
        sizes[part] += inputs.len();
        inputs.iter().for_each(|&input| parts[input] = part);
    }
    parts
}
