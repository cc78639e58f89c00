//! The Verilog that `icebox_vlog` prints, taken apart.

use std::collections::HashMap;

use anyhow::{Context, Result};
use itertools::Itertools;
use regex::Regex;

use super::database::Place;

/// The logic, I/O and block RAM of a chip.
#[derive(Default)]
pub struct Fabric {
    /// The module's body. Its pads are plain wires, and what they are given while not driven is left open.
    pub statements: Vec<String>,
    /// The net at each place that has one. A global network's place is in the tile (0, 0).
    nets: HashMap<Place, String>,
    /// Each pad's net, and whether the chip can drive it.
    pub pads: HashMap<String, bool>,
    /// The enable and the value of each pad that the chip can let go of.
    pub tristates: HashMap<String, (String, String)>,
    /// The PLL's cell name under `cell`, and its parameters and ports. Empty if it is off.
    pub pll: HashMap<String, String>,
}

impl Fabric {
    pub fn parse(verilog: &str) -> Result<Self> {
        let pattern = |text| Regex::new(text).expect("a valid pattern");
        let declaration = pattern(r"^(?:wire|reg) (\w+)");
        let place = pattern(r"^// \((\d+), (\d+), '(.+)'\)$");
        let tristate = pattern(r"^assign (\w+) = (\w+) \? (\w+) : 1'bz;$");
        let connection = pattern(r"^  \.(\w+)\((.*)\),?$");

        let mut lines = verilog.lines();
        let header = lines.find_map(|line| line.strip_prefix("module chip (")?.strip_suffix(");"));
        let ports = header.context("cannot understand icebox_vlog's output")?.split(", ");
        let pads = ports.filter_map(|port| port.split_once(' ')).map(|(way, pad)| (pad.to_owned(), way != "input"));
        let mut fabric = Self { pads: pads.collect(), ..Self::default() };

        let mut net = "";
        while let Some(line) = lines.next() {
            if let Some(found) = place.captures(line) {
                fabric.nets.insert(Place::parse(&found[1], &found[2], &found[3])?, net.to_owned());
            } else if let Some(found) = tristate.captures(line) {
                fabric.tristates.insert(found[1].to_owned(), (found[2].to_owned(), found[3].to_owned()));
            } else if let Some(cell) = line.strip_suffix(" #(").filter(|cell| cell.starts_with("SB_PLL40")) {
                let instance =
                    lines.by_ref().take_while(|&line| line != ");").filter_map(|line| connection.captures(line));
                fabric.pll = instance.map(|found| (found[1].to_owned(), found[2].to_owned())).collect();
                fabric.pll.insert("cell".into(), cell.to_owned());
            } else if !(line.is_empty() || ["//", "/* DSP", "endmodule"].iter().any(|start| line.starts_with(start))) {
                net = declaration.captures(line).and_then(|found| found.get(1)).map_or(net, |name| name.as_str());
                fabric.statements.push(line.to_owned());
            }
        }
        Ok(fabric)
    }

    pub fn net(&self, place: &Place) -> Option<&str> {
        let tile = if place.name.starts_with("glb_netwk_") { (0, 0) } else { place.tile };
        self.nets.get(&Place { tile, name: place.name.clone() }).map(String::as_str)
    }

    /// The net of a pad that is in use. It is not that of [`net`](Self::net) where several pads share a driver.
    pub fn pad(&self, pad: &Place) -> Option<String> {
        let index = pad.name.chars().filter(char::is_ascii_digit).join("");
        Some(format!("io_{}_{}_{index}", pad.tile.0, pad.tile.1)).filter(|net| self.pads.contains_key(net))
    }
}
