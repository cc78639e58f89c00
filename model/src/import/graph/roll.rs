//! Recovers a recurrence from its steps, whether a loop ran them or an exporter wrote them out.
//!
//! Going back from the last step, each step is restated as a function of whole sequences and of the states that the
//! step before left. All steps must come out as the same signals, except the opening ones, whose constants hide the
//! initial state. Those are compared by their effect, in [`initial`](super::initial).

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use ndarray::Array1;

use super::initial::Opening;
use super::{Extent, Graph, Op, Signal};
use crate::float::Pool;

/// The steps that a constant initial state can change beyond recognition. A linear cell's second step is one: to it,
/// the state that the first left is just a product of the first input.
pub const OPENING_STEPS: usize = 2;

/// The sequences that a recurrence of `steps` steps reads, each with the same less any steps after those.
struct Reads {
    steps: usize,
    sequences: HashMap<Signal, Signal>,
}

/// One step of a recurrence.
pub(super) struct Template {
    /// The [`Op::State`] signals that it reads.
    pub states: Vec<Signal>,
    /// Their values for the next step.
    pub next: Vec<Signal>,
    /// Its output, where that is wanted.
    pub output: Option<Signal>,
}

impl Graph {
    /// Notes that a loop's state, which is `signal` after one of the opening steps, starts as `value`.
    pub fn starts_as(&mut self, signal: Signal, value: Array1<f32>) {
        self.initial.insert(signal, value);
    }

    /// The sequence whose steps are `moments`.
    pub fn stack(&mut self, moments: &[Signal]) -> Result<Signal> {
        let in_order = moments.iter().enumerate().all(|(step, &moment)| self.extent(moment) == Extent::Moment(step));
        ensure!(in_order, "its input is not one sequence, read forwards from its first step");
        Ok(self.roll(moments, moments.len())?.0)
    }

    /// A signal of the last step as one that comes once a sequence.
    pub fn settle(&mut self, signal: Signal) -> Result<Signal> {
        match self.extent(signal) {
            Extent::Once => Ok(signal),
            Extent::Steps(1) => self.pool(signal, Pool::Last),
            Extent::Steps(_) => bail!("it joins a sequence with a value that comes once a sequence"),
            Extent::Moment(step) => {
                let (sequence, read) = self.roll(&[signal], step + 1)?;
                let (start, head) = self.tail(sequence, |signal| read.contains(&signal));
                let last = self.named_as(signal, |graph| graph.pool(start, Pool::Last))?;
                self.replay(last, &head)
            }
        }
    }

    /// The sequence of `steps` steps that ends in `outputs`, and the sequences that those steps read.
    fn roll(&mut self, outputs: &[Signal], steps: usize) -> Result<(Signal, Vec<Signal>)> {
        let last = outputs[outputs.len() - 1];
        let mut reads = Reads { steps, sequences: HashMap::new() };
        let sequence = self.roll_reading(outputs, &mut reads);
        let sequence = sequence.with_context(|| format!("in the steps that lead to `{}`", self.nodes[last].name))?;
        Ok((sequence, reads.sequences.into_values().collect()))
    }

    fn roll_reading(&mut self, outputs: &[Signal], reads: &mut Reads) -> Result<Signal> {
        let steps = reads.steps;
        let output_at = |step: usize| (step + outputs.len()).checked_sub(steps).map(|index| outputs[index]);
        let (mut usual, mut carried) = self.restate(steps - 1, &[], output_at(steps - 1), reads)?;
        let output = usual.output.expect("the last step has an output");
        if carried.is_empty() && outputs.len() == 1 {
            return Ok(output);
        }
        ensure!(steps > 2 || carried.is_empty(), "two steps do not show a recurrence; export it with more");
        let opening = steps.saturating_sub(2).clamp(1, OPENING_STEPS);
        for step in (opening..steps - 1).rev() {
            let (own, earlier) = self.restate(step, &carried, output_at(step), reads)?;
            if step == steps - 2 {
                usual.next = own.next.clone();
            }
            ensure!(
                own.states == usual.states && own.next == usual.next && own.output.is_none_or(|own| own == output),
                "step {step} does not compute what step {} does; the weights must be the same at every step",
                step + 1
            );
            carried = earlier;
        }
        let outputs = (0..opening).filter_map(output_at).collect_vec();
        let mut opening = Opening { steps: opening, outputs, states: carried, reads: Vec::new() };
        let is_read = |graph: &Self, signal: Signal| matches!(graph.nodes[signal].op, Op::At(_));
        for signal in self.cone(&[&opening.outputs[..], &opening.states].concat(), |signal| !is_read(self, signal)) {
            if let Op::At(step) = self.nodes[signal].op {
                opening.reads.push((signal, self.sequence_of(signal, reads)?, step));
            }
        }
        let initial = self.initial_states(&usual, &opening, &reads.sequences.values().copied().collect_vec())?;
        self.layers(&usual, initial, output)
    }

