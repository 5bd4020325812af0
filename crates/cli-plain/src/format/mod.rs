//! The three ways to write a reply.

mod json;
mod text;
mod words;

use std::io::{self, Write};

use twenty48_app::{Event, Format, Saving, Spoken, View, called_name, counted, percent, printable};
use twenty48_solver::{Analysis, Level};

use crate::parse::{Axis, Problem};

const RULES: &str =
    "Slide the tiles. Equal tiles merge. Make 2048 to win, or 256 on a board of 3 by 3.";
const COMMANDS: [(&str, &str); 13] = [
    (
        "up, right, down, left, or w, d, s, a",
        "move. A line may hold several moves.",
    ),
    ("undo, redo", "take a move back, or play it again."),
    ("show", "the board again."),
    ("score, row N, column N", "just that."),
    ("peek DIRECTION", "what a move would do."),
    ("hint", "the solver's choice."),
    ("analyse", "what each move risks."),
    (
        "auto N",
        "the solver plays N moves, or one if you leave N out.",
    ),
    ("new SEED", "a new game. You can leave SEED out."),
    (
        "board ROWS",
        "a new game from a position, as in: board 2 0 0/0 4 0/0 0 0",
    ),
    (
        "record",
        "this game as text that can be saved and replayed.",
    ),
    ("help or ?", "this list."),
    ("quit or exit", "leave."),
];
const REPLAY_HELP: &str =
    "Press Enter for the next move. Or type show, score, row N, column N or quit.";

fn help() -> String {
    COMMANDS.iter().fold(RULES.into(), |help, (name, meaning)| {
        format!("{help}\n{name}: {meaning}")
    })
}

pub(crate) fn manual() -> String {
    COMMANDS
        .iter()
        .fold("Commands:".into(), |page, (name, meaning)| {
            format!("{page}\n  {name}  {meaning}")
        })
}

pub(crate) enum Reply {
    /// To tell of the view's event.
    Event,
    Show,
    Score,
    /// A row or column, counted from 0.
    Line(Axis, usize),
    Record,
    Help,
    ReplayHelp,
    Error(Problem),
}

impl Reply {
    /// To `row N` or `column N`.
    pub(crate) fn line(axis: Axis, number: usize, view: &View<'_>) -> Self {
        let size = view.position.board().size();
        match (1..=size).contains(&number) {
            true => Self::Line(axis, number - 1),
            false => Self::Error(Problem::new(
                "bad_argument",
                format!("rows and columns go from 1 to {size}"),
            )),
        }
    }
}

pub(crate) struct Replies {
    pub(crate) format: Format,
    /// Whether the end of the game, as it stands, has been told.
    told_over: bool,
    told_new_best: bool,
}

impl Replies {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            told_over: false,
            told_new_best: false,
        }
    }

    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        view: &View<'_>,
        reply: &Reply,
    ) -> io::Result<()> {
        match (self.format, reply) {
            (Format::Json, _) => return json::write(out, view, reply),
            (_, Reply::Error(problem)) => return writeln!(out, "error: {}", problem.message),
            (_, Reply::Help) => return writeln!(out, "{}", help()),
            (_, Reply::ReplayHelp) => return writeln!(out, "{REPLAY_HELP}"),
            (_, Reply::Record) => return write!(out, "{}", view.game.record()),
            (_, Reply::Score) => return writeln!(out, "Score {}.", view.position.score()),
            (_, &Reply::Line(axis, index)) => return write_line(out, view, axis, index),
            (Format::Words, Reply::Show) => words::state(out, view)?,
            (Format::Words, Reply::Event) => words::event(out, view)?,
            (_, Reply::Show) => text::state(out, view)?,
            (_, Reply::Event) => text::event(out, view)?,
        }
        self.write_verdict(out, view, matches!(reply, Reply::Event))
    }

    /// The notices for a new best score, a win and the end of the game, each once.
    fn write_verdict(
        &mut self,
        out: &mut impl Write,
        view: &View<'_>,
        is_event: bool,
    ) -> io::Result<()> {
        let board = view.position.board();
        if is_event && matches!(view.event, Event::Started | Event::Resumed) {
            (self.told_over, self.told_new_best) = (false, view.is_new_best());
        }
        if view.is_new_best() && !std::mem::replace(&mut self.told_new_best, true) {
            writeln!(out, "New best score! You passed {}.", view.best_of_others)?;
        }
        if is_event && view.just_won {
            let more = if board.is_over() || view.replay {
                ""
            } else {
                " Play on if you like."
            };
            writeln!(out, "You win! You made {}.{more}", board.goal())?;
        }
        if std::mem::replace(&mut self.told_over, board.is_over()) || !board.is_over() {
            return Ok(());
        }
        let (score, top) = (view.position.score(), board.top_tile());
        let best = if view.is_new_best() {
            " That is your best."
        } else {
            ""
        };
        writeln!(
            out,
            "Game over: no move is left. Final score {score}, top tile {top}.{best}"
        )?;
        if let Some(line) = view.share.filter(|_| view.daily.is_some()) {
            writeln!(out, "{line}")?;
        }
        if !view.replay {
            writeln!(out, "Type undo, new or quit.")?;
        }
        if let Saving::To(file) = view.saving {
            let file = format!(" \"{}\"", printable(&file.display().to_string()));
            let file = if view.library.is_some() { "" } else { &file };
            writeln!(
                out,
                "To see where it went wrong, run: {} review{file}",
                called_name()
            )?;
        }
        Ok(())
    }
}

