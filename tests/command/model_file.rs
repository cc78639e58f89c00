use std::io::{Cursor, Read, Write};

use icelet_model::Model;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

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

fn answers(model: &Model) -> Vec<Vec<i64>> {
    model.infer(&model.test_inputs(4, model.steps().min(20), 1))
}

/// The file with its description edited, and its checksums made right.
fn edited(file: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let mut json = Vec::new();
    archive.by_index(0).unwrap().read_to_end(&mut json).unwrap();
    let mut description = serde_json::from_slice(&json).unwrap();
    edit(&mut description);
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    copy.start_file("model.json", stored).unwrap();
    copy.write_all(description.to_string().as_bytes()).unwrap();
    (1..archive.len()).for_each(|index| copy.raw_copy_file(archive.by_index_raw(index).unwrap()).unwrap());
    copy.finish().unwrap().into_inner()
}

fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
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
fn a_newer_format_is_refused_by_its_number() {
    let newer = edited(&files()[0], |description| *description = serde_json::json!({"format_version": 2, "model": 0}));
    assert!(Model::from_bytes(&newer).unwrap_err().to_string().contains("format version 2"));
}

/// `ICELET_FUZZ_ROUNDS` makes it a longer fuzzing run.
#[test]
fn a_forged_description_is_refused_or_harmless() {
    let rounds = std::env::var("ICELET_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let (files, mut refused) = (files(), 0);
    for seed in 0..rounds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let forged = edited(&files[seed as usize % files.len()], |description| {
            let mut found = Vec::new();
            leaves(&mut description["model"], &mut found);
            for _ in 0..random.random_range(1..3) {
                let at = random.random_range(0..found.len());
                let extremes = [0, 1, -1, 2, 31, 32, 63, 64, 1 << 20, u32::MAX.into(), i64::MAX, i64::MIN];
                *found[at] = match (found[at].as_i64(), random.random_range(0..3)) {
                    _ if found[at].is_string() => format!("array_{}", random.random_range(0..12)).into(),
                    _ if found[at].is_boolean() => (*found[at] == false).into(),
                    (Some(number), 0) => number.saturating_add(random.random_range(-2..3)).into(),
                    _ => extremes[random.random_range(0..extremes.len())].into(),
                };
            }
        });
        let Ok(model) = Model::from_bytes(&forged) else {
            refused += 1;
            continue;
        };
        let used = std::panic::catch_unwind(|| {
            let steps = model.steps().min(20);
            let _ = (icelet::summary::Summary::of(&model), model.decode(&answers(&model)));
            let _ = model.infer_float(ndarray::ArrayD::zeros(vec![1, steps, model.golden().input().channels()]).view());
            let _ = crate::energy::hardware("").core(&model).map(|core| core.schedule.cycles(steps));
        });
        assert!(used.is_ok(), "the forgery of seed {seed} was accepted, and then panicked");
    }
    assert!(refused > rounds / 10 && refused < rounds);
}
