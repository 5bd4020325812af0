//! The rule of each [`Cause`], as code. `Cause::advice` says the same in words, so the two must
//! change together.
//!
//! A rule gives each legal move a merit, and allows the moves with the highest. So it always allows
//! at least one, and on a board where it has nothing to say, it allows them all.

use twenty48_core::{Board, Direction};

use super::Cause;
use super::shape::{corner, tile};
use crate::engine::sudden_death_chance;
use crate::search::SearchBoard;

/// The merge rule ignores pairs of smaller tiles than this, as those merge soon enough anyway.
const SMALLEST_PAIR: u64 = 8;
/// The merge rule keeps this many of the largest tiles in place. With only the largest kept in
/// place, obeying the rule lowers the score of most simulated players.
const TILES_KEPT_IN_PLACE: usize = 3;

/// The legal moves that keep to the rule of `cause`.
pub(super) fn allowed_moves(cause: Cause, board: &Board) -> Vec<Direction> {
    let mut allowed = Vec::new();
    let mut highest = f64::NEG_INFINITY;
    for direction in board.legal_moves() {
        let merit = merit(cause, board, direction);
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

fn merit(cause: Cause, board: &Board, direction: Direction) -> f64 {
    let after = board.after(direction);
    match cause {
        Cause::Corner => f64::from(keeps_corner(board, &after)),
        Cause::Order => f64::from(keeps_largest_two_together(board, &after)),
        Cause::Merge => largest_safe_pair(board, direction, &after) as f64,
        Cause::Space => f64::from(after.count_empty() > 1 || largest_lined_up_pair(&after) > 0),
        Cause::Fatal => -sudden_death_chance(&after),
        Cause::Other => 0.0,
    }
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

/// The value of the largest pair that the move merges or leaves lined up. It is 0 if that pair is
/// too small to count, or if the move shifts one of the largest tiles without merging it.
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
    if largest_pair < SMALLEST_PAIR {
        return 0;
    }
    largest_pair
}

/// The value of the largest two equal tiles that the next move could merge, or 0 if there are none.
fn largest_lined_up_pair(board: &Board) -> u64 {
    let mut largest = 0;
    for line in 0..board.size() {
        let row = (0..board.size()).map(|col| board.tile(line, col));
        let column = (0..board.size()).map(|row| board.tile(row, line));
        largest = largest
            .max(largest_pair_in(row))
            .max(largest_pair_in(column));
    }
    largest
}

fn largest_pair_in(line: impl Iterator<Item = u64>) -> u64 {
    let mut largest = 0;
    let mut previous = 0;
    for value in line.filter(|&value| value > 0) {
        if value == previous {
            largest = largest.max(value);
        }
        previous = value;
    }
    largest
}

/// The value of the `n`th largest tile, counted from 1. It is 0 if the board has fewer tiles.
fn nth_largest(board: &Board, n: usize) -> u64 {
    let mut values: Vec<u64> = board.cells().map(|cell| tile(board, cell)).collect();
    values.sort_unstable();
    values[values.len() - n]
}
