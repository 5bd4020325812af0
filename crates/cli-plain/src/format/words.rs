//! For screen readers: short sentences, and nothing drawn.

use std::io::{self, Write};

use twenty48_app::{Event, Format, Spoken, View};
use twenty48_core::{Board, Merge, Turn};

use super::{headline, status};

pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    write!(out, "{}", headline(view, Format::Words))?;
    match view.event {
        Event::Moved(turn) | Event::Redone(turn) => {
            write_turn(out, turn, Some(view.position.score()))
        }
        Event::Blocked(_) => writeln!(out, "{}", legal_moves(view.position.board())),
        Event::Hinted(_) | Event::Analysed(_) => writeln!(out),
        Event::Peeked(_, slide) => write!(out, "\n{}", Spoken(&slide.board)),
        _ => writeln!(out).and_then(|()| state(out, view)),
    }
}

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
    for Merge {
        to: (row, col),
        value,
        ..
    } in turn.merges()
    {
        let (half, row, col) = (value / 2, row + 1, col + 1);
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

/// ` You can move up, left.`, or nothing when the game is over.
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
