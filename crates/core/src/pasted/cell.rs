//! Reads one cell of a pasted board.

use crate::BoardError;
use crate::notation::{not_a_tile, rank_of};

/// The words for an empty cell. A `0`, or a run of `_`, `-` or `.`, means the same.
const EMPTY_WORDS: [&str; 5] = ["·", "empty", "null", "none", "nil"];

/// The suffixes with which a small window shortens a tile, as in `128k`, and what each stands for.
const UNITS: [(char, u64); 3] = [('k', 1 << 10), ('M', 1 << 20), ('G', 1 << 30)];

/// Returns the rank of the tile in `cell`, or 0 if the cell is blank or marked as empty.
pub(super) fn rank(cell: &str) -> Result<u8, BoardError> {
    let text = undecorated(cell);
    let is_empty = text.chars().all(|c| "_-.".contains(c))
        || EMPTY_WORDS.iter().any(|it| it.eq_ignore_ascii_case(text));
    if is_empty {
        return Ok(0);
    }
    number(text)
        .and_then(rank_of)
        .ok_or_else(|| not_a_tile(cell))
}

/// Returns whether `text` can be read as a cell.
pub(super) fn is_cell(text: &str) -> bool {
    rank(text).is_ok()
}

/// Returns whether `cell` is a mark for an empty cell, such as `0` or `.`. A blank is not a mark.
pub(super) fn is_empty_mark(cell: &str) -> bool {
    !cell.is_empty() && rank(cell) == Ok(0)
}

fn undecorated(cell: &str) -> &str {
    // Markdown puts `*` around bold text, and our own screen puts `•` beside a tile.
    let cell = cell.trim_matches(['*', '•']);
    // Floating-point numbers end in `.0` or `.`, and a spoken row ends in a full stop.
    cell.strip_suffix(".0")
        .or(cell.strip_suffix('.'))
        .unwrap_or(cell)
}

fn number(text: &str) -> Option<u64> {
    for (suffix, unit) in UNITS {
        if let Some(digits) = text.strip_suffix(suffix) {
            return digits.parse::<u64>().ok()?.checked_mul(unit);
        }
    }
    text.parse().ok()
}
