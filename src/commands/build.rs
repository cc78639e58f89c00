//! `icelet build`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use icelet_base::{CheckFailed, Progress, fail};
use icelet_flow::{Implementation, Recipe};
use icelet_hdl::device::Device;
use icelet_model::Model;
use icelet_model::data::DataSet;
use serde::Serialize;

use crate::doubts;
use crate::folder::{Attempt, Design, Folder, Origin, REPORT};
use crate::levels::bitstream::{self, Checked};
use crate::options::data::DataOptions;
use crate::options::hardware::Hardware;
use crate::report::{self, Evidence};
use crate::terminal::{Terminal, amount, count, table};

/// Generate, run yosys, nextpnr and icepack, and check the bitstream
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  icelet build model.icelet -o design --board icebreaker\n  make -C design flash")]
pub struct Command {
    /// The .icelet file
    model: PathBuf,

    /// The folder to write
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Also verify the Verilog on this data, and put its scores and energy in the report
    #[arg(long, value_name = "DATA")]
    data: Option<PathBuf>,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    hardware: Hardware,

    #[command(flatten)]
    reading: DataOptions,
}

/// How to build.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[group(skip)]
pub struct Options {
    /// Replace generated files even if they have been edited
    #[arg(long)]
    pub force: bool,

    /// Do not unpack and simulate the bitstream
    #[arg(long)]
    pub no_check: bool,
}

/// The results of a build.
#[derive(Clone, Debug, Serialize)]
pub struct Built {
    /// The folder.
    pub folder: String,
    /// The chip.
    pub device: Device,
    /// The board's title.
    pub board: String,
    /// Cells, memories, frequency, the critical path and the tools.
    #[serde(flatten)]
    pub implementation: Implementation,
    /// The nominal clock.
    pub clock_mhz: f64,
    /// The clock and its source, in words.
    pub clock: String,
    /// The clock that was tried first, if timing failed there.
    pub lowered_from_mhz: Option<f64>,
    /// The input steps a second at that clock, the link included.
    pub steps_per_second: f64,
    /// The path of the flash image: the bitstream, then any weights. There is none for the UL640.
    pub bitstream: Option<String>,
    /// How the image was checked.
    pub checked: Option<Checked>,
    /// What the user must do to the board first.
    pub preparations: Vec<String>,
    /// Energy, and what the user's data showed.
    #[serde(flatten)]
    pub evidence: Evidence,
    /// The path of the page that shows all this.
    pub report: String,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let model = Model::load(&self.model)?;
        let data = self.data.map(|path| self.reading.read(&path, &model, terminal)).transpose()?;
        let hardware = &Origin::of(&self.output).renewed(&self.hardware, terminal);
        doubts::about_routing(&model, hardware).inspect(|doubt| terminal.remark(doubt));
        terminal.show(&build(&model, hardware, data.as_ref(), &self.output, self.options, terminal)?);
        Ok(())
    }
}

/// Writes the folder for `model` to `directory`, with a flash image that has passed its check.
///
/// After a failed check of the tools' work the folder has the new sources and the logs, and no image. Any other error
/// leaves it as it was.
pub fn build(
    model: &Model,
    hardware: &Hardware,
    data: Option<&DataSet>,
    directory: &Path,
    options: Options,
    progress: &dyn Progress,
) -> Result<Built> {
    progress.stage("designing", None);
    let design = Design::new(model, hardware, None)
        .and_then(|design| design.check_estimate(&design.board.wrapper).map(|()| design))
        .map_err(|error| with_earlier_design(error, directory))?;
    Folder::new(&design)?.compare(directory)?.spare_edits(directory, options.force)?;
    let checks = !options.no_check && design.core.device == Device::Up5k;
    if checks {
        Recipe::find_tools()?;
        bitstream::find_tools().context("cannot check the bitstream (--no-check leaves that out)")?;
    }

    let evidence = Evidence::gather(&design, data, progress).map_err(|error| with_earlier_design(error, directory))?;
    let first_hz = design.board.plan.clock.hz;
    let mut attempt = Attempt::new(design, progress)?;
    let mut checked = None;
    if let (true, Ok(implementation), Some(image)) = (checks, &attempt.result, attempt.image()) {
        let inputs = bitstream::quick_inputs(&attempt.design, implementation.resources.logic_cells);
        match bitstream::check(&attempt.design, image, &inputs, progress) {
            Ok(passed) => checked = Some(passed),
            Err(error) => attempt.result = Err(miscompiled(error.downcast()?, implementation)),
        }
    }

    let Attempt { design, folder, mut products, result } = attempt;
    let image = folder.recipe.image();
    let implementation = match result {
        Ok(implementation) => implementation,
        Err(reason) => {
            products.retain(|path, _| Some(path) != image.as_ref() && path != Recipe::ROUTED);
            folder.install(directory, Some(&products), options.force)?;
            fail!("{reason}.\n{} has the sources and the tools' logs, and no bitstream", directory.display());
        }
    };
    let plan = &design.board.plan;
    let built = Built {
        folder: directory.display().to_string(),
        device: design.core.device,
        board: plan.board.title.clone(),
        implementation,
        clock_mhz: plan.clock.hz / 1e6,
        clock: plan.clock.to_string(),
        lowered_from_mhz: design.clock_limit_hz.map(|_| first_hz / 1e6),
        steps_per_second: plan.steps_per_second,
        bitstream: image.map(|image| directory.join(image).display().to_string()),
        checked,
        preparations: plan.preparations().into_iter().map(String::from).collect(),
        evidence,
        report: directory.join(REPORT).display().to_string(),
    };
    products.insert(REPORT.into(), report::html(&design, &built)?.into());
    folder.install(directory, Some(&products), options.force)?;
    Ok(built)
}

