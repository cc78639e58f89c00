//! What makes a [`Program`] consistent, so that neither the golden model nor the core generator can be led astray.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::{Extent, Filter, Finish, Layer, Op, Product, Program};

/// The most input steps that a tap, a stride or the padding may reach over.
const MAX_REACH: i64 = 1 << 20;
/// The bits of a weight's size, its fraction included.
const WEIGHT_BITS: u32 = 26;
/// The bits of a sum's or a bias's size.
const SUM_BITS: u32 = 48;
const MAX_LAYERS: usize = 1 << 16;

pub fn program(program: &Program) -> Result<()> {
    program.options.check()?;
    program.input.check()?;
    program.output.check()?;
    let (first, last) = program.layers.first().zip(program.layers.last()).context("it has no layers")?;
    let ends = (program.input.channels(), program.output.channels(), program.output.bits);
    ensure!(ends == (first.width(), last.width(), program.options.act_bits), "its streams do not match its layers");

    let mut extents = Vec::new();
    for each in &program.layers {
        layer(program, each, &extents).with_context(|| format!("layer `{}`", each.name))?;
        extents.push(each.extent(&extents));
    }
    let mut pools = program.layers.iter().filter(|layer| matches!(layer.op, Op::Pool { .. }));
    if let Some(second) = pools.nth(1) {
        bail!("layer `{}` pools a second time, and the core pools once; keep one pooling", second.name);
    }
    let read: HashSet<usize> = program.layers.iter().flat_map(Layer::taps).map(|tap| tap.source).collect();
    ensure!(read.len() + 1 == program.layers.len(), "a layer leads nowhere");
    Ok(())
}

fn layer(program: &Program, layer: &Layer, earlier: &[Extent]) -> Result<()> {
    let width = layer.width();
    ensure!(width > 0 && layer.scale.iter().all(|scale| scale.is_normal()), "it lacks a scale");
    ensure!(layer.centre.len() == width, "it lacks a centre");
    ensure!(layer.origin.max(earlier.len()) < MAX_LAYERS, "a network has at most {MAX_LAYERS} layers");
    ensure!(matches!(layer.op, Op::Input { .. }) == earlier.is_empty(), "the input must come first, and once");
    let has_width = |source: usize, width: usize| source < earlier.len() && program.layers[source].width() == width;
    match &layer.op {
        Op::Input { gain, .. } => ensure!(*gain <= SUM_BITS - program.input.beat_bits(), "its gain is too large"),
        Op::Pool { source, .. } => ensure!(has_width(*source, width), "it does not fit its source"),
        Op::Filter(each) => {
            let (taps, inputs, outputs) = each.weights.dim();
            let grouped = each.groups > 0 && outputs == width && outputs % each.groups == 0;
            let fed = grouped && each.taps.iter().all(|tap| has_width(tap.source, inputs * each.groups));
            ensure!(fed && taps > 0 && taps == each.taps.len(), "its weights do not fit its sources");
            filter(each, earlier, program.options.act_bits)?;
        }
    }
    layer.finish().map_or(Ok(()), |each| finish(each, width))
}

fn filter(filter: &Filter, earlier: &[Extent], act_bits: u32) -> Result<()> {
    let Extent { period, pooled, .. } = earlier[filter.taps[0].source];
    ensure!(
        filter.taps.iter().map(|tap| earlier[tap.source]).all(|other| (other.period, other.pooled) == (period, pooled)),
        "it adds sequences that advance at different rates; give its branches the same strides"
    );
    let within = |steps: i64| steps.unsigned_abs() <= (MAX_REACH / period) as u64;
    let stride = i64::try_from(filter.stride).is_ok_and(|stride| stride > 0 && within(stride));
    ensure!(
        stride && within(filter.trim) && filter.taps.iter().all(|tap| within(tap.offset)),
        "it reaches over more than {MAX_REACH} input steps"
    );
    ensure!(filter.extent(earlier).lead.abs() <= MAX_REACH, "it reaches over more than {MAX_REACH} input steps");
    let pointwise = filter.stride == 1 && filter.trim == 0 && filter.taps.iter().all(|tap| tap.offset == 0);
    ensure!(pointwise || !pooled, "it convolves over time after the pooling; use a dense layer there");

    let fraction = if let Product::Mitchell { fraction } = filter.product { fraction } else { 0 };
    ensure!(fraction < WEIGHT_BITS, "its weights have {fraction} fraction bits");
    let fits = |&weight: &i32| weight == 0 || (1 << fraction..1 << WEIGHT_BITS).contains(&weight.unsigned_abs());
    ensure!(filter.weights.iter().all(fits), "a weight is out of range");
    ensure!(filter.largest_sum(act_bits) < 1 << SUM_BITS, "its sums need more than {SUM_BITS} bits; use fewer bits");
    Ok(())
}

fn finish(finish: &Finish, width: usize) -> Result<()> {
    ensure!(finish.bias.len() == width && finish.shift.len() == width, "it lacks a bias or a shift");
    ensure!(finish.bias.iter().all(|bias| bias.unsigned_abs() < 1 << SUM_BITS), "a bias is out of range");
    ensure!(finish.shift.iter().all(|&shift| u32::from(shift) < SUM_BITS), "a shift is out of range");
    ensure!(finish.slope.unsigned_abs() <= 4 * Finish::LINEAR as u64, "its slope is steeper than 4");
    Ok(())
}
