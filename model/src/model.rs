//! A whole model, and the way between a user's arrays and the beats that hardware takes.

use anyhow::{Context, Result, ensure};
use icelet_base::Progress;
use itertools::Itertools;
use ndarray::{Array1, Array3, ArrayD, ArrayViewD, Axis};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::data::Names;
use crate::float::Network;
use crate::golden::LayerError;
use crate::{Golden, fixed, recurrent, tcn, tsetlin};

/// How many inputs a thread takes at a time.
pub(crate) const CHUNK: usize = 256;

/// What an `.icelet` file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    /// What the hardware computes.
    pub integer: Integer,
    /// The unquantised network. A Tsetlin machine has none.
    pub network: Option<Network>,
    /// What quantisation cost at each layer, on the calibration data.
    pub errors: Vec<LayerError>,
    /// The names of its channels and labels, and how its recordings are read.
    pub names: Names,
}

/// The kinds of integer model.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Integer {
    /// An RNN, GRU or LSTM network.
    Recurrent(recurrent::Program),
    /// A temporal convolutional network.
    Tcn(tcn::Program),
    /// A Tsetlin machine.
    Tsetlin(tsetlin::Machine),
}

/// A model's answers, one for each input along the first axis.
#[derive(Clone, Debug, PartialEq)]
pub enum Outputs {
    /// In the shape and units of the source framework.
    Reals(ArrayD<f32>),
    /// A Tsetlin machine's winners.
    Classes(Array1<i64>),
}

impl From<tsetlin::Machine> for Model {
    fn from(machine: tsetlin::Machine) -> Self {
        Self { integer: Integer::Tsetlin(machine), network: None, errors: Vec::new(), names: Names::default() }
    }
}

impl Model {
    /// The widths of a weight and of an activation. A Tsetlin machine has neither.
    pub fn widths(&self) -> Option<(u32, u32)> {
        match &self.integer {
            Integer::Recurrent(program) => Some((program.options.weight_bits, program.options.act_bits)),
            Integer::Tcn(program) => Some((program.options.weight_bits, program.options.act_bits)),
            Integer::Tsetlin(_) => None,
        }
    }

    /// The integer arithmetic that the hardware must match.
    pub fn golden(&self) -> &dyn Golden {
        match &self.integer {
            Integer::Recurrent(program) => program,
            Integer::Tcn(program) => program,
            Integer::Tsetlin(machine) => machine,
        }
    }

    /// The steps in an input as the model was trained. A sequence model takes any other number too.
    pub fn steps(&self) -> usize {
        self.network.as_ref().map_or(1, |network| network.steps)
    }

    /// The input beats for data that has one input per row of its first axis, in the source model's layout.
    pub fn encode(&self, data: ArrayViewD<f32>) -> Result<Vec<Vec<i64>>> {
        if let Integer::Tsetlin(machine) = &self.integer {
            return machine.encode(data);
        }
        let sequences = self.float_network()?.sequences(data)?;
        let (sequences, beats) = (sequences.as_standard_layout(), sequences.len() / sequences.dim().0);
        let inputs = sequences.as_slice().expect("a standard layout").par_chunks(beats);
        Ok(inputs.with_min_len(CHUNK).map(self.golden().input().encoder(beats)).collect())
    }

    /// The golden model's answers. It is [`encode`](Self::encode), [`infer_with`](Self::infer_with) and
    /// [`decode`](Self::decode), but holds only a part of the beats at a time.
    pub fn answer(&self, data: ArrayViewD<f32>, progress: &dyn Progress) -> Result<Outputs> {
        let Some(network) = &self.network else { return self.decode(&self.infer_with(&self.encode(data)?, progress)) };
        network.sequences(data.view())?;
        let parts = data.axis_chunks_iter(Axis(0), CHUNK * rayon::current_num_threads());
        let beats = parts.map(|part| Ok(self.infer_with(&self.encode(part)?, progress)));
        self.decode(&beats.flatten_ok().collect::<Result<Vec<_>>>()?)
    }

