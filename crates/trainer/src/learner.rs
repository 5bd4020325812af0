//! An n-tuple network while it learns, with floating-point weights.
//!
//! All threads update the weights at once with no lock, as in Hogwild. A lost update is rare, and
//! does no more harm than the noise in the other updates.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use anyhow::{Result, ensure};
use twenty48_solver::training::UNITS_PER_LOG_ODDS;

/// At the full learning rate, an error of 1 moves a board's log-odds by at most this much.
const LARGEST_STEP: f32 = 8.0;
/// A weight that has been updated some hundred times has about this sum of absolute errors.
const SETTLED_ABSOLUTE_ERROR: f32 = 30.0;
/// At the full learning rate, AdaGrad's first update moves one weight by about this much, in
/// log-odds.
const ADAGRAD_STEP: f32 = 0.2;
/// No network looks up more weights than this for one board.
const MOST_LOOK_UPS: usize = 80;

/// The shape of a network: which weights it sums for a board.
pub(crate) trait Features: Sync {
    type Board: Copy;

    /// Returns the number of weights in the network.
    fn weights(&self) -> usize;

    /// Calls `look_up` with the index of each weight that `board` uses.
    fn for_each(&self, board: Self::Board, look_up: impl FnMut(usize));
}

/// An `f32` that threads share. When two add to it at once, one of the additions may be lost.
#[derive(Default)]
struct SharedFloat(AtomicU32);

impl SharedFloat {
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    fn add(&self, amount: f32) {
        self.0.store((self.get() + amount).to_bits(), Relaxed);
    }
}

/// The errors that one weight has been updated with, from which its own step size follows.
#[derive(Default)]
struct ErrorSums {
    signed: SharedFloat,
    /// The sum of the absolute errors or, under AdaGrad, of the squared errors.
    magnitude: SharedFloat,
}

/// A network that learns. Use either [`update_toward`](Self::update_toward) or
/// [`update_by_adagrad`](Self::update_by_adagrad) on it, never both, as they share their sums.
pub(crate) struct Learner<F> {
    features: F,
    weights: Vec<SharedFloat>,
    errors: Vec<ErrorSums>,
}

impl<F: Features> Learner<F> {
    pub(crate) fn new(features: F) -> Self {
        Self {
            weights: (0..features.weights())
                .map(|_| SharedFloat::default())
                .collect(),
            errors: (0..features.weights())
                .map(|_| ErrorSums::default())
                .collect(),
            features,
        }
    }

    /// Starts from weights in the form that the solver ships.
    ///
    /// Their sums of errors are not shipped. With empty sums, the first steps would be the largest
    /// and would undo what was learned. So the sums start as if each weight had been in use for a
    /// while, and longer for one that is not 0, which training has evidently reached.
    pub(crate) fn from_quantised(features: F, quantised: &[i16]) -> Result<Self> {
        ensure!(
            quantised.len() == features.weights(),
            "the weights are of another network"
        );
        let learner = Self::new(features);
        for (index, &weight) in quantised.iter().enumerate() {
            learner.weights[index].add(f32::from(weight) / UNITS_PER_LOG_ODDS as f32);
            let magnitude = if weight == 0 {
                1.0
            } else {
                SETTLED_ABSOLUTE_ERROR
            };
            learner.errors[index].magnitude.add(magnitude);
        }
        Ok(learner)
    }

    /// Returns the sum of the weights of `afterstate`, which is the log-odds of its prediction.
    pub(crate) fn log_odds(&self, afterstate: F::Board) -> f32 {
        // With four separate sums, no addition has to wait for the one before it.
        let mut sums = [0.0; 4];
        let mut count = 0;
        self.features.for_each(afterstate, |index| {
            sums[count % 4] += self.weights[index].get();
            count += 1;
        });
        sums.iter().sum()
    }

    /// Moves the prediction for `afterstate` toward `target`.
    ///
    /// This is temporal coherence learning: a weight whose errors have cancelled out has settled,
    /// and takes smaller steps.
    pub(crate) fn update_toward(&self, afterstate: F::Board, target: f32, learning_rate: f32) {
        let mut indices = [0; MOST_LOOK_UPS];
        let mut count = 0;
        let mut log_odds = 0.0;
        self.features.for_each(afterstate, |index| {
            indices[count] = index;
            count += 1;
            log_odds += self.weights[index].get();
        });
        let prediction = logistic(log_odds);
        // On safe boards all errors are tiny, so they are scaled up. Otherwise the network would
        // never learn to tell such boards apart.
        let error = ((target - prediction) / (prediction + 0.001).powf(0.6)).clamp(-2.0, 2.0);
        let step = learning_rate * LARGEST_STEP / count as f32 * error;
        for &index in &indices[..count] {
            let ErrorSums { signed, magnitude } = &self.errors[index];
            self.weights[index].add(step * (signed.get().abs() + 1e-9) / (magnitude.get() + 1e-9));
            signed.add(error);
            magnitude.add(error.abs());
        }
    }

    /// Raises the log-odds of `afterstate` if `error` is positive, and otherwise lowers them.
    ///
    /// This is AdaGrad: a weight's steps shrink with the root of the sum of its squared errors.
    pub(crate) fn update_by_adagrad(&self, afterstate: F::Board, error: f32, learning_rate: f32) {
        self.features.for_each(afterstate, |index| {
            let squares = &self.errors[index].magnitude;
            squares.add(error * error);
            self.weights[index]
                .add(learning_rate * ADAGRAD_STEP * error / (squares.get() + 0.01).sqrt());
        });
    }

    /// Returns the weights in the form that the solver ships, each rounded to a multiple of
    /// `quantum`. A larger quantum is less exact, and gives a smaller file.
    pub(crate) fn quantised(&self, quantum: i16) -> Vec<i16> {
        let quantise = |weight: &SharedFloat| {
            let quanta = weight.get() * UNITS_PER_LOG_ODDS as f32 / f32::from(quantum);
            quanta.round() as i16 * quantum
        };
        self.weights.iter().map(quantise).collect()
    }

    /// Returns the learner's whole state, for a checkpoint.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.state()
            .flat_map(|number| number.get().to_le_bytes())
            .collect()
    }

    /// Restores a learner from the result of [`to_bytes`](Self::to_bytes).
    pub(crate) fn from_bytes(features: F, bytes: &[u8]) -> Result<Self> {
        let learner = Self::new(features);
        ensure!(
            bytes.len() == size_of::<f32>() * learner.state().count(),
            "it is of another network, or cut short"
        );
        for (number, bytes) in learner.state().zip(bytes.as_chunks().0) {
            number.add(f32::from_le_bytes(*bytes));
        }
        Ok(learner)
    }

    fn state(&self) -> impl Iterator<Item = &SharedFloat> {
        let errors = self
            .errors
            .iter()
            .flat_map(|sums| [&sums.signed, &sums.magnitude]);
        self.weights.iter().chain(errors)
    }
}

pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Returns the learning rate when the share `progress` of a run is done. The rate is 1 for the
/// first half of the run, and then decays exponentially to 0.05.
pub(crate) fn learning_rate(progress: f32) -> f32 {
    0.05_f32.powf((2.0 * progress - 1.0).max(0.0))
}
