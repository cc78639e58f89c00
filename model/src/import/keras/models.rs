//! Sequential and functional models.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::config::{self, Config};
use super::store::Place;
use super::{Builder, Tensor};
use crate::import::limits;

/// A layer's name, and which of its calls is meant.
type Call<'a> = (&'a str, u64);

/// A model's layers, of which there is at least one.
pub fn layers(model: &Value) -> Result<&[Value]> {
    let layers = model["config"]["layers"].as_array().or(model["config"].as_array());
    let layers = layers.filter(|layers| !layers.is_empty()).context("the model has no layers")?;
    ensure!(layers.len() <= limits::LAYERS, "the model is past the limit of {} layers", limits::LAYERS);
    Ok(layers)
}

/// Each layer with its key in an archive: its class in snake case, numbered from the second of that class on.
pub fn keyed(entries: &[Value]) -> Result<Vec<(Config<'_>, String)>> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let mut keyed = Vec::new();
    for entry in entries {
        let layer = Config::new(entry)?;
        let (count, key) = (counts.entry(layer.class).or_default(), snake_case(layer.class));
        let key = if *count == 0 { key } else { format!("{key}_{count}") };
        *count += usize::from(!layer.is_operation());
        keyed.push((layer, key));
    }
    Ok(keyed)
}

/// As Keras does it: `LSTMCell` is `lstm_cell`, and `Conv1D` is `conv1d`.
fn snake_case(class: &str) -> String {
    let letters = class.chars().collect_vec();
    let lower = |at: usize| letters.get(at).is_some_and(char::is_ascii_lowercase);
    let starts_word = |at: usize| at > 0 && letters[at].is_ascii_uppercase() && (lower(at - 1) || lower(at + 1));
    let spelt = |at: usize| starts_word(at).then_some('_').into_iter().chain([letters[at].to_ascii_lowercase()]);
    (0..letters.len()).flat_map(spelt).collect()
}

impl Builder {
    pub(super) fn model(&mut self, model: &Config, place: &Place, input: Tensor) -> Result<Tensor> {
        let layers = keyed(layers(model.entry)?)?;
        // Keras 2.13 has another name for the group of layers.
        let group = ["layers", "_layer_checkpoint_dependencies"]
            .into_iter()
            .find(|key| place.keys().iter().any(|own| own == key));
        let group = group.unwrap_or("layers");
        let mut apply = |(layer, key): &(Config, String), inputs: &[Tensor]| {
            let place = place.child(&format!("{group}/{key}"), layer.name);
            let output = place.and_then(|place| self.layer(layer, place, inputs));
            output.with_context(|| format!("layer `{}` ({})", layer.name, layer.class))
        };
        let working = layers.iter().filter(|(layer, _)| layer.class != "InputLayer");
        if model.class == "Sequential" {
            return working.into_iter().try_fold(input, |x, layer| apply(layer, &[x]));
        }

        let end = |key, what| match references(model.raw(key))?[..] {
            [only] => Ok(only),
            [_, (second, _), ..] => bail!("the model has a second {what}, `{second}`; save it with one"),
            [] => bail!("the model has no {what}"),
        };
        let (start, end) = (end("input_layers", "input")?, end("output_layers", "output")?);
        let mut pending = Vec::new();
        for layer in working {
            for (index, node) in layer.0.entry["inbound_nodes"].as_array().into_iter().flatten().enumerate() {
                let sources =
                    references(node).with_context(|| format!("layer `{}` ({})", layer.0.name, layer.0.class))?;
                pending.push((layer, index as u64, sources));
            }
        }
        ensure!(pending.len() <= limits::LAYERS, "the model is past the limit of {} layers", limits::LAYERS);
        // A nested model's calls may be numbered from one.
        let first = pending.iter().flat_map(|(.., sources)| sources.clone()).chain([end]).into_grouping_map().min();
        let mut values = HashMap::from([(start, input)]);
        while !values.contains_key(&end) {
            let ready =
                pending.iter().position(|(.., sources)| sources.iter().all(|source| values.contains_key(source)));
            let (layer, index, sources) = pending.remove(ready.context("the model's layers are not connected")?);
            let output = apply(layer, &sources.iter().map(|source| values[source]).collect_vec())?;
            values.insert((layer.0.name, index.saturating_add(*first.get(layer.0.name).unwrap_or(&0))), output);
        }
        Ok(values[&end])
    }
}

/// The tensors that a call's arguments, or a model's ends, refer to. Any other argument must be switched off.
fn references(value: &Value) -> Result<Vec<Call<'_>>> {
    let plain = |options: &Value| {
        let on = options.as_object().into_iter().flatten().find(|(_, option)| {
            !config::leaves(option).iter().all(|leaf| matches!(leaf, Value::Null | Value::Bool(false)))
        });
        on.map_or(Ok(()), |(key, _)| bail!("its argument `{key}` is not supported"))
    };
    if value["class_name"] == "__keras_tensor__" {
        return references(&value["config"]["keras_history"]);
    }
    if let Some(arguments) = value.get("args") {
        return plain(&value["kwargs"]).and_then(|()| references(arguments));
    }
    let parts = match (config::items(value).map(Vec::as_slice), value.as_object()) {
        (Some([Value::String(name), call, result, options @ ..]), _) => {
            options.iter().try_for_each(plain)?;
            ensure!(result == 0, "it reads a second result of `{name}`");
            return Ok(vec![(name, call.as_u64().context("the configuration is damaged")?)]);
        }
        (Some(items), _) => items.iter().collect_vec(),
        (None, Some(named)) => named.values().collect(),
        (None, None) => bail!("an argument that is not another layer's output is not supported"),
    };
    parts.into_iter().map(references).flatten_ok().collect()
}
