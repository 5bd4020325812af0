//! The features of a simulated player's value network: which weights a board looks up.
//!
//! This is an n-tuple network like the solver's, but far smaller, as its tuples have four cells.

use twenty48_core::Bitboard;

use crate::bits::{row, symmetries, tile_sum};

/// The size of one tuple's table.
const TUPLE: usize = 1 << 16;
/// The size of the tile sum's table, which has a weight for each step of 8. The sum tells the
/// network how near the next long chain of merges is.
const TILE_SUMS: usize = 1 << 10;

/// The number of weights in one network.
pub const WEIGHTS: usize = 5 * TUPLE + TILE_SUMS;

/// Calls `look_up` with the index of each weight that `board` uses.
///
/// One weight is for the tile sum. The five tuples are the outer row, the inner row, and the square
/// in the corner, on the edge and in the middle. Each is read in all eight symmetries.
#[inline(always)]
pub fn for_each(board: Bitboard, mut look_up: impl FnMut(usize)) {
    look_up(5 * TUPLE + (tile_sum(board) as usize / 8).min(TILE_SUMS - 1));
    for view in symmetries(board) {
        let square = |top_left_cell: u32| {
            let shift = 4 * top_left_cell;
            (view >> shift & 0xff | view >> (shift + 8) & 0xff00) as usize
        };
        look_up(row(view, 0));
        look_up(TUPLE + row(view, 1));
        look_up(2 * TUPLE + square(0));
        look_up(3 * TUPLE + square(1));
        look_up(4 * TUPLE + square(5));
    }
}
