//! The eight ways to turn and mirror a board. A drill uses them, so that a position is solved
//! afresh and not remembered.

use twenty48_core::{Board, Direction};

/// One of the eight ways to turn and mirror a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Whether left and right are swapped, which happens before the turns.
    mirrors: bool,
    quarter_turns: usize,
}

impl Symmetry {
    /// All eight. The first leaves a board as it is.
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|index| Self {
            mirrors: index >= 4,
            quarter_turns: index % 4,
        })
    }

    /// The board, mirrored and turned.
    pub fn board(self, board: &Board) -> Board {
        let mut image = *board;
        if self.mirrors {
            for (row, col) in board.cells() {
                image = image.with_rank(row, board.size() - 1 - col, board.rank(row, col));
            }
        }
        for _ in 0..self.quarter_turns {
            image = image.rotate();
        }
        image
    }

    /// The move that does to that board what `direction` does to the original.
    pub fn direction(self, direction: Direction) -> Direction {
        let mirrored = match direction {
            Direction::Left if self.mirrors => Direction::Right,
            Direction::Right if self.mirrors => Direction::Left,
            _ => direction,
        };
        // `Direction::ALL` goes round clockwise, as a quarter turn does.
        Direction::ALL[(mirrored as usize + self.quarter_turns) % 4]
    }
}
