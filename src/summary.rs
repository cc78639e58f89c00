//! A model in a few lines: what `import`, `new` and `info` show.

use std::fmt::{self, Display};
use std::path::Path;

use anyhow::Result;
use icelet_model::golden::{BeatFormat, LayerError, LayerSummary};
use icelet_model::{Integer, Model, tsetlin};
use itertools::Itertools;
use serde::Serialize;

use crate::terminal::{count, table};

/// A model's layers, formats and sizes.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// As the source framework counts them; for a Tsetlin machine, what is stored.
    pub parameters: usize,
    /// The steps of a usual input.
    pub steps: usize,
    /// The multiply-accumulates for such an input.
    pub macs_per_input: u64,
    /// What the input beats mean.
    pub input: Beats,
    /// What the output beats mean.
    pub output: Beats,
    /// The layers.
    pub layers: Vec<LayerSummary>,
    /// What quantisation cost at each, on the calibration data.
    pub errors: Vec<LayerError>,
    /// The bytes of a TCN's weights and biases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rom_bytes: Option<u64>,
    /// The size of a Tsetlin machine in several codes.
    #[serde(flatten)]
    pub sizes: Option<tsetlin::Sizes>,
}

/// A model that has been written.
#[derive(Serialize)]
pub struct Made {
    model: String,
    #[serde(flatten)]
    summary: Summary,
}

/// A [`BeatFormat`], with one number where every channel has the same.
#[derive(Clone, Debug, Serialize)]
pub struct Beats {
    channels: usize,
    bits: u32,
    scale: serde_json::Value,
    zero: serde_json::Value,
}

impl Summary {
    /// Describes `model`.
    pub fn of(model: &Model) -> Self {
        let (golden, layers) = (model.golden(), model.golden().layers());
        Self {
            parameters: model
                .network
                .as_ref()
                .map_or(layers.iter().map(|layer| layer.weights).sum(), |network| network.parameters()),
            steps: model.steps(),
            macs_per_input: golden.macs(model.steps()),
            input: Beats::of(golden.input()),
            output: Beats::of(golden.output()),
            layers,
            errors: model.errors.clone(),
            rom_bytes: if let Integer::Tcn(program) = &model.integer { Some(program.rom_bytes() as u64) } else { None },
            sizes: if let Integer::Tsetlin(machine) = &model.integer {
                Some(tsetlin::Sizes::of(machine))
            } else {
                None
            },
        }
    }

    /// The table of errors against float. It is empty for a Tsetlin machine.
    pub fn error_table(&self) -> String {
        let percent = |share: f64| format!("{:.2}%", 100.0 * share);
        let row = |error: &LayerError| {
            [
                error.name.clone(),
                format!("{:.5}", error.mean_error),
                percent(error.relative_error),
                percent(error.saturated),
            ]
        };
        let rows = table(Some(["layer", "mean error", "relative RMS", "saturated"]), self.errors.iter().map(row));
        if self.errors.is_empty() { String::new() } else { format!("Against float, on the calibration data:\n{rows}") }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = |layer: &LayerSummary| {
            [layer.name.clone(), layer.kind.clone(), count(layer.weights), layer.formats.clone()]
        };
        f.write_str(&table(Some(["layer", "kind", "weights", "formats"]), self.layers.iter().map(row)))?;
        let work = format!(
            "{} parameters; {} MACs for {} steps",
            count(self.parameters),
            count(self.macs_per_input),
            self.steps
        );
        let size = self.sizes.is_none().then(|| ["size".into(), work]);
        let streams = [["input".into(), self.input.to_string()], ["output".into(), self.output.to_string()]];
        let sizes = self
            .sizes
            .iter()
            .flat_map(|sizes| sizes.rows())
            .map(|(code, bytes)| [code.into(), format!("{} bytes", count(bytes))]);
        let rom = self.rom_bytes.map(|bytes| ["ROM".into(), format!("{} bytes", count(bytes))]);
        write!(f, "\n{}", table(None, size.into_iter().chain(rom).chain(streams).chain(sizes)))
    }
}

impl Made {
    /// Writes `model` to `path`.
    pub fn save(model: &Model, path: &Path) -> Result<Self> {
        model.save(path)?;
        Ok(Self { model: path.display().to_string(), summary: Summary::of(model) })
    }
}

impl Display for Made {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Wrote {}\n{}\n{}", self.model, self.summary, self.summary.error_table())
    }
}

impl Beats {
    fn of(format: &BeatFormat) -> Self {
        fn one_or_each<T: Serialize + PartialEq>(values: &[T]) -> serde_json::Value {
            if values.iter().all_equal() { serde_json::json!(values[0]) } else { serde_json::json!(values) }
        }
        Self {
            channels: format.channels(),
            bits: format.bits,
            scale: one_or_each(&format.scale),
            zero: one_or_each(&format.zero),
        }
    }
}

impl Display for Beats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} beats a step, of {} bits", self.channels, self.bits)?;
        match (self.scale.as_f64(), self.zero.as_i64()) {
            (Some(1.0), Some(0)) => Ok(()),
            (Some(scale), Some(0)) => write!(f, "; real = {} x value", scale as f32),
            (Some(scale), Some(zero)) => write!(f, "; real = {} x (value - {zero})", scale as f32),
            _ => write!(f, "; each channel has its own scale and zero (see --json)"),
        }
    }
}
