//! The text after `board`, which may go on over many lines.

use twenty48_app::Command;
use twenty48_core::{Board, BoardError};

use crate::lines::Line;
use crate::parse::{self, Problem, Request, is_gap, quoted};

/// Far more than the longest way to write 8x8.
const MAX_PASTE: usize = 1 << 16;

pub(crate) struct Paste(pub(crate) String);

impl Paste {
    /// Takes `line` if it belongs to the paste. That never depends on whether the lines so far make
    /// a board, or a part of one would pass for a smaller one.
    pub(crate) fn take(&mut self, line: Line<'_>) -> bool {
        let Ok(text) = parse::decode(line) else {
            return false;
        };
        let first = text
            .trim_start()
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default();
        let is_row = format!("{first} 0 0/0 0 0/0 0 0").parse::<Board>().is_ok()
            || first.is_empty()
            || (first.eq_ignore_ascii_case("row") && text.contains(':'));
        let belongs = match parse::line(line) {
            Ok(Request::Words(words)) => words.is_empty(),
            // A caption such as `Board after move 5`.
            Ok(Request::Board(rest)) => self.0.trim().is_empty() && rest.parse::<Board>().is_err(),
            Ok(_) => false,
            Err(_) if is_row || !self.0.contains(char::is_numeric) => true,
            // A caption, unless it looks like a bot's faulty command, which must get its own reply.
            Err(_) => {
                let is_command = !matches!(parse::line(Line::Bytes(first.as_bytes())), Err(it) if it.code != "bad_argument");
                let is_sentence = text.trim().contains(|c: char| !c.is_alphabetic());
                self.0.contains('\n')
                    && is_sentence
                    && (!is_command || first.eq_ignore_ascii_case("score"))
            }
        };
        if belongs && self.0.len() <= MAX_PASTE {
            self.0.extend(["\n", text]);
        }
        belongs
    }

    /// Whether someone who types it must have more to say. An empty line ends it.
    pub(crate) fn is_unfinished(&self) -> bool {
        let Self(text) = self;
        let is_column = || {
            text.lines()
                .all(|line| line.split(is_gap).filter(|it| !it.is_empty()).count() < 2)
        };
        let may_go_on = match text.parse::<Board>() {
            Ok(board) => {
                (text.contains('\n') && is_column())
                    || (board.top_tile() == 0 && text.contains("all empty"))
            }
            Err(BoardError::Size(rows)) => rows < *Board::SIZES.start(),
            Err(BoardError::Cells(cells)) => cells <= *Board::SIZES.end(),
            Err(BoardError::Row { cells, size, .. }) => cells > size,
            Err(_) => {
                text.matches(['[', '{']).count() > text.matches([']', '}']).count()
                    || text.ends_with(':')
            }
        };
        may_go_on
            && !text.contains('/')
            && !(text.ends_with('\n') && text.contains(char::is_numeric))
    }

    /// `ROWS` or `ROWS seed N`.
    pub(crate) fn command(&self) -> Result<Command, Problem> {
        if self.0.len() > MAX_PASTE {
            return Err(Problem::new(
                "bad_board",
                "a board may be at most 64 KiB of text",
            ));
        }
        let text = self
            .0
            .replace("SEED", "seed")
            .replace("Seed", "seed")
            .replace('\x1a', "");
        let (rows, seed) = match text.rsplit_once("seed") {
            // A pasted reply has the word too.
            Some((rows, seed)) if !seed.trim_end().contains(['"', '\n']) => {
                (rows.strip_suffix("--").unwrap_or(rows), Some(seed))
            }
            _ => (text.as_str(), None),
        };
        let board = rows
            .parse()
            .map_err(|error: BoardError| Problem::new("bad_board", error))?;
        let Some(seed) = seed.map(|seed| seed.trim_matches(|c| is_gap(c) || c == '=')) else {
            return Ok(Command::SetBoard(board));
        };
        seed.parse()
            .map(|seed| Command::SetBoardAndSeed(board, seed))
            .map_err(|_| {
                let message = format!(
                    "seed takes a number from 0 to {}, but got {}",
                    u64::MAX,
                    quoted(seed)
                );
                Problem::new("bad_argument", message)
            })
    }
}
