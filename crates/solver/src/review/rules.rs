//! The rule of each [`Cause`], as code. `Cause::advice` says the same in words, so the two must
//! change together.
//!
//! A rule gives each legal move a merit, and allows the moves with the highest. So a rule always
//! allows at least one move, and on a board where it has nothing to say, it allows them all.

use twenty48_core::{Board, Direction};

use super::Cause;
use crate::odds::sudden_death_chance;
use crate::search::SearchBoard;
use crate::shape::{LEAST_USEFUL_PAIR, corner, largest_shifted, lined_up_pairs, nth_largest, tile};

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
/// that pair is too small to count, or if the move shifts a larger tile.
fn largest_safe_pair(before: &Board, direction: Direction, after: &Board) -> u64 {
    let merges = before.merges(direction).into_iter();
    let merged = merges.map(|merge| merge.value / 2);
    let pair = merged.fold(largest_lined_up_pair(after), u64::max);
    if pair < LEAST_USEFUL_PAIR || largest_shifted(before, direction) > pair {
        return 0;
    }
    pair
}

/// Returns the value of the largest two equal tiles that the next move could merge, or 0 if there
/// are none.
fn largest_lined_up_pair(board: &Board) -> u64 {
    let pairs = lined_up_pairs(board, board.cells());
    pairs.map(|(cell, _)| tile(board, cell)).fold(0, u64::max)
}
