//! Boards as text: `2 0 0/0 4 0/0 0 8`.

use std::{fmt, str::FromStr};

use crate::Board;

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
    #[error("'{}' is not a tile: use a power of two from 2 to {MAX_START_TILE}, or 0 or . for an empty cell", .0.escape_default())]
    Tile(String),
    /// Nothing could ever move.
    #[error("a board needs at least one tile")]
    NoTiles,
}

impl FromStr for Board {
    type Err = BoardError;

    /// Takes `/` or a line break between rows, and spaces or commas between cells.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let rows = text.split(['/', '\n']).filter(|row| !row.trim().is_empty());
        let size = rows.clone().count();
        let mut board = Self::empty(size)?;
        for (row, text) in rows.enumerate() {
            let cells = text.split(|c: char| c == ',' || c.is_whitespace());
            let cells = cells.filter(|cell| !cell.is_empty());
            let count = cells.clone().count();
            if count != size {
                return Err(BoardError::Row { row: row + 1, cells: count, size });
            }
            for (col, cell) in cells.enumerate() {
                board.ranks[row][col] = parse_rank(cell)?;
            }
        }
        Ok(board)
    }
}

fn parse_rank(cell: &str) -> Result<u8, BoardError> {
    match cell.parse::<u64>() {
        Ok(0) => Ok(0),
        Ok(tile @ 2..=MAX_START_TILE) if tile.is_power_of_two() => Ok(tile.ilog2() as u8),
        _ if cell == "." => Ok(0),
        _ => Err(BoardError::Tile(cell.chars().take(24).collect())),
    }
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
