//! `icelet run`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use icelet_base::{Progress, fail};
use icelet_hdl::board::LinkKind;
use icelet_model::score::Answers;
use icelet_model::{Model, Outputs};
use icelet_sim::board::Target;
use icelet_sim::{Plan, Wave};
use itertools::Itertools;
use serde::Serialize;

use crate::options::data::DataOptions;
use crate::options::hardware::Hardware;
use crate::options::wave::WaveOptions;
use crate::options::{output_as, up_to};
use crate::results::{self, ScoreReport};
use crate::terminal::{Terminal, count};

/// How many answers, and values of each, the terminal shows when there is no file for them.
const PREVIEW: usize = 8;

/// Compute a model's outputs, and its scores where labels are known
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  icelet run model.icelet test.npz -o out.npy\n  \
                  icelet run model.icelet test.npz --engine sim --wave run.fst")]
pub struct Command {
    /// An .icelet file
    model: PathBuf,

    /// The inputs: .npy, .npz, CSV or IDX
    data: PathBuf,

    /// Write the outputs as .npy, .csv, or the array y of an .npz
    #[arg(short, long, value_name = "OUT", value_parser = output_as(&["npy", "npz", "csv"]))]
    output: Option<PathBuf>,

    /// What computes them. With --board, --link or --batteryless, a simulator runs the board top
    /// [default: golden; with those, --wave or --batch, sim]
    #[arg(long, ignore_case = true)]
    engine: Option<Engine>,

    /// The most inputs that sim runs side by side; 1 sends them one after another through one instance
    #[arg(long, value_name = "N", value_parser = up_to(1 << 30))]
    batch: Option<usize>,

    /// The serial port of a board that was built with --link uart
    #[arg(long, value_name = "DEVICE", required_if_eq("engine", "board"))]
    port: Option<String>,

    /// Draw trajectories beside the truth
    #[arg(long, value_name = "FILE.svg", value_parser = output_as(&["svg"]))]
    plot: Option<PathBuf>,

    #[command(flatten)]
    wave: WaveOptions,

    #[command(flatten)]
    hardware: Hardware,

    #[command(flatten)]
    reading: DataOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Engine {
    /// The unquantised network
    Float,
    /// The integer model
    Golden,
    /// icelet's cycle-accurate simulator
    Sim,
    /// Verilator, on the emitted Verilog
    Verilator,
    /// Icarus Verilog, on the emitted Verilog
    Icarus,
    /// A flashed board, over a serial port
    Board,
}

impl Engine {
    fn simulator(self) -> Option<icelet_sim::Engine> {
        match self {
            Self::Sim => Some(icelet_sim::Engine::Sim),
            Self::Verilator => Some(icelet_sim::Engine::Verilator),
            Self::Icarus => Some(icelet_sim::Engine::Icarus),
            Self::Float | Self::Golden | Self::Board => None,
        }
    }
}

#[derive(Serialize)]
struct Ran {
    engine: Engine,
    inputs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles_per_input: Option<f64>,
    /// The files that were written.
    files: Vec<String>,
    #[serde(flatten)]
    scores: Option<ScoreReport>,
    #[serde(skip)]
    preview: String,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let wave = self.wave.clone().wave();
        let engine =
            self.engine.unwrap_or(match (&self.port, wave.is_some() || self.batch.is_some() || self.is_on_board()) {
                (Some(_), _) => Engine::Board,
                (None, true) => Engine::Sim,
                (None, false) => Engine::Golden,
            });
        ensure!(self.port.is_none() || engine == Engine::Board, "--port is for --engine board");
        ensure!(self.batch.unwrap_or(1) == 1 || engine == Engine::Sim, "--batch is for --engine sim");
        let model = Model::load(&self.model)?;
        let set = self.reading.read(&self.data, &model, terminal)?;
        let in_data = || self.data.display().to_string();
        let mut files = Vec::new();
        ensure!(self.plot.is_none() || set.labels.is_some(), "{}: --plot needs labels", in_data());

        let mut float = None;
        if set.labels.is_some() && model.network.is_some() && engine != Engine::Float {
            terminal.stage("float", None);
            let answers = float.insert(model.infer_float(set.x.view()).with_context(in_data)?);
            // Labels that do not suit the model are refused before a run that may be long.
            let truth = Answers::new(&model, answers)?.truth(&set).with_context(in_data)?;
            let can_plot = self.plot.is_none() || truth.is_some_and(|truth| truth.is_trajectory());
            ensure!(can_plot, "{}: {}", in_data(), results::NOT_TRAJECTORIES);
        }
        let (outputs, cycles_per_input) = if engine == Engine::Float && wave.is_none() {
            ensure!(model.network.is_some(), "a Tsetlin machine has no float network; use --engine golden");
            terminal.stage("float", None);
            (model.infer_float(set.x.view()).with_context(in_data)?, None)
        } else if engine == Engine::Golden && wave.is_none() {
            terminal.stage("golden", Some(set.count() as u64));
            (model.answer(set.x.view(), terminal).with_context(in_data)?, None)
        } else {
            let inputs = model.encode(set.x.view()).with_context(in_data)?;
            if let Some(wave) = &wave {
                files.extend([wave.path.clone(), self.record(&model, &inputs, engine, wave, terminal)?]);
            }
            terminal.stage(&engine.to_string(), Some(inputs.len() as u64));
            let (beats, cycles) = self.beats(&model, &inputs, engine, terminal)?;
            (model.decode(&beats)?, cycles.map(|cycles| cycles as f64 / inputs.len() as f64))
        };

