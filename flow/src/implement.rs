//! Following a recipe: synthesis, the check of size, placement until timing closes, and the flash image.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use icelet_base::{Progress, Tool, fail, files, tools};
use icelet_hdl::device::Resources;
use itertools::Itertools;
use regex::Regex;
use serde::Serialize;

use crate::congestion;
use crate::recipe::{Recipe, SEEDS};
use crate::report::{Report, Timing};

/// Seeds move the frequency by about a tenth, so a design below this share of its clock is not tried again.
const WORTH_ANOTHER_SEED: f64 = 0.8;

/// How nextpnr says that a design which packs still has no room.
const NO_ROOM: [&str; 4] =
    ["Unable to find legal placement", "Unable to place cell", "Failed to route", "Failed to expand region"];

/// A design that fits its chip and closes timing.
#[derive(Clone, Debug, Serialize)]
pub struct Implementation {
    /// What it uses.
    #[serde(flatten)]
    pub resources: Resources,
    /// How fast it can run.
    #[serde(flatten)]
    pub timing: Timing,
    /// What made it.
    pub tools: Vec<ToolVersion>,
}

impl Implementation {
    /// The tools and their versions, in a line.
    pub fn versions(&self) -> String {
        self.tools.iter().map(|ToolVersion { program, version }| format!("{program} {version}")).join(", ")
    }
}

/// A program, and its own account of its version.
#[derive(Clone, Debug, Serialize)]
pub struct ToolVersion {
    /// Its usual name.
    pub program: &'static str,
    /// The number in what it prints for `-V`.
    pub version: String,
}

/// What came of following a recipe.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// The design fits and closes timing. For a UP5K, its flash image is written.
    Closed(Implementation),
    /// It packs into this, which is more than the chip has.
    TooLarge(Resources),
    /// It does not reach its clock. This is the best seed's timing.
    TooSlow(Timing),
}

/// Follows `recipe` in `folder`, and leaves the results in its [`Recipe::OUTPUT`].
pub fn implement(recipe: &Recipe, folder: &Path, progress: &dyn Progress) -> Result<Outcome> {
    let tools = vec![version(Tool::YOSYS)?, version(Tool::NEXTPNR)?];
    let pack = recipe.pack().map(|step| step.command(folder)).transpose()?;

    progress.stage("synthesising", None);
    let resources = size(recipe, folder)?;
    if !recipe.device.shortfalls(resources).is_empty() {
        return Ok(Outcome::TooLarge(resources));
    }
    progress.stage("placing and routing", None);
    let timing = route(recipe, folder, progress)?;
    if timing.fmax_mhz < recipe.required_mhz {
        return Ok(Outcome::TooSlow(timing));
    }
    if let Some((mut pack, image)) = pack.zip(recipe.image()) {
        tools::run(&mut pack)?;
        append_weights(recipe, folder, &folder.join(image))?;
    }
    Ok(Outcome::Closed(Implementation { resources, timing, tools }))
}

/// The Verilog netlist that synthesis makes of a design: one module of iCE40 cells, with the ports of `top`.
pub fn synthesise(top: &str, sources: &[(String, String)]) -> Result<String> {
    let (folder, recipe) = Recipe::bare(top, sources)?;
    // Undefined bits become zeros, as in nextpnr. Whole vectors would look like loops to a simulator.
    let step = recipe
        .synthesise_then("setundef -zero -params; splitnets; opt_clean -purge; write_verilog -noattr build/cells.v");
    tools::run(&mut step.command(folder.path())?)?;
    Ok(fs::read_to_string(folder.path().join("build/cells.v"))?)
}

/// Synthesises and packs.
pub(crate) fn size(recipe: &Recipe, folder: &Path) -> Result<Resources> {
    fs::create_dir_all(folder.join(Recipe::OUTPUT))?;
    tools::run(&mut recipe.synthesise().command(folder)?)?;
    tools::run(&mut recipe.size().command(folder)?)?;
    Ok(Report::read(&folder.join(Recipe::SIZE_REPORT))?.resources())
}

/// The timing of the first seed that closes, whose results stay in the folder, or else of the best.
fn route(recipe: &Recipe, folder: &Path, progress: &dyn Progress) -> Result<Timing> {
    let mut best: Option<Timing> = None;
    for seed in SEEDS {
        let timing = route_once(recipe, folder, seed, progress)?;
        progress.note(&format!("seed {seed} reached {:.1} MHz", timing.routed_mhz));
        let best = best.get_or_insert_with(|| timing.clone());
        if timing.routed_mhz > best.routed_mhz {
            *best = timing;
        }
        let beyond_rating = best.limited_by.is_some();
        if beyond_rating || !(WORTH_ANOTHER_SEED..1.0).contains(&(best.routed_mhz / recipe.required_mhz)) {
            break;
        }
    }
    Ok(best.expect("there is a seed"))
}

pub(crate) fn route_once(recipe: &Recipe, folder: &Path, seed: u32, progress: &dyn Progress) -> Result<Timing> {
    let report = folder.join(Recipe::TIMING_REPORT);
    let log = folder.join(Recipe::ROUTING_LOG);
    let _ = fs::remove_file(&log);
    let stuck = || {
        let log = fs::read_to_string(&log).unwrap_or_default();
        congestion::arcs_left(&log).inspect(|arcs| progress.note(&format!("seed {seed}: {arcs} connections left")));
        congestion::arcs_left_if_stuck(&log)
    };
    let step = recipe.route().and(["--seed", &seed.to_string(), "--timing-allow-fail"]);
    let done = tools::output_unless(&mut step.command(folder)?, || stuck().is_some())?;
    if !done.status.success() {
        if let Some(arcs) = stuck() {
            fail!("the design is too congested: nextpnr made too little progress, with {arcs} connections unrouted");
        }
        let said = tools::last_words(&done);
        if let Some(error) = said.lines().find(|line| NO_ROOM.iter().any(|phrase| line.contains(phrase))) {
            fail!("the design does not fit: nextpnr cannot place and route it ({})", error.trim());
        }
        bail!("{} failed ({}):\n{said}", step.tool.program, done.status);
    }
    Report::read(&report)?.timing(seed)
}

fn append_weights(recipe: &Recipe, folder: &Path, image: &Path) -> Result<()> {
    let Some(weights) = &recipe.weights else { return Ok(()) };
    let mut bytes = fs::read(image)?;
    ensure!(bytes.len() <= weights.offset, "the bitstream runs past the weights' address {:#x}", weights.offset);
    bytes.resize(weights.offset, 0);
    bytes.extend(fs::read(folder.join(&weights.file))?);
    files::write(image, bytes)
}

fn version(tool: Tool) -> Result<ToolVersion> {
    let done = tools::run(tool.command()?.arg("-V"))?;
    let said = String::from_utf8_lossy(if done.stdout.is_empty() { &done.stderr } else { &done.stdout });
    let number = Regex::new(r"\d+\.\d+[\w.+-]*").expect("a valid pattern").find(&said);
    Ok(ToolVersion {
        program: tool.program,
        version: number.map_or("of unknown version", |found| found.as_str()).into(),
    })
}
