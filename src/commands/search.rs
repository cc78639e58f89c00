//! `icelet search`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use icelet_base::{fail, files};
use icelet_hdl::resources;
use icelet_model::Model;
use icelet_sim::energy::Technology;
use icelet_train::Schedule;
use icelet_train::search::{Cost, Cut, Design, Family, Limits, Plan, Search, Store, front, front_csv, front_svg};
use itertools::Itertools;
use ndarray::ArrayViewD;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::energy::{Energy, USUAL_RATE};
use crate::options::hardware::Hardware;
use crate::options::shape::Kind;
use crate::options::training::{Labelled, Training, below_one, named};
use crate::options::{positive, up_to};
use crate::results::headline;
use crate::terminal::{Terminal, count, table};

/// Search shapes and bit-widths for the designs that are most accurate at their energy and memory
#[derive(Debug, clap::Args)]
#[command(after_help = "The same command resumes a search that was stopped.\n\n\
    Examples:\n  icelet search train.npz --max-energy 50 -o found\n  \
    icelet search train.npz --shard 2/4 -o part2; icelet search --gather part1 part2 part3 part4 -o found")]
pub struct Command {
    /// An .npz with x and y, or CSV recordings and folders of them
    #[arg(required_unless_present = "gather")]
    data: Vec<PathBuf>,

    /// The folder for the results
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// The kinds of model to try
    #[arg(long, value_name = "KIND,..", value_delimiter = ',', default_value = "rnn,gru,lstm", ignore_case = true)]
    kinds: Vec<Kind>,

    /// The input lengths to try: a recording's windows, or the last steps of an array [default: an array's own]
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = up_to(1 << 24))]
    steps: Vec<usize>,

    /// How many shapes to try
    #[arg(long, value_name = "N", default_value_t = 48, value_parser = up_to(4000))]
    trials: usize,

    /// Epochs of fine-tuning for each winner at each bit-width
    #[arg(long, value_name = "N", default_value_t = 0)]
    tune: u16,

    /// The most counted energy for one input
    #[arg(long, value_name = "NJ", value_parser = positive)]
    max_energy: Option<f64>,

    /// The least validation accuracy (or R²), as 0.9 or 90%; the cheapest such design is then chosen
    #[arg(long, value_name = "SHARE", value_parser = below_one)]
    min_accuracy: Option<f64>,

    /// What each event costs: 45nm, ice40, or a file of your own
    #[arg(long, value_name = "NAME|FILE", default_value = "45nm")]
    technology: String,

    /// Do only part I of N, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,

    /// Instead of searching, merge the folders that shards wrote
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["data", "shard"])]
    gather: Vec<PathBuf>,

    #[command(flatten)]
    training: Training,

    #[command(flatten)]
    hardware: Hardware,

    #[command(flatten)]
    labelled: Labelled,
}

/// What a search, or a shard of one, has come to.
#[derive(Serialize)]
struct Found {
    folder: PathBuf,
    heats: usize,
    heats_left: usize,
    /// Empty until every heat is done.
    front: Vec<Design>,
    best: Option<Design>,
    #[serde(skip)]
    are_classes: bool,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let asked = Limits { energy_nj: self.max_energy, score: self.min_accuracy };
        let (store, limits) = if self.gather.is_empty() {
            (self.search(asked, terminal)?, asked)
        } else {
            let store = self.gathered()?;
            let Limits { energy_nj, score } = store.agenda.plan.limits;
            (store, Limits { energy_nj: asked.energy_nj.or(energy_nj), score: asked.score.or(score) })
        };
        terminal.show(&Found::write(&store, limits, &self.output)?);
        Ok(())
    }

    fn search(&self, limits: Limits, terminal: &Terminal) -> Result<Store> {
        let (cuts, technology) = (self.cuts(terminal)?, Technology::named(&self.technology)?);
        let (device, rate) = (self.hardware.board()?.device, self.hardware.rate.unwrap_or(USUAL_RATE));
        let family = |kind: &Kind| match kind.cell() {
            Some(cell) => Family::Recurrent(cell),
            None if *kind == Kind::Tcn => Family::Tcn,
            None => Family::Tsetlin,
        };
        let plan = Plan {
            families: self.kinds.iter().map(family).collect(),
            trials: self.trials,
            schedule: self.training.schedule(Schedule::default()),
            tune: self.tune.into(),
            limits,
            are_classes: cuts[0].split.training.truth.are_shares,
            data: fingerprint(&cuts)?,
            hardware: format!("{:?}, costs {:x}", self.hardware, Sha256::digest(serde_json::to_vec(&technology)?)),
        };
        let price = |model: &Model, inputs: ArrayViewD<f32>| {
            let hardware = self.hardware.suiting(model);
            let (design, core) = match hardware.core(model).and_then(|core| Ok((hardware.design(model, &core)?, core)))
            {
                Err(error) if error.is::<icelet_base::CheckFailed>() => return Ok(Cost::UNBUILDABLE),
                made => made?,
            };
            let counted = Energy::measure(model, &core, &model.encode(inputs)?, rate, technology.clone(), &())?.counted;
            let bits =
                counted.memories.iter().map(|memory| u64::from(memory.traffic.width) * memory.traffic.depth as u64);
            let fits = device.shortfalls(resources::estimate(&design.wrapper)).is_empty();
            Ok(Cost { energy_nj: counted.counted_nj, memory_bytes: bits.sum::<u64>().div_ceil(8), fits })
        };
        let search = Search { plan: &plan, cuts: &cuts, price: &price };
        let store = Store::resume_or_start(&self.output, &plan, || search.draw(terminal))?;
        let (part, parts) = self.shard.unwrap_or((1, 1));
        let own = store.missing().into_iter().filter(|heat| heat % parts == part - 1).collect_vec();
        search.run(&store, &own, terminal).map(|()| store)
    }

    /// The examples at each length. The same groups are set aside at all of them.
    fn cuts(&self, terminal: &Terminal) -> Result<Vec<Cut>> {
        let lengths =
            if self.steps.is_empty() { vec![None] } else { self.steps.iter().copied().unique().map(Some).collect() };
        let mut cuts: Vec<Cut> = Vec::new();
        for steps in lengths {
            let (examples, names) = self.labelled.read(&self.data, steps, terminal)?;
            let split = match cuts.first() {
                Some(first) => examples.hold_out_like(&first.split),
                None => examples.hold_out(self.training.validation, self.training.seed),
            };
            ensure!(
                split.validation.is_some(),
                "a search chooses by validation data, and none is set aside from {}",
                named(&self.data)
            );
            cuts.push(Cut { split, names });
        }
        Ok(cuts)
    }

    fn gathered(&self) -> Result<Store> {
        let parts: Vec<Store> = self.gather.iter().map(|folder| Store::open(folder)).try_collect()?;
        let agenda = &parts[0].agenda;
        let store = Store::resume_or_start(&self.output, &agenda.plan, || Ok(agenda.heats.clone()))?;
        parts.iter().try_for_each(|part| store.merge(part))?;
        let missing = store.missing();
        ensure!(
            missing.is_empty(),
            "heats {missing:?} are in none of those folders; run the remaining shards, and gather again"
        );
        Ok(store)
    }
}

