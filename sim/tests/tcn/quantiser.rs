//! The quantiser and the golden model against the float network.

use icelet_model::Golden;
use icelet_model::float::{Activation, Dense, Network, Op, Pool};
use icelet_model::tcn::{self, Architecture, Multiplier, Options, Program, quantise};
use ndarray::{Array2, Array3, array};

use crate::networks::{Maker, mitchell};

/// The RMS difference from the float network, over its RMS.
fn error(network: &Network, program: &Program, data: &Array3<f32>) -> f32 {
    let floats = network.forward(data.view()).unwrap();
    let answer = |input: ndarray::ArrayView2<f32>| program.infer(&program.input.encode(input.iter().copied()));
    let beats: Vec<i64> = data.outer_iter().flat_map(answer).collect();
    assert_eq!(beats.len(), floats.len());
    let squared: f32 = program.output.decode(&beats).zip(&floats).map(|(got, want)| (got - want).powi(2)).sum();
    (squared / floats.pow2().sum().max(1e-3)).sqrt()
}

#[test]
fn every_network_comes_near_its_float_self_at_any_length() {
    for seed in 0..150 {
        let mut maker = Maker::new(seed);
        let network = maker.network();
        let (data, options) =
            (maker.data(&network, 6), Options { weight_bits: 16, act_bits: 16, ..Options::default() });
        let (program, errors) = quantise(&network, data.view(), &options).unwrap();
        let (whole, reported) = (error(&network, &program, &data), errors.last().unwrap().relative_error as f32);
        assert!(whole < 0.01 && (whole - reported).abs() < 1e-3, "seed {seed}: {whole}, reported as {reported}");
        for (steps, lengths) in (1..30).filter_map(|steps| Some((steps, network.lengths(steps).ok()?))) {
            assert_eq!(program.output_beats(steps), lengths.last().unwrap() * program.output.channels(), "seed {seed}");
        }
    }
}

#[test]
fn cancelling_the_bias_beats_the_textbook() {
    let mut maker = Maker::new(1);
    let network = Architecture { hidden: Some(0), ..Architecture::default() }.network(1);
    let (calibration, data) = (maker.data(&network, 32), maker.data(&network, 8));
    let [exact, cancelled, textbook] =
        [Multiplier::Exact, Multiplier::Mitchell, Multiplier::Textbook].map(|multiplier| {
            let (program, _) =
                quantise(&network, calibration.view(), &Options { multiplier, ..Options::default() }).unwrap();
            error(&network, &program, &data)
        });
    assert!(exact < 0.01 && cancelled < 0.03 && textbook > 1.5 * cancelled, "{exact} {cancelled} {textbook}");
}

#[test]
fn the_papers_networks_have_its_parameters() {
    for (field, parameters) in [(49, 467_452), (85, 528_452), (169, 870_452), (373, 894_452)] {
        assert_eq!(Architecture::paper(field).unwrap().network(1).parameters(), parameters);
    }
}

#[test]
fn a_fixed_format_rounds_each_weight_as_it_stands() {
    let network = Architecture::default().network(1);
    for (format, fraction) in [("(5,8)", 5), ("8,16", 8), ("8, 24", 8)] {
        let program = Maker::new(1).program(&network, &Options::default().with_format(format.parse().unwrap()));
        for layer in &program.layers {
            let float = network.layers.iter().find(|float| float.name == layer.name).unwrap();
            let (Op::Conv(conv), Some(filter)) = (&float.op, layer.filter()) else { continue };
            let rounded = conv.weights.mapv(|weight| (weight * (1 << fraction) as f32).round() as i32);
            assert_eq!(filter.weights, rounded.permuted_axes([1, 2, 0]), "{format}: {}", layer.name);
        }
    }
    assert!("8,5".parse::<tcn::FixedFormat>().is_err());
}

#[test]
fn raw_counts_go_in_as_they_are_and_are_normalised_on_the_chip() {
    let mut maker = Maker::new(2);
    let (mean, spread) = (array![60_000.0, 512.0, 1.0], array![40.0, 500.0, 1.0]);
    let mut network = Network::new(3, 50);
    network
        .then("normalise", Op::Dense(Dense { weights: Array2::from_diag(&(1.0 / &spread)), bias: -&mean / &spread }));
    network.then("conv", Op::Conv(maker.conv(3, 8, 1)));
    let data = (maker.data(&network, 8) * &spread + &mean).round();
    let (program, _) = quantise(&network, data.view(), &Options::default()).unwrap();
    assert_eq!((program.input.bits, &program.input.scale, &program.input.zero), (17, &vec![1.0; 3], &vec![0; 3]));
    let error = error(&network, &program, &data);
    assert!(error < 0.01, "{error}");
}

