//! Reads a board as people paste it: from code, a spreadsheet, a chat or a screen.
//!
//! The result is the pasted board or an error, and never another board. Reading has three steps:
//!
//! | Step | Module | Example |
//! |---|---|---|
//! | put each row of the board on a line | `extract` | `grid = [[2,,4],...` gives the line `2,,4` |
//! | split every line at the same separator | `table` | `2,,4` gives `2`, a blank and `4` |
//! | read each cell | `cell` | the ranks 1, 0 and 2 |
//!
//! The cells must then make a square. That check is what makes it safe to skip captions and
//! borders: if a row is skipped by mistake, no square is left.

mod cell;
mod extract;
mod table;

use std::str::FromStr;

use crate::notation::{board_from_list, board_from_rows};
use crate::{Board, BoardError, position_code};
use table::Row;

/// Our format for screen readers writes an empty row as `all empty`. This constant replaces those
/// two words, so that splitting at spaces keeps them together.
const ALL_EMPTY: &str = "all-empty";

impl FromStr for Board {
    type Err = BoardError;

    /// Reads a board as people write and paste it: from code, a spreadsheet or a screen, or as a
    /// position code or a link to 2048verse.com.
    ///
    /// The cells are the numbers and the marks for an empty cell, in rows or in one list, and
    /// they must make a square. Text that could mean more than one board is refused.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        if let Some(board) = position_code::read(text) {
            return board;
        }
        let text = extract::rows_on_lines(text)?;
        let mut rows = table::split(&text)?;

        // A list is all the cells on one line, or one cell on each line.
        let is_list = rows.len() == 1 || rows.iter().all(|row| row.len() == 1);
        let has_empty_marks = rows.iter().flatten().any(|it| cell::is_empty_mark(it));
        if is_list && rows.len() > 1 && !has_empty_marks && text.lines().any(str::is_empty) {
            return Err(BoardError::Ambiguous(
                "a blank line may be an empty cell: write 0 for those",
            ));
        }
        if !is_list && has_empty_marks {
            drop_padding(&mut rows);
        }

        let mut ranks = Vec::new();
        for row in &rows {
            ranks.push(ranks_of(row, rows.len())?);
        }
        if is_list && !text.contains(ALL_EMPTY) {
            board_from_list(&ranks.concat())
        } else {
            board_from_rows(&ranks)
        }
    }
}

/// Drops the blank cells if the rows do not make a square with them. The text must have a mark for
/// its empty cells, so that a blank can only be padding, such as a spreadsheet's empty column.
fn drop_padding(rows: &mut Vec<Row>) {
    if table::is_square(rows) {
        return;
    }
    for row in rows.iter_mut() {
        row.retain(|cell| !cell.is_empty());
    }
    rows.retain(|row| !row.is_empty());
}

fn ranks_of(row: &Row, board_size: usize) -> Result<Vec<u8>, BoardError> {
    if row.concat().strip_suffix('.') == Some(ALL_EMPTY) {
        return Ok(vec![0; board_size]);
    }
    row.iter().map(|it| cell::rank(it)).collect()
}
