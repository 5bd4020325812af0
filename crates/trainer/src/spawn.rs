//! New tiles for the games that networks learn from.

use rand::{Rng, RngExt};
use twenty48_core::Bitboard;
use twenty48_solver::training::CHANCE_OF_FOUR;
use twenty48_solver::training::small::SmallBoard;

/// Adds a random new tile to a 4x4 afterstate.
pub(crate) fn spawn(afterstate: Bitboard, random: &mut impl Rng) -> Bitboard {
    draw(afterstate.spawns(), afterstate.count_empty(), random)
}

/// Adds a random new tile to a 3x3 afterstate.
pub(crate) fn spawn_small(afterstate: SmallBoard, random: &mut impl Rng) -> SmallBoard {
    draw(afterstate.spawns(), afterstate.count_empty(), random)
}

fn draw<B>(mut spawns: impl Iterator<Item = [B; 2]>, empty_cells: u32, random: &mut impl Rng) -> B {
    let place = random.random_range(0..empty_cells);
    let [with_two, with_four] = spawns.nth(place as usize).expect("the cell was counted");
    if random.random_bool(CHANCE_OF_FOUR) {
        with_four
    } else {
        with_two
    }
}
