//! The features of the 4x4 value network: which weights a board looks up.
//!
//! This is an n-tuple network. A *tuple* is a fixed set of cells, and it has a table with one
//! weight for every way to fill them. Each tuple is laid on the board in all eight symmetries,
//! which share its table. The tables lie in one array, in this order:
//!
//! | Tables | Cells |
//! |---|---|
//! | four 6-tuples | a row with two cells of the next; a 2x3 rectangle; each outer and inner |
//! | four 4-tuples | the outer or the inner row; the square in a corner or on an edge |
//! | the tile sum | none |
//! | one hashed table | seven long tuples, which only cramped boards look up |

use twenty48_core::Bitboard;

use crate::bits::{
    EACH_CELL, EACH_PAIR, EACH_ROW, hash, mirror, row, scramble, symmetries, tile_sum,
};

/// The size of a 6-tuple's table. It tells ten ranks apart, so all tiles from 512 up look alike.
const SIX_TUPLE: usize = 1_000_000;
/// The size of a 4-tuple's table. It tells all sixteen ranks apart.
const FOUR_TUPLE: usize = 1 << 16;
/// The size of the tile sum's table, which has a weight for each step of 16. The sum tells the
/// network how near the next long chain of merges is.
const TILE_SUMS: usize = 1 << 12;
/// The hashed table has 2 to the power of this many weights.
const HASH_BITS: u32 = 22;

// These are the indices at which each kind of table starts.
const FOUR_TUPLES_START: usize = 4 * SIX_TUPLE;
const TILE_SUMS_START: usize = FOUR_TUPLES_START + 4 * FOUR_TUPLE;
const HASHED_START: usize = TILE_SUMS_START + TILE_SUMS;

/// The number of weights in the network.
pub const WEIGHTS: usize = HASHED_START + (1 << HASH_BITS);

/// A *large* tile has at least this rank, which is that of 512.
const LARGE_RANK: u64 = 9;
/// A board with at least this many large tiles is *cramped*. Most games are lost on such boards.
const CRAMPED_TILES: u32 = 5;
/// Masks for the cells of six long tuples, on a board whose largest corner tile is in the highest
/// bits. They have too many cells for a table of their own, so they share the hashed one.
const LONG_TUPLES: [u64; 6] = [
    0x0000_ffff_ffff_0000,
    0x0000_0000_ffff_ffff,
    0x0000_0fff_0fff_0fff,
    0x0000_fff0_fff0_fff0,
    0x0000_ffff_00ff_00ff,
    0x0000_ffff_ff00_ff00,
];
/// The mask for the seventh long tuple, which is the row next to the largest tiles. It is hashed
/// together with the tile sum.
const SECOND_ROW: u64 = 0x0000_ffff_0000_0000;

/// Calls `look_up` with the index of each weight that `board` uses.
#[inline(always)]
pub fn for_each(board: Bitboard, mut look_up: impl FnMut(usize)) {
    look_up(TILE_SUMS_START + tile_sum(board) as usize / 16 % TILE_SUMS);
    if is_cramped(board) {
        for_each_long_tuple(board, &mut look_up);
    }
    let rows = close_gaps(board);
    let columns = rows.transpose();
    for view in [
        rows.bits(),
        mirror(rows.bits()),
        columns.bits(),
        mirror(columns.bits()),
    ] {
        let RowPrefixes { two, three, four } = RowPrefixes::of(view);
        // Reading each view from the top and from the bottom gives all eight symmetries.
        for [outer, inner, third] in [[0, 1, 2], [3, 2, 1]] {
            look_up(100 * row(four, outer) + row(two, inner));
            look_up(SIX_TUPLE + 100 * row(four, inner) + row(two, third));
            look_up(2 * SIX_TUPLE + 1000 * row(three, outer) + row(three, inner));
            look_up(3 * SIX_TUPLE + 1000 * row(three, inner) + row(three, third));
            let outer = row(view, outer);
            let inner = row(view, inner);
            let square = |shift: u32| (outer >> shift & 0xff) << 8 | inner >> shift & 0xff;
            look_up(FOUR_TUPLES_START + outer);
            look_up(FOUR_TUPLES_START + FOUR_TUPLE + inner);
            look_up(FOUR_TUPLES_START + 2 * FOUR_TUPLE + square(0));
            look_up(FOUR_TUPLES_START + 3 * FOUR_TUPLE + square(4));
        }
    }
}

