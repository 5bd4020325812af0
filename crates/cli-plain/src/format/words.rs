//! For screen readers: short sentences, and nothing drawn.

use std::io::{self, Write};

use twenty48_app::{Event, Spoken, View};
use twenty48_core::{Board, Merge, Turn};

use super::{headline, status};

pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    write!(out, "{}", headline(view))?;
    match view.event {
        Event::Moved(turn) | Event::Redone(turn) => write_turn(out, turn, view.position.score()),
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

fn write_turn(out: &mut impl Write, turn: &Turn, score: u64) -> io::Result<()> {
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
    match turn.gained {
        0 => write!(out, " No merges.")?,
        points => write!(out, " {points} points, score {score}.")?,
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

fn legal_moves(board: &Board) -> String {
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
