//! A layer's configuration. It notes which settings were read, so that none can be ignored.

use std::cell::RefCell;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

/// The settings that do not change what a trained layer computes.
const INERT: &str = "name trainable dtype autocast seed dropout recurrent_dropout dropout_rate noise_shape momentum \
    renorm_momentum unroll implementation use_cudnn synchronized zero_output_for_mask unit_forget_bias \
    batch_input_shape input_shape input_dim input_length";
/// The endings of others like them.
const INERT_ENDINGS: [&str; 3] = ["_initializer", "_regularizer", "_constraint"];

pub struct Config<'a> {
    pub class: &'a str,
    pub name: &'a str,
    /// The whole entry, with how the layer is connected.
    pub entry: &'a Value,
    read: RefCell<Vec<&'static str>>,
}

impl<'a> Config<'a> {
    pub fn new(entry: &'a Value) -> Result<Self> {
        let class = entry["class_name"].as_str().context("the configuration has a layer of no class")?;
        let name = entry["config"]["name"].as_str().or(entry["name"].as_str()).unwrap_or(class);
        Ok(Self { class, name, entry, read: RefCell::default() })
    }

    /// Whether the class is Keras's or keras-tcn's, and not the user's own of the same name.
    pub fn is_known_module(&self) -> bool {
        let package = self.entry["module"].as_str().and_then(|module| module.split('.').next());
        package.is_none_or(|package| ["keras", "tf_keras", "tcn"].contains(&package))
    }

    /// Whether it is one of `keras.ops`, which is listed with the layers but has no place for weights.
    pub fn is_operation(&self) -> bool {
        self.entry["module"].as_str().is_some_and(|module| module.contains(".ops"))
    }

    pub fn raw(&self, key: &'static str) -> &'a Value {
        self.read.borrow_mut().push(key);
        &self.entry["config"][key]
    }

    pub fn optional<T: Deserialize<'a>>(&self, key: &'static str) -> Result<Option<T>> {
        Option::deserialize(self.raw(key)).ok().with_context(|| self.unsupported(key))
    }

    pub fn get<T: Deserialize<'a>>(&self, key: &'static str) -> Result<T> {
        self.optional(key)?.with_context(|| format!("its setting `{key}` is missing"))
    }

    pub fn or<T: Deserialize<'a>>(&self, key: &'static str, default: T) -> Result<T> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    /// A setting that is one value or a list of them. Empty if it is not set.
    pub fn list<T: Deserialize<'a>>(&self, key: &'static str) -> Result<Vec<T>> {
        let values = leaves(self.raw(key)).into_iter().filter(|value| !value.is_null());
        values.map(T::deserialize).try_collect().ok().with_context(|| self.unsupported(key))
    }

    /// A setting that is one value, perhaps in a list.
    pub fn single<T: Deserialize<'a>>(&self, key: &'static str, default: T) -> Result<T> {
        Ok(self.list(key)?.into_iter().at_most_one().ok().with_context(|| self.unsupported(key))?.unwrap_or(default))
    }

    /// Accepts a setting only at the value that the layer's weights imply.
    pub fn confirm(&self, key: &'static str, implied: usize) -> Result<()> {
        ensure!(self.single(key, implied)? == implied, "its weights do not fit its setting `{key}`");
        Ok(())
    }

    pub fn unsupported(&self, key: &str) -> String {
        format!("its setting `{key}` = {:.60} is not supported", self.entry["config"][key].to_string())
    }

    /// Refuses any setting that is switched on and that nothing has read.
    pub fn finish(&self) -> Result<()> {
        for (key, value) in self.entry["config"].as_object().into_iter().flatten() {
            let off = matches!(value, Value::Null | Value::Bool(false));
            let inert = INERT.split(' ').contains(key.as_str()) || INERT_ENDINGS.iter().any(|end| key.ends_with(end));
            if !(off || inert || self.read.borrow().contains(&key.as_str())) {
                bail!(self.unsupported(key));
            }
        }
        Ok(())
    }
}

/// The values in nested lists and tuples, or the value itself.
pub fn leaves(value: &Value) -> Vec<&Value> {
    match items(value) {
        Some(items) => items.iter().flat_map(leaves).collect(),
        None => vec![value],
    }
}

/// The items of a list, however Keras wrote it.
pub fn items(value: &Value) -> Option<&Vec<Value>> {
    match value["class_name"].as_str() {
        Some("__tuple__") => value["items"].as_array().or(value["config"].as_array()),
        Some("__numpy__") => value["config"]["value"].as_array(),
        _ => value.as_array(),
    }
}
