//! Training and fine-tuning on small made-up tasks.

use icelet_model::data::DataSet;
use icelet_model::float::{CellKind, Network, Op};
use icelet_model::score::{Answers, Truth};
use icelet_model::tcn::Multiplier;
use icelet_model::{Formats, Model, recurrent, tcn};
use icelet_train::{
    Differentiable, Examples, FloatLearner, Learner, Loss, Run, Schedule, Split, Task, Teacher, TuningLearner,
};
use itertools::Itertools;
use ndarray::{Array1, Array2, Array3, ArrayD, Axis, s};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const STEPS: usize = 8;

fn noise(count: usize) -> Array3<f32> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    Array3::from_shape_simple_fn((count, STEPS, 2), || random.random_range(-1.0..1.0))
}

fn labelled(x: Array3<f32>, labels: ArrayD<f32>) -> DataSet {
    DataSet { labels: Some(labels), ..DataSet::new(x.into_dyn()) }
}

/// Raw counts far from zero, in which the class is which of three levels the first channel has.
pub fn levels() -> Split {
    let (mut x, classes) = (noise(400), Array1::from_shape_fn(400, |input| (input % 3) as f32));
    x.outer_iter_mut().zip(&classes).for_each(|(mut input, class)| input.column_mut(0).mapv_inplace(|x| x + class));
    let x = x.mapv(|x| (2000.0 + 50.0 * x).round());
    Examples::new(&labelled(x, classes.into_dyn()), None).unwrap().hold_out(0.25, 1)
}

/// At each step, a mix of this input and the one before, in large units.
fn mixture() -> Split {
    let x = noise(300);
    let mut y = x.slice(s![.., .., ..1]).mapv(|x| 300.0 * x + 1000.0);
    y.slice_mut(s![.., 1.., ..]).scaled_add(-200.0, &x.slice(s![.., ..-1, 1..]));
    Examples::new(&labelled(x, y.into_dyn()), None).unwrap().hold_out(0.2, 1)
}

fn trained(kind: Option<CellKind>, split: &Split, epochs: usize, formats: Formats) -> Model {
    let (inputs, outputs, steps) = (2, split.training.truth.values.dim().2, STEPS);
    let network = match kind {
        Some(kind) => recurrent::Architecture { kind, layers: 1, width: 6, steps, inputs, outputs }.network(1),
        None => tcn::Architecture {
            inputs,
            outputs,
            steps,
            filters: 8,
            dilations: vec![1],
            hidden: Some(0),
            ..Default::default()
        }
        .network(1),
    };
    let schedule = Schedule { epochs, batch: 24, rate: 0.02, ..Schedule::default() };
    let mut run =
        Run::new(FloatLearner::new(network, &split.training, schedule, formats).unwrap(), split.validation.as_ref())
            .unwrap();
    run.until(epochs, &()).unwrap();
    assert!(run.history.iter().all(|grade| grade.score <= run.grade().unwrap().score));
    run.model().unwrap()
}

fn score(model: &Model, split: &Split) -> f64 {
    split.judged().score(model).unwrap().headline()
}

#[test]
fn every_kind_learns_classes_and_values_at_each_step() {
    for kind in [Some(CellKind::Rnn), Some(CellKind::Gru), Some(CellKind::Lstm), None] {
        for split in [levels(), mixture()] {
            let score = score(&trained(kind, &split, 20, Formats::default()), &split);
            assert!(score > 0.9, "{kind:?} reaches {score}");
        }
    }
}

#[test]
fn the_model_is_the_same_on_any_number_of_threads() {
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| trained(Some(CellKind::Gru), &levels(), 2, Formats::default()).to_bytes().unwrap())
    };
    assert!(on(1) == on(3));
}

#[test]
fn tuning_wins_back_what_coarse_weights_cost() {
    let split = mixture();
    let coarse = |weight_bits, multiplier| Formats { weight_bits: Some(weight_bits), multiplier, ..Formats::default() };
    for (kind, formats, teacher) in [
        (None, coarse(3, Some(Multiplier::Textbook)), Teacher::Float),
        (Some(CellKind::Gru), coarse(4, None), Teacher::Labels),
    ] {
        let before = trained(kind, &split, 20, formats);
        let learner = TuningLearner::new(before.clone(), &split.training, teacher, Schedule::tuning()).unwrap();
        let mut run = Run::new(learner, split.validation.as_ref()).unwrap();
        run.until(Schedule::tuning().epochs, &()).unwrap();
        let after = run.model().unwrap();
        after.check().unwrap();
        let (was, is) = (score(&before, &split), score(&after, &split));
        assert!(1.0 - is < 0.8 * (1.0 - was), "{kind:?} goes from {was} to {is}");
        assert_eq!((is, &after.network), (run.grade().unwrap().score, &before.network));
    }
}

#[test]
fn tuning_sees_through_a_sigmoid_that_is_left_to_the_host() {
    let split = levels();
    let mut network = trained(None, &split, 10, Formats::default()).network.unwrap();
    (network.layout.softmax, network.layout.sigmoid) = (false, true);
    let x = split.training.sequences().unwrap();
    let before = Model::quantise(network, x, &Formats { weight_bits: Some(4), ..Formats::default() }).unwrap();
    let error = |model: &Model, split: &Split| split.judged().score(model).unwrap().mean_absolute_error.unwrap();
    let mut imitated = split.clone();
    for examples in imitated.validation.iter_mut().chain([&mut imitated.training]) {
        let float = Answers::new(&before, &before.infer_float(examples.x.view()).unwrap()).unwrap();
        examples.truth = Truth { values: float.values, are_shares: false };
    }
    for (teacher, split) in [(Teacher::Labels, &split), (Teacher::Float, &imitated)] {
        let learner = TuningLearner::new(before.clone(), &split.training, teacher, Schedule::tuning()).unwrap();
        assert_eq!(learner.grade(split.judged()).unwrap().score, score(&before, split));
        let mut run = Run::new(learner, None).unwrap();
        run.until(Schedule::tuning().epochs, &()).unwrap();
        let (was, is) = (error(&before, split), error(&run.model().unwrap(), split));
        assert!(is < was, "{teacher:?} takes the error from {was} to {is}");
    }
}

