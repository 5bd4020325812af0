//! The 3x3 board. It lies in the top left of a [`Bitboard`], whose fast slides it reuses.

use twenty48_core::{Bitboard, Board, Direction};

use crate::bits::{symmetries, tile_sum};
use crate::search::SearchBoard;

/// A tile in each of the seven cells outside the 3x3 board, so that those do not count as empty.
const OUTSIDE: u64 = 0x1111_1000_1000_1000;
/// Shifting left by this many bits moves the board one column to the right.
const COLUMN_BITS: u32 = 4;
/// Shifting left by this many bits moves the board one row down.
const ROW_BITS: u32 = 16;

/// The bits of a [`Bitboard`] whose last row and last column are empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SmallBoard(pub u64);

impl SmallBoard {
    /// Returns `None` unless the board is 3x3, with a tile sum that a game on it can reach.
    pub fn new(board: &Board) -> Option<Self> {
        let sum: u64 = board.cells().map(|(row, col)| board.tile(row, col)).sum();
        if board.size() != 3 || sum >= 2048 {
            return None;
        }
        let cells = board
            .cells()
            .map(|(row, col)| u64::from(board.rank(row, col)) << (16 * row + 4 * col));
        Some(Self(cells.sum()))
    }

    /// Returns the bits of the board's eight rotations and reflections.
    #[inline(always)]
    pub(super) fn symmetries(self) -> [u64; 8] {
        // Mirroring a bitboard leaves these cells a column too far right, and flipping a row too
        // low.
        const SHIFTS: [u32; 4] = [0, COLUMN_BITS, ROW_BITS, COLUMN_BITS + ROW_BITS];
        let symmetries = symmetries(Bitboard::from_bits(self.0));
        std::array::from_fn(|index| symmetries[index] >> SHIFTS[index % 4])
    }

    /// Returns the one symmetry that stands for all eight.
    #[inline(always)]
    pub fn canonical(self) -> Self {
        Self(self.symmetries().into_iter().fold(0, u64::max))
    }

    /// Returns the sum of all the tiles.
    #[inline(always)]
    pub fn tile_sum(self) -> u32 {
        tile_sum(Bitboard::from_bits(self.0))
    }
}

impl SearchBoard for SmallBoard {
    #[inline(always)]
    fn after(self, direction: Direction) -> Self {
        // The board is first moved against the wall that it slides toward, and then moved back.
        let shift = match direction {
            Direction::Up | Direction::Left => 0,
            Direction::Right => COLUMN_BITS,
            Direction::Down => ROW_BITS,
        };
        let (slid, _points) = Bitboard::from_bits(self.0 << shift).slide(direction);
        Self(slid.bits() >> shift)
    }

    #[inline(always)]
    fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        let spawns = Bitboard::from_bits(self.0 | OUTSIDE).spawns();
        spawns.map(|pair| pair.map(|board| Self(board.bits() ^ OUTSIDE)))
    }

    #[inline(always)]
    fn count_empty(self) -> u32 {
        Bitboard::from_bits(self.0 | OUTSIDE).count_empty()
    }

    #[inline(always)]
    fn key(self) -> u64 {
        self.0
    }
}
