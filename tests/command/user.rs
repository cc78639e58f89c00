//! A user with an empty folder and a shell.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use icelet_base::files::{self, Scratch};
use icelet_model::data;
use ndarray::{ArrayD, IxDyn};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

/// The shape of a model that builds quickly.
pub const SMALL: &str = "rnn --layers 1 --width 5 --steps 6";

pub struct User(Scratch);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl User {
    pub fn new() -> Self {
        Self(Scratch::new().unwrap())
    }

    /// One who has made `model.icelet` of this shape.
    pub fn with_model(shape: &str) -> Self {
        let user = Self::new();
        user.json(&format!("new {shape} -o model.icelet"));
        user
    }

    /// One who has the recurrent example's files, and has imported it as `m.icelet`.
    pub fn with_example() -> Self {
        let user = Self::new();
        for file in ["model.onnx", "calib.npy", "test.npz"] {
            std::fs::copy(repository().join("examples/rnn").join(file), user.path(file)).unwrap();
        }
        user.json("import model.onnx --calib calib.npy -o m.icelet");
        user
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn has(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        files::write(&self.path(file), contents).unwrap();
    }

    pub fn write_script(&self, file: &str, commands: &str) {
        self.write(file, format!("#!/bin/sh\n{commands}"));
        std::fs::set_permissions(self.path(file), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Changes a file, which must come out different.
    #[track_caller]
    pub fn edit(&self, file: &str, change: impl FnOnce(&str) -> String) {
        let before = self.read(file);
        let after = change(&before);
        assert_ne!(before, after, "the edit left {file} as it was");
        self.write(file, after);
    }

    /// Saves seeded values between -1 and 1.
    pub fn write_noise(&self, file: &str, shape: &[usize]) {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let noise = ArrayD::from_shape_simple_fn(IxDyn(shape), || random.random_range(-1.0f32..1.0));
        data::write_npy(&self.path(file), &noise).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_icelet"));
        command.args(line.split(' ')).current_dir(self.0.path());
        command
    }

    /// Runs a line of shell, in which `$ICELET` is the command. It must exit with `status`. Returns all that it printed.
    #[track_caller]
    pub fn shell(&self, status: i32, line: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).env("ICELET", env!("CARGO_BIN_EXE_icelet")).env_remove("MAKEFLAGS");
        said(&exits(status, shell.current_dir(self.0.path())))
    }

    /// The same for a line of icelet's arguments.
    #[track_caller]
    pub fn icelet(&self, status: i32, arguments: &str) -> String {
        self.shell(status, &format!("\"$ICELET\" {arguments}"))
    }

    /// The result of a command that must succeed.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_slice(&exits(0, self.command(line).arg("--json")).stdout).unwrap()
    }

    /// Runs a command that must exit with `status` and say all of `words`. Returns what it said.
    #[track_caller]
    pub fn fails(&self, status: i32, line: &str, words: &[&str]) -> String {
        let said = String::from_utf8(exits(status, &mut self.command(line)).stderr).unwrap();
        assert!(words.iter().all(|word| said.contains(word)), "`{line}` should say {words:?}, but says: {said}");
        said
    }
}

#[track_caller]
pub fn exits(status: i32, command: &mut Command) -> Output {
    let done = command.output().unwrap();
    assert_eq!(done.status.code(), Some(status), "{command:?}: {}", said(&done));
    done
}

#[track_caller]
pub fn assert_says(said: &str, words: &str) {
    assert!(said.contains(words), "`{words}` is not in:\n{said}");
}

fn said(done: &Output) -> String {
    String::from_utf8_lossy(&[&done.stdout[..], &done.stderr].concat()).into_owned()
}
