//! Operations within one step, each brought to one form however the model spells it.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::{Extent, Graph, LINEAR, Op, Pick, Signal};
use crate::float::Activation;

impl Graph {
    /// Channels of `source`, each scaled and shifted.
    pub fn pick(&mut self, mut source: Signal, mut picks: Vec<Pick>) -> Result<Signal> {
        super::check_width(picks.len())?;
        if let Op::Pick(inner) = &self.nodes[source].op {
            for pick in &mut picks {
                let Some(inner) = pick.channel.map(|channel| inner[channel]) else { continue };
                let (scale, offset) = (pick.scale * inner.scale, pick.scale * inner.offset + pick.offset);
                // A scale and its inverse cancel only to within rounding.
                let scale = if (scale - 1.0).abs() <= f32::EPSILON { 1.0 } else { scale };
                *pick = Pick { channel: inner.channel, scale, offset };
            }
            source = self.nodes[source].sources[0];
        }
        if picks.iter().copied().eq((0..self.width(source)).map(Pick::of)) {
            return Ok(source);
        }
        self.node(Op::Pick(picks.into()), vec![source])
    }

    /// `scale * source + offset`, where `of` gives both for each channel.
    pub fn affine(&mut self, source: Signal, of: impl Fn(usize) -> (f32, f32)) -> Result<Signal> {
        let pick = |channel| {
            let (scale, offset) = of(channel);
            Pick { channel: Some(channel), scale, offset }
        };
        self.pick(source, (0..self.width(source)).map(pick).collect())
    }

    /// `a + b`.
    pub fn add(&mut self, a: Signal, b: Signal) -> Result<Signal> {
        self.join(Op::Add, a, b)
    }

    /// `a - b`.
    pub fn subtract(&mut self, a: Signal, b: Signal) -> Result<Signal> {
        let negated = self.affine(b, |_| (-1.0, 0.0))?;
        self.add(a, negated)
    }

    /// `a * b`.
    pub fn multiply(&mut self, a: Signal, b: Signal) -> Result<Signal> {
        self.join(Op::Mul, a, b)
    }

    /// The larger of `a` and `b`, as `a + relu(b - a)`.
    pub fn maximum(&mut self, a: Signal, b: Signal) -> Result<Signal> {
        let difference = self.subtract(b, a)?;
        let excess = self.apply(difference, Activation::Relu)?;
        self.add(a, excess)
    }

    fn join(&mut self, op: Op, a: Signal, b: Signal) -> Result<Signal> {
        let pooled = [a, b].iter().any(|&signal| self.extent(signal) == Extent::Once);
        let sources = if pooled { vec![self.settle(a)?, self.settle(b)?] } else { vec![a, b] };
        self.node(op, sources)
    }

    /// A function of each value.
    pub fn apply(&mut self, source: Signal, activation: Activation) -> Result<Signal> {
        match activation {
            Activation::Relu | Activation::LeakyRelu { slope: 0.0 } => self.clamp(source, 0.0, f32::INFINITY),
            _ if activation == LINEAR => Ok(source),
            _ => self.node(Op::Apply(activation), vec![source]),
        }
    }

    /// A leaky ReLU with a slope for each channel.
    pub fn leaky(&mut self, source: Signal, slopes: &[f32]) -> Result<Signal> {
        ensure!(
            slopes.len() == self.width(source),
            "it has {} slopes for {} channels",
            slopes.len(),
            self.width(source)
        );
        if slopes.iter().all_equal() {
            return self.apply(source, Activation::LeakyRelu { slope: slopes[0] });
        }
        let rectified = self.apply(source, Activation::Relu)?;
        let bent = self.affine(rectified, |channel| (1.0 - slopes[channel], 0.0))?;
        let straight = self.affine(source, |channel| (slopes[channel], 0.0))?;
        self.add(bent, straight)
    }

    /// `source` held between two bounds: a ReLU if one is infinite, or else a hard sigmoid.
    pub fn clamp(&mut self, source: Signal, low: f32, high: f32) -> Result<Signal> {
        ensure!(low < high, "it holds values between {low} and {high}, which leaves a constant");
        let (source, low, high) = match self.clamps.get(&source) {
            Some(&(inner, from, to)) if low.max(from) < high.min(to) => (inner, low.max(from), high.min(to)),
            _ => (source, low, high),
        };
        let clamped = match (low > f32::MIN, high < f32::MAX) {
            (false, false) => return Ok(source),
            (true, false) => self.rectify(source, 1.0, low)?,
            (false, true) => self.rectify(source, -1.0, high)?,
            (true, true) => {
                let (source, scale, offset) = self.uniformly_scaled(source);
                let range = high - low;
                let hard = Activation::HardSigmoid { alpha: scale / range, beta: (offset - low) / range };
                let unit = self.apply(source, hard)?;
                self.affine(unit, |_| (range, low))?
            }
        };
        self.clamps.insert(clamped, (source, low, high));
        Ok(clamped)
    }

    /// `bound + sign * relu(sign * (source - bound))`.
    fn rectify(&mut self, source: Signal, sign: f32, bound: f32) -> Result<Signal> {
        let shifted = self.affine(source, |_| (sign, -sign * bound))?;
        let rectified = self.node(Op::Apply(Activation::Relu), vec![shifted])?;
        self.affine(rectified, |_| (sign, bound))
    }

    /// A signal as `scale * other + offset`, with one scale and offset for all channels.
    fn uniformly_scaled(&self, signal: Signal) -> (Signal, f32, f32) {
        let node = &self.nodes[signal];
        if let Op::Pick(picks) = &node.op {
            let (source, first) = (node.sources[0], picks[0]);
            if picks.iter().copied().eq((0..self.width(source)).map(|channel| Pick { channel: Some(channel), ..first }))
            {
                return (source, first.scale, first.offset);
            }
        }
        (signal, 1.0, 0.0)
    }
}
