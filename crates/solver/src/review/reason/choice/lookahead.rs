//! Exact chances of what the next few new tiles can do to an afterstate.

use twenty48_core::{Board, Direction};

use crate::odds::{CHANCE_OF_FOUR, CHANCE_OF_TWO, sudden_death_chance};

/// Returns the mean of `value` over every new tile that can appear.
fn expected(afterstate: &Board, value: impl Fn(&Board) -> f64) -> f64 {
    let mut sum = 0.0;
    let mut cells = 0.0;
    for (row, col) in afterstate.empty_cells() {
        sum += CHANCE_OF_TWO * value(&afterstate.with_rank(row, col, 1));
        sum += CHANCE_OF_FOUR * value(&afterstate.with_rank(row, col, 2));
        cells += 1.0;
    }
    if cells == 0.0 { 0.0 } else { sum / cells }
}

/// Returns the chance that the game is over after the new tile, or after at most `moves` more
/// moves, if each move is the one that makes this least likely.
pub(super) fn ending_chance(afterstate: &Board, moves: usize) -> f64 {
    if moves == 0 {
        return sudden_death_chance(afterstate);
    }
    // The game ends on a full board, and each new tile fills only one cell.
    if afterstate.empty_cells().count() > moves + 1 {
        return 0.0;
    }
    expected(afterstate, |board| {
        let mut least: f64 = 1.0;
        for direction in board.legal_moves() {
            least = least.min(ending_chance(&board.slide(direction).board, moves - 1));
            if least == 0.0 {
                break;
            }
        }
        least
    })
}

/// Returns the chance that after the new tile there is a move, and that every move does harm.
pub(super) fn forced_chance(afterstate: &Board, harms: impl Fn(&Board, Direction) -> bool) -> f64 {
    expected(afterstate, |board| {
        let mut moves = board.legal_moves();
        let is_forced = moves.all(|direction| harms(board, direction)) && !board.is_over();
        f64::from(is_forced)
    })
}
