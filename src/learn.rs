//! `train tsetlin --core learning`: the automata of the learning core do the training, in simulation or on a board.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use icelet_base::{Progress, fail};
use icelet_hdl::board::{Board, BoardDesign, BoardOptions, LinkKind};
use icelet_hdl::cores::CoreOptions;
use icelet_hdl::cores::tsetlin::{self as cores, Kind};
use icelet_model::tsetlin::learning::{Automata, lesson, read_back};
use icelet_model::tsetlin::{Machine, Rules};
use icelet_model::{Golden, Integer, Model};
use icelet_sim::Plan;
use icelet_sim::board::Target;
use ndarray::ArrayViewD;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::options::one_of;
use crate::options::tsetlin::Shape;
use crate::terminal::count;

/// The most beats in one run, all of which are held in memory.
const MAX_BEATS: usize = 1 << 27;

/// Training on the learning core.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Tsetlin machine")]
pub struct OnChip {
    /// Let the learning core's automata do the training
    #[arg(long, value_parser = ["learning"], ignore_case = true, conflicts_with_all = ["weighted", "literal_budget"])]
    core: Option<String>,

    /// What runs that core [default: sim]
    #[arg(long, requires = "core", ignore_case = true)]
    engine: Option<Engine>,

    /// The machine that the core starts from, and that a board was built from [default: empty clauses]
    #[arg(long, value_name = "MODEL", requires = "core", conflicts_with_all = ["clauses", "booleanise", "raw_input"])]
    from: Option<PathBuf>,

    /// Simulate the core on this board, through its link
    #[arg(long, value_name = "NAME|FILE", requires = "core")]
    board: Option<String>,

    /// The board's link [default: spi; with --port, uart]
    #[arg(long, value_parser = one_of::<LinkKind>(), ignore_case = true, requires = "core")]
    link: Option<LinkKind>,

    /// The UART's speed
    #[arg(long, value_name = "N", requires = "core")]
    baud: Option<u32>,

    /// The serial port of a board that was built with --core learning --link uart
    #[arg(long, value_name = "DEVICE", requires = "from", required_if_eq("engine", "board"))]
    port: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, Serialize)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Engine {
    /// The golden trainer, which the core must equal
    Golden,
    /// icelet's cycle-accurate simulator
    Sim,
    /// Verilator, on the emitted Verilog
    Verilator,
    /// A flashed board, over a serial port
    Board,
}

/// What the learning core did.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    engine: Engine,
    lessons: usize,
    /// With the one read-back shared among the lessons.
    #[serde(skip_serializing_if = "Option::is_none")]
    cycles_per_lesson: Option<f64>,
}

impl OnChip {
    /// Whether the user asked for it.
    pub fn is_wanted(&self) -> bool {
        self.core.is_some()
    }

