//! Calibration: turning an engine's raw estimate into a probability that comes true as often as it
//! says.

/// A straight line over log-odds, which is also known as Platt scaling.
///
/// The `risk` benchmark prints the line that would fit the stated risks best. If that has the slope
/// `a` and the offset `b`, multiply both fields by `a`, and then add `b` to the offset.
pub(super) struct Calibration {
    pub(super) slope: f64,
    /// The offset is in log-odds.
    pub(super) offset: f64,
}

impl Calibration {
    /// Returns the calibrated probability for an `estimate` from 0 to 1.
    pub(super) fn apply(&self, estimate: f64) -> f64 {
        1.0 / (1.0 + (-self.slope * log_odds(estimate) - self.offset).exp())
    }
}

pub(super) fn log_odds(probability: f64) -> f64 {
    (probability / (1.0 - probability)).ln()
}
