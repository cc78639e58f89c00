//! The integer model against the float network, and against itself.

use icelet_model::Golden;
use icelet_model::float::{CellKind, Network, Op, Pool, Step};
use icelet_model::recurrent::{Architecture, Calibration, Options, Program, Scheme, Source, Term, quantise};
use ndarray::Array3;

use crate::networks::{Case, Maker, cases};

pub fn options(weight_bits: u32, act_bits: u32) -> Options {
    Options { weight_bits, act_bits, scheme: Scheme::Symmetric }
}

pub fn beats(program: &Program, data: &Array3<f32>) -> Vec<Vec<i64>> {
    data.outer_iter().map(|input| program.input.encode(input.iter().copied())).collect()
}

/// A network of TinyCowNet's shape, quantised on random data.
pub fn stack(kind: CellKind, layers: usize, width: usize, options: Options) -> Program {
    let network = Architecture { kind, layers, width, ..Architecture::default() }.network(1);
    let calibration = Calibration::new(&network, Maker::new(1).data(8, 21, 3).view()).unwrap();
    calibration.without_samples().quantise(&network, &options).unwrap().program
}

/// The RMS error of `program` over the RMS of the float network's outputs.
fn relative_error(program: &Program, network: &Network, data: &Array3<f32>) -> f32 {
    let float = network.forward(data.view()).unwrap();
    let answers = program.infer_many(&beats(program, data)).concat();
    assert_eq!(answers.len(), float.len());
    let error: f32 = program.output.decode(&answers).zip(&float).map(|(got, want)| (got - want).powi(2)).sum();
    (error / float.pow2().sum().max(1e-9)).sqrt()
}

#[test]
fn every_kind_of_network_stays_close_to_float() {
    let mut far = Vec::new();
    for (seed, inputs, width) in [(1, 3, 9), (2, 1, 1), (3, 6, 2)] {
        for Case { name, network, data } in cases(seed, inputs, width) {
            for (options, bound) in [(options(10, 12), 0.015), (options(16, 16), 0.008), (options(8, 8), 0.12)] {
                let error = relative_error(&quantise(&network, data.view(), &options).unwrap().0, &network, &data);
                far.extend((error > bound).then(|| format!("{name}, {width} wide, {options:?}: {error}")));
            }
        }
    }
    assert!(far.is_empty(), "{far:#?}");
}

#[test]
fn spikes_saturate_unless_they_matter() {
    let mut data = Maker::new(1).data(400, 21, 3);
    (0..3).for_each(|channel| data[(channel, 2, channel)] = 200.0);
    let mut network = Architecture { kind: CellKind::Gru, layers: 1, width: 8, ..Architecture::default() }.network(1);
    let reach = |program: &Program| program.input.real(0, 2047);
    let program = quantise(&network, data.view(), &Options::default()).unwrap().0;
    let stretched = Calibration::new(&network, data.view()).unwrap().quantise(&network, &Options::default()).unwrap();
    assert!(reach(&program) < 2.0);
    assert!(3.0 * relative_error(&program, &network, &data) < relative_error(&stretched.program, &network, &data));

    // This network sees nothing but the spikes, and they come just before it answers.
    (0..3).for_each(|channel| data[(channel, 20, channel)] = 200.0);
    network.normalise_input(&[0.0; 3], &[100.0; 3]).unwrap();
    assert!(reach(&quantise(&network, data.view(), &Options::default()).unwrap().0) > 200.0);
}

#[test]
fn the_affine_scheme_follows_the_papers_equations() {
    let affine = Options { scheme: Scheme::Affine, ..Options::default() };
    // Its one input scale cannot serve channels of unlike sizes.
    for Case { name, network, data } in
        cases(1, 3, 9).into_iter().filter(|case| case.data.iter().all(|x| x.abs() <= 1.0))
    {
        for (options, bound) in [(affine, 0.03), (Options { weight_bits: 8, act_bits: 8, ..affine }, 0.12)] {
            let error = relative_error(&quantise(&network, data.view(), &options).unwrap().0, &network, &data);
            assert!(error < bound, "{name}, {options:?}: {error}");
        }
    }

    let Case { network, data, .. } = cases(1, 3, 9).swap_remove(0);
    let program = quantise(&network, data.view(), &affine).unwrap().0;
    let Op::Recurrent(cell) = &network.layers[1].op else { panic!("the first layer is recurrent") };
    let Step::Linear { terms, .. } = &cell.steps[2] else { panic!("the cell begins with a sum") };
    let Term::Matrix { weights, .. } = &program.operations[0].terms[0] else { panic!("a matrix comes first") };
    let reals = terms[0].weights.mapv(f64::from);
    let (least, most) = reals.iter().fold((0.0, 0.0), |(least, most), real| (real.min(least), real.max(most)));
    let scale = (most - least) / 1023.0;
    let zero = (-least / scale).round();
    assert_eq!(weights.mapv(|weight| f64::from(weight) + zero), (reals / scale + zero).round());
    assert_eq!((program.tanh.len(), program.tanh[2047]), (2048, (3f64.tanh() * 2048.0).round() as i16));
}

