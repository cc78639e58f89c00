//! The recurrent layers.

use anyhow::{Context, Result, bail, ensure};
use ndarray::{Array2, Ix2, IxDyn, s};

use super::config::Config;
use super::store::Place;
use super::{Builder, Form, Tensor, models};
use crate::float::{Cell, Gate, Pool};
use crate::import::graph::Signal;

impl Builder {
    pub(super) fn recurrent(&mut self, layer: &Config, place: &Place, x: Tensor) -> Result<Tensor> {
        let wrapped = (layer.class == "RNN").then(|| Config::new(layer.raw("cell"))).transpose()?;
        let cell = wrapped.as_ref().unwrap_or(layer);
        let signal = self.cell(cell, place.child("cell", cell.name)?, x.sequence(false)?)?;
        wrapped.iter().try_for_each(Config::finish)?;
        self.sequence_or_last(layer, x.with(signal))
    }

    pub(super) fn sequence_or_last(&mut self, layer: &Config, x: Tensor) -> Result<Tensor> {
        if layer.or("return_sequences", false)? {
            return Ok(x);
        }
        Ok(Tensor { signal: self.graph.pool(x.signal, Pool::Last)?, form: Form::Vector })
    }

    fn cell(&mut self, config: &Config, mut place: Place, x: Signal) -> Result<Signal> {
        ensure!(
            config.is_known_module(),
            "the code of its cell {} is not in the file; export the model to ONNX",
            config.class
        );
        let [f, g] = ["recurrent_activation", "activation"].map(|key| self.function(config.raw(key)));
        let cell = match config.class.trim_end_matches("Cell") {
            "SimpleRNN" => {
                let [gate] = gates(config, &mut place, false)?;
                Cell::rnn(gate, g?)
            }
            "GRU" => {
                let reset_after = config.or("reset_after", false)?;
                Cell::gru(gates(config, &mut place, reset_after)?, [f?, g?], reset_after)
            }
            "LSTM" => {
                let ([input, forget, candidate, output], g) = (gates(config, &mut place, false)?, g?);
                Cell::lstm([input, output, forget, candidate], [f?, g, g])
            }
            "StackedRNNCells" => {
                let cells = models::keyed(config.raw("cells").as_array().context("it has no cells")?)?;
                return cells.iter().try_fold(x, |x, (cell, key)| {
                    let output = self.cell(cell, place.child(&format!("cells/{key}"), cell.name)?, x)?;
                    cell.finish().map(|()| output)
                });
            }
            _ => bail!("its cell {} is not supported", config.class),
        };
        place.finish()?;
        self.graph.recurrent(x, cell)
    }
}

/// The gates in Keras's order. With `two_biases`, the recurrent product has its own.
fn gates<const N: usize>(config: &Config, place: &mut Place, two_biases: bool) -> Result<[Gate; N]> {
    let (input, recurrent) = (place.next::<Ix2>(&["kernel"])?, place.next::<Ix2>(&["recurrent_kernel"])?);
    let (width, rows) = (recurrent.nrows(), 1 + usize::from(two_biases));
    config.confirm("units", width)?;
    ensure!([input.ncols(), recurrent.ncols()] == [N * width; 2], "its weights do not fit its setting `units`");
    let mut biases = Array2::zeros((2, N * width));
    if config.or("use_bias", true)? {
        let stored = place.next::<IxDyn>(&["bias"])?.into_shape_with_order((rows, N * width));
        biases.slice_mut(s![..rows, ..]).assign(&stored.ok().context("its bias does not fit its settings")?);
    }
    Ok(std::array::from_fn(|gate| {
        let own = gate * width..(gate + 1) * width;
        let matrix = |all: &Array2<f32>| all.slice(s![.., own.clone()]).t().as_standard_layout().into_owned();
        let bias = |row: usize| biases.slice(s![row, own.clone()]).to_owned();
        Gate { input: matrix(&input), recurrent: matrix(&recurrent), input_bias: bias(0), recurrent_bias: bias(1) }
    }))
}
