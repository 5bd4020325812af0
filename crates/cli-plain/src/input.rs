//! Reads commands until one needs the session, and answers the others, such as `help`, directly.

use std::io::{self, Write};

use twenty48_app::coach::{Ask, Refusal};
use twenty48_app::{Command, Event, Format, Input, View};

use crate::Plain;
use crate::format::Reply;
use crate::parse::{self, Request, Word};
use crate::paste::Paste;

const ASK_FOR_ROWS: &str = "Type the rows of a new board, one on each line, \
    with 0 for an empty cell.\n\
    Or type show to read the board that you have.";

/// What to do about one command.
enum Step {
    /// Hand the command to the session.
    Play(Command),
    Reply(Reply),
    Quit,
}

impl Input for Plain {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        if view.replay {
            return self.next_in_replay(view);
        }
        // A program reads each reply, and may insist with its next command.
        if matches!(view.event, Event::Held(_)) && self.replies.format != Format::Json {
            self.drop_moves_typed_ahead()?;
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
    /// Drops the moves that were typed before the guard's warning, so that none of them answers it.
    /// Those are on the rest of the line and, at a terminal, on any lines that are waiting.
    fn drop_moves_typed_ahead(&mut self) -> io::Result<()> {
        let mut words = Vec::from_iter(&mut self.words);
        while self.prompt && self.lines.has_more() {
            match self.lines.next(|| self.out.flush())?.map(parse::line) {
                Some(Ok(Request::Words(more))) => words.extend(more),
                Some(_) => {
                    self.lines.put_back();
                    break;
                }
                None => break,
            }
        }
        let typed = words.len();
        words.retain(|word| !matches!(word, Word::Move(_)));
        if words.len() < typed {
            writeln!(
                self.out,
                "The moves that you typed after that one were dropped."
            )?;
        }
        self.words = words.into_iter();
        Ok(())
    }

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
                Some(Ok(Request::Command(command))) => return self.step_for_command(command, view),
                Some(Ok(Request::Board(text))) => match self.whole_board(Paste::new(text))? {
                    Some(Ok(command)) => return self.step_for_command(command, view),
                    Some(Err(refusal)) => Reply::Error(refusal),
                    None => continue,
                },
                Some(Ok(Request::Line(axis, number))) => {
                    Reply::line(axis, number, view.position.board().size())
                }
                Some(Err(refusal)) => Reply::Error(refusal),
            };
            return Ok(Step::Reply(reply));
        }
    }

    fn step_for_word(&mut self, word: Word, view: &View<'_>) -> io::Result<Step> {
        // A person gets the coach's advice, as on the full screen, so that a review never calls an
        // advised move a mistake. A program that reads JSON gets the solver's stronger advice.
        let is_for_person = self.replies.format != Format::Json;
        let command = match word {
            Word::Move(direction) => Command::Move(direction),
            Word::Undo => Command::Undo,
            Word::Redo => Command::Redo,
            Word::Hint if is_for_person => Command::Coach(Ask::Hint),
            Word::Hint => Command::Hint,
            Word::Analyse if is_for_person => Command::Coach(Ask::Analyse),
            Word::Analyse => Command::Analyse,
            Word::Review => Command::Coach(Ask::Review),
            Word::Practise => Command::Coach(Ask::Practise(None)),
            Word::Drill => Command::Coach(Ask::Drill),
            Word::Next => Command::Coach(Ask::Next),
            Word::Back => Command::Coach(Ask::Back),
            Word::Show if view.coach.card().is_some() => Command::Coach(Ask::Show),
            Word::Show => return Ok(Step::Reply(Reply::Show)),
            Word::Score => return Ok(Step::Reply(Reply::Score)),
            Word::Record => return Ok(Step::Reply(Reply::Record)),
            Word::Help => return Ok(Step::Reply(Reply::Help)),
            Word::Quit => return Ok(Step::Quit),
        };
        self.step_for_command(command, view)
    }

    fn step_for_command(&mut self, command: Command, view: &View<'_>) -> io::Result<Step> {
        // Earlier replies must not wait for the solver or the coach.
        let is_slow = matches!(
            command,
            Command::Hint | Command::Analyse | Command::Auto(_) | Command::Coach(_)
        );
        if is_slow || view.coach.card().is_some() {
            self.out.flush()?;
        }
        Ok(Step::Play(command))
    }

    /// Returns the command that shows a replay's next move, or `None` to end the replay. A person
    /// at a prompt in the words format gets one move for each Enter. Anyone else gets all the
    /// moves at once.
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

    fn next_request(&mut self) -> io::Result<Option<Result<Request, Refusal>>> {
        if self.prompt {
            self.out.write_all(b"> ")?;
        }
        // Replies stay in the buffer while more input is at hand, and are flushed before any wait.
        let line = self.lines.next(|| self.out.flush())?;
        if line.is_none() && self.prompt {
            writeln!(self.out)?;
        }
        Ok(line.map(parse::line))
    }

    /// Reads the rest of a pasted board, which may go on over the next lines, and returns its
    /// command. Returns `None` if a person was asked for the rows, and gave another command
    /// instead.
    ///
    /// This waits for more lines only if a person at a prompt has left the board unfinished, so
    /// that a bot always gets its reply.
    fn whole_board(&mut self, mut paste: Paste) -> io::Result<Option<Result<Command, Refusal>>> {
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
