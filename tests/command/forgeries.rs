//! Model files whose values or structure were changed, with their checksums made right.

use std::io::{Cursor, Read, Write};
use std::time::{Duration, Instant};

use icelet_base::tools;
use icelet_model::Model;
use icelet_model::data::{self, Npz};
use ndarray::{Array1, Axis};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::user::{User, repository};

/// Each command takes under a second, so only a hang reaches this.
const PATIENCE: Duration = Duration::from_secs(120);

/// Small models that between them have every kind of layer: how each is made, and the shape of an input.
const ORIGINALS: [(&str, &[usize]); 6] = [
    ("new lstm --layers 1 --width 3 --steps 5", &[5, 3]),
    ("train gru cows.csv --channels x,y,z --window 3 --layers 2 --width 2 --epochs 1", &[3, 3]),
    ("new tcn --filters 4 --dilations 1,2 --steps 9 --multiplier mitchell", &[9, 3]),
    ("import pooled.onnx --calib x3.npy", &[]),
    ("new tsetlin --inputs 12 --clauses 4 --weighted", &[12]),
    ("new tsetlin --inputs 3 --clauses 2 --booleanise even:3 --raw-input", &[3]),
];

/// What is done with a forgery that opens. `DATA` stands for inputs that suit its original.
const USES: [&str; 10] = [
    "info m.icelet --device ul640",
    "run m.icelet DATA --labels y.npy",
    "run m.icelet DATA --engine float -o out.csv",
    "run m.icelet cows.csv",
    "run m.icelet DATA --wave run.vcd",
    "run m.icelet DATA --wave run.vcd --early-exit",
    "generate m.icelet -o design --force",
    "energy m.icelet DATA",
    "tune m.icelet DATA --epochs 1 -o tuned.icelet",
    "tune m.icelet DATA --epochs 1 --weight-bits 6 -o tuned.icelet",
];

const EXTREMES: [i64; 13] = [0, 1, -1, 2, 16, 31, 32, 63, 64, 1 << 20, u32::MAX as i64, i64::MAX, i64::MIN];

/// The entries of a model file.
#[derive(Clone)]
pub struct Contents {
    pub description: Value,
    pub arrays: Vec<Vec<u8>>,
}

impl Contents {
    fn of(file: &[u8]) -> Self {
        let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
        let mut entries = (0..archive.len()).map(|index| {
            let mut bytes = Vec::new();
            archive.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
            bytes
        });
        Self { description: serde_json::from_slice(&entries.next().unwrap()).unwrap(), arrays: entries.collect() }
    }

    pub fn packed(&self) -> Vec<u8> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file("model.json", stored).unwrap();
        archive.write_all(self.description.to_string().as_bytes()).unwrap();
        for (index, array) in self.arrays.iter().enumerate() {
            archive.start_file(format!("array_{index}.npy"), stored).unwrap();
            archive.write_all(array).unwrap();
        }
        archive.finish().unwrap().into_inner()
    }

    /// Makes one change, and says where. `donor` is a model that parts may be taken from.
    fn mutate(&mut self, donor: &Self, random: &mut ChaCha8Rng) -> String {
        if random.random_bool(0.2) {
            let [at, other] = [(); 2].map(|()| random.random_range(0..self.arrays.len()));
            match random.random_range(0..4) {
                0 => self.arrays.swap(at, other),
                _ => mutate_array(&mut self.arrays[at], random),
            }
            return format!("array_{at}");
        }
        let path = random_path(&self.description, random);
        let value = self.description.pointer_mut(&path).unwrap();
        match (random.random_range(0..8), donor.description.pointer(&path)) {
            (0, _) => *value = Value::Null,
            (1, Some(foreign)) => *value = foreign.clone(),
            _ => mutate_value(value, random),
        }
        format!("{path} = {:.60}", value.to_string())
    }
}