#[inline(always)]
pub(super) fn is_cramped(board: Bitboard) -> bool {
    cells_from_rank(board.bits(), LARGE_RANK).count_ones() >= CRAMPED_TILES
}

/// Looks up the long tuples. They see the board in one canonical symmetry only. Each also sees
/// where all the large tiles are, and all tiles from 1024 up look alike to it.
#[inline(always)]
fn for_each_long_tuple(board: Bitboard, look_up: &mut impl FnMut(usize)) {
    let view = symmetries(board).into_iter().fold(0, u64::max);
    let above_512 = cells_from_rank(view, 10);
    let capped = view & !(15 * above_512) | (10 * above_512);
    let large_tiles = capped & (15 * cells_from_rank(view, LARGE_RANK));
    let index = |salt: usize, mask: u64| {
        let key = (capped & mask | large_tiles) ^ scramble(salt as u64);
        HASHED_START + hash(key, HASH_BITS)
    };
    for (tuple, mask) in LONG_TUPLES.into_iter().enumerate() {
        look_up(index(tuple, mask));
    }
    let progress_to_next_1024 = tile_sum(board) as usize % 1024 / 2;
    look_up(index(LONG_TUPLES.len() + progress_to_next_1024, SECOND_ROW));
}

/// Returns a 1 in each cell whose rank is at least `rank`, which must be over 8.
#[inline(always)]
fn cells_from_rank(bits: u64, rank: u64) -> u64 {
    // The addition carries into a cell's top bit if its low three bits are large enough. The cell's
    // own top bit must be set too.
    (((bits & (7 * EACH_CELL)) + (16 - rank) * EACH_CELL) & bits) >> 3 & EACH_CELL
}

/// Halves large tiles until, of the ranks from 256 up, only the lowest missing one is missing.
///
/// For example, on a board with a 256 and no 512, the tiles 16384, 2048 and 1024 become 4096, 2048
/// and 1024. The two boards play alike, so what is learned early in a game also serves late in it.
#[inline(always)]
fn close_gaps(board: Bitboard) -> Bitboard {
    let bits = board.bits();
    let mut closed = bits;
    // Each of these masks marks a cell by its top bit.
    let from_256 = bits & (8 * EACH_CELL);
    let mut from_rank = from_256;
    let mut is_past_gap = false;
    for rank in 8..15 {
        let above_rank = ((bits & (7 * EACH_CELL)) + (15 - rank) * EACH_CELL) & from_256;
        let is_missing = above_rank == from_rank;
        closed -= if is_missing & is_past_gap {
            above_rank >> 3
        } else {
            0
        };
        from_rank = above_rank;
        is_past_gap |= is_missing;
    }
    Bitboard::from_bits(closed)
}

/// The first two, three and four cells of each row, as decimal numbers with one digit for each
/// cell. Each field holds the numbers of all four rows, in 16 bits each. Base 10 makes a 6-tuple's
/// table a sixteenth of the size that base 16 would.
struct RowPrefixes {
    two: u64,
    three: u64,
    four: u64,
}

impl RowPrefixes {
    #[inline(always)]
    fn of(bits: u64) -> Self {
        let above_nine = bits >> 3 & (bits >> 2 | bits >> 1) & EACH_CELL;
        let digits = bits & !(15 * above_nine) | (9 * above_nine);
        let pairs = (digits & (0xf * EACH_PAIR)) + 10 * (digits >> 4 & (0xf * EACH_PAIR));
        let two = pairs & (0xff * EACH_ROW);
        Self {
            two,
            three: two + 100 * (digits >> 8 & (0xf * EACH_ROW)),
            four: two + 100 * (pairs >> 8 & (0xff * EACH_ROW)),
        }
    }
}
