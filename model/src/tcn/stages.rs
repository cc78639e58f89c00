//! Regroups a float network into the stages that the core computes in one go, and refuses what it cannot compute.

use anyhow::{Result, bail};
use ndarray::{Array1, Axis};

use crate::float::{Activation, Conv, Dense, Network, Op, Pool};

/// The most terms that one sum takes over from the sums before it.
const MAX_TERMS: usize = 8;

/// An operation and the activation that follows it.
pub struct Stage {
    pub name: String,
    /// The float layer whose values it gives.
    pub origin: usize,
    pub kind: Kind,
    /// What negative results are multiplied by.
    pub slope: f32,
    /// The real value that each channel's zero stands for.
    pub centre: Array1<f64>,
}

pub enum Kind {
    /// The input, times `gain`, plus `offset`.
    Input {
        gain: Array1<f32>,
        offset: Array1<f32>,
    },
    /// A convolution, or a dense layer written as one.
    Linear {
        source: usize,
        conv: Conv,
        dense: bool,
        /// The float layer that has its weights.
        layer: usize,
    },
    Sum(Vec<usize>),
    Pool {
        source: usize,
        kind: Pool,
    },
}

/// The stages of a network, in an order in which each reads only earlier ones.
pub fn stages(network: &Network) -> Result<Vec<Stage>> {
    let (widths, readers) = (network.widths()?, readers(network));
    // One long sum saves cycles, but where layers look ahead its early terms would wait in memory for the late ones.
    let causal = !network.layers.iter().any(|layer| matches!(&layer.op, Op::Conv(conv) if conv.pad_after > 0));
    let mut stages: Vec<Stage> = Vec::new();
    let mut stage_of = vec![0; network.layers.len()];
    let mut absorbed = Vec::new();

    for (origin, layer) in network.layers.iter().enumerate().filter(|(index, _)| readers[*index] > 0) {
        let source = layer.sources.first().map_or(0, |&source| stage_of[source]);
        let private = layer.sources.first().is_some_and(|&source| readers[source] == 1);
        let mut slope = 1.0;
        let kind = match &layer.op {
            Op::Input { channels } => Kind::Input { gain: Array1::ones(*channels), offset: Array1::zeros(*channels) },
            Op::Conv(conv) => Kind::Linear { source, conv: conv.clone(), dense: false, layer: origin },
            Op::Dense(dense) if private && layer.sources == [0] && normalises(dense) => {
                stages[0].kind = Kind::Input { gain: dense.weights.diag().to_owned(), offset: dense.bias.clone() };
                stages[0].origin = origin;
                continue;
            }
            Op::Dense(dense) => Kind::Linear { source, conv: as_conv(dense), dense: true, layer: origin },
            Op::Pool(kind) => Kind::Pool { source, kind: *kind },
            Op::Add => {
                let mut terms = Vec::new();
                for &term in &layer.sources {
                    match &stages[stage_of[term]] {
                        Stage { kind: Kind::Sum(inner), slope: 1.0, .. }
                            if causal && readers[term] == 1 && inner.len() + terms.len() < MAX_TERMS =>
                        {
                            terms.extend(inner);
                            absorbed.push(stage_of[term]);
                        }
                        _ => terms.push(stage_of[term]),
                    }
                }
                Kind::Sum(terms)
            }
            Op::Activation(activation) => {
                slope = match *activation {
                    Activation::Relu => 0.0,
                    Activation::LeakyRelu { slope } => slope,
                    other => bail!(
                        "layer `{}` is a {}, but a network without recurrent layers can use only ReLU and leaky ReLU",
                        layer.name,
                        <&str>::from(other).replace('_', " ")
                    ),
                };
                let before = &mut stages[source];
                if private && !matches!(before.kind, Kind::Pool { .. }) {
                    before.slope *= if before.slope < 0.0 { 1.0 } else { slope };
                    (before.origin, stage_of[origin]) = (origin, source);
                    continue;
                }
                Kind::Sum(vec![source])
            }
            Op::Recurrent(_) => bail!("layer `{}` is recurrent, which the TCN core cannot compute", layer.name),
        };
        stage_of[origin] = stages.len();
        stages.push(Stage { name: layer.name.clone(), origin, kind, slope, centre: Array1::zeros(widths[origin]) });
    }
    Ok(without(stages, &absorbed))
}

/// How often each layer is read on the way to the output, which counts as read once.
fn readers(network: &Network) -> Vec<usize> {
    let mut readers = vec![0; network.layers.len()];
    readers[network.layers.len() - 1] = 1;
    for (index, layer) in network.layers.iter().enumerate().rev() {
        if readers[index] > 0 {
            layer.sources.iter().for_each(|&source| readers[source] += 1);
        }
    }
    readers
}

fn without(stages: Vec<Stage>, dropped: &[usize]) -> Vec<Stage> {
    let renumber = |source: &mut usize| *source -= dropped.iter().filter(|&&index| index < *source).count();
    let kept = stages.into_iter().enumerate().filter(|(index, _)| !dropped.contains(index));
    kept.map(|(_, mut stage)| {
        match &mut stage.kind {
            Kind::Input { .. } => {}
            Kind::Linear { source, .. } | Kind::Pool { source, .. } => renumber(source),
            Kind::Sum(terms) => terms.iter_mut().for_each(renumber),
        }
        stage
    })
    .collect()
}

fn normalises(dense: &Dense) -> bool {
    dense.is_diagonal() && dense.weights.diag().iter().all(|&gain| gain > 0.0)
}

fn as_conv(dense: &Dense) -> Conv {
    let (rows, groups) = if dense.is_diagonal() {
        (dense.weights.diag().insert_axis(Axis(1)), dense.bias.len())
    } else {
        (dense.weights.view(), 1)
    };
    let weights = rows.insert_axis(Axis(1)).to_owned();
    Conv { weights, bias: dense.bias.clone(), dilation: 1, stride: 1, pad_before: 0, pad_after: 0, groups }
}
