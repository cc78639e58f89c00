//! Mitchell's logarithmic multiplier, whole and in its two halves.
//!
//! [`multiply`] is the textbook circuit. It is larger than an exact multiplier, because most of it finds logarithms.
//! A core does better with weights stored in a [`Code`] and one [`logarithm`] shared by all its lanes, each of which is
//! then only a [`product`]: an add and a shift.

use crate::build::{Module, Shape, Signal};

/// The cycles that [`logarithm`] takes.
pub const LOGARITHM_LATENCY: u32 = 3;
/// The cycles that [`product`] takes.
pub const PRODUCT_LATENCY: u32 = 3;
/// The cycles that [`multiply`] takes.
pub const LATENCY: u32 = LOGARITHM_LATENCY + PRODUCT_LATENCY + 1;

/// A number `±2^k (1 + f)` as its sign and `k + f`.
#[derive(Clone, Copy)]
pub struct Logarithm<'a> {
    /// The number is below zero.
    pub negative: Signal<'a>,
    /// The number is not zero, so the rest has meaning.
    pub nonzero: Signal<'a>,
    /// `excess + k + f`, in fixed point.
    pub value: Signal<'a>,
    fraction: u32,
    excess: u32,
    /// The largest `k`.
    top: u32,
}

impl<'a> Logarithm<'a> {
    /// Passes its signals through `port`, which is given each one's name.
    pub fn through(self, name: &str, port: impl Fn(&str, Signal<'a>) -> Signal<'a>) -> Self {
        Self {
            negative: port(&format!("{name}_negative"), self.negative),
            nonzero: port(&format!("{name}_nonzero"), self.nonzero),
            value: port(&format!("{name}_log"), self.value).scaled(0.5f64.powi(self.fraction as i32)),
            ..self
        }
    }
}

/// How numbers of size at least one, and zero, are stored as logarithms: from the top, a sign, `k + 1` and `f`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    /// The largest `k`.
    pub top: u32,
    /// The bits of `f`.
    pub fraction: u32,
}

impl Code {
    /// The smallest code that holds `value / 2^point` as well as all that this one does.
    pub fn with(self, value: i64, point: u32) -> Self {
        let Some(k) = value.unsigned_abs().checked_ilog2() else { return self };
        Self { top: self.top.max(k - point), fraction: self.fraction.max(k - value.trailing_zeros()) }
    }

    /// Its width.
    pub fn bits(self) -> u32 {
        1 + Shape::of(self.top + 1).width + self.fraction
    }

    /// The word for `value / 2^point`, which it must hold.
    pub fn encode(self, value: i64, point: u32) -> u64 {
        let Some(k) = value.unsigned_abs().checked_ilog2() else { return 0 };
        let f = (value.unsigned_abs() - (1 << k)) << self.fraction >> k;
        u64::from(value < 0) << (self.bits() - 1) | u64::from(k - point + 1) << self.fraction | f
    }

    /// The logarithm in a word.
    pub fn decode(self, word: Signal<'_>) -> Logarithm<'_> {
        let value = word.bits(..self.bits() - 1);
        let (negative, nonzero) = (word.bit(self.bits() - 1), value.bits(self.fraction..).any());
        Logarithm { negative, nonzero, value, fraction: self.fraction, excess: 1, top: self.top }
    }
}

/// The logarithm of a signed value of three bits or more, [`LOGARITHM_LATENCY`] cycles later. No bit of it is lost.
pub fn logarithm<'a>(parent: Module<'a>, name: &str, value: Signal<'a>) -> Logarithm<'a> {
    let (bits, levels) = (value.width(), Shape::index(value.width() as usize).width);
    let (fraction, excess) = (bits - 2, (1 << levels) - bits);
    let doc = format!(
        "Mitchell's logarithm of a {} value: 2^k (1 + f) becomes {excess} + k + f, with {fraction} fraction bits.\n\
         Latency: {LOGARITHM_LATENCY} cycles.",
        value.shape()
    );
    let m = parent.child_as("logarithm", name, doc);
    let value = m.input("value", value);

    let sign = value.msb().repeat(bits);
    let mut size = m.delay("size", value.as_unsigned().wrapping_add(sign) ^ sign);
    let mut negative = m.delay("negative1", value.msb());
    m.comment("Shift the leading one to the top. Each shift that is not needed is a bit of the exponent.");
    let mut exponent = Vec::new();
    for level in (0..levels).rev() {
        let places = 1 << level;
        let stays = size.bits(bits - places..).any().named(&format!("stays{places}"));
        size = stays.mux(size, (size << places).wrap(size.shape()));
        size = if level == 0 { size.named("normal") } else { size.named(&format!("after{places}")) };
        exponent.insert(0, stays);
        if level == levels / 2 {
            size = m.delay("coarse", size);
            exponent = vec![m.delay("coarse_exponent", m.concat(exponent))];
            negative = m.delay("negative2", negative);
        }
    }
    let value = m.delay("log", m.concat([size.bits(1..bits - 1)].into_iter().chain(exponent)));
    let (negative, nonzero) = (m.delay("negative3", negative), m.delay("nonzero", size.msb()));
    Logarithm { negative, nonzero, value, fraction, excess, top: bits - 1 }
        .through("value", |name, it| m.output(name, it))
}

/// A product whose negation is not yet complete, so that the adder that takes it can finish it for nothing.
#[derive(Clone, Copy)]
pub struct Product<'a> {
    /// The product, less `carry`.
    pub value: Signal<'a>,
    /// A 1 that is still to be added.
    pub carry: Signal<'a>,
    /// Neither operand is zero, so the rest has meaning.
    pub nonzero: Signal<'a>,
}

