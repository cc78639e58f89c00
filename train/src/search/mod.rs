//! A random search over shapes and then bit-widths, for the designs that are best at their cost.
//!
//! Shapes are priced before they are trained, and those of like cost meet in heats. A heat drops its weaker half
//! twice, and its winner is quantised at several formats. No heat depends on another, so the result is the same in
//! whatever order, and on however many machines, they run.

mod front;
mod plot;
mod space;
mod store;

use anyhow::{Context, Result, ensure};
use icelet_base::{Progress, fail};
use icelet_model::Model;
use icelet_model::data::Names;
use itertools::Itertools;
use ndarray::{ArrayViewD, Axis, Slice};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use front::{Cost, Design, Limits, front, front_csv};
pub use plot::front_svg;
pub use space::{Family, Shape};
pub use store::{Agenda, Heat, Store};

use crate::{Run, Schedule, Split, Teacher, TuningLearner, calibration};
use space::LADDER;

/// The entrants in a heat.
const HEAT: usize = 4;
/// After each of these shares of the epochs, the weaker half of a heat stops.
const CUTS: [f64; 2] = [0.2, 0.5];
/// For each trial, how many shapes are drawn at most to find one within the limits.
const DRAWS: usize = 12;
/// The inputs on which a model is priced.
const PRICED_INPUTS: usize = 4;

/// Everything that a search's result depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The kinds of model to try.
    pub families: Vec<Family>,
    /// How many shapes to try.
    pub trials: usize,
    /// How each is trained.
    pub schedule: Schedule,
    /// The epochs of fine-tuning for a winner at each format.
    pub tune: usize,
    /// What a design must meet.
    pub limits: Limits,
    /// The scores are accuracies, not R².
    pub are_classes: bool,
    /// A fingerprint of the examples and of their split.
    pub data: String,
    /// What designs are priced for, in a few words.
    pub hardware: String,
}

/// One trial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// What is trained.
    pub shape: Shape,
    /// The steps in an input.
    pub steps: usize,
}

/// The examples at one length of input.
pub struct Cut {
    /// The examples.
    pub split: Split,
    /// For the models to remember.
    pub names: Names,
}

/// A plan, and what it takes to carry it out.
pub struct Search<'a> {
    /// What is asked.
    pub plan: &'a Plan,
    /// One for each length of input to try.
    pub cuts: &'a [Cut],
    /// What a model costs for inputs like the given ones.
    pub price: &'a (dyn Fn(&Model, ArrayViewD<f32>) -> Result<Cost> + Sync),
}

impl Cut {
    fn steps(&self) -> usize {
        self.split.training.x.shape()[1]
    }
}