#[test]
fn values_far_from_zero_keep_their_precision() {
    let mut maker = Maker::new(6);
    let mut network = Network::new(2, 20);
    let weights = array![[0.5, 0.25], [0.25, -0.5], [0.0, 1.0]];
    network.then("first", Op::Dense(Dense { weights, bias: array![0.0, 3000.0, 1.0] }));
    network.push("twice", &[1, 1], Op::Add);
    network.then("pool", Op::Pool(Pool::Max));
    let data = maker.data(&network, 32) * array![45.0, 10.0] + array![101_325.0, 0.0];
    for data in [(&data % 60_000.0).round(), data] {
        let (program, _) = quantise(&network, data.view(), &Options::default()).unwrap();
        let floats = network.forward(data.view()).unwrap();
        for program in [program.requantise(&network).unwrap(), program] {
            let beats = program.infer(&program.input.encode(data.iter().take(40).copied()));
            assert!(program.output.decode(&beats).zip(&floats).all(|(got, want)| (got - want).abs() < 1.0));
        }
    }
}

#[test]
fn new_weights_keep_the_scales_and_show_in_the_activations() {
    let mut maker = Maker::new(3);
    let first = Architecture::default().network(1);
    let mut second = first.clone();
    for layer in &mut second.layers {
        if let Op::Conv(conv) = &mut layer.op {
            conv.weights *= -0.7;
        }
    }
    let before = maker.program(&first, &mitchell());
    let (after, data) = (before.requantise(&second).unwrap(), maker.data(&second, 1));
    assert!(before.layers.iter().zip(&after.layers).all(|(before, after)| before.scale == after.scale));
    let (reals, floats) =
        (after.activations(&after.input.encode(data.iter().copied())), second.activations(data.view()).unwrap());
    assert_eq!(reals.iter().flatten().count(), after.layers.len());
    let (real, float) = (reals[2].as_ref().unwrap(), &floats[2]);
    assert!((float - real).pow2().sum() < 0.02 * float.pow2().sum());
    assert!(before.requantise(&Architecture { filters: 4, ..Architecture::default() }.network(1)).is_err());
}

#[test]
fn the_reals_that_a_program_stands_for_round_back_to_it() {
    for seed in 0..100 {
        let mut maker = Maker::new(seed);
        let (network, options) = (maker.network(), maker.options());
        // Finer weights than these are past a float's precision.
        let options = Options { weight_bits: options.weight_bits.min(16), ..options };
        let data = maker.data(&network, 4);
        let (program, errors) = quantise(&network, data.view(), &options).unwrap();
        assert!(program.requantise(&program.dequantise(&network).unwrap()).unwrap() == program, "seed {seed}");
        assert_eq!(program.errors(&network, data.view()).unwrap(), errors, "seed {seed}");
    }
}

#[test]
fn what_the_core_cannot_compute_is_refused_by_name() {
    let mut maker = Maker::new(4);
    let mut wide = maker.conv(2, 2, 1);
    (wide.pad_before, wide.pad_after) = (20, 20);
    for (op, cause) in [
        (Op::Activation(Activation::Tanh), "tanh"),
        (Op::Pool(Pool::Max), "second"),
        (Op::Conv(wide), "after the pooling"),
    ] {
        let mut network = Network::new(2, 8);
        network.then("pool", Op::Pool(Pool::Mean));
        network.then("culprit", op);
        let refusal =
            format!("{:#}", quantise(&network, maker.data(&network, 2).view(), &Options::default()).unwrap_err());
        assert!(refusal.contains("`culprit`") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_damaged_program_is_refused() {
    let sound = Maker::new(5).program(&Architecture::default().network(1), &mitchell());
    let faults: [fn(&mut tcn::Filter); 8] = [
        |filter| filter.taps[0].source = 99,
        |filter| filter.taps[0].offset = i64::MIN,
        |filter| filter.taps.iter_mut().for_each(|tap| tap.source = 1),
        |filter| filter.stride = 0,
        |filter| filter.groups = 0,
        |filter| filter.weights[[0, 0, 0]] = 1,
        |filter| filter.finish.shift[0] = 64,
        |filter| filter.finish.bias[0] = i64::MAX,
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        let mut program = sound.clone();
        let tcn::Op::Filter(filter) = &mut program.layers[3].op else { panic!("the shortcut is a filter") };
        fault(filter);
        assert!(program.check().is_err(), "fault {index}");
    }
}