#[test]
fn lanes_equal_the_plain_arithmetic() {
    for (seed, (weight_bits, act_bits)) in (0..).zip([(4, 4), (10, 12), (16, 5), (5, 16), (14, 14)]) {
        for Case { name, network, data } in cases(seed, 2, 3) {
            let (program, _) = quantise(&network, data.view(), &options(weight_bits, act_bits)).unwrap();
            let mut inputs = [beats(&program, &data), beats(&program, &(&data * 40.0))].concat();
            inputs[70..73].iter_mut().for_each(|beats| beats.truncate(network.inputs()));
            let plain: Vec<_> = inputs.iter().map(|beats| program.infer(beats)).collect();
            assert_eq!(program.infer_many(&inputs), plain, "{name}");
            assert_eq!(plain[0].len(), program.output_beats(12), "{name}");
        }
    }
}

#[test]
fn counts_are_the_papers() {
    let gru = Architecture { kind: CellKind::Gru, width: 52, ..Architecture::default() };
    assert_eq!(Architecture::default().network(0).parameters(), 1330);
    assert_eq!(gru.network(0).parameters(), 58_712);
    assert_eq!(stack(CellKind::Rnn, 4, 13, Options::default()).macs(35), 42_822);
    assert_eq!(stack(CellKind::Gru, 2, 24, Options::default()).macs(38), 210_768);
}

#[test]
fn raw_counts_are_their_own_beats() {
    let Case { network, data, .. } = cases(1, 3, 4).into_iter().find(|case| case.name == "raw counts").unwrap();
    let input = quantise(&network, data.view(), &Options::default()).unwrap().0.input;
    assert_eq!((input.bits, input.scale, input.zero), (16, vec![1.0; 3], vec![0; 3]));
}

#[test]
fn rounding_with_samples_beats_rounding_alone() {
    let network = Architecture { layers: 2, ..Architecture::default() }.network(3);
    let (seen, unseen) = (Maker::new(1).data(64, 20, 3), Maker::new(2).data(64, 20, 3));
    let calibration = Calibration::new(&network, seen.view()).unwrap();
    let error = |calibration: Calibration| {
        relative_error(&calibration.quantise(&network, &options(6, 12)).unwrap().program, &network, &unseen)
    };
    assert!(error(calibration.clone()) < 0.6 * error(calibration.without_samples()));
}

#[test]
fn errors_name_each_layer_and_count_saturation() {
    let Case { network, data, .. } = cases(1, 3, 4).swap_remove(0);
    let quantised = Calibration::new(&network, data.view()).unwrap().quantise(&network, &Options::default()).unwrap();
    let errors = quantised.errors(&network, data.view()).unwrap();
    let names: Vec<_> = errors.iter().map(|error| &error.name[..]).collect();
    assert_eq!(names, ["input", "layer 0", "layer 1", "layer 3"]);
    assert!(errors.iter().all(|error| error.saturated == 0.0 && (1e-5..0.01).contains(&error.relative_error)));
    assert!(quantised.errors(&network, (data * 5.0).view()).unwrap()[0].saturated > 0.5);
}

#[test]
fn what_the_core_cannot_compute_is_refused_by_name() {
    let Case { mut network, data, .. } = cases(1, 3, 4).swap_remove(0);
    let refusal = |network: &Network, options| quantise(network, data.view(), &options).unwrap_err().to_string();
    assert!(refusal(&network, options(3, 12)).contains("from 4 to 16"));
    network.layers[3].op = Op::Pool(Pool::Mean);
    assert!(refusal(&network, Options::default()).contains("`layer 2`"));
}

#[test]
fn a_damaged_program_is_refused() {
    let sound = stack(CellKind::Gru, 1, 3, Options::default());
    let damages: [fn(&mut Program); 9] = [
        |program| program.answer = 99,
        |program| program.head = Some(0),
        |program| program.states[0].initial[0] = 5000,
        |program| program.tanh[0] = -1,
        |program| program.operations[0].shift = 64,
        |program| program.operations[0].bits = 16,
        |program| program.operations[0].bias[0] = i64::MAX,
        |program| program.operations[0].layer = 7,
        |program| {
            program.operations[0].terms[0] =
                Term::Product { source: Source::Result(0), gate: Source::Input, less_one: true }
        },
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut program = sound.clone();
        damage(&mut program);
        assert!(program.check().is_err(), "damage {index}");
    }
}
