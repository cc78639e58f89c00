//! Finding the conjunctions that several clauses have in common.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

/// A LUT takes in three more literals for each one added, so a shared pair pays only from this many uses.
const LEAST_USES: usize = 4;
/// Only factors this near in a clause are paired, which keeps the search linear in the includes.
const REACH: usize = 12;
/// Each round can double the size of a term.
const ROUNDS: usize = 6;

/// Replaces pairs of factors that recur in `clauses` by new factors, numbered from `first`, the most used first.
/// Returns the pair that each new factor stands for; a pair holds only earlier factors.
pub fn share(clauses: &mut [Vec<u32>], first: u32) -> Vec<[u32; 2]> {
    let mut terms = Vec::new();
    for _ in 0..ROUNDS {
        let mut users: HashMap<[u32; 2], Vec<usize>> = HashMap::new();
        for (index, factors) in clauses.iter().enumerate() {
            for (place, &low) in factors.iter().enumerate() {
                factors[place + 1..]
                    .iter()
                    .take(REACH)
                    .for_each(|&high| users.entry([low, high]).or_default().push(index));
            }
        }
        let common = users.into_iter().filter(|(_, users)| users.len() >= LEAST_USES);
        for (pair, mut users) in common.sorted_unstable_by_key(|(pair, users)| (Reverse(users.len()), *pair)) {
            users.retain(|&user| pair.iter().all(|factor| clauses[user].binary_search(factor).is_ok()));
            if users.len() >= LEAST_USES {
                for user in users {
                    clauses[user].retain(|factor| !pair.contains(factor));
                    clauses[user].push(first + terms.len() as u32);
                }
                terms.push(pair);
            }
        }
    }
    terms
}
