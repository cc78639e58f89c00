//! `.npy`, `.npz` and IDX.

use std::io::{Cursor, Write};

use icelet_model::data::{self, DataSet, Names};
use ndarray::array;
use rand::{Rng, SeedableRng};

use crate::{assert_refused, file};

fn npy(descr: &str, fortran: bool, shape: &str, values: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), values].concat()
}

fn texts(texts: &[&str]) -> Vec<u8> {
    let padded =
        |text: &&str| format!("{text:\0<4}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>();
    npy("'<U4'", false, &format!("({},)", texts.len()), &texts.iter().flat_map(padded).collect::<Vec<_>>())
}

fn npz(entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read(bytes: &[u8]) -> anyhow::Result<DataSet> {
    let (_folder, path) = file("given.bin", bytes);
    data::read(&path, &Names::default())
}

#[test]
fn every_number_type_and_order_reads_the_same() {
    let wanted = array![[1.0, 2.0, 3.0], [4.0, 5.0, 100.0]].into_dyn();
    macro_rules! check {
        ($($code:literal $number:expr),*) => {$(
            for (fortran, values) in [(false, [1u8, 2, 3, 4, 5, 100]), (true, [1, 4, 2, 5, 3, 100])] {
                let little = values.map(|value| $number(value).to_le_bytes()).concat();
                let big = values.map(|value| $number(value).to_be_bytes()).concat();
                for (order, bytes) in [('<', little), ('>', big)] {
                    let set = read(&npy(&format!("'{order}{}'", $code), fortran, "(2, 3)", &bytes)).unwrap();
                    assert!(set.x == wanted && set.x.is_standard_layout(), "{order}{}", $code);
                }
            }
        )*};
    }
    check!("u1" u8::from, "u2" u16::from, "u4" u32::from, "u8" u64::from, "i2" i16::from, "i4" i32::from);
    check!("i8" i64::from, "f2" half::f16::from, "f4" f32::from, "f8" f64::from);
    assert_eq!(read(&npy("'|i1'", false, "(1, 2)", &[255, 128])).unwrap().x, array![[-1.0, -128.0]].into_dyn());
    assert_eq!(read(&npy("'|b1'", false, "(1, 2)", &[1, 0])).unwrap().x, array![[1.0, 0.0]].into_dyn());
}

#[test]
fn idx_reads_plain_and_gzipped() {
    let idx = [0, 0, 0x0b, 2, 0, 0, 0, 1, 0, 0, 0, 2, 1, 0, 0xff, 0xfe];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&idx).unwrap();
    for bytes in [idx.to_vec(), gzip.finish().unwrap()] {
        assert_eq!(read(&bytes).unwrap().x, array![[256.0, -2.0]].into_dyn());
    }
}

#[test]
fn what_is_written_reads_back() {
    let (_folder, path) = file("out.npy", "earlier");
    data::write_npy(&path, &array![3i64, 0, 7]).unwrap();
    assert_eq!(data::read_labels(&path).unwrap(), array![3.0, 0.0, 7.0].into_dyn());
}

#[test]
fn an_archive_gives_labels_groups_and_names() {
    let x = npy("'|u1'", false, "(3, 1)", &[1, 2, 3]);
    let tags = [900_000_000_001i64, 900_000_000_002, 900_000_000_001].map(i64::to_le_bytes).concat();
    let groups = npy("'<i8'", false, "(3,)", &tags);
    let (_folder, path) = file("set.npz", npz(&[("X", x), ("y", texts(&["walk", "lie", "walk"])), ("groups", groups)]));
    let set = data::read(&path, &Names::default()).unwrap();
    assert_eq!((set.labels, set.groups), (Some(array![1.0, 0.0, 1.0].into_dyn()), Some(vec![0, 1, 0])));
    assert_eq!(set.names.labels, ["lie", "walk"]);

    let model = Names { labels: ["Walk", "Run", "Lie"].map(String::from).into(), ..Names::default() };
    assert_eq!(data::read(&path, &model).unwrap().labels, Some(array![0.0, 2.0, 0.0].into_dyn()));
}

#[test]
fn faults_are_named() {
    let floats = |values: [f64; 4]| npy("'<f8'", false, "(2, 2)", &values.map(f64::to_le_bytes).concat());
    let good = floats([0.0; 4]);
    let bomb = npy("'|u1'", false, "(100000, 100000)", &[0; 4096]);
    for (bytes, words) in [
        (floats([0.0, 0.0, f64::NAN, 0.0]), "[1, 0] is NaN"),
        (floats([0.0, 1e300, 0.0, 0.0]), "[0, 1] is infinite, or too large"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        ([&good[..], &good[..]].concat(), "more data follows"),
        (Vec::new(), "is empty"),
        (npy("'<f4'", false, "(0, 3)", &[]), "holds no data"),
        (npy("'|O'", false, "(2,)", b"\x80\x04"), "pickled"),
        (npy("'<c8'", false, "(1, 1)", &[0; 8]), "type <c8"),
        (npy("[('a', '<f4')]", false, "(1,)", &[0; 4]), "named fields"),
        (npy("'<f4'", false, "(4294967296, 4294967296, 0)", &[]), "limit"),
        (npz(&[("x", bomb)]), "limit"),
        (npz(&[("a", good.clone()), ("b", good.clone())]), "no array named `x` (it has `a`, `b`)"),
        (npz(&[("x", good.clone()), ("y", npy("'|u1'", false, "(3,)", &[0; 3]))]), "2 inputs"),
        (npz(&[("x", good.clone())])[..90].to_vec(), "cut short"),
    ] {
        assert_refused(read(&bytes), &["given.bin", words]);
    }
}

#[test]
fn damaged_files_never_panic() {
    let array = npy("'<f4'", true, "(2, 3)", &[0; 24]);
    let samples = [
        npz(&[("x", array.clone()), ("y", texts(&["a", "b"]))]),
        array,
        texts(&["a"]),
        vec![0, 0, 8, 1, 0, 0, 0, 1, 9],
    ];
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let refused = samples.iter().cycle().take(2000).filter(|&sample| {
        let mut bytes = sample.clone();
        for _ in 0..random.random_range(1..4) {
            bytes[random.random_range(0..sample.len())] =
                if random.random() { random.random() } else { random.random_range(b'0'..=b'9') };
        }
        read(&bytes).is_err()
    });
    assert!((1000..2000).contains(&refused.count()));
}