impl Found {
    /// If every heat is done, writes the front as a table and a plot, and copies the chosen model.
    fn write(store: &Store, limits: Limits, folder: &Path) -> Result<Self> {
        let are_classes = store.agenda.plan.are_classes;
        let (heats, heats_left) = (store.agenda.heats.len(), store.missing().len());
        let found = Self { folder: folder.to_owned(), heats, heats_left, front: Vec::new(), best: None, are_classes };
        if heats_left > 0 {
            return Ok(found);
        }
        let designs = store.designs()?;
        let front = front(designs.iter().filter(|design| limits.allow(design)));
        let Some(best) = limits.choose(&front) else {
            let most = designs.iter().map(|design| design.score).reduce(f64::max);
            let most = most.map_or(String::new(), |most| format!(": the best reaches {}", headline(most, are_classes)));
            fail!(
                "no design meets the limits{most}; ask for a lower --min-accuracy, or search in another folder with more --trials or --epochs"
            );
        };
        let score = if are_classes { "accuracy" } else { "r2" };
        files::write(&folder.join("front.csv"), front_csv(&front, score))?;
        files::write(&folder.join("front.svg"), front_svg(&designs, &front, best, score))?;
        Model::load(&store.model_path(best))?.save(&folder.join("best.icelet"))?;
        Ok(Self { best: Some(best.clone()), front: front.into_iter().cloned().collect(), ..found })
    }
}

impl Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let folder = self.folder.display();
        let Some(best) = &self.best else {
            return write!(
                f,
                "This shard is done. {folder} lacks {} of {} heats; --gather merges shards.",
                self.heats_left, self.heats
            );
        };
        let row = |design: &Design| {
            let (score, Cost { energy_nj, memory_bytes, .. }) = (headline(design.score, self.are_classes), design.cost);
            [
                design.name.clone(),
                score,
                format!("{energy_nj:.1}"),
                count(memory_bytes),
                if design == best { "chosen" } else { "" }.into(),
            ]
        };
        let header = [
            "design",
            if self.are_classes { "validation accuracy" } else { "validation R²" },
            "counted nJ",
            "memory bytes",
            "",
        ];
        writeln!(f, "{}", table(Some(header), self.front.iter().map(row)))?;
        write!(f, "Wrote best.icelet, front.csv, front.svg and models/ in {folder}. Energies are model estimates.")
    }
}

/// Tells apart any two sets of examples, splits or names.
fn fingerprint(cuts: &[Cut]) -> Result<String> {
    let mut hash = Sha256::new();
    for Cut { split, names } in cuts {
        hash.update(serde_json::to_vec(names)?);
        for examples in [&split.training, split.judged()] {
            hash.update(format!("{:?}", examples.x.shape()));
            examples.x.iter().chain(&examples.truth.values).for_each(|value| hash.update(value.to_le_bytes()));
        }
    }
    Ok(format!("{:x}", hash.finalize()))
}

fn shard(text: &str) -> Result<(usize, usize)> {
    let parsed = text.split_once('/').and_then(|(part, parts)| Some((part.parse().ok()?, parts.parse().ok()?)));
    parsed.filter(|&(part, parts)| (1..=parts).contains(&part)).context("write it as I/N, with I from 1 to N")
}
