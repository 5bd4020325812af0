//! For screen readers: short sentences, and nothing drawn.

use std::io::{self, Write};

use twenty48_app::{Event, View};
use twenty48_core::{Board, Turn};

use super::{headline, status, write_verdict};

pub(super) fn event(out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
    write!(out, "{}", headline(view))?;
    match view.event {
        Event::Moved(turn) | Event::Redone(turn) => {
            write_turn(out, turn, view.position.score())?;
            write_verdict(out, view, view.just_won)
        }
        Event::Blocked(_) => {
            writeln!(out, "{}", legal_moves(view.position.board()))?;
            write_verdict(out, view, false)
        }
        Event::Hinted(_) => writeln!(out),
        Event::Peeked(_, slide) => {
            writeln!(out)?;
            write_rows(out, &slide.board)
        }
        _ => {
            writeln!(out)?;
            state(out, view, view.just_won)
        }
    }
}

pub(super) fn state(out: &mut impl Write, view: &View<'_>, just_won: bool) -> io::Result<()> {
    write_rows(out, view.position.board())?;
    writeln!(out, "{}{}", status(view), legal_moves(view.position.board()))?;
    write_verdict(out, view, just_won)
}

fn write_turn(out: &mut impl Write, turn: &Turn, score: u64) -> io::Result<()> {
    let paths = turn.before.paths(turn.direction);
    for pair in paths.windows(2).filter(|pair| pair[0].to == pair[1].to) {
        let ((from_row, from_col), (row, col)) = (pair[0].from, pair[0].to);
        let half = turn.before.tile(from_row, from_col);
        let (whole, row, col) = (2 * half, row + 1, col + 1);
        write!(out, " Merged {half} and {half} into {whole} at row {row}, column {col}.")?;
    }
    match turn.gained {
        0 => write!(out, " No merges.")?,
        points => write!(out, " {points} points, score {score}.")?,
    }
    let spawn = turn.spawn;
    writeln!(out, " New {} at row {}, column {}.", spawn.value, spawn.row + 1, spawn.col + 1)
}

fn write_rows(out: &mut impl Write, board: &Board) -> io::Result<()> {
    for row in 0..board.size() {
        let word = |col| match board.tile(row, col) {
            0 => "empty".to_owned(),
            tile => tile.to_string(),
        };
        let words: Vec<String> = (0..board.size()).map(word).collect();
        match words.iter().all(|word| word == "empty") {
            true => writeln!(out, "Row {}: all empty.", row + 1)?,
            false => writeln!(out, "Row {}: {}.", row + 1, words.join(", "))?,
        }
    }
    Ok(())
}

fn legal_moves(board: &Board) -> String {
    let names: Vec<&str> = board.legal_moves().map(|direction| direction.name()).collect();
    if names.is_empty() { String::new() } else { format!(" You can move {}.", names.join(", ")) }
}
