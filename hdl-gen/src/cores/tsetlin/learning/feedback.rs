//! The random source, and one word of automata taking feedback.

use icelet_model::tsetlin::Rules;
use icelet_model::tsetlin::learning::{WORD, XORSHIFT};

use crate::build::{Module, Shape, Signal};

/// The bits of a state.
pub const STATE_BITS: u32 = 8;

/// The states in a word.
pub fn states(word: Signal<'_>) -> [Signal<'_>; WORD] {
    std::array::from_fn(|index| word.bits(index as u32 * STATE_BITS..(index as u32 + 1) * STATE_BITS))
}

/// 64 random bits, which change after each cycle in which `step` is high.
pub fn random_source<'a>(parent: Module<'a>, rules: Rules, step: Signal<'a>) -> Signal<'a> {
    let m = parent.child("random", "A 64-bit xorshift generator. A reset returns it to its seed.");
    let (step, [first, second, third]) = (m.input("step", step), XORSHIFT);
    let state = m.reg("state", Shape::unsigned(64)).reset(rules.first_random());
    let once = (state ^ (state << first).wrap(state.shape())).named("once");
    let twice = (once ^ once >> second).named("twice");
    m.when(step, || state.next(twice ^ (twice << third).wrap(state.shape())));
    m.output("bits", state)
}

/// What a word of automata learns from.
pub struct Lesson<'a> {
    /// Type I feedback, rather than Type II.
    pub type_one: Signal<'a>,
    /// The clause's output.
    pub fired: Signal<'a>,
    /// For each automaton, whether its literal is true.
    pub truth: Signal<'a>,
    /// For each automaton, whether it has a literal at all.
    pub real: Signal<'a>,
    /// A random byte for each automaton.
    pub random: Signal<'a>,
}

/// A word of states after feedback, in the same cycle.
pub fn feedback<'a>(parent: Module<'a>, rules: Rules, word: Signal<'a>, lesson: Lesson<'a>) -> Signal<'a> {
    let doc = format!(
        "Steps {WORD} automata, each of 256 states; the upper half include.\n\
         Type I: if the clause fired, true literals go up; the others go down with a chance of {}/256.\n\
         Type II: if the clause fired, false literals go up.",
        rules.forget_below()
    );
    let m = parent.child("feedback", doc);
    let (word, type_one, fired) =
        (m.input("states", word), m.input("type_one", lesson.type_one), m.input("fired", lesson.fired));
    let (truth, real, random) =
        (m.input("truth", lesson.truth), m.input("real", lesson.real), m.input("random", lesson.random));
    let step = |((index, state), chance): ((u32, Signal<'a>), Signal<'a>)| {
        let (state, name) = (state.named(&format!("state_{index}")), |what: &str| format!("{what}_{index}"));
        let up = (fired & real.bit(index) & truth.bit(index).eq(type_one)).named(&name("up"));
        let down = (type_one & !up & chance.lt(rules.forget_below()) & state.any()).named(&name("down"));
        state.wrapping_add(m.concat([up & !state.all() | down, down.repeat(STATE_BITS - 1)]))
    };
    m.output("states", m.concat((0..).zip(states(word)).zip(states(random)).map(step).collect::<Vec<_>>()))
}
