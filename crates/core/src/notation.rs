//! Boards exactly as we write them: `2 0 0/0 4 0/0 0 8`.

use std::fmt;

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
    #[error("'{}' is not a tile: tile values are wanted, not exponents or hex: a power of two from 2 to {MAX_START_TILE}, or 0 or . for an empty cell", .0.escape_default())]
    Tile(String),
    /// A list with no rows has this many cells, which make no square.
    #[error("a board needs 9, 16, 25, 36, 49 or 64 tile values, not {0}")]
    Cells(usize),
    /// Nothing could ever move.
    #[error("a board needs at least one tile")]
    NoTiles,
    /// The text could mean more than one board, for this reason.
    #[error("{0}")]
    Ambiguous(&'static str),
}

/// Reads what [`Board`] displays, with `between` between the cells of a row, and nothing else.
pub(crate) fn read(text: &str, between: char) -> Result<Board, BoardError> {
    let rank = |cell: &str| {
        cell.parse()
            .ok()
            .and_then(rank_of)
            .ok_or_else(|| not_a_tile(cell))
    };
    let rows = text
        .split('/')
        .map(|row| row.split(between).map(rank).collect());
    board_from_rows(&rows.collect::<Result<Vec<Vec<u8>>, _>>()?)
}

/// Of a tile that a game can start with, or of 0.
pub(crate) fn rank_of(tile: u64) -> Option<u8> {
    let is_tile = (2..=MAX_START_TILE).contains(&tile) && tile.is_power_of_two();
    (is_tile || tile == 0).then(|| tile.max(1).ilog2() as u8)
}

pub(crate) fn not_a_tile(text: &str) -> BoardError {
    BoardError::Tile(text.chars().take(24).collect())
}

pub(crate) fn board_from_rows(rows: &[Vec<u8>]) -> Result<Board, BoardError> {
    let (size, mut board) = (rows.len(), Board::empty(rows.len())?);
    for (index, row) in rows.iter().enumerate() {
        if row.len() != size {
            return Err(BoardError::Row {
                row: index + 1,
                cells: row.len(),
                size,
            });
        }
        board.ranks[index][..size].copy_from_slice(row);
    }
    Ok(board)
}

/// From all its ranks, row by row.
pub(crate) fn board_from_list(ranks: &[u8]) -> Result<Board, BoardError> {
    let size = Board::SIZES
        .into_iter()
        .find(|size| size * size == ranks.len());
    board_from_rows(
        &ranks
            .chunks(size.ok_or(BoardError::Cells(ranks.len()))?)
            .map(Vec::from)
            .collect::<Vec<_>>(),
    )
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
