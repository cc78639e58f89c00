//! The search, with multiplies times bits standing in for energy.

use std::path::Path;

use icelet_model::Model;
use icelet_model::float::CellKind;
use icelet_train::Schedule;
use icelet_train::search::{Cost, Cut, Design, Family, Limits, Plan, Search, Store, front};
use ndarray::ArrayViewD;
use tempfile::TempDir;

use crate::learning::levels;

fn plan() -> Plan {
    Plan {
        families: vec![Family::Recurrent(CellKind::Rnn), Family::Tcn, Family::Tsetlin],
        trials: 8,
        schedule: Schedule { epochs: 3, rate: 0.03, ..Schedule::default() },
        tune: 0,
        limits: Limits { energy_nj: Some(8000.0), score: None },
        are_classes: true,
        data: "levels".into(),
        hardware: "none".into(),
    }
}

fn search(folder: &Path, plan: &Plan, wanted: impl Fn(&usize) -> bool) -> anyhow::Result<Store> {
    let price = |model: &Model, _: ArrayViewD<f32>| {
        let (macs, bits) = (model.golden().macs(model.steps()), model.widths().map_or(1, |(weights, _)| weights));
        Ok(Cost { energy_nj: (macs * u64::from(bits)) as f64, memory_bytes: macs, fits: true })
    };
    let search = Search { plan, cuts: &[Cut { split: levels(), names: Default::default() }], price: &price };
    let store = Store::resume_or_start(folder, plan, || search.draw(&()))?;
    search.run(&store, &Vec::from_iter(store.missing().into_iter().filter(wanted)), &()).map(|()| store)
}

#[test]
fn shards_and_a_resumed_search_give_what_one_run_gives() {
    let [whole, even, odd] = [(); 3].map(|()| TempDir::new().unwrap());
    let wanted = search(whole.path(), &plan(), |_| true).unwrap().designs().unwrap();
    assert!(wanted.iter().all(|design| design.cost.energy_nj <= 8000.0));
    assert!(wanted.iter().any(|design| design.score > 0.8));

    let first = search(even.path(), &plan(), |heat| heat % 2 == 0).unwrap();
    let second = search(odd.path(), &plan(), |heat| heat % 2 == 1).unwrap();
    assert_eq!(first.missing(), [1]);
    first.merge(&second).unwrap();
    assert_eq!(first.designs().unwrap(), wanted);
    assert_eq!(search(odd.path(), &plan(), |_| true).unwrap().designs().unwrap(), wanted);
    for design in &wanted {
        let model = Model::load(&first.model_path(design)).unwrap();
        assert_eq!(levels().judged().score(&model).unwrap().headline(), design.score);
    }

    let other = search(whole.path(), &Plan { trials: 9, ..plan() }, |_| true).err().unwrap();
    assert!(other.to_string().contains("other settings (trials)"), "{other}");
}

#[test]
fn a_folder_with_other_files_is_left_alone() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("best.icelet"), "earlier work").unwrap();
    assert!(search(folder.path(), &plan(), |_| true).err().unwrap().to_string().contains("holds other files"));
}

#[test]
fn the_front_is_what_nothing_beats() {
    let design = |(name, score, energy_nj, memory_bytes): (&str, f64, f64, u64)| Design {
        name: name.into(),
        shape: icelet_train::search::Shape::Tcn { filters: 1, kernel: 1, blocks: 1 },
        steps: 1,
        bits: None,
        score,
        cost: Cost { energy_nj, memory_bytes, fits: true },
    };
    let designs = [("best", 0.9, 9.0, 90), ("beaten", 0.8, 6.0, 50), ("small", 0.7, 7.0, 10), ("frugal", 0.8, 5.0, 50)]
        .map(design);
    let front = front(&designs);
    assert_eq!(Vec::from_iter(front.iter().map(|design| &design.name)), ["frugal", "small", "best"]);
    assert_eq!(Limits::default().choose(&front).unwrap().name, "best");
    assert_eq!(Limits { score: Some(0.5), ..Limits::default() }.choose(&front).unwrap().name, "frugal");
}
