//! Signs of trouble ahead: number formats that do not suit the data, and hardware that may not route or keep up.

use icelet_hdl::cores::Core;
use icelet_hdl::cores::tsetlin::Kind;
use icelet_model::{Integer, Model};
use ndarray::{ArrayView2, ArrayViewD, Axis, Slice};

use crate::folder::Design;
use crate::options::hardware::Hardware;
use crate::terminal::{amount, count};

/// An error above this share of the values' spread is worth a word.
const LARGE_ERROR: f64 = 0.15;

/// About how many inputs are looked at.
const SAMPLED: usize = 256;

/// A clock is worth a word above this many times the one that its core is designed for.
const CLOCK_MARGIN: f64 = 1.05;

/// About the most includes of a `wired` core that nextpnr routes on a UP5K. docs/tsetlin.md has the measurements.
const ROUTABLE_INCLUDES: usize = 2500;

/// What may keep a design that fits from becoming a bitstream.
pub fn about_building(design: &Design) -> impl Iterator<Item = String> {
    let (mhz, designed_mhz) = (design.board.plan.clock.hz / 1e6, design.core.design_clock_hz / 1e6);
    let about_clock = (mhz > CLOCK_MARGIN * designed_mhz).then(|| {
        format!("warning: this core is designed for {designed_mhz} MHz, so timing may not close at {mhz} MHz")
    });
    about_routing(design.model, design.hardware).into_iter().chain(about_clock)
}

/// Says so if a core that takes `cycles` for a step cannot keep up with `rate` steps a second.
pub fn about_rate(core: &Core, cycles: f64, rate: f64) -> Option<String> {
    let (most, mhz) = (core.design_clock_hz / cycles, core.design_clock_hz / 1e6);
    (rate > most).then(|| format!("warning: at {mhz} MHz this core keeps up with only {} steps a second", amount(most)))
}

/// Says so if the design's wires may crowd the chip, which its count of cells does not show.
pub fn about_routing(model: &Model, hardware: &Hardware) -> Option<String> {
    let Integer::Tsetlin(machine) = &model.integer else { return None };
    (hardware.tsetlin.core == Some(Kind::Wired) && machine.includes() > ROUTABLE_INCLUDES).then(|| {
        format!(
            "warning: this wired core may not route, even if its cells fit: it has {} includes, and above about {} \
             their wires crowd the chip. Use --core rle, or train with fewer --clauses or a lower --literal-budget",
            count(machine.includes()),
            count(ROUTABLE_INCLUDES)
        )
    })
}

/// Says so if quantisation has spoilt the model's outputs on its calibration data.
pub fn about_outputs(model: &Model) -> Option<String> {
    let error = model.errors.last()?.error_over_spread;
    (error > LARGE_ERROR).then(|| {
        format!(
            "warning: quantisation moves the outputs by {:.0}% of their spread. Look for outliers in the calibration data; \
             else try more bits, --mean and --spread for inputs with an offset, or `icelet tune`",
            100.0 * error
        )
    })
}

/// Says so if a tenth or more of the inputs in `data` are spoilt by the model's input format.
pub fn about_inputs(model: &Model, data: ArrayViewD<f32>) -> Option<String> {
    let (sequences, format) = (model.network.as_ref()?.sequences(data).ok()?, model.golden().input());
    let sample = sequences.slice_axis(Axis(0), Slice::new(0, None, sequences.dim().0.div_ceil(SAMPLED) as isize));
    let rms = |errors: &mut dyn Iterator<Item = f32>, count: usize| {
        (errors.map(|error| f64::from(error).powi(2)).sum::<f64>() / count as f64).sqrt()
    };
    let centre = |values: ArrayView2<f32>| median(values.iter().map(|&value| f64::from(value)).collect()) as f32;
    let centres: Vec<f32> = sample.axis_iter(Axis(2)).map(centre).collect();
    let spread = |input: ArrayView2<f32>| {
        rms(&mut input.iter().zip(centres.iter().cycle()).map(|(value, centre)| value - centre), input.len())
    };
    let usual_spread = median(sample.outer_iter().map(spread).collect());

    let is_spoilt = |input: &ArrayView2<f32>| {
        let beats = format.encode(input.iter().copied()).into_iter();
        let held: Vec<i64> = beats.map(|beat| icelet_model::fixed::saturate(beat, format.bits)).collect();
        rms(&mut format.decode(&held).zip(input).map(|(kept, value)| kept - value), input.len())
            > LARGE_ERROR * usual_spread
    };
    let share = sample.outer_iter().filter(is_spoilt).count() as f64 / sample.dim().0 as f64;
    (usual_spread > 0.0 && share >= 0.1).then(|| {
        format!(
            "warning: {:.0}% of these inputs are clipped or coarsely rounded by the model's input format. \
             Check their units, and that the calibration data is like them and has no outliers",
            100.0 * share
        )
    })
}

fn median(mut values: Vec<f64>) -> f64 {
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f64::total_cmp).1
}
