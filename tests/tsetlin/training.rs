//! The bit-parallel trainer.

use icelet_model::tsetlin::{Booleaniser, Machine, Rules};
use icelet_train::tsetlin::{Options, Trainer};

use crate::machines::{accuracy, parity_task};

fn train(weighted: bool, literal_budget: Option<usize>, seed: u64) -> Machine {
    let (x, y) = parity_task(1000, 1);
    let rules = Rules { threshold: if weighted { 40 } else { 5 }, specificity: 2.5, seed };
    let options = Options { clauses: 20, rules, weighted, literal_budget };
    let mut trainer = Trainer::new(Booleaniser::Given { features: 12 }, x.view().into_dyn(), &y, 4, options).unwrap();
    (0..10).for_each(|_| trainer.epoch(&()));
    trainer.machine().unwrap()
}

#[test]
fn plain_and_weighted_machines_learn() {
    for weighted in [false, true] {
        let machine = train(weighted, None, 1);
        let accuracy = accuracy(&machine, &parity_task(500, 2));
        assert!(accuracy >= 0.97, "{accuracy}, weighted: {weighted}");
        assert_eq!(machine.largest_weight() > 1, weighted);
    }
}

#[test]
fn no_clause_is_over_its_budget() {
    let longest = |machine: &Machine| machine.classes().iter().flatten().map(|clause| clause.literals.len()).max();
    let budgeted = train(false, Some(3), 1);
    assert!(longest(&train(false, None, 1)) > Some(3) && longest(&budgeted) == Some(3));
    assert!(accuracy(&budgeted, &parity_task(500, 2)) >= 0.95);
}

#[test]
fn the_seed_alone_decides_the_result() {
    let on_threads = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| train(true, Some(4), 7))
    };
    assert_eq!(on_threads(1), on_threads(3));
    assert_ne!(on_threads(1), train(true, Some(4), 8));
}