    /// The sequence that `moment` is a step of.
    fn sequence_of(&mut self, moment: Signal, reads: &mut Reads) -> Result<Signal> {
        let (source, steps) = (self.nodes[moment].sources[0], reads.steps);
        if let Some(&known) = reads.sequences.get(&source) {
            return Ok(known);
        }
        let length = self.steps(source);
        let sequence = if length < steps { None } else { self.unpad(source, [0, length - steps])? };
        let sequence = sequence.with_context(|| {
            format!("`{}` ends at step {steps} of {length}; only the last step can be taken", self.nodes[moment].name)
        })?;
        reads.sequences.insert(source, sequence);
        Ok(sequence)
    }

    /// Restates what one step computes for `next` and `output`. Also gives the signals of the step before that it reads.
    fn restate(
        &mut self,
        step: usize,
        next: &[Signal],
        output: Option<Signal>,
        reads: &mut Reads,
    ) -> Result<(Template, Vec<Signal>)> {
        // A product of the previous state belongs to this step, though it could have been computed in that one.
        let within = |graph: &Self, signal: Signal| match graph.nodes[signal].op {
            Op::At(_) => false,
            Op::Pick(_) | Op::Product(_) => true,
            _ => graph.extent(signal) == Extent::Moment(step),
        };
        let roots = next.iter().copied().chain(output).collect_vec();
        let (mut restated, mut states, mut carried) = (HashMap::new(), Vec::new(), Vec::new());
        for signal in self.cone(&roots, |signal| within(self, signal)) {
            let node = self.nodes[signal].clone();
            let general = if within(self, signal) {
                self.like(signal, node.sources.iter().map(|source| restated[source]).collect())?
            } else if node.extent == Extent::Moment(step) {
                self.sequence_of(signal, reads)?
            } else {
                ensure!(
                    step > 0 && node.extent == Extent::Moment(step - 1),
                    "step {step} reads `{}` from a step other than the one before; time must run forwards",
                    node.name
                );
                states.push(
                    self.node(Op::State { index: carried.len(), width: node.width, steps: reads.steps }, Vec::new())?,
                );
                carried.push(signal);
                states[states.len() - 1]
            };
            restated.insert(signal, general);
        }
        let next = next.iter().map(|signal| restated[signal]).collect();
        Ok((Template { states, next, output: output.map(|signal| restated[&signal]) }, carried))
    }

    /// Makes a recurrent layer of each set of states that feed each other, and gives `output` in terms of the layers.
    fn layers(&mut self, template: &Template, initial: Vec<Array1<f32>>, output: Signal) -> Result<Signal> {
        let Template { states, next, .. } = template;
        let mut reaches: Vec<BTreeSet<usize>> = Vec::new();
        for (index, &next) in next.iter().enumerate() {
            let cone = self.cone(&[next], |signal| self.nodes[signal].stateful);
            reaches.push(states.iter().positions(|state| cone.contains(state)).chain([index]).collect());
        }
        for via in 0..states.len() {
            let further = reaches[via].clone();
            reaches.iter_mut().filter(|reach| reach.contains(&via)).for_each(|reach| reach.extend(&further));
        }
        let mut replaced = HashMap::new();
        for reach in reaches.iter().unique().sorted_by_key(|reach| reach.len()) {
            // The state that is computed last comes first, as an LSTM's output does before its memory.
            let members = reaches.iter().positions(|own| own == reach).rev().collect_vec();
            let mut carried = Vec::new();
            for &member in &members {
                carried.push((states[member], self.replace(next[member], &replaced)?, initial[member].clone()));
            }
            let (input, cell) = self.cell(&carried)?;
            for (index, &member) in members.iter().enumerate() {
                for (signal, output) in [(next[member], cell.states[index].next), (states[member], index + 1)] {
                    let cell = crate::float::Cell { output, ..cell.clone() };
                    replaced.insert(signal, self.named_as(next[member], |graph| graph.recurrent(input, cell))?);
                }
            }
        }
        self.replace(output, &replaced)
    }

    /// `root` with some of the signals that it reads replaced.
    fn replace(&mut self, root: Signal, replaced: &HashMap<Signal, Signal>) -> Result<Signal> {
        let mut new = replaced.clone();
        for signal in self.cone(&[root], |signal| self.nodes[signal].stateful && !replaced.contains_key(&signal)) {
            if self.nodes[signal].stateful && !new.contains_key(&signal) {
                let sources = self.nodes[signal].sources.iter().map(|source| *new.get(source).unwrap_or(source));
                let copy = self.like(signal, sources.collect())?;
                new.insert(signal, copy);
            }
        }
        Ok(*new.get(&root).unwrap_or(&root))
    }
}
