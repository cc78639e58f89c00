//! Puts back the DSPs and SPRAMs.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Chip;
use super::database::HardBlock;

const OUTPUTS: [&str; 3] = ["O", "CO", "DATAOUT"];
/// Not a parameter of the SPRAM's model: without it the block is switched off.
const SPRAM_ENABLE: &str = "SPRAM_EN";

/// An instance of yosys's model for each block in use.
pub fn restore(chip: &Chip) -> Vec<String> {
    let is_read = |block: &&HardBlock| {
        block.places.iter().any(|(name, place)| OUTPUTS.contains(&bus(name).0) && chip.fabric.net(place).is_some())
    };
    let is_on =
        |block: &&HardBlock| block.place(SPRAM_ENABLE).and_then(|bit| chip.configuration.bit(bit)) == Some(true);
    let dsps = chip.database.hard_blocks("MAC16").filter(is_read).map(|block| ("SB_MAC16", block));
    let sprams = chip.database.hard_blocks("SPRAM").filter(is_on).map(|block| ("SB_SPRAM256KA", block));
    let blocks = dsps.chain(sprams).enumerate();
    blocks.flat_map(|(index, (cell, block))| instance(chip, cell, &format!("hard{index}"), block)).collect()
}

fn instance(chip: &Chip, cell: &str, instance: &str, block: &HardBlock) -> Vec<String> {
    let mut statements = Vec::new();
    let [mut parameters, mut ports] = [(); 2].map(|()| BTreeMap::<&str, BTreeMap<u32, String>>::new());
    for (name, place) in block.places.iter().filter(|(name, _)| name != SPRAM_ENABLE) {
        let (bus, bit) = bus(name);
        if let Some(value) = chip.configuration.bit(place) {
            parameters.entry(bus).or_default().insert(bit, format!("1'b{}", u8::from(value)));
            continue;
        }
        let net = match chip.fabric.net(place) {
            Some(net) => net.to_owned(),
            None if OUTPUTS.contains(&bus) => {
                statements.push(format!("wire {instance}_{name};"));
                format!("{instance}_{name}")
            }
            // An input that is not routed reads low, except a tile's clock enable.
            None => format!("1'b{}", u8::from(place.name.ends_with("/cen"))),
        };
        ports.entry(bus).or_default().insert(bit, net);
    }
    let [parameters, ports] = [parameters, ports].map(|buses| {
        buses.iter().map(|(bus, bits)| format!(".{bus}({{{}}})", bits.values().rev().join(", "))).join(", ")
    });
    let parameters = if parameters.is_empty() { parameters } else { format!("#({parameters}) ") };
    statements.push(format!("{cell} {parameters}{instance} ({ports});"));
    statements
}

/// The bus and the bit that a name such as `A_3` or `CE` stands for.
fn bus(name: &str) -> (&str, u32) {
    name.rsplit_once('_').and_then(|(bus, bit)| Some((bus, bit.parse().ok()?))).unwrap_or((name, 0))
}
