use std::collections::BTreeMap;
use std::path::Path;

use icelet::commands::demo::Demo;
use strum::VariantArray;

use crate::user::{User, exits, repository};

fn verilog_in(folder: &Path) -> BTreeMap<String, String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap()))
        .collect()
}

/// `make rtl-out` sets `ICELET_BLESS`, and so rewrites the files.
#[test]
fn rtl_out_is_fresh() {
    for demo in Demo::VARIANTS {
        let user = User::new();
        // With no tools, a demo stops once it has generated its folder.
        exits(2, user.command(&format!("demo {demo} -o .")).env("PATH", ""));
        let (fresh, kept) = (verilog_in(&user.path("rtl")), repository().join("rtl-out").join(demo.to_string()));
        if std::env::var_os("ICELET_BLESS").is_some() {
            let _ = std::fs::remove_dir_all(&kept);
            fresh.iter().for_each(|(name, text)| icelet_base::files::write(&kept.join(name), text).unwrap());
        }
        assert!(
            fresh.contains_key("icelet_core.v") && fresh == verilog_in(&kept),
            "rtl-out/{demo} is stale: run `make rtl-out`"
        );
    }
}

#[test]
fn the_demo_ends_with_a_verified_bitstream_and_its_report() {
    let user = User::new();
    let demo = user.json("demo -o demo");
    assert!(demo["run"]["accuracy"].as_f64().unwrap() > 0.75);
    assert_eq!(demo["verify"]["passed"], true);
    let built = &demo["build"];
    assert!(built["fmax_mhz"].as_f64().unwrap() >= 48.0 && built["checked"]["inputs"].as_u64().unwrap() > 0);
    assert!(user.path(built["bitstream"].as_str().unwrap()).metadata().unwrap().len() > 100_000);
    let report = user.read("demo/report.html");
    assert!(["<svg", "Confusion", "TRAP", "unpacked", "nextpnr"].iter().all(|part| report.contains(part)));
    assert!(!report.contains("src=") && !report.contains("href="));
}

#[test]
fn a_demo_does_not_replace_the_users_files() {
    let user = User::new();
    std::fs::create_dir(user.path("model")).unwrap();
    user.write("model/test.npz", "mine");
    user.fails(2, "demo -o .", &["test.npz", "--force"]);
    assert_eq!(user.read("model/test.npz"), "mine");
}

#[test]
fn users_text_stays_text_in_the_report() {
    let user = User::new();
    user.json("new tsetlin --inputs 8 --outputs 2 --clauses 2 -o m.icelet");
    icelet_model::data::write_npy(&user.path("x.npy"), &ndarray::Array2::<f32>::eye(8)).unwrap();
    icelet_model::data::write_npy(&user.path("y.npy"), &ndarray::Array1::from_shape_fn(8, |row| row as i64 % 2))
        .unwrap();
    user.json("build m.icelet --device ul640 --data x.npy --labels y.npy --classes <script>,a&b -o out");
    let report = user.read("out/report.html");
    assert!(report.contains("&lt;script&gt;") && report.contains("a&amp;b") && !report.contains("<script>"));
}
