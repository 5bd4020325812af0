//! Which weights a judge's network looks up. The trainer compiles this file too.

use twenty48_core::Bitboard;

use crate::bits::{row, symmetries, tile_sum};

const TUPLE: usize = 1 << 16;
/// The sum of the tiles says how near the next long chain of merges is. It has a weight for each 8.
const CLOCK: usize = 1 << 10;

pub(crate) const WEIGHTS: usize = 5 * TUPLE + CLOCK;

/// Calls `look_up` with the index of each weight: the outer and the inner row, and the square at
/// the corner, on the edge and in the middle, in all eight symmetries.
#[inline(always)]
pub(crate) fn for_each(board: Bitboard, mut look_up: impl FnMut(usize)) {
    look_up(5 * TUPLE + (tile_sum(board) as usize / 8).min(CLOCK - 1));
    for view in symmetries(board) {
        let square =
            |cell: u32| (view >> (4 * cell) & 0xff | view >> (4 * cell + 8) & 0xff00) as usize;
        look_up(row(view, 0));
        look_up(TUPLE + row(view, 1));
        look_up(2 * TUPLE + square(0));
        look_up(3 * TUPLE + square(1));
        look_up(4 * TUPLE + square(5));
    }
}
