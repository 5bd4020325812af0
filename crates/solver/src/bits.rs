//! Arithmetic on all the cells of a [`Bitboard`] at once.
//!
//! A bitboard is one 64-bit word. Each cell takes four bits, which hold its tile's *rank*: 0 for no
//! tile, 1 for a 2, 2 for a 4, and so on. The top left cell is lowest, and each row takes 16 bits.

use twenty48_core::Bitboard;

// Multiplying one of these by a small number repeats that number across the board.
/// A 1 in every cell.
pub(crate) const EACH_CELL: u64 = 0x1111_1111_1111_1111;
/// A 1 in the first and the third cell of every row.
pub(crate) const EACH_PAIR: u64 = 0x0101_0101_0101_0101;
/// A 1 in the first cell of every row.
pub(crate) const EACH_ROW: u64 = 0x0001_0001_0001_0001;

/// Reverses each row.
#[inline(always)]
pub(crate) fn mirror(bits: u64) -> u64 {
    let pairs = (bits & (0xf * EACH_PAIR)) << 4 | bits >> 4 & (0xf * EACH_PAIR);
    (pairs & (0xff * EACH_ROW)) << 8 | pairs >> 8 & (0xff * EACH_ROW)
}

/// Reverses each column.
#[inline(always)]
fn flip(bits: u64) -> u64 {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    let halves = bits.rotate_left(32);
    (halves & EVEN_ROWS) << 16 | halves >> 16 & EVEN_ROWS
}

/// Returns the board's eight rotations and reflections.
///
/// The first four are the board itself, mirrored, flipped, and both mirrored and flipped. The last
/// four are the same for the transposed board.
#[inline(always)]
pub(crate) fn symmetries(board: Bitboard) -> [u64; 8] {
    let plain = board.bits();
    let transposed = board.transpose().bits();
    let mirrored = mirror(plain);
    let rotated = mirror(transposed);
    [
        plain,
        mirrored,
        flip(plain),
        flip(mirrored),
        transposed,
        rotated,
        flip(transposed),
        flip(rotated),
    ]
}

/// Returns the 16 bits of one row, for use as an index into a table.
#[inline(always)]
pub(crate) fn row(bits: u64, index: usize) -> usize {
    usize::from((bits >> (16 * index)) as u16)
}

/// Returns the sum of all the tiles on the board.
#[inline(always)]
pub fn tile_sum(board: Bitboard) -> u32 {
    // An empty cell would count as 2 to the power of 0, so the lowest bit is cleared.
    (0..16)
        .map(|cell| 1 << (board.bits() >> (4 * cell) & 15) & !1)
        .sum()
}

/// Hashes `key` to a number of this many `bits`, which depends on every bit of the key.
#[inline(always)]
pub(crate) fn hash(key: u64, bits: u32) -> usize {
    let mixed = scramble(key);
    (scramble(mixed ^ mixed >> 32) >> (64 - bits)) as usize
}

/// Spreads every bit of `key` over the high bits of the result, by Fibonacci hashing.
#[inline(always)]
pub(crate) fn scramble(key: u64) -> u64 {
    key.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
