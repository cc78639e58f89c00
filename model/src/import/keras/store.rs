//! Where Keras keeps a model's configuration and weights.
//!
//! A `.keras` file is a zip archive whose HDF5 file has a group for each layer, with numbered variables. An `.h5` file
//! lists each outermost layer's variables by name.

use std::cell::Cell;
use std::io::{Cursor, Read};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use hdf5_pure::{AttrValue, File, Layout};
use itertools::Itertools;
use ndarray::{Array, ArrayD, Dimension};
use serde_json::Value;
use zip::ZipArchive;

use crate::import::limits;

const DAMAGED: &str = "it is cut short or damaged; save the model again";

pub struct Store {
    pub config: Value,
    /// Keras 3 saved it. Earlier versions define the hard sigmoid otherwise.
    pub is_keras_3: bool,
    file: File,
    is_archive: bool,
}

impl Store {
    /// Entries are only ever read into memory, so their names lead nowhere.
    pub fn of_archive(bytes: &[u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).context(DAMAGED)?;
        let mut entry = |name: &str, limit: u64| -> Result<Vec<u8>> {
            let entry =
                archive.by_name(name).with_context(|| format!("it is no Keras model: cannot read `{name}` in it"))?;
            let mut bytes = Vec::new();
            entry.take(limit + 1).read_to_end(&mut bytes).context(DAMAGED)?;
            ensure!(bytes.len() as u64 <= limit, "its `{name}` is past the limit of {} MiB", limit >> 20);
            Ok(bytes)
        };
        let config = json(&entry("config.json", limits::CONFIG_BYTES)?)?;
        let metadata = json(&entry("metadata.json", limits::CONFIG_BYTES)?)?;
        let file = File::from_bytes(entry("model.weights.h5", limits::FILE_BYTES)?).context(DAMAGED)?;
        Ok(Self { config, is_keras_3: is_keras_3(metadata["keras_version"].as_str())?, file, is_archive: true })
    }

    pub fn of_hdf5(bytes: &[u8]) -> Result<Self> {
        let file = File::from_bytes(bytes.to_vec()).context(DAMAGED)?;
        let attributes = file.root().attrs().context(DAMAGED)?;
        let text = |name: &str| attributes.get(name).and_then(AttrValue::as_str);
        let config = text("model_config").context("it holds weights but no model; save it with `model.save`")?;
        Ok(Self {
            config: json(config.as_bytes())?,
            is_keras_3: is_keras_3(text("keras_version"))?,
            file,
            is_archive: false,
        })
    }

    /// Where the model's own layers are.
    pub fn root(&self) -> Place<'_> {
        Place { store: self, group: String::new(), listed: None, scopes: Vec::new(), taken: 0 }
    }

    fn read(&self, path: &str) -> Result<ArrayD<f32>> {
        let dataset = self.file.dataset(path)?;
        let shape = dataset.shape()?.into_iter().map(|length| length as usize).collect_vec();
        let values = limits::tensor_size(&shape)? as u64;
        let plain = match dataset.layout()? {
            Layout::Contiguous { address: Some(_), size } | Layout::Compact { size } => size >= values,
            _ => false,
        };
        ensure!(plain, "it is not stored plainly within the file, as Keras stores it");
        Ok(ArrayD::from_shape_vec(shape, dataset.read_f32()?)?)
    }
}

fn json(text: &[u8]) -> Result<Value> {
    let limit = limits::CONFIG_BYTES;
    ensure!(text.len() as u64 <= limit, "its configuration is past the limit of {} MiB", limit >> 20);
    serde_json::from_slice(text).context("its configuration cannot be read")
}

fn is_keras_3(version: Option<&str>) -> Result<bool> {
    let major = version.and_then(|version| version.split('.').next()).context("it names no Keras version")?;
    ensure!(["2", "3"].contains(&major), "Keras {major} is not supported; save the model with Keras 2 or 3");
    Ok(major == "3")
}

/// A variable's path in an `.h5` file, and whether it has been read.
type Listed = (String, Cell<bool>);

/// One layer's variables.
pub struct Place<'a> {
    store: &'a Store,
    group: String,
    /// In an `.h5` file: the variables of the outermost layer.
    listed: Option<Rc<[Listed]>>,
    /// The names of the layers within that one which lead here.
    scopes: Vec<String>,
    taken: usize,
}

impl<'a> Place<'a> {
    /// The place of a layer within this one: `key` in an archive, and `name` in an `.h5` file.
    pub fn child(&self, key: &str, name: &str) -> Result<Place<'a>> {
        let mut child = Place {
            store: self.store,
            group: self.group.clone(),
            listed: self.listed.clone(),
            scopes: self.scopes.clone(),
            taken: 0,
        };
        if self.store.is_archive {
            child.group = format!("{}/{key}", self.group);
        } else if self.listed.is_some() {
            child.scopes.push(name.into());
        } else {
            child.group = format!("model_weights/{name}");
            let attributes = self.store.file.group(&child.group).and_then(|group| group.attrs());
            let attributes = attributes.context("its weights are missing")?;
            let names = attributes.get("weight_names").and_then(AttrValue::as_strings).unwrap_or_default();
            ensure!(names.len() <= limits::LAYERS, "it is past the limit of {} variables", limits::LAYERS);
            child.listed = Some(names.iter().map(|name| (name.clone(), Cell::new(false))).collect());
        }
        Ok(child)
    }

    /// The keys of the groups here.
    pub fn keys(&self) -> Vec<String> {
        self.store.file.group(&format!("{}/", self.group)).and_then(|group| group.groups()).unwrap_or_default()
    }

    /// The layer's next variable, which has one of `names`.
    pub fn next<D: Dimension>(&mut self, names: &[&str]) -> Result<Array<f32, D>> {
        let variable = |what: &str| format!("its `{}` {what}", names[0]);
        let path = self.path(names).with_context(|| variable("is missing"))?;
        self.taken += 1;
        let array = self.store.read(&format!("{}/{path}", self.group)).with_context(|| variable("cannot be read"))?;
        array.into_dimensionality().ok().with_context(|| variable("has the wrong number of axes"))
    }

    /// In an `.h5` file, a variable's path names the layers around it where Keras knew them; else their order decides.
    fn path(&self, names: &[&str]) -> Option<String> {
        let Some(listed) = &self.listed else { return Some(format!("vars/{}", self.taken)) };
        let named = listed
            .iter()
            .filter(|(path, _)| names.contains(&path.trim_end_matches(":0").rsplit('/').next().unwrap_or("")));
        let scopes_in =
            |path: &str| self.scopes.iter().filter(|scope| path.split('/').contains(scope.as_str())).count();
        let (path, read) = named.min_by_key(|(path, read)| (std::cmp::Reverse(scopes_in(path)), read.get()))?;
        read.set(true);
        Some(path.clone())
    }

    /// Refuses variables that nothing has read, such as a quantised layer's scales.
    pub fn finish(self) -> Result<()> {
        let all_read = match &self.listed {
            Some(listed) => !self.scopes.is_empty() || listed.iter().all(|(_, read)| read.get()),
            None => self.store.file.dataset(&format!("{}/vars/{}", self.group, self.taken)).is_err(),
        };
        ensure!(all_read, "it has more weights than its kind of layer has in float32");
        Ok(())
    }
}
