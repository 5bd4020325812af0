//! Whole-board arithmetic on a [`Bitboard`]'s word. The trainer compiles this file too.

use twenty48_core::Bitboard;

pub(crate) const EACH_CELL: u64 = 0x1111_1111_1111_1111;
pub(crate) const EACH_PAIR: u64 = 0x0101_0101_0101_0101;
pub(crate) const EACH_ROW: u64 = 0x0001_0001_0001_0001;

/// Reverses each row.
#[inline(always)]
pub(crate) fn mirror(bits: u64) -> u64 {
    let pairs = (bits & (0xf * EACH_PAIR)) << 4 | bits >> 4 & (0xf * EACH_PAIR);
    (pairs & (0xff * EACH_ROW)) << 8 | pairs >> 8 & (0xff * EACH_ROW)
}

/// Reverses each column.
#[inline(always)]
pub(crate) fn flip(bits: u64) -> u64 {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    let halves = bits.rotate_left(32);
    (halves & EVEN_ROWS) << 16 | halves >> 16 & EVEN_ROWS
}

/// The board in its eight symmetries. In the index, 1 mirrors, 2 flips and 4 transposes first.
#[inline(always)]
pub(crate) fn symmetries(board: Bitboard) -> [u64; 8] {
    let [a, e] = [board.bits(), board.transpose().bits()];
    let [b, f] = [mirror(a), mirror(e)];
    [a, b, flip(a), flip(b), e, f, flip(e), flip(f)]
}

#[inline(always)]
pub(crate) fn row(bits: u64, index: usize) -> usize {
    usize::from((bits >> (16 * index)) as u16)
}

#[inline(always)]
pub(crate) fn tile_sum(board: Bitboard) -> u32 {
    (0..16)
        .map(|cell| 1 << (board.bits() >> (4 * cell) & 15) & !1)
        .sum()
}

/// A number of this many `bits` that depends on every bit of `key`.
#[inline(always)]
pub(crate) fn hash(key: u64, bits: u32) -> usize {
    let mixed = scramble(key);
    (scramble(mixed ^ mixed >> 32) >> (64 - bits)) as usize
}

/// Spreads every bit of `key` over the high bits of the result.
#[inline(always)]
pub(crate) fn scramble(key: u64) -> u64 {
    key.wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
