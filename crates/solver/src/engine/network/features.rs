//! Which weights of the network a board looks up. The trainer compiles this file too.
//!
//! Each *tuple* is a few cells, with one weight for every way to fill them. It is laid on the
//! board in all eight symmetries.

use twenty48_core::Bitboard;

use crate::engine::bits::{EACH_CELL, EACH_PAIR, EACH_ROW, mirror, row, tile_sum};

/// A tuple of six cells tells ten ranks apart: all tiles from 512 up look alike to it.
const SIX: usize = 1_000_000;
/// A tuple of four cells tells all sixteen apart.
const FOUR: usize = 1 << 16;
/// The sum of the tiles says how near the next long chain of merges is. It has a weight for each 16.
const CLOCK: usize = 1 << 12;

pub(crate) const WEIGHTS: usize = 4 * SIX + 4 * FOUR + CLOCK;

/// Calls `look_up` with the index of each weight.
#[inline(always)]
pub(crate) fn for_each(board: Bitboard, mut look_up: impl FnMut(usize)) {
    look_up(4 * SIX + 4 * FOUR + tile_sum(board) as usize / 16 % CLOCK);
    let rows = close_gaps(board);
    let columns = rows.transpose();
    for view in [rows.bits(), mirror(rows.bits()), columns.bits(), mirror(columns.bits())] {
        let [two, three, four] = decimal_rows(view);
        for [outer, inner, third] in [[0, 1, 2], [3, 2, 1]] {
            look_up(100 * row(four, outer) + row(two, inner));
            look_up(SIX + 100 * row(four, inner) + row(two, third));
            look_up(2 * SIX + 1000 * row(three, outer) + row(three, inner));
            look_up(3 * SIX + 1000 * row(three, inner) + row(three, third));
            let (outer, inner) = (row(view, outer), row(view, inner));
            let square = |shift: u32| (outer >> shift & 0xff) << 8 | inner >> shift & 0xff;
            look_up(4 * SIX + outer);
            look_up(4 * SIX + FOUR + inner);
            look_up(4 * SIX + 2 * FOUR + square(0));
            look_up(4 * SIX + 3 * FOUR + square(4));
        }
    }
}

/// Makes the ranks above the first missing one from 256 up consecutive: with no 512, the tiles
/// 16384, 2048 and 1024 look like 4096, 2048 and 1024. What is learned early in a game then
/// serves late in it.
#[inline(always)]
fn close_gaps(board: Bitboard) -> Bitboard {
    let (bits, mut closed) = (board.bits(), board.bits());
    let large = bits & (8 * EACH_CELL);
    let (mut from_rank, mut past_gap) = (large, false);
    for rank in 8..15 {
        let above_rank = ((bits & (7 * EACH_CELL)) + (15 - rank) * EACH_CELL) & large;
        let missing = above_rank == from_rank;
        closed -= if missing & past_gap { above_rank >> 3 } else { 0 };
        (from_rank, past_gap) = (above_rank, past_gap | missing);
    }
    Bitboard::from_bits(closed)
}

/// The first two, three and four cells of each row as decimal numbers, with ranks capped at 9.
#[inline(always)]
fn decimal_rows(bits: u64) -> [u64; 3] {
    let above_nine = bits >> 3 & (bits >> 2 | bits >> 1) & EACH_CELL;
    let digits = bits & !(15 * above_nine) | (9 * above_nine);
    let pairs = (digits & (0xf * EACH_PAIR)) + 10 * (digits >> 4 & (0xf * EACH_PAIR));
    let two = pairs & (0xff * EACH_ROW);
    [
        two,
        two + 100 * (digits >> 8 & (0xf * EACH_ROW)),
        two + 100 * (pairs >> 8 & (0xff * EACH_ROW)),
    ]
}
