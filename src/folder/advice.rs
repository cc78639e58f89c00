//! Which other options would make a design fit and keep up. Each is tried before it is named.

use icelet_hdl::board::{ClockChoice, LinkKind};
use icelet_hdl::device::Device;
use icelet_hdl::resources;
use icelet_model::{Formats, Model};
use itertools::Itertools;

use super::options::words;
use crate::options::hardware::Hardware;

const NARROWEST_BITS: u32 = 4;
const LANES: [usize; 7] = [1, 2, 4, 8, 16, 32, 64];
/// The usual speeds of a USB bridge above the default.
const BAUDS: [u32; 5] = [230_400, 460_800, 1_000_000, 2_000_000, 3_000_000];

/// A sentence that lists the changes of one option that would each make the design fit, by the estimate of its size,
/// and keep up with any `--rate`.
///
/// `cell_ratio` is the design's true logic cells over the estimate, where synthesis has shown it, and otherwise 1.
pub fn advice(model: &Model, hardware: &Hardware, cell_ratio: f64) -> String {
    advice_to(if hardware.rate.is_some() { "fit and keep up" } else { "fit" }, model, hardware, cell_ratio)
}

/// The same for any `goal` that a design reaches if it fits with its logic cells multiplied by `cell_ratio`.
pub(super) fn advice_to(goal: &str, model: &Model, hardware: &Hardware, cell_ratio: f64) -> String {
    let fits = |model: &Model, hardware: &Hardware| {
        hardware.core(model).and_then(|core| hardware.design(model, &core)).is_ok_and(|design| {
            let mut needed = resources::estimate(&design.wrapper);
            needed.logic_cells = (needed.logic_cells as f64 * cell_ratio).round() as usize;
            design.plan.board.device.shortfalls(needed).is_empty()
        })
    };
    let other_hardware = |option: &str, change: &dyn Fn(&mut Hardware)| {
        let mut changed = hardware.clone();
        change(&mut changed);
        (words(&changed) != words(hardware) && fits(model, &changed)).then(|| option.to_owned())
    };
    let on_ul640 = hardware.board().is_ok_and(|board| board.device == Device::Ul640);
    let (fewer, more) = LANES.split_at(LANES.partition_point(|&lanes| lanes < hardware.lanes.unwrap_or(2)));
    let mut lanes = fewer.iter().rev().chain(more.iter().filter(|_| hardware.rate.is_some()));
    let mut bauds = BAUDS.into_iter().filter(|_| hardware.rate.is_some() && hardware.link == Some(LinkKind::Uart));
    let options = [
        other_hardware("--clock fastest", &|other| other.clock = ClockChoice::Fastest),
        bauds.find_map(|baud| other_hardware(&format!("--baud {baud}"), &|other| other.baud = Some(baud))),
        other_hardware("--link spi", &|other| (other.link, other.baud) = (Some(LinkKind::Spi), None)),
        lanes.find_map(|&lanes| other_hardware(&format!("--lanes {lanes}"), &|other| other.lanes = Some(lanes))),
        other_hardware("--core rle", &|other| other.tsetlin = Default::default()),
        narrower(model, "--weight-bits", |formats| &mut formats.weight_bits, |model| fits(model, hardware)),
        narrower(model, "--act-bits", |formats| &mut formats.act_bits, |model| fits(model, hardware)),
        other_hardware("--device up5k", &|other| (other.device, other.board) = (Some(Device::Up5k), None))
            .filter(|_| on_ul640),
    ];
    match options.into_iter().flatten().join(", or with ") {
        none if none.is_empty() => format!("No change of one option would make it {goal}: try a smaller model"),
        options => format!("It should {goal} with {options}"),
    }
}

/// The widest setting of one of the model's widths at which it `fits`.
fn narrower(
    model: &Model,
    option: &str,
    width: fn(&mut Formats) -> &mut Option<u32>,
    fits: impl Fn(&Model) -> bool,
) -> Option<String> {
    let (network, mut present) = (model.network.as_ref()?, model.formats());
    let widths = (NARROWEST_BITS..(*width(&mut present))?).collect_vec();
    let fitting = widths.partition_point(|&bits| {
        let mut formats = Formats::default();
        *width(&mut formats) = Some(bits);
        Model::quantise_for_sizing(network.clone(), &formats.or(present)).is_ok_and(|model| fits(&model))
    });
    Some(format!("a model made with {option} {}", widths[..fitting].last()?))
}
