//! The grid of tiles, and the questions that need no move to be played: is it won, is it over?
//!
//! A tile is kept as its *rank*, which is its exponent: 1 for a 2, 2 for a 4, and 0 for no tile.

use std::ops::RangeInclusive;

use crate::{BoardError, Direction};

const MAX_SIZE: usize = 8;

/// A place on the board as `(row, column)`, counted from 0 at the top left.
pub type Cell = (usize, usize);

/// A square grid of tiles.
///
/// It parses from and prints as rows of tile values, top row first:
///
/// ```
/// let board: twenty48_core::Board = "2 . ./0,4,0/0 0 8".parse()?;
/// assert_eq!(board.to_string(), "2 0 0/0 4 0/0 0 8");
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    /// The rank of each cell. Cells outside `size` stay 0, so that equal boards compare equal.
    pub(crate) ranks: [[u8; MAX_SIZE]; MAX_SIZE],
}

impl Board {
    /// The side lengths that a board can have.
    pub const SIZES: RangeInclusive<usize> = 3..=MAX_SIZE;

    /// Returns a board with no tiles, or an error if `size` is outside [`SIZES`](Self::SIZES).
    pub fn empty(size: usize) -> Result<Self, BoardError> {
        if !Self::SIZES.contains(&size) {
            return Err(BoardError::Size(size));
        }
        Ok(Self {
            size: size as u8,
            ranks: Default::default(),
        })
    }

    /// Returns the length of a side.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Returns the value of the tile in a cell, or 0 for an empty cell. Panics outside the board.
    #[inline]
    pub fn tile(&self, row: usize, col: usize) -> u64 {
        value(self.rank(row, col))
    }

    /// Returns the rank of a cell: `n` for the tile 2<sup>n</sup>, or 0 for an empty cell.
    /// Panics outside the board.
    #[inline]
    pub fn rank(&self, row: usize, col: usize) -> u8 {
        self.ranks[..self.size()][row][..self.size()][col]
    }

    /// Returns a copy of this board with one cell set to a [`rank`](Self::rank).
    ///
    /// Panics outside the board, or above rank 48, where sums could overflow.
    #[inline]
    #[must_use]
    pub fn with_rank(mut self, row: usize, col: usize, rank: u8) -> Self {
        assert!(row < self.size() && col < self.size() && rank <= 48);
        self.ranks[row][col] = rank;
        self
    }

    /// Returns every cell, row by row from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.size();
        (0..size).flat_map(move |row| (0..size).map(move |col| (row, col)))
    }

    /// Returns the cells with no tile, in the order of [`cells`](Self::cells).
    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&(row, col)| self.ranks[row][col] == 0)
    }

    /// Returns the largest tile, or 0 on an empty board.
    pub fn top_tile(&self) -> u64 {
        value(self.ranks.as_flattened().iter().copied().fold(0, u8::max))
    }

    /// Returns the tile that wins: 2048, or 256 on 3x3, where 2048 cannot be made.
    pub fn goal(&self) -> u64 {
        if self.size == 3 { 256 } else { 2048 }
    }

    /// Returns whether the [`goal`](Self::goal) is reached. Play may go on after a win.
    pub fn is_won(&self) -> bool {
        self.top_tile() >= self.goal()
    }

    /// Returns whether the game is over, which means that no move is legal.
    pub fn is_over(&self) -> bool {
        self.legal_moves().next().is_none()
    }

    /// Returns the moves that would change the board, in the order of [`Direction::ALL`].
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> {
        // A move is legal if some tile has an empty cell or an equal tile just ahead. This test is
        // faster than trying each slide, and its `&` and `|` leave no branch to mispredict.
        let can_enter = |tile: u8, ahead: u8| (tile != 0) & ((ahead == 0) | (ahead == tile));
        let [mut up, mut right, mut down, mut left] = [false; 4];
        for line in 0..self.size() {
            for i in 1..self.size() {
                let (above, below) = (self.ranks[i - 1][line], self.ranks[i][line]);
                let (first, second) = (self.ranks[line][i - 1], self.ranks[line][i]);
                up |= can_enter(below, above);
                right |= can_enter(first, second);
                down |= can_enter(above, below);
                left |= can_enter(second, first);
            }
        }
        let moves = Direction::ALL.into_iter().zip([up, right, down, left]);
        moves.filter_map(|(direction, legal)| legal.then_some(direction))
    }
}

fn value(rank: u8) -> u64 {
    if rank == 0 { 0 } else { 1 << rank }
}
