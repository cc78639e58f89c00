//! `icelet info`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::Result;
use icelet_base::{CheckFailed, Progress};
use icelet_hdl::device::{Device, Resources};
use icelet_hdl::resources;
use icelet_model::Model;
use serde::Serialize;

use crate::doubts;
use crate::folder::Design;
use crate::options::hardware::Hardware;
use crate::summary::Summary;
use crate::terminal::{Terminal, count, quantity, table};

/// Show a model's layers, number formats, memory and cycles, and whether it fits, without synthesis
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  icelet info model.icelet --device ul640")]
pub struct Command {
    /// An .icelet file
    model: PathBuf,

    #[command(flatten)]
    hardware: Hardware,
}

#[derive(Serialize)]
struct Info {
    #[serde(flatten)]
    summary: Summary,
    device: Device,
    fits: bool,
    /// Why it does not fit.
    over: Vec<String>,
    #[serde(flatten)]
    design: Option<Sizing>,
}

/// The design on its board.
#[derive(Serialize)]
struct Sizing {
    cycles_per_input: u64,
    clock_mhz: f64,
    steps_per_second: f64,
    /// Logic cells are an estimate; the rest are exact.
    estimate: Resources,
    #[serde(skip)]
    facts: Vec<(String, String)>,
}

impl Command {
    /// Runs it.
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let (model, device) = (Model::load(&self.model)?, self.hardware.board()?.device);
        terminal.stage("designing", None);
        let summary = Summary::of(&model);
        match Design::new(&model, &self.hardware, None) {
            Ok(design) => {
                let sizing = Sizing::of(&design);
                let over = device.shortfalls(sizing.estimate);
                terminal.show(&Info { summary, device, fits: over.is_empty(), over, design: Some(sizing) });
                doubts::about_building(&design).for_each(|doubt| terminal.remark(doubt));
            }
            Err(error) => {
                let over = vec![error.downcast::<CheckFailed>()?.0];
                terminal.show(&Info { summary, device, fits: false, over, design: None });
            }
        }
        Ok(())
    }
}

impl Sizing {
    fn of(Design { model, core, board, .. }: &Design) -> Self {
        Self {
            cycles_per_input: core.schedule.cycles(model.steps()),
            clock_mhz: board.plan.clock.hz / 1e6,
            steps_per_second: board.plan.steps_per_second,
            estimate: resources::estimate(&board.wrapper),
            facts: [core.facts.clone(), board.plan.facts()].concat(),
        }
    }
}

impl Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let title = self.device.title();
        writeln!(f, "Model\n{}", self.summary)?;
        if let Some(design) = &self.design {
            let seconds = quantity(design.cycles_per_input as f64 / design.clock_mhz / 1e6, "s");
            let cycles = ["an input".into(), format!("{} cycles, {seconds}", count(design.cycles_per_input))];
            let facts = design.facts.iter().cloned().map(<[String; 2]>::from);
            writeln!(f, "Design\n{}", table(None, [cycles].into_iter().chain(facts)))?;
            let parts = self.device.usage(design.estimate);
            let rows = parts.map(|(part, used, held)| [part.into(), count(used), count(held)]);
            write!(f, "{}", table(Some(["", "needs", &title]), rows))?;
            let error = 100.0 * resources::LOGIC_CELL_ERROR;
            writeln!(f, "  Logic cells are estimated, to within about {error:.0}%; `icelet build` counts them.\n")?;
        }
        if self.fits {
            write!(f, "It fits the {title}.")
        } else if self
            .design
            .as_ref()
            .is_some_and(|design| resources::may_fit(self.device, design.estimate, resources::LOGIC_CELL_ERROR))
        {
            write!(f, "It may not fit: by the estimate, {}.", self.over.join("; "))
        } else {
            write!(f, "It does not fit: {}.", self.over.join("; "))
        }
    }
}
