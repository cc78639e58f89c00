//! The simulator against Verilator at `-O3 -march=native`: `cargo bench --bench speed [-- PART_OF_A_NAME..]`.
//!
//! Figures are the best CPU time on one thread. Ours include lowering and compiling the design; Verilator's leave out its build.
//! Every run's outputs are held to the golden model's.

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use icelet_hdl::board::{BoardDesign, BoardOptions};
use icelet_hdl::cores::{self, Core, CoreOptions, tsetlin::Kind};
use icelet_model::float::{CellKind, Network};
use icelet_model::tsetlin::{Booleaniser, Machine};
use icelet_model::{Formats, Integer, Model, recurrent, tcn};
use icelet_sim::board::Target;
use icelet_sim::{Build, Engine, Plan, Sim, Simulator, Sources, Verilator, stream, stream_through};

/// The inputs in a data set.
const DATA_SET: usize = 8192;
/// About how many cycles one stream runs for.
const STREAM_CYCLES: u64 = 20_000_000;

/// The simulators take turns so many times, so that a slow spell of the machine does not fall on one alone.
const ROUNDS: usize = 4;

/// What is simulated.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Core(Kind),
    BoardTop,
}

type Case = (&'static str, Subject, fn() -> Result<Model>);

const CORE: Subject = Subject::Core(Kind::Rle);
const CASES: [Case; 9] = [
    ("RNN 4x13, 35 steps", CORE, rnn),
    ("GRU 2x24, 38 steps", CORE, gru),
    ("TCN, 16 filters, 32 steps", CORE, tcn),
    ("Tsetlin rle, 500 clauses", CORE, || tsetlin(50, 60)),
    ("Tsetlin wired, 200 clauses", Subject::Core(Kind::Wired), || tsetlin(20, 20)),
    ("Tsetlin learning, 80 clauses", Subject::Core(Kind::Learning), || tsetlin(8, 20)),
    ("Board top, RNN 4x13", Subject::BoardTop, rnn),
    ("Board top, TCN", Subject::BoardTop, tcn),
    ("Board top, Tsetlin rle", Subject::BoardTop, || tsetlin(50, 60)),
];

fn rnn() -> Result<Model> {
    quantised(recurrent::Architecture::default().network(1))
}

fn gru() -> Result<Model> {
    let shape = recurrent::Architecture { kind: CellKind::Gru, layers: 2, width: 24, steps: 38, ..Default::default() };
    quantised(shape.network(1))
}

fn tcn() -> Result<Model> {
    quantised(tcn::Architecture::default().network(1))
}

fn quantised(network: Network) -> Result<Model> {
    Model::quantise_for_sizing(network, &Formats::default())
}

fn tsetlin(clauses: usize, literals: usize) -> Result<Model> {
    Ok(Machine::random(Booleaniser::Given { features: 784 }, 10, clauses, literals, 1, 1)?.into())
}

fn core(model: &Model, subject: Subject) -> Result<Core> {
    let (options, kind) = (CoreOptions::default(), if let Subject::Core(kind) = subject { kind } else { Kind::Rle });
    match &model.integer {
        Integer::Recurrent(program) => cores::recurrent::build(program, &options),
        Integer::Tcn(program) => cores::tcn::build(program, &options),
        Integer::Tsetlin(machine) => {
            cores::tsetlin::build(machine, &options, &cores::tsetlin::Options { kind, ..Default::default() })
        }
    }
}

/// The nanoseconds for each cycle of a run, which gives its outputs and cycles.
fn timed(expected: &[Vec<i64>], run: impl FnOnce() -> Result<(Vec<Vec<i64>>, u64)>) -> Result<f64> {
    let start = ProcessTime::now();
    let (outputs, cycles) = run()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(outputs == expected, "the outputs are not the golden model's");
    Ok(1e9 * seconds / cycles as f64)
}

/// A row of the table.
fn measure(name: &str, subject: Subject, model: &Model) -> Result<String> {
    let (core, golden) = (core(model, subject)?, model.golden());
    let board =
        (subject == Subject::BoardTop).then(|| BoardDesign::new(&core, golden, [0; 32], &BoardOptions::default()));
    let board = board.transpose()?;
    let netlist = board.as_ref().map_or(&core.netlist, |board| &board.top);

    let few = (STREAM_CYCLES / core.schedule.cycles(model.steps())).clamp(2, DATA_SET as u64) as usize;
    let inputs = model.test_inputs(if board.is_some() { few } else { DATA_SET }, model.steps(), 1);
    let expected = model.infer(&inputs);
    let one_stream = |simulator: &mut dyn Simulator| match &board {
        Some(board) => Target { plan: &board.plan, core: &core, model: golden }
            .simulate(simulator, None, &inputs[..few], &())
            .map(|run| (run.outputs, run.cycles)),
        None => {
            stream_through(simulator, &core, &inputs[..few], &Plan::default(), &()).map(|run| (run.outputs, run.cycles))
        }
    };

    let sources = Sources::of(netlist);
    let side_by_side = || stream(&core, &inputs, Engine::Sim, &Plan { side_by_side: true, ..Plan::default() }, &());
    let has_lanes = !matches!(subject, Subject::BoardTop | Subject::Core(Kind::Learning));
    let [mut verilator, mut single, mut lanes] = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        let mut built = Verilator::built(&sources, Build::Fastest)?;
        verilator = verilator.min(timed(&expected[..few], || one_stream(&mut built))?);
        single = single.min(timed(&expected[..few], || one_stream(&mut Sim::new(netlist)))?);
        if has_lanes {
            lanes = lanes.min(timed(&expected, || side_by_side().map(|run| (run.outputs, run.cycles)))?);
        }
    }
    let figure = |time: f64| format!("{:.1} ({:.1}x)", 1e3 / time, verilator / time);
    let lanes = if has_lanes { figure(lanes) } else { "-".into() };
    Ok(format!("| {name} | {:.1} | {} | {lanes} |", 1e3 / verilator, figure(single)))
}

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("Millions of cycles a second\n");
    println!("| Design | Verilator | sim, one stream | sim, {DATA_SET} inputs |\n|---|---|---|---|");
    for (name, subject, model) in CASES {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            println!("{}", measure(name, subject, &model()?)?);
        }
    }
    Ok(())
}