/// A JSON pointer into the model. It chooses afresh at each level, so that long lists do not get all the changes.
fn random_path(description: &Value, random: &mut ChaCha8Rng) -> String {
    let mut path = format!("/model/{}", ["integer", "integer", "network", "errors", "names"].choose(random).unwrap());
    loop {
        let keys: Vec<String> = match description.pointer(&path) {
            Some(Value::Array(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
            Some(Value::Object(fields)) => fields.keys().cloned().collect(),
            _ => Vec::new(),
        };
        match keys.choose(random).filter(|_| random.random_bool(0.9)) {
            Some(key) => path = format!("{path}/{key}"),
            None => return path,
        }
    }
}

fn mutate_value(value: &mut Value, random: &mut ChaCha8Rng) {
    let extreme = *EXTREMES.choose(random).unwrap();
    match value {
        Value::Null => *value = [json!(extreme), json!([extreme, 2]), json!("x")].choose(random).unwrap().clone(),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) => match number.as_i64() {
            Some(whole) if random.random() => *value = whole.saturating_add(random.random_range(-2..3)).into(),
            Some(_) => *value = extreme.into(),
            None => *value = (*[0.0, -1.0, 1e-300, 1e38, 1e300].choose(random).unwrap()).into(),
        },
        Value::String(text) => {
            let words = ["", "\n`é\\", "array_0", "input", "add", "relu", "tanh", "sigmoid", "linear", "max", "last"];
            *text = words.choose(random).unwrap().to_string();
        }
        Value::Array(items) if items.is_empty() => {
            items.push(if random.random() { "x".into() } else { extreme.into() })
        }
        Value::Array(items) => {
            let [at, other] = [(); 2].map(|()| random.random_range(0..items.len()));
            match random.random_range(0..4) {
                0 => items.swap(at, other),
                1 => items.insert(at, items[other].clone()),
                2 => items.truncate(at),
                _ => _ = items.remove(at),
            }
        }
        Value::Object(fields) => fields.retain(|_, _| random.random_bool(0.8)),
    }
}

/// Changes a digit of an `.npy` file's shape, or fills some of its values with one byte.
fn mutate_array(npy: &mut [u8], random: &mut ChaCha8Rng) {
    let (header, values) = npy.split_at_mut(10 + usize::from(npy[8]));
    if values.is_empty() || random.random_bool(0.3) {
        let shape = header.iter().position(|&byte| byte == b'(').unwrap();
        let digits: Vec<usize> = (shape..header.len()).filter(|&at| header[at].is_ascii_digit()).collect();
        header[*digits.choose(random).unwrap()] = random.random_range(b'0'..=b'4');
    } else {
        let start = if random.random() { 0 } else { random.random_range(0..values.len()) };
        let length = *[1, 8, values.len()].choose(random).unwrap();
        let byte = *[0x00, 0x7f, 0x80, 0xff].choose(random).unwrap();
        values[start..].iter_mut().take(length).for_each(|value| *value = byte);
    }
}

/// Makes the [`ORIGINALS`], and the data that the [`USES`] need.
fn originals(user: &User) -> Vec<Contents> {
    let fixture = repository().join("model/tests/import/fixtures/keras-tcn-pooled");
    std::fs::copy(fixture.with_extension("onnx"), user.path("pooled.onnx")).unwrap();
    let pooled = Npz::open(&fixture.with_extension("npz")).unwrap().array::<f32>("x0").unwrap();
    let rows = (0..60).map(|row| format!("{},{},{},{}\n", row % 7, row % 5, row % 3, ["eat", "walk"][row / 15 % 2]));
    user.write("cows.csv", format!("x,y,z,label\n{}", String::from_iter(rows)));
    data::write_npy(&user.path("y.npy"), &Array1::from_iter([0i64, 1, 1, 0])).unwrap();
    let made = |(index, (line, shape)): (usize, (&str, &[usize]))| {
        let x = match shape {
            [] => pooled.select(Axis(0), &[0, 1, 0, 1]),
            _ => ndarray::ArrayD::from_shape_fn([&[4], shape].concat(), |at| ((at[0] + at[1] / 2) % 2) as f32),
        };
        data::write_npy(&user.path(&format!("x{index}.npy")), &x).unwrap();
        user.json(&format!("{line} -o m.icelet"));
        Contents::of(&std::fs::read(user.path("m.icelet")).unwrap())
    };
    ORIGINALS.into_iter().enumerate().map(made).collect()
}

/// `ICELET_FUZZ_ROUNDS` makes it a longer run.
#[test]
fn a_forged_model_gives_an_error_or_a_result() {
    let rounds = std::env::var("ICELET_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let (user, mut results, mut faults) = (User::new(), 0, Vec::new());
    let originals = originals(&user);
    for seed in 0..rounds {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (original, donor) = (random.random_range(0..originals.len()), originals.choose(&mut random).unwrap());
        let mut forged = originals[original].clone();
        let changes: Vec<_> = (0..random.random_range(1..3)).map(|_| forged.mutate(donor, &mut random)).collect();
        if Model::from_bytes(&forged.packed()).is_err() {
            continue;
        }
        user.write("m.icelet", forged.packed());
        let (line, began) =
            (USES.choose(&mut random).unwrap().replace("DATA", &format!("x{original}.npy")), Instant::now());
        let done = tools::output_unless(&mut user.command(&line), || began.elapsed() > PATIENCE).unwrap();
        let said = String::from_utf8_lossy(&done.stderr);
        match done.status.code() {
            Some(0) => results += 1,
            // A model that opens must never make hardware that differs from it.
            Some(1 | 2) if !said.contains("run.gtkw") => {}
            _ => faults.push(format!("seed {seed}, model {original}, {changes:?}: `{line}`: {}: {said}", done.status)),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!((rounds / 10..rounds / 2).contains(&results), "{results} of {rounds} forgeries gave a result");
}