/// Says that a failed check came too early to touch the folder, so that nobody flashes its image by mistake.
fn with_earlier_design(error: anyhow::Error, directory: &Path) -> anyhow::Error {
    if !error.is::<CheckFailed>() || !directory.join(Recipe::OUTPUT).exists() {
        return error;
    }
    CheckFailed(format!("{error}.\n{} is untouched: what it holds is of an earlier design", directory.display())).into()
}

fn miscompiled(CheckFailed(symptom): CheckFailed, implementation: &Implementation) -> CheckFailed {
    CheckFailed(format!(
        "the bitstream fails its check: {symptom}. If `icelet verify` passes, a tool has miscompiled the design, and \
         YOSYS or NEXTPNR can name another version. These were {}",
        implementation.versions()
    ))
}

impl fmt::Display for Built {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Implementation { resources, timing, .. } = &self.implementation;
        match &self.bitstream {
            Some(image) => writeln!(f, "{image}, for the {}", self.board)?,
            None => writeln!(f, "{}, for the {}", self.folder, self.board)?,
        }
        let parts = self.device.usage(*resources).filter(|&(.., held)| held > 0);
        let mut rows: Vec<_> =
            parts.map(|(part, used, held)| (part, format!("{} of {}", count(used), count(held)))).collect();
        let lowered = self.lowered_from_mhz.map_or(String::new(), |mhz| format!(", since timing failed at {mhz} MHz"));
        let basis = match timing.limited_by {
            Some(block) => {
                format!("the rating of the {block}; nextpnr estimates {} MHz for the fabric", timing.routed_mhz)
            }
            None => "nextpnr's estimate".into(),
        };
        rows.extend([
            ("clock", format!("{}{lowered}", self.clock)),
            ("fmax", format!("{} MHz, {basis}", timing.fmax_mhz)),
            ("slowest path", timing.path_summary()),
            ("pace", format!("{} steps a second", amount(self.steps_per_second))),
            ("tools", self.implementation.versions()),
        ]);
        let check = |Checked { inputs, cycles, .. }| {
            format!("its stored words, and {inputs} inputs through its pins ({} simulated cycles)", count(cycles))
        };
        rows.extend(self.bitstream.iter().map(|_| ("checked", self.checked.map_or("no".into(), check))));
        rows.extend(self.evidence.essentials());
        rows.push(("report", self.report.clone()));
        rows.extend(self.preparations.iter().map(|step| ("first", step.clone())));
        write!(f, "{}", table(None, rows.into_iter().map(|(name, value)| [name.to_owned(), value])))?;
        match self.bitstream {
            Some(_) => write!(f, "`make flash` in {} writes it to the board.", self.folder),
            None => write!(
                f,
                "No open tool makes a UL640 bitstream, so there is none. The size is that on an LP1K and the speed that \
                 on a UP5K.\nGive iCEcube2 the Verilog in rtl/ and board/, with board/pins.pcf and board/clock.sdc; its \
                 figures will differ."
            ),
        }
    }
}
