//! What the search needs from a board, and the version of it that serves any board.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use twenty48_core::{Board, Direction};

use crate::evaluate::Weights;

/// The score of a move that changes nothing.
pub(crate) const BLOCKED: f32 = f32::NEG_INFINITY;

pub(crate) trait Grid {
    type Board: Copy;

    /// Whether `key` costs nothing, and so may be taken ahead of need.
    const KEY_IS_FREE: bool;

    /// The time that a node takes, where the bitboard's takes 1.
    fn node_cost(&self) -> u64;

    /// For each of `Direction::ALL`: the score, or `BLOCKED`, and the board before its new tile.
    fn moves(&self, board: Self::Board) -> [(f32, Self::Board); 4];

    /// For each empty cell: the board with a 2 there, and with a 4.
    fn spawns(board: Self::Board) -> impl Iterator<Item = [Self::Board; 2]>;

    fn empty_cells(board: Self::Board) -> u32;

    fn key(board: Self::Board) -> u64;
}

/// Plays by `core`'s own rules: any size, any tile.
pub(crate) struct AnyGrid {
    pub(crate) weights: Weights,
    pub(crate) size: usize,
}

impl Grid for AnyGrid {
    type Board = Board;
    const KEY_IS_FREE: bool = false;

    fn node_cost(&self) -> u64 {
        2 * (self.size * self.size) as u64
    }

    fn moves(&self, board: Board) -> [(f32, Board); 4] {
        Direction::ALL.map(|direction| {
            let after = board.slide(direction).board;
            (if after == board { BLOCKED } else { self.weights.board(&after) }, after)
        })
    }

    fn spawns(board: Board) -> impl Iterator<Item = [Board; 2]> {
        let empty = board.cells().filter(move |&(row, col)| board.rank(row, col) == 0);
        empty.map(move |(row, col)| [1, 2].map(|rank| board.with_rank(row, col, rank)))
    }

    fn empty_cells(board: Board) -> u32 {
        board.empty_cells().count() as u32
    }

    fn key(board: Board) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(board)
    }
}
