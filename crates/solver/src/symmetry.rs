//! The eight ways to turn and mirror a board.
//!
//! A drill uses them so that a position is solved afresh and not remembered. A reason uses them so
//! that all the mirror images of a mistake are explained alike. A simulated player uses them
//! to take over a game that is played toward any corner.

use twenty48_core::{Board, Cell, Direction};

use crate::shape::top_left_weight;

/// One of the eight ways to turn and mirror a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Whether left and right are swapped, which happens before the turns.
    mirrors: bool,
    quarter_turns: usize,
}

impl Symmetry {
    /// The symmetry that leaves a board as it is.
    pub(crate) const IDENTITY: Self = Self {
        mirrors: false,
        quarter_turns: 0,
    };

    /// Returns all eight. The first leaves a board as it is, and the next three only turn it.
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|index| Self {
            mirrors: index >= 4,
            quarter_turns: index % 4,
        })
    }

    /// Returns the symmetry that brings the large tiles of `board` nearest to the top left corner,
    /// along the top row. All the mirror images of a board are brought to the same one.
    pub(crate) fn to_top_left(board: &Board) -> Self {
        let key = |symmetry: &Self| {
            let image = symmetry.board(board);
            let ranks = image.cells().map(|(row, col)| image.rank(row, col));
            (top_left_weight(&image), Vec::from_iter(ranks))
        };
        (Self::all().into_iter().max_by_key(key)).expect("there are eight")
    }

    /// Returns the board, mirrored and turned.
    pub fn board(self, board: &Board) -> Board {
        board.cells().fold(*board, |image, (row, col)| {
            let (to_row, to_col) = self.cell(board, (row, col));
            image.with_rank(to_row, to_col, board.rank(row, col))
        })
    }

    /// Returns the move that does to that board what `direction` does to the original.
    pub fn direction(self, direction: Direction) -> Direction {
        let mirrored = match direction {
            Direction::Left if self.mirrors => Direction::Right,
            Direction::Right if self.mirrors => Direction::Left,
            _ => direction,
        };
        // `Direction::ALL` goes round clockwise, as a quarter turn does.
        Direction::ALL[(mirrored as usize + self.quarter_turns) % 4]
    }

    /// Returns where a cell of `board` ends up.
    pub(crate) fn cell(self, board: &Board, (row, col): Cell) -> Cell {
        let last = board.size() - 1;
        let mirrored = (row, if self.mirrors { last - col } else { col });
        (0..self.quarter_turns).fold(mirrored, |(row, col), _| (col, last - row))
    }

    /// Returns the symmetry that undoes this one. Every mirror image undoes itself.
    pub(crate) fn inverse(self) -> Self {
        if self.mirrors {
            return self;
        }
        Self {
            quarter_turns: (4 - self.quarter_turns) % 4,
            ..self
        }
    }
}
