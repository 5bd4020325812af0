//! The odds of a new tile: it is a 2 nine times in ten, and otherwise a 4.

use twenty48_core::Spawn;

/// How many new tiles are a 2 for each one that is a 4. Integer arithmetic uses this form.
pub(crate) const TWOS_PER_FOUR: u64 = Spawn::TILES_PER_FOUR as u64 - 1;

/// The chance that a new tile is a 2.
pub const CHANCE_OF_TWO: f64 = TWOS_PER_FOUR as f64 / Spawn::TILES_PER_FOUR as f64;
/// The chance that a new tile is a 4.
pub const CHANCE_OF_FOUR: f64 = 1.0 / Spawn::TILES_PER_FOUR as f64;

/// Returns the expectation of a value that is `with_two` after a new 2 and `with_four` after a 4.
#[inline(always)]
pub(crate) fn expected(with_two: f64, with_four: f64) -> f64 {
    CHANCE_OF_TWO * with_two + CHANCE_OF_FOUR * with_four
}
