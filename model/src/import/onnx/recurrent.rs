//! The RNN, GRU and LSTM operators.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::{Array1, Array2, Ix1, Ix2, s};

use super::call::Call;
use super::reading::Sequence;
use super::tensor::{Element, Tensor};
use crate::float::{Activation, Cell, Gate, Pool};
use crate::import::graph::{Graph, LINEAR};

/// The output at every step, then each state's last value.
pub fn recurrent(graph: &mut Graph, call: &Call) -> Result<Vec<Tensor>> {
    let direction = call.text("direction", "forward");
    ensure!(
        direction == "forward",
        "its attribute `direction` = {direction} is not supported: a core sees each step once, in order"
    );
    let batch_first = call.int("layout", 0) != 0;
    let turned = |x: Tensor| x.transposed(if batch_first { &[0, 1, 2] } else { &[1, 0, 2] });
    let mut cell = cell(call)?;
    let sequence = Sequence::read(graph, &turned(call.operand(0)?.clone())?)?;
    let input = sequence.signal;
    if let Some(given) = call.optional(4) {
        let whole = given.numbers()?.iter().all(|&length| length == graph.steps(input) as f64);
        ensure!(whole, "its `sequence_lens` is not supported: every sequence must run to its end");
    }
    for (state, index) in cell.states.iter_mut().zip(5..) {
        let Some(given) = call.optional(index) else { continue };
        let (given, width) = (given.numbers().context("its initial state must be a constant")?, state.initial.len());
        ensure!(given.len() == sequence.batches.len() * width, "its initial state does not fit its batch and width");
        ensure!(given.chunks(width).all_equal(), "its initial state differs along the batch");
        state.initial = given[..width].iter().map(|&value| value as f32).collect();
    }

    let output = graph.recurrent(input, cell.clone())?;
    let every_step = turned(sequence.tensor(graph, output)?)?.unsqueezed(if batch_first { 2 } else { 1 })?;
    let mut results = vec![every_step];
    for state in &cell.states {
        let values = graph.recurrent(input, Cell { output: state.next, ..cell.clone() })?;
        let last = graph.pool(values, Pool::Last)?;
        results.push(turned(sequence.tensor(graph, last)?)?);
    }
    Ok(results)
}

fn cell(call: &Call) -> Result<Cell> {
    use Activation::{Sigmoid, Tanh};
    Ok(match call.operator() {
        "RNN" => {
            let ([gate], [f]) = (gates(call)?, activations(call, [Tanh])?);
            Cell::rnn(gate, f)
        }
        "GRU" => Cell::gru(gates(call)?, activations(call, [Sigmoid, Tanh])?, call.int("linear_before_reset", 0) != 0),
        _ => {
            call.require("input_forget", 0)?;
            let plain =
                call.optional(7).is_none_or(|peepholes| peepholes.elements().iter().all(|&x| x == Element::ZERO));
            ensure!(plain, "its peephole weights `P` are not supported");
            Cell::lstm(gates(call)?, activations(call, [Sigmoid, Tanh, Tanh])?)
        }
    })
}

fn gates<const N: usize>(call: &Call) -> Result<[Gate; N]> {
    let (input, recurrent) = (call.operand(1)?, call.operand(2)?);
    let (&[1, rows, _], &[1, _, width]) = (input.shape(), recurrent.shape()) else {
        bail!("its weights of shapes {:?} and {:?} are not those of one direction", input.shape(), recurrent.shape())
    };
    let fit = width > 0 && [rows, recurrent.shape()[1]] == [N * width; 2];
    ensure!(fit && call.int("hidden_size", width as i64) == width as i64, "its weights do not fit its `hidden_size`");
    let matrix = |weights: &Tensor| -> Result<Array2<f32>> { weights.regrouped(0, &[])?.array::<Ix2>() };
    let (input, recurrent) = (matrix(input)?, matrix(recurrent)?);
    let bias =
        call.optional(3).map_or(Ok(Array1::zeros(2 * rows)), |bias| bias.reshaped(&[2 * rows])?.array::<Ix1>())?;
    Ok(std::array::from_fn(|gate| {
        let own = gate * width..(gate + 1) * width;
        Gate {
            input: input.slice(s![own.clone(), ..]).to_owned(),
            recurrent: recurrent.slice(s![own.clone(), ..]).to_owned(),
            input_bias: bias.slice(s![own.clone()]).to_owned(),
            recurrent_bias: bias.slice(s![rows + own.start..rows + own.end]).to_owned(),
        }
    }))
}

/// Each function that has parameters takes the next of the listed alphas and betas.
fn activations<const N: usize>(call: &Call, defaults: [Activation; N]) -> Result<[Activation; N]> {
    let listed = |name| call.attribute(name).into_iter().flat_map(|list| list.floats.iter().copied());
    let (mut alphas, mut betas) = (listed("activation_alpha"), listed("activation_beta"));
    let Some(names) = call.attribute("activations") else { return Ok(defaults) };
    let function = |name: &Vec<u8>| {
        let name = String::from_utf8_lossy(name);
        Ok(match name.to_lowercase().as_str() {
            "tanh" => Activation::Tanh,
            "sigmoid" => Activation::Sigmoid,
            "relu" => Activation::Relu,
            "leakyrelu" => Activation::LeakyRelu { slope: alphas.next().unwrap_or(0.01) },
            "hardsigmoid" => {
                Activation::HardSigmoid { alpha: alphas.next().unwrap_or(0.2), beta: betas.next().unwrap_or(0.5) }
            }
            "affine" if (alphas.next().unwrap_or(1.0), betas.next().unwrap_or(0.0)) == (1.0, 0.0) => LINEAR,
            _ => bail!("its activation {name} is not supported"),
        })
    };
    // Some exporters list the functions of a second direction that is not there.
    let functions: Vec<Activation> = names.texts.iter().take(N).map(function).try_collect()?;
    functions.try_into().ok().with_context(|| format!("its attribute `activations` must name {N} functions"))
}