/// A folded batch norm leaves such weights on a channel that is dead.
#[test]
fn a_few_huge_weights_do_not_set_a_layers_pace() {
    let mut network = tcn::Architecture::default().network(1);
    let pace = |network: &Network| *Differentiable::new(network.clone(), STEPS).unwrap().magnitudes.last().unwrap();
    let usual = pace(&network);
    let Op::Dense(last) = &mut network.layers.last_mut().unwrap().op else { panic!("it ends with a dense layer") };
    last.weights[(0, 0)] = 1000.0 * usual;
    assert!((0.8..1.25).contains(&(pace(&network) / usual)));
}

#[test]
fn the_gradient_is_taken_at_the_chips_values() {
    let split = mixture();
    let network = trained(None, &split, 1, Formats::default()).network.unwrap();
    let (x, layers) = (split.training.sequences().unwrap(), network.layers.len());
    let (network, targets) = (Differentiable::new(network, STEPS).unwrap(), Array3::zeros((1, STEPS, 1)));
    let perfect = |_: ndarray::ArrayView2<f32>| {
        (1..=layers).map(|layer| (layer == layers).then(|| Array2::zeros((STEPS, 1)))).collect()
    };
    let is_zero = |chip| {
        network.gradient((x, targets.view()), &[0], Loss::Squared { variance: 1.0 }, chip).iter().all(|&g| g == 0.0)
    };
    assert!(is_zero(Some(&perfect)) && !is_zero(None));
}

#[test]
fn labels_decide_the_outputs() {
    let shape = |labels: ArrayD<f32>, task| {
        Examples::new(&labelled(noise(4), labels), task)
            .map(|examples| (examples.truth.values.dim(), examples.truth.are_shares))
    };
    let whole = Array1::from(vec![0.0, 2.0, 1.0, 2.0]).into_dyn();
    assert_eq!(shape(whole.clone(), None).unwrap(), ((4, 1, 3), true));
    assert_eq!(shape(whole.clone(), Some(Task::Values)).unwrap(), ((4, 1, 1), false));
    assert_eq!(shape(&whole + 0.5, None).unwrap(), ((4, 1, 1), false));
    assert_eq!(shape(ArrayD::from_elem(vec![4, STEPS], 0.125), None).unwrap(), ((4, 1, STEPS), true));
    assert_eq!(shape(ArrayD::ones(vec![4, STEPS]), None).unwrap(), ((4, STEPS, 2), true));
    assert!(shape(&whole * 1e9, None).unwrap_err().to_string().contains("--task values"));
    assert!(shape(&whole * 0.0, None).unwrap_err().to_string().contains("one class"));
}

#[test]
fn splits_are_stratified_and_keep_groups_whole() {
    let classes = Array1::from_shape_fn(1000, |input| f32::from(input % 10 == 0));
    let mut set = labelled(noise(1000), classes.into_dyn());
    let held = Examples::new(&set, None).unwrap().hold_out(0.2, 7).validation.unwrap();
    assert_eq!(held.truth.values.sum_axis(Axis(0)).iter().collect_vec(), [&180.0, &20.0]);

    set.groups = Some((0..1000usize).map(|input| input.isqrt() / 3).collect());
    let (examples, mut seen) = (Examples::new(&set, None).unwrap(), 0);
    for Split { training, validation } in examples.folds(4, 7).unwrap() {
        let validation = validation.unwrap();
        assert!(validation.groups.iter().all(|group| !training.groups.contains(group)));
        assert!((200..300).contains(&validation.count()), "{}", validation.count());
        seen += validation.count();
    }
    assert_eq!(seen, 1000);
    assert!(examples.folds(12, 7).is_err());
}

#[test]
fn both_sides_of_a_split_get_every_class_that_the_groups_allow() {
    // The inputs of each class that each group has, and then those that are set aside.
    for (herd, expected) in [
        ([[90, 10, 0], [40, 40, 40], [90, 90, 90], [150, 100, 50]], [40.0, 40.0, 40.0]),
        ([[10, 10, 2], [60, 60, 0], [90, 90, 0], [150, 100, 0]], [60.0, 60.0, 0.0]),
        ([[400, 0, 0], [0, 80, 0], [0, 0, 200], [0, 0, 0]], [40.0, 8.0, 20.0]),
        ([[50, 5, 0], [90, 0, 5], [0, 0, 0], [0, 0, 0]], [0.0, 0.0, 0.0]),
    ] {
        let inputs = herd.iter().enumerate().flat_map(|(group, counts)| {
            (0..3).flat_map(move |class| std::iter::repeat_n((group, class as f32), counts[class]))
        });
        let (groups, classes): (Vec<_>, Vec<_>) = inputs.unzip();
        let mut set = labelled(noise(groups.len()), Array1::from(classes).into_dyn());
        set.groups = Some(groups);
        let held = Examples::new(&set, None).unwrap().hold_out(0.1, 1).validation;
        let counts = held.map_or(vec![0.0; 3], |held| held.truth.values.sum_axis(Axis(0)).into_iter().collect());
        assert_eq!(counts, expected);
    }
}
