//! Seeded mutations of the fixtures. Each must be refused, or give a network that runs.
//!
//! `FUZZ_SEEDS=0..100000` runs more of them than the few that the tests do.

use std::ops::Range;
use std::panic::catch_unwind;
use std::path::Path;

use icelet_model::import;
use ndarray::Array3;
use prost::encoding::{WireType, decode_key, decode_varint};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng as Random;
use serde_json::{Value, json};
use zip::CompressionMethod;

use crate::graphs::Message;
use crate::keras::{unzipped, zipped};
use crate::{fixture, models};

const NUMBERS: [i64; 14] = [0, 1, 2, 3, 4, 7, -1, -2, -3, 100, 1 << 31, 1 << 40, i64::MAX, i64::MIN];
const OPERATORS: &str = "Add Sub Mul Div Max Min PRelu Clip Cast Concat Expand Flatten Gather Pad Range Reshape ScatterND \
    Shape Slice Split Squeeze Tile Transpose Unsqueeze Where MatMul Gemm Conv MaxPool AveragePool GlobalMaxPool ReduceMean \
    Softmax BatchNormalization RNN GRU LSTM Loop Scan If SequenceInsert SequenceAt SplitToSequence ConcatFromSequence";

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("FUZZ_SEEDS") else { return 0..400 };
    let (first, end) = range.split_once("..").expect("FUZZ_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn fuzz(extensions: &[&str], mutant: impl Fn(&Path, &mut Random) -> Vec<u8>) {
    let (models, mut imported, mut panics) = (models(extensions), 0, Vec::new());
    for seed in seeds() {
        let mut random = Random::seed_from_u64(seed);
        let bytes = mutant(models.choose(&mut random).unwrap(), &mut random);
        let run = || {
            let network = import::from_bytes(&bytes, &fixture("")).ok()?;
            network.forward(Array3::ones((1, network.steps, network.inputs())).view()).map(Some).unwrap()
        };
        let start = std::time::Instant::now();
        match catch_unwind(run) {
            Ok(output) => imported += usize::from(output.is_some()),
            Err(_) => panics.push(seed),
        }
        if start.elapsed().as_secs() > 1 {
            println!("seed {seed} took {:?}", start.elapsed());
        }
    }
    println!("{imported} of {} mutants imported", seeds().count());
    assert!(panics.is_empty(), "these seeds panic: {panics:?}");
}

fn mutate_bytes(bytes: &mut [u8], random: &mut Random) {
    for _ in 0..random.random_range(1..6) {
        let at = random.random_range(0..bytes.len().max(1));
        let number = NUMBERS.choose(random).unwrap().to_le_bytes();
        match random.random_range(0..3) {
            0 => bytes.iter_mut().skip(at / 8 * 8).zip(number).for_each(|(byte, new)| *byte = new),
            1 => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << random.random_range(0..8)),
            _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte = random.random()),
        }
    }
}

/// A field of a protocol buffer, as far as its bytes tell.
#[derive(Clone)]
enum Field {
    Number(i64),
    Float([u8; 4]),
    Bytes(Vec<u8>),
    Message(Vec<(u32, Field)>),
}

fn parse(mut bytes: &[u8]) -> Option<Vec<(u32, Field)>> {
    let mut fields = Vec::new();
    while !bytes.is_empty() {
        let (tag, kind) = decode_key(&mut bytes).ok()?;
        let field = match kind {
            WireType::Varint => Field::Number(decode_varint(&mut bytes).ok()? as i64),
            WireType::ThirtyTwoBit => Field::Float(bytes.split_off(..4)?.try_into().ok()?),
            WireType::LengthDelimited => {
                let length = decode_varint(&mut bytes).ok()? as usize;
                let inner = bytes.split_off(..length)?;
                let message =
                    parse(inner).filter(|fields| !inner.iter().all(u8::is_ascii_graphic) && print(fields) == inner);
                message.map_or_else(|| Field::Bytes(inner.to_vec()), Field::Message)
            }
            _ => return None,
        };
        fields.push((tag, field));
    }
    Some(fields)
}

