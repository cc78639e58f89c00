//! Operations along time: convolutions, pooling and cropping.

use std::ops::Range;
use std::rc::Rc;

use anyhow::{Result, ensure};
use ndarray::{Array1, Array3, s};

use super::{Extent, Graph, Op, Signal};
use crate::float::{self, Activation, Conv, Pool};
use crate::import::limits;

/// A sequence is shorter than a layer's window.
#[derive(Debug)]
pub struct TooShort;

impl std::fmt::Display for TooShort {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("its window is longer than the sequence")
    }
}

/// How a window slides over a sequence.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub kernel: usize,
    pub dilation: usize,
    pub stride: usize,
    /// Zero steps before and after the sequence.
    pub pads: [usize; 2],
}

impl Window {
    /// An unpadded window.
    pub fn new(kernel: usize, dilation: usize, stride: usize) -> Result<Self> {
        let sane = [kernel, dilation, stride].iter().all(|count| (1..=Conv::MAX_REACH).contains(count));
        ensure!(sane, "its kernel, dilation and stride must each be from 1 to {}", Conv::MAX_REACH);
        Ok(Self { kernel, dilation, stride, pads: [0, 0] })
    }

    /// The steps from its first tap to its last.
    pub fn reach(&self) -> usize {
        (self.kernel - 1) * self.dilation
    }

    /// The "same" padding of a sequence of `steps`, with any odd step at the end.
    pub fn same_pads(&self, steps: usize) -> [usize; 2] {
        let total = (steps.saturating_sub(1) / self.stride * self.stride + self.reach() + 1).saturating_sub(steps);
        [total / 2, total - total / 2]
    }
}

impl Graph {
    /// A convolution without a bias. `weights` is `[outputs, kernel, inputs / groups]`.
    pub fn conv(&mut self, source: Signal, weights: Array3<f32>, window: Window, groups: usize) -> Result<Signal> {
        let (source, given) = self.paddings.get(&source).copied().unwrap_or((source, [0, 0]));
        let (Window { dilation, stride, .. }, [pad_before, pad_after]) =
            (window, [0, 1].map(|end| window.pads[end] + given[end]));
        let (bias, weights) = (Array1::zeros(weights.dim().0), weights.as_standard_layout().into_owned());
        let conv = Conv { weights, bias, dilation, stride, pad_before, pad_after, groups };
        float::Op::Conv(conv.clone()).width(&[self.width(source)])?;
        ensure!(conv.output_steps(self.steps(source)) > 0, TooShort);
        self.node(Op::Conv(Rc::new(conv)), vec![source])
    }

    /// The same taps on every channel.
    fn filter(&mut self, source: Signal, window: Window, tap: impl Fn(usize) -> f32) -> Result<Signal> {
        let channels = self.width(source);
        limits::tensor_size(&[channels, window.kernel])?;
        self.conv(source, Array3::from_shape_fn((channels, window.kernel, 1), |(_, k, _)| tap(k)), window, channels)
    }

    /// One tap of a sliding window.
    fn tap(&mut self, source: Signal, window: Window, tap: usize) -> Result<Signal> {
        self.filter(source, window, |k| f32::from(k == tap))
    }

    /// One vector for the whole sequence.
    pub fn pool(&mut self, source: Signal, pool: Pool) -> Result<Signal> {
        self.node(Op::Pool(pool), vec![source])
    }

    /// The mean of each window, in which padding counts as zeros.
    pub fn sliding_mean(&mut self, source: Signal, window: Window) -> Result<Signal> {
        self.filter(source, window, |_| 1.0 / window.kernel as f32)
    }

    /// The largest value in each window, in which padding does not count.
    pub fn sliding_max(&mut self, source: Signal, window: Window) -> Result<Signal> {
        let never_negative = matches!(self.nodes[source].op, Op::Apply(Activation::Relu | Activation::Sigmoid));
        ensure!(window.pads == [0, 0] || never_negative, "padded max pooling is supported only straight after a ReLU");
        (1..window.kernel).try_fold(self.tap(source, window, 0)?, |most, tap| {
            let next = self.tap(source, window, tap)?;
            self.maximum(most, next)
        })
    }

    /// A sequence with zero steps before and after it.
    pub fn pad(&mut self, source: Signal, pads: [usize; 2]) -> Result<Signal> {
        if pads == [0, 0] {
            return Ok(source);
        }
        let padded = self.tap(source, Window { pads, ..Window::new(1, 1, 1)? }, 0)?;
        let (inner, given) = self.paddings.get(&source).copied().unwrap_or((source, [0, 0]));
        self.paddings.insert(padded, (inner, [pads[0] + given[0], pads[1] + given[1]]));
        Ok(padded)
    }

    /// A dense layer on a flattened sequence, as a convolution as long as the sequence.
    /// `weights` is `[outputs, steps, channels]`.
    pub fn flattened_product(&mut self, source: Signal, weights: Array3<f32>) -> Result<Signal> {
        let window = Window::new(weights.dim().1, 1, 1)?;
        if window.kernel == 1 {
            let last = self.settle(source)?;
            return self.product(last, weights.slice_move(s![.., 0, ..]));
        }
        let sums = self.conv(source, weights, window, 1)?;
        self.pool(sums, Pool::Last)
    }

    /// Some consecutive steps of a signal.
    pub fn steps_of(&mut self, source: Signal, steps: Range<usize>) -> Result<Signal> {
        match self.extent(source) {
            Extent::Steps(all) if steps.len() == 1 && all > 1 => self.node(Op::At(steps.start), vec![source]),
            _ => self.crop(source, [steps.start, self.steps(source) - steps.end]),
        }
    }

    /// A sequence without its first and last steps.
    pub fn crop(&mut self, source: Signal, [front, back]: [usize; 2]) -> Result<Signal> {
        ensure!(front.saturating_add(back) < self.steps(source), TooShort);
        if let Some(cropped) = self.unpad(source, [front, back])? {
            return Ok(cropped);
        }
        let dilation = (1..=front.max(back)).rfind(|step| front % step == 0 && back % step == 0).unwrap_or(1);
        self.tap(source, Window::new((front + back) / dilation + 1, dilation, 1)?, front / dilation)
    }

    /// Crops a sequence at no cost, if a convolution's padding made the steps that go.
    pub(super) fn unpad(&mut self, source: Signal, [front, back]: [usize; 2]) -> Result<Option<Signal>> {
        if [front, back] == [0, 0] {
            return Ok(Some(source));
        }
        let (start, tail) = self.tail(source, |_| false);
        let Op::Conv(conv) = &self.nodes[start].op else { return Ok(None) };
        let pads = (conv.pad_before.checked_sub(front * conv.stride), conv.pad_after.checked_sub(back * conv.stride));
        let (Some(pad_before), Some(pad_after)) = pads else { return Ok(None) };
        let window = Window::new(conv.weights.dim().1, conv.dilation, conv.stride)?;
        let (weights, groups, input) = (conv.weights.clone(), conv.groups, self.nodes[start].sources[0]);
        let window = Window { pads: [pad_before, pad_after], ..window };
        let shorter = self.named_as(start, |graph| graph.conv(input, weights, window, groups))?;
        self.replay(shorter, &tail).map(Some)
    }
}
