//! The TCN layer of the keras-tcn package.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::config::Config;
use super::store::Place;
use super::windows::by_output;
use super::{Builder, Tensor};
use crate::import::graph::{Signal, Window};
use crate::import::limits;

/// Keras's default, which keras-tcn's batch norms keep.
const EPSILON: f32 = 1e-3;

impl Builder {
    pub(super) fn tcn(&mut self, layer: &Config, place: &Place, mut x: Tensor) -> Result<Tensor> {
        x.sequence(false)?;
        ensure!(
            layer.or("return_sequences", false)? || layer.get::<&str>("padding")? == "causal",
            "with `same` padding it answers at the middle step, which is not supported; use `causal` or pooling"
        );
        let (dilations, filters) = (layer.list::<usize>("dilations")?, layer.list::<usize>("nb_filters")?);
        let blocks = dilations.len().saturating_mul(layer.get("nb_stacks")?);
        ensure!(blocks <= limits::LAYERS, "it is past the limit of {} layers", limits::LAYERS);
        let sums_skips = layer.or("use_skip_connections", true)?;
        let mut sum = None;
        for (index, (&dilation, &filters)) in
            dilations.iter().cycle().zip(filters.iter().cycle()).take(blocks).enumerate()
        {
            let name = format!("residual_block_{index}");
            let block = Block { layer, place: place.child(&name, &name)?, name: format!("{}/{name}", layer.name) };
            let skip;
            (x, skip) = block.build(self, x, dilation, filters).with_context(|| format!("`{name}`"))?;
            if sums_skips {
                sum = Some(sum.map_or(Ok(skip), |sum| self.graph.add(sum, skip))?);
            }
        }
        self.graph.name(layer.name);
        self.sequence_or_last(layer, x.with(sum.unwrap_or(x.signal)))
    }
}

struct Block<'a> {
    layer: &'a Config<'a>,
    place: Place<'a>,
    name: String,
}

impl Block<'_> {
    /// The block's output, and its skip connection.
    fn build(&self, builder: &mut Builder, x: Tensor, dilation: usize, filters: usize) -> Result<(Tensor, Signal)> {
        let activation = self.layer.raw("activation");
        let mut y = x;
        for half in 0..2 {
            y = y.with(self.conv(
                builder,
                &format!("conv1D_{half}"),
                y.signal,
                self.layer.get("kernel_size")?,
                dilation,
            )?);
            if self.layer.or("use_batch_norm", false)? {
                let mut place = self.place.child(&self.batch_norm_key(half), "")?;
                y = y.with(builder.batch_norm(&mut place, y.signal, [true, true], EPSILON)?);
            }
            y = builder.activate(activation, y)?;
        }
        let skip = builder.activate(activation, y)?.signal;
        let matches = builder.graph.width(x.signal) == filters;
        let residual = if matches { x.signal } else { self.conv(builder, "matching_conv1D", x.signal, 1, 1)? };
        builder.graph.name(&self.name);
        let sum = builder.graph.add(residual, skip)?;
        Ok((builder.activate(activation, x.with(sum))?, skip))
    }

    fn conv(&self, builder: &mut Builder, name: &str, x: Signal, taps: usize, dilation: usize) -> Result<Signal> {
        builder.graph.name(&format!("{}/{name}", self.name));
        let mut place = self.place.child(name, name)?;
        let weights = by_output(place.next(&["kernel"])?);
        ensure!(weights.dim().1 == taps, "its weights do not fit its setting `kernel_size`");
        let window = builder.padded(self.layer, Window::new(taps, dilation, 1)?, x)?;
        let product = builder.graph.conv(x, weights, window, 1)?;
        let output = builder.bias(&mut place, product)?;
        place.finish().map(|()| output)
    }

    /// Newer versions keep the batch norms in a list, and older ones under the names that Keras numbered.
    fn batch_norm_key(&self, half: usize) -> String {
        let numbered = self.place.keys().into_iter().filter_map(|key| {
            let number = key.strip_prefix("batch_normalization")?.trim_start_matches('_').parse().unwrap_or(0_u64);
            Some((number, key))
        });
        let listed = || format!("batch_norm_layers/batch_normalization{}", ["", "_1"][half]);
        numbered.sorted().nth(half).map_or_else(listed, |(_, key)| key)
    }
}
