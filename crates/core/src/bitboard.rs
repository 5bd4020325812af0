//! The 4x4 board as one 64-bit word, for searches and rollouts.

use std::{fmt, sync::LazyLock};

use crate::{Board, Direction, slide_line};

/// The highest rank that four bits hold: the tile 32768.
const TOP_RANK: u8 = 15;
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;

/// A 4x4 [`Board`] that slides by table look-up. The table is filled by [`slide_line`].
///
/// It follows the same rules, except that two tiles of 32768 do not merge.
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

/// What one row becomes.
#[derive(Clone, Copy, Debug)]
struct RowSlides {
    /// After a slide toward its first cell, and toward its last.
    after: [u16; 2],
    /// Either way, the same pairs of values merge.
    gained: u32,
}

static ROWS: LazyLock<Box<[RowSlides; 1 << 16]>> = LazyLock::new(|| {
    let slide = |row: u16, shifts: [u8; 4]| {
        // Each top tile gets a rank of its own for the slide, so that none can merge.
        let mut line = shifts.map(|shift| match (row >> shift & 15) as u8 {
            TOP_RANK => TOP_RANK + 1 + shift,
            rank => rank,
        });
        let gained = slide_line(&mut line, |_, _| {}) as u32;
        let cells = line.into_iter().zip(shifts);
        (
            cells
                .map(|(rank, shift)| u16::from(rank.min(TOP_RANK)) << shift)
                .sum(),
            gained,
        )
    };
    let slides = (0..=u16::MAX).map(|row| {
        let ((first, gained), (last, _)) = (slide(row, [0, 4, 8, 12]), slide(row, [12, 8, 4, 0]));
        RowSlides {
            after: [first, last],
            gained,
        }
    });
    slides
        .collect::<Vec<_>>()
        .try_into()
        .expect("there is one entry for each row")
});

impl Bitboard {
    /// `None` unless the board is 4x4, with no tile above 32768.
    pub fn new(board: &Board) -> Option<Self> {
        let ranks = board
            .cells()
            .map(|(row, col)| u64::from(board.rank(row, col)));
        (board.size() == 4 && board.top_tile() <= 1 << TOP_RANK).then(|| {
            Self(
                ranks
                    .enumerate()
                    .map(|(cell, rank)| rank << (4 * cell))
                    .sum(),
            )
        })
    }

    /// The board with these [`bits`](Self::bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Each cell's [rank](Board::rank) in four bits, row by row, with the top left cell lowest.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The board before its new tile, and the points scored. A blocked move gives the same board.
    #[inline]
    #[must_use]
    pub fn slide(self, direction: Direction) -> (Self, u64) {
        let vertical = matches!(direction, Direction::Up | Direction::Down);
        let way = usize::from(matches!(direction, Direction::Right | Direction::Down));
        let turned = |board: Self| if vertical { board.transpose() } else { board };
        let (rows, before) = (&**ROWS, turned(self).0);
        let (mut after, mut gained) = (0, 0);
        for shift in [0, 16, 32, 48] {
            let row = &rows[usize::from((before >> shift) as u16)];
            after |= u64::from(row.after[way]) << shift;
            gained += u64::from(row.gained);
        }
        (turned(Self(after)), gained)
    }

    /// The board with rows and columns swapped.
    #[inline]
    #[must_use]
    pub fn transpose(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        // First across the diagonal of each 2x2 block, then the blocks across the main one.
        Self(swap(
            swap(self.0, 0x0000_F0F0_0000_F0F0, 12),
            0x0000_0000_FF00_FF00,
            24,
        ))
    }

    /// How many cells have no tile.
    #[inline]
    pub fn count_empty(self) -> u32 {
        self.empty_marks().count_ones()
    }

    /// For each empty cell, row by row: the board with a 2 there, and with a 4.
    #[inline]
    pub fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        let mut empty = self.empty_marks();
        std::iter::from_fn(move || {
            let two = empty & empty.wrapping_neg();
            empty ^= two;
            (two != 0).then_some([Self(self.0 | two), Self(self.0 | two << 1)])
        })
    }

    /// Whether no move is legal.
    #[inline]
    pub fn is_over(self) -> bool {
        Direction::ALL
            .into_iter()
            .all(|direction| self.slide(direction).0 == self)
    }

    /// The lowest bit of each empty cell.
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
