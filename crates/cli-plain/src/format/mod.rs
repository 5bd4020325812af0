//! Writes replies in one of three formats: text with a drawn board, words for a screen reader, or
//! JSON for a program.
//!
//! This file holds what the text and words formats share. Each format has a module for the rest.

mod json;
mod text;
mod words;

use std::io::{self, Write};

use twenty48_app::coach::{self, Lesson, Refusal};
use twenty48_app::{Event, Format, Spoken, View, counted};
use twenty48_solver::Level;

use crate::parse::Axis;

const RULES: &str =
    "Slide the tiles. Equal tiles merge. Make 2048 to win, or 256 on a board of 3 by 3.";

/// What to type and what it does, with a colon between the two.
const COMMANDS: &str = "\
up, right, down, left, or w, d, s, a: slide the tiles. You can type several.
undo, redo: take a move back, or play it again.
show: the board again.
score, row N, column N: only the score, or one row or column.
peek DIRECTION: what a move would do.
hint: a good move, and what it does.
analyse: your chance of losing soon, for each move you could make.
review, review all: your main mistakes in this game, or all of them.
review N, review recent: the same for the saved game with that number, or for your last ten.
games, scores: your saved games with their numbers, or your best ones.
practise N: play again from before move N. With no N, from your main mistake.
drill, drill habit: a quiz on your mistakes, or on the kind you keep making.
learn, learn N: list the lessons in strategy, or take one.
guard on, guard off: have the coach hold a mistake back before you make it.
next: the next mistake, question or lesson.
back: leave a practice, a drill or a lesson, and return to your game.
auto N: the computer plays N moves, or one if you leave N out.
new SEED: a new game. SEED is a number that fixes its tiles; you can leave it out.
board ROWS: a new game from your own tiles, as in: board 2 0 0/0 4 0/0 0 0
record: this game as text that can be saved and replayed.
help or ?: this list.
quit or exit: leave.";
const REPLAY_HELP: &str =
    "Press Enter for the next move. Or type show, score, row N, column N or quit.";

const AFTER_THE_GAME: &str = "Type review to see where it went wrong, practise to try again from \
    there, or drill for a quiz on your mistakes. Or type undo, new or quit.";
const AFTER_AUTOPLAY: &str = "Type undo, new or quit.";

/// Returns the reply to `help`: what can be typed in the exercise, or else in the game.
fn help(view: &View<'_>, format: Format) -> String {
    let Some(card) = view.coach.card() else {
        return format!("{RULES}\n{COMMANDS}");
    };
    let hint = if card.is_open_question() {
        " Type hint to be told the answer, which counts as a miss."
    } else {
        ""
    };
    let others = "You can also type show, row N or column N to read the board, or quit to leave.";
    let help = format.paragraph(&format!("{}{hint} {others}", card.prompt()));
    help.trim_end().into()
}

/// Returns the section of the man page that lists the commands.
pub(crate) fn manual() -> String {
    let entries = COMMANDS
        .lines()
        .map(|line| format!("\n  {}", line.replacen(": ", "  ", 1)));
    format!("Commands:{}", String::from_iter(entries))
}

/// What to tell the player, before it is put into a format.
pub(crate) enum Reply {
    /// The reply that tells what the last command did to the game.
    Event,
    Show,
    Score,
    /// A row or column, counted from 0.
    Line(Axis, usize),
    Record,
    Help,
    ReplayHelp,
    Error(Refusal),
    /// Whatever the coach has to say.
    Coach,
}

impl Reply {
    /// Returns the reply to `row N` or `column N`, on a board of this size.
    pub(crate) fn line(axis: Axis, number: usize, size: usize) -> Self {
        if !(1..=size).contains(&number) {
            let message = format!("rows and columns go from 1 to {size}");
            return Self::Error(Refusal::new("bad_argument", message));
        }
        Self::Line(axis, number - 1)
    }
}

/// Writes replies, and remembers which news the player has been told.
pub(crate) struct Replies {
    pub(crate) format: Format,
    /// Whether nothing has been written yet.
    pub(crate) is_first: bool,
    /// Whether the player has been told that the game is over. An undo resets it.
    told_over: bool,
    /// Whether the player has been told that this game passed the best score.
    told_new_best: bool,
}

impl Replies {
    pub(crate) fn new(format: Format) -> Self {
        Self {
            format,
            is_first: true,
            told_over: false,
            told_new_best: false,
        }
    }

