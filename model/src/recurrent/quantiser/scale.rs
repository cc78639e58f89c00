//! Turning a real sum into an operation: its accumulator's scale, its shift, its weights and its bias.
//!
//! All the terms of a row share one accumulator, whose scale is the result's over a power of two. It is the finest at
//! which every weight fits its bits and every product's operands fit theirs.

use std::ops::RangeInclusive;

use itertools::Itertools;
use ndarray::{Array1, Array2, Axis, Zip, concatenate, s};

use super::formats::{Format, HEADROOM};
use super::graph::Node;
use super::lower::{Lowering, Stored, Sum, Weights};
use super::{Scheme, affine, rounding};
use crate::fixed;
use crate::float::Step;
use crate::recurrent::check::{MAX_BIAS_BITS, MAX_BITS, MAX_SHIFT};
use crate::recurrent::{Function, Operation, Source, Term};

/// A bias keeps this many bits below the result's last. More would widen its memory and its adder for nothing.
const BIAS_GUARD_BITS: u32 = 2;
/// Choosing between this many shifts takes the core one logic cell a bit.
const CHEAP_SHIFTS: usize = 2;

/// Weights in real units for each integer of a stored vector.
pub struct Weighted {
    pub node: Node,
    pub stored: Stored,
    pub weights: Weights,
}

/// A product whose gate is stored. Its other operand will be, at whatever scale the accumulator then needs.
struct Gated {
    gate: Source,
    less_one: bool,
    /// What one step of the gate, after `less_one`, is worth.
    gate_scale: f64,
    operand: Node,
}

