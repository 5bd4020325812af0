//! The rule of each [`Cause`], as code. `Cause::advice` says the same in words, so the two must
//! change together.
//!
//! A rule gives each legal move a merit, and allows the moves with the highest. So a rule always
//! allows at least one move, and on a board where it has nothing to say, it allows them all.

use twenty48_core::{Board, Direction};

use super::Cause;
use super::shape::{LEAST_USEFUL_PAIR, corner, lined_up_pairs, nth_largest, tile};
use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;

/// The merge rule keeps this many of the largest tiles in place, and any that equal them. With only
/// the largest kept in place, obeying the rule lowers the score of most of the benchmarks' test
/// players.
const TILES_KEPT_IN_PLACE: usize = 3;

/// One cause's rule.
pub(super) struct Rule {
    pub(super) cause: Cause,
    /// Returns the merit of a move, given the board, the move and its afterstate.
    merit: fn(&Board, Direction, &Board) -> f64,
}

/// Every rule. A cause that is not listed here allows every move, and cannot be a habit.
pub(super) const RULES: [Rule; 5] = [
    Rule {
        cause: Cause::Corner,
        merit: |before, _, after| f64::from(keeps_corner(before, after)),
    },
    Rule {
        cause: Cause::Order,
        merit: |before, _, after| f64::from(keeps_largest_two_together(before, after)),
    },
    Rule {
        cause: Cause::Merge,
        merit: |before, direction, after| largest_safe_pair(before, direction, after) as f64,
    },
    Rule {
        cause: Cause::Space,
        merit: |_, _, after| f64::from(after.count_empty() > 1 || largest_lined_up_pair(after) > 0),
    },
    Rule {
        cause: Cause::Fatal,
        merit: |_, _, after| -sudden_death_chance(after),
    },
];

/// Returns the legal moves that keep to the rule of `cause`.
pub(super) fn allowed_moves(cause: Cause, board: &Board) -> Vec<Direction> {
    let Some(rule) = RULES.iter().find(|rule| rule.cause == cause) else {
        return board.legal_moves().collect();
    };
    let mut allowed = Vec::new();
    let mut highest = f64::NEG_INFINITY;
    for direction in board.legal_moves() {
        let merit = (rule.merit)(board, direction, &board.after(direction));
        if merit > highest {
            highest = merit;
            allowed.clear();
        }
        if merit == highest {
            allowed.push(direction);
        }
    }
    allowed
}

fn keeps_corner(before: &Board, after: &Board) -> bool {
    corner(before).is_none() || corner(after).is_some()
}

fn keeps_largest_two_together(before: &Board, after: &Board) -> bool {
    let were_merged = after.top_tile() > before.top_tile();
    !do_largest_two_touch(before) || were_merged || do_largest_two_touch(after)
}

fn do_largest_two_touch(board: &Board) -> bool {
    let largest = board.top_tile();
    let second = nth_largest(board, 2);
    let are_those_two =
        |one: u64, other: u64| one.max(other) == largest && one.min(other) == second;
    second > 0
        && board.cells().any(|(row, col)| {
            let own = board.tile(row, col);
            (row > 0 && are_those_two(own, board.tile(row - 1, col)))
                || (col > 0 && are_those_two(own, board.tile(row, col - 1)))
        })
}

/// Returns the value of the largest pair that the move merges or leaves lined up. The value is 0 if
/// that pair is too small to count, or if the move shifts one of the largest tiles without merging
/// it.
fn largest_safe_pair(before: &Board, direction: Direction, after: &Board) -> u64 {
    let large = nth_largest(before, TILES_KEPT_IN_PLACE);
    let mut largest_pair = largest_lined_up_pair(after);
    for path in before.paths(direction) {
        let value = tile(before, path.from);
        let is_merged = tile(after, path.to) > value;
        if is_merged {
            largest_pair = largest_pair.max(value);
        } else if value >= large && path.from != path.to {
            return 0;
        }
    }
    if largest_pair < LEAST_USEFUL_PAIR {
        return 0;
    }
    largest_pair
}

/// Returns the value of the largest two equal tiles that the next move could merge, or 0 if there
/// are none.
fn largest_lined_up_pair(board: &Board) -> u64 {
    let pairs = lined_up_pairs(board, board.cells());
    pairs.map(|(cell, _)| tile(board, cell)).fold(0, u64::max)
}
