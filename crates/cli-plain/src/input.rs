//! Reads commands until one is for the real game. All others are answered here.

use std::io::{self, Write};

use twenty48_app::{Command, Format, Input, View};

use crate::Plain;
use crate::coaching::CoachReply;
use crate::format::Reply;
use crate::parse::{self, CoachCommand, Problem, Request, Word};
use crate::paste::Paste;

const ASK_FOR_ROWS: &str = "Type the rows of a new board, one on each line, with 0 for an empty cell.\n\
    Or type show to read the board that you have.";

/// What to do about one command.
enum Step {
    /// Hand it to the real game.
    Play(Command),
    Reply(Reply),
    Quit,
}

impl Input for Plain {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        if view.replay {
            return self.next_in_replay(view);
        }
        loop {
            match self.next_step(view)? {
                Step::Play(command) => return Ok(Some(command)),
                Step::Reply(reply) => self.reply(view, &reply)?,
                Step::Quit => return Ok(None),
            }
        }
    }
}

impl Plain {
    fn next_step(&mut self, view: &View<'_>) -> io::Result<Step> {
        loop {
            if let Some(word) = self.words.next() {
                return self.step_for_word(word, view);
            }
            let reply = match self.next_request()? {
                None => return Ok(Step::Quit),
                Some(Ok(Request::Words(words))) => {
                    self.words = words.into_iter();
                    continue;
                }
                Some(Ok(Request::Command(command))) => return self.step_for_command(command),
                Some(Ok(Request::Coach(command))) => self.ask_coach(command, view)?,
                Some(Ok(Request::Board(text))) => match self.whole_board(Paste::new(text))? {
                    Some(Ok(command)) => return self.step_for_command(command),
                    Some(Err(problem)) => Reply::Error(problem),
                    None => continue,
                },
                Some(Ok(Request::Line(axis, number))) => {
                    let size = self
                        .coaching
                        .board_in_view()
                        .unwrap_or(*view.position.board())
                        .size();
                    Reply::line(axis, number, size)
                }
                Some(Err(problem)) => Reply::Error(problem),
            };
            return Ok(Step::Reply(reply));
        }
    }

    fn step_for_word(&mut self, word: Word, view: &View<'_>) -> io::Result<Step> {
        let reply = match word {
            Word::Move(direction) => return self.step_for_command(Command::Move(direction)),
            Word::Undo => return self.step_for_command(Command::Undo),
            Word::Redo => return self.step_for_command(Command::Redo),
            Word::Hint => return self.step_for_hint(view),
            Word::Analyse => return self.step_for_command(Command::Analyse),
            Word::Quit => return Ok(Step::Quit),
            Word::Show => Reply::Show,
            Word::Score => Reply::Score,
            Word::Record => Reply::Record,
            Word::Help => Reply::Help,
            Word::Review => self.ask_coach(CoachCommand::Review { lists_all: false }, view)?,
            Word::Practise => self.ask_coach(CoachCommand::Practise, view)?,
            Word::Drill => self.ask_coach(CoachCommand::Drill, view)?,
            Word::Next => self.ask_coach(CoachCommand::Next, view)?,
            Word::Back => self.ask_coach(CoachCommand::Back, view)?,
        };
        Ok(Step::Reply(reply))
    }

    /// A person gets the coach's hint, as on the full screen, so that a review never faults it. A
    /// program that reads JSON gets the solver's move, which is stronger and quicker.
    fn step_for_hint(&mut self, view: &View<'_>) -> io::Result<Step> {
        let is_for_person = self.replies.format != Format::Json;
        if !is_for_person || self.coaching.mode.is_some() || view.game.board().is_over() {
            return self.step_for_command(Command::Hint);
        }
        self.out.flush()?;
        self.owed_hint = self.coaching.hint(view);
        Ok(Step::Play(Command::Assist))
    }

    /// Inside a practice or a drill, no command reaches the real game.
    fn step_for_command(&mut self, command: Command) -> io::Result<Step> {
        let Some(mode) = &self.coaching.mode else {
            // Earlier replies must not wait for the solver.
            if matches!(command, Command::Hint | Command::Analyse | Command::Auto(_)) {
                self.out.flush()?;
            }
            return Ok(Step::Play(command));
        };
        self.out.flush()?;
        let result = match command {
            Command::Move(direction) => self.coaching.play(direction),
            Command::Undo => self.coaching.undo(),
            Command::Hint => self.coaching.assessment().map(CoachReply::Hint),
            Command::Analyse => self.coaching.assessment().map(CoachReply::Risks),
            _ => Err(mode.refusal()),
        };
        Ok(Step::Reply(result.into()))
    }

    /// Earlier replies go out first, as the coach may take seconds.
    pub(crate) fn ask_coach(
        &mut self,
        command: CoachCommand,
        view: &View<'_>,
    ) -> io::Result<Reply> {
        self.out.flush()?;
        Ok(self
            .coaching
            .obey(command, view, self.replies.format)
            .into())
    }

    /// Someone who listens gets one move for each Enter. Everyone else gets them all.
    fn next_in_replay(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        let next = view.position.moves() + 1;
        if next > view.game.history().len() {
            return Ok(None);
        }
        while self.prompt && self.replies.format == Format::Words {
            let reply = match self.next_request()? {
                Some(Ok(Request::Words(words))) => match words[..] {
                    [] => break,
                    [Word::Quit, ..] => return Ok(None),
                    [Word::Show] => Reply::Show,
                    [Word::Score] => Reply::Score,
                    _ => Reply::ReplayHelp,
                },
                Some(Ok(Request::Line(axis, number))) => {
                    Reply::line(axis, number, view.position.board().size())
                }
                Some(_) => Reply::ReplayHelp,
                None => return Ok(None),
            };
            self.reply(view, &reply)?;
        }
        Ok(Some(Command::Seek(next)))
    }

    fn next_request(&mut self) -> io::Result<Option<Result<Request, Problem>>> {
        if self.prompt {
            self.out.write_all(b"> ")?;
        }
        // Replies pile up while more input is at hand, and all go out before any wait.
        let line = self.lines.next(|| self.out.flush())?;
        if line.is_none() && self.prompt {
            writeln!(self.out)?;
        }
        Ok(line.map(parse::line))
    }

    /// A pasted board may go on over the next lines. Only a person at a prompt is waited for, and
    /// only after the start of a board, so that a bot always gets its reply. Returns `None` if a
    /// person was asked for the rows, and gave another command instead.
    fn whole_board(&mut self, mut paste: Paste) -> io::Result<Option<Result<Command, Problem>>> {
        let asks_for_rows = self.prompt && paste.is_blank() && !self.lines.has_more();
        if asks_for_rows {
            writeln!(self.out, "{ASK_FOR_ROWS}")?;
        }
        while self.lines.has_more() || (self.prompt && paste.is_unfinished()) {
            let Some(line) = self.lines.next(|| self.out.flush())? else {
                break;
            };
            if !paste.take(line) {
                self.lines.put_back();
                break;
            }
        }
        if asks_for_rows && paste.is_blank() {
            return Ok(None);
        }
        if let Some(warning) = paste.warning() {
            self.out.flush()?;
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        Ok(Some(paste.command()))
    }
}
