//! What searches and rollouts need from a board, so that one piece of code serves the fast 4x4
//! [`Bitboard`] and the general [`Board`].

use twenty48_core::{Bitboard, Board, Direction};

use crate::bits::scramble;

/// A board on which moves and new tiles can be tried out.
pub trait SearchBoard: Copy + PartialEq {
    /// Returns the afterstate of a move: the board before its new tile. A move that is not legal
    /// gives the same board.
    fn after(self, direction: Direction) -> Self;

    /// Returns, for each empty cell, the board with a 2 there and the board with a 4 there.
    fn spawns(self) -> impl Iterator<Item = [Self; 2]>;

    /// Returns how many cells are empty.
    fn count_empty(self) -> u32;

    /// Returns the key for the transposition table. The key is the same on every system.
    fn key(self) -> u64;
}

impl SearchBoard for Bitboard {
    #[inline(always)]
    fn after(self, direction: Direction) -> Self {
        self.slide(direction).0
    }

    #[inline(always)]
    fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        self.spawns()
    }

    #[inline(always)]
    fn count_empty(self) -> u32 {
        self.count_empty()
    }

    #[inline(always)]
    fn key(self) -> u64 {
        self.bits()
    }
}

impl SearchBoard for Board {
    fn after(self, direction: Direction) -> Self {
        self.slide(direction).board
    }

    fn spawns(self) -> impl Iterator<Item = [Self; 2]> {
        let empty = self
            .cells()
            .filter(move |&(row, col)| self.rank(row, col) == 0);
        empty.map(move |(row, col)| [1, 2].map(|rank| self.with_rank(row, col, rank)))
    }

    fn count_empty(self) -> u32 {
        self.empty_cells().count() as u32
    }

    fn key(self) -> u64 {
        (0..self.size()).fold(0, |key, row| {
            let ranks = (0..self.size()).map(|col| u64::from(self.rank(row, col)) << (8 * col));
            let mixed = scramble(key ^ ranks.sum::<u64>());
            mixed ^ mixed >> 32
        })
    }
}
