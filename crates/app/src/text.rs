//! Small helpers for text that people read.

use std::fmt;

use twenty48_core::Board;

/// `text` with its control characters spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let spelt = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spelt).collect()
}

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Displays a board as lines of ASCII, aligned whatever its tiles.
pub struct Grid<'a>(pub &'a Board);

impl fmt::Display for Grid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(board) = self;
        let width = board.top_tile().to_string().len().max(4);
        let rule = "-".repeat(board.size() * (width + 2) + 2);
        writeln!(f, "+{rule}+")?;
        for row in 0..board.size() {
            f.write_str("|")?;
            for col in 0..board.size() {
                match board.tile(row, col) {
                    0 => write!(f, "  {:>width$}", ".")?,
                    tile => write!(f, "  {tile:>width$}")?,
                }
            }
            f.write_str("  |\n")?;
        }
        writeln!(f, "+{rule}+")
    }
}
