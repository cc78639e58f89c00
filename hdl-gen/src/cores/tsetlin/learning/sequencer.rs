//! The state machine that walks the automata: to load them, to vote, to learn and to read them back.

use icelet_model::tsetlin::learning::WORD;

use crate::build::{Fsm, Module, Shape, Signal, Stream};

#[derive(Clone, Copy, PartialEq, strum::VariantArray, strum::IntoStaticStr)]
pub enum Phase {
    /// Write the starting states.
    Load,
    /// Take an example.
    Take,
    /// Take its label, or the command to read back.
    Command,
    /// Drop the beats after the command.
    Padding,
    /// Go to a class's first clause.
    Seek,
    /// Read a clause's words, until one has a false literal.
    Scan,
    /// Wait for the last word.
    Settle,
    /// Fetch a clause's weight and output, and draw its lot.
    Draw,
    /// Decide whether it gets feedback.
    Choose,
    /// Read a word, and then write it back stepped.
    Read,
    Write,
    /// Count the clause's vote if it was scanned, and go to the next.
    Next,
    /// Offer the class's sum.
    Offer,
    /// Read a word, and then send its states.
    Fetch,
    Send,
}

/// How many there are of each thing.
#[derive(Clone, Copy)]
pub struct Extent {
    pub classes: usize,
    pub clauses: usize,
    /// In one clause.
    pub words: usize,
}

impl Extent {
    pub fn all_words(self) -> usize {
        self.classes * self.clauses * self.words
    }
}

/// The registers that say where the core is.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub phase: Fsm<'a, Phase>,
    pub class: Signal<'a>,
    pub clause: Signal<'a>,
    pub word: Signal<'a>,
    /// The address of the clause's first word.
    pub base: Signal<'a>,
    /// The example has a label.
    pub learning: Signal<'a>,
    /// The class is the label's, not its rival.
    pub own: Signal<'a>,
    /// The class has voted, and is taking feedback.
    pub feeding: Signal<'a>,
    /// Which state of the word is being read back.
    pub sent: Signal<'a>,
}

/// What the sequencer waits for.
pub struct Events<'a> {
    pub word_loaded: Signal<'a>,
    pub example_complete: Signal<'a>,
    pub bytes: Stream<'a>,
    pub clause_fails: Signal<'a>,
    pub clause_chosen: Signal<'a>,
    /// The beat on offer is taken.
    pub taken: Signal<'a>,
}

impl<'a> Place<'a> {
    pub fn new(m: Module<'a>, extent: Extent) -> Self {
        Self {
            phase: m.fsm("phase"),
            class: m.reg("class", Shape::index(extent.classes)),
            clause: m.reg("clause", Shape::index(extent.clauses)),
            word: m.reg("word", Shape::index(extent.words)).reset(0),
            base: m
                .reg("base", Shape::index(extent.all_words()))
                .reset(0)
                .doc("The address of the clause's first word."),
            learning: m.reg("learning", Shape::BIT).doc("The example has a label."),
            own: m.reg("own", Shape::BIT).doc("The class is the label's, not its rival."),
            feeding: m.reg("feeding", Shape::BIT).reset(0).doc("The class has voted, and is taking feedback."),
            sent: m.reg("sent", Shape::index(WORD)).reset(0),
        }
    }

    /// Says what happens in each phase.
    pub fn sequence(self, extent: Extent, on: Events<'a>) {
        let (Self { phase, class, clause, word, base, learning, own, feeding, sent }, m) = (self, self.class.module());
        let Extent { classes, clauses, words } = extent;
        let dumping = m.reg("dumping", Shape::BIT).doc("The command is to read the states back.");
        let distance =
            m.reg("rival_distance", class.shape()).reset(1).doc("The rival is this many classes after the label.");
        let (last_word, last_of_all) =
            (word.eq(words - 1).named("last_word"), base.eq(extent.all_words() - 1).named("last_of_all"));
        let count = |register: Signal<'a>| register.next(register.wrapping_add(1));
        let branch = |condition: Signal<'a>, then: Phase, otherwise: Phase| {
            m.when(condition, || phase.goto(then)).otherwise(|| phase.goto(otherwise))
        };
        phase.cases(|now| match now {
            Phase::Load => {
                _ = m.when(on.word_loaded, || {
                    count(base);
                    m.when(last_of_all, || phase.goto(Phase::Take));
                })
            }
            Phase::Take => {
                [class, learning, dumping].into_iter().for_each(|register| register.next(0));
                m.when(on.example_complete, || branch(on.bytes.last, Phase::Seek, Phase::Command));
            }
            Phase::Command => {
                _ = m.when(on.bytes.valid, || {
                    own.next(1);
                    m.when(on.bytes.data.lt(classes), || {
                        class.next(on.bytes.data.wrap(class.shape()));
                        learning.next(1);
                    })
                    .otherwise(|| dumping.next(1));
                    branch(on.bytes.last, Phase::Seek, Phase::Padding);
                })
            }
            Phase::Padding => _ = m.when(on.bytes.valid & on.bytes.last, || phase.goto(Phase::Seek)),
            Phase::Seek => {
                base.next(class.select((0..classes).map(|class| class * clauses * words)));
                clause.next(0);
                m.when(dumping, || phase.goto(Phase::Fetch)).otherwise(|| branch(feeding, Phase::Draw, Phase::Scan));
            }
            Phase::Scan => {
                count(word);
                m.when(last_word | on.clause_fails, || phase.goto(Phase::Settle));
            }
            Phase::Settle => phase.goto(Phase::Next),
            Phase::Draw => phase.goto(Phase::Choose),
            Phase::Choose => branch(on.clause_chosen, Phase::Read, Phase::Next),
            Phase::Read => phase.goto(Phase::Write),
            Phase::Write => {
                count(word);
                branch(last_word, Phase::Next, Phase::Read);
            }
            Phase::Next => {
                word.next(0);
                count(clause);
                base.next(base.wrapping_add(words));
                m.when(clause.eq(clauses - 1), || {
                    feeding.next(learning & !feeding);
                    branch(learning & !feeding, Phase::Seek, Phase::Offer);
                })
                .otherwise(|| branch(feeding, Phase::Draw, Phase::Scan));
            }
            Phase::Offer => {
                _ = m.when(on.taken, || {
                    let onward = (class + learning.mux(distance, 1)).named("onward");
                    class.next(onward.ge(classes).mux(onward - classes, onward).wrap(class.shape()));
                    own.next(0);
                    m.when(learning & !own, || {
                        distance.next(distance.eq(classes - 1).mux(1, distance.wrapping_add(1)))
                    });
                    branch(learning.mux(own, class.ne(classes - 1)), Phase::Seek, Phase::Take);
                })
            }
            Phase::Fetch => phase.goto(Phase::Send),
            Phase::Send => {
                _ = m.when(on.taken, || {
                    count(sent);
                    m.when(sent.all(), || {
                        count(base);
                        branch(last_of_all, Phase::Take, Phase::Fetch);
                    });
                })
            }
        });
    }
}