impl Search<'_> {
    /// Draws different shapes that can meet the limits, and groups them by cost.
    pub fn draw(&self, progress: &dyn Progress) -> Result<Vec<Vec<Entrant>>> {
        let Plan { families, trials, limits, schedule, .. } = self.plan;
        ensure!(!families.is_empty() && !self.cuts.is_empty(), "there is nothing to search");
        let mut random = ChaCha8Rng::seed_from_u64(schedule.seed);
        let draw = |_| {
            let (family, cut) =
                (*families.choose(&mut random).expect("checked"), self.cuts.choose(&mut random).expect("checked"));
            Entrant { shape: Shape::draw(family, &mut random), steps: cut.steps() }
        };
        let drawn =
            (0..trials * DRAWS).map(draw).unique_by(|entrant| (entrant.shape.to_string(), entrant.steps)).collect_vec();

        progress.stage("pricing shapes", None);
        let few = self.cuts.iter().map(|cut| cut.split.training.sample(4 * PRICED_INPUTS));
        let few = few.map(|training| Split { training, validation: None }).collect_vec();
        let least_cost = |&entrant: &Entrant| {
            let split = &few[self.cut_of(entrant)?];
            let mut run = entrant.shape.start(split, *schedule)?;
            // A Tsetlin machine has no clauses, and so no cost, until it has learnt something.
            run.until(1, &())?;
            Ok((entrant, self.cost(&run.model()?, split)?))
        };
        let (mut priced, mut cheapest) = (Vec::new(), f64::INFINITY);
        for batch in drawn.chunks(4 * HEAT) {
            for (entrant, cost) in batch.par_iter().map(least_cost).collect::<Result<Vec<_>>>()? {
                cheapest = cheapest.min(cost.energy_nj);
                priced.extend((limits.afford(cost) && priced.len() < *trials).then_some((entrant, cost.energy_nj)));
            }
            if priced.len() == *trials {
                break;
            }
        }
        if priced.is_empty() {
            let reason = if cheapest.is_finite() {
                format!("the cheapest takes {cheapest:.1} nJ")
            } else {
                "none fits and keeps up".into()
            };
            fail!("none of {} shapes is within the limits: {reason}", drawn.len());
        }
        priced.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(priced.chunks(HEAT).map(|heat| heat.iter().map(|&(entrant, _)| entrant).collect()).collect())
    }

    /// Runs these heats of the store's agenda, and records each as it ends.
    pub fn run(&self, store: &Store, heats: &[usize], progress: &dyn Progress) -> Result<()> {
        progress.stage("searching", Some(heats.len() as u64 * (CUTS.len() + 2) as u64));
        // The dearest first, so that no thread is left with a long heat at the end.
        heats.iter().rev().par_bridge().try_for_each(|&index| {
            let heat =
                self.heat(store, &store.agenda.heats[index], progress).with_context(|| format!("heat {index}"))?;
            store.finish(index, &heat)
        })
    }

    fn heat(&self, store: &Store, entrants: &[Entrant], progress: &dyn Progress) -> Result<Heat> {
        let schedule = self.plan.schedule;
        let start = |entrant: &Entrant| entrant.shape.start(&self.cuts[self.cut_of(*entrant)?].split, schedule);
        let mut runs: Vec<Run> = entrants.iter().map(start).try_collect()?;
        let score = |run: &Run| run.grade().map_or(f64::MIN, |grade| grade.score);
        let mut left = (0..runs.len()).collect_vec();
        for share in CUTS.into_iter().chain([1.0]) {
            let epochs = (share * schedule.epochs as f64).ceil() as usize;
            left.iter().try_for_each(|&entrant| runs[entrant].until(epochs, &()))?;
            left.sort_by(|&a, &b| score(&runs[b]).total_cmp(&score(&runs[a])));
            left.truncate(left.len().div_ceil(2));
            progress.advance(1);
        }
        let winner = *left.first().context("it has no entrants")?;
        let designs = self.quantised(entrants[winner], runs[winner].model()?)?;
        let best = front(designs.iter().map(|(design, _)| design)).into_iter().cloned().collect_vec();
        for (design, model) in designs.iter().filter(|(design, _)| best.contains(design)) {
            model.save(&store.model_path(design))?;
        }
        progress.note(&format!("{} reached {:.3}", entrants[winner].shape, score(&runs[winner])));
        progress.advance(1);
        Ok(Heat { results: runs.iter().map(|run| (run.epochs, score(run))).collect(), designs: best })
    }

    /// A trained model at each rung of the ladder that is within the limits.
    fn quantised(&self, entrant: Entrant, trained: Model) -> Result<Vec<(Design, Model)>> {
        let (Entrant { shape, steps }, Cut { split, names }) = (entrant, &self.cuts[self.cut_of(entrant)?]);
        let rungs = if trained.network.is_some() { LADDER.map(Some).to_vec() } else { vec![None] };
        let mut designs = Vec::new();
        for bits in rungs {
            let (mut model, mut name) = (trained.clone(), format!("{shape}-{steps}"));
            if let (Some(network), Some(bits)) = (&trained.network, bits) {
                model = Model::quantise(
                    network.clone(),
                    calibration(split.training.sequences()?).view(),
                    &space::formats(bits),
                )?;
                name += &format!("-w{}a{}", bits.0, bits.1);
            }
            if !self.plan.limits.afford(self.cost(&model, split)?) {
                continue;
            }
            if bits.is_some() && self.plan.tune > 0 {
                let schedule = Schedule { epochs: self.plan.tune, seed: self.plan.schedule.seed, ..Schedule::tuning() };
                let mut run = Run::new(
                    TuningLearner::new(model, &split.training, Teacher::Labels, schedule)?,
                    Some(split.judged()),
                )?;
                run.until(schedule.epochs, &())?;
                model = run.model()?;
            }
            model.names = names.clone();
            let (score, cost) = (split.judged().score(&model)?.headline(), self.cost(&model, split)?);
            designs.push((Design { name, shape, steps, bits, score, cost }, model));
        }
        Ok(designs)
    }

    fn cost(&self, model: &Model, split: &Split) -> Result<Cost> {
        let x = &split.judged().x;
        (self.price)(model, x.slice_axis(Axis(0), Slice::new(0, None, x.shape()[0].div_ceil(PRICED_INPUTS) as isize)))
    }

    fn cut_of(&self, entrant: Entrant) -> Result<usize> {
        self.cuts.iter().position(|cut| cut.steps() == entrant.steps).context("the search's record names other steps")
    }
}
