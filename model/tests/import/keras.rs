//! Keras archives, altered.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use icelet_model::import::{self, limits};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::{assert_refused, fixture};

pub type Entries = BTreeMap<String, Vec<u8>>;

pub fn unzipped(path: &Path) -> Entries {
    let mut archive = ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let entry = |name: &str| {
        let mut bytes = Vec::new();
        archive.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        (name.to_owned(), bytes)
    };
    ["config.json", "metadata.json", "model.weights.h5"].map(entry).into()
}

pub fn zipped(entries: &Entries, method: CompressionMethod) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_setting_that_is_not_honoured_is_refused_by_name() {
    let entries = unzipped(&fixture("keras-hard-lstm.keras"));
    let changes = [
        ("go_backwards", json!(true)),
        ("stateful", json!(true)),
        ("return_state", json!(true)),
        ("from_the_future", json!(3)),
        ("units", json!(5)),
        ("activation", json!("gelu")),
    ];
    for (key, value) in changes {
        let mut config: Value = serde_json::from_slice(&entries["config.json"]).unwrap();
        config["config"]["layers"][2]["config"][key] = value;
        let mut entries = entries.clone();
        entries.insert("config.json".into(), config.to_string().into());
        assert_refused(&zipped(&entries, CompressionMethod::Stored), &["(LSTM)", key]);
    }
}

#[test]
fn an_archive_is_read_into_memory_within_a_limit() {
    let path = fixture("keras-strided.keras");
    let mut entries = unzipped(&path);
    let folder = tempfile::tempdir().unwrap();
    entries.insert("../escaped".into(), vec![1]);
    let network = import::from_bytes(&zipped(&entries, CompressionMethod::Deflated), &folder.path().join("model"));
    assert_eq!(network.unwrap(), import::network(&path).unwrap());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    entries.insert("config.json".into(), vec![b' '; limits::CONFIG_BYTES as usize + 1]);
    assert_refused(&zipped(&entries, CompressionMethod::Deflated), &["config.json", "limit"]);
}

#[test]
fn cut_files_are_refused() {
    for name in ["keras-hard-lstm.keras", "keras-hard-lstm.h5"] {
        let whole = std::fs::read(fixture(name)).unwrap();
        (8..whole.len()).step_by(499).for_each(|length| assert_refused(&whole[..length], &["cut short"]));
    }
}
