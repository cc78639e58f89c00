use icelet_model::Model;
use icelet_model::float::{Dense, Op};
use ndarray::{Array1, Array2};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::forgeries::Contents;
use crate::user::{User, repository};

/// One small model of each kind, as `new` makes it.
const KINDS: [(&str, &str); 3] = [
    ("lstm", "--layers 2 --width 3 --steps 5"),
    ("tcn", "--filters 4 --dilations 1,2 --stacks 1 --steps 9 --multiplier mitchell"),
    ("tsetlin", "--inputs 12 --clauses 4 --weighted"),
];

fn files() -> Vec<Vec<u8>> {
    let user = User::new();
    let made = |(kind, shape)| {
        user.json(&format!("new {kind} {shape} -o m.icelet"));
        std::fs::read(user.path("m.icelet")).unwrap()
    };
    KINDS.map(made).into()
}

#[test]
fn a_model_survives_its_file_and_always_gives_the_same_bytes() {
    for (file, again) in files().into_iter().zip(files()) {
        assert!(file == again && Model::from_bytes(&file).unwrap().to_bytes().unwrap() == file);
    }
}

#[test]
fn files_of_format_1_open_and_give_their_answers() {
    let folder = repository().join("tests/command/format-1");
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("answers.json")).unwrap()).unwrap();
    for (kind, _) in KINDS {
        let model = Model::load(&folder.join(format!("{kind}.icelet"))).unwrap();
        let beats: Vec<i64> =
            (0..model.steps() * model.golden().input().channels()).map(|at| (at as i64 * 37) % 101).collect();
        assert_eq!(serde_json::json!(model.golden().infer(&beats)), expected[kind], "{kind}");
    }
}

#[test]
fn no_flipped_bit_changes_a_model_unnoticed() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for file in files() {
        for _ in 0..300 {
            let mut damaged = file.clone();
            damaged[random.random_range(0..file.len())] ^= 1 << random.random_range(0..8);
            assert!(Model::from_bytes(&damaged).ok().is_none_or(|model| model.to_bytes().unwrap() == file));
        }
    }
}

#[test]
fn a_float_network_that_cannot_be_the_models_own_is_refused() {
    let [lstm, tcn] = [0, 1].map(|kind| Model::from_bytes(&files()[kind]).unwrap());
    let mut spoilt = tcn.network.clone().unwrap();
    spoilt.then("dense", Op::Dense(Dense { weights: Array2::eye(4) * f32::NAN, bias: Array1::zeros(4) }));
    for (network, cause) in [(None, "differ in kind"), (lstm.network, "differ in kind"), (Some(spoilt), "NaN")] {
        let file = Model { network, ..tcn.clone() }.to_bytes().unwrap();
        assert!(format!("{:#}", Model::from_bytes(&file).unwrap_err()).contains(cause), "{cause}");
    }
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    let newer = Contents { description: serde_json::json!({"format_version": 2, "model": 0}), arrays: Vec::new() };
    assert!(Model::from_bytes(&newer.packed()).unwrap_err().to_string().contains("format version 2"));
}
