//! Collects the text after `board`, which may go on over many lines.
//!
//! A paste has no end mark, so this module decides which lines belong to it and which are the next
//! command. The board itself is read by `twenty48-core`.

use twenty48_app::Command;
use twenty48_app::coach::Refusal;
use twenty48_core::{Board, BoardError};

use crate::lines::Line;
use crate::parse::{self, Request, is_gap, quoted};

/// The longest paste, in bytes. It is far more than the longest way to write an 8x8 board.
const MAX_PASTE: usize = 1 << 16;

/// The lines of one `board` command, without the word `board`.
pub(crate) struct Paste {
    text: String,
    /// Whether `text` has a digit. Until it does, the board itself has not begun.
    has_digit: bool,
}

/// A paste, split at the `seed N` that may end it.
struct Parts {
    rows: String,
    seed: Option<String>,
}

impl Paste {
    /// Starts with what followed `board` on its own line.
    pub(crate) fn new(text: String) -> Self {
        let has_digit = text.contains(char::is_numeric);
        Self { text, has_digit }
    }

    /// Adds `line` if it belongs to the paste, and returns whether it did.
    ///
    /// The answer never depends on whether the lines so far make a board. If it did, the first nine
    /// cells of a 4x4 board would pass for a 3x3 one.
    pub(crate) fn take(&mut self, line: Line<'_>) -> bool {
        let Ok(text) = parse::decode(line) else {
            return false;
        };
        // Most lines of a paste begin with a number, which no command does.
        let begins_with_number = text.starts_with(|c: char| c.is_ascii_digit());
        if !begins_with_number && !self.continues_with(line, text) {
            return false;
        }
        // The rest of a paste that is too long is dropped, so that the whole gets one reply.
        if !self.is_too_long() {
            self.text.extend(["\n", text]);
            self.has_digit |= text.contains(char::is_numeric);
        }
        true
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn is_too_long(&self) -> bool {
        self.text.len() > MAX_PASTE
    }

    /// Returns whether `line`, which reads `text`, is part of the paste and not the next command.
    fn continues_with(&self, line: Line<'_>, text: &str) -> bool {
        match parse::line(line) {
            // A blank line has no words.
            Ok(Request::Words(words)) => words.is_empty(),
            // A paste may begin with a caption such as `Board after move 5`.
            Ok(Request::Board(rest)) => self.is_blank() && rest.parse::<Board>().is_err(),
            Ok(_) => false,
            // The paste will be refused anyway, and the checks below are slow on millions of lines.
            Err(_) if self.is_too_long() => true,
            Err(_) => !self.has_digit || self.is_closing_caption(text) || is_row(text),
        }
    }

    /// Returns whether `text` is a caption under a board of several lines, such as `Score: 12`. A
    /// line that may be a bot's faulty command is not a caption, because it must get its own reply.
    fn is_closing_caption(&self, text: &str) -> bool {
        let is_one_word = text.trim().chars().all(char::is_alphabetic);
        if is_one_word || !self.text.contains('\n') {
            return false;
        }
        let word = first_word(text);
        word.eq_ignore_ascii_case("score") || !is_command(word)
    }

    /// Returns whether the paste is incomplete, so that a person who is typing it should be waited
    /// for.
    pub(crate) fn is_unfinished(&self) -> bool {
        let text = &self.text;
        let is_written_on_one_line = text.contains('/');
        let is_ended_by_empty_line = self.has_digit && text.ends_with('\n');
        if is_written_on_one_line || is_ended_by_empty_line {
            return false;
        }
        // A Windows console hands over a paste line by line, with no sign that more is coming.
        if lacks_bottom_border(text) || has_open_fence(text) {
            return true;
        }
        match text.parse::<Board>() {
            // Nine cells in a column, or three spoken rows with no tile, may begin a larger board.
            Ok(board) => is_column(text) || (board.top_tile() == 0 && text.contains("all empty")),
            Err(BoardError::Size(rows)) => rows < *Board::SIZES.start(),
            // So few cells may be the first row.
            Err(BoardError::Cells(cells)) => cells <= *Board::SIZES.end(),
            // The rows so far have more cells than there are rows, so more rows must follow.
            Err(BoardError::Row { cells, size, .. }) => cells > size,
            Err(_) => has_open_bracket(text) || text.ends_with(':'),
        }
    }

    /// Returns a warning for the player, if the board may not be the one that they meant.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        Board::parse_warning(&self.parts().rows)
    }

