use std::io::{self, Write};

use twenty48_app::{Command, Input, View};

use crate::Plain;
use crate::format::Reply;
use crate::parse::{self, Request, Word};

impl Input for Plain {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        if view.replay {
            let next = view.position.moves() + 1;
            return Ok((next <= view.game.history().len()).then_some(Command::Seek(next)));
        }
        loop {
            let reply = match self.words.next() {
                Some(Word::Move(direction)) => return Ok(Some(Command::Move(direction))),
                Some(Word::Undo) => return Ok(Some(Command::Undo)),
                Some(Word::Redo) => return Ok(Some(Command::Redo)),
                Some(Word::Hint) => return self.command(Command::Hint),
                Some(Word::Quit) => return Ok(None),
                Some(Word::Show) => Reply::Show,
                Some(Word::Record) => Reply::Record,
                Some(Word::Help) => Reply::Help,
                None => match self.next_request()? {
                    None => return Ok(None),
                    Some(Ok(Request::Command(command))) => return self.command(command),
                    Some(Ok(Request::Words(words))) => {
                        self.words = words.into_iter();
                        continue;
                    }
                    Some(Err(problem)) => Reply::Error(problem),
                },
            };
            self.format.write(&mut self.out, view, &reply)?;
        }
    }
}

impl Plain {
    fn next_request(&mut self) -> io::Result<Option<Result<Request, parse::Problem>>> {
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

    /// Earlier replies do not wait for the solver.
    fn command(&mut self, command: Command) -> io::Result<Option<Command>> {
        if matches!(command, Command::Hint | Command::Auto(_)) {
            self.out.flush()?;
        }
        Ok(Some(command))
    }
}
