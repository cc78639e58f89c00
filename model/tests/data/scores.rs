//! Scores. The expected figures are scikit-learn's for the same arrays.

use icelet_model::score::{Scores, Truth, frechet, trajectories_svg, trajectory};
use ndarray::{Array1, Array2, Array3, array};
use rand::{Rng, SeedableRng};

use crate::assert_refused;

fn class(input: usize) -> usize {
    input * 7 % 11 % 3
}

/// Outputs with many ties, and a fourth class that is never the truth.
fn outputs() -> Array3<f32> {
    let output =
        |(i, _, c): (usize, usize, usize)| (i * 37 + c * c * 11 + i * i * c) % 17 + 5 * usize::from(class(i) == c);
    Array3::from_shape_fn((200, 1, 4), output).mapv(|value| value as f32 / 20.0)
}

#[track_caller]
fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-7, "{got} is not {wanted}");
}

#[test]
fn class_scores_equal_scikit_learns() {
    let labels = Array1::from_shape_fn(200, |input| class(input) as f32).into_dyn();
    let scores = Scores::new(outputs().view(), &Truth::new(labels.view(), (200, 1, 4)).unwrap());
    let classes = scores.classes.unwrap();
    assert_close(classes.accuracy, 0.51);
    assert_close(classes.matthews, 0.330652323);
    assert_close(scores.mean_absolute_error.unwrap(), 0.407875001);
    for (got, wanted) in classes.auc.iter().zip([0.746898932, 0.76820192, 0.790588534]) {
        assert_close(got.unwrap(), wanted);
    }
    assert_eq!(classes.auc[3], None);
    assert_eq!(classes.confusion, [[30, 12, 9, 22], [17, 43, 9, 4], [13, 3, 29, 9], [0, 0, 0, 0]]);
}

#[test]
fn r2_equals_scikit_learns() {
    let labels = outputs() + Array3::from_shape_fn((200, 1, 4), |(i, _, c)| (((i * 5 + c) % 7) as f32 - 3.0) / 10.0);
    let scores = Scores::new(outputs().view(), &Truth::new(labels.view().into_dyn(), (200, 1, 4)).unwrap());
    assert_close(scores.r2.unwrap(), 0.634771906);
    assert_eq!((scores.classes, scores.frechet), (None, None));
}

#[test]
fn one_probability_is_two_classes() {
    let truth = Truth::new(array![0.0, 1.0, 1.0].view().into_dyn(), (3, 1, 1)).unwrap();
    let classes = Scores::new(array![[[0.1]], [[0.4]], [[0.9]]].view(), &truth).classes.unwrap();
    assert_eq!((classes.confusion, classes.auc[1]), (vec![vec![1, 0], vec![1, 1]], Some(1.0)));
}

#[test]
fn labels_that_do_not_fit_are_refused() {
    assert_refused(Truth::new(array![0.0, 4.0].view().into_dyn(), (2, 1, 4)), &["input 1 is 4", "0 to 3"]);
    assert_refused(Truth::new(array![[0.0, 1.0], [1.0, 0.0]].view().into_dyn(), (2, 1, 4)), &["[2, 2]", "4 outputs"]);
}

#[test]
fn frechet_equals_the_full_table() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let [one, other] = [(); 2].map(|()| {
            let steps = random.random_range(0..14);
            trajectory(Array2::from_shape_fn((steps, 2), |_| random.random_range(-2..=3) as f32).view())
        });
        let mut table = Array2::from_elem((one.len() + 1, other.len() + 1), f64::INFINITY);
        table[(0, 0)] = 0.0;
        for (i, j) in itertools::iproduct!(0..one.len(), 0..other.len()) {
            let before = table[(i, j)].min(table[(i + 1, j)]).min(table[(i, j + 1)]);
            table[(i + 1, j + 1)] = before.max((one[i][0] - other[j][0]).hypot(one[i][1] - other[j][1]));
        }
        assert_close(frechet(&one, &other), table[(one.len(), other.len())]);
    }
}

#[test]
fn a_trajectory_is_scored_against_its_length_and_drawn() {
    let (labels, given) = (array![[[2.0, 0.0], [2.0, 0.0]]], array![[[2.0, 1.0], [2.0, -1.0]]]);
    let truth = Truth::new(labels.view().into_dyn(), (1, 2, 2)).unwrap();
    assert_eq!(Scores::new(given.view(), &truth).frechet, Some(0.25));
    let svg = trajectories_svg(labels.view(), given.view(), None);
    assert!(svg.contains("Fréchet 0.250") && svg.contains("22.0,107.0 90.0,73.0 158.0,107.0"), "{svg}");
}
