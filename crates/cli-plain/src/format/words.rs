//! Writes replies for people who use a screen reader, in short sentences and with nothing drawn.

use std::io::{self, Write};

use twenty48_app::{Event, Spoken, View};

use super::{headline, status};

/// Writes what the last command did. A move tells only what changed, as a whole board is slow to
/// hear.
pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    write!(out, "{}", headline(view))?;
    match view.event {
        Event::Moved(turn) | Event::Redone(turn) => {
            writeln!(out, "{}", Spoken::turn(turn, Some(view.position.score())))
        }
        Event::Blocked(_) => writeln!(out, "{}", Spoken::legal_moves(view.position.board())),
        Event::Peeked(_, slide) => write!(out, "\n{}", Spoken(&slide.board)),
        _ => {
            writeln!(out)?;
            state(out, view)
        }
    }
}

/// Writes the board row by row, then the score and the legal moves.
pub(super) fn state(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    let board = view.position.board();
    writeln!(
        out,
        "{}{}{}",
        Spoken(board),
        status(view),
        Spoken::legal_moves(board)
    )
}
