//! What the lanes multiply with, how they hold a weight, and how long their pipeline is.

use icelet_model::fixed;
use icelet_model::tcn::{Filter, Finish, Layer, Product, Program};
use itertools::Itertools;

use crate::blocks::mitchell::{self, Code};
use crate::blocks::{booth, dsp};
use crate::build::Shape;
use crate::device::Device;

/// The cycles from a row's issue to its read of the activation memory.
pub const READ_STAGE: u32 = 2;
/// The cycles from a row's issue to its value.
pub const VALUE_STAGE: u32 = READ_STAGE + 1;
/// The bits of a signed operand of a DSP.
pub const DSP_BITS: u32 = 16;

/// The multipliers of a core.
pub struct Arithmetic {
    /// The code of the weights, if the lanes have Mitchell multipliers.
    pub code: Option<Code>,
    /// The shape of the weights, if they have exact ones.
    pub exact: Option<Shape>,
    /// The lanes that the chip has DSPs for.
    pub dsp_lanes: usize,
    /// How each layer multiplies, if it does.
    pub methods: Vec<Option<Method>>,
    /// The slopes of the leaky ReLUs.
    pub leaks: Vec<i64>,
    /// A sum of products.
    pub sum: Shape,
    /// An activation.
    pub value: Shape,
}

/// How the lanes compute a filter.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Exact,
    /// On weights with this many fraction bits.
    Mitchell {
        point: u32,
    },
    /// Exactly, on the Mitchell multipliers: each weight is split into this many signed powers of two.
    Digits(usize),
}

impl Arithmetic {
    pub fn new(program: &Program, device: Device) -> Self {
        let filters = || program.layers.iter().filter_map(Layer::filter);
        let weights = |filter: &'_ Filter| filter.weights.iter().map(|&weight| i64::from(weight)).collect_vec();
        let has_mitchell = filters().any(|filter| filter.product != Product::Exact);
        let by_digits = |filter: &Filter| has_mitchell && (device.capacity().dsp == 0 || filter.is_sum());

        let (mut code, mut exact_bits) = (Code { top: 0, fraction: 0 }, None);
        for filter in filters() {
            let weights = weights(filter).into_iter();
            match filter.product {
                Product::Mitchell { fraction } => code = weights.fold(code, |code, weight| code.with(weight, fraction)),
                Product::Exact if by_digits(filter) => {
                    code.top = weights.filter_map(|weight| weight.abs().checked_ilog2()).fold(code.top, u32::max);
                }
                Product::Exact => exact_bits = exact_bits.max(weights.map(fixed::signed_bits).chain([2]).max()),
            }
        }
        let method = |filter: &Filter| match filter.product {
            Product::Mitchell { fraction } => Method::Mitchell { point: fraction },
            Product::Exact if by_digits(filter) => Method::Digits(
                weights(filter).iter().map(|&weight| digits(weight, code.top).count()).fold(1, usize::max),
            ),
            Product::Exact => Method::Exact,
        };

        // Digits may overshoot before they cancel, but a sum that wraps on the way still ends right.
        let bits = program.options.act_bits;
        let largest = filters().map(|filter| filter.largest_sum(bits)).fold(1 << bits, i128::max);
        let slopes = program.layers.iter().filter_map(Layer::finish).map(|finish| finish.slope);
        Self {
            code: has_mitchell.then_some(code),
            exact: exact_bits.or((!has_mitchell).then_some(2)).map(Shape::signed),
            dsp_lanes: device.capacity().dsp / exact_bits.unwrap_or(1).div_ceil(DSP_BITS) as usize,
            methods: program.layers.iter().map(|layer| layer.filter().map(method)).collect(),
            leaks: slopes.filter(|slope| ![0, Finish::LINEAR].contains(slope)).sorted().dedup().collect(),
            sum: Shape::between(-largest, largest),
            value: Shape::signed(bits),
        }
    }

    /// The bits of a stored weight.
    pub fn weight_bits(&self) -> u32 {
        self.code.map_or(0, Code::bits).max(self.exact.map_or(0, |shape| shape.width))
    }

    /// The stored word for a weight, or for one digit of it.
    pub fn encode(&self, method: Method, weight: i64, digit: usize) -> u64 {
        match (method, self.code) {
            (Method::Mitchell { point }, Some(code)) => code.encode(weight, point),
            (Method::Digits(_), Some(code)) => code.encode(digits(weight, code.top).nth(digit).unwrap_or(0), 0),
            _ => weight as u64 & ((1 << self.weight_bits()) - 1),
        }
    }

    /// How many of `lanes` lanes have an exact multiplier. Beside a Mitchell multiplier, only a DSP is worth having.
    pub fn exact_lanes(&self, lanes: usize) -> usize {
        self.exact.map_or(0, |_| if self.code.is_some() { lanes.min(self.dsp_lanes) } else { lanes })
    }

    /// The cycles that a lane's exact multiplier takes.
    pub fn exact_latency(&self, lane: usize) -> u32 {
        let bits = self.exact.map_or(2, |shape| shape.width);
        if lane < self.dsp_lanes {
            dsp::LATENCY + u32::from(bits > DSP_BITS)
        } else {
            booth::latency(bits.min(self.value.width))
        }
    }

    /// The shape of the leaky ReLUs' slopes, if there are any.
    pub fn leak_shape(&self) -> Option<Shape> {
        self.leaks.iter().map(|&slope| Shape::of(slope).union(Shape::signed(2))).reduce(Shape::union)
    }

    /// The pipeline of `lanes` lanes, either fast or `compact`.
    pub fn pipeline(&self, lanes: usize, compact: bool) -> Pipeline {
        let (converting, mitchell) =
            self.code.map_or((0, 0), |_| (mitchell::LOGARITHM_LATENCY, mitchell::PRODUCT_LATENCY));
        let multiplying = (0..self.exact_lanes(lanes)).map(|lane| self.exact_latency(lane)).fold(mitchell, u32::max);
        Pipeline {
            operands: VALUE_STAGE + converting,
            product: VALUE_STAGE + converting + multiplying,
            compact,
            finish: 3 - u32::from(compact) + self.leak_shape().map_or(0, |shape| booth::latency(shape.width) + 1),
        }
    }
}

/// The stages of the pipeline, in cycles.
#[derive(Clone, Copy)]
pub struct Pipeline {
    /// From a row's issue to its operands at the multipliers.
    pub operands: u32,
    /// From a row's issue to its product at the accumulator.
    pub product: u32,
    /// From the finisher's taking a sum to its write.
    pub finish: u32,
    /// It saves cells, not time: the finisher has a stage less, and a sum is cleared in a cycle of its own.
    pub compact: bool,
}

impl Pipeline {
    /// From the issue of a run's last row to the finisher's taking its first sum.
    pub fn sums(self) -> u32 {
        self.product + 1
    }
}

/// Signed powers of two, up to `2^top`, that add up to `weight`.
fn digits(mut weight: i64, top: u32) -> impl Iterator<Item = i64> {
    std::iter::from_fn(move || {
        let nearest = (weight.abs() + weight.abs() / 2).checked_ilog2()?;
        let digit = weight.signum() << nearest.min(top);
        weight -= digit;
        Some(digit)
    })
}
