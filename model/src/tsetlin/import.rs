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
                "`include` has shape {shape:?}; give [classes, clauses, literals], with all features and then \
                 all their negations"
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
                    "`include[{class}, {clause}, {literal}]` is {value}; give each automaton's action as 0 or 1, \
                     not its state"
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Golden;
    use ndarray::{IxDyn, array};

    /// Writes arrays, each a name, a shape and values, as an archive, and imports it.
    fn import(arrays: &[(&str, &[usize], &[f32])]) -> Result<Machine> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("machine.npz");
        write_npz(&path, arrays)?;
        Machine::import(&path)
    }

    fn write_npz(path: &Path, arrays: &[(&str, &[usize], &[f32])]) -> Result<()> {
        use std::io::Write;
        let mut archive = zip::ZipWriter::new(std::fs::File::create(path)?);
        for &(name, shape, values) in arrays {
            archive.start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default())?;
            archive
                .write_all(&crate::attachment::npy_bytes(&ArrayD::from_shape_vec(IxDyn(shape), values.to_vec())?)?)?;
        }
        Ok(archive.finish().map(drop)?)
    }

    /// One feature. Each class has a clause on it, and an empty one.
    const INCLUDE: (&str, &[usize], &[f32]) =
        ("include", &[3, 2, 2], &[0., 1., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0.]);
    const WEIGHTS: (&str, &[usize], &[f32]) = ("weights", &[3, 2], &[-4., 9., 5., 9., 7., 9.]);

    fn answers(machine: &Machine, values: [f32; 2]) -> Vec<Vec<i64>> {
        machine.infer_many(&machine.encode(array![[values[0]], [values[1]]].into_dyn().view()).unwrap())
    }

    #[test]
    fn empty_clauses_give_nothing_and_the_lowest_class_wins_a_tie() {
        assert_eq!(answers(&import(&[INCLUDE, WEIGHTS]).unwrap(), [0.0, 1.0]), [[-4, 0, 0, 1], [0, 5, 7, 2]]);
    }

    #[test]
    fn the_clamp_changes_the_winner_but_not_the_sums() {
        let machine = import(&[INCLUDE, WEIGHTS, ("threshold", &[], &[5.]), ("levels", &[1], &[75.])]).unwrap();
        assert_eq!(answers(&machine, [75.0, 76.0]), [[-4, 0, 0, 1], [0, 5, 7, 1]]);
    }

    #[test]
    fn a_misshapen_array_is_named_with_its_file() {
        let cases: [(&[_], &str); 8] = [
            (&[INCLUDE], "no array named `weights`"),
            (&[("include", &[6, 2], INCLUDE.2), WEIGHTS], "`include` has shape [6, 2]"),
            (&[("include", &[2, 2, 3], INCLUDE.2), WEIGHTS], "`include` has shape [2, 2, 3]"),
            (&[("include", &[3, 2, 2], &[127.; 12]), WEIGHTS], "`include[0, 0, 0]` is 127"),
            (&[INCLUDE, ("weights", &[2, 3], WEIGHTS.2)], "`weights` has shape [2, 3]"),
            (&[INCLUDE, ("weights", &[3, 2], &[0.5; 6])], "`weights[0, 0]` is 0.5"),
            (&[INCLUDE, WEIGHTS, ("threshold", &[], &[-1.])], "`threshold` must be"),
            (&[INCLUDE, WEIGHTS, ("levels", &[2], &[1., 2.])], "`levels` has shape [2]"),
        ];
        for (arrays, cause) in cases {
            let said = format!("{:#}", import(arrays).unwrap_err());
            assert!(said.contains("machine.npz") && said.contains(cause), "{said}");
        }
    }
}
