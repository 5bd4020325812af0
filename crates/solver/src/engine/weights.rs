//! What all networks share: a sum of weights is the log-odds of their answer.

use std::sync::LazyLock;

use super::packing::{self, STEPS};
use crate::search::{Cost, LOST};

/// Past these log-odds, a board is as safe or as lost as can be told.
const SUMS: std::ops::RangeInclusive<i32> = -14 * STEPS..=7 * STEPS;

/// The logistic function, for each sum in `SUMS`.
static LOGISTIC: LazyLock<Vec<Cost>> = LazyLock::new(|| {
    // e to the power of one step, and of the lowest sum, with 40 bits after the point. Integers,
    // because `exp` differs in its last digit from one system to the next.
    const STEP: u128 = 1_101_661_209_942;
    const LOWEST: u128 = 914_275;
    let odds = std::iter::successors(Some(LOWEST), |odds| Some((odds * STEP) >> 40));
    let share = |odds: u128| (odds * u128::from(LOST) / (odds + (1 << 40))) as Cost;
    odds.map(share).take(SUMS.count()).collect()
});

/// A share of `LOST`.
#[inline(always)]
pub(super) fn logistic(sum: i32) -> Cost {
    LOGISTIC[(sum.clamp(*SUMS.start(), *SUMS.end()) - SUMS.start()) as usize]
}

pub(super) fn unpack<const WEIGHTS: usize>(packed: &[u8]) -> Box<[i16; WEIGHTS]> {
    let weights = packing::unpack(packed).and_then(|weights| weights.try_into().ok());
    weights.expect("the built-in weights are of this network")
}
