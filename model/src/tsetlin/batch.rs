//! Bit-sliced inference: one AND tests a literal on a whole batch of examples.

use std::array::from_fn;

use super::Machine;

const WORDS: usize = 4;
const BATCH: usize = 64 * WORDS;

/// A bit for each example of a batch.
type Slice = [u64; WORDS];

/// [`Machine::sums`] for each example's packed features.
pub fn sums(machine: &Machine, examples: &[Vec<u8>]) -> Vec<Vec<i64>> {
    examples.chunks(BATCH).flat_map(|batch| batch_sums(machine, batch)).collect()
}

#[multiversion::multiversion(targets = "simd")]
fn batch_sums(machine: &Machine, batch: &[Vec<u8>]) -> Vec<Vec<i64>> {
    let literals = literal_slices(machine.features(), batch);
    let mut sums = vec![Vec::with_capacity(machine.classes().len() + 1); batch.len()];
    for class in machine.classes() {
        let mut votes = [0i32; BATCH];
        for clause in class.iter().filter(|clause| clause.counts()) {
            let mut fired = [u64::MAX; WORDS];
            for &literal in &clause.literals {
                let holds = &literals[literal as usize];
                fired = from_fn(|word| fired[word] & holds[word]);
            }
            for (votes, mut bits) in votes.chunks_exact_mut(64).zip(fired) {
                while bits != 0 {
                    votes[bits.trailing_zeros() as usize] += clause.weight;
                    bits &= bits - 1;
                }
            }
        }
        sums.iter_mut().zip(votes).for_each(|(sums, votes)| sums.push(i64::from(votes)));
    }
    sums
}

/// For each literal, the examples of which it is true.
fn literal_slices(features: usize, batch: &[Vec<u8>]) -> Vec<Slice> {
    let mut slices = vec![[0; WORDS]; features.next_multiple_of(8)];
    for (group, examples) in batch.chunks(8).enumerate() {
        for (byte, slices) in slices.chunks_exact_mut(8).enumerate() {
            let rows = examples.iter().rfold(0, |rows, example| rows << 8 | u64::from(example[byte]));
            for (slice, column) in slices.iter_mut().zip(transposed(rows).to_le_bytes()) {
                slice[group / 8] |= u64::from(column) << (group % 8 * 8);
            }
        }
    }
    slices.truncate(features);
    slices.extend_from_within(..);
    slices[features..].iter_mut().flatten().for_each(|word| *word = !*word);
    slices
}

/// An 8 x 8 matrix of bits, a row to a byte, mirrored in its diagonal.
fn transposed(matrix: u64) -> u64 {
    let swap = |matrix: u64, (mask, distance): (u64, u32)| {
        let differing = (matrix ^ matrix >> distance) & mask;
        matrix ^ differing ^ differing << distance
    };
    [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0xf0f0_f0f0, 28)].into_iter().fold(matrix, swap)
}
