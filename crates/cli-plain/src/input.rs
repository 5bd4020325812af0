use std::io::{self, Write};

use twenty48_app::{Command, Format, Input, View};

use crate::Plain;
use crate::format::Reply;
use crate::parse::{self, Problem, Request, Word};
use crate::paste::Paste;

impl Input for Plain {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        if view.replay {
            return self.next_in_replay(view);
        }
        loop {
            let reply = match self.words.next() {
                Some(Word::Move(direction)) => return Ok(Some(Command::Move(direction))),
                Some(Word::Undo) => return Ok(Some(Command::Undo)),
                Some(Word::Redo) => return Ok(Some(Command::Redo)),
                Some(Word::Hint) => return self.command(Command::Hint),
                Some(Word::Analyse) => return self.command(Command::Analyse),
                Some(Word::Quit) => return Ok(None),
                Some(Word::Show) => Reply::Show,
                Some(Word::Score) => Reply::Score,
                Some(Word::Record) => Reply::Record,
                Some(Word::Help) => Reply::Help,
                None => match self.next_request()? {
                    None => return Ok(None),
                    Some(Ok(Request::Command(command))) => return self.command(command),
                    Some(Ok(Request::Board(text))) => match self.whole_board(Paste::new(text))? {
                        Ok(command) => return Ok(Some(command)),
                        Err(problem) => Reply::Error(problem),
                    },
                    Some(Ok(Request::Line(axis, number))) => Reply::line(axis, number, view),
                    Some(Ok(Request::Words(words))) => {
                        self.words = words.into_iter();
                        continue;
                    }
                    Some(Err(problem)) => Reply::Error(problem),
                },
            };
            self.replies.write(&mut self.out, view, &reply)?;
        }
    }
}

impl Plain {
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
                Some(Ok(Request::Line(axis, number))) => Reply::line(axis, number, view),
                Some(_) => Reply::ReplayHelp,
                None => return Ok(None),
            };
            self.replies.write(&mut self.out, view, &reply)?;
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
    /// only after the start of a board, so that a bot always gets its reply.
    fn whole_board(&mut self, mut paste: Paste) -> io::Result<Result<Command, Problem>> {
        while self.lines.has_more() || (self.prompt && paste.is_unfinished()) {
            let Some(line) = self.lines.next(|| self.out.flush())? else {
                break;
            };
            if !paste.take(line) {
                self.lines.put_back();
                break;
            }
        }
        if let Some(warning) = paste.warning() {
            self.out.flush()?;
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        Ok(paste.command())
    }

    /// Earlier replies do not wait for the solver.
    fn command(&mut self, command: Command) -> io::Result<Option<Command>> {
        if matches!(command, Command::Hint | Command::Analyse | Command::Auto(_)) {
            self.out.flush()?;
        }
        Ok(Some(command))
    }
}