impl Lowering<'_> {
    /// Appends the operation that gives `sum`, which is `node`'s, in `format` or in one that suits its range.
    pub fn emit(&mut self, node: Node, layer: usize, sum: Sum, function: Function, format: Option<Format>) -> Stored {
        let Sum { weighted, products, mut bias } = sum;
        let products = products.into_iter().map(|(a, b)| self.gated(a, b)).collect_vec();
        let mut weighted =
            weighted.into_iter().map(|(node, weights)| self.weighted(node, weights, &mut bias)).collect_vec();
        let is_affine = self.options.scheme == Scheme::Affine;
        if is_affine {
            weighted = weighted.into_iter().map(|term| self.separate(term, layer)).collect();
        }

        let most = fixed::range(self.stored_weight_bits()).1 as f64;
        let of_products = products.iter().map(|term| term.gate_scale * self.plain_format(term.operand).scale[0]);
        let of_products = of_products.fold(0.0, |coarsest, scale| scale.abs().max(coarsest));
        let finest = Array1::from_shape_fn(bias.len(), |row| {
            let weights = weighted.iter().flat_map(|term| term.weights.values.row(row));
            weights.fold(of_products, |finest, weight| finest.max(weight.abs() / most))
        });
        let (format, shift) = match format {
            Some(format) => {
                let shift = self.shift_for(&format, &finest, of_products);
                (format, shift)
            }
            None if products.is_empty() => self.free_format(node, function, &finest),
            None => {
                let format = self.plain_format(node);
                let shift = self.shift_for(&format, &finest, of_products);
                (format, shift)
            }
        };

        let accumulator = &format.scale / f64::from(shift).exp2();
        let (mut terms, lost) = self.integer_weights(&weighted, &accumulator);
        for Gated { gate, less_one, gate_scale, operand } in products {
            let source = self.stored_at(operand, accumulator[0] / gate_scale).source;
            terms.push(Term::Product { source, gate, less_one });
        }
        let (bias, dropped) = if is_affine {
            (affine::bias(bias, &format, self.options.weight_bits), 0)
        } else {
            (bias, shift.saturating_sub(BIAS_GUARD_BITS))
        };
        let bias = ((bias - &format.offset) / &accumulator + lost).mapv(|bias| {
            fixed::saturate(fixed::nearest(bias / f64::from(dropped).exp2()), MAX_BIAS_BITS - dropped) << dropped
        });
        self.operations.push(Operation { layer, terms, bias, shift, bits: format.bits, function });
        Stored { source: Source::Result(self.operations.len() - 1), format }
    }

    /// The width of the weights that the multiplier takes.
    pub fn stored_weight_bits(&self) -> u32 {
        (self.options.weight_bits + u32::from(self.options.scheme == Scheme::Affine)).min(MAX_BITS)
    }

    /// A shift that is already in use and `good` enough, or else `ideal`.
    pub fn choose_shift(&mut self, ideal: i32, good: RangeInclusive<i32>) -> u32 {
        let known = self.shifts.iter().filter(|&&shift| good.contains(&(shift as i32)));
        let nearest = known.min_by_key(|&&shift| ideal.abs_diff(shift as i32)).copied();
        let shift = nearest.unwrap_or(ideal.clamp(0, MAX_SHIFT as i32) as u32);
        self.shifts.insert(shift);
        shift
    }

    /// The shift to `format` from an accumulator no finer than `finest`. To avoid a further shift, weights give up
    /// a bit. The operands of products, which are stored at their finest when that is `of_products`, do not.
    fn shift_for(&mut self, format: &Format, finest: &Array1<f64>, of_products: f64) -> u32 {
        let room = (format.scale.abs() / finest).fold(f64::INFINITY, |least, room| room.min(least));
        let ideal = room.log2().floor().clamp(0.0, MAX_SHIFT.into()) as i32;
        let exact = of_products > 0.0 && finest.iter().all(|&finest| finest == of_products);
        let spare = i32::from(!exact && self.shifts.len() >= CHEAP_SHIFTS);
        self.choose_shift(ideal, if room.is_finite() { ideal - spare } else { 0 }..=ideal)
    }

    /// A format that holds `node`'s range, made coarser where its weights would not fit otherwise, and the shift to it.
    fn free_format(&mut self, node: Node, function: Function, finest: &Array1<f64>) -> (Format, u32) {
        let (range, bits) = (&self.calibration.ranges[node], self.options.act_bits);
        let mut format = match function {
            Function::Relu => Format::about_zero(range, HEADROOM, bits),
            _ => self.options.scheme.format(range, HEADROOM, bits),
        };
        let shared = finest.fold(0.0, |coarsest, finest| finest.max(coarsest));
        let finest = if format.scale.iter().all_equal() { finest.mapv(|_| shared) } else { finest.clone() };
        // Where rows differ, aim for the shift at which rounding a weight costs about what rounding the result does.
        let rooms = &format.scale / &finest;
        let (least, most) = rooms.fold((f64::INFINITY, 0.0), |(least, most), room| (room.min(least), room.max(most)));
        let room = self.unit().recip().clamp(least, most);
        let ideal = room.log2().round().clamp(0.0, MAX_SHIFT.into()) as i32;
        let shift = self.choose_shift(ideal, if room.is_finite() { ideal - 1 } else { 0 }..=ideal + 1);
        Zip::from(&mut format.scale).and(&finest).for_each(|scale, finest| {
            *scale = scale.max(finest * f64::from(shift).exp2());
        });
        (format.with_whole_zeros(), shift)
    }

    /// Stores `node`, folds its format into `weights`, and adds what its offsets contribute to `bias`.
    fn weighted(&mut self, node: Node, Weights { values, diagonal }: Weights, bias: &mut Array1<f64>) -> Weighted {
        let stored = self.stored(node);
        let across = |channels: &Array1<f64>| &values * &channels.view().insert_axis(Axis(usize::from(diagonal)));
        *bias += &across(&stored.format.offset).sum_axis(Axis(1));
        Weighted { node, weights: Weights { values: across(&stored.format.scale), diagonal }, stored }
    }

    /// Stores whichever of two factors is more like a gate. `1 - z` is `z` less one, at a negative scale.
    fn gated(&mut self, a: Node, b: Node) -> Gated {
        let graph = self.graph;
        let complemented = |node: Node| match graph.cell.steps[node] {
            Step::Complement(gate) if graph.is_gate(gate) => Some(gate),
            _ => None,
        };
        let rank =
            |node| (complemented(node).is_some(), graph.is_gate(node), graph.is_squashed(node), graph.bounded[node]);
        let (gate, operand) = if rank(a) >= rank(b) { (a, b) } else { (b, a) };
        let (less_one, gate) = complemented(gate).map_or((false, gate), |gate| (true, gate));
        let scale = if less_one { self.unit() } else { self.plain_format(gate).scale[0] };
        let gate = self.stored_at(gate, scale).source;
        Gated { gate, less_one, gate_scale: if less_one { -scale } else { scale }, operand }
    }

    /// The weighted terms in steps of `accumulator`, and the mean of what their rounding takes from each row.
    fn integer_weights(&self, weighted: &[Weighted], accumulator: &Array1<f64>) -> (Vec<Term>, Array1<f64>) {
        let bits = self.stored_weight_bits();
        let ideal = |term: &Weighted| &term.weights.values / &accumulator.view().insert_axis(Axis(1));
        let (diagonals, matrices): (Vec<_>, Vec<_>) = weighted.iter().partition(|term| term.weights.diagonal);
        let (mut terms, mut lost) = (Vec::new(), Array1::zeros(accumulator.len()));
        if !matrices.is_empty() {
            let integers = |Weighted { node, stored: Stored { format, .. }, .. }: &&Weighted| {
                self.calibration.samples(*node).map(|reals| (reals - &format.offset) / &format.scale)
            };
            let samples = matrices.iter().map(integers).collect::<Option<Vec<_>>>().map(|all| side_by_side(&all));
            let weights = side_by_side(&matrices.iter().copied().map(ideal).collect_vec());
            let (rounded, mut start);
            ((rounded, lost), start) = (rounding::round(weights.view(), samples, bits), 0);
            for term in matrices {
                let end = start + term.weights.values.ncols();
                let weights = rounded.slice(s![.., start..end]).as_standard_layout().into_owned();
                terms.push(Term::Matrix { source: term.stored.source, weights });
                start = end;
            }
        }
        for term in diagonals {
            let weights = rounding::round(ideal(term).view(), None, bits).0.remove_axis(Axis(1));
            terms.push(Term::Diagonal { source: term.stored.source, weights });
        }
        (terms, lost)
    }
}

fn side_by_side(blocks: &[Array2<f64>]) -> Array2<f64> {
    concatenate(Axis(1), &blocks.iter().map(|block| block.view()).collect_vec()).expect("blocks of one height")
}
