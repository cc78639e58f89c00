//! Joins the chip's pads, found by their pin numbers, to ports named as a board design's top names them.

use anyhow::Result;
use icelet_base::fail;
use icelet_hdl::board::{Pad, PadKind, Plan, pads};

use super::{Chip, Part};

pub fn connect(chip: &Chip, plan: &Plan) -> Result<Part> {
    let Part { mut ports, mut statements } = Part::default();
    let mut strangers = chip.fabric.pads.clone();
    for &Pad { name, ref pin, kind, .. } in &plan.pads {
        let net = chip.fabric.pad(chip.database.pad(&plan.board.package.to_string(), pin.as_str())?);
        let driven = net.as_ref().and_then(|net| strangers.remove(net)).unwrap_or(false);
        if driven == matches!(kind, PadKind::Clock | PadKind::Input) {
            fail!("the bitstream {} pin {pin}, which is {name}", if driven { "drives" } else { "does not drive" });
        }
        let (enable, value) = match &net {
            Some(net) => chip.fabric.tristates.get(net).map_or(("1'b1", &**net), |(enable, value)| (enable, value)),
            None => ("1'b0", "1'b0"),
        };
        let mut output = |port: &str, value: &str| {
            ports.push(format!("output {port}"));
            statements.push(format!("assign {port} = {value};"));
        };
        match kind {
            PadKind::Clock | PadKind::Input => {}
            PadKind::Output => output(name, &format!("{enable} & {value}")),
            PadKind::Tristate | PadKind::TwoWay => {
                output(&pads::output(name), value);
                output(&pads::enable(name), enable);
            }
        }
        let (input, level) = match kind {
            PadKind::Input => (name.to_owned(), name.to_owned()),
            PadKind::TwoWay => (pads::input(name), format!("{enable} ? {value} : {}", pads::input(name))),
            _ => continue,
        };
        ports.push(format!("input {input}"));
        statements.extend(net.iter().map(|net| format!("assign {net} = {level};")));
    }
    if let Some(stranger) = strangers.iter().filter(|(_, driven)| **driven).map(|(pad, _)| pad).min() {
        fail!("the bitstream drives the pad {stranger}, which the design does not use");
    }
    Ok(Part { ports, statements })
}
