//! Real exports, made by the scripts in `fixtures`.

use icelet_model::data::Npz;
use icelet_model::float::{Cell, Network, Op, Step};
use icelet_model::import;
use itertools::Itertools;
use ndarray::{Array3, array};

use crate::{fixture, models};

fn imported(name: &str) -> Network {
    import::network(&fixture(name)).unwrap()
}

/// A word for each layer after the input.
fn outline(network: &Network) -> String {
    let word = |op: &Op| match op {
        Op::Recurrent(cell) => {
            format!("{}{}", cell.kind().map_or("cell".into(), |kind| kind.to_string()), cell.steps.len())
        }
        Op::Dense(dense) if dense.is_diagonal() && dense.bias.len() > 1 => "scale".into(),
        Op::Dense(_) => "dense".into(),
        Op::Conv(_) => "conv".into(),
        Op::Activation(activation) => <&str>::from(activation).into(),
        Op::Pool(pool) => format!("{pool:?}").to_lowercase(),
        Op::Add | Op::Input { .. } => "add".into(),
    };
    network.layers[1..].iter().map(|layer| word(&layer.op)).join(" ")
}

#[test]
fn every_export_gives_its_frameworks_outputs_at_every_length() {
    let check = |path: &std::path::PathBuf| -> anyhow::Result<()> {
        let (network, mut examples) = (import::network(path)?, Npz::open(&path.with_extension("npz"))?);
        for index in 0..examples.names().len() / 2 {
            let wanted = examples.array::<f32>(&format!("y{index}"))?;
            let got = network.infer(examples.array::<f32>(&format!("x{index}"))?.view())?;
            let close = got.iter().zip(&wanted).all(|(got, wanted)| (got - wanted).abs() < 2e-5 * (1.0 + wanted.abs()));
            anyhow::ensure!(got.shape() == wanted.shape() && close, "example {index} gives {got}, not {wanted}");
        }
        println!("{}: {}", path.display(), outline(&network));
        Ok(())
    };
    let models = models(&["onnx", "keras", "h5"]);
    let faults =
        models.iter().filter_map(|path| Some(format!("{}: {:#}", path.display(), check(path).err()?))).join("\n");
    assert!(models.len() >= 30 && faults.is_empty(), "{faults}");
}

#[test]
fn networks_are_canonical() {
    for (name, wanted) in [
        ("torch-lstm-cells.onnx", "LSTM16 LSTM16 dense"),
        ("torch-gru-cell.onnx", "GRU15 last dense tanh dense"),
        ("torch-relu-rnn.onnx", "RNN4 RNN4 mean dense"),
        ("torch-chomped.onnx", "conv relu add relu conv relu add relu last dense"),
        ("keras-scaled-lstm.onnx", "scale LSTM16 dense"),
        ("keras-unrolled.onnx", "GRU15 LSTM16 last dense"),
        ("keras-mixed-cells.keras", "RNN3 GRU15 LSTM16 GRU13 last dense leaky_relu dense"),
    ] {
        assert_eq!(outline(&imported(name)), wanted, "{name}");
    }
}

#[test]
fn a_recovered_cell_is_wired_as_the_one_that_keras_declares() {
    let wiring =
        |cell: &Cell| cell.steps.iter().map(|step| (std::mem::discriminant(step), Step::operands(step))).collect_vec();
    let cells = |network: Network| {
        network
            .layers
            .iter()
            .filter_map(|layer| if let Op::Recurrent(cell) = &layer.op { Some(wiring(cell)) } else { None })
            .collect_vec()
    };
    for name in ["keras-scaled-lstm", "keras-mixed-cells"] {
        assert_eq!(cells(imported(&format!("{name}.onnx"))), cells(imported(&format!("{name}.keras"))), "{name}");
    }
}

#[test]
fn folded_norms_still_count_as_parameters() {
    // Convolutions of 28 and three of 36, a matching one of 16, four batch norms of 16, and a head of 10.
    for name in ["keras-tcn-pooled.keras", "keras-tcn-pooled.onnx", "keras2-tcn-pooled.h5"] {
        assert_eq!(imported(name).parameters(), 226, "{name}");
    }
}

#[test]
fn a_normalised_network_takes_raw_counts() {
    let (mean, spread) = (array![2048.0, -300.0, 0.0], array![512.0, 64.0, 1000.0]);
    let x = Array3::from_shape_fn((2, 10, 3), |(input, step, channel)| ((input + 3 * step + 7 * channel) as f32).sin());
    for name in ["torch-chomped.onnx", "keras-hard-lstm.keras"] {
        let plain = imported(name);
        let mut raw = plain.clone();
        raw.normalise_input(&mean.to_vec(), &spread.to_vec()).unwrap();
        let error = raw.forward((&x * &spread + &mean).view()).unwrap() - plain.forward(x.view()).unwrap();
        assert!(error.iter().all(|error| error.abs() < 1e-4), "{name}");
        assert_eq!(outline(&raw).matches("scale").count(), 1, "{name}");
        assert!(raw.normalise_input(&[0.0; 2], &[1.0]).is_err() && raw.normalise_input(&[0.0], &[0.0]).is_err());
    }
}
