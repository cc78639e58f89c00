//! Mitchell's multiplier, in hardware and in the golden model, against his definition.

use icelet_hdl::blocks::mitchell;
use icelet_hdl::build::{Design, Shape};
use icelet_model::fixed;
use icelet_model::tcn::mitchell::{mean_gain, product, weight_for};
use icelet_sim::{Sim, Simulator};
use itertools::{Itertools, iproduct};

/// With `N = 2^k (1 + x)`, the product is `2^(k1+k2) (1 + x1 + x2)` if `x1 + x2 < 1`, else `2^(k1+k2+1) (x1 + x2)`.
fn definition(a: i64, b: i64) -> i64 {
    let (Some(k1), Some(k2)) = (a.abs().checked_ilog2(), b.abs().checked_ilog2()) else { return 0 };
    let (one, fractions) = (1 << (k1 + k2), ((a.abs() - (1 << k1)) << k2) + ((b.abs() - (1 << k2)) << k1));
    a.signum() * b.signum() * if fractions < one { one + fractions } else { 2 * fractions }
}

#[test]
fn every_pair_gives_the_product_of_1962() {
    for widths in [[8, 8], [3, 9], [7, 4], [5, 5]] {
        let design = Design::new("test", "top", "");
        let m = design.top();
        let [a, b] = [0, 1].map(|side| m.pin_in(["a", "b"][side], Shape::signed(widths[side])));
        m.pin_out("y", mitchell::multiply(m, "mitchell", a, b));
        let mut sim = Sim::new(&design.finish().unwrap());
        let [a, b, y] = ["a", "b", "y"].map(|name| sim.pin(name).unwrap());

        let [left, right] = widths.map(fixed::range).map(|(least, most)| least..=most);
        let pairs = iproduct!(left, right).collect_vec();
        let latency = mitchell::LATENCY as usize;
        for (cycle, &(x, w)) in pairs.iter().chain(&pairs[..latency]).enumerate() {
            if let Some((x, w)) = cycle.checked_sub(latency).map(|earlier| pairs[earlier]) {
                assert_eq!([sim.get_signed(y), product(x, w)], [definition(x, w); 2], "{x} x {w}");
            }
            sim.set(a, x as u64);
            sim.set(b, w as u64);
            sim.tick().unwrap();
        }
    }
}

#[test]
fn a_weight_can_be_chosen_to_cancel_the_shortfall() {
    let values = (0..1000).map(|step| (20.0 + f64::from(step) / 1000.0).exp2() as i64).collect_vec();
    for weight in (-4000..4000).step_by(97) {
        let mean = values.iter().map(|&x| definition(x, weight) as f64 / x as f64).sum::<f64>() / 1000.0;
        assert!((mean_gain(weight as f64) / mean - 1.0).abs() < 1e-4, "{weight}");
        assert!((mean_gain(weight_for(weight as f64)) / weight as f64 - 1.0).abs() < 2e-3, "{weight}");
    }
}
