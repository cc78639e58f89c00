//! Automata side by side: each bit of their states is a plane, so one instruction steps 256 of them.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The bits of a state below the one that says "include".
const LOW_PLANES: usize = 7;

/// A bit for each of 256 literals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Block(pub [u64; 4]);

impl Block {
    pub const BITS: usize = 256;
    pub const NONE: Self = Self([0; 4]);

    /// `count` bits, and zeros to fill the last block.
    pub fn pack(count: usize, mut is_set: impl FnMut(usize) -> bool) -> Vec<Self> {
        let mut word = |start: usize| {
            (start..count.min(start + 64)).fold(0, |word, bit| word | u64::from(is_set(bit)) << (bit % 64))
        };
        (0..count).step_by(Self::BITS).map(|start| Self(from_fn(|index| word(start + 64 * index)))).collect()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.into_iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn get(self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }
}

/// The indices of the bits that are set.
#[inline(always)]
pub fn ones(blocks: &[Block]) -> impl Iterator<Item = usize> {
    blocks.iter().flat_map(|block| block.0).zip((0..).step_by(64)).flat_map(|(word, start)| {
        let remainders = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
        remainders.take_while(|&word| word != 0).map(move |word| start + word.trailing_zeros() as usize)
    })
}

macro_rules! bitwise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Block {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; 4])
    }
}

/// The low bits of 256 states. The top bits are kept apart, as evaluating a clause needs only those.
#[derive(Clone, Copy)]
pub struct Depths([Block; LOW_PLANES]);

impl Depths {
    /// One step short of including.
    pub const UNDECIDED: Self = Self([Block([u64::MAX; 4]); LOW_PLANES]);

    /// The automata whose top bit would flip at a step up.
    #[inline(always)]
    pub fn at_edge(&self) -> Block {
        self.0.into_iter().fold(!Block::NONE, BitAnd::bitand)
    }

    /// The low bits of one automaton's state.
    pub fn of(&self, bit: usize) -> u8 {
        self.0.iter().rfold(0, |depth, plane| depth << 1 | u8::from(plane.get(bit)))
    }

    /// Moves the automata of `up` towards include and those of `down` towards exclude, but none past its last state.
    #[inline(always)]
    pub fn step(&mut self, include: &mut Block, up: Block, down: Block) {
        let can_move = self.0.iter().fold(*include ^ up, |can_move, &plane| can_move | (plane ^ up));
        let mut carry = (up | down) & can_move;
        for plane in &mut self.0 {
            (*plane, carry) = (*plane ^ carry, carry & !(*plane ^ up));
        }
        *include = *include ^ carry;
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn planes_count_like_saturating_bytes() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let (mut depths, mut include, mut states) = (Depths::UNDECIDED, Block::NONE, [127u8; Block::BITS]);
        for _ in 0..600 {
            let moves: [i8; Block::BITS] = from_fn(|bit| match random.random_range(0..Block::BITS + 32) {
                Block::BITS.. => 0,
                draw => {
                    if draw < bit {
                        1
                    } else {
                        -1
                    }
                }
            });
            let [up, down] = [1, -1].map(|way| Block::pack(Block::BITS, |bit| moves[bit] == way)[0]);
            depths.step(&mut include, up, down);
            states = from_fn(|bit| states[bit].saturating_add_signed(moves[bit]));
            assert_eq!(states, from_fn(|bit| u8::from(include.get(bit)) << LOW_PLANES | depths.of(bit)));
        }
        assert_eq!((states[0], states[Block::BITS - 1]), (0, 255));
    }
}
