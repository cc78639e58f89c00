//! A tensor whose elements are numbers, or references into signals.
//!
//! Operators that only move elements treat both alike, so an exporter's transposes, reshapes and slices need no
//! interpretation. An operator that computes looks at which elements it was handed.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use ndarray::{Array, ArrayViewD, Dimension, IxDyn};

use crate::import::graph::Signal;
use crate::import::limits;

/// One value of a signal, for one input of the batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sample {
    signal: u32,
    step: u32,
    batch: u16,
    channel: u16,
}

impl Sample {
    /// The limits keep each index within its field.
    pub fn new(signal: Signal, batch: usize, step: usize, channel: usize) -> Self {
        Self { signal: signal as u32, step: step as u32, batch: batch as u16, channel: channel as u16 }
    }

    pub fn signal(self) -> Signal {
        self.signal as Signal
    }

    pub fn batch(self) -> usize {
        self.batch.into()
    }

    pub fn step(self) -> usize {
        self.step as usize
    }

    pub fn channel(self) -> usize {
        self.channel.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Number(f64),
    Sample(Sample),
}

impl Element {
    pub const ZERO: Self = Self::Number(0.0);

    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn sample(self) -> Option<Sample> {
        if let Self::Sample(sample) = self { Some(sample) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    shape: Vec<usize>,
    /// In row-major order.
    elements: Rc<Vec<Element>>,
    /// Its type is an integer or a boolean.
    pub whole: bool,
}

impl Tensor {
    pub fn new(shape: &[usize], elements: impl IntoIterator<Item = Element>) -> Result<Self> {
        let size = limits::tensor_size(shape)?;
        let mut all = Vec::with_capacity(size);
        all.extend(elements.into_iter().take(size + 1));
        ensure!(all.len() == size, "a tensor's values do not fill its shape {shape:?}");
        Ok(Self { shape: shape.to_vec(), elements: Rc::new(all), whole: false })
    }

    pub fn of_numbers(shape: &[usize], numbers: impl IntoIterator<Item = f64>, whole: bool) -> Result<Self> {
        Ok(Self { whole, ..Self::new(shape, numbers.into_iter().map(Element::Number))? })
    }

    pub fn of_integers(integers: impl ExactSizeIterator<Item = i64>) -> Result<Self> {
        Self::of_numbers(&[integers.len()], integers.map(|integer| integer as f64), true)
    }

    pub fn of_scalar(number: f64, whole: bool) -> Self {
        Self { shape: Vec::new(), elements: Rc::new(vec![Element::Number(number)]), whole }
    }

    /// A tensor of the same type.
    pub fn like(&self, shape: &[usize], elements: impl IntoIterator<Item = Element>) -> Result<Self> {
        Ok(Self { whole: self.whole, ..Self::new(shape, elements)? })
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    pub fn size(&self) -> usize {
        self.elements.len()
    }

    pub fn is_constant(&self) -> bool {
        self.elements.iter().all(|element| element.number().is_some())
    }

    pub fn numbers(&self) -> Result<Vec<f64>> {
        let numbers: Option<_> = self.elements.iter().map(|element| element.number()).collect();
        numbers.context("it needs a constant where it is given a value that depends on the input")
    }

    pub fn integers(&self) -> Result<Vec<i64>> {
        Ok(self.numbers()?.into_iter().map(|number| number as i64).collect())
    }

    pub fn scalar(&self) -> Result<f64> {
        self.numbers()?.into_iter().exactly_one().ok().context("it needs one number where it is given a tensor")
    }

    /// Its numbers, as an array of a known rank.
    pub fn array<D: Dimension>(&self) -> Result<Array<f32, D>> {
        let numbers = self.numbers()?.into_iter().map(|number| number as f32).collect();
        let array = Array::from_shape_vec(IxDyn(&self.shape), numbers)?.into_dimensionality();
        array.ok().with_context(|| format!("weights of shape {:?} have the wrong number of axes", self.shape))
    }

    /// An axis that may count from the end.
    pub fn axis(&self, axis: i64) -> Result<usize> {
        index(axis, self.rank()).with_context(|| format!("a tensor of shape {:?} has no axis {axis}", self.shape))
    }

    pub fn reshaped(&self, shape: &[usize]) -> Result<Self> {
        ensure!(limits::tensor_size(shape)? == self.size(), "shape {:?} cannot become {shape:?}", self.shape);
        Ok(Self { shape: shape.to_vec(), ..self.clone() })
    }

    /// With another axis, of length one.
    pub fn unsqueezed(&self, axis: usize) -> Result<Self> {
        self.reshaped(&[&self.shape[..axis], &[1], &self.shape[axis..]].concat())
    }

    /// With `axis` replaced by others that hold as many elements.
    pub fn regrouped(&self, axis: usize, lengths: &[usize]) -> Result<Self> {
        self.reshaped(&[&self.shape[..axis], lengths, &self.shape[axis + 1..]].concat())
    }

    fn view(&self) -> ArrayViewD<'_, Element> {
        ArrayViewD::from_shape(IxDyn(&self.shape), &self.elements).expect("as many elements")
    }

    fn of_view(&self, view: ArrayViewD<Element>) -> Self {
        let mut elements = Vec::with_capacity(view.len());
        view.iter().for_each(|&element| elements.push(element));
        Self { shape: view.shape().to_vec(), elements: Rc::new(elements), whole: self.whole }
    }

    pub fn transposed(&self, order: &[usize]) -> Result<Self> {
        let fits = order.iter().copied().sorted().eq(0..self.rank());
        ensure!(fits, "{order:?} is no order for the axes of shape {:?}", self.shape);
        Ok(if order.is_sorted() { self.clone() } else { self.of_view(self.view().permuted_axes(order)) })
    }

    /// With one axis moved to another place.
    pub fn moved(&self, axis: usize, place: usize) -> Result<Self> {
        let mut order = (0..self.rank()).filter(|&other| other != axis).collect_vec();
        order.insert(place, axis);
        self.transposed(&order)
    }

    pub fn broadcast(&self, shape: &[usize]) -> Result<Self> {
        if shape == self.shape {
            return Ok(self.clone());
        }
        limits::tensor_size(shape)?;
        let view = self.view();
        let wide = view.broadcast(shape).with_context(|| format!("shape {:?} does not fit {shape:?}", self.shape))?;
        Ok(self.of_view(wide))
    }

    /// The slices along `axis` at `places`, with `fill` where there is no place.
    pub fn take(&self, axis: usize, places: &[Option<usize>], fill: Element) -> Result<Self> {
        let shape = [&self.shape[..axis], &[places.len()], &self.shape[axis + 1..]].concat();
        let mut elements = Vec::with_capacity(limits::tensor_size(&shape)?);
        let inner: usize = self.shape[axis + 1..].iter().product();
        for outer in 0..self.shape[..axis].iter().product() {
            for place in places {
                match place.map(|place| (outer * self.shape[axis] + place) * inner) {
                    Some(start) => elements.extend_from_slice(&self.elements[start..start + inner]),
                    None => elements.resize(elements.len() + inner, fill),
                }
            }
        }
        Ok(Self { shape, elements: Rc::new(elements), whole: self.whole })
    }

    /// The slices along `axis` at `places`.
    pub fn select(&self, axis: usize, places: impl IntoIterator<Item = usize>) -> Result<Self> {
        self.take(axis, &places.into_iter().map(Some).collect_vec(), Element::ZERO)
    }

    pub fn concatenate(parts: &[Self], axis: usize) -> Result<Self> {
        let first = parts.first().context("it has nothing to join")?;
        let others = |part: &Self| (part.rank(), [&part.shape[..axis], &part.shape[axis + 1..]].concat());
        let fit = parts.iter().all(|part| axis < part.rank()) && parts.iter().map(others).all_equal();
        ensure!(fit, "the tensors that it joins differ in shape");
        let mut shape = first.shape.clone();
        shape[axis] = parts.iter().map(|part| part.shape[axis]).sum();
        let outer: usize = shape[..axis].iter().product();
        let run = |(index, part): (usize, usize)| {
            let length = parts[part].size() / outer;
            &parts[part].elements[index * length..][..length]
        };
        let filled = parts.iter().positions(|part| part.size() > 0).collect_vec();
        first.like(&shape, (0..outer).cartesian_product(filled).flat_map(run).copied())
    }

    /// Equal tensors, side by side along a new axis.
    pub fn stack(parts: &[Self], axis: usize) -> Result<Self> {
        ensure!(parts.iter().all(|part| axis <= part.rank()), "the tensors that it stacks have no axis {axis}");
        Self::concatenate(&parts.iter().map(|part| part.unsqueezed(axis)).collect::<Result<Vec<_>>>()?, axis)
    }
}

/// An index that may count from the end.
pub fn index(index: i64, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&index| index < length)
}

/// Counts or lengths.
pub fn lengths(integers: &[i64]) -> Result<Vec<usize>> {
    let length = |&length: &i64| usize::try_from(length).ok().filter(|&length| length <= limits::TENSOR_VALUES);
    let lengths: Option<_> = integers.iter().map(length).collect();
    lengths.with_context(|| format!("a size is negative or past the limit of {} values", limits::TENSOR_VALUES))
}

/// The shape to which two shapes broadcast, if they do.
pub fn common_shape(a: &[usize], b: &[usize]) -> Vec<usize> {
    let longer = |pair: itertools::EitherOrBoth<&usize>| *pair.reduce(|a, b| if *a == 1 { b } else { a });
    a.iter().rev().zip_longest(b.iter().rev()).map(longer).collect_vec().into_iter().rev().collect()
}