fn print(fields: &[(u32, Field)]) -> Vec<u8> {
    let write = |message: Message, (tag, field): &(u32, Field)| match field {
        Field::Number(number) => message.int((*tag).into(), *number),
        Field::Float(bytes) => Message([&message.0[..], &[(tag << 3 | 5) as u8], bytes].concat()),
        Field::Bytes(bytes) => message.bytes((*tag).into(), bytes),
        Field::Message(fields) => message.bytes((*tag).into(), print(fields)),
    };
    fields.iter().fold(Message::default(), write).0
}

/// Changes one field, somewhere below. `cousin` is a message like this one, to take fields from.
fn mutate_fields(fields: &mut Vec<(u32, Field)>, cousin: &[(u32, Field)], random: &mut Random) {
    let Some(at) = fields.len().checked_sub(1).map(|last| random.random_range(0..=last)) else { return };
    let (tag, other) = (fields[at].0, fields.choose(random).unwrap().1.clone());
    let borrowed = cousin.iter().filter(|(own, _)| *own == tag).collect::<Vec<_>>().choose(random).copied().cloned();
    match (&mut fields[at].1, random.random_range(0..12), borrowed) {
        (_, 0, _) => drop(fields.remove(at)),
        (_, 1, _) => fields.extend(cousin.choose(random).cloned()),
        (Field::Message(inner), ..) => {
            mutate_fields(inner, if let Field::Message(other) = &other { other } else { &[] }, random)
        }
        (_, 2..6, Some(borrowed)) => fields[at] = borrowed,
        (Field::Number(number), ..) => *number = *NUMBERS.choose(random).unwrap(),
        (Field::Float(bytes), ..) => mutate_bytes(bytes, random),
        (Field::Bytes(bytes), ..) if tag == 4 => {
            *bytes = OPERATORS.split(' ').collect::<Vec<_>>().choose(random).unwrap().as_bytes().into();
        }
        (Field::Bytes(bytes), ..) => mutate_bytes(bytes, random),
    }
}

fn mutate_json(value: &mut Value, cousin: &Value, random: &mut Random) {
    let mut children: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(named) => {
            let computes = |key: &str| !["module", "registered_name", "dtype"].contains(&key) && !key.ends_with("izer");
            named.iter_mut().filter(|(key, _)| computes(key)).map(|(_, value)| value).collect()
        }
        _ => Vec::new(),
    };
    // Most of a model lies below its largest child.
    children.sort_by_cached_key(|child| std::cmp::Reverse(child.to_string().len()));
    if !children.is_empty() && random.random_ratio(15, 16) {
        let other = children[random.random_range(0..children.len())].clone();
        let at = if random.random() { 0 } else { random.random_range(0..children.len()) };
        return mutate_json(children[at], &other, random);
    }
    let number = *NUMBERS.choose(random).unwrap();
    let choices = [json!(number), json!([number]), json!(number % 2 == 0), json!(null), json!("same"), cousin.clone()];
    *value = choices.choose(random).unwrap().clone();
}

#[test]
fn onnx() {
    fuzz(&["onnx"], |path, random| {
        let mut bytes = std::fs::read(path).unwrap();
        if random.random_ratio(1, 8) {
            mutate_bytes(&mut bytes, random);
            return bytes;
        }
        let mut model = parse(&bytes).unwrap();
        let Some((_, Field::Message(graph))) = model.iter_mut().find(|(tag, _)| *tag == 7) else { panic!("no graph") };
        (0..random.random_range(1..4)).for_each(|_| mutate_fields(graph, &[], random));
        print(&model)
    });
}

#[test]
fn keras() {
    fuzz(&["keras", "h5"], |path, random| {
        if path.extension().unwrap() == "h5" || random.random_ratio(1, 8) {
            let mut bytes = std::fs::read(path).unwrap();
            mutate_bytes(&mut bytes, random);
            return bytes;
        }
        let mut entries = unzipped(path);
        if random.random_ratio(1, 3) {
            mutate_bytes(entries.get_mut("model.weights.h5").unwrap(), random);
        } else {
            let mut config: Value = serde_json::from_slice(&entries["config.json"]).unwrap();
            mutate_json(&mut config["config"], &Value::Null, random);
            entries.insert("config.json".into(), config.to_string().into());
        }
        zipped(&entries, CompressionMethod::Stored)
    });
}
