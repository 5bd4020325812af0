//! The network while it learns. All threads update it at once with no lock: a lost update is
//! rare, and no worse than the noise in the others.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::{Result, ensure};
use twenty48_core::Bitboard;

use crate::features::{self, LOOK_UPS, WEIGHTS};
use crate::packing::STEPS;

/// The step of one weight, at its largest.
const STEP: f32 = 8.0 / LOOK_UPS as f32;
/// The summed sizes of the errors of a weight that has been visited some thousand times.
const SETTLING: f32 = 200.0;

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

pub(crate) struct Learner {
    weights: Vec<Shared>,
    /// For each weight, the sum of its errors and the sum of their sizes. A weight whose errors
    /// cancel out has settled, and takes smaller steps ("temporal coherence").
    errors: Vec<[Shared; 2]>,
}

impl Learner {
    pub(crate) fn new() -> Self {
        Self {
            weights: (0..WEIGHTS).map(|_| Shared::default()).collect(),
            errors: (0..WEIGHTS).map(|_| Default::default()).collect(),
        }
    }

    /// Goes on from weights as they are shipped. Their errors are not shipped, and with none the
    /// first steps would be the largest, so each weight starts as one that has begun to settle.
    pub(crate) fn from_rounded(rounded: &[i16]) -> Result<Self> {
        ensure!(rounded.len() == WEIGHTS, "they are of another network");
        let learner = Self::new();
        for (index, &weight) in rounded.iter().enumerate() {
            learner.weights[index].add(f32::from(weight) / STEPS as f32);
            learner.errors[index][1].add(SETTLING);
        }
        Ok(learner)
    }

    /// The log-odds of the danger of a board that awaits its new tile.
    pub(crate) fn log_odds(&self, after: Bitboard) -> f32 {
        // Four sums, so that no addition waits for the one before.
        let (mut sums, mut count) = ([0.0; 4], 0);
        features::for_each(after, |index| {
            sums[count % 4] += self.weights[index].get();
            count += 1;
        });
        sums.iter().sum()
    }

    pub(crate) fn danger(&self, after: Bitboard) -> f32 {
        logistic(self.log_odds(after))
    }

    /// Moves the danger of `after` toward `target`, and returns what it was.
    pub(crate) fn learn(&self, after: Bitboard, target: f32, pace: f32) -> f32 {
        let (mut indices, mut count, mut log_odds) = ([0; LOOK_UPS], 0, 0.0);
        features::for_each(after, |index| {
            (indices[count], count) = (index, count + 1);
            log_odds += self.weights[index].get();
        });
        let danger = logistic(log_odds);
        // Without the division, safe boards would teach nothing.
        let error = ((target - danger) / (danger + 0.001).powf(0.6)).clamp(-2.0, 2.0);
        for index in indices {
            let [sum, sizes] = &self.errors[index];
            let coherence = (sum.get().abs() + 1e-9) / (sizes.get() + 1e-9);
            self.weights[index].add(pace * STEP * coherence * error);
            sum.add(error);
            sizes.add(error.abs());
        }
        danger
    }

    /// The weights as they are shipped.
    pub(crate) fn rounded(&self) -> Vec<i16> {
        self.weights.iter().map(|weight| (weight.get() * STEPS as f32).round() as i16).collect()
    }

    fn numbers(&self) -> impl Iterator<Item = &Shared> {
        self.weights.iter().chain(self.errors.as_flattened())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.numbers().flat_map(|number| number.get().to_le_bytes()).collect()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() == 3 * 4 * WEIGHTS, "it is of another network, or cut short");
        let learner = Self::new();
        for (number, bytes) in learner.numbers().zip(bytes.as_chunks().0) {
            number.add(f32::from_le_bytes(*bytes));
        }
        Ok(learner)
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
