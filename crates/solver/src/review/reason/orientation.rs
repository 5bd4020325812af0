//! The eight ways to turn and mirror a board.
//!
//! Two tiles often explain a mistake equally well, and the one that is found first wins. Turning
//! every board to a standard orientation first makes that the same tile in all mirror images.

use twenty48_core::{Board, Cell, Direction};

/// A change of view: first the mirrorings, then the swap of rows with columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Orientation {
    /// The index of the board's last row and column.
    last: usize,
    swaps_top_and_bottom: bool,
    swaps_left_and_right: bool,
    swaps_rows_and_columns: bool,
}

impl Orientation {
    /// The orientation that leaves `board` as it is.
    pub(super) fn unchanged(board: &Board) -> Self {
        Self {
            last: board.size() - 1,
            swaps_top_and_bottom: false,
            swaps_left_and_right: false,
            swaps_rows_and_columns: false,
        }
    }

    /// The orientation that turns all mirror images of this board and these moves into the same
    /// one. In it, `played` goes left, and `better` goes up or right.
    pub(super) fn standard(board: &Board, played: Direction, better: Direction) -> Self {
        let all = (0..8).map(|bits| Self {
            swaps_top_and_bottom: bits & 1 != 0,
            swaps_left_and_right: bits & 2 != 0,
            swaps_rows_and_columns: bits & 4 != 0,
            ..Self::unchanged(board)
        });
        // Opposite moves leave two orientations, and then the tiles decide.
        let ranks = |orientation: &Self| -> Vec<u8> {
            let cells = board.cells().map(|cell| orientation.restore_cell(cell));
            cells.map(|(row, col)| board.rank(row, col)).collect()
        };
        all.filter(|it| it.turn_direction(played) == Direction::Left)
            .filter(|it| it.turn_direction(better) != Direction::Down)
            .max_by_key(ranks)
            .expect("some orientation turns any move to the left")
    }

    pub(super) fn turn_board(self, board: &Board) -> Board {
        board.cells().fold(*board, |turned, (row, col)| {
            let (real_row, real_col) = self.restore_cell((row, col));
            turned.with_rank(row, col, board.rank(real_row, real_col))
        })
    }

    pub(super) fn turn_direction(self, direction: Direction) -> Direction {
        self.transpose(self.mirror(direction))
    }

    /// Which way a direction on the turned board points on the real one.
    pub(super) fn restore_direction(self, direction: Direction) -> Direction {
        self.mirror(self.transpose(direction))
    }

    /// Where a cell of the turned board is on the real one.
    pub(super) fn restore_cell(self, (mut row, mut col): Cell) -> Cell {
        if self.swaps_rows_and_columns {
            std::mem::swap(&mut row, &mut col);
        }
        if self.swaps_top_and_bottom {
            row = self.last - row;
        }
        if self.swaps_left_and_right {
            col = self.last - col;
        }
        (row, col)
    }

    fn mirror(self, direction: Direction) -> Direction {
        match direction {
            Direction::Up if self.swaps_top_and_bottom => Direction::Down,
            Direction::Down if self.swaps_top_and_bottom => Direction::Up,
            Direction::Left if self.swaps_left_and_right => Direction::Right,
            Direction::Right if self.swaps_left_and_right => Direction::Left,
            _ => direction,
        }
    }

    fn transpose(self, direction: Direction) -> Direction {
        if !self.swaps_rows_and_columns {
            return direction;
        }
        match direction {
            Direction::Up => Direction::Left,
            Direction::Left => Direction::Up,
            Direction::Down => Direction::Right,
            Direction::Right => Direction::Down,
        }
    }
}
