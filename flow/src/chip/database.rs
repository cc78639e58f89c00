//! The pins and hard blocks in IceStorm's database of the UP5K.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};

use anyhow::{Context, Result};
use icelet_base::{Tool, tools};
use itertools::Itertools;

/// A wire or configuration bit, by its name in a tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub tile: (u32, u32),
    pub name: String,
}

impl Place {
    pub fn parse(x: &str, y: &str, name: &str) -> Result<Self> {
        Ok(Self { tile: (x.parse()?, y.parse()?), name: name.to_owned() })
    }

    /// One of the two pads of an I/O tile.
    pub fn pad(tile: (u32, u32), index: &str) -> Self {
        Self { tile, name: format!("io_{index}/PAD") }
    }
}

/// A DSP, SPRAM, oscillator or the like.
pub struct HardBlock {
    pub kind: String,
    /// Each port and parameter, a bit at a time: `A_3` is bit 3 of `A`.
    pub places: Vec<(String, Place)>,
}

impl HardBlock {
    pub fn place(&self, name: &str) -> Option<&Place> {
        self.places.iter().find(|(own, _)| own == name).map(|(_, place)| place)
    }
}

#[derive(Default)]
pub struct Database {
    /// The pad of each package's pins.
    pads: HashMap<(String, String), Place>,
    hard_blocks: Vec<HardBlock>,
    /// For each global network, the line of a configuration that feeds it from its pad or oscillator.
    global_feeds: HashMap<String, String>,
}

impl Database {
    pub fn read() -> Result<Self> {
        let find = |folder| tools::shared_file(Tool::ICEBOX_VLOG, "ICE40_CHIPDB", &format!("{folder}/chipdb-5k.txt"));
        // IceStorm installs it in the first of these, and Debian in the second.
        let path = find("icebox").or_else(|_| find("fpga-icestorm/chipdb"))?;
        let parse = || Self::parse(BufReader::new(File::open(&path)?));
        parse().with_context(|| format!("cannot read IceStorm's database {}", path.display()))
    }

    fn parse(text: impl BufRead) -> Result<Self> {
        let (mut database, mut section) = (Self::default(), Vec::new());
        for line in text.lines() {
            let line = line?;
            let words = line.split_whitespace().collect_vec();
            match (section.first().map(String::as_str), &words[..]) {
                // The routing follows, and is all but a hundredth of the file.
                (_, [".net", ..]) => break,
                (_, [heading, .., kind]) | (_, [heading @ kind]) if heading.starts_with('.') => {
                    if *heading == ".extra_cell" {
                        database.hard_blocks.push(HardBlock { kind: kind.to_string(), places: Vec::new() });
                    }
                    section = vec![heading.to_string(), kind.to_string()];
                }
                (Some(".pins"), [pin, x, y, index]) => {
                    let pad = Place::pad((x.parse()?, y.parse()?), index);
                    database.pads.insert((section[1].clone(), pin.to_string()), pad);
                }
                (Some(".extra_bits"), [name, bank, x, y]) => {
                    let network = name.replace("padin_glb_netwk.", "glb_netwk_");
                    database.global_feeds.insert(network, format!(".extra_bit {bank} {x} {y}\n"));
                }
                (Some(".extra_cell"), [port, x, y, name]) => {
                    let block = database.hard_blocks.last_mut().expect("its heading made one");
                    block.places.push((port.to_string(), Place::parse(x, y, name)?));
                }
                _ => {}
            }
        }
        Ok(database)
    }

    pub fn pad(&self, package: &str, pin: &str) -> Result<&Place> {
        let key = (package.to_lowercase(), pin.to_owned());
        self.pads.get(&key).with_context(|| format!("IceStorm's database has no pin {pin} on the {package}"))
    }

    /// The line of a configuration that joins an oscillator to its global network.
    pub fn oscillator_feed(&self, kind: &str) -> Option<&str> {
        let mut places = self.hard_blocks(kind).flat_map(|block| &block.places);
        places.find_map(|(_, place)| self.global_feeds.get(&place.name)).map(String::as_str)
    }

    pub fn hard_blocks(&self, kind: &str) -> impl Iterator<Item = &HardBlock> {
        self.hard_blocks.iter().filter(move |block| block.kind == kind)
    }
}
