//! Waveforms, read back.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use icelet_base::files::Scratch;
use icelet_base::{Tool, tools};
use icelet_hdl::cores::Schedule;
use icelet_model::Golden;
use icelet_sim::{Engine, Recording, Wave, record};
use vcd::Command;

use crate::toy::{Toy, inputs};

/// Each signal's changes, by its path.
#[derive(Debug, PartialEq)]
pub struct Vcd(BTreeMap<String, Vec<(u64, String)>>);

impl Vcd {
    pub fn read(path: &Path) -> Self {
        let (mut scope, mut paths, mut changes, mut time) = (Vec::new(), BTreeMap::new(), BTreeMap::new(), 0);
        for command in vcd::Parser::new(BufReader::new(File::open(path).unwrap())) {
            let mut change =
                |id, value| changes.entry(String::clone(&paths[&id])).or_insert(Vec::new()).push((time, value));
            match command.unwrap() {
                Command::ScopeDef(_, name) => scope.push(name),
                Command::Upscope => _ = scope.pop(),
                Command::VarDef(_, _, id, name, _) => _ = paths.insert(id, format!("{}.{name}", scope.join("."))),
                Command::Timestamp(now) => time = now,
                Command::ChangeScalar(id, value) => change(id, value.to_string()),
                Command::ChangeVector(id, value) => change(id, value.to_string()),
                Command::ChangeReal(id, value) => change(id, value.to_string()),
                Command::ChangeString(id, value) => change(id, value),
                _ => {}
            }
        }
        Self(changes)
    }

    pub fn at(&self, path: &str, cycle: u64) -> &str {
        &self.0[path].iter().rfind(|(time, _)| *time <= 10 * cycle).unwrap().1
    }

    /// A vector as two's complement.
    pub fn number(&self, path: &str, cycle: u64) -> i64 {
        let bits = self.at(path, cycle);
        i64::from_str_radix(bits, 2).unwrap() << (64 - bits.len()) >> (64 - bits.len())
    }
}

fn recorded(engine: Engine, wave: &Wave) -> anyhow::Result<Recording> {
    record(&Toy::new().core(false), &Toy::new(), &inputs([3, 4, 5]), engine, wave, &())
}

#[test]
fn a_waveform_shows_states_real_values_and_the_golden_model_on_any_engine() {
    let folder = Scratch::new().unwrap();
    let [sim, icarus] = [Engine::Sim, Engine::Icarus].map(|engine| {
        let wave = Wave { inputs: 1..2, ..Wave::new(folder.path().join(format!("{engine}.vcd"))) };
        let recording = recorded(engine, &wave).unwrap();
        assert_eq!((recording.cycles, recording.mismatch), (0..2 + 4 * 13, None));
        Vcd::read(&wave.path)
    });
    assert_eq!(sim, icarus);
    let sum = Toy::new().expected(&inputs([3, 4])[1])[0][0].value;
    assert_eq!(sim.at("toy_core.u_filter.phase_q_name", 13), "LOOK");
    assert_eq!(sim.at("toy_core.u_filter.sum_q_real", 13), (sum as f64 / 4.0).to_string());
    assert_eq!(sim.number("golden.u_filter_sum_q.expected", 13), sum);
    for row in ["actual_real", "expected_real"] {
        assert_eq!(sim.at(&format!("golden.u_filter_sum_q.{row}"), 13), (sum as f64 / 4.0).to_string());
    }
    assert_eq!(sim.at("golden.input_real", 1), Toy::new().input().real(0, inputs([3, 4])[1][0]).to_string());
    assert_eq!(
        (sim.at("golden.u_filter_sum_q.layer", 13), sim.number("golden.u_filter_sum_q.input", 13)),
        ("filter_<1>", 1)
    );
}

#[test]
fn a_waveform_is_limited_by_cycles_and_patterns() {
    let folder = Scratch::new().unwrap();
    let wave =
        Wave { cycles: 20..30, signals: vec!["u_filter.t?p_*".into()], ..Wave::new(folder.path().join("some.vcd")) };
    recorded(Engine::Sim, &wave).unwrap();
    let vcd = Vcd::read(&wave.path);
    let clock = &vcd.0["toy_core.clk"];
    assert_eq!((clock[0].0, clock.len()), (200, 20));
    let has = |name| vcd.0.contains_key(&format!("toy_core.u_filter.{name}"));
    assert_eq!(["tap_q", "sum_q", "phase_q"].map(has), [true, true, false]);
}

#[test]
fn a_waveform_that_would_be_empty_is_refused() {
    let folder = Scratch::new().unwrap();
    let wave = Wave::new(folder.path().join("none.fst"));
    for (wave, complaint) in [
        (Wave { signals: vec!["absent".into()], ..wave.clone() }, "no signal matches `absent`"),
        (Wave { cycles: 900..1000, ..wave.clone() }, "the run has 41 cycles"),
        (Wave { inputs: 3..4, ..wave.clone() }, "the data has 3"),
        (Wave::new(folder.path().join("none.txt")), ".vcd or .fst"),
    ] {
        let error = recorded(Engine::Sim, &wave).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn an_edited_layout_is_kept() {
    let folder = Scratch::new().unwrap();
    let layout = || recorded(Engine::Sim, &Wave::new(folder.path().join("run.vcd"))).unwrap().layout;
    let [first, second] = ["run.gtkw", "run.2.gtkw"].map(|name| folder.path().join(name));
    assert_eq!([layout(), layout()], [first.as_path(); 2]);
    let edited = std::fs::read_to_string(&first).unwrap() + "-my rows\n";
    std::fs::write(&first, &edited).unwrap();
    assert_eq!([layout(), layout()], [second.as_path(); 2]);
    assert_eq!(std::fs::read_to_string(first).unwrap(), edited);
}

#[test]
fn gtkwave_reads_the_same_values_from_fst_as_from_vcd() {
    let folder = Scratch::new().unwrap();
    let [vcd, fst, converted] = ["run.vcd", "run.fst", "converted.vcd"].map(|name| folder.path().join(name));
    for path in [&vcd, &fst] {
        recorded(Engine::Sim, &Wave { inputs: 0..3, cycles: 5..150, ..Wave::new(path) }).unwrap();
    }
    let converter = Tool { program: "fst2vcd", variable: "FST2VCD", package: "gtkwave" };
    tools::run(converter.command().unwrap().arg("-f").arg(&fst).arg("-o").arg(&converted)).unwrap();
    let (vcd, fst) = (Vcd::read(&vcd), Vcd::read(&converted));
    assert!(vcd.0.keys().eq(fst.0.keys()));
    for (path, cycle) in vcd.0.keys().flat_map(|path| (5..150).map(move |cycle| (path, cycle))) {
        let mut value = fst.at(path, cycle).to_owned();
        if path.ends_with("_name") || path.ends_with(".layer") {
            let code = |bits: &[u8]| bits.iter().fold(0, |high, bit| high << 1 | bit & 1);
            value = value.as_bytes().chunks(8).map(code).map(char::from).collect::<String>().trim_end().into();
        }
        assert_eq!(value, vcd.at(path, cycle), "{path} in cycle {cycle}");
    }
}
