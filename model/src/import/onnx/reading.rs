//! Finds which signals a tensor's elements amount to, and lays signals out as tensors.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};

use super::tensor::{Element, Sample, Tensor, common_shape};
use crate::import::graph::{Extent, Graph, Pick, Signal};
use crate::import::limits;

const VARIES: &str = "it does not do the same at every time step";
const MIXES_BATCH: &str = "it mixes the inputs of a batch";
const NOT_A_SEQUENCE: &str = "its input is not one sequence, read forwards, with the same channels at every step";
/// The most signals whose channels may be joined into one vector.
const MAX_PARTS: usize = 64;

/// An element without its place in time and in the batch.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Column {
    Number(u32),
    /// `lag` is its step less that of the first sample beside it.
    Channel {
        signal: Signal,
        lag: isize,
        channel: usize,
    },
}

impl Column {
    fn of(element: Element, anchor: Sample) -> Result<Self> {
        Ok(match element {
            Element::Number(number) => Self::Number((number as f32).to_bits()),
            Element::Sample(sample) => {
                ensure!(sample.batch() == anchor.batch(), MIXES_BATCH);
                let lag = sample.step() as isize - anchor.step() as isize;
                Self::Channel { signal: sample.signal(), lag, channel: sample.channel() }
            }
        })
    }

    fn origin(self) -> Option<(Signal, isize)> {
        if let Self::Channel { signal, lag, .. } = self { Some((signal, lag)) } else { None }
    }
}

/// The signal whose channels are `columns`, over the `steps` of their anchor.
fn assemble(graph: &mut Graph, columns: &[Column], steps: &Range<usize>) -> Result<Signal> {
    let parts = columns.iter().filter_map(|column| column.origin()).unique().collect_vec();
    ensure!(parts.len() <= MAX_PARTS, "it joins more than {MAX_PARTS} signals or steps into one vector");
    let mut whole = None;
    for (signal, lag) in parts {
        let source =
            graph.steps_of(signal, steps.start.wrapping_add_signed(lag)..steps.end.wrapping_add_signed(lag))?;
        let pick = |column: &Column| match *column {
            Column::Channel { channel, .. } if column.origin() == Some((signal, lag)) => Pick::of(channel),
            Column::Number(bits) if whole.is_none() => Pick::constant(f32::from_bits(bits)),
            _ => Pick::constant(0.0),
        };
        let part = graph.pick(source, columns.iter().map(pick).collect())?;
        whole = Some(whole.map_or(Ok(part), |others| graph.add(others, part))?);
    }
    whole.context("it has no input")
}

/// Things that are alike but for their step, gathered so that one signal serves them all.
struct Groups<K, V> {
    places: HashMap<K, usize>,
    all: Vec<(K, Range<usize>, V)>,
    latest: usize,
}

impl<K: Clone + Eq + std::hash::Hash, V: Default> Groups<K, V> {
    fn new() -> Self {
        Self { places: HashMap::new(), all: Vec::new(), latest: 0 }
    }

    fn include(&mut self, key: K, step: usize) -> (usize, &mut V) {
        if self.all.get(self.latest).is_none_or(|(latest, ..)| *latest != key) {
            self.latest = *self.places.entry(key.clone()).or_insert_with(|| {
                self.all.push((key, step..step + 1, V::default()));
                self.all.len() - 1
            });
        }
        let (_, steps, value) = &mut self.all[self.latest];
        *steps = steps.start.min(step)..steps.end.max(step + 1);
        (self.latest, value)
    }
}

/// A row of a tensor as one step of a signal.
#[derive(Clone, Copy)]
pub struct Row {
    pub signal: Signal,
    pub batch: usize,
    pub step: usize,
}

impl Row {
    /// Its elements, had it been a row of `signal`.
    pub fn of(self, graph: &Graph, signal: Signal) -> impl Iterator<Item = Element> + use<> {
        (0..graph.width(signal))
            .map(move |channel| Element::Sample(Sample::new(signal, self.batch, self.step, channel)))
    }
}

/// The vectors along a tensor's last axis. A row of constants is `None`.
pub fn rows(graph: &mut Graph, x: &Tensor) -> Result<Vec<Option<Row>>> {
    ensure!(x.rank() > 0 && x.size() > 0, "its input is a single value, or empty");
    let (mut groups, mut found) = (Groups::<Vec<Column>, ()>::new(), Vec::new());
    for row in x.elements().chunks(x.shape()[x.rank() - 1]) {
        let anchor = row.iter().find_map(|element| element.sample());
        let place = |anchor: Sample| -> Result<_> {
            let columns = row.iter().map(|&element| Column::of(element, anchor)).try_collect()?;
            Ok((groups.include(columns, anchor.step()).0, anchor))
        };
        found.push(anchor.map(place).transpose()?);
    }
    let signals: Vec<_> =
        groups.all.iter().map(|(columns, steps, ())| assemble(graph, columns, steps)).try_collect()?;
    let row = |(group, anchor): (usize, Sample)| Row {
        signal: signals[group],
        batch: anchor.batch(),
        step: anchor.step() - groups.all[group].1.start,
    };
    Ok(found.into_iter().map(|found| found.map(row)).collect())
}

/// One side of an element-wise operator.
pub enum Operand {
    Signal(Signal),
    /// One for each channel of the other side.
    Numbers(Vec<f32>),
}

