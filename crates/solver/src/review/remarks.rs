//! Sentences for advice that would otherwise look wrong, and so cost the player's trust.

use twenty48_core::{Board, Direction};

use super::criteria::unsettles;
use super::shape::tile;
use crate::Level;

/// A player avoids a direction if it makes up less than this share of their moves.
const AVOIDED_SHARE: f64 = 0.05;
/// Fewer moves than this do not show what a player avoids.
const LEAST_MOVES: usize = 40;
/// An exception counts as steady if this many of the largest tiles stay where they are.
const LARGE_TILES: usize = 3;

/// The direction that a player hardly ever uses, if there is one. Most people have one, because
/// it would pull their large tiles away from their edge.
pub fn avoided_direction(moves: impl IntoIterator<Item = Direction>) -> Option<Direction> {
    let mut counts = [0_usize; 4];
    for direction in moves {
        counts[direction as usize] += 1;
    }
    let total: usize = counts.iter().sum();
    let rarest = Direction::ALL
        .into_iter()
        .min_by_key(|&direction| counts[direction as usize])?;
    let share = counts[rarest as usize] as f64 / total as f64;
    (total >= LEAST_MOVES && share < AVOIDED_SHARE).then_some(rarest)
}

/// Why `safer` is not the advice, although it has less risk.
pub(super) fn on_safer_move(board: &Board, safer: Direction, level: Level) -> String {
    if level != Level::Solver && unsettles(board, safer) {
        let largest = board.top_tile();
        return format!(
            "Sliding {safer} risks less, but moves your {largest}, which is hard to recover from."
        );
    }
    format!("Sliding {safer} risks less for now, but more later on.")
}

/// Why the advice is the direction that the player avoids.
pub(super) fn on_exception(board: &Board, advice: Direction, is_transformed: bool) -> String {
    let because = if leaves_large_tiles_in_place(board, advice) {
        "your largest tiles stay put"
    } else {
        "the other moves do more harm"
    };
    let usually = if is_transformed {
        format!("On this turned board, {advice} is the direction that you wisely avoid,")
    } else {
        format!("You wisely avoid {advice},")
    };
    format!("{usually} but this is an exception: {because}.")
}

/// `reason`, followed by each of `remarks`.
pub(super) fn after(mut reason: String, remarks: &[String]) -> String {
    for remark in remarks {
        reason.push(' ');
        reason.push_str(remark);
    }
    reason
}

fn leaves_large_tiles_in_place(board: &Board, direction: Direction) -> bool {
    let mut paths = board.paths(direction);
    // Of equal tiles, one that moves is counted first, so that the claim holds for all of them.
    paths.sort_by_key(|path| {
        (
            std::cmp::Reverse(tile(board, path.from)),
            path.from == path.to,
        )
    });
    paths
        .iter()
        .take(LARGE_TILES)
        .all(|path| path.from == path.to)
}
