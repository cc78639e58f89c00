//! Machines from `.npz` archives.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::{ArrayD, ArrayView1, Ix2, Ix3};

use super::{Booleaniser, Clause, MAX_WEIGHT, Machine};
use crate::data::Npz;

impl Machine {
    /// Reads `include[class, clause, literal]` and `weights[class, clause]`; and, if they are there, the clamp
    /// `threshold` and the booleanisation's `levels[value, level]`.
    pub fn import(path: &Path) -> Result<Self> {
        let mut archive = Npz::open(path)?;
        let (include, weights) = (archive.array("include")?, archive.array("weights")?);
        let (threshold, levels) = (archive.optional("threshold")?, archive.optional("levels")?);
        Self::from_arrays(include, weights, threshold, levels).with_context(|| path.display().to_string())
    }

    fn from_arrays(
        include: ArrayD<f32>,
        weights: ArrayD<f64>,
        threshold: Option<ArrayD<f64>>,
        levels: Option<ArrayD<f32>>,
    ) -> Result<Self> {
        let (classes, clauses, features) = match *include.shape() {
            [classes, clauses, literals] if literals % 2 == 0 => (classes, clauses, literals / 2),
            ref shape => bail!(
                "`include` has shape {shape:?}; give [classes, clauses, literals], with all features and then all their negations"
            ),
        };
        Self::check_shape(features, classes, clauses)?;
        ensure!(
            weights.shape() == [classes, clauses],
            "`weights` has shape {:?}, but `include` needs [{classes}, {clauses}]: one for each clause of each class",
            weights.shape()
        );
        let (include, weights) = (include.into_dimensionality::<Ix3>()?, weights.into_dimensionality::<Ix2>()?);
        let clause = |class: usize, clause: usize| {
            let (bits, weight): (ArrayView1<f32>, _) =
                (include.slice(ndarray::s![class, clause, ..]), weights[[class, clause]]);
            if let Some((literal, value)) = bits.iter().find_position(|&&bit| bit != 0.0 && bit != 1.0) {
                bail!(
                    "`include[{class}, {clause}, {literal}]` is {value}; give each automaton's action as 0 or 1, not its state"
                );
            }
            ensure!(
                weight.fract() == 0.0 && weight.abs() <= MAX_WEIGHT.into(),
                "`weights[{class}, {clause}]` is {weight}; give whole numbers within ±{MAX_WEIGHT}"
            );
            let literals = bits.iter().positions(|&bit| bit == 1.0).map(|literal| literal as u32).collect();
            Ok(Clause { literals, weight: weight as i32 })
        };
        let classes =
            (0..classes).map(|class| (0..clauses).map(|index| clause(class, index)).collect()).try_collect()?;

        let threshold = threshold.map(|array| match array.iter().exactly_one() {
            Ok(&value) if value.fract() == 0.0 && (1.0..=u32::MAX.into()).contains(&value) => Ok(value as u32),
            _ => {
                bail!("`threshold` must be one whole number of at least 1; leave it out for sums that are not clamped")
            }
        });
        let booleaniser = match levels {
            None => Booleaniser::Given { features },
            Some(levels) => {
                let shape = levels.shape();
                ensure!(
                    matches!(shape.len(), 1 | 2) && levels.len() == features,
                    "`levels` has shape {shape:?}; give [values, levels for each], {features} in all"
                );
                let levels =
                    ndarray::Array2::from_shape_vec((shape[0], features / shape[0]), levels.iter().copied().collect())?;
                Booleaniser::Levels { levels }
            }
        };
        Self::new(booleaniser, classes, threshold.transpose()?)
    }
}
