//! The 4x4 board as one 64-bit word, for searches and rollouts.

use std::{fmt, sync::LazyLock};

use crate::{Board, Direction, slide_line};

/// The highest rank that four bits hold: the tile 32768.
const TOP_RANK: u8 = 15;
/// The lowest of the four bits of each cell.
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;

/// A 4x4 [`Board`] that slides by table look-up. The table is filled by [`slide_line`].
///
/// A bitboard follows the rules of a [`Board`], except that two tiles of 32768 do not merge.
///
/// ```
/// use twenty48_core::{Bitboard, Board, Direction};
///
/// let board: Board = "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0".parse()?;
/// let (after, gained) = Bitboard::new(&board).expect("it is 4x4").slide(Direction::Right);
/// assert_eq!((Board::from(after), gained), (board.slide(Direction::Right).board, 4));
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

/// The result of sliding one row, which is 16 bits.
#[derive(Clone, Copy, Debug)]
struct RowSlides {
    /// The row after a slide toward its first cell, and after one toward its last. This is an
    /// array so that a slide can choose between them without a branch.
    after: [u16; 2],
    /// The points scored. They are the same both ways, because the same pairs of values merge.
    gained: u32,
}

/// The slides of every possible row, indexed by its bits.
static ROWS: LazyLock<Box<[RowSlides; 1 << 16]>> = LazyLock::new(|| {
    let rows: Vec<RowSlides> = (0..=u16::MAX).map(RowSlides::of).collect();
    rows.try_into().expect("there is one entry for each row")
});

impl RowSlides {
    fn of(row: u16) -> Self {
        let (toward_first, gained) = slide_row(row, [0, 4, 8, 12]);
        let (toward_last, _) = slide_row(row, [12, 8, 4, 0]);
        Self {
            after: [toward_first, toward_last],
            gained,
        }
    }
}

/// Slides one row, and returns it with the points scored. `shifts` says where each cell's bits are,
/// starting with the cell at the wall.
fn slide_row(row: u16, shifts: [u8; 4]) -> (u16, u32) {
    // Two tiles of the top rank must not merge, so each gets a rank of its own for the slide.
    let mut line = shifts.map(|shift| match (row >> shift & 15) as u8 {
        TOP_RANK => TOP_RANK + 1 + shift,
        rank => rank,
    });
    let gained = slide_line(&mut line, |_, _| {}) as u32;
    let mut after = 0;
    for (rank, shift) in line.into_iter().zip(shifts) {
        after |= u16::from(rank.min(TOP_RANK)) << shift;
    }
    (after, gained)
}

impl Bitboard {
    /// Packs `board`. Returns `None` unless it is 4x4, with no tile above 32768.
    pub fn new(board: &Board) -> Option<Self> {
        if board.size() != 4 || board.top_tile() > 1 << TOP_RANK {
            return None;
        }
        let mut bits = 0;
        for (row, col) in board.cells() {
            bits |= u64::from(board.rank(row, col)) << (16 * row + 4 * col);
        }
        Some(Self(bits))
    }

    /// Returns the board with these [`bits`](Self::bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Returns each cell's [rank](Board::rank) in four bits, row by row, with the top left cell in
    /// the lowest bits.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Returns the afterstate, which is the board before its new tile, and the points scored.
    /// A blocked move gives the same board.
    #[inline]
    #[must_use]
    pub fn slide(self, direction: Direction) -> (Self, u64) {
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        let toward_last = usize::from(matches!(direction, Direction::Right | Direction::Down));
        let turned = |board: Self| if vertical { board.transpose() } else { board };
        let rows = &**ROWS;
        let before = turned(self).0;
        let mut after = 0;
        let mut gained = 0;
        for shift in [0, 16, 32, 48] {
            let row = &rows[usize::from((before >> shift) as u16)];
            after |= u64::from(row.after[toward_last]) << shift;
            gained += u64::from(row.gained);
        }
        (turned(Self(after)), gained)
    }

    /// Returns the board with rows and columns swapped.
    #[inline]
    #[must_use]
    pub fn transpose(self) -> Self {
        // `swap` exchanges the bits in `mask` with those that are `distance` places higher.
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        // Each 2x2 block is transposed first. Then the two blocks off the diagonal change places.
        let within_blocks = swap(self.0, 0x0000_F0F0_0000_F0F0, 12);
        Self(swap(within_blocks, 0x0000_0000_FF00_FF00, 24))
    }

    /// Returns how many cells have no tile.
    #[inline]
    pub fn count_empty(self) -> u32 {
        self.empty_marks().count_ones()
    }

    /// Returns two boards for each empty cell, row by row: one with a 2 there, and one with a 4.
    #[inline]
    pub fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        let mut empty = self.empty_marks();
        std::iter::from_fn(move || {
            // This isolates the lowest set bit, which stands for a 2 (rank 1) in the first empty
            // cell.
            let two = empty & empty.wrapping_neg();
            empty ^= two;
            (two != 0).then_some([Self(self.0 | two), Self(self.0 | two << 1)])
        })
    }

    /// Returns whether the game is over, which means that no move is legal.
    #[inline]
    pub fn is_over(self) -> bool {
        Direction::ALL
            .into_iter()
            .all(|direction| self.slide(direction).0 == self)
    }

    /// Returns a word in which the lowest bit of each empty cell is set.
    #[inline]
    fn empty_marks(self) -> u64 {
        let folded = self.0 | self.0 >> 2;
        !(folded | folded >> 1) & LOWEST_BITS
    }
}

impl From<Bitboard> for Board {
    fn from(Bitboard(bits): Bitboard) -> Self {
        let empty = Self::empty(4).expect("4 is a size");
        empty.cells().fold(empty, |board, (row, col)| {
            board.with_rank(row, col, (bits >> (16 * row + 4 * col) & 15) as u8)
        })
    }
}

impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Board::from(*self).fmt(f)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitboard({self})")
    }
}
