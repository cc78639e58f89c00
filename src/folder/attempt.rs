//! Running the tools on a copy of a folder, so that the user's is untouched until the result is known.

use std::fs;

use anyhow::Result;
use icelet_base::files::{self, Scratch};
use icelet_base::{CheckFailed, Progress};
use icelet_flow::{Implementation, Outcome, Timing};
use icelet_hdl::board::Hertz;
use icelet_hdl::resources;

use super::design::leaves_frequency_open;
use super::{Design, Files, Folder, products};

/// How many times a clock that icelet chose is lowered.
const RETREATS: usize = 3;
/// A lowered clock keeps this share of the frequency that was reached, since the design changes a little with it.
const MARGIN: f64 = 0.98;

/// A design after the tools have been at it.
pub struct Attempt<'a> {
    /// The design, whose clock may be lower than the one first tried.
    pub design: Design<'a>,
    /// Its files.
    pub folder: Folder,
    /// What the tools wrote.
    pub products: Files,
    /// What they made of it, or the failed check.
    pub result: Result<Implementation, CheckFailed>,
}

impl<'a> Attempt<'a> {
    /// Runs yosys, nextpnr and icepack. If timing fails at a clock that the user left to icelet, it tries a lower one.
    pub fn new(mut design: Design<'a>, progress: &dyn Progress) -> Result<Self> {
        let mut retreats = if leaves_frequency_open(design.hardware.clock) { RETREATS } else { 0 };
        loop {
            let (folder, scratch) = (Folder::new(&design)?, Scratch::new()?);
            folder.files.iter().try_for_each(|(path, contents)| files::write(&scratch.path().join(path), contents))?;
            let result = match icelet_flow::implement(&folder.recipe, scratch.path(), progress) {
                Ok(Outcome::Closed(implementation)) => Ok(implementation),
                Ok(Outcome::TooLarge(packed)) => {
                    Err(design.does_not_fit(resources::estimate(&design.board.wrapper), Some(packed)))
                }
                Ok(Outcome::TooSlow(timing)) => match design.below(timing.fmax_mhz * 1e6 * MARGIN) {
                    Some(slower) if retreats > 0 => {
                        (design, retreats) = (slower, retreats - 1);
                        continue;
                    }
                    slower => Err(too_slow(&design, &timing, slower)),
                },
                Err(error) => Err(design.does_not_route(error.downcast()?)),
            };
            let read = |path: String| fs::read(scratch.path().join(&path)).ok().map(|contents| (path, contents));
            let products = products(&folder.recipe).into_iter().filter_map(read).collect();
            return Ok(Self { design, folder, products, result });
        }
    }

    /// The flash image, if one was made.
    pub fn image(&self) -> Option<&[u8]> {
        self.products.get(&self.folder.recipe.image()?).map(Vec::as_slice)
    }
}

fn too_slow(design: &Design, timing: &Timing, slower: Option<Design>) -> CheckFailed {
    let cause = match timing.limited_by {
        Some(block) => format!("That is the data sheet's rating of the {block}"),
        None => format!("The slowest path runs from {}", timing.path_summary()),
    };
    let remedy = match slower {
        Some(slower) => format!("It should close timing with --clock {}", slower.board.plan.clock.hz / 1e6),
        None => "No slower clock keeps up: lower --rate or --baud".into(),
    };
    let (reached, required) = (Hertz(timing.fmax_mhz * 1e6), Hertz(design.board.plan.clock.fastest_hz()));
    CheckFailed(format!(
        "the design misses timing: its clock can be {required}, and it reaches {reached}. {cause}. {remedy}"
    ))
}
