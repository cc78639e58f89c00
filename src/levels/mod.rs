//! Verification at each level of a design: its Verilog, the synthesised netlist, and the bitstream itself.

pub mod bitstream;
mod cuts;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use icelet_base::{CheckFailed, Progress, files};
use icelet_hdl::device::Device;
use icelet_model::Model;
use icelet_sim::Sources;
use icelet_sim::verify::{Check, Failure, Options, Outcome, Report};

use crate::folder::{Attempt, Design, Folder, Origin, RTL};
use crate::options::hardware::Hardware;

/// The largest flash that 24-bit addresses reach.
const LARGEST_IMAGE: u64 = 16 << 20;

/// How far down the flow to check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// The core's Verilog.
    #[default]
    Rtl,
    /// The iCE40 cells that yosys makes of the core.
    Netlist,
    /// The flash image, unpacked and driven through the chip's pins.
    Bitstream,
}

impl Level {
    /// Holds the hardware for `model` to the golden model at this level.
    ///
    /// With `folder`, it is the Verilog or the flash image in that generated folder, as it now is, and the
    /// folder's own hardware options apply unless others are given. As for [`icelet_sim::verify::verify`], a mismatch is
    /// in the report, and an error means bad input or a missing tool.
    pub fn verify(
        self,
        model: &Model,
        hardware: &Hardware,
        inputs: &[Vec<i64>],
        folder: Option<&Path>,
        options: Options,
        progress: &dyn Progress,
    ) -> Result<Report> {
        let origin = folder.map(Origin::of);
        let hardware = &origin.as_ref().map_or_else(|| hardware.clone(), |origin| origin.hardware(hardware));
        let mut report = if self == Self::Bitstream {
            let clock_limit_hz = origin.as_ref().and_then(|origin| origin.clock_limit_hz);
            verify_image(Design::new(model, hardware, clock_limit_hz)?, inputs, folder, progress)?
        } else {
            self.verify_core(model, hardware, inputs, folder, options, progress)?
        };
        if let Some(Check { outcome: Outcome::Failed(failure), .. }) = report.checks.last_mut() {
            failure.notes.extend(origin.and_then(|origin| origin.difference(model, hardware)));
        }
        Ok(report)
    }

    fn verify_core(
        self,
        model: &Model,
        hardware: &Hardware,
        inputs: &[Vec<i64>],
        folder: Option<&Path>,
        mut options: Options,
        progress: &dyn Progress,
    ) -> Result<Report> {
        let core = hardware.core(model)?;
        let top = &core.netlist.top().module;
        options.sources = folder.map(|folder| Sources::in_folder(top, &folder.join(RTL))).transpose()?;
        if self == Self::Netlist {
            progress.stage("synthesising", None);
            let sources = options.sources.unwrap_or_else(|| Sources::of(&core.netlist));
            let files = vec![("cells.v".into(), icelet_flow::synthesise(top, &sources.files)?)];
            options = Options { sources: Some(Sources { top: top.clone(), files }), icarus: false, ..options };
        }
        let mut report = icelet_sim::verify::verify(&core, model.golden(), inputs, &options, progress)?;
        for check in report.checks.iter_mut().filter(|_| self == Self::Netlist) {
            check.name = check.name.replacen("verilator", "netlist in verilator", 1);
        }
        if core.resumes() && report.verdict().is_ok() {
            report.checks.push(cuts::check(model, hardware, &core, inputs, options.seed, progress)?);
        }
        Ok(report)
    }
}

fn verify_image(design: Design, inputs: &[Vec<i64>], folder: Option<&Path>, progress: &dyn Progress) -> Result<Report> {
    ensure!(design.core.device == Device::Up5k, "no open tool makes a UL640 bitstream: use --level netlist");
    bitstream::find_tools()?;
    let began = Instant::now();
    let result = match folder {
        Some(folder) => {
            let path = folder.join(Folder::new(&design)?.recipe.image().expect("a UP5K has one"));
            let image =
                files::read(&path, LARGEST_IMAGE).context("there is no bitstream: run `build` or `make` first")?;
            bitstream::check(&design, &image, inputs, progress)
        }
        None => {
            let attempt = Attempt::new(design, progress)?;
            let image = attempt.image().unwrap_or_default().to_vec();
            attempt.result.map_err(Into::into).and_then(|_| bitstream::check(&attempt.design, &image, inputs, progress))
        }
    };
    let cycles = result.as_ref().map_or(0, |checked| checked.cycles);
    let outcome = outcome(result)?;
    let (name, seconds) = ("bitstream, through its pins".into(), began.elapsed().as_secs_f64());
    Ok(Report { checks: vec![Check { name, inputs: inputs.len(), cycles, seconds, outcome }] })
}

/// A failed check as a line of a report. Any other error stays one.
fn outcome<T>(result: Result<T>) -> Result<Outcome> {
    let Err(error) = result else { return Ok(Outcome::Passed) };
    let CheckFailed(symptom) = error.downcast()?;
    Ok(Outcome::Failed(Box::new(Failure { symptom, ..Failure::default() })))
}
