//! A network while it learns. All threads update it at once with no lock: a lost update is
//! rare, and no worse than the noise in the others.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::{Result, ensure};

use crate::engine::packing::STEPS;

/// The step of all the weights of a board together, at its largest.
const STEP: f32 = 8.0;
/// The summed sizes of the errors of a weight that has been visited some hundred times.
const SETTLING: f32 = 30.0;
/// The first step of one weight that is pushed.
const PUSH: f32 = 0.2;
const MOST_LOOK_UPS: usize = 80;

/// Which weights a network sums for a board.
pub(crate) trait Features: Sync {
    type Board: Copy;

    fn weights(&self) -> usize;

    fn for_each(&self, board: Self::Board, look_up: impl FnMut(usize));
}

#[derive(Default)]
struct Shared(AtomicU32);

impl Shared {
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    fn add(&self, amount: f32) {
        self.0.store((self.get() + amount).to_bits(), Relaxed);
    }
}

pub(crate) struct Learner<F> {
    features: F,
    weights: Vec<Shared>,
    /// For each weight, the sum of its errors and the sum of their sizes. A weight whose errors
    /// cancel out has settled, and takes smaller steps ("temporal coherence").
    errors: Vec<[Shared; 2]>,
}

impl<F: Features> Learner<F> {
    pub(crate) fn new(features: F) -> Self {
        Self {
            weights: (0..features.weights()).map(|_| Shared::default()).collect(),
            errors: (0..features.weights())
                .map(|_| Default::default())
                .collect(),
            features,
        }
    }

    /// Goes on from weights as they are shipped. Their errors are not shipped, and with none the
    /// first steps would be the largest, so each weight that was learned starts as a settled one.
    pub(crate) fn from_rounded(features: F, rounded: &[i16]) -> Result<Self> {
        ensure!(
            rounded.len() == features.weights(),
            "the weights are of another network"
        );
        let learner = Self::new(features);
        for (index, &weight) in rounded.iter().enumerate() {
            learner.weights[index].add(f32::from(weight) / STEPS as f32);
            learner.errors[index][1].add(if weight == 0 { 1.0 } else { SETTLING });
        }
        Ok(learner)
    }

    /// The log-odds of its [`answer`](Self::answer).
    pub(crate) fn log_odds(&self, after: F::Board) -> f32 {
        // Four sums, so that no addition waits for the one before.
        let (mut sums, mut count) = ([0.0; 4], 0);
        self.features.for_each(after, |index| {
            sums[count % 4] += self.weights[index].get();
            count += 1;
        });
        sums.iter().sum()
    }

    /// From 0 to 1, for a board that awaits its new tile.
    pub(crate) fn answer(&self, after: F::Board) -> f32 {
        logistic(self.log_odds(after))
    }

    /// Moves the answer for `after` toward `target` by a share of the full step, the `pace`.
    /// Returns what it was.
    pub(crate) fn learn(&self, after: F::Board, target: f32, pace: f32) -> f32 {
        let (mut indices, mut count, mut log_odds) = ([0; MOST_LOOK_UPS], 0, 0.0);
        self.features.for_each(after, |index| {
            (indices[count], count) = (index, count + 1);
            log_odds += self.weights[index].get();
        });
        let answer = logistic(log_odds);
        // Without the division, safe boards would teach nothing.
        let error = ((target - answer) / (answer + 0.001).powf(0.6)).clamp(-2.0, 2.0);
        let step = pace * STEP / count as f32 * error;
        for &index in &indices[..count] {
            let [sum, sizes] = &self.errors[index];
            self.weights[index].add(step * (sum.get().abs() + 1e-9) / (sizes.get() + 1e-9));
            sum.add(error);
            sizes.add(error.abs());
        }
        answer
    }

    /// Moves the log-odds of `after` the way of `error`. A weight's steps shrink with the squares of
    /// its errors so far ("AdaGrad"), so a learner must not [`learn`](Self::learn) too.
    pub(crate) fn push(&self, after: F::Board, error: f32, pace: f32) {
        self.features.for_each(after, |index| {
            let [_, squares] = &self.errors[index];
            squares.add(error * error);
            self.weights[index].add(pace * PUSH * error / (squares.get() + 0.01).sqrt());
        });
    }

    /// The weights as they are shipped. Multiples of a larger `grain` pack smaller.
    pub(crate) fn rounded(&self, grain: i16) -> Vec<i16> {
        let grains = |weight: &Shared| (weight.get() * STEPS as f32 / f32::from(grain)).round();
        self.weights
            .iter()
            .map(|weight| grains(weight) as i16 * grain)
            .collect()
    }

    fn numbers(&self) -> impl Iterator<Item = &Shared> {
        self.weights.iter().chain(self.errors.as_flattened())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.numbers()
            .flat_map(|number| number.get().to_le_bytes())
            .collect()
    }

    pub(crate) fn from_bytes(features: F, bytes: &[u8]) -> Result<Self> {
        let length = 3 * size_of::<f32>() * features.weights();
        ensure!(
            bytes.len() == length,
            "it is of another network, or cut short"
        );
        let learner = Self::new(features);
        for (number, bytes) in learner.numbers().zip(bytes.as_chunks().0) {
            number.add(f32::from_le_bytes(*bytes));
        }
        Ok(learner)
    }
}

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Steps fall to a twentieth over the second half of a run, of which `progress` is done.
pub(crate) fn pace(progress: f32) -> f32 {
    0.05_f32.powf((2.0 * progress - 1.0).max(0.0))
}
