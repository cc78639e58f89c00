//! `icelet demo`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use icelet_base::files;
use itertools::Itertools;

use super::Cli;
use crate::terminal::Terminal;

/// Run the whole flow on a model and data that are built in
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  icelet demo tcn -o tcn-demo")]
pub struct Command {
    /// The model
    #[arg(default_value = "rnn", ignore_case = true)]
    demo: Demo,

    /// The folder to write [default: demo-<name>]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Replace files of an earlier demo even if they have been edited
    #[arg(long)]
    force: bool,
}

/// The built-in models. `examples/` has how each was made.
#[derive(Clone, Copy, Debug, clap::ValueEnum, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Demo {
    /// A GRU that tells seven shoulder exercises apart, from a watch's accelerometer
    Rnn,
    /// A Tsetlin machine for MNIST digits that fits a UL640
    Tsetlin,
    /// The same exercises by a TCN with Mitchell multipliers
    Tcn,
}

macro_rules! examples {
    ($($folder:literal / $file:literal),*) => {
        &[$(($file, include_bytes!(concat!("../../examples/", $folder, "/", $file)))),*]
    };
}

impl Demo {
    /// The files that it starts from.
    fn files(self) -> &'static [(&'static str, &'static [u8])] {
        match self {
            Self::Rnn => examples!("watch" / "gru.icelet", "rnn" / "test.npz", "rnn" / "LICENSE"),
            Self::Tcn => examples!("watch" / "tcn.icelet", "rnn" / "test.npz", "rnn" / "LICENSE"),
            Self::Tsetlin => examples!("tsetlin" / "mnist.icelet", "tsetlin" / "samples.npz"),
        }
    }

    /// Its command lines. A word that starts with `@` is a path in the demo's folder.
    fn script(self) -> Vec<String> {
        let (model, data) = match self {
            Self::Rnn => ("@model/gru.icelet", "@model/test.npz"),
            Self::Tcn => ("@model/tcn.icelet", "@model/test.npz"),
            Self::Tsetlin => ("@model/mnist.icelet", "@model/samples.npz"),
        };
        let smallest = if matches!(self, Self::Tsetlin) { " --device ul640" } else { "" };
        let mut script = vec![
            format!("info {model}{smallest}"),
            format!("run {model} {data} --engine sim"),
            format!("generate {model} -o @"),
            format!("verify {model} {data} --rtl @"),
            format!("build {model} --data {data} -o @"),
        ];
        script.extend(matches!(self, Self::Tsetlin).then(|| format!("build {model} --device ul640 -o @ul640")));
        script
    }
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let folder = self.output.clone().unwrap_or(format!("demo-{}", self.demo).into());
        let folder = if folder.to_string_lossy().starts_with('-') { Path::new(".").join(folder) } else { folder };
        self.unpack(&folder.join("model"))?;
        let mut results = serde_json::Map::new();
        let outcome = self.demo.script().iter().try_for_each(|line| {
            let name = line.split(' ').next().expect("a subcommand");
            let force = (self.force && ["generate", "build"].contains(&name)).then_some("--force");
            let word = |word: &str| match word.strip_prefix('@') {
                Some("") => folder.clone().into(),
                Some(path) => folder.join(path).into(),
                None => OsString::from(word),
            };
            let words = ["icelet"].into_iter().chain(line.split(' ')).chain(force).map(word).collect_vec();
            terminal.remark(format_args!("\n$ {}", words.iter().map(|word| word.display()).join(" ")));
            let outcome = Cli::from_words(words).command.run(terminal);
            terminal.take_result().into_iter().for_each(|result| _ = results.entry(name).or_insert(result));
            outcome
        });
        terminal.keep_result(results.into());
        outcome
    }

    /// Writes the embedded files, unless that would replace something else.
    fn unpack(&self, folder: &Path) -> Result<()> {
        for (name, contents) in self.demo.files() {
            let path = folder.join(name);
            let differs = std::fs::read(&path).is_ok_and(|found| found != *contents);
            ensure!(
                self.force || !differs,
                "{} is not this demo's: choose another folder with -o, or add --force",
                path.display()
            );
        }
        self.demo.files().iter().try_for_each(|(name, contents)| files::write(&folder.join(name), contents))
    }
}
