//! Which weights of the network a board looks up. The trainer compiles this file too.
//!
//! Each *tuple* is a few cells, with one weight for every way to fill them. It is laid on the
//! board in all eight symmetries.

use twenty48_core::Bitboard;

use crate::bits::{
    EACH_CELL, EACH_PAIR, EACH_ROW, hash, mirror, row, scramble, symmetries, tile_sum,
};

/// A tuple of six cells tells ten ranks apart: all tiles from 512 up look alike to it.
const SIX: usize = 1_000_000;
/// A tuple of four cells tells all sixteen apart.
const FOUR: usize = 1 << 16;
/// The sum of the tiles says how near the next long chain of merges is. It has a weight for each 16.
const CLOCK: usize = 1 << 12;

/// The weights that every board uses.
const COMMON: usize = 4 * SIX + 4 * FOUR + CLOCK;

/// With this many large tiles, from 512 up, a board is *cramped*. Most games are lost on such boards.
const CRAMPED: u32 = 5;
/// The cells of the tuples that only cramped boards look up, with the largest tile first. They are
/// too long for a weight for every way to fill them, so they share a hashed table.
const LONG: [u64; 6] = [
    0x0000_ffff_ffff_0000,
    0x0000_0000_ffff_ffff,
    0x0000_0fff_0fff_0fff,
    0x0000_fff0_fff0_fff0,
    0x0000_ffff_00ff_00ff,
    0x0000_ffff_ff00_ff00,
];
const HASH_BITS: u32 = 22;

pub(crate) const WEIGHTS: usize = COMMON + (1 << HASH_BITS);

/// Calls `look_up` with the index of each weight.
#[inline(always)]
pub(crate) fn for_each(board: Bitboard, mut look_up: impl FnMut(usize)) {
    look_up(4 * SIX + 4 * FOUR + tile_sum(board) as usize / 16 % CLOCK);
    if is_cramped(board) {
        for_each_long(board, &mut look_up);
    }
    let rows = close_gaps(board);
    let columns = rows.transpose();
    for view in [
        rows.bits(),
        mirror(rows.bits()),
        columns.bits(),
        mirror(columns.bits()),
    ] {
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

#[inline(always)]
pub(crate) fn is_cramped(board: Bitboard) -> bool {
    from_rank(board.bits(), 9).count_ones() >= CRAMPED
}

/// These see the board one way up, and each also sees where all the large tiles are.
#[inline(always)]
fn for_each_long(board: Bitboard, look_up: &mut impl FnMut(usize)) {
    let view = symmetries(board).into_iter().fold(0, u64::max);
    let above_512 = from_rank(view, 10);
    let capped = view & !(15 * above_512) | (10 * above_512);
    let large = capped & (15 * from_rank(view, 9));
    let mut hashed = |tuple: usize, cells: u64| {
        look_up(COMMON + hash((cells | large) ^ scramble(tuple as u64), HASH_BITS));
    };
    for (tuple, cells) in LONG.into_iter().enumerate() {
        hashed(tuple, capped & cells);
    }
    hashed(
        LONG.len() + tile_sum(board) as usize % 1024 / 2,
        capped & 0xffff_0000_0000,
    );
}

/// A 1 in each cell whose rank is `rank` or more, for ranks from 8 up.
#[inline(always)]
fn from_rank(bits: u64, rank: u64) -> u64 {
    (((bits & (7 * EACH_CELL)) + (16 - rank) * EACH_CELL) & bits) >> 3 & EACH_CELL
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
        closed -= if missing & past_gap {
            above_rank >> 3
        } else {
            0
        };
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
