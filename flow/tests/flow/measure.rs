use icelet_flow::measure;
use icelet_hdl::build::{Design, Shape};
use icelet_hdl::ir::Netlist;

/// Sums the words of a table in an accumulator of `width` bits.
fn summer(width: u32) -> Netlist {
    let design = Design::new("test", "summer", "");
    let m = design.top();
    let table = m.memory("table", Shape::unsigned(16), (0..256).map(|word| word * 40_503 % 65_536));
    let sum = m.reg("sum", Shape::unsigned(width));
    sum.next(sum.wrapping_add(table.read(true, m.pin_in("address", Shape::unsigned(8)))));
    m.pin_out("total", sum);
    design.finish().unwrap()
}

#[test]
fn an_accumulator_takes_a_cell_a_bit() {
    let used = measure::size(&summer(64)).unwrap();
    assert!((64..70).contains(&used.logic_cells), "{used:?}");
    assert_eq!((used.ebr, used.spram, used.dsp), (1, 0, 0));
}

#[test]
fn the_critical_path_of_a_wide_accumulator_is_its_carry_chain() {
    let timing = &measure::timing(&summer(96), [1]).unwrap()[0];
    assert!((15.0..35.0).contains(&timing.fmax_mhz), "{timing:?}");
    assert!(timing.critical_path.len() > 90);
    let delay: f64 = timing.critical_path.iter().map(|hop| hop.logic_ns + hop.routing_ns).sum();
    assert!((1000.0 / delay - timing.routed_mhz).abs() < 0.1);
}
