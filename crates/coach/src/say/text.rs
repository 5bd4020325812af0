//! Formats counts, paragraphs and boards as text for people to read.

use std::fmt;

use twenty48_core::{Board, Turn};
use twenty48_solver::Level;

/// Every level, from the weakest to the strongest.
pub const LEVELS: [Level; 4] = [Level::Beginner, Level::Casual, Level::Good, Level::Solver];

/// The longest line of a wrapped paragraph, in columns. It fits a window of 80 with one to spare,
/// as some terminals add a blank line after a full one.
const LINE_WIDTH: usize = 79;

/// Returns a count with its noun in the singular or plural, such as `1 move` or `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The form that output takes, which depends on who reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Tables and drawings, for someone who looks at the screen.
    Text,
    /// Short sentences with nothing drawn, for someone who uses a screen reader.
    Words,
    /// JSON, for a program.
    Json,
}

impl Format {
    /// Returns `text` with a newline at its end. [`Text`](Self::Text) wraps it to fit 80 columns.
    /// The other formats keep it on one line, because a screen reader pauses at the end of each.
    pub fn paragraph(self, text: &str) -> String {
        // A word with a hyphen may be a command to type, so it must stay whole.
        let options =
            textwrap::Options::new(LINE_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        match self {
            Self::Text => textwrap::fill(text, options) + "\n",
            _ => format!("{text}\n"),
        }
    }

    /// Returns the format that `--format` calls `name`. An unknown name gives [`Text`](Self::Text).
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
    /// Returns the tiles of a row or column in words, such as `2, empty, 4` or `all empty`.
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

    /// Returns the sentences on what a move merged and where the new tile is, each with a space
    /// before it. `score` is `None` in an exercise, and the points are then left out.
    pub fn turn(turn: &Turn, score: Option<u64>) -> String {
        // Players count rows and columns from 1.
        let place = |(row, col): (usize, usize)| format!("row {}, column {}", row + 1, col + 1);
        let mut text = String::new();
        for merge in turn.merges() {
            let (value, half) = (merge.value, merge.value / 2);
            text += &format!(
                " Merged {half} and {half} into {value} at {}.",
                place(merge.to)
            );
        }
        match (turn.gained, score) {
            (0, _) => text += " No merges.",
            (points, Some(score)) => text += &format!(" {points} points, score {score}."),
            (_, None) => {}
        }
        let spawn = turn.spawn;
        text + &format!(" New {} at {}.", spawn.value, place((spawn.row, spawn.col)))
    }

    /// Returns a sentence such as ` You can move up, left.`, with a space before it. Returns an
    /// empty string when the game is over.
    pub fn legal_moves(board: &Board) -> String {
        let names: Vec<&str> = board.legal_moves().map(|it| it.name()).collect();
        if names.is_empty() {
            return String::new();
        }
        format!(" You can move {}.", names.join(", "))
    }
}

impl fmt::Display for Spoken<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(board) = self;
        for row in 0..board.size() {
            let tiles = (0..board.size()).map(|col| board.tile(row, col));
            writeln!(f, "Row {}: {}.", row + 1, Self::line(tiles))?;
        }
        Ok(())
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
