//! Boards as text: `2 0 0/0 4 0/0 0 8`.

use std::{fmt, str::FromStr};

use crate::Board;
use crate::pasted::{self, Blanks};

/// The largest tile that a game can start with.
pub(crate) const MAX_START_TILE: u64 = 1 << 30;

/// Why a board cannot be made, or cannot start a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The number of rows is outside [`Board::SIZES`].
    #[error("a board has 3 to 8 rows, with / between them, not {0}")]
    Size(usize),
    /// A row is longer or shorter than the board is high.
    #[error("row {row} has {cells} cells, but a board of {size} rows needs {size} in each")]
    #[non_exhaustive]
    Row {
        /// The row, counted from 1.
        row: usize,
        /// How many cells it has.
        cells: usize,
        /// How many it needs.
        size: usize,
    },
    /// A cell holds this text, which is no tile.
    #[error("'{}' is not a tile: tile values are wanted, not exponents or hex: a power of two from 2 to {MAX_START_TILE}, or 0 or . for an empty cell", .0.escape_default())]
    Tile(String),
    /// A list with no rows has this many cells, which make no square.
    #[error("a board needs 9, 16, 25, 36, 49 or 64 tile values, not {0}")]
    Cells(usize),
    /// Nothing could ever move.
    #[error("a board needs at least one tile")]
    NoTiles,
}

impl FromStr for Board {
    type Err = BoardError;

    /// Takes a board as people write and paste it: from code, a spreadsheet or a screen.
    ///
    /// The cells are the numbers and the marks for an empty cell, in rows or in one list, and
    /// they must make a square.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let text = pasted::tidy(text);
        // Between two commas there is an empty cell in a spreadsheet, but a slip in typed rows.
        square(pasted::rows(&text, Blanks::Count)?).or_else(|error| {
            let rows = pasted::rows(&text, Blanks::Spare)?;
            if rows.len() > 1 || text.contains('|') {
                square(rows).or(Err(error))
            } else {
                Err(error)
            }
        })
    }
}

fn square(mut rows: Vec<Vec<u8>>) -> Result<Board, BoardError> {
    if rows.len() == 1 || rows.iter().all(|row| row.len() == 1) {
        let cells = rows.concat();
        let size = Board::SIZES.into_iter().find(|size| size * size == cells.len());
        rows = cells.chunks(size.ok_or(BoardError::Cells(cells.len()))?).map(Vec::from).collect();
    }
    let (size, mut board) = (rows.len(), Board::empty(rows.len())?);
    for (index, row) in rows.iter().enumerate() {
        if row.len() != size {
            return Err(BoardError::Row { row: index + 1, cells: row.len(), size });
        }
        board.ranks[index][..size].copy_from_slice(row);
    }
    Ok(board)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|(row, col)| {
            let before = match (row, col) {
                (0, 0) => "",
                (_, 0) => "/",
                _ => " ",
            };
            write!(f, "{before}{}", self.tile(row, col))
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
