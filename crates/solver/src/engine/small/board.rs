//! The 3x3 board, in the top left of a [`Bitboard`]. The trainer compiles this file too.

use twenty48_core::{Bitboard, Board, Direction};

use crate::bits::{symmetries, tile_sum};

/// A tile in each of the seven cells that are not part of it.
const OUTSIDE: u64 = 0x1111_1000_1000_1000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SmallBoard(pub(crate) u64);

impl SmallBoard {
    /// `None` unless the board is 3x3, with tiles that a game on it can reach.
    pub(crate) fn new(board: &Board) -> Option<Self> {
        let sum: u64 = board.cells().map(|(row, col)| board.tile(row, col)).sum();
        let cells = board
            .cells()
            .map(|(r, c)| u64::from(board.rank(r, c)) << (16 * r + 4 * c));
        (board.size() == 3 && sum < 2048).then(|| Self(cells.sum()))
    }

    /// The board before its new tile. A blocked move gives the same board.
    #[inline(always)]
    pub(crate) fn after(self, direction: Direction) -> Self {
        // Moved up against the wall that it slides toward, and back again.
        let shift = [0, 4, 16, 0][direction as usize];
        Self(
            Bitboard::from_bits(self.0 << shift)
                .slide(direction)
                .0
                .bits()
                >> shift,
        )
    }

    /// For each empty cell: the board with a 2 there, and with a 4.
    #[inline(always)]
    pub(crate) fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        let spawns = Bitboard::from_bits(self.0 | OUTSIDE).spawns();
        spawns.map(|pair| pair.map(|board| Self(board.bits() ^ OUTSIDE)))
    }

    #[inline(always)]
    pub(crate) fn count_empty(self) -> u32 {
        Bitboard::from_bits(self.0 | OUTSIDE).count_empty()
    }

    #[inline(always)]
    pub(crate) fn symmetries(self) -> [u64; 8] {
        let symmetries = symmetries(Bitboard::from_bits(self.0));
        std::array::from_fn(|index| symmetries[index] >> [0, 4, 16, 20][index % 4])
    }

    #[inline(always)]
    pub(crate) fn tile_sum(self) -> u32 {
        tile_sum(Bitboard::from_bits(self.0))
    }
}
