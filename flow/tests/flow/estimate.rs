use icelet_flow::measure;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::ir::Netlist;
use icelet_hdl::resources;

/// Memories of these widths, depths and kinds, each on its own ports.
pub fn memories(shapes: &[(u32, usize, bool)]) -> Netlist {
    let design = Design::new("test", "memories", "");
    let m = design.top();
    for (index, &(width, depth, writable)) in shapes.iter().enumerate() {
        let shape = Shape::unsigned(width);
        let memory = if writable { m.ram("ram", shape, depth) } else { m.memory("rom", shape, noise(width, depth)) };
        let pin = |name: &str, shape| m.pin_in(&format!("{name}{index}"), shape);
        m.pin_out(&format!("data{index}"), memory.read(true, pin("address", memory.address_shape())));
        if writable {
            memory.write(pin("write", Shape::BIT), pin("target", memory.address_shape()), pin("word", shape));
        }
    }
    design.finish().unwrap()
}

pub fn noise(width: u32, count: usize) -> impl Iterator<Item = u64> {
    (1..=count as u64).map(move |at| (at * at).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - width))
}

#[test]
fn block_rams_are_counted_exactly() {
    let netlist = memories(&[(10, 1330, false), (5, 700, false), (9, 3000, true), (17, 300, true), (24, 64, true)]);
    assert_eq!(resources::estimate(&netlist).ebr, 4 + 1 + 7 + 3 + 2);
    assert_eq!(measure::size(&netlist).unwrap().ebr, 4 + 1 + 7 + 3 + 2);
}