    /// Sends every example `epochs` times in a shuffled order, and returns the machine that is then read back.
    #[expect(clippy::too_many_arguments, reason = "they are the `train` command's")]
    pub fn train(
        &self,
        shape: &Shape,
        data: ArrayViewD<f32>,
        labels: &[usize],
        classes: usize,
        epochs: usize,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<(Machine, Summary)> {
        let engine = self.engine.unwrap_or(if self.port.is_some() { Engine::Board } else { Engine::Sim });
        ensure!(self.port.is_none() || engine == Engine::Board, "--port is for --engine board");
        let (start, rules) = (self.start(shape, data.view(), classes)?, shape.feedback.rules(seed));
        let automata = Automata::new(&start, rules)?;
        let requests = requests(&start, data, labels, epochs, seed)?;
        let lessons = requests.len() - 1;

        let mut trainer = automata.clone();
        progress.stage("golden trainer", Some(requests.len() as u64));
        let golden =
            Vec::from_iter(requests.iter().map(|request| trainer.answer(request)).inspect(|_| progress.advance(1)));
        let (answers, cycles) = match engine {
            Engine::Golden => (golden.clone(), None),
            _ => self.exchange(engine, &start, &automata, rules, &requests, progress)?,
        };
        if let Some(index) = answers.iter().zip(&golden).position(|(answer, golden)| answer != golden) {
            let Rules { threshold, specificity, seed } = rules;
            fail!(
                "the core's answer to request {index} of {} differs from the golden trainer's; a board must be built \
                 with --core learning --rules {threshold},{specificity},{seed}, and forgets what it learnt if it is reset",
                requests.len()
            );
        }
        let machine = automata.machine_from(&answers[lessons])?;
        let cycles_per_lesson = cycles.map(|cycles| cycles as f64 / lessons.max(1) as f64);
        Ok((machine, Summary { engine, lessons, cycles_per_lesson }))
    }

    fn start(&self, shape: &Shape, data: ArrayViewD<f32>, classes: usize) -> Result<Machine> {
        let Some(path) = &self.from else {
            return Machine::blank(shape.booleanisation.fit(data)?, classes, shape.clauses());
        };
        let Integer::Tsetlin(machine) = Model::load(path)?.integer else {
            anyhow::bail!("{} is not a Tsetlin machine", path.display())
        };
        let known = machine.classes().len();
        ensure!(classes <= known, "the labels name {classes} classes, but {} has {known}", path.display());
        Ok(machine)
    }

    /// The core's answers, and the cycles that they took.
    fn exchange(
        &self,
        engine: Engine,
        start: &Machine,
        automata: &Automata,
        rules: Rules,
        requests: &[Vec<i64>],
        progress: &dyn Progress,
    ) -> Result<(Vec<Vec<i64>>, Option<u64>)> {
        let board = self.board.as_deref().map(Board::load).transpose()?;
        let device = board.as_ref().map(|board| board.device).unwrap_or_default();
        let options = cores::Options { kind: Kind::Learning, rules, ..Default::default() };
        let core = cores::build(start, &CoreOptions { device, ..CoreOptions::default() }, &options)?;
        let simulator = if engine == Engine::Sim { icelet_sim::Engine::Sim } else { icelet_sim::Engine::Verilator };
        progress.stage("learning core", Some(requests.len() as u64));
        let link = self.link.or(self.port.as_ref().map(|_| LinkKind::Uart));
        if board.is_none() && link.is_none() {
            let run = icelet_sim::stream(&core, requests, simulator, &Plan::default(), progress)?;
            return Ok((run.outputs, Some(run.cycles)));
        }
        let options =
            BoardOptions { board, link: link.unwrap_or_default(), baud: self.baud, ..BoardOptions::default() };
        let design = BoardDesign::new(&core, automata, Model::from(start.clone()).fingerprint(), &options)?;
        let target = Target { plan: &design.plan, core: &core, model: automata };
        match &self.port {
            Some(port) => Ok((target.run_on_port(port, requests, progress)?, None)),
            None => target
                .simulate(&mut *simulator.start(&design.top)?, None, requests, progress)
                .map(|run| (run.outputs, Some(run.cycles))),
        }
    }
}

/// The lessons of every epoch, and then the request for the states.
fn requests(
    start: &Machine,
    data: ArrayViewD<f32>,
    labels: &[usize],
    epochs: usize,
    seed: u64,
) -> Result<Vec<Vec<i64>>> {
    let most_epochs = MAX_BEATS / (2 * start.input().channels() * labels.len()).max(1);
    ensure!(epochs <= most_epochs, "the learning core takes at most {most_epochs} epochs of this data in one run");
    let examples = start.encode(data).context("the training data")?;
    let mut lessons = Vec::from_iter(examples.iter().zip(labels).map(|(example, &label)| lesson(example, label as u8)));
    let (mut random, mut requests) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    for _ in 0..epochs {
        lessons.shuffle(&mut random);
        requests.extend_from_slice(&lessons);
    }
    requests.push(read_back(start));
    Ok(requests)
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} lessons on the learning core, through {}", count(self.lessons), self.engine)?;
        self.cycles_per_lesson
            .iter()
            .try_for_each(|cycles| write!(f, ", {} cycles each", count(cycles.round() as u64)))?;
        match self.engine {
            Engine::Golden => writeln!(f),
            _ => writeln!(f, "\nEvery answer, and every state read back, equals the golden trainer's"),
        }
    }
}
