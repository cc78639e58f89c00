use icelet_model::float::{Activation, Op};
use icelet_model::{Formats, Model, Outputs, tcn};
use ndarray::Array3;

#[test]
fn the_host_applies_a_tcns_final_sigmoid() {
    let mut network = tcn::Architecture { filters: 4, stacks: 1, steps: 8, ..Default::default() }.network(1);
    network.then("sigmoid", Op::Activation(Activation::Sigmoid));
    let x = Array3::from_shape_fn((16, 8, network.inputs()), |(a, b, c)| ((a * 31 + b * 7 + c) as f32).sin());
    let wanted = network.forward(x.view()).unwrap();
    let model = Model::quantise(network, x.view(), &Formats::default()).unwrap();
    let golden = model.decode(&model.infer(&model.encode(x.view().into_dyn()).unwrap())).unwrap();
    for (outputs, tolerance) in [(model.infer_float(x.view().into_dyn()).unwrap(), 1e-6), (golden, 0.02)] {
        let Outputs::Reals(reals) = outputs else { panic!("a network gives reals") };
        assert_eq!(reals.shape(), wanted.shape());
        assert!(reals.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() < tolerance));
    }
}
