//! Passing on the class sums, and choosing the winner.

use icelet_model::tsetlin::Machine;

use crate::build::{Module, Shape, Signal, Stream};
use crate::cores::Probe;

/// The ballot, as the module around it sees it.
pub struct Ballot<'a> {
    /// Each sum, and then the winner.
    pub answers: Stream<'a>,
    pub last_class: Signal<'a>,
    pub announcing: Signal<'a>,
    /// The sums.
    pub probe: Probe,
}

/// Takes one sum for each class in turn. Their `last` says whether the example ends its sequence.
///
/// If each sum is `early`, that is there a cycle before it is valid, its comparisons get a cycle to themselves.
pub fn ballot<'a>(parent: Module<'a>, machine: &Machine, sums: Stream<'a>, early: bool) -> Ballot<'a> {
    let m = parent.child(
        "ballot",
        "Passes on each class's sum, and then the lowest class that has the best sum.\nIt adds no latency.",
    );
    let sums = m.stream_in("sum", sums);
    sums.data.doc("Each class's sum of votes, in turn.");
    let counted = sums.fire().named("counted");
    let class = m.counter("class", machine.classes().len(), counted);
    let announcing = m.reg("announcing", Shape::BIT).reset(0).doc("The winner is on offer.");
    let winner = m.reg("winner", class.value.shape()).reset(0);
    let ends = m.sample("ends", counted, sums.last).doc("This example ends its sequence.");
    let data = announcing.mux(winner, sums.data);
    let answers = m.stream("answer", data, announcing & ends, announcing | sums.valid);
    sums.ready.drive(answers.ready & !announcing);

    let largest = (1i64 << (sums.data.width() - 1)) - 1;
    let clamp = machine.threshold().map(i64::from).filter(|&threshold| threshold <= largest);
    let floor = clamp.map_or(-largest - 1, |threshold| -threshold);
    let best = m.reg("best", sums.data.shape()).reset(floor).doc("The best sum so far, which is `winner`'s.");
    let compared = |name: &str, outcome: Signal<'a>| if early { m.delay(name, outcome) } else { outcome.named(name) };
    let mut leads = sums.valid & compared("better", sums.data.gt(best));
    if let Some(threshold) = clamp {
        m.comment(format!(
            "Sums count as clamped to +-{threshold}: none is worse than the first `best`, \
             and none beats one at the top."
        ));
        let settled = m.reg("settled", Shape::BIT).reset(0);
        let at_top = compared("at_top", sums.data.ge(threshold));
        m.when(announcing, || settled.next(0)).or_when(sums.valid & at_top, || settled.next(1));
        leads = leads & !settled;
    }
    let leads = leads.named("leads");
    m.when(announcing, || {
        best.next(floor);
        m.when(answers.ready, || {
            announcing.next(0);
            winner.next(0);
        });
    })
    .otherwise(|| {
        m.when(leads, || {
            best.next(sums.data);
            winner.next(class.value);
        });
        m.when(counted & class.is_last, || announcing.next(1));
    });
    Ballot {
        answers: m.stream_out("answer", answers),
        last_class: m.output("last_class", class.is_last).doc("The sum that is due is the last class's."),
        announcing: m.output("announcing", announcing).doc("The winner is on offer."),
        probe: Probe { valid: counted.id(), value: sums.data.id() },
    }
}
