//! The generated folder, which works without icelet.
//!
//! ```text
//! rtl/        the core alone
//! board/      the modules around it, its constraints and any weights for the flash
//! test/       a Verilog bench and a cocotb test, with the vectors that they share
//! driver/     C for a microcontroller on the SPI link
//! levels.csv  what the host booleanises by, if a Tsetlin machine leaves that to it
//! Makefile, NAME.core, datasheet.md
//! build/      what `icelet build` or `make` adds
//! ```

mod advice;
mod attempt;
mod design;
mod install;
mod manifest;
mod options;
mod templates;
mod vectors;

use std::collections::BTreeMap;

pub use advice::advice;
use anyhow::Result;
pub use attempt::Attempt;
pub use design::Design;
use icelet_flow::{Recipe, Weights};
use icelet_hdl::board::Package;
use icelet_hdl::device::Device;
use icelet_hdl::verilog;
pub use install::Changes;
pub use manifest::Origin;

use crate::driver;
use crate::templates::{host_levels, short_fingerprint};

/// Where the core's Verilog is in a generated folder.
pub const RTL: &str = "rtl";
/// The page that describes a build.
pub const REPORT: &str = "report.html";

const PINS: &str = "board/pins.pcf";
const WEIGHTS: &str = "board/weights.bin";
const STAND_IN_CLOCK: &str = "board/stand-in.pcf";

/// Contents by path, relative to the folder and with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Every file that `generate` writes for a design.
pub struct Folder {
    /// The files.
    pub files: Files,
    /// How they become a bitstream.
    pub recipe: Recipe,
    origin: Origin,
}

impl Folder {
    /// The files for `design`. The same design always gives the same bytes.
    pub fn new(design: &Design) -> Result<Self> {
        let (name, plan) = (&design.hardware.name, &design.board.plan);
        let core = verilog::print(&design.core.netlist);
        let mut files = Files::new();
        for file in verilog::print(&design.board.wrapper) {
            let place = if core.iter().any(|own| own.name == file.name) { RTL } else { "board" };
            files.insert(format!("{place}/{}", file.name), file.text.into());
        }
        let (core_sources, board_sources): (Vec<_>, Vec<_>) = files.keys().cloned().partition(|path| is_core(path));

        let stands_in = plan.board.device == Device::Ul640;
        let recipe = Recipe {
            name: name.clone(),
            top: design.board.wrapper.top().module.clone(),
            sources: [core_sources, board_sources].concat(),
            device: plan.board.device,
            package: if stands_in { Package::Sg48 } else { plan.board.package }.to_string(),
            constraints: Some(if stands_in { STAND_IN_CLOCK } else { PINS }.into()),
            required_mhz: plan.clock.fastest_hz() / 1e6,
            weights: plan.weights.as_ref().map(|weights| Weights { file: WEIGHTS.into(), offset: weights.offset }),
        };
        files.insert(PINS.into(), plan.pcf().into());
        files.extend(plan.weights.as_ref().map(|weights| (WEIGHTS.into(), weights.bytes.clone())));
        if stands_in {
            files.insert("board/clock.sdc".into(), plan.sdc().into());
            files.insert(STAND_IN_CLOCK.into(), plan.frequency_pcf().into());
        }
        let driver = driver::files(name, plan, &design.core, design.model)?;
        files.extend(driver.into_iter().map(|(file, text)| (format!("driver/{file}"), text.into())));

        files.extend(host_levels(design.model).map(|rows| ("levels.csv".into(), (rows.join("\n") + "\n").into())));
        let vectors = vectors::write(design, &mut files);
        templates::render(design, &recipe, &vectors, &mut files)?;
        let model = Some(short_fingerprint(design.model));
        let origin = Origin { options: options::words(design.hardware), model, clock_limit_hz: design.clock_limit_hz };
        Ok(Self { files, recipe, origin })
    }
}

fn is_core(path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| folder == RTL)
}

/// Every file that a build can add.
fn products(recipe: &Recipe) -> Vec<String> {
    recipe.products().into_iter().chain([REPORT.into()]).collect()
}