/// Mitchell's product, rounded toward zero, [`PRODUCT_LATENCY`] cycles later. `a` comes from [`logarithm`].
pub fn product<'a>(parent: Module<'a>, name: &str, a: Logarithm<'a>, b: Logarithm<'a>) -> Product<'a> {
    let doc = format!(
        "Mitchell's product: adds two logarithms, and shifts 1 + f left by k.\n\
         A negative product is one short, and sets `carry`.\nLatency: {PRODUCT_LATENCY} cycles."
    );
    let m = parent.child_as("mitchell", name, doc);
    let [a, b] = [("a", a), ("b", b)].map(|(name, log)| log.through(name, |name, it| m.input(name, it)));
    // The fractions cannot carry beyond `top`: only the most negative `a` has its largest `k`, and its `f` is 0.
    let (fraction, excess, top) = (a.fraction.max(b.fraction), a.excess + b.excess, a.top + b.top);
    let shape = Shape::unsigned(Shape::of(excess + top).width.max(3) + fraction);

    m.comment("Add the logarithms. Only the bits that both have need an adder.");
    let (long, short) = if a.fraction >= b.fraction { (a, b) } else { (b, a) };
    let alone = long.fraction - short.fraction;
    let upper = ((long.value >> alone) + short.value).wrap(shape.with_width(shape.width - alone));
    let sum = m.delay("sum", m.concat((alone > 0).then(|| long.value.bits(..alone)).into_iter().chain([upper])));
    let negative = m.delay("negative2", m.delay("negative1", a.negative ^ b.negative));
    let nonzero = m.delay("nonzero2", m.delay("nonzero1", a.nonzero & b.nonzero));

    m.comment("Shift by the low two bits of k, and then by fours.");
    let mantissa = m.concat([sum.bits(..fraction), m.constant(1, Shape::BIT)]).extend(Shape::unsigned(fraction + 4));
    let fine = m.delay("fine", mantissa.shift_left(sum.bits(fraction..fraction + 2)));
    let fours = m.delay("fours", sum.bits(fraction + 2..));
    let shifted =
        |fours: u32| (fine << (4 * fours.max(excess / 4)) >> (fraction + excess)).wrap(Shape::unsigned(top + 1));
    let size = fours.select((0..=(excess + top) / 4).map(shifted)).named("size");
    let value = m.delay("product", m.concat([size ^ negative.repeat(top + 1), negative]).as_signed());
    Product {
        value: m.output("product", value),
        carry: m.output("carry", value.msb()).doc("A 1 that is still to be added."),
        nonzero: m.output("nonzero", m.delay("nonzero3", nonzero)).doc("Without it, the product is to be taken as 0."),
    }
}

/// The textbook multiplier: Mitchell's product of two signed values, [`LATENCY`] cycles later.
pub fn multiply<'a>(parent: Module<'a>, name: &str, a: Signal<'a>, b: Signal<'a>) -> Signal<'a> {
    let doc = format!("Mitchell's multiplier: {} by {}.\nLatency: {LATENCY} cycles.", a.shape(), b.shape());
    let m = parent.child_as("mitchell_textbook", name, doc);
    let [a, b] = [("a", a), ("b", b)].map(|(name, value)| logarithm(m, name, m.input(name, value)));
    let Product { value, carry, nonzero } = product(m, "antilogarithm", a, b);
    m.output("product", m.delay("product", nonzero.mux(value.wrapping_add(carry), 0)))
}
