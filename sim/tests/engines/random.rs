//! Seeded random cores that use every operator at awkward widths.

use icelet_hdl::build::{Design, Module, Shape, Signal};
use icelet_hdl::cores::{Core, Expected, INPUT, OUTPUT, Schedule};
use icelet_hdl::ir::SignalId;
use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// An operator in unbounded arithmetic.
type Oracle = dyn Fn([&BigInt; 3]) -> BigInt;

const WIDTHS: [u32; 16] = [1, 1, 2, 5, 12, 31, 32, 33, 47, 63, 64, 65, 96, 127, 128, 130];

/// The widths at which [`sweep`] has every operator.
pub const SWEPT: [u32; 8] = [1, 31, 32, 33, 63, 64, 65, 130];

/// The kinds of step by which a core grows.
const KINDS: u32 = 30;

/// What a signal must be, in unbounded arithmetic on the values of its operands, before it wraps to its shape.
pub struct Law {
    pub result: SignalId,
    pub operands: [SignalId; 3],
    pub value: Box<Oracle>,
}

pub struct RandomCore {
    /// It takes a 64-bit beat in any cycle, and answers it in the next with a digest of all its signals.
    pub core: Core,
    pub laws: Vec<Law>,
    /// Some one-bit signals.
    pub bits: Vec<SignalId>,
}

struct EveryCycle;

impl Schedule for EveryCycle {
    fn cycles(&self, steps: usize) -> u64 {
        steps as u64
    }

    fn expected(&self, _: &[i64]) -> Vec<Vec<Expected>> {
        Vec::new()
    }
}

/// A word that is often an extreme.
pub fn awkward(random: &mut impl Rng) -> i64 {
    let edge = *SWEPT.choose(random).unwrap() - 1;
    let one = 1i64 << if random.random() { edge % 64 } else { random.random_range(0..64) };
    *[0, -1, one, !one, one.wrapping_sub(1), one.wrapping_neg(), random.random(), random.random()]
        .choose(random)
        .unwrap()
}

struct Grower<'a> {
    m: Module<'a>,
    random: ChaCha8Rng,
    pool: Vec<Signal<'a>>,
    /// It does not depend on the input's values.
    control: Signal<'a>,
    /// The last three input beats, the latest lowest.
    history: Signal<'a>,
    laws: Vec<Law>,
}

/// Operators of any shapes, on constants and on each other's results.
pub fn core(seed: u64, operators: usize) -> RandomCore {
    grown(seed, |grower| {
        let registers: Vec<_> = (0..operators / 10).map(|_| grower.register(None)).collect();
        for _ in 0..operators {
            let (kind, a, shape) = (grower.random.random_range(0..KINDS), grower.any(), grower.shape());
            let b = if grower.random.random() { grower.any() } else { grower.of_shape(a.shape()) };
            grower.grow(kind, [a, b], shape, Grower::of_shape);
        }
        registers.into_iter().for_each(|register| grower.update(register));
    })
}

/// Every operator at each of `widths`, signed and unsigned, on the latest inputs.
pub fn sweep(seed: u64, widths: &[u32]) -> RandomCore {
    grown(seed, |grower| {
        for (&width, signed) in iproduct!(widths, [false, true]) {
            let shape = Shape { width, signed };
            let operands = [0, 1].map(|age| grower.aged(age, shape));
            (0..KINDS).for_each(|kind| grower.grow(kind, operands, shape, |grower, shape| grower.aged(2, shape)));
            let register = grower.register(Some(shape));
            grower.update(register);
        }
    })
}

fn grown(seed: u64, grow: impl FnOnce(&mut Grower)) -> RandomCore {
    let design = Design::new("random", "core", "");
    let m = design.top();
    let input = m.axis_in(INPUT, Shape::signed(64));
    let control = m.reg("control", Shape::unsigned(40)).reset(seed | 1);
    control.next((control * 0x5_deec_e66d_u64 + 11).wrap(control.shape()));
    let history = m.reg("history", Shape::unsigned(192));
    m.when(input.valid, || history.next(m.concat([input.data, history.bits(..128)])));
    let (random, pool) = (ChaCha8Rng::seed_from_u64(seed), vec![input.data, history, history.bits(64..), control]);
    let mut grower = Grower { m, random, pool, control, history, laws: Vec::new() };
    grow(&mut grower);

    let Grower { pool, laws, .. } = grower;
    pool.iter().enumerate().for_each(|(at, &signal)| _ = m.pin_out(&format!("out{at}"), signal));
    let words = pool.iter().flat_map(|&signal| {
        let word = move |low| signal.bits(low..signal.width().min(low + 64)).extend(Shape::unsigned(64));
        (0..signal.width()).step_by(64).map(word)
    });
    let digest =
        words.tree_reduce(|a, b| m.concat([a.bits(59..), a.bits(..59)]).wrapping_add(b).named("digest")).unwrap();
    let (valid, last) = (m.delay("valid", input.valid).reset(0), m.delay("last", input.last));
    let output = m.stream("answer", m.delay("answer", digest.as_signed()), last, valid);
    input.ready.drive(true);
    m.axis_out(OUTPUT, output);

    let bits = pool.iter().filter(|signal| signal.width() == 1).map(|signal| signal.id()).collect();
    let core = Core {
        netlist: design.finish().unwrap(),
        device: Default::default(),
        design_clock_hz: 1e6,
        input_channels: 1,
        weights: None,
        probes: Vec::new(),
        multiplies: Vec::new(),
        facts: Vec::new(),
        schedule: Box::new(EveryCycle),
    };
    RandomCore { core, laws, bits }
}

