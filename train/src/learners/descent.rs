//! Mini-batch gradient descent, as training and fine-tuning share it.

use anyhow::Result;
use icelet_base::Progress;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::adam::{Adam, Pace, Schedule};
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
    /// `pace` is given each learnt parameter's magnitude and rank.
    pub fn new(network: Differentiable, inputs: usize, schedule: Schedule, pace: impl Fn(f32, f32) -> Pace) -> Self {
        let still = Pace { factor: 0.0, until: 0.0 };
        let each = network.magnitudes.iter().zip(&network.ranks);
        let paces = each.map(|(&magnitude, &rank)| if magnitude > 0.0 { pace(magnitude, rank) } else { still });
        Self {
            adam: Adam::new(schedule, inputs, paces.collect()),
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