    /// Reads the whole paste, which is `ROWS` or `ROWS seed N`.
    pub(crate) fn command(&self) -> Result<Command, Refusal> {
        if self.is_too_long() {
            return Err(Refusal::new(
                "bad_board",
                "a board may be at most 64 KiB of text",
            ));
        }
        let Parts { rows, seed } = self.parts();
        let board = rows
            .parse()
            .map_err(|error: BoardError| Refusal::new("bad_board", error))?;
        match seed {
            Some(seed) => Ok(Command::SetBoard(board, Some(parse_seed(&seed)?))),
            None => Ok(Command::SetBoard(board, None)),
        }
    }

    fn parts(&self) -> Parts {
        const CTRL_Z: char = '\x1a';
        let text = self
            .text
            .replace("SEED", "seed")
            .replace("Seed", "seed")
            .replace(CTRL_Z, "");
        match text.rsplit_once("seed") {
            // A pasted reply has the word `seed` too, but as a JSON key or on a line above the
            // board.
            Some((rows, seed)) if !seed.trim_end().contains(['"', '\n']) => Parts {
                rows: rows.strip_suffix("--").unwrap_or(rows).to_owned(),
                seed: Some(seed.to_owned()),
            },
            _ => Parts {
                rows: text,
                seed: None,
            },
        }
    }
}

fn parse_seed(text: &str) -> Result<u64, Refusal> {
    let text = text.trim_matches(|c| is_gap(c) || c == '=');
    text.parse().map_err(|_| {
        let found = quoted(text);
        let message = format!(
            "seed takes a number from 0 to {}, but got {found}",
            u64::MAX
        );
        Refusal::new("bad_argument", message)
    })
}

/// Returns the letters that `text` begins with. There are none if it begins with any other mark.
fn first_word(text: &str) -> &str {
    let mut words = text.trim_start().split(|c: char| !c.is_alphabetic());
    words.next().unwrap_or_default()
}

/// Returns whether `word` names a command, even one that needs an argument.
fn is_command(word: &str) -> bool {
    match parse::line(Line::Bytes(word.as_bytes())) {
        Ok(_) => true,
        Err(refusal) => refusal.code == "bad_argument",
    }
}

/// Returns whether `text` begins as a row does: with no word, with `Row 1:` or with an empty cell.
fn is_row(text: &str) -> bool {
    let word = first_word(text);
    let is_label = word.eq_ignore_ascii_case("row") && text.contains(':');
    // `twenty48-core` knows the words for an empty cell, so `word` is tried as a cell of a board.
    word.is_empty() || is_label || format!("{word} 0 0/0 0 0/0 0 0").parse::<Board>().is_ok()
}

/// Returns whether `text` has several lines, with at most one cell on each.
fn is_column(text: &str) -> bool {
    let cells_in = |line: &str| line.split(is_gap).filter(|cell| !cell.is_empty()).count();
    text.contains('\n') && text.lines().all(|line| cells_in(line) < 2)
}

fn has_open_bracket(text: &str) -> bool {
    text.matches(['[', '{']).count() > text.matches([']', '}']).count()
}

fn has_open_fence(text: &str) -> bool {
    text.matches("```").count() % 2 == 1
}

/// Returns whether the grid in `text` begins with a border, and does not yet end with one.
fn lacks_bottom_border(text: &str) -> bool {
    let is_in_grid = |line: &&str| !line.is_empty() && !line.starts_with('`') && is_row(line);
    let mut grid = text.lines().map(str::trim).filter(is_in_grid);
    grid.next().is_some_and(is_border) && !grid.next_back().is_some_and(is_border)
}

/// Returns whether `line` is like `+----+----+`. A row of dashes for empty cells has spaces.
fn is_border(line: &str) -> bool {
    let has_rule = ["---", "===", "───", "━━━", "═══"]
        .iter()
        .any(|rule| line.contains(rule));
    has_rule && !line.contains(|c: char| c.is_alphanumeric() || c.is_whitespace())
}