impl<'a> Grower<'a> {
    fn shape(&mut self) -> Shape {
        Shape { width: *WIDTHS.choose(&mut self.random).unwrap(), signed: self.random.random() }
    }

    fn constant(&mut self, shape: Shape) -> Signal<'a> {
        let bits = (0..3).fold(BigUint::ZERO, |high, _| high << 64 | BigUint::from(awkward(&mut self.random) as u64));
        self.m.constant(shape.value_of(&shape.bits_of(&bits.into())), shape)
    }

    /// An earlier signal or a constant, wrapped to `shape`.
    fn of_shape(&mut self, shape: Shape) -> Signal<'a> {
        match self.random.random_range(0..8) {
            0 => self.constant(shape),
            1 => self.control_bits(shape.width.min(24)).wrap(shape),
            _ => self.pool.choose(&mut self.random).unwrap().wrap(shape),
        }
    }

    fn any(&mut self) -> Signal<'a> {
        let shape = self.shape();
        self.of_shape(shape)
    }

    fn control_bits(&mut self, width: u32) -> Signal<'a> {
        let low = self.random.random_range(10..=40 - width);
        self.control.bits(low..low + width)
    }

    /// The input's history, from the beat of this `age` round to the one before it.
    fn aged(&self, age: u32, shape: Shape) -> Signal<'a> {
        self.m.concat([self.history; 2]).bits(64 * age..).wrap(shape)
    }

    fn register(&mut self, shape: Option<Shape>) -> Signal<'a> {
        let register = self.m.reg("state", shape.unwrap_or_else(|| self.shape()));
        self.pool.push(register);
        register
    }

    /// Adds one operator. It may narrow to `shape`, and take an amount or an index from `third`.
    fn grow(&mut self, kind: u32, [a, b]: [Signal<'a>; 2], shape: Shape, third: fn(&mut Self, Shape) -> Signal<'a>) {
        let (m, width) = (self.m, a.width());
        let narrow = match kind {
            19 => 1,
            24 => self.random.random_range(3..8),
            _ => *[1, 3, 5, 6, 7, 8, 32].choose(&mut self.random).unwrap(),
        };
        let (c, k) = (third(self, Shape::unsigned(narrow)), self.random.random_range(0..width));
        let amount = |c: &BigInt| u32::try_from(c).unwrap().min(300);
        let bits = move |a: &BigInt| Shape::unsigned(width).bits_of(a);
        macro_rules! law {
            ($result:expr, |$a:pat_param, $b:pat_param, $c:pat_param| $value:expr) => {
                (
                    $result,
                    Box::new(move |[$a, $b, $c]: [&BigInt; 3]| BigInt::from($value)) as Box<dyn Fn([&BigInt; 3]) -> _>,
                )
            };
        }
        let (result, value) = match kind {
            0 => law!(a + b, |a, b, _| a + b),
            1 => law!(a - b, |a, b, _| a - b),
            2 => law!(a * b, |a, b, _| a * b),
            3 => law!(a.wrapping_add(b), |a, b, _| a + b),
            4 => law!(a.wrapping_sub(b), |a, b, _| a - b),
            5 => law!((a * b + c).wrap(shape), |a, b, c| a * b + c),
            6 => law!(a & b, |a, b, _| a & b),
            7 => law!(a | b, |a, b, _| a | b),
            8 => law!(a ^ b, |a, b, _| a ^ b),
            9 => law!(!a, |a, _, _| !a),
            10 => law!(-a, |a, _, _| -a),
            11 => law!(a.eq(b), |a, b, _| a == b),
            12 => law!(a.lt(b), |a, b, _| a < b),
            13 => law!(a.shift_left(c), |a, _, c| a << amount(c)),
            14 => law!(a.shift_right(c), |a, _, c| a >> amount(c)),
            15 => law!(a.saturate(shape), |a, _, _| a.clone().clamp(shape.least(), shape.most())),
            16 => law!(a.round(k), |a, _, _| (a + (BigInt::from(1) << k >> 1)) >> k),
            17 => law!(a.bits(k..self.random.random_range(k..width) + 1), |a, _, _| a >> k),
            18 => law!(m.concat([a, b]), |a, b, _| BigInt::from(bits(a)) + (b << width)),
            19 => law!(c.mux(a, b), |a, b, c| if c.bit(0) { a } else { b }.clone()),
            20 => law!(a.any(), |a, _, _| bits(a).count_ones() > 0),
            21 => law!(a.all(), |a, _, _| bits(a).count_ones() == u64::from(width)),
            22 => law!(a.parity(), |a, _, _| bits(a).count_ones() % 2),
            23 => law!((a << k).ge(b >> 1), |a, b, _| a << k >= b >> 1),
            24 => {
                let count = self.random.random_range(3..=8usize);
                let options = [a, b].into_iter().cycle().take(count);
                law!(c.select(options), |a, b, c| [a, b][(amount(c) as usize).min(count - 1) % 2].clone())
            }
            25 => {
                let count = self.random.random_range(2..=1usize << narrow.min(5));
                let options: Vec<_> = (0..count).map(|_| self.constant(shape)).collect();
                let table: Vec<_> = options.iter().map(|option| option.constant_value().unwrap()).collect();
                law!(c.select(options), |_, _, c| table[(amount(c) as usize).min(count - 1)].clone())
            }
            26 => law!(m.concat([a.msb(), b.any(), c]).all(), |a, b, c| {
                bits(a).bit(u64::from(width) - 1) && b.bits() > 0 && c.magnitude().count_ones() == u64::from(narrow)
            }),
            27 => law!(m.concat([a.parity() & c.bit(0), b.bit(0)]).any(), |a, b, c| {
                bits(a).count_ones() % 2 == 1 && c.bit(0) || b.bit(0)
            }),
            28 => {
                // A product that is as wide as `a`.
                let half = |width: u32| a.shape().with_width(width.max(1));
                let (low, high) = (half(width / 2), half(width.div_ceil(2)));
                law!(a.wrap(low) * b.wrap(high), |a, b, _| {
                    low.value_of(&low.bits_of(a)) * high.value_of(&high.bits_of(b))
                })
            }
            _ => return self.memory(shape.with_width(shape.width.min(64))),
        };
        self.laws.push(Law { result: result.id(), operands: [a.id(), b.id(), c.id()], value });
        let result = if self.random.random() { result.named("value") } else { result };
        self.pool.push(if result.width() > 160 { result.wrap(shape) } else { result });
    }

    /// Adds a ROM that is read wherever the data says, or a RAM that is addressed by control.
    fn memory(&mut self, shape: Shape) {
        let depth = self.random.random_range(2..=16);
        let word = |_| i128::try_from(self.constant(shape).constant_value().unwrap()).unwrap();
        let words: Vec<_> = (0..depth).map(word).collect();
        let memory = self.m.memory("memory", shape, words);
        let (address, enable) = (memory.address_shape(), self.of_shape(Shape::BIT));
        let data = if self.random.random() {
            let [a, b] = [(); 2].map(|()| self.of_shape(Shape { signed: shape.signed, ..address }));
            let read = if self.random.random() { a } else { a.wrapping_add(b) }.as_unsigned();
            memory.read(enable & read.lt(depth), read)
        } else {
            let (read, written) = (self.control_bits(address.width), self.control_bits(address.width));
            memory.write(self.of_shape(Shape::BIT) & written.lt(depth), written, self.of_shape(shape));
            memory.read(enable & read.lt(depth) & read.ne(written), read)
        };
        self.pool.push(data);
    }

    fn update(&mut self, register: Signal<'a>) {
        let [first, second] = [(); 2].map(|()| self.of_shape(register.shape()));
        let [one, other] = [(); 2].map(|()| self.of_shape(Shape::BIT));
        match self.random.random_range(0..3) {
            0 => register.next(first),
            1 => _ = self.m.when(one, || register.next(first)),
            _ => _ = self.m.when(one, || register.next(first)).or_when(other, || register.next(second)),
        }
        if self.random.random() {
            register.reset(self.constant(register.shape()));
        }
    }
}
