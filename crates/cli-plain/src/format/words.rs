//! Writes replies for people who use a screen reader, in short sentences and with nothing drawn.

use std::io::{self, Write};

use twenty48_app::{Event, Format, Spoken, View};
use twenty48_core::{Board, Turn};

use super::{headline, status};

/// Writes what the last command did. A move tells only what changed, as a whole board is slow to
/// hear.
pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    write!(out, "{}", headline(view, Format::Words))?;
    match view.event {
        Event::Moved(turn) | Event::Redone(turn) => {
            write_turn(out, turn, Some(view.position.score()))
        }
        Event::Blocked(_) => writeln!(out, "{}", legal_moves(view.position.board())),
        Event::Hinted(_) | Event::Analysed(_) => writeln!(out),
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
        legal_moves(board)
    )
}

/// Tells what a move merged, and where the new tile is. A practice has no `score` to tell.
pub(super) fn write_turn(out: &mut impl Write, turn: &Turn, score: Option<u64>) -> io::Result<()> {
    for merge in turn.merges() {
        let value = merge.value;
        let half = value / 2;
        // Players count rows and columns from 1.
        let (row, col) = merge.to;
        let (row, col) = (row + 1, col + 1);
        write!(
            out,
            " Merged {half} and {half} into {value} at row {row}, column {col}."
        )?;
    }
    match (turn.gained, score) {
        (0, _) => write!(out, " No merges.")?,
        (points, Some(score)) => write!(out, " {points} points, score {score}.")?,
        (_, None) => {}
    }
    let spawn = turn.spawn;
    writeln!(
        out,
        " New {} at row {}, column {}.",
        spawn.value,
        spawn.row + 1,
        spawn.col + 1
    )
}

/// Returns a sentence such as ` You can move up, left.`, with a space before it. Returns an empty
/// string when the game is over.
pub(super) fn legal_moves(board: &Board) -> String {
    let names: Vec<&str> = board
        .legal_moves()
        .map(|direction| direction.name())
        .collect();
    if names.is_empty() {
        String::new()
    } else {
        format!(" You can move {}.", names.join(", "))
    }
}
