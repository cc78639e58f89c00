//! Machines for the other tests: ordinary ones, and those at the edges.

use icelet_model::tsetlin::{Booleaniser, Clause, Machine};
use ndarray::Array2;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// The literals of an empty, full, alternating, one-sided, extreme or sparse clause.
pub fn literals(random: &mut impl Rng, features: usize) -> Vec<u32> {
    let (half, all) = (features as u32, 2 * features as u32);
    match random.random_range(0..12) {
        0 | 1 => Vec::new(),
        2 => (0..all).collect(),
        3 => (random.random_range(0..2)..all).step_by(2).collect(),
        4 => (half..all).collect(),
        5 => vec![*[0, half - 1, half, all - 1].choose(random).unwrap()],
        _ => {
            let count = random.random_range(1..=4.min(2 * features));
            let mut chosen = Vec::from_iter(
                rand::seq::index::sample(random, 2 * features, count).iter().map(|literal| literal as u32),
            );
            chosen.sort();
            chosen
        }
    }
}

/// A small machine of any shape: plain or weighted, clamped or not, Boolean or raw.
pub fn any(seed: u64, least_classes: usize) -> Machine {
    let random = &mut seeded(seed);
    let booleaniser = if seed % 4 == 3 {
        let shape = (*[1, 3, 8, 21].choose(random).unwrap(), *[1, 2, 3, 8, 17].choose(random).unwrap());
        let (range, shared) = (*[100.0f32, 30_000.0].choose(random).unwrap(), random.random_bool(0.4));
        let levels = Array2::from_shape_simple_fn(shape, || random.random_range(-range..range));
        let levels = Array2::from_shape_fn(shape, |(value, level)| levels[[if shared { 0 } else { value }, level]]);
        Booleaniser::Levels { levels }.on_chip(true).unwrap()
    } else {
        Booleaniser::Given { features: *[1, 2, 7, 8, 9, 16, 31, 64, 65, 200].choose(random).unwrap() }
    };
    let (classes, clauses) = (random.random_range(least_classes..=5), random.random_range(1..=12));
    let largest = *[1, 1, 5, 300, 65_535].choose(random).unwrap();
    let threshold = *[None, None, Some(1), Some(largest as u32 * 2), Some(u32::MAX)].choose(random).unwrap();
    let alternating = largest == 1 && random.random();
    let mut clause = |index: usize| Clause {
        literals: literals(random, booleaniser.features()),
        weight: if alternating { [1, -1][index % 2] } else { random.random_range(-largest..=largest) },
    };
    let classes = (0..classes).map(|_| (0..clauses).map(&mut clause).collect()).collect();
    Machine::new(booleaniser, classes, threshold).unwrap()
}

/// A machine with about `literals` random literals in each clause.
pub fn random(features: usize, classes: usize, clauses: usize, literals: usize, largest_weight: u16) -> Machine {
    Machine::random(Booleaniser::Given { features }, classes, clauses, literals, largest_weight, 1).unwrap()
}

/// Examples of 12 features whose class is the exclusive or of the first two, plus twice the third.
pub fn parity_task(count: usize, seed: u64) -> (Array2<f32>, Vec<usize>) {
    let mut random = seeded(seed);
    let x = Array2::from_shape_simple_fn((count, 12), || f32::from(random.random::<bool>()));
    let y = x.rows().into_iter().map(|row| usize::from(row[0] != row[1]) + 2 * row[2] as usize).collect();
    (x, y)
}

/// The share of examples that `machine` gets right.
pub fn accuracy(machine: &Machine, (x, y): &(Array2<f32>, Vec<usize>)) -> f64 {
    use icelet_model::Golden;
    let answers = machine.infer_many(&machine.encode(x.view().into_dyn()).unwrap());
    answers.iter().zip(y).filter(|(answer, label)| Machine::class_of(answer) == **label as i64).count() as f64
        / y.len() as f64
}
