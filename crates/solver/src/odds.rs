//! The odds of a new tile: it is a 2 nine times in ten, and otherwise a 4.
//!
//! *Sudden death* is the end of the game by the very next tile.

use twenty48_core::{Board, Spawn};

/// How many new tiles are a 2 for each one that is a 4. Integer arithmetic uses this form.
pub(crate) const TWOS_PER_FOUR: u64 = Spawn::TILES_PER_FOUR as u64 - 1;

/// The chance that a new tile is a 2.
pub const CHANCE_OF_TWO: f64 = TWOS_PER_FOUR as f64 / Spawn::TILES_PER_FOUR as f64;
/// The chance that a new tile is a 4.
pub const CHANCE_OF_FOUR: f64 = 1.0 / Spawn::TILES_PER_FOUR as f64;

/// Which new tile ends the game when it lands in the last empty cell, from the least likely to the
/// most.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum EndingTile {
    Four,
    Two,
    Any,
}

/// Returns which new tile ends the game on `afterstate`, if one does.
pub(crate) fn ending_tile(afterstate: &Board) -> Option<EndingTile> {
    // A game can only end when the new tile fills the last empty cell.
    let mut empty_cells = afterstate.empty_cells();
    let (Some((row, col)), None) = (empty_cells.next(), empty_cells.next()) else {
        return None;
    };
    let ends = |rank: u8| afterstate.with_rank(row, col, rank).is_over();
    match (ends(1), ends(2)) {
        (true, true) => Some(EndingTile::Any),
        (true, false) => Some(EndingTile::Two),
        (false, true) => Some(EndingTile::Four),
        (false, false) => None,
    }
}

/// Returns the chance that the new tile on `afterstate` ends the game.
pub(crate) fn sudden_death_chance(afterstate: &Board) -> f64 {
    match ending_tile(afterstate) {
        None => 0.0,
        Some(EndingTile::Four) => CHANCE_OF_FOUR,
        Some(EndingTile::Two) => CHANCE_OF_TWO,
        Some(EndingTile::Any) => 1.0,
    }
}
