//! The size and speed of a bare netlist, with no board around it.

use anyhow::Result;
use icelet_base::files::Scratch;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::device::Resources;
use icelet_hdl::ir::{Direction, Netlist};
use icelet_hdl::verilog;

use crate::implement;
use crate::recipe::Recipe;
use crate::report::Timing;

/// What `netlist` packs into, whether or not a chip has that much.
pub fn size(netlist: &Netlist) -> Result<Resources> {
    let (folder, recipe) = lay_out(netlist)?;
    implement::size(&recipe, folder.path())
}

/// How fast `netlist` runs on a UP5K with a register on each port, for each of the placer's `seeds`.
pub fn timing(netlist: &Netlist, seeds: impl IntoIterator<Item = u32>) -> Result<Vec<Timing>> {
    let (folder, recipe) = lay_out(&on_two_pins(netlist)?)?;
    implement::size(&recipe, folder.path())?;
    seeds.into_iter().map(|seed| implement::route_once(&recipe, folder.path(), seed, &())).collect()
}

fn lay_out(netlist: &Netlist) -> Result<(Scratch, Recipe)> {
    let sources: Vec<_> = verilog::print(netlist).into_iter().map(|file| (file.name, file.text)).collect();
    Recipe::bare(&netlist.top().module, &sources)
}

/// A package has too few pins for a core's ports, so the inputs are shifted in and the outputs folded into a signature.
fn on_two_pins(netlist: &Netlist) -> Result<Netlist> {
    let design = Design::new("timing", "harness", "Keeps every port of a design in use through two pins.");
    let m = design.top();
    let inside = m.instantiate("design", netlist);
    let mut shifted = m.pin_in("serial_in", Shape::BIT);
    let mut outputs = Vec::new();
    for port in &netlist.top().ports {
        let shape = netlist[port.inner].shape;
        if port.direction == Direction::Output {
            let output = m.delay(&port.name, inside.output(&port.name));
            outputs.extend((0..shape.width).map(|bit| output.bit(bit)));
        } else {
            let input = m.reg(&port.name, Shape::unsigned(shape.width));
            input.next(m.concat([shifted, input]).bits(..shape.width));
            shifted = input.msb();
            inside.connect(&port.name, if shape.signed { input.as_signed() } else { input });
        }
    }
    m.pin_out("signature", outputs.into_iter().fold(shifted, |folded, bit| m.delay("folded", folded ^ bit)));
    design.finish()
}
