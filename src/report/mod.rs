//! `report.html`: one self-contained page on a design that has been built.

mod diagram;
mod evidence;

use anyhow::Result;
use minijinja::context;

use self::diagram::Diagram;
pub use self::evidence::Evidence;
use crate::commands::build::Built;
use crate::energy::joules;
use crate::folder::Design;
use crate::summary::Summary;
use crate::templates::{environment, model_facts};
use crate::terminal::count;

/// The page. Every name in it is escaped as text.
pub fn html(design: &Design, built: &Built) -> Result<String> {
    let mut templates = environment();
    templates.add_filter("commas", |value: f64| count(value.round() as u64));
    templates.add_filter("joules", joules);
    templates.add_filter("fixed", |value: f64, decimals: usize| format!("{value:.decimals$}"));
    templates.add_template("report.html", include_str!("report.html"))?;

    let Design { model, core, board, .. } = design;
    let parts = core.device.usage(built.implementation.resources);
    let parts: Vec<_> =
        parts.filter(|&(.., held)| held > 0).map(|(name, used, held)| context! { name, used, held }).collect();
    let evidence = &built.evidence;
    Ok(templates.get_template("report.html")?.render(context! {
        style => include_str!("report.css"),
        name => core.netlist.top().module,
        device => core.device.title(),
        model => Summary::of(model),
        cycles => core.schedule.cycles(model.steps()),
        diagram => Diagram::of(&core.netlist),
        core_facts => core.facts,
        board_facts => board.plan.facts(),
        parts,
        built,
        evidence,
        energy_totals => evidence.energy.totals(),
        score_rows => evidence.scores.as_ref().map(|scores| scores.beside_float()),
        trajectories => evidence.trajectories,
        ..model_facts(model)
    })?)
}
