//! Recognises the usual cells, so that each reaches the quantiser in one form whoever exported it.

use ndarray::{Array1, Array2};

use crate::float::{Activation, Cell, Gate, Step};

/// The function that changes nothing, for cells with linear gates. It never reaches a network.
pub const LINEAR: Activation = Activation::LeakyRelu { slope: 1.0 };

const X: usize = 0;
const H: usize = 1;
const C: usize = 2;

/// The cell without its steps that apply [`LINEAR`].
pub fn without_identities(mut cell: Cell) -> Cell {
    let mut places: Vec<usize> = Vec::new();
    for mut step in std::mem::take(&mut cell.steps) {
        step.operands_mut().into_iter().for_each(|operand| *operand = places[*operand]);
        places.push(match step {
            Step::Apply(source, activation) if activation == LINEAR => source,
            step => cell.push(step),
        });
    }
    cell.states.iter_mut().for_each(|state| state.next = places[state.next]);
    Cell { output: places[cell.output], ..cell }
}

/// What [`Cell::rnn`], [`Cell::gru`] or [`Cell::lstm`] gives, if `cell` computes the same; or else `cell`.
pub fn canonical(cell: Cell) -> Cell {
    let parts = Parts(&cell.steps);
    let usual = match cell.states.as_slice() {
        [h] => parts.gate(h.next, H).map(|(gate, f)| Cell::rnn(gate, f)).or_else(|| parts.gru(h.next)),
        [h, c] => parts.lstm(h.next, c.next),
        _ => None,
    };
    let Some(mut usual) = usual else { return cell };
    usual.states.iter_mut().zip(cell.states).for_each(|(state, given)| state.initial = given.initial);
    without_identities(usual)
}

/// Matches patterns in a cell's steps. Sums and products match in either order.
struct Parts<'a>(&'a [Step]);

impl Parts<'_> {
    fn sums(&self, step: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        (if let Step::Add(a, b) = self.0[step] { Some([(a, b), (b, a)]) } else { None }).into_iter().flatten()
    }

    fn products(&self, step: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        (if let Step::Mul(a, b) = self.0[step] { Some([(a, b), (b, a)]) } else { None }).into_iter().flatten()
    }

    /// What `factor` is multiplied by to give `step`.
    fn cofactor(&self, step: usize, factor: usize) -> Option<usize> {
        self.products(step).find(|&(a, _)| a == factor).map(|(_, b)| b)
    }

    fn applied(&self, step: usize) -> (usize, Activation) {
        if let Step::Apply(source, activation) = self.0[step] { (source, activation) } else { (step, LINEAR) }
    }

    /// The matrices and bias of a linear step that reads exactly `sources`.
    fn linear<const N: usize>(&self, step: usize, sources: [usize; N]) -> Option<([Array2<f32>; N], Array1<f32>)> {
        let Step::Linear { terms, bias } = &self.0[step] else { return None };
        let matches = terms.iter().map(|term| term.source).eq(sources);
        matches.then(|| (std::array::from_fn(|index| terms[index].weights.clone()), bias.clone()))
    }

    /// `f(W x + R state + b)`.
    fn gate(&self, step: usize, state: usize) -> Option<(Gate, Activation)> {
        let (sum, f) = self.applied(step);
        let ([input, recurrent], input_bias) = self.linear(sum, [X, state])?;
        let recurrent_bias = Array1::zeros(input_bias.len());
        recurrent.is_square().then_some((Gate { input, recurrent, input_bias, recurrent_bias }, f))
    }

    fn gru(&self, next: usize) -> Option<Cell> {
        let (z, n) = self.sums(next).find_map(|(a, b)| self.blend(a, b).or_else(|| self.interpolation(a, b)))?;
        let (update, f) = self.gate(z, H)?;
        let (sum, g) = self.applied(n);
        let reset_after = self.sums(sum).find_map(|(from_input, gated)| {
            let ([input], input_bias) = self.linear(from_input, [X])?;
            let (r, ([recurrent], recurrent_bias)) =
                self.products(gated).find_map(|(r, from_state)| Some((r, self.linear(from_state, [H])?)))?;
            Some((r, Gate { input, recurrent, input_bias, recurrent_bias }, true))
        });
        let (r, candidate, after) = reset_after.or_else(|| {
            let gated = *self.0[sum].operands().last()?;
            Some((self.cofactor(gated, H)?, self.gate(n, gated)?.0, false))
        })?;
        let (reset, also_f) = self.gate(r, H)?;
        (f == also_f).then(|| Cell::gru([update, reset, candidate], [f, g], after))
    }

    /// `z` and `n` of `z h + (1 - z) n`.
    fn blend(&self, kept: usize, new: usize) -> Option<(usize, usize)> {
        let z = self.cofactor(kept, H)?;
        self.products(new).find(|&(rest, _)| self.0[rest] == Step::Complement(z)).map(|(_, n)| (z, n))
    }

    /// `z` and `n` of `n + z (h - n)`.
    fn interpolation(&self, n: usize, change: usize) -> Option<(usize, usize)> {
        let negates = |step: usize| {
            self.linear(step, [n]).is_some_and(|([weights], bias)| {
                weights == -Array2::<f32>::eye(bias.len()) && bias.iter().all(|&bias| bias == 0.0)
            })
        };
        let (z, _) = self.products(change).find(|&(_, gap)| self.sums(gap).any(|(h, rest)| h == H && negates(rest)))?;
        Some((z, n))
    }

    fn lstm(&self, h: usize, c: usize) -> Option<Cell> {
        let (output, squashed) = self.products(h).find(|&(_, squashed)| self.applied(squashed).0 == c)?;
        let (forget, new) = self.sums(c).find_map(|(kept, new)| Some((self.cofactor(kept, C)?, new)))?;
        let ((output, f), (forget, also_f)) = (self.gate(output, H)?, self.gate(forget, H)?);
        let (input, candidate) = self.products(new).find(|&(input, _)| self.applied(input).1 == f)?;
        let ((input, _), (candidate, g)) = (self.gate(input, H)?, self.gate(candidate, H)?);
        (f == also_f).then(|| Cell::lstm([input, output, forget, candidate], [f, g, self.applied(squashed).1]))
    }
}
