//! A folder to run commands in, with a small model in it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use icelet_base::Tool;
use serde_json::Value;
use tempfile::TempDir;

pub const SMALL: &str = "rnn --layers 1 --width 5 --steps 6";

pub struct Desk(TempDir);

impl Desk {
    /// Makes `model.icelet` of this shape.
    pub fn new(shape: &str) -> Self {
        let desk = Self(tempfile::Builder::new().prefix("icelet-desk").tempdir().unwrap());
        desk.icelet(0, &format!("new {shape} -o model.icelet"));
        desk
    }

    /// Runs a shell command that must exit with `status`, and returns all that it printed.
    #[track_caller]
    pub fn shell(&self, status: i32, line: &str) -> String {
        let mut command = Command::new("sh");
        command.args(["-c", line]).env("ICELET", env!("CARGO_BIN_EXE_icelet")).current_dir(self.0.path());
        let done = command.env_remove("MAKEFLAGS").output().unwrap();
        let said = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        assert_eq!(done.status.code(), Some(status), "{line}\n{said}");
        said
    }

    #[track_caller]
    pub fn icelet(&self, status: i32, arguments: &str) -> String {
        self.shell(status, &format!("\"$ICELET\" {arguments}"))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.icelet(0, &format!("{arguments} --json > result.json"));
        serde_json::from_str(&self.read("result.json")).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        icelet_base::files::write(&self.path(name), contents).unwrap();
    }

    /// Changes a file, which must come out different.
    #[track_caller]
    pub fn edit(&self, name: &str, change: impl FnOnce(&str) -> String) {
        let before = self.read(name);
        let after = change(&before);
        assert_ne!(before, after, "the edit left {name} as it was");
        self.write(name, after);
    }

    /// Writes `data.npy`, with two inputs of four steps.
    pub fn data(&self) {
        let inputs = ndarray::Array3::from_shape_fn((2, 4, 3), |(input, step, at)| ((input + step * at) as f32).sin());
        icelet_model::data::write_npy(&self.path("data.npy"), &inputs).unwrap();
    }

    /// Writes `faulty-yosys`, which runs the commands `fault` on the netlist before it is written.
    pub fn faulty_yosys(&self, fault: &str) {
        let yosys = Tool::YOSYS.find().unwrap();
        let plant =
            format!("for word; do shift; set -- \"$@\" \"$(printf %s \"$word\" | sed 's/; /; {fault}; /')\"; done");
        self.write("faulty-yosys", format!("#!/bin/sh\n{plant}\nexec '{}' \"$@\"\n", yosys.display()));
        fs::set_permissions(self.path("faulty-yosys"), fs::Permissions::from_mode(0o755)).unwrap();
    }
}

#[track_caller]
pub fn assert_says(said: &str, words: &str) {
    assert!(said.contains(words), "`{words}` is not in:\n{said}");
}
