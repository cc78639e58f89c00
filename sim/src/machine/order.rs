//! The order of a clock edge's effects in compiled code, which updates state in place.

use std::collections::{HashMap, HashSet};

use crate::circuit::{Circuit, Effect, Id, Op, Word};

/// Effects that share an enable.
pub struct Group {
    pub effects: Vec<Effect>,
    /// The state that it changes and a later group reads, which must be loaded before it.
    pub saved: Vec<Id>,
}

/// The circuit's effects, grouped by enable and [`ordered`]. One that is always enabled is a group of its own.
pub fn groups<W: Word>(circuit: &Circuit<W>) -> Vec<Group> {
    let (mut groups, mut by_enable) = (Vec::new(), HashMap::new());
    for &effect in &circuit.effects {
        let always = matches!(circuit.op(effect.enable), Op::Const(_));
        let at = if always { groups.len() } else { *by_enable.entry(effect.enable).or_insert(groups.len()) };
        groups.resize(groups.len().max(at + 1), Vec::new());
        groups[at].push(effect);
    }
    ordered(circuit, groups)
}

/// Sorts groups so that, as far as cycles allow, those that read a word go before the one that changes it.
pub fn ordered<W: Word>(circuit: &Circuit<W>, groups: Vec<Vec<Effect>>) -> Vec<Group> {
    let mut readers: HashMap<Id, Vec<usize>> = HashMap::new();
    for (at, effects) in groups.iter().enumerate() {
        let mut open: Vec<Id> = effects.iter().flat_map(|effect| effect.operands()).collect();
        let mut seen = HashSet::new();
        while let Some(id) = open.pop() {
            match circuit.op(id) {
                _ if !seen.insert(id) => {}
                Op::State => readers.entry(id).or_default().push(at),
                op => open.extend(op.operands()),
            }
        }
    }
    let targets = |at: usize| groups[at].iter().filter_map(|effect| effect.target());
    let readers_of = |state: Id| readers.get(&state).into_iter().flatten().copied();

    // A depth-first walk, in which a group is placed once all the readers of its state have been.
    let (mut visited, mut placed, mut sorted) = (vec![false; groups.len()], vec![false; groups.len()], Vec::new());
    let mut is_new = |at: usize| !std::mem::replace(&mut visited[at], true);
    let enter = |at: usize| (at, targets(at).flat_map(readers_of));
    for root in 0..groups.len() {
        let mut path = Vec::from_iter(is_new(root).then(|| enter(root)));
        while let Some(&mut (at, ref mut earlier)) = path.last_mut() {
            if let Some(reader) = earlier.find(|&reader| is_new(reader)) {
                path.push(enter(reader));
                continue;
            }
            path.pop();
            placed[at] = true;
            let saved = targets(at).filter(|&state| readers_of(state).any(|reader| !placed[reader])).collect();
            sorted.push(Group { effects: groups[at].clone(), saved });
        }
    }
    sorted
}
