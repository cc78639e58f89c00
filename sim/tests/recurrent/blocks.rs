//! The multipliers against arithmetic, and the primitives' models against yosys's `cells_sim.v`.

use icelet_hdl::blocks::{booth, dsp, spram};
use icelet_hdl::build::{Design, Shape};
use icelet_model::fixed;
use icelet_sim::{Sim, Simulator, Sources, Verilator, lint};
use rand::Rng;

use crate::networks::Maker;

/// Checks the pins `product` = `a` × `b`, `latency` cycles later, on every pair of extremes and then at random.
fn multiplies(simulator: &mut dyn Simulator, product: &str, latency: u32) {
    let [a, b, product] = ["a", "b", product].map(|name| simulator.pin(name).unwrap());
    let mut random = Maker::new(1).0;
    let mut values = |bits| {
        let (least, most) = fixed::range(bits);
        [least, most, -1, 0].into_iter().chain((0..12).map(|_| random.random_range(least..=most))).collect::<Vec<_>>()
    };
    let pairs: Vec<_> = itertools::iproduct!(values(a.width), values(b.width)).collect();
    for (cycle, &(x, y)) in pairs.iter().enumerate() {
        if let Some((x, y)) = cycle.checked_sub(latency as usize).map(|earlier| pairs[earlier]) {
            assert_eq!(simulator.get_signed(product), x * y, "{x} x {y} at {} x {} bits", a.width, b.width);
        }
        simulator.set(a, x as u64);
        simulator.set(b, y as u64);
        simulator.tick().unwrap();
    }
}

#[test]
fn booth_multiplies_at_every_width() {
    for (a, b) in itertools::iproduct!(1..=20, [1, 2, 5, 12, 16]) {
        let design = Design::new("test", "top", "");
        let m = design.top();
        m.pin_out("y", booth::multiply(m, "booth", m.pin_in("a", Shape::signed(a)), m.pin_in("b", Shape::signed(b))));
        multiplies(&mut Sim::new(&design.finish().unwrap()), "y", booth::latency(a));
    }
}

#[test]
fn the_primitives_behave_as_yosys_models_them() {
    let design = Design::new("test", "top", "");
    let m = design.top();
    let (a, b) = (m.pin_in("a", Shape::signed(16)), m.pin_in("b", Shape::signed(16)));
    m.pin_out("by_dsp", dsp::multiply(m, "dsp", a, b));
    m.pin_out("by_booth", booth::multiply(m, "booth", a, b));
    let [enable, write] = ["enable", "write"].map(|name| m.pin_in(name, Shape::BIT));
    m.pin_out("word", spram::spram(m, "spram", enable, write, a.bits(..14), b));
    let netlist = design.finish().unwrap();
    let sources = Sources::of(&netlist);
    lint(&sources).unwrap();

    for simulator in [&mut Sim::new(&netlist) as &mut dyn Simulator, &mut Verilator::new(&sources).unwrap()] {
        multiplies(simulator, "by_dsp", dsp::LATENCY);
        multiplies(simulator, "by_booth", booth::latency(16));

        let pins = ["enable", "write", "a", "b"].map(|name| simulator.pin(name).unwrap());
        let word = simulator.pin("word").unwrap();
        let mut access = |values: [u64; 4]| {
            pins.into_iter().zip(values).for_each(|(pin, value)| simulator.set(pin, value));
            simulator.tick().unwrap();
            simulator.get(word)
        };
        let words = [(0, 0x8421), (1, 0xffff), (8192, 0x1248), (16_383, 7)];
        for (address, data) in words {
            access([1, 1, address, data]);
            access([0, 1, address, 0]);
        }
        for (address, data) in words {
            assert_eq!([access([1, 0, address, 0]), access([0, 0, 5, 0])], [data; 2]);
        }
    }
}
