//! Adam, with clipping, weight decay and a rate that rises briefly and then falls to zero.

/// How fast the running means of the gradient and of its square forget.
const DECAYS: [f32; 2] = [0.9, 0.99];
/// The share of the steps over which the rate rises.
const WARM_UP: f32 = 0.05;

/// How a network is trained.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Schedule {
    /// The passes over the data.
    pub epochs: usize,
    /// The inputs in one step.
    pub batch: usize,
    /// The highest learning rate.
    pub rate: f32,
    /// A longer gradient is shortened to this length.
    pub clip: f32,
    /// The share of itself that a parameter loses in a step, over the rate.
    pub decay: f32,
    /// For the order of the inputs.
    pub seed: u64,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { epochs: 40, batch: 64, rate: 0.01, clip: 1.0, decay: 0.01, seed: 1 }
    }
}

impl Schedule {
    /// The usual one for fine-tuning.
    pub fn tuning() -> Self {
        Self { epochs: 10, batch: 16, rate: 0.02, decay: 0.0, ..Self::default() }
    }
}

/// How one parameter follows the schedule.
#[derive(Clone, Copy)]
pub struct Pace {
    /// A factor on its rate.
    pub factor: f32,
    /// The share of the run after which it stays as it is.
    pub until: f32,
}

/// The optimiser's state.
pub struct Adam {
    schedule: Schedule,
    paces: Vec<Pace>,
    moments: Vec<[f32; 2]>,
    step: usize,
    steps: usize,
}

impl Adam {
    /// For a run over `inputs` inputs.
    pub fn new(schedule: Schedule, inputs: usize, paces: Vec<Pace>) -> Self {
        let steps = schedule.epochs * inputs.div_ceil(schedule.batch);
        Self { schedule, moments: vec![[0.0; 2]; paces.len()], paces, step: 0, steps }
    }

    /// Takes one step. A gradient that is not finite is passed over.
    pub fn step(&mut self, parameters: &mut [f32], gradient: &[f32]) {
        let length = gradient.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt() as f32;
        if !length.is_finite() {
            return;
        }
        self.step += 1;
        let done = (self.step as f32 - 0.5) / self.steps as f32;
        let rate = self.schedule.rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP)).max(0.0);
        let shrink = (self.schedule.clip / length).min(1.0);
        let unbias = DECAYS.map(|decay| 1.0 / (1.0 - decay.powi(self.step.min(10_000) as i32)));
        for (parameter, gradient, [mean, square], pace) in
            itertools::izip!(parameters, gradient, &mut self.moments, &self.paces)
        {
            let gradient = gradient * shrink;
            *mean += (1.0 - DECAYS[0]) * (gradient - *mean);
            *square += (1.0 - DECAYS[1]) * (gradient * gradient - *square);
            let direction = *mean * unbias[0] / ((*square * unbias[1]).sqrt() + 1e-8);
            let factor = if done < pace.until { pace.factor } else { 0.0 };
            *parameter -= rate * factor * (direction + self.schedule.decay * *parameter);
        }
    }
}
