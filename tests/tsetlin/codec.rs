//! The run-length code, and the sizes that it is compared with.

use icelet_model::Model;
use icelet_model::tsetlin::codec::{Code, Stream, Widths};
use icelet_model::tsetlin::{Booleaniser, Clause, Machine, Sizes};
use rand::Rng;

use crate::machines::{self, literals, seeded};

fn encode(features: usize, groups: &[Vec<Vec<u32>>], lead: usize) -> Stream {
    Stream::encode(features, groups.iter().map(|group| group.iter().map(Vec::as_slice)), lead)
}

#[test]
fn any_clauses_come_back_unchanged() {
    for seed in 0..200 {
        let random = &mut seeded(seed);
        let features = [1, 3, 8, 9, 100, 784, 1024][seed as usize % 7];
        let sizes = Vec::from_iter((0..random.random_range(1..4)).map(|_| random.random_range(0..8)));
        let groups =
            Vec::from_iter(sizes.iter().map(|&size| Vec::from_iter((0..size).map(|_| literals(random, features)))));
        let stream = encode(features, &groups, [0, 1, 4][seed as usize % 3]);
        assert_eq!(stream.decode(features, &sizes).unwrap(), groups, "seed {seed}");
    }
}

#[test]
fn a_run_longer_than_any_code_is_bridged_by_skips() {
    let features = 40_000;
    for run in [16_382, 16_383, 16_384, 16_385, 24_575, 24_576, 39_999, 79_999] {
        let groups = vec![vec![vec![0, run], vec![], vec![], vec![run]]];
        let stream = encode(features, &groups, 4);
        assert!(stream.codes(1).unwrap().iter().any(|&(_, code)| code == Code::Skip));
        assert_eq!(stream.decode(features, &[4]).unwrap(), groups, "a run of {run}");
    }
}

#[test]
fn full_and_alternating_clauses_take_two_bits_an_include() {
    for step in [1, 2] {
        let clause = Vec::from_iter((0..2048).step_by(step));
        assert!(encode(1024, &[vec![clause.clone()]], 0).words.len() <= clause.len() / 8 + 2);
    }
}

#[test]
fn a_damaged_stream_says_what_is_wrong() {
    let groups = vec![vec![vec![3, 90, 150], vec![99, 199]], vec![vec![7]]];
    let stream = encode(100, &groups, 0);
    let error = |stream: Stream, features, sizes: &[usize]| stream.decode(features, sizes).unwrap_err().to_string();
    let with_words = |words: &[u16]| Stream { words: words.to_vec(), ..stream.clone() };
    assert!(error(with_words(&stream.words[..1]), 100, &[2, 1]).contains("ends within group 0"));
    assert!(error(with_words(&[&stream.words[..], &[0]].concat()), 100, &[2, 1]).contains("goes on after"));
    assert!(error(stream.clone(), 100, &[1, 1]).contains("runs past the 1 clauses of group 0"));
    assert!(error(stream.clone(), 95, &[2, 1]).contains("names feature 99 of 95"));
    assert!(error(Stream { widths: Widths([0, 1, 2, 60]), ..stream.clone() }, 100, &[2, 1]).contains("widths"));
    for bit in 0..16 * stream.words.len() {
        let mut flipped = stream.clone();
        flipped.words[bit / 16] ^= 1 << (bit % 16);
        let Ok(decoded) = flipped.decode(100, &[2, 1]) else { continue };
        assert!(
            decoded
                .iter()
                .flatten()
                .all(|clause| clause.is_sorted_by(|a, b| a < b) && clause.iter().all(|&literal| literal < 200))
        );
    }
}

#[test]
fn a_model_file_keeps_every_clause() {
    for seed in 0..24 {
        let model = Model::from(machines::any(seed, 1));
        let read = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();
        assert_eq!(format!("{:?}", read.integer), format!("{:?}", model.integer));
    }
}

#[test]
fn the_other_codings_are_counted_as_defined() {
    let clause = |literals: &[u32]| Clause { literals: literals.to_vec(), weight: 1 };
    // 0110 0001 1000 0000 has the runs 1, 2, 4, 2 and 7.
    let machine =
        Machine::new(Booleaniser::Given { features: 4 }, vec![vec![clause(&[1, 2, 7]), clause(&[0])]], None).unwrap();
    let Sizes { includes, plain_runs_bytes, bitmap_bytes, include_list_bytes, .. } = Sizes::of(&machine);
    assert_eq!((includes, plain_runs_bytes, bitmap_bytes, include_list_bytes), (4, 10, 2, 8));
}
