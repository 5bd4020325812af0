//! Our own notation for a board, such as `2 0 0/0 4 0/0 0 8`, and the checks that every reader of
//! boards shares. The `pasted` module reads the many other ways to write a board.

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
        /// How many cells the row has.
        cells: usize,
        /// How many cells each row needs.
        size: usize,
    },
    /// A cell holds this text, which is not a tile.
    #[error(
        "'{}' is not a tile: tile values are wanted, not exponents or hex: \
         a power of two from 2 to {MAX_START_TILE}, or 0 or . for an empty cell",
        .0.escape_default()
    )]
    Tile(String),
    /// A list that is not divided into rows has this many cells, which do not make a square.
    #[error("a board needs 9, 16, 25, 36, 49 or 64 tile values, not {0}")]
    Cells(usize),
    /// The board has no tile, so nothing could ever move.
    #[error("a board needs at least one tile")]
    NoTiles,
    /// The text could mean more than one board, for this reason.
    #[error("{0}")]
    Ambiguous(&'static str),
}

/// Reads exactly the notation that [`Board`] displays, but with `separator` between cells.
pub(crate) fn read(text: &str, separator: char) -> Result<Board, BoardError> {
    let rank = |cell: &str| {
        let rank = cell.parse().ok().and_then(rank_of);
        rank.ok_or_else(|| not_a_tile(cell))
    };
    let mut rows = Vec::new();
    for row in text.split('/') {
        rows.push(row.split(separator).map(rank).collect::<Result<_, _>>()?);
    }
    board_from_rows(&rows)
}

/// Returns the rank of `tile`, if it is 0 or a tile that a game can start with.
pub(crate) fn rank_of(tile: u64) -> Option<u8> {
    match tile {
        0 => Some(0),
        2..=MAX_START_TILE if tile.is_power_of_two() => Some(tile.ilog2() as u8),
        _ => None,
    }
}

/// Returns the error for a cell that holds `text`. Only the start of a long text is quoted.
pub(crate) fn not_a_tile(text: &str) -> BoardError {
    BoardError::Tile(text.chars().take(24).collect())
}

/// Builds a board from rows of ranks, which must make a square.
pub(crate) fn board_from_rows(rows: &[Vec<u8>]) -> Result<Board, BoardError> {
    let size = rows.len();
    let mut board = Board::empty(size)?;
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

/// Builds a board from one list of all its ranks, row by row.
pub(crate) fn board_from_list(ranks: &[u8]) -> Result<Board, BoardError> {
    let size = size_for(ranks.len()).ok_or(BoardError::Cells(ranks.len()))?;
    let rows: Vec<Vec<u8>> = ranks.chunks(size).map(Vec::from).collect();
    board_from_rows(&rows)
}

/// Returns the size of the board that has this many cells, if there is one.
pub(crate) fn size_for(cells: usize) -> Option<usize> {
    Board::SIZES.into_iter().find(|size| size * size == cells)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, col) in self.cells() {
            let separator = match (row, col) {
                (0, 0) => "",
                (_, 0) => "/",
                _ => " ",
            };
            write!(f, "{separator}{}", self.tile(row, col))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
