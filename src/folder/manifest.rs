//! The record, kept in a generated folder, of which files are icelet's and how it left them.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use icelet_base::files;
use icelet_model::Model;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Folder, REPORT, options, products};
use crate::options::hardware::Hardware;
use crate::templates::short_fingerprint;
use crate::terminal::Terminal;

pub const FILE: &str = "icelet-manifest.json";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    /// The [`digest`] of each generated file.
    pub generated: BTreeMap<String, String>,
    /// What a build may add. It is out of date as soon as a generated file changes.
    pub products: Vec<String>,
    #[serde(flatten)]
    origin: Origin,
}

/// How a folder was made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origin {
    /// The hardware options that were given.
    pub options: Vec<String>,
    /// The model's fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// What `build` kept the clock below, because timing failed above it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_limit_hz: Option<f64>,
}

impl Manifest {
    pub fn of(folder: &Folder) -> Self {
        Self {
            generated: folder.files.iter().map(|(path, contents)| (path.clone(), digest(contents))).collect(),
            products: products(&folder.recipe),
            origin: folder.origin.clone(),
        }
    }

    /// The manifest in `directory`. One that is missing or damaged claims no file, so nothing is replaced on its word.
    pub fn read(directory: &Path) -> Self {
        let bytes = files::read(&directory.join(FILE), 1 << 20).unwrap_or_default();
        let is_inside = |path: &String| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let is_sound = |manifest: &Self| {
            manifest.generated.keys().all(is_inside)
                && manifest
                    .products
                    .iter()
                    .all(|path| is_inside(path) && (path.starts_with("build/") || path == REPORT))
        };
        serde_json::from_slice(&bytes).ok().filter(is_sound).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest serialises") + "\n"
    }
}

impl Origin {
    /// That of the folder in `directory`.
    pub fn of(directory: &Path) -> Self {
        Manifest::read(directory).origin
    }

    /// The options that were `typed`, or the folder's own if none were.
    pub fn hardware(&self, typed: &Hardware) -> Hardware {
        options::parse(&self.options).filter(|_| options::words(typed).is_empty()).unwrap_or_else(|| typed.clone())
    }

    /// The same, with a remark where the folder's options are taken over or replaced.
    pub fn renewed(&self, typed: &Hardware, terminal: &Terminal) -> Hardware {
        let (own, hardware) = (self.options.join(" "), self.hardware(typed));
        if !self.options.is_empty() && self.options != options::words(typed) {
            let fate = if self.options == options::words(&hardware) { "keeping" } else { "replacing" };
            terminal.remark(format!("{fate} the options that the folder was made with: {own}"));
        }
        hardware
    }

    /// A sentence to add to a failure, if the folder was made from another model or with other options.
    pub fn difference(&self, model: &Model, hardware: &Hardware) -> Option<String> {
        if self.model.as_ref().is_some_and(|own| *own != short_fingerprint(model)) {
            return Some("The folder was made from another model; generate it again".into());
        }
        let own = if self.options.is_empty() { "no hardware options".into() } else { self.options.join(" ") };
        (self.options != options::words(hardware)).then(|| format!("The folder was made with {own}"))
    }
}

/// The SHA-256 of a file. Text is taken with Unix line ends, since version control may have changed those.
pub fn digest(contents: &[u8]) -> String {
    let text = std::str::from_utf8(contents).map(|text| text.replace("\r\n", "\n"));
    format!("{:x}", Sha256::digest(text.as_ref().map_or(contents, String::as_bytes)))
}
