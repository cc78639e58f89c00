//! Mini-batch gradient descent, as training and fine-tuning share it.

use anyhow::Result;
use icelet_base::Progress;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::adam::{Adam, Schedule};
use crate::gradient::Differentiable;

/// A network, its optimiser and the order of its examples.
pub struct Descent {
    pub network: Differentiable,
    adam: Adam,
    order: Vec<usize>,
    batch: usize,
    random: ChaCha8Rng,
}

impl Descent {
    /// `factor` gives a parameter's share of the rate from the magnitude of its layer's weights.
    pub fn new(network: Differentiable, inputs: usize, schedule: Schedule, factor: fn(f32) -> f32) -> Self {
        let factors = network.magnitudes.iter().map(|&magnitude| if magnitude > 0.0 { factor(magnitude) } else { 0.0 });
        Self {
            adam: Adam::new(schedule, inputs, factors.collect()),
            network,
            order: (0..inputs).collect(),
            batch: schedule.batch,
            random: ChaCha8Rng::seed_from_u64(schedule.seed),
        }
    }

    /// Takes a step for each batch of a new shuffle, with the `gradient` of its rows.
    pub fn epoch(
        &mut self,
        progress: &dyn Progress,
        gradient: impl Fn(&Differentiable, &[usize]) -> Result<Vec<f32>>,
    ) -> Result<()> {
        self.order.shuffle(&mut self.random);
        for rows in self.order.chunks(self.batch) {
            let gradient = gradient(&self.network, rows)?;
            self.adam.step(&mut self.network.parameters, &gradient);
            progress.advance(rows.len() as u64);
        }
        Ok(())
    }
}
