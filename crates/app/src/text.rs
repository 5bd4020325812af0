//! Small helpers for text that people read.

use std::fmt;
use std::io::{self, Write};

use twenty48_core::Board;

/// `text` with its control characters spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let spelt = |c: char| {
        if c.is_control() {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    text.chars().map(spelt).collect()
}

/// `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A share from 0 to 1 as `35%`, `3.5%` or `0.35%`.
pub fn percent(share: f64) -> String {
    let decimals = [0.0995, 0.00995]
        .iter()
        .filter(|&&edge| share > 0.0 && share < edge)
        .count();
    format!("{:.decimals$}%", 100.0 * share)
}

/// Not `eprintln!`, which panics when the terminal has gone.
pub(crate) fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(message));
}

/// Who is reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Someone who looks: tables and drawings.
    Text,
    /// Someone who listens: short sentences, and nothing drawn.
    Words,
    /// A program.
    Json,
}

impl Format {
    /// `text` as whole lines. For the eye it is wrapped to fit 80 columns. A listener gets it on
    /// one line, because a screen reader pauses at the end of each.
    pub fn paragraph(self, text: &str) -> String {
        match self {
            Self::Text => textwrap::fill(text, 79) + "\n",
            _ => format!("{text}\n"),
        }
    }

    /// The format that `--format` names. Any other name is text.
    pub fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "words" => Self::Words,
            "json" => Self::Json,
            _ => Self::Text,
        }
    }
}

/// Displays a board as a sentence for each row.
#[derive(Debug)]
pub struct Spoken<'a>(pub &'a Board);

impl Spoken<'_> {
    /// `2, empty, 4`, or `all empty`.
    pub fn line(tiles: impl Iterator<Item = u64>) -> String {
        let word = |tile: u64| {
            if tile == 0 {
                "empty".to_owned()
            } else {
                tile.to_string()
            }
        };
        let words: Vec<String> = tiles.map(word).collect();
        if words.iter().all(|word| word == "empty") {
            "all empty".into()
        } else {
            words.join(", ")
        }
    }
}

impl fmt::Display for Spoken<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self(board), side) = (self, 0..self.0.size());
        let line = |row: usize| Self::line(side.clone().map(|col| board.tile(row, col)));
        side.clone()
            .try_for_each(|row| writeln!(f, "Row {}: {}.", row + 1, line(row)))
    }
}

/// Displays a board as lines of ASCII, aligned whatever its tiles.
#[derive(Debug)]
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