        self.output.iter().try_for_each(|path| results::write(path, &model, &set, &outputs))?;
        let scores = ScoreReport::new(&model, &set, &outputs, float.as_ref()).with_context(in_data)?;
        self.plot.iter().try_for_each(|path| results::draw(path, &model, &set, &outputs, float.as_ref()))?;

        let preview = if self.output.is_none() && scores.is_none() { preview(&outputs) } else { String::new() };
        let files = self.output.iter().chain(&self.plot).chain(&files).map(|path| path.display().to_string()).collect();
        terminal.show(&Ran { engine, inputs: set.count(), cycles_per_input, files, scores, preview });
        Ok(())
    }

    /// Whether a simulator is to run the whole chip, and not the core alone.
    fn is_on_board(&self) -> bool {
        self.hardware.board.is_some() || self.hardware.link.is_some() || self.hardware.tsetlin.batteryless
    }

    /// The output beats for each input, and the cycles that all took.
    fn beats(
        &self,
        model: &Model,
        inputs: &[Vec<i64>],
        engine: Engine,
        terminal: &Terminal,
    ) -> Result<(Vec<Vec<i64>>, Option<u64>)> {
        let core = self.hardware.core(model)?;
        let Some(simulator) = engine.simulator() else {
            let hardware = Hardware { link: self.hardware.link.or(Some(LinkKind::Uart)), ..self.hardware.clone() };
            let target = Target { plan: &hardware.design(model, &core)?.plan, core: &core, model: model.golden() };
            return Ok((target.run_on_port(self.port.as_ref().expect("clap requires it"), inputs, terminal)?, None));
        };
        if self.is_on_board() {
            let design = self.hardware.design(model, &core)?;
            let run = Target { plan: &design.plan, core: &core, model: model.golden() }.simulate(
                &mut *simulator.start(&design.top)?,
                None,
                inputs,
                terminal,
            )?;
            return Ok((run.outputs, Some(run.cycles)));
        }
        let plan = Plan { side_by_side: engine == Engine::Sim && self.batch != Some(1), ..Plan::default() };
        let batches = inputs.chunks(self.batch.filter(|_| plan.side_by_side).unwrap_or(inputs.len()));
        let runs: Vec<_> =
            batches.map(|batch| icelet_sim::stream(&core, batch, simulator, &plan, terminal)).try_collect()?;
        let cycles = runs.iter().map(|run| run.cycles).sum();
        Ok((runs.into_iter().flat_map(|run| run.outputs).collect(), Some(cycles)))
    }

    /// Writes the core's waveform, and returns the path of its layout.
    fn record(
        &self,
        model: &Model,
        inputs: &[Vec<i64>],
        engine: Engine,
        wave: &Wave,
        terminal: &Terminal,
    ) -> Result<PathBuf> {
        let Some(simulator) = engine.simulator() else {
            bail!("the {engine} engine has no waveform; use sim, verilator or icarus")
        };
        terminal.stage("recording", None);
        let recording =
            icelet_sim::record(&self.hardware.core(model)?, model.golden(), inputs, simulator, wave, terminal)?;
        if let Some(fault) = recording.mismatch.map(|mismatch| mismatch.to_string()).or(recording.failure) {
            fail!("{fault}; see {}", recording.layout.display());
        }
        Ok(recording.layout)
    }
}

/// The first few answers.
fn preview(outputs: &Outputs) -> String {
    let few = |values: &mut dyn ExactSizeIterator<Item = String>| {
        let more = (values.len() > PREVIEW).then(|| "..".into());
        values.take(PREVIEW).chain(more).join(" ")
    };
    let rows = match outputs {
        Outputs::Classes(classes) => vec![few(&mut classes.iter().map(i64::to_string))],
        Outputs::Reals(reals) => {
            let row = |answer: ndarray::ArrayViewD<f32>| few(&mut answer.iter().map(|value| format!("{value:9.4}")));
            reals.outer_iter().take(PREVIEW).map(row).collect()
        }
    };
    format!("The first answers (-o saves them all):\n  {}\n", rows.join("\n  "))
}

impl Display for Ran {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} inputs through {}", count(self.inputs), self.engine)?;
        self.cycles_per_input
            .iter()
            .try_for_each(|cycles| write!(f, ", {} cycles each", count(cycles.round() as u64)))?;
        write!(f, "\n{}", self.preview)?;
        self.scores.iter().try_for_each(|scores| writeln!(f, "{scores}"))?;
        self.files.iter().try_for_each(|file| writeln!(f, "Wrote {file}"))
    }
}
