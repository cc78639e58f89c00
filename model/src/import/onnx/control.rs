//! Branches and loops. A loop is run turn by turn, and the graph then recovers its recurrence like any unrolled one.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use ndarray::Array1;

use super::call::Call;
use super::interpreter::Interpreter;
use super::proto;
use super::tensor::{Tensor, index};
use crate::import::graph::{Extent, OPENING_STEPS};

const DATA_DEPENDENT: &str = "its condition depends on the input's values";

/// A loop that is under way.
struct Turns {
    initial: Vec<Tensor>,
    carried: Vec<Tensor>,
    /// For each collected output, its value at each turn.
    collected: Vec<Vec<Tensor>>,
    count: usize,
}

impl Turns {
    fn new(initial: Vec<Tensor>) -> Self {
        Self { carried: initial.clone(), initial, collected: Vec::new(), count: 0 }
    }
}

impl<'a> Interpreter<'a> {
    pub fn branch(&mut self, call: &Call<'a>) -> Result<Vec<Tensor>> {
        let (yes, no) = (call.body("then_branch")?, call.body("else_branch")?);
        self.run(if call.operand(0)?.scalar().context(DATA_DEPENDENT)? != 0.0 { yes } else { no }, Vec::new())
    }

    pub fn repeat(&mut self, call: &Call<'a>) -> Result<Vec<Tensor>> {
        let body = call.body("body")?;
        let limit = call.optional(0).map_or(Ok(f64::INFINITY), Tensor::scalar)?;
        let mut going = call.optional(1).map_or(Ok(1.0), Tensor::scalar).context(DATA_DEPENDENT)?;
        let mut turns = Turns::new(call.operands_from(2)?);
        while going != 0.0 && (turns.count as f64) < limit {
            let counters = [turns.count as f64, going].map(|counter| Tensor::of_scalar(counter, true));
            let results = self.turn(body, [&counters[..], &turns.carried].concat())?;
            let (condition, results) = results.split_first().context("its body has no outputs")?;
            if call.optional(1).is_some() {
                going = condition.scalar().context(DATA_DEPENDENT)?;
            }
            self.advance(&mut turns, results)?;
        }
        self.finish(turns, |_| 0)
    }

    pub fn scan(&mut self, call: &Call<'a>) -> Result<Vec<Tensor>> {
        ensure!(call.opset >= 9, "it is not supported before operator set 9");
        let (body, mut carried) = (call.body("body")?, call.operands_from(0)?);
        let first = index(call.int("num_scan_inputs", 0).saturating_neg(), carried.len());
        let scanned = carried.split_off(first.context("it scans no input")?);
        let listed = |name, at: usize| call.ints(name).and_then(|list| list.get(at).copied()).unwrap_or(0);
        for name in ["scan_input_directions", "scan_output_directions"] {
            let forwards = call.ints(name).iter().flatten().all(|&direction| direction == 0);
            ensure!(forwards, "its attribute `{name}` is not supported: time must run forwards");
        }
        let axes: Vec<_> =
            scanned.iter().enumerate().map(|(at, x)| x.axis(listed("scan_input_axes", at))).try_collect()?;
        let steps = scanned.iter().zip(&axes).map(|(x, &axis)| x.shape()[axis]).all_equal_value();
        let mut turns = Turns::new(carried);
        for step in 0..steps.ok().context("its inputs differ in length")? {
            let slices = scanned.iter().zip(&axes).map(|(x, &axis)| x.select(axis, [step])?.regrouped(axis, &[]));
            let results = self.turn(body, turns.carried.iter().cloned().map(Ok).chain(slices).try_collect()?)?;
            self.advance(&mut turns, &results)?;
        }
        call.attribute("scan_output_axes");
        self.finish(turns, |at| listed("scan_output_axes", at))
    }

    fn turn(&mut self, body: &'a proto::Graph, inputs: Vec<Tensor>) -> Result<Vec<Tensor>> {
        ensure!(inputs.len() == body.inputs.len(), "its body does not take what it is given");
        self.run(body, body.inputs.iter().map(|input| input.name.as_str()).zip(inputs).collect())
    }

    fn advance(&mut self, turns: &mut Turns, results: &[Tensor]) -> Result<()> {
        let (carried, collected) =
            results.split_at_checked(turns.carried.len()).context("its body has too few outputs")?;
        if turns.count < OPENING_STEPS {
            turns.initial.iter().zip(carried).for_each(|(before, after)| self.note_start(before, after));
        }
        turns.collected.resize(collected.len(), Vec::new());
        for (all, one) in turns.collected.iter_mut().zip(collected) {
            self.hold(one.size() + 4)?;
            all.push(one.clone());
        }
        turns.carried = carried.to_vec();
        turns.count += 1;
        Ok(())
    }

    /// Tells the graph a state's initial value, from what the opening turns made of it.
    fn note_start(&mut self, before: &Tensor, after: &Tensor) {
        let Some(signal) = after.elements().first().and_then(|first| Some(first.sample()?.signal())) else { return };
        let mut initial = Array1::zeros(self.graph.width(signal));
        for (before, after) in before.elements().iter().zip(after.elements()) {
            if let Some((value, sample)) =
                before.number().zip(after.sample().filter(|sample| sample.signal() == signal))
            {
                initial[sample.channel()] = value as f32;
            }
        }
        self.graph.starts_as(signal, initial);
    }

    fn finish(&mut self, turns: Turns, axis: impl Fn(usize) -> i64) -> Result<Vec<Tensor>> {
        let mut results = turns.carried;
        let first = results.iter().filter_map(|result| result.elements().first()?.sample());
        let one_step = turns.count == 1 && first.map(|at| self.graph.extent(at.signal())).contains(&Extent::Steps(1));
        ensure!(!one_step, "one step does not show a recurrence; export the model with more");
        for (at, all) in turns.collected.iter().enumerate() {
            self.held -= all.iter().map(|one| one.size() + 4).sum::<usize>();
            let axis = index(axis(at), all[0].rank() + 1).context("its attribute `scan_output_axes` does not fit")?;
            results.push(Tensor::stack(all, axis)?);
        }
        Ok(results)
    }
}
