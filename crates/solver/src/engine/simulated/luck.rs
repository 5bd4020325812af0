//! The random numbers of the rollouts.
//!
//! The rollouts of every move that is rated reuse one sequence (common random numbers). So luck
//! separates two moves as little as possible, and the numbers need be drawn only once.

use std::array;

use rand::{Rng, RngExt};
use twenty48_core::Spawn;

use super::lanes::{LANES, NewTiles, PLACE_BITS};

/// The bits of an error that lie after its binary point.
pub(super) const ERROR_FRACTION_BITS: u32 = 4;

/// A player's error in judging each direction, in each game.
pub(super) type Errors = [[u8; LANES]; 4];

/// What chance decides in one turn of each game.
pub(super) struct Luck {
    pub(super) tiles: NewTiles,
    pub(super) errors: Errors,
}

impl Luck {
    pub(super) fn draw(random: &mut impl Rng) -> Self {
        let tiles = NewTiles {
            places: array::from_fn(|_| random.random_range(0..1 << PLACE_BITS)),
            ranks: array::from_fn(|_| 1 + u8::from(random.random_ratio(1, Spawn::TILES_PER_FOUR))),
        };
        let errors = array::from_fn(|_| array::from_fn(|_| draw_error(random)));
        Self { tiles, errors }
    }
}

/// Draws from a roughly exponential distribution, which gives mostly small errors and now and then
/// a large one, as people make. Each whole number is half as likely as the one before.
pub(super) fn draw_error(random: &mut impl Rng) -> u8 {
    let whole = random.next_u32().leading_zeros().min(15) as u8;
    whole << ERROR_FRACTION_BITS | random.random_range(0..1 << ERROR_FRACTION_BITS)
}
