//! Arithmetic on signals of any width, as lists of words. A signal of one word is the simplest case of each.

use icelet_hdl::ir::{ReduceOp, Shape};
use itertools::Itertools;

use super::graph::Graph;
use super::{Binary, Id, Word};

/// How many words a signal of `width` bits takes.
pub fn words_in<W: Word>(width: u32) -> usize {
    width.div_ceil(W::BITS) as usize
}

/// The shape of word number `word` of a signal.
pub fn word_shape<W: Word>(shape: Shape, word: usize) -> Shape {
    shape.with_width((shape.width - word as u32 * W::BITS).min(W::BITS))
}

impl<W: Word> Graph<W> {
    /// A signal with the bits above its width made its sign, or zero.
    pub fn clean(&mut self, words: &[Id], shape: Shape) -> Vec<Id> {
        words.iter().enumerate().map(|(at, &word)| self.extend(word, word_shape::<W>(shape, at))).collect()
    }

    /// `count` words from bit `low` up. Zeros lie below the signal, and above it the top word's sign if `signed`.
    pub fn window(&mut self, words: &[Id], signed: bool, low: i64, count: usize) -> Vec<Id> {
        let (zero, bits, top) = (self.constant(0), i64::from(W::BITS), words.len() as i64 - 1);
        let above = if signed { self.with(Binary::Sar, words[top as usize], bits - 1) } else { zero };
        let word = |at: i64| if at < 0 { zero } else { words.get(at as usize).copied().unwrap_or(above) };
        let (first, shift) = (low.div_euclid(bits), low.rem_euclid(bits));
        let shifted = |at: i64| match shift {
            0 => word(at),
            _ if signed && at >= top => self.with(Binary::Sar, word(at), shift),
            _ => {
                let lower = self.with(Binary::Shr, word(at), shift);
                let upper = self.with(Binary::Shl, word(at + 1), bits - shift);
                self.binary(Binary::Or, lower, upper)
            }
        };
        (first..).take(count).map(shifted).collect()
    }

    pub fn each(&mut self, op: Binary, a: &[Id], b: &[Id]) -> Vec<Id> {
        a.iter().zip(b).map(|(&a, &b)| self.binary(op, a, b)).collect()
    }

    pub fn mux_each(&mut self, select: Id, high: &[Id], low: &[Id]) -> Vec<Id> {
        high.iter().zip(low).map(|(&high, &low)| self.mux(select, high, low)).collect()
    }

    /// A sum or a difference.
    pub fn ripple(&mut self, op: Binary, a: &[Id], b: &[Id]) -> Vec<Id> {
        let (mut carry, mut words) = (self.constant(0), Vec::new());
        for (&a, &b) in a.iter().zip(b) {
            let partial = self.binary(op, a, b);
            let whole = self.binary(op, partial, carry);
            words.push(whole);
            let wraps = if op == Binary::Add { [(partial, a), (whole, carry)] } else { [(a, b), (partial, carry)] };
            let [first, second] = wraps.map(|(a, b)| self.binary(Binary::Below, a, b));
            carry = self.binary(Binary::Or, first, second);
        }
        words
    }

    pub fn product(&mut self, a: &[Id], b: &[Id]) -> Vec<Id> {
        let zero = self.constant(0);
        let mut total = vec![zero; a.len()];
        for (place, &factor) in b.iter().enumerate() {
            for (op, place) in [(Binary::Mul, place), (Binary::MulHigh, place + 1)] {
                let row = self.each(op, &a[..a.len() - place], &vec![factor; a.len()]);
                total = self.ripple(Binary::Add, &total, &[vec![zero; place], row].concat());
            }
        }
        total
    }

    /// Whether two clean signals are equal.
    pub fn equal(&mut self, a: &[Id], b: &[Id]) -> Id {
        let equal = self.each(Binary::Eq, a, b);
        self.fold(Binary::And, &equal)
    }

    /// Whether one clean signal is less than another.
    pub fn less(&mut self, a: &[Id], b: &[Id], signed: bool) -> Id {
        let mut less = self.constant(0);
        for (at, (&x, &y)) in a.iter().zip(b).enumerate() {
            let here = self.binary(if signed && at + 1 == a.len() { Binary::Less } else { Binary::Below }, x, y);
            let equal = self.binary(Binary::Eq, x, y);
            let lower = self.binary(Binary::And, equal, less);
            less = self.binary(Binary::Or, here, lower);
        }
        less
    }

    /// Shifts by an unsigned word. A signal that is shifted right must be clean.
    pub fn shift(&mut self, op: Binary, words: &[Id], amount: Id) -> Vec<Id> {
        let (signed, count) = (op == Binary::Sar, words.len());
        let stages = (count as u32 * W::BITS).next_power_of_two().ilog2();
        let shifted = match *words {
            [word] => vec![self.binary(op, word, amount)],
            _ => (0..stages).fold(words.to_vec(), |words, stage| {
                let moved = self.window(&words, signed, if op == Binary::Shl { -1 } else { 1 } << stage, count);
                let select = self.bit(amount, stage);
                self.mux_each(select, &moved, &words)
            }),
        };
        let (within, emptied) =
            (self.with(Binary::Below, amount, 1 << stages), self.window(words, signed, 1 << stages, count));
        self.mux_each(within, &shifted, &emptied)
    }

    pub fn reduce(&mut self, op: ReduceOp, words: &[Id], width: u32) -> Id {
        let words = self.clean(words, Shape::unsigned(width));
        match op {
            ReduceOp::And => {
                let ones = vec![self.constant(-1); words.len()];
                let ones = self.clean(&ones, Shape::unsigned(width));
                self.equal(&words, &ones)
            }
            ReduceOp::Or => {
                let any = self.fold(Binary::Or, &words);
                self.with(Binary::Ne, any, 0)
            }
            ReduceOp::Xor => {
                let halvings = width.min(W::BITS).next_power_of_two().ilog2();
                (0..halvings).fold(self.fold(Binary::Xor, &words), |word, halving| {
                    let upper = self.with(Binary::Shr, word, 1 << halving);
                    self.binary(Binary::Xor, word, upper)
                })
            }
        }
    }

    /// Combines one or more words in a balanced tree.
    pub fn fold(&mut self, op: Binary, words: &[Id]) -> Id {
        words.iter().copied().tree_reduce(|a, b| self.binary(op, a, b)).expect("a signal has a word")
    }
}