    /// Writes one reply.
    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        view: &View<'_>,
        reply: &Reply,
    ) -> io::Result<()> {
        let format = self.format;
        let is_first = std::mem::take(&mut self.is_first);
        if format == Format::Json {
            return json::write(out, view, reply, is_first);
        }
        match reply {
            Reply::Error(refusal) => writeln!(out, "error: {}", refusal.message),
            Reply::Help => writeln!(out, "{}", help(view, format)),
            Reply::ReplayHelp => writeln!(out, "{REPLAY_HELP}"),
            Reply::Record => write!(out, "{}", view.game.record()),
            Reply::Score => writeln!(out, "Score {}.", view.position.score()),
            &Reply::Line(axis, index) => write_line(out, view, axis, index),
            Reply::Coach => {
                write!(out, "{}", view.coach.say(format))?;
                match view.coach.reply() {
                    Some(coach::Reply::Returned) => self.write(out, view, &Reply::Show),
                    _ => Ok(()),
                }
            }
            Reply::Show => {
                match format {
                    Format::Words => words::state(out, view)?,
                    _ => text::state(out, view)?,
                }
                self.write_news(out, view, false)
            }
            Reply::Event => {
                match format {
                    Format::Words => words::event(out, view)?,
                    _ => text::event(out, view)?,
                }
                self.write_news(out, view, true)
            }
        }
    }

    /// Tells of a new best score, a win and the end of the game, each once.
    fn write_news(
        &mut self,
        out: &mut impl Write,
        view: &View<'_>,
        is_event: bool,
    ) -> io::Result<()> {
        let board = view.position.board();
        if is_event && matches!(view.event, Event::Started | Event::Resumed) {
            self.told_over = false;
            // A resumed game may have passed the best score long ago, which is no news.
            self.told_new_best = view.is_new_best();
        }
        if view.is_new_best() && !self.told_new_best {
            self.told_new_best = true;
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
        let has_just_ended = board.is_over() && !self.told_over;
        self.told_over = board.is_over();
        if has_just_ended {
            self.write_game_over(out, view)?;
        }
        Ok(())
    }

    fn write_game_over(&self, out: &mut impl Write, view: &View<'_>) -> io::Result<()> {
        let score = view.position.score();
        let top = view.position.board().top_tile();
        // The final score may not be the best even if this game set the best, because points that
        // were scored with help do not count.
        let best = if view.is_new_best() && score == view.best {
            " That is your best."
        } else {
            ""
        };
        writeln!(
            out,
            "Game over: no move is left. Final score {score}, top tile {top}.{best}"
        )?;
        if let (Some(line), Some(_)) = (view.share, view.daily) {
            writeln!(out, "{line}")?;
        }
        if view.replay {
            return Ok(());
        }
        if !view.has_own_moves() {
            return writeln!(out, "{AFTER_AUTOPLAY}");
        }
        write!(out, "{}", self.format.paragraph(AFTER_THE_GAME))?;
        if !view.has_other_games && !view.coach.has_passed_a_lesson() {
            let title = Lesson::FIRST.title();
            writeln!(
                out,
                "New to 2048? Type learn 1 for a short lesson: {title}."
            )?;
        }
        Ok(())
    }
}

/// Writes the tiles of one row or column. `index` is counted from 0.
fn write_line(out: &mut impl Write, view: &View<'_>, axis: Axis, index: usize) -> io::Result<()> {
    let board = view.position.board();
    let name = match axis {
        Axis::Row => "Row",
        Axis::Column => "Column",
    };
    let tiles = (0..board.size()).map(|along| match axis {
        Axis::Row => board.tile(index, along),
        Axis::Column => board.tile(along, index),
    });
    writeln!(out, "{name} {}: {}.", index + 1, Spoken::line(tiles))
}

/// Returns the opening sentence of a reply, which the text and words formats share.
fn headline(view: &View<'_>) -> String {
    let size = view.position.board().size();
    let seed = view.game.seed();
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
        Event::Autoplayed(moves) => match view
            .coach
            .settings()
            .level
            .unwrap_or_default()
            .on(view.game.board())
        {
            Level::Solver => format!("The solver played {}.", counted(*moves, "move")),
            level => format!(
                "The simulated {level} player made {}.",
                counted(*moves, "move")
            ),
        },
        _ => String::new(),
    }
}

/// Returns the line below a board, such as `Score 4, 1 move, best 8, assisted.`
fn status(view: &View<'_>) -> String {
    let score = view.position.score();
    let moves = counted(view.position.moves() as u64, "move");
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