/// An element-wise operator: `numbers` where both elements are constant, and `signals` elsewhere.
pub fn zip(
    graph: &mut Graph,
    [a, b]: [&Tensor; 2],
    numbers: impl Fn(f64, f64) -> f64,
    signals: impl Fn(&mut Graph, Operand, Operand) -> Result<Signal>,
) -> Result<Tensor> {
    #[derive(Default)]
    struct Pairs {
        places: HashMap<[Column; 2], usize>,
        all: Vec<[Column; 2]>,
        latest: usize,
        uses: usize,
    }
    let shape = common_shape(a.shape(), b.shape());
    let (a, b) = (a.broadcast(&shape)?, b.broadcast(&shape)?);
    let mut groups = Groups::<_, Pairs>::new();
    // Until its group has a signal, a sample names the group instead.
    let mut elements = Vec::with_capacity(a.size());
    for (&a, &b) in a.elements().iter().zip(b.elements()) {
        let anchor = match (a, b) {
            (Element::Number(a), Element::Number(b)) => {
                elements.push(Element::Number(numbers(a, b)));
                continue;
            }
            (Element::Sample(anchor), _) | (_, Element::Sample(anchor)) => anchor,
        };
        let pair = [Column::of(a, anchor)?, Column::of(b, anchor)?];
        let (group, pairs) = groups.include(pair.map(Column::origin), anchor.step());
        let nearby = [pairs.latest, pairs.latest + 1, 0].into_iter().find(|&at| pairs.all.get(at) == Some(&pair));
        pairs.latest = nearby.unwrap_or_else(|| {
            *pairs.places.entry(pair).or_insert_with(|| {
                pairs.all.push(pair);
                pairs.all.len() - 1
            })
        });
        ensure!(pairs.latest < limits::CHANNELS, VARIES);
        pairs.uses += 1;
        elements.push(Element::Sample(Sample::new(group, anchor.batch(), anchor.step(), pairs.latest)));
    }
    let mut results = Vec::new();
    for (_, steps, pairs) in &groups.all {
        ensure!(pairs.all.len() * steps.len() <= pairs.uses, VARIES);
        let mut operand = |side: usize| {
            let columns = pairs.all.iter().map(|pair| pair[side]).collect_vec();
            let number =
                |column: &Column| if let Column::Number(bits) = column { Some(f32::from_bits(*bits)) } else { None };
            match columns.iter().map(number).collect() {
                Some(numbers) => Ok(Operand::Numbers(numbers)),
                None => assemble(graph, &columns, steps).map(Operand::Signal),
            }
        };
        let (left, right) = (operand(0)?, operand(1)?);
        results.push((signals(graph, left, right)?, steps.start));
    }
    for element in &mut elements {
        if let Element::Sample(sample) = element {
            let (signal, first) = results[sample.signal()];
            *sample = Sample::new(signal, sample.batch(), sample.step() - first, sample.channel());
        }
    }
    a.like(&shape, elements)
}

/// A `[batch, steps, channels]` tensor as a signal.
pub struct Sequence {
    pub signal: Signal,
    /// Which input each slice along the first axis belongs to.
    pub batches: Vec<usize>,
}

impl Sequence {
    pub fn read(graph: &mut Graph, x: &Tensor) -> Result<Self> {
        let &[_, steps, channels] = x.shape() else {
            anyhow::bail!("its input of shape {:?} is no sequence", x.shape())
        };
        let rows = rows(graph, x)?;
        let mut padding = rows.iter().zip(x.elements().chunks(channels)).filter(|(row, _)| row.is_none());
        ensure!(
            padding.all(|(_, row)| row.iter().all(|&at| at == Element::ZERO)),
            "its input is padded, but not with zeros"
        );
        let places = |rows: &[Option<Row>]| rows.iter().map(|row| row.map(|row| (row.signal, row.step))).collect_vec();
        ensure!(rows.chunks(steps).map(places).all_equal(), NOT_A_SEQUENCE);
        let batch = |rows: &[Option<Row>]| rows.iter().flatten().map(|row| row.batch).all_equal_value().ok();
        let batches = rows.chunks(steps).map(batch).collect::<Option<_>>().context(MIXES_BATCH)?;

        let before = rows.iter().take_while(|row| row.is_none()).count();
        let after = rows.iter().rev().take_while(|row| row.is_none()).count();
        let rows: Vec<Row> =
            rows[before..steps - after].iter().copied().collect::<Option<_>>().context(NOT_A_SEQUENCE)?;
        let signal = match graph.extent(rows[0].signal) {
            Extent::Moment(_) => graph.stack(&rows.iter().map(|row| row.signal).collect_vec())?,
            extent => {
                let whole = extent == Extent::Steps(rows.len());
                let in_order = rows.iter().enumerate().all(|(at, row)| (row.signal, row.step) == (rows[0].signal, at));
                ensure!(whole && in_order, NOT_A_SEQUENCE);
                rows[0].signal
            }
        };
        graph.progress += 1;
        Ok(Self { signal: graph.pad(signal, [before, after])?, batches })
    }

    /// Another signal as `[batch, steps, channels]`, for the same inputs.
    pub fn tensor(&self, graph: &Graph, signal: Signal) -> Result<Tensor> {
        let (steps, channels) = (graph.steps(signal), graph.width(signal));
        let samples = iproduct!(&self.batches, 0..steps, 0..channels);
        let element = |(&batch, step, channel)| Element::Sample(Sample::new(signal, batch, step, channel));
        Tensor::new(&[self.batches.len(), steps, channels], samples.map(element))
    }
}