    /// The golden model's output beats for each input.
    pub fn infer(&self, inputs: &[Vec<i64>]) -> Vec<Vec<i64>> {
        self.infer_with(inputs, &())
    }

    /// Like [`infer`](Self::infer). `progress` advances by inputs.
    pub fn infer_with(&self, inputs: &[Vec<i64>], progress: &dyn Progress) -> Vec<Vec<i64>> {
        let infer = |chunk: &[Vec<i64>]| {
            let outputs = self.golden().infer_many(chunk);
            progress.advance(chunk.len() as u64);
            outputs
        };
        inputs
            .par_chunks(inputs.len().div_ceil(rayon::current_num_threads()).clamp(1, CHUNK))
            .flat_map_iter(infer)
            .collect()
    }

    /// The answers that the output beats of equally long inputs stand for.
    pub fn decode(&self, outputs: &[Vec<i64>]) -> Result<Outputs> {
        if let Integer::Tsetlin(_) = self.integer {
            return Ok(Outputs::Classes(outputs.iter().map(|beats| tsetlin::Machine::class_of(beats)).collect()));
        }
        let format = self.golden().output();
        let shape = (outputs.len(), outputs.first().map_or(0, Vec::len) / format.channels(), format.channels());
        let reals = Array3::from_shape_vec(shape, outputs.iter().flat_map(|beats| format.decode(beats)).collect());
        Ok(Outputs::Reals(self.float_network()?.present(reals.context("the answers are not all the same length")?)?))
    }

    /// The unquantised network's answers.
    pub fn infer_float(&self, data: ArrayViewD<f32>) -> Result<Outputs> {
        Ok(Outputs::Reals(self.float_network()?.infer(data)?))
    }

    /// Seeded inputs of `steps` steps for checks that have no data: from small values to ones beyond the input range.
    pub fn test_inputs(&self, count: usize, steps: usize, seed: u64) -> Vec<Vec<i64>> {
        if let Integer::Tsetlin(machine) = &self.integer {
            return machine.test_inputs(count, seed);
        }
        let (format, mut random) = (self.golden().input(), ChaCha8Rng::seed_from_u64(seed));
        let input = |index: usize| {
            let bits = [format.bits - 1, format.bits, format.bits.saturating_sub(3), format.bits + 1][index % 4];
            let (least, most) = fixed::range(bits.clamp(1, format.beat_bits()));
            (0..steps * format.channels()).map(|_| random.random_range(least..=most)).collect()
        };
        (0..count).map(input).collect()
    }

    /// Refuses a model whose parts disagree.
    pub fn check(&self) -> Result<()> {
        let golden = self.golden();
        golden.input().check().and_then(|()| golden.output().check()).and_then(|()| golden.check())?;
        let kinds = (&self.integer, self.network.as_ref().map(Network::is_recurrent));
        ensure!(
            matches!(
                kinds,
                (Integer::Recurrent(_), Some(true)) | (Integer::Tcn(_), Some(false)) | (Integer::Tsetlin(_), None)
            ),
            "its float and integer models differ in kind"
        );
        let Some(network) = &self.network else { return Ok(()) };
        network.check()?;
        let widths = network.widths()?;
        let ends = [widths[0], widths[widths.len() - 1]];
        ensure!(
            ends == [golden.input().channels(), golden.output().channels()],
            "its float and integer models differ in shape"
        );
        let output_values =
            network.layout.output_shape.iter().flatten().try_fold(1usize, |values, &size| values.checked_mul(size));
        ensure!(network.layout.output_shape.is_none() || output_values == Some(ends[1]), "its output shape is wrong");
        ensure!((1..=MAX_STEPS).contains(&network.steps), "it has {} steps", network.steps);
        Ok(())
    }

    fn float_network(&self) -> Result<&Network> {
        self.network.as_ref().context("a Tsetlin machine has no float network; use the golden engine")
    }
}

/// The longest sequence that a model may name as its usual one.
const MAX_STEPS: usize = 1 << 24;
