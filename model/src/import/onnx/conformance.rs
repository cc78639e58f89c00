//! Runs a case of ONNX's backend tests on the float engine.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ndarray::{Array3, Ix3};
use prost::Message;

use super::{Source, Tensor, places, proto, weights};
use crate::import::limits;

/// How a backend test ended, short of a wrong result.
#[derive(Debug)]
pub enum Outcome {
    /// Every output is right, to within this largest error.
    Passed(f32),
    /// The importer refused the model, for this reason.
    Refused(anyhow::Error),
}

/// Runs the test in `folder`, which holds `model.onnx` and `test_data_set_0`. Its first input is the sequence,
/// and any others are taken as weights.
pub fn backend_test(folder: &Path) -> Result<Outcome> {
    let read = |name: &str| icelet_base::files::read(&folder.join(name), limits::FILE_BYTES);
    let stored = |name: String| {
        Ok::<_, anyhow::Error>(proto::Tensor::decode(&read(&format!("test_data_set_0/{name}.pb"))?[..])?)
    };
    let mut source = Source::decode(&read("model.onnx")?, folder)?;
    let graph = &mut source.graph;
    for (index, input) in graph.inputs.iter().enumerate().skip(1) {
        if !graph.initializers.iter().any(|known| known.name == input.name) {
            graph.initializers.push(proto::Tensor { name: input.name.clone(), ..stored(format!("input_{index}"))? });
        }
    }
    let x = weights::decode(&stored("input_0".into())?)?;
    let mut worst = 0.0_f32;
    for (index, output) in source.graph.outputs.clone().into_iter().enumerate() {
        source.graph.outputs = vec![output];
        let (network, order) = match source.import() {
            Ok(imported) => imported,
            Err(reason) => return Ok(Outcome::Refused(reason)),
        };
        let places = places(order);
        let back: Vec<usize> = (0..3).filter_map(|axis| places.iter().position(|&place| place == axis)).collect();
        let mut got = network.forward(x.transposed(&back)?.array::<Ix3>()?.view())?;
        if network.layout.output_channels_first {
            got.swap_axes(1, 2);
        }
        let wanted = weights::decode(&stored(format!("output_{index}"))?)?;
        if order[0] == super::Time && network.answers_every_step() {
            got.swap_axes(0, 1);
        }
        worst = worst.max(difference(&got, &wanted).with_context(|| format!("output {index}"))?);
    }
    Ok(Outcome::Passed(worst))
}

fn difference(got: &Array3<f32>, wanted: &Tensor) -> Result<f32> {
    ensure!(got.len() == wanted.size(), "it has shape {:?}, not {:?}", got.shape(), wanted.shape());
    got.iter().zip(wanted.numbers()?).try_fold(0.0_f32, |worst, (&got, wanted)| {
        let error = (got - wanted as f32).abs();
        ensure!(error <= 1e-6 + 1e-3 * wanted.abs() as f32, "it has {got} where {wanted} is right");
        Ok(worst.max(error))
    })
}
