//! `icelet verify`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result};
use icelet_base::files;
use icelet_model::Model;
use icelet_sim::verify::{Check, Options, Outcome};
use serde::Serialize;

use crate::levels::Level;
use crate::options::data::DataOptions;
use crate::options::hardware::Hardware;
use crate::options::{one_of, output_as};
use crate::terminal::{Terminal, count, table};

/// Check the hardware against the golden model, bit for bit
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  icelet verify model.icelet test.npy\n  \
    icelet verify model.icelet test.npy --rtl design --junit results.xml")]
pub struct Command {
    /// An .icelet file
    model: PathBuf,

    /// The inputs: .npy, .npz, CSV or IDX
    data: PathBuf,

    /// Check this generated folder as it now is: the core in its rtl/, or its bitstream
    #[arg(long, value_name = "DIR")]
    rtl: Option<PathBuf>,

    /// How far down: the Verilog, the synthesised netlist, or the unpacked bitstream through its pins
    #[arg(long, default_value = "rtl", value_parser = one_of::<Level>(), ignore_case = true)]
    level: Level,

    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = output_as(&["xml"]))]
    junit: Option<PathBuf>,

    /// Where a failure leaves its .vcd or .fst waveform [default: mismatch.vcd, in the --rtl folder if there is one]
    #[arg(long, value_name = "FILE", value_parser = output_as(&["vcd", "fst"]))]
    wave: Option<PathBuf>,

    /// The seed of the random stalls
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    hardware: Hardware,

    #[command(flatten)]
    reading: DataOptions,
}

#[derive(Serialize)]
struct Verified {
    passed: bool,
    checks: Vec<Check>,
    #[serde(skip)]
    level: Level,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let model = Model::load(&self.model)?;
        let set = self.reading.read(&self.data, &model, terminal)?;
        let inputs = model.encode(set.x.view()).with_context(|| self.data.display().to_string())?;
        let wave = self.wave.unwrap_or(self.rtl.clone().unwrap_or_default().join("mismatch.vcd"));
        let options = Options { seed: self.seed, wave: Some(wave), ..Options::default() };
        let report = self.level.verify(&model, &self.hardware, &inputs, self.rtl.as_deref(), options, terminal)?;

        self.junit.iter().try_for_each(|path| files::write(path, report.junit(&self.model.display().to_string())))?;
        let verdict = report.verdict();
        terminal.show(&Verified { passed: verdict.is_ok(), checks: report.checks, level: self.level });
        verdict
    }
}

impl Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = |check: &Check| {
            let outcome = match &check.outcome {
                Outcome::Passed => "ok".into(),
                Outcome::Skipped(reason) => format!("skipped: {reason}"),
                Outcome::Failed(_) => "FAILED".into(),
            };
            let unless_zero = |value: u64| if value == 0 { String::new() } else { count(value) };
            [
                check.name.clone(),
                unless_zero(check.inputs as u64),
                unless_zero(check.cycles),
                format!("{:.2} s", check.seconds),
                outcome,
            ]
        };
        f.write_str(&table(Some(["check", "inputs", "cycles", "time", ""]), self.checks.iter().map(row)))?;
        let subject = if self.level == Level::Bitstream { "bitstream" } else { "core" };
        if self.passed { write!(f, "The {subject} equals the golden model, bit for bit.") } else { Ok(()) }
    }
}