fn write_line(out: &mut impl Write, view: &View<'_>, axis: Axis, index: usize) -> io::Result<()> {
    let board = view.position.board();
    let (name, tiles): (_, Vec<u64>) = match axis {
        Axis::Row => (
            "Row",
            (0..board.size())
                .map(|col| board.tile(index, col))
                .collect(),
        ),
        Axis::Column => (
            "Column",
            (0..board.size())
                .map(|row| board.tile(row, index))
                .collect(),
        ),
    };
    writeln!(
        out,
        "{name} {}: {}.",
        index + 1,
        Spoken::line(tiles.into_iter())
    )
}

fn risks(analysis: &Analysis) -> String {
    let Some(best) = analysis.best() else {
        return "No move is left.".into();
    };
    let risks: Vec<String> = analysis
        .risks()
        .map(|(way, risk)| format!("{way} {}", percent(risk)))
        .collect();
    format!(
        "Best: {best}. Risk that {} loses within {} moves: {}.",
        analysis.level().player(),
        analysis.horizon(),
        risks.join(", ")
    )
}

/// The opening sentence of a reply, which text and words share.
fn headline(view: &View<'_>) -> String {
    let (size, seed) = (view.position.board().size(), view.game.seed());
    let daily = || {
        view.daily
            .map(|daily| format!(" {daily}."))
            .unwrap_or_default()
    };
    match view.event {
        Event::Started if view.game.is_imported() => {
            format!("Replay, {size} by {size}, from 2048verse.com.")
        }
        Event::Started if view.replay => format!("Replay, {size} by {size}, seed {seed}."),
        Event::Started => format!("New game, {size} by {size}, seed {seed}.{}", daily()),
        Event::Resumed => format!("Resumed game, {size} by {size}, seed {seed}.{}", daily()),
        Event::Moved(turn) if view.replay => {
            format!(
                "Move {} of {}. Moved {}.",
                view.position.moves(),
                view.game.history().len(),
                turn.direction
            )
        }
        Event::Moved(turn) => format!("Moved {}.", turn.direction),
        Event::Redone(turn) => format!("Redid {}.", turn.direction),
        Event::Undone(direction) => format!("Undid {direction}."),
        Event::Blocked(direction) => format!("Blocked: nothing can move {direction}."),
        Event::Peeked(direction, slide) if slide.board == *view.position.board() => {
            format!("Nothing would move {direction}.")
        }
        Event::Peeked(direction, slide) => {
            format!(
                "Moving {direction} would score {} and leave this.",
                slide.gained
            )
        }
        Event::Hinted(Some(direction)) => format!("Hint: {direction}."),
        Event::Hinted(None) => "No hint: the game is over.".into(),
        Event::Analysed(analysis) => risks(analysis),
        Event::Autoplayed(moves) => match view.level.unwrap_or_default().on(view.game.board()) {
            Level::Solver => format!("The solver played {}.", counted(*moves, "move")),
            level => format!("The {level} stand-in played {}.", counted(*moves, "move")),
        },
        _ => String::new(),
    }
}

/// `Score 4, 1 move, best 8, assisted.`
fn status(view: &View<'_>) -> String {
    let (score, moves) = (
        view.position.score(),
        counted(view.position.moves() as u64, "move"),
    );
    let best = if view.best > 0 && !view.replay {
        format!(", best {}", view.best)
    } else {
        String::new()
    };
    let assisted = if view.game.is_assisted() {
        ", assisted"
    } else {
        ""
    };
    format!("Score {score}, {moves}{best}{assisted}.")
}
