//! The three ways to write a reply.

mod json;
mod text;
mod words;

use std::io::{self, Write};

use twenty48_app::{Event, Saving, View, counted, printable};

use crate::parse::Problem;

const HELP: &str = "\
Slide the tiles. Equal tiles merge. Make 2048 to win, or 256 on a board of 3 by 3.
up, right, down, left, or w, d, s, a: move. A line may hold several moves.
undo, redo: take a move back, or play it again.
show: the board again.
peek DIRECTION: what a move would do.
hint: the solver's choice.
auto N: the solver plays N moves, or one if you leave N out.
new SEED: a new game. You can leave SEED out.
board ROWS: a new game from a position, as in: board 2 0 0/0 4 0/0 0 0
record: this game as text that can be saved and replayed.
help, quit.";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Text,
    Words,
    Json,
}

pub(crate) enum Reply {
    /// To tell of the view's event.
    Event,
    Show,
    Record,
    Help,
    Error(Problem),
}

impl Format {
    pub(crate) fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "words" => Self::Words,
            "json" => Self::Json,
            _ => Self::Text,
        }
    }

    pub(crate) fn write(
        self,
        out: &mut impl Write,
        view: &View<'_>,
        reply: &Reply,
    ) -> io::Result<()> {
        match (self, reply) {
            (Self::Json, _) => json::write(out, view, reply),
            (_, Reply::Error(problem)) => writeln!(out, "error: {}", problem.message),
            (_, Reply::Help) => writeln!(out, "{HELP}"),
            (_, Reply::Record) => write!(out, "{}", view.game.record()),
            (Self::Text, Reply::Show) => text::state(out, view, false),
            (Self::Text, Reply::Event) => text::event(out, view),
            (Self::Words, Reply::Show) => words::state(out, view, false),
            (Self::Words, Reply::Event) => words::event(out, view),
        }
    }
}

/// The opening sentence of a reply, which text and words share.
fn headline(view: &View<'_>) -> String {
    let (size, seed) = (view.position.board().size(), view.game.seed());
    match view.event {
        Event::Started if view.replay => format!("Replay, {size} by {size}, seed {seed}."),
        Event::Started => format!("New game, {size} by {size}, seed {seed}."),
        Event::Resumed => format!("Resumed game, {size} by {size}, seed {seed}."),
        Event::Moved(turn) => format!("Moved {}.", turn.direction),
        Event::Redone(turn) => format!("Redid {}.", turn.direction),
        Event::Undone(direction) => format!("Undid {direction}."),
        Event::Blocked(direction) => format!("Blocked: nothing can move {direction}."),
        Event::Peeked(direction, slide) if slide.board == *view.position.board() => {
            format!("Nothing would move {direction}.")
        }
        Event::Peeked(direction, slide) => {
            format!("Moving {direction} would score {} and leave this.", slide.gained)
        }
        Event::Hinted(Some(direction)) => format!("Hint: {direction}."),
        Event::Hinted(None) => "No hint: the game is over.".into(),
        Event::Autoplayed(moves) => format!("The solver played {}.", counted(*moves, "move")),
        _ => String::new(),
    }
}

/// The notices for a win and for the end of the game.
fn write_verdict(out: &mut impl Write, view: &View<'_>, just_won: bool) -> io::Result<()> {
    let board = view.position.board();
    if just_won {
        let more = if board.is_over() || view.replay { "" } else { " Play on if you like." };
        writeln!(out, "You win! You made {}.{more}", board.goal())?;
    }
    if board.is_over() {
        let (score, top) = (view.position.score(), board.top_tile());
        writeln!(out, "Game over: no move is left. Final score {score}, top tile {top}.")?;
        if !view.replay {
            writeln!(out, "Type undo, new or quit.")?;
        }
        if let Saving::To(file) = view.saving {
            let file = printable(&file.display().to_string());
            writeln!(out, "To see where it went wrong, run: 2048-plain review \"{file}\"")?;
        }
    }
    Ok(())
}

/// `Score 4, 1 move, best 8, assisted.`
fn status(view: &View<'_>) -> String {
    let (score, moves) = (view.position.score(), counted(view.position.moves() as u64, "move"));
    let best =
        if view.best > 0 && !view.replay { format!(", best {}", view.best) } else { String::new() };
    let assisted = if view.game.is_assisted() { ", assisted" } else { "" };
    format!("Score {score}, {moves}{best}{assisted}.")
}
