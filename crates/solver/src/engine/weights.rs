//! What all the n-tuple networks share. A board looks up some integer weights, and their sum is the
//! log-odds of the network's answer.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::packing::{self, UNITS_PER_LOG_ODDS};
use crate::search::{Cost, LOST};

/// Sums are clamped to this range, whose ends are probabilities of about one in a million and
/// 99.9%.
const SUMS: RangeInclusive<i32> = -14 * UNITS_PER_LOG_ODDS..=7 * UNITS_PER_LOG_ODDS;

/// The logistic function of each sum in [`SUMS`].
///
/// The table is computed in fixed point, because the last digit of `f64::exp` differs from one
/// system to the next, and that could change a move.
static LOGISTIC: LazyLock<Vec<Cost>> = LazyLock::new(|| {
    const FRACTION_BITS: u32 = 40;
    /// The number e to the power of one unit, so each sum has this many times the odds of the last.
    const GROWTH: u128 = 1_101_661_209_942;
    /// The number e to the power of -14, the odds of the lowest sum.
    const LOWEST_ODDS: u128 = 914_275;
    let odds = std::iter::successors(Some(LOWEST_ODDS), |odds| {
        Some((odds * GROWTH) >> FRACTION_BITS)
    });
    let cost = |odds: u128| (odds * u128::from(LOST) / (odds + (1 << FRACTION_BITS))) as Cost;
    odds.map(cost).take(SUMS.count()).collect()
});

/// Returns the probability for a `sum` of weights, scaled so that certainty is [`LOST`].
#[inline(always)]
pub(super) fn logistic(sum: i32) -> Cost {
    LOGISTIC[(sum.clamp(*SUMS.start(), *SUMS.end()) - SUMS.start()) as usize]
}

/// Rescales a network's `cost` to a probability from 0 to 1.
pub(super) fn probability(cost: Cost) -> f64 {
    f64::from(cost) / f64::from(LOST)
}

/// Unpacks weights that are built into the program.
pub(super) fn unpack<const WEIGHTS: usize>(packed: &[u8]) -> Box<[i16; WEIGHTS]> {
    let weights = packing::unpack(packed).and_then(|weights| weights.try_into().ok());
    weights.expect("the built-in weights are of this network")
}
