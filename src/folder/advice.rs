//! Which other options would make a design fit.

use icelet_hdl::board::LinkKind;
use icelet_hdl::device::Device;
use icelet_hdl::resources;
use icelet_model::Model;
use itertools::Itertools;

use crate::options::hardware::Hardware;

/// A sentence that lists the changes of one option that would each make the design fit, by the estimate of its size.
///
/// `cell_ratio` is the design's true logic cells over the estimate, where synthesis has shown it, and otherwise 1.
pub fn advice(model: &Model, hardware: &Hardware, cell_ratio: f64) -> String {
    let fits = |model: &Model, hardware: &Hardware| {
        hardware.core(model).and_then(|core| hardware.design(model, &core)).is_ok_and(|design| {
            let mut needed = resources::estimate(&design.wrapper);
            needed.logic_cells = (needed.logic_cells as f64 * cell_ratio).round() as usize;
            design.plan.board.device.shortfalls(needed).is_empty()
        })
    };
    let with = |option: &str, change: &dyn Fn(&mut Hardware)| {
        let mut changed = hardware.clone();
        change(&mut changed);
        fits(model, &changed).then(|| option.to_owned())
    };
    let on_ul640 = hardware.board().is_ok_and(|board| board.device == Device::Ul640);
    let mut fewer_lanes = (0..hardware.lanes.unwrap_or(2).next_power_of_two().ilog2()).rev().map(|power| 1 << power);
    let options = [
        with("--link spi", &|other| (other.link, other.baud) = (Some(LinkKind::Spi), None)),
        fewer_lanes.find_map(|lanes| with(&format!("--lanes {lanes}"), &|other| other.lanes = Some(lanes))),
        with("--device up5k", &|other| (other.device, other.board) = (Some(Device::Up5k), None)).filter(|_| on_ul640),
    ];
    match options.into_iter().flatten().join(", or with ") {
        none if none.is_empty() => "No change of one option would make it fit: make the model smaller".into(),
        options => format!("It should fit with {options}"),
    }
}
