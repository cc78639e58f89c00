//! Scores of a classifier.

use itertools::Itertools;
use ndarray::{ArrayView1, ArrayView2};
use serde::Serialize;

use super::winner;

/// How well the largest output finds the class with the largest share.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClassScores {
    /// The share of right answers.
    pub accuracy: f64,
    /// Matthews's correlation over all classes, from −1 to 1.
    pub matthews: f64,
    /// For each class against the rest, the area under its ROC curve. `None` if it is never or always the truth.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub auc: Vec<Option<f64>>,
    /// Counts, by true class and then by answer.
    pub confusion: Vec<Vec<u64>>,
}

impl ClassScores {
    /// From outputs and true shares, both `[answers, classes]`.
    pub fn new(given: ArrayView2<f32>, wanted: ArrayView2<f32>) -> Self {
        let (truths, classes) = (wanted.outer_iter().map(winner).collect_vec(), wanted.ncols());
        let mut confusion = vec![vec![0; classes]; classes];
        truths.iter().zip(given.outer_iter()).for_each(|(&truth, answer)| confusion[truth][winner(answer)] += 1);

        let all = truths.len() as f64;
        let right = (0..classes).map(|class| confusion[class][class]).sum::<u64>() as f64;
        let truly = confusion.iter().map(|row| row.iter().sum::<u64>() as f64).collect_vec();
        let answered =
            (0..classes).map(|class| confusion.iter().map(|row| row[class]).sum::<u64>() as f64).collect_vec();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let spread = ((all * all - dot(&truly, &truly)) * (all * all - dot(&answered, &answered))).sqrt();
        Self {
            accuracy: right / all,
            matthews: if spread > 0.0 { (right * all - dot(&truly, &answered)) / spread } else { 0.0 },
            auc: (0..classes)
                .map(|class| auc(given.column(class), truths.iter().map(|&truth| truth == class)))
                .collect(),
            confusion,
        }
    }
}

/// The chance that a member of the class gets a higher output than another input; a tie counts half.
fn auc(outputs: ArrayView1<f32>, is_member: impl Iterator<Item = bool>) -> Option<f64> {
    let ranked = outputs.iter().copied().zip(is_member).sorted_unstable_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
    let (mut members, mut others, mut wins) = (0.0, 0.0, 0.0);
    for tied in ranked.chunk_by(|a, b| a.0 == b.0) {
        let inside = tied.iter().filter(|(_, is_member)| *is_member).count() as f64;
        let outside = tied.len() as f64 - inside;
        wins += inside * (others + outside / 2.0);
        (members, others) = (members + inside, others + outside);
    }
    (members * others > 0.0).then(|| wins / (members * others))
}
