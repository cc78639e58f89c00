//! The order of a clock edge's effects in compiled code, which updates state in place.

use std::collections::{HashMap, HashSet};

use crate::circuit::{Circuit, Effect, Id, Op, Word};

/// Effects that share an enable.
pub struct Group {
    pub enable: Id,
    pub effects: Vec<Effect>,
    /// The state that it changes and a later group reads, which must be loaded before it.
    pub saved: Vec<Id>,
}

/// The circuit's effects in groups. As far as cycles allow, those that read a word go before the one that changes it.
pub fn groups<W: Word>(circuit: &Circuit<W>) -> Vec<Group> {
    let (mut groups, mut by_enable) = (Vec::<Group>::new(), HashMap::new());
    for &effect in &circuit.effects {
        let always = matches!(circuit.op(effect.enable), Op::Const(_));
        let at = if always { groups.len() } else { *by_enable.entry(effect.enable).or_insert(groups.len()) };
        if at == groups.len() {
            groups.push(Group { enable: effect.enable, effects: Vec::new(), saved: Vec::new() });
        }
        groups[at].effects.push(effect);
    }

    let mut readers = vec![Vec::new(); circuit.state];
    for (at, group) in groups.iter().enumerate() {
        let mut open: Vec<Id> = group.effects.iter().flat_map(|effect| effect.operands()).collect();
        let mut seen = HashSet::new();
        while let Some(id) = open.pop() {
            if seen.insert(id) {
                open.extend(circuit.op(id).operands());
                readers.get_mut(id as usize).into_iter().for_each(|readers| readers.push(at));
            }
        }
    }

    let targets = |at: usize| groups[at].effects.iter().filter_map(|effect| effect.target());
    let readers_of = |at: usize| targets(at).flat_map(|state| readers[state as usize].iter().copied());
    let (mut visited, mut ranks, mut next_rank) = (vec![false; groups.len()], vec![0; groups.len()], 0..);
    for root in 0..groups.len() {
        let mut path = Vec::from_iter((!std::mem::replace(&mut visited[root], true)).then(|| (root, readers_of(root))));
        while let Some((at, earlier)) = path.last_mut() {
            match earlier.find(|&reader| !std::mem::replace(&mut visited[reader], true)) {
                Some(reader) => path.push((reader, readers_of(reader))),
                None => {
                    ranks[*at] = next_rank.next().unwrap_or_default();
                    path.pop();
                }
            }
        }
    }

    let mut ranked: Vec<_> = ranks.iter().copied().zip(groups).collect();
    for (rank, group) in &mut ranked {
        let is_read_later = |&state: &Id| readers[state as usize].iter().any(|&reader| ranks[reader] > *rank);
        group.saved = group.effects.iter().filter_map(|effect| effect.target()).filter(is_read_later).collect();
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, group)| group).collect()
}
