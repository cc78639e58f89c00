//! A bitstream in IceStorm's text form.

use std::collections::HashMap;

use anyhow::{Context, Result};
use icelet_base::fail;
use itertools::Itertools;

use super::database::Place;

/// What a block RAM holds at power-up, as 256 words of 16 bits.
pub type BlockRam = Vec<u16>;

#[derive(Default)]
pub struct Configuration {
    /// Each tile's rows of `0` and `1`.
    tiles: HashMap<(u32, u32), Vec<String>>,
    pub block_rams: Vec<BlockRam>,
}

impl Configuration {
    pub fn parse(text: &str) -> Result<Self> {
        let mut configuration = Self::default();
        for section in text.split("\n.") {
            let mut lines = section.lines();
            match lines.next().unwrap_or_default().split_whitespace().collect_vec()[..] {
                ["device", device] if device != "5k" => fail!("the bitstream is for an iCE40 {device}, not a UP5K"),
                ["ram_data", ..] => configuration.block_rams.push(lines.flat_map(words).try_collect()?),
                [kind, x, y] if kind.ends_with("_tile") => {
                    configuration.tiles.insert((x.parse()?, y.parse()?), lines.map(String::from).collect());
                }
                _ => {}
            }
        }
        Ok(configuration)
    }

    /// The value of a hard block's configuration bit. `None` if the place is a wire.
    pub fn bit(&self, place: &Place) -> Option<bool> {
        let index: usize = place.name.strip_prefix("CBIT_")?.parse().ok()?;
        Some(self.tiles.get(&place.tile)?.get(index ^ 1)?.as_bytes().get(7) == Some(&b'1'))
    }
}

/// The words of a row of hexadecimal digits, which has the first word last.
fn words(row: &str) -> impl Iterator<Item = Result<u16>> {
    let word = |digits| u16::from_str_radix(&String::from_utf8_lossy(digits), 16).context("bad block RAM contents");
    row.trim().as_bytes().rchunks(4).map(word)
}
